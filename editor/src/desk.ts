// Follows the open file, and so decides what the panel shows.

import { basename, dirname, extname, join } from "node:path";
import * as vscode from "vscode";

import { hasCph, isWithin, openFolders, rootAbove } from "./folders";
import { Sheet, problemOf } from "./sheet";
import type { View } from "./view";

const SOURCES = /^\.(c|cc|cpp|cxx|cs|go|java|js|kt|py|rs|ts)$/i;
/** An import or a checkout writes many files. */
const SETTLING_MS = 150;

export class Desk implements vscode.Disposable {
  /** The workspace of the last solution, or else of the open folder. */
  root = openFolders().map(rootAbove).find(Boolean);
  sheet?: Sheet;
  /** The open source, if it belongs to no problem. */
  lone?: string;
  isListening = false;
  /** What an import has said of a problem, until that is opened. */
  readonly arrivalNotes = new Map<string, string[]>();

  private trouble?: string;
  private readonly sheets = new Map<string, Sheet>();
  private readonly emitter = new vscode.EventEmitter<void>();
  readonly onChange = this.emitter.event;
  readonly changed = () => this.emitter.fire();
  private watcher?: vscode.Disposable;
  private following = Promise.resolve();
  private turn = 0;

  /** Waits until the panel has caught up with the editor. */
  async settled(): Promise<void> {
    await this.following;
  }

  follow(document = vscode.window.activeTextEditor?.document): Promise<void> {
    if (document?.uri.scheme === "file") {
      this.following = this.turnTo(document.uri.fsPath);
    }
    return this.following;
  }

  sheetOf(source: string): Sheet | undefined {
    return this.sheets.get(source);
  }

  /** A source that is shared may bear on any verdict. */
  noteEdit(path: string): void {
    for (const sheet of this.sheets.values()) {
      if (path === sheet.source || path === join(sheet.root, "judge.toml") || isShared(path, sheet.root)) {
        sheet.edits += 1;
        sheet.outdate();
      }
    }
  }

  view(): View {
    if (this.sheet) {
      return this.sheet.view();
    }
    if (this.trouble) {
      return { kind: "trouble", message: this.trouble };
    }
    if (this.lone) {
      return { kind: "lone", file: basename(this.lone), hasCph: hasCph(dirname(this.lone)) };
    }
    if (this.root) {
      return { kind: "waiting", isListening: this.isListening };
    }
    return { kind: "welcome", hasFolder: openFolders().length > 0, hasCph: openFolders().some(hasCph) };
  }

  dispose(): void {
    this.watcher?.dispose();
    this.sheets.forEach((sheet) => sheet.running?.stop());
  }

  /** A case, a helper or shared code leaves the panel with the solution that it serves. */
  private async turnTo(path: string): Promise<void> {
    const root = rootAbove(dirname(path));
    if (root && (isWithin(path, join(root, "cases")) || isShared(path, root) || basename(path).startsWith("_"))) {
      return;
    }
    const turn = ++this.turn;
    const known = this.sheets.get(path);
    if (known && known.root === root) {
      this.show(known);
      void known.reload();
      return;
    }
    const isInSolutions = root !== undefined && isWithin(path, join(root, "solutions"));
    const isSource = SOURCES.test(extname(path));
    const problem = root && (isSource || isInSolutions) ? await problemOf(root, path) : undefined;
    if (turn !== this.turn) {
      return;
    }
    if (root && typeof problem === "object") {
      this.show(new Sheet(root, path, problem, this.changed));
    } else if (isSource) {
      const isLone = !isInSolutions && (!problem || problem.toString().startsWith("cannot tell which problem"));
      this.show(undefined, isLone ? { lone: path } : { trouble: problem?.toString() });
    }
  }

  private show(sheet?: Sheet, { lone, trouble }: { lone?: string; trouble?: string } = {}): void {
    if (sheet !== this.sheet) {
      this.watcher?.dispose();
      this.watcher = sheet && watchCases(sheet);
    }
    Object.assign(this, { sheet, lone, trouble, root: sheet?.root ?? this.root });
    if (sheet) {
      this.sheets.set(sheet.source, sheet);
      sheet.notes.push(...(this.arrivalNotes.get(sheet.problem.name) ?? []));
      this.arrivalNotes.delete(sheet.problem.name);
    }
    this.changed();
  }
}

function isShared(path: string, root: string): boolean {
  return isWithin(path, join(root, "solutions", "lib"));
}

function watchCases(sheet: Sheet): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(sheet.problem.dir, "**"));
  let timer: NodeJS.Timeout | undefined;
  const onChange = () => {
    clearTimeout(timer);
    timer = setTimeout(() => sheet.reload(), SETTLING_MS);
  };
  const listeners = [watcher.onDidCreate(onChange), watcher.onDidChange(onChange), watcher.onDidDelete(onChange)];
  return vscode.Disposable.from(watcher, ...listeners, { dispose: () => clearTimeout(timer) });
}
