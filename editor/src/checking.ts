// Looks for bugs, and keeps or dismisses what is found.

import { dirname, resolve } from "node:path";

import { deleteCase } from "./cases";
import { perform } from "./judge";
import { addMarks, clearMarks } from "./marks";
import { type Checked, type Step, isFailure, withSameFinding } from "./protocol";
import { runOn } from "./running";
import { saveAll } from "./saving";
import type { Sheet } from "./sheet";
import { runAll } from "./testing";
import { moveToTrash } from "./trash";
import type { Summary } from "./view";

export async function check(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  await sheet.reload();
  sheet.clear((name) => sheet.isCurrent(name));
  sheet.spotlight = undefined;
  clearMarks(sheet);
  const done = await runOn<Checked>(sheet, ["check"], (event) => {
    if (event.event === "step") {
      // Which finding is the kept one is known only at the end.
      sheet.steps.push({ ...event, kept: undefined });
      addMarks(sheet, event.marks, event.confirmed === false ? "doubtful" : "sure", event.name);
    }
  });
  if (done?.steps) {
    const last = done.steps.findIndex(endsTheCheck);
    sheet.steps = last < 0 ? done.steps : done.steps.slice(0, last + 1);
    sheet.conclude(summaryOf(done.steps, done.conclusive));
    const unreached = done.unreached?.map((line) => ({
      line,
      message: "No input has run this line.",
    }));
    addMarks(sheet, unreached, "aside");
  }
}

function endsTheCheck(step: Step): boolean {
  return isFailure(step.verdict) && step.confirmed !== false;
}

function summaryOf(steps: Step[], isConclusive?: boolean): Summary {
  const sure = steps.find(endsTheCheck);
  if (sure) {
    return {
      verdict: sure.verdict,
      words: sure.verdict === "JE" ? "The check could not go on" : "The check found a bug",
    };
  }
  const doubtful = steps.find((step) => isFailure(step.verdict));
  if (doubtful) {
    return { words: "The check may have found a bug" };
  }
  const skipped = steps.filter((step) => step.verdict === "SKIP").map((step) => step.name);
  const gaps = skipped.length > 0 ? `; not checked: ${skipped.join(", ")}` : "";
  return isConclusive
    ? { verdict: "AC", words: `The check found no bug${gaps}` }
    : { verdict: "RAN", words: "The check found no bug, but could try too little to tell" };
}

export async function keep(sheet: Sheet): Promise<void> {
  await perform(sheet.root, ["add", sheet.problem.dir, "--found"]);
  await sheet.reload();
  await runAll(sheet);
}

export async function dismiss(sheet: Sheet, name: string): Promise<void> {
  const step = sheet.steps.find((it) => it.name === name);
  if (!step) {
    return;
  }
  if (step.kept) {
    await moveToTrash(sheet.root, [dirname(resolve(sheet.root, step.kept))]);
  } else if (step.new_case && step.case) {
    await deleteCase(sheet, step.case.name);
  }
  const dismissed = withSameFinding(sheet.steps, step);
  dismissed.forEach((it) => clearMarks(sheet, it.name));
  sheet.steps = sheet.steps.filter((it) => !dismissed.includes(it));
  if (!sheet.steps.some((it) => isFailure(it.verdict))) {
    sheet.conclude({ words: "The finding is dismissed" });
  }
}
