// Where workspaces are.

import { statSync } from "node:fs";
import { dirname, isAbsolute, join, relative } from "node:path";
import * as vscode from "vscode";

function isFolder(path: string): boolean {
  try {
    return statSync(path).isDirectory();
  } catch {
    return false;
  }
}

/** The nearest folder at or above this one that holds solutions/ and cases/, as `judge` has it. */
export function rootAbove(folder: string): string | undefined {
  if (isFolder(join(folder, "cases")) && isFolder(join(folder, "solutions"))) {
    return folder;
  }
  return dirname(folder) === folder ? undefined : rootAbove(dirname(folder));
}

export function isWithin(path: string, folder: string): boolean {
  const below = relative(folder, path);
  return below.split(/[/\\]/)[0] !== ".." && !isAbsolute(below);
}

export function openFolders(): string[] {
  return (vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri.fsPath);
}

export function hasCph(folder: string): boolean {
  return isFolder(join(folder, ".cph"));
}
