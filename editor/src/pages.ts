// The two webviews: the panel of cases, and the statement.

import { readFile } from "node:fs/promises";
import * as vscode from "vscode";

import type { Desk } from "./desk";
import type { Action } from "./view";

/** After one update goes out at once, the rest of a burst waits so long. */
const UPDATE_GAP_MS = 16;
const LONGEST_STATEMENT = 1 << 20;

/** Nothing loads but our own files, and no string can become markup. */
function setUp(webview: vscode.Webview, extension: vscode.Uri, name: string): void {
  const dist = vscode.Uri.joinPath(extension, "dist");
  const uri = (file: string) => webview.asWebviewUri(vscode.Uri.joinPath(dist, file));
  const nonce = crypto.randomUUID();
  const policy = [
    "default-src 'none'",
    `script-src 'nonce-${nonce}'`,
    `style-src ${webview.cspSource}`,
    `font-src ${webview.cspSource}`,
    "base-uri 'none'",
    "form-action 'none'",
  ];
  webview.options = { enableScripts: true, enableForms: false, localResourceRoots: [dist] };
  webview.html = `<!doctype html><html lang="en"><head><meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="${policy.join("; ")}">
    <link rel="stylesheet" href="${uri("codicon.css")}"><link rel="stylesheet" href="${uri(`${name}.css`)}">
    </head><body><main></main><script nonce="${nonce}" src="${uri(`${name}.js`)}"></script></body></html>`;
}

export class Panel implements vscode.WebviewViewProvider {
  private view?: vscode.WebviewView;
  private isWaiting = false;
  private isBehind = false;

  constructor(
    private readonly desk: Desk,
    private readonly extension: vscode.Uri,
    private readonly act: (action: Action) => void,
  ) {
    desk.onChange(() => this.update());
  }

  resolveWebviewView(view: vscode.WebviewView): void {
    this.view = view;
    view.onDidDispose(() => (this.view = undefined));
    view.webview.onDidReceiveMessage(this.act);
    setUp(view.webview, this.extension, "panel");
  }

  reveal(): void {
    if (!this.view?.visible) {
      void vscode.commands.executeCommand("judge.cases.focus", { preserveFocus: true });
    }
  }

  private update(): void {
    this.isBehind = this.isWaiting;
    if (this.isWaiting || !this.view) {
      return;
    }
    this.isWaiting = true;
    // A thousand rows are sent no faster than the page takes them.
    void this.view.webview.postMessage(this.desk.view());
    setTimeout(
      () => {
        this.isWaiting = false;
        if (this.isBehind) {
          this.update();
        }
      },
      UPDATE_GAP_MS + (this.desk.sheet?.problem.files.length ?? 0) / 10,
    );
  }
}

/** It follows the panel's problem for as long as it is open. */
export class Statement {
  private tab?: vscode.WebviewPanel;
  private shown?: unknown;

  constructor(
    private readonly desk: Desk,
    private readonly extension: vscode.Uri,
  ) {
    desk.onChange(() => this.shown !== desk.sheet?.problem && this.update());
  }

  show(): void {
    const place = { viewColumn: vscode.ViewColumn.Two, preserveFocus: true };
    if (this.tab) {
      return this.tab.reveal(undefined, true);
    }
    this.tab = vscode.window.createWebviewPanel("judge.statement", "Statement", place, {
      enableFindWidget: true,
    });
    this.tab.onDidDispose(() => (this.tab = undefined));
    this.tab.webview.onDidReceiveMessage(() => this.update());
    setUp(this.tab.webview, this.extension, "statement");
  }

  private async update(): Promise<void> {
    const problem = this.desk.sheet?.problem;
    this.shown = problem;
    if (!problem || !this.tab) {
      return;
    }
    const lack =
      "This problem has no statement.md. Click the judge's button on its page in the browser to get one.";
    const markdown =
      problem.statement && (await readFile(problem.statement, "utf8").catch(() => null));
    if (this.tab && this.shown === problem) {
      this.tab.title = problem.title ?? problem.name;
      await this.tab.webview.postMessage((markdown ?? lack).slice(0, LONGEST_STATEMENT));
    }
  }
}
