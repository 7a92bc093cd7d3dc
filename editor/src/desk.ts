// Follows the open file, and so decides what the panel shows.

import { basename, dirname, extname, join } from "node:path";
import * as vscode from "vscode";

import { isFolder } from "./files";
import { hasCph, isWithin, openFolders, placesForCases, rootAbove } from "./folders";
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

  noteEdit(path: string): void {
    for (const sheet of this.sheets.values()) {
      if (sheet.dependsOn(path)) {
        sheet.noteEdit();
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
    return {
      kind: "welcome",
      hasFolder: openFolders().length > 0,
      hasCph: openFolders().some(hasCph),
    };
  }

  dispose(): void {
    this.watcher?.dispose();
    this.sheets.forEach((sheet) => sheet.run?.running.stop());
  }

  /** A case, a helper or shared code leaves the panel with the solution that it serves. */
  private async turnTo(path: string): Promise<void> {
    const root = rootAbove(dirname(path));
    const isIn = (...folder: string[]) =>
      root !== undefined && isWithin(path, join(root, ...folder));
    const isSource = SOURCES.test(extname(path));
    if (isIn("cases") || isIn("solutions", "lib") || !(isSource || isIn("solutions"))) {
      return;
    }
    const turn = ++this.turn;
    const known = this.sheets.get(path);
    if (known && known.root === root) {
      this.show(known);
      return void known.reload();
    }
    if (this.sheet?.dependsOn(path)) {
      return;
    }
    if (!root || !(isIn("solutions") || placesForCases(path, root).some(isFolder))) {
      return this.show(undefined, { lone: path });
    }
    const problem = await problemOf(root, path);
    if (turn === this.turn && typeof problem === "string") {
      this.show(undefined, { trouble: problem });
    } else if (turn === this.turn && typeof problem === "object") {
      this.show(new Sheet(root, path, problem, this.changed));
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

function watchCases(sheet: Sheet): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(
    new vscode.RelativePattern(sheet.problem.dir, "**"),
  );
  let timer: NodeJS.Timeout | undefined;
  const onChange = () => {
    clearTimeout(timer);
    timer = setTimeout(() => sheet.reload(), SETTLING_MS);
  };
  const listeners = [
    watcher.onDidCreate(onChange),
    watcher.onDidChange(onChange),
    watcher.onDidDelete(onChange),
  ];
  return vscode.Disposable.from(watcher, ...listeners, { dispose: () => clearTimeout(timer) });
}
