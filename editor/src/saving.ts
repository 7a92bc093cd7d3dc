// The judge reads files, so what the user has typed goes there first.

import * as vscode from "vscode";

import { saveDrafts } from "./cases";
import { isWithin } from "./folders";
import type { Sheet } from "./sheet";

/** The files that a run is saving for itself, which must not start another. */
export const beingSaved = new Set<string>();

export async function saveAll(sheet: Sheet): Promise<void> {
  const unsaved = vscode.workspace.textDocuments.filter(
    ({ isDirty, isUntitled, uri: { fsPath } }) =>
      isDirty && !isUntitled && (isWithin(fsPath, sheet.root) || sheet.dependsOn(fsPath)),
  );
  for (const document of unsaved) {
    beingSaved.add(document.uri.fsPath);
    const isSaved = await document.save();
    beingSaved.delete(document.uri.fsPath);
    if (!isSaved && document.isDirty) {
      throw new Error(
        `${vscode.workspace.asRelativePath(document.uri)} could not be saved, so nothing was run.`,
      );
    }
  }
  await saveDrafts(sheet);
}
