// Runs a solution on its cases.

import { resolve } from "node:path";

import { addMarks, clearMarks } from "./marks";
import type { SolutionResult } from "./protocol";
import { runOn, saveAll } from "./running";
import type { Sheet } from "./sheet";
import type { Summary } from "./view";

/** Their debug builds tell where a crash is. */
const NATIVE = ["c", "cpp", "rust"];

export async function runAll(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  sheet.clear();
  sheet.results.clear();
  sheet.closerLooks.clear();
  clearMarks(sheet);
  const result = await runCases(sheet, []);
  if (!result) {
    return;
  }
  sheet.summary = summaryOf(sheet, result);
  if (sheet.results.get(sheet.spotlight ?? "")?.verdict === "AC" && sheet.results.size > 1) {
    sheet.spotlight = undefined;
  }
  await findLineOfCrash(sheet);
}

export async function runCase(sheet: Sheet, name: string): Promise<void> {
  await saveAll(sheet);
  sheet.clear();
  sheet.results.delete(name);
  sheet.closerLooks.delete(name);
  sheet.spotlight = name;
  clearMarks(sheet);
  const result = await runCases(sheet, [`--case=${name}`]);
  if (result) {
    // One case says nothing of the whole.
    sheet.summary = result.message ? summaryOf(sheet, result) : { words: `Ran only ${name}` };
    await findLineOfCrash(sheet);
  }
}

/** One test of a case, or the debug build. What it shows goes beside the case's own result. */
export async function lookCloser(sheet: Sheet, name: string, how: { test?: number; debug?: boolean }) {
  const flags = [`--case=${name}`, ...(how.test ? [`--test=${how.test}`] : []), ...(how.debug ? ["--debug"] : [])];
  const title = [how.test && `Test ${how.test} alone`, how.debug && "With run-time checks"].filter(Boolean).join(", ");
  await runOn(sheet, ["test", ...flags], (event) => {
    if (event.event === "case") {
      sheet.closerLooks.set(name, { title, result: event });
      addMarks(sheet, event.marks, "sure", name);
    } else if (event.event === "solution" && event.message) {
      sheet.summary = summaryOf(sheet, event);
      addMarks(sheet, event.marks, "sure");
    }
  });
}

async function runCases(sheet: Sheet, flags: string[]): Promise<SolutionResult | undefined> {
  let result: SolutionResult | undefined;
  const done = await runOn(sheet, ["test", ...flags], (event) => {
    if (event.event === "started" && flags.length === 0 && event.solutions[0]?.cases.length) {
      sheet.problem.files = event.solutions[0].cases;
    } else if (event.event === "case") {
      sheet.addResult(event);
      addMarks(sheet, event.marks, "sure", event.name);
    } else if (event.event === "solution") {
      result = event;
      const likelyBugs = event.warnings?.filter((it) => it.likely_bug && resolve(sheet.root, it.file) === sheet.source);
      addMarks(sheet, event.marks, "sure");
      addMarks(sheet, likelyBugs?.map((it) => ({ ...it, column: null })), "doubtful");
    }
  });
  return done && result;
}

async function findLineOfCrash(sheet: Sheet): Promise<void> {
  const first = sheet.results.get(sheet.spotlight ?? "");
  if (first?.verdict === "RE" && !first.marks && NATIVE.includes(sheet.language)) {
    await lookCloser(sheet, first.name, { debug: true });
  }
}

function summaryOf(sheet: Sheet, { verdict, message, score, max_score }: SolutionResult): Summary {
  if (message) {
    return { verdict, words: verdict === "CE" ? "It does not compile" : "Not judged", details: message };
  }
  const results = [...sheet.results.values()];
  const count = (wanted: string) => results.filter((it) => it.verdict === wanted).length;
  const words = [
    `${count("AC")} of ${results.length} passed`,
    count("RAN") > 0 && `${count("RAN")} not judged`,
    count("SKIP") > 0 && `${count("SKIP")} skipped`,
    score !== undefined && `score ${score}${max_score ? ` of ${max_score}` : ""}`,
    results.some((it) => it.pypy === "used") && "choose PyPy, as CPython is too slow",
    results.some((it) => it.pypy === "untried") && "unconfirmed without PyPy",
  ];
  return { verdict, words: words.filter(Boolean).join(", ") };
}
