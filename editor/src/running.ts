// What every run on a sheet has in common.

import { start } from "./judge";
import type { Done, JudgeEvent } from "./protocol";
import { type Sheet, judgeError } from "./sheet";

/** Drawing the stages of a quick run would only flicker, and hold up its verdict. */
const PROGRESS_DELAY_MS = 200;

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
    if (event.event === "progress" || event.event === "started") {
      setTimeout(sheet.changed, PROGRESS_DELAY_MS);
    } else {
      sheet.changed();
    }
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
