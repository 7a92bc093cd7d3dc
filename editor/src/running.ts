// What every run on a sheet has in common.

import { dirname, relative, sep } from "node:path";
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
    ({ isDirty, isUntitled, uri }) => isDirty && !isUntitled && isWithin(uri.fsPath, sheet.root),
  );
  for (const document of unsaved) {
    beingSaved.add(document.uri.fsPath);
    const isSaved = await document.save();
    beingSaved.delete(document.uri.fsPath);
    if (!isSaved && document.isDirty) {
      throw new Error(`${vscode.workspace.asRelativePath(document.uri)} could not be saved, so nothing was run.`);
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
  sheet.running?.stop();
  const running = start<T>(sheet.root, [command, sheet.source, ...flags], (event) => {
    shortenPaths(event, sheet);
    if (event.event === "progress") {
      sheet.activity = event.message;
    } else if ((event.event === "note" || event.event === "error") && !sheet.notes.includes(event.message)) {
      sheet.notes.push(event.message);
    }
    onEvent(event);
    sheet.changed();
  });
  Object.assign(sheet, { running, activity: "starting" });
  sheet.changed();

  const edits = sheet.edits;
  const done = await running.ended;
  if (sheet.running !== running) {
    return undefined;
  }
  sheet.running = sheet.activity = undefined;
  if (done.cancelled) {
    sheet.summary = { words: "Stopped" };
  } else if (done.error) {
    sheet.summary = judgeError(done.error);
  }
  // The caller has its say first.
  setImmediate(() => {
    if (sheet.edits !== edits) {
      sheet.outdate();
    }
    sheet.changed();
    void sheet.reload();
  });
  return done.error ? undefined : done;
}

/** The panel is narrow, and the user knows where the solution lies. A program's own output stays. */
function shortenPaths(value: unknown, sheet: Sheet, isOfJudge = false): void {
  const fields = (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
  for (const [key, field] of Object.entries(fields)) {
    if (typeof field === "string" && (key === "message" || isOfJudge)) {
      const folder = dirname(sheet.source) + sep;
      const fromRoot = `${relative(sheet.root, folder).replaceAll(sep, "/")}/`;
      fields[key] = field.replaceAll(folder, "").replaceAll(fromRoot === "/" ? folder : fromRoot, "");
    } else {
      shortenPaths(field, sheet, key === "stderr");
    }
  }
}
