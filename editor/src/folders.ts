// Where workspaces are.

import { basename, dirname, isAbsolute, join, parse, relative } from "node:path";
import * as vscode from "vscode";

import { isFolder } from "./files";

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

/** Where a file outside solutions/ has its cases: under its own name, or else its folder's. */
export function placesForCases(source: string, root: string): [string, string] {
  const { dir, name } = parse(source);
  return [join(root, "cases", name), join(root, "cases", basename(dir))];
}

export function hasCph(folder: string): boolean {
  return isFolder(join(folder, ".cph"));
}
