// What every run on a sheet has in common.

import * as vscode from "vscode";

import { saveDrafts } from "./cases";
import { isWithin } from "./folders";
import { start } from "./judge";
import type { Done, JudgeEvent } from "./protocol";
import { type Sheet, judgeError } from "./sheet";

/** The files that a run is saving for itself, which must not start another. */
export const beingSaved = new Set<string>();

/** The judge reads files, so what the user has typed goes there first. */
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

/**
 * Runs a command on the sheet's solution, in place of any that is running there. Gives nothing if it
 * is stopped or cannot do its work, and then the sheet says so.
 */
export async function runOn<T>(
  sheet: Sheet,
  [command, ...flags]: [string, ...string[]],
  onEvent: (event: JudgeEvent) => void,
): Promise<(Done & Partial<T>) | undefined> {
  sheet.run?.running.stop();
  const running = start<T>(sheet.root, [command, sheet.source, ...flags], (event) => {
    if (event.event === "progress") {
      run.activity = event.message;
    } else if (event.event === "submitting") {
      run.activity = "waiting for the browser";
    } else if (
      (event.event === "note" || event.event === "error") &&
      !sheet.notes.includes(event.message)
    ) {
      sheet.notes.push(event.message);
    }
    onEvent(event);
    sheet.changed();
  });
  const run = (sheet.run = { command, running, activity: "starting" });
  sheet.startRun();
  sheet.changed();

  const done = await running.ended;
  if (sheet.run !== run) {
    return undefined;
  }
  sheet.run = undefined;
  if (done.error) {
    sheet.conclude(done.cancelled ? { words: "Stopped" } : judgeError(done.error));
  }
  void sheet.reload();
  return done.error ? undefined : done;
}
