// The workspace's problems by round, the newest first, each with its last verdict.

import { resolve } from "node:path";
import * as vscode from "vscode";

import type { Desk } from "./desk";
import { ask, perform } from "./judge";
import { type Listed, isFailure } from "./protocol";

const SETTLING_MS = 200;

interface Round {
  name: string;
  problems: Listed[];
}

/** Opens the solution that was judged last, or the main one, or else starts one. */
export async function openProblem(root: string, name: string): Promise<void> {
  const find = async () => {
    const { problems: [problem] = [], error } = await ask<{ problems: Listed[] }>(root, [
      "list",
      name,
    ]);
    if (!problem) {
      throw new Error(error);
    }
    const main = problem.solutions.find((it) => /^main\b/.test(it.name)) ?? problem.solutions[0];
    return problem.last?.path ?? main?.path;
  };
  const path = (await find()) ?? (await perform(root, ["new", name]).then(find));
  await vscode.window.showTextDocument(vscode.Uri.file(resolve(root, path ?? "")), {
    preview: false,
    viewColumn: vscode.ViewColumn.One,
  });
}

/** `cf1900-a` is of the round `cf1900`. */
function roundOf(problem: string): string {
  return problem.match(/^(.+)-(?:[a-z]\d*|ex)$/i)?.[1] ?? problem;
}

export class Problems implements vscode.TreeDataProvider<Round | Listed>, vscode.Disposable {
  private rounds: Round[] = [];
  private root?: string;
  private shown?: string;
  private lastRead?: Listed;
  private watcher?: vscode.Disposable;
  private timer?: NodeJS.Timeout;
  private readonly emitter = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.emitter.event;
  private readonly tree = vscode.window.createTreeView("judge.problems", {
    treeDataProvider: this,
  });

  constructor(private readonly desk: Desk) {
    desk.onChange(() => this.follow());
    this.tree.onDidChangeVisibility(() => this.select());
    this.follow();
  }

  async openNeighbour(step: 1 | -1): Promise<void> {
    const name = this.desk.sheet?.problem.name ?? "";
    const problems = this.rounds.find((round) => round.name === roundOf(name))?.problems ?? [];
    const next = problems.at(
      (problems.findIndex((it) => it.name === name) + step) % problems.length,
    );
    if (next && this.root) {
      await openProblem(this.root, next.name);
    }
  }

  getChildren(node?: Round | Listed): (Round | Listed)[] {
    if (node) {
      return "problems" in node ? node.problems : [];
    }
    return this.rounds.flatMap<Round | Listed>((round) =>
      round.problems.length > 1 ? round : round.problems,
    );
  }

  getParent(node: Round | Listed): Round | undefined {
    return this.rounds.find(
      ({ problems }) => problems.length > 1 && problems.includes(node as Listed),
    );
  }

  getTreeItem(node: Round | Listed): vscode.TreeItem {
    if ("problems" in node) {
      const passed = node.problems.filter(
        ({ last }) => last?.verdict === "AC" && !last.edited,
      ).length;
      return {
        id: `round ${node.name}`,
        label: node.name,
        description: `${passed} of ${node.problems.length} AC`,
        collapsibleState: vscode.TreeItemCollapsibleState.Collapsed,
      };
    }
    const { name, title, last, status, tags } = node;
    const verdict = last && (last.edited ? `${last.verdict}, edited` : last.verdict);
    return {
      id: `problem ${name}`,
      label: title ?? name,
      description: [verdict, status, ...tags.map((tag) => `#${tag}`)].filter(Boolean).join(" · "),
      tooltip: `${name}, ${new Date(node.time * 1000).toLocaleDateString()}`,
      iconPath: iconOf(node),
      command: { title: "Open", command: "judge.openProblem", arguments: [this.root, name] },
    };
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.watcher?.dispose();
    this.tree.dispose();
  }

  private follow(): void {
    const { root, sheet } = this.desk;
    if (root && root !== this.root) {
      this.root = root;
      this.watcher?.dispose();
      const pattern = new vscode.RelativePattern(
        root,
        "{.judge/verdicts/*,cases/*,cases/*/problem.toml,solutions/*/*}",
      );
      const watcher = (this.watcher = vscode.workspace.createFileSystemWatcher(pattern));
      for (const onEvent of [watcher.onDidCreate, watcher.onDidChange, watcher.onDidDelete]) {
        onEvent(() => this.reloadSoon());
      }
      this.reloadSoon();
    }
    // A watcher may miss what happens in a folder that is new.
    if (sheet?.problem !== this.lastRead) {
      this.lastRead = sheet?.problem;
      this.reloadSoon();
    }
    if (sheet?.problem.name !== this.shown) {
      this.shown = sheet?.problem.name;
      this.select();
    }
  }

  private reloadSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.reload(), SETTLING_MS);
  }

  private async reload(): Promise<void> {
    const { problems = [], error } = await ask<{ problems: Listed[] }>(this.root ?? "", ["list"]);
    const byName = new Map<string, Listed[]>();
    for (const problem of problems) {
      byName.set(roundOf(problem.name), [...(byName.get(roundOf(problem.name)) ?? []), problem]);
    }
    const timeOf = (round: Round) => Math.max(...round.problems.map((it) => it.time));
    this.rounds = [...byName]
      .map(([name, its]) => ({ name, problems: its }))
      .toSorted((a, b) => timeOf(b) - timeOf(a));
    this.tree.message = error;
    this.emitter.fire(undefined);
    this.select();
  }

  private select(): void {
    const problem = this.rounds
      .flatMap((round) => round.problems)
      .find((it) => it.name === this.shown);
    if (problem && this.tree.visible) {
      // It fails if the list has changed meanwhile, and then follows again.
      this.tree.reveal(problem).then(undefined, () => {});
    }
  }
}

function iconOf({ last, error }: Listed): vscode.ThemeIcon {
  if (error) {
    return new vscode.ThemeIcon("warning", new vscode.ThemeColor("problemsWarningIcon.foreground"));
  }
  if (!last || last.edited || last.verdict === "RAN") {
    return new vscode.ThemeIcon(!last ? "circle-large-outline" : last.edited ? "edit" : "question");
  }
  return isFailure(last.verdict)
    ? new vscode.ThemeIcon("error", new vscode.ThemeColor("testing.iconFailed"))
    : new vscode.ThemeIcon("pass", new vscode.ThemeColor("testing.iconPassed"));
}
