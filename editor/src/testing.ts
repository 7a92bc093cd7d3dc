// Runs a solution on its cases.

import { resolve } from "node:path";

import { addMarks, clearMarks } from "./marks";
import { type CaseResult, type SolutionResult, isFailure } from "./protocol";
import { runOn } from "./running";
import { saveAll } from "./saving";
import type { Sheet } from "./sheet";
import type { Summary } from "./view";

/** Their debug builds tell where a crash is, and crash on an overflow. */
const NATIVE = ["c", "cpp", "rust"];

export async function runAll(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  await runAsSaved(sheet);
}

export async function runAsSaved(sheet: Sheet): Promise<void> {
  sheet.clear(() => false);
  const result = await runCases(sheet, []);
  if (!result) {
    return;
  }
  if (sheet.resultOf(sheet.spotlight)?.verdict === "AC" && sheet.problem.files.length > 1) {
    sheet.spotlight = undefined;
  }
  const hidden = isFailure(result.verdict) || result.message ? null : await tryFindings(sheet);
  if (hidden !== undefined) {
    sheet.conclude(hidden ? stillFails(hidden) : summaryOf(sheet, result), true);
    await findLineOfCrash(sheet);
  }
}

export async function runCase(sheet: Sheet, name: string): Promise<void> {
  await saveAll(sheet);
  sheet.clear((other) => other !== name);
  sheet.spotlight = name;
  const result = await runCases(sheet, [`--case=${name}`]);
  if (result) {
    // One case says nothing of the whole.
    sheet.conclude(result.message ? summaryOf(sheet, result) : { words: `Ran only ${name}` });
    await findLineOfCrash(sheet);
  }
}

/** One test of a case, or the debug build. What it shows goes beside the case's own result. */
export async function lookCloser(
  sheet: Sheet,
  name: string,
  how: { test?: number; debug?: boolean },
) {
  const flags = [
    `--case=${name}`,
    ...(how.test ? [`--test=${how.test}`] : []),
    ...(how.debug ? ["--debug"] : []),
  ];
  const title = how.test ? `Test ${how.test} alone` : "With run-time checks";
  return runOn(sheet, ["test", ...flags], (event) => {
    if (event.event === "case") {
      sheet.closerLooks.set(name, { title, result: event });
      addMarks(sheet, event.marks, "sure", name);
    } else if (event.event === "solution" && event.message) {
      sheet.conclude(summaryOf(sheet, event));
      addMarks(sheet, event.marks, "sure");
    }
  });
}

/**
 * A crash that a check has saved has no answer, so an ordinary build may pass it unmended. Gives the
 * first that a debug build still crashes on, or null. A run that is stopped gives nothing.
 */
export async function tryFindings(sheet: Sheet): Promise<CaseResult | null | undefined> {
  const findings = sheet.problem.files.filter(
    ({ name, expected }) => !expected && /^(check|found)-\d+$/.test(name),
  );
  if (findings.length === 0 || !NATIVE.includes(sheet.language)) {
    return null;
  }
  let crash: CaseResult | null = null;
  const done = await runOn(
    sheet,
    ["test", "--debug", ...findings.map(({ name }) => `--case=${name}`)],
    (event) => {
      if (event.event === "case" && event.verdict === "RE") {
        crash ??= event;
        sheet.closerLooks.set(event.name, { title: "With run-time checks", result: event });
        sheet.spotlight = crash.name;
        addMarks(sheet, event.marks, "sure", event.name);
      }
    },
  );
  return done && crash;
}

export function stillFails({ verdict, name }: CaseResult): Summary {
  return { verdict, words: `${name} still fails with run-time checks` };
}

async function runCases(sheet: Sheet, flags: string[]): Promise<SolutionResult | undefined> {
  clearMarks(sheet);
  let result: SolutionResult | undefined;
  const done = await runOn(sheet, ["test", ...flags], (event) => {
    if (event.event === "started" && flags.length === 0) {
      sheet.meetCases(event.solutions[0]?.cases ?? []);
    } else if (event.event === "case") {
      sheet.addResult(event);
      addMarks(sheet, event.marks, "sure", event.name);
    } else if (event.event === "solution") {
      result = event;
      const likelyBugs = event.warnings?.filter(
        (it) => it.likely_bug && resolve(sheet.root, it.file) === sheet.source,
      );
      addMarks(sheet, event.marks, "sure");
      addMarks(sheet, likelyBugs, "doubtful");
    }
  });
  return done && result;
}

async function findLineOfCrash(sheet: Sheet): Promise<void> {
  const first = sheet.resultOf(sheet.spotlight);
  if (first?.verdict === "RE" && !first.marks && NATIVE.includes(sheet.language)) {
    await lookCloser(sheet, first.name, { debug: true });
  }
}

function summaryOf(
  sheet: Sheet,
  { verdict, message, marks, score, max_score }: SolutionResult,
): Summary {
  if (message) {
    return {
      verdict,
      words: verdict === "CE" ? "It does not compile" : "Not judged",
      details: message,
      marks,
    };
  }
  const results = sheet.allResults();
  const count = (wanted: string) => results.filter((it) => it.verdict === wanted).length;
  const words = [
    `${count("AC")} of ${results.length} passed`,
    count("RAN") > 0 && `${count("RAN")} not judged`,
    count("SKIP") > 0 && `${count("SKIP")} skipped`,
    score !== undefined && `score ${score}${max_score ? ` of ${max_score}` : ""}`,
    results.some((it) => it.pypy === "used") && "under PyPy, as CPython is too slow",
    results.some((it) => it.pypy === "untried") && "unconfirmed without PyPy",
  ];
  return { verdict, words: words.filter(Boolean).join(", ") };
}
