// One solution with its problem, and all that the editor knows of its runs.

import { basename, dirname, relative, sep } from "node:path";

import { headOf, stampOf } from "./files";
import { ask, type Running } from "./judge";
import { type CaseFiles, type CaseResult, type Problem, type Step, isFailure } from "./protocol";
import { type Draft, NEW_CASE, type Row, type SheetView, type Summary } from "./view";

/** Gives the problem that a source solves, or why there is none. */
export async function problemOf(root: string, source: string): Promise<Problem | string> {
  const { problems: [problem] = [], error } = await ask<{ problems: Problem[] }>(root, [
    "list",
    source,
  ]);
  return problem?.files
    ? problem
    : (error ?? problem?.error ?? `${basename(source)} is no solution.`);
}

export function judgeError(details: string): Summary {
  return { verdict: "JE", words: "The judge cannot do its work", details };
}

/** How the files stood at some time. A result is outdated once they stand otherwise. */
interface Stamps {
  /** Of the source, and all else that bears on every case. */
  code: Map<string, string>;
  cases: Map<string, string>;
}

export class Sheet {
  run?: { command: string; running: Running<unknown>; activity: string };
  notes: string[] = [];
  steps: Step[] = [];
  readonly closerLooks = new Map<string, { title: string; result: CaseResult }>();
  /** Each has what its files held at first, so that only what the user changes is written. */
  readonly drafts = new Map<string, { typed: Draft; original: Draft }>();
  /** The cases that the user has opened or closed. */
  readonly toggled = new Map<string, boolean>();
  /** The case that is open by itself: the first failure, or before any run the first case. */
  spotlight?: string;

  private readonly results = new Map<string, { result: CaseResult; stamps: Stamps }>();
  private conclusion?: { summary: Summary; stamps: Stamps; isOfCases: boolean };
  private now: Stamps;
  private atStartOfRun: Stamps;
  /** How often the code has been changed in the editor, saved or not. */
  private edits = 0;
  /** Why the problem could not be read again. */
  private unreadable?: string;

  constructor(
    readonly root: string,
    readonly source: string,
    public problem: Problem,
    readonly changed: () => void,
  ) {
    this.spotlight = problem.files[0]?.name;
    this.now = this.atStartOfRun = this.stamps();
  }

  get language(): string {
    return this.problem.solutions[0]?.language ?? "";
  }

  async reload(): Promise<void> {
    const problem = await problemOf(this.root, this.source);
    if (typeof problem === "string") {
      this.unreadable = problem;
      return this.changed();
    }
    Object.assign(this, { problem, unreadable: undefined });
    this.now = this.stamps();
    const isGone = (name: string) => name !== NEW_CASE && !this.now.cases.has(name);
    [...this.results.keys()].filter(isGone).forEach((name) => this.forget(name));
    // What was typed for a case that is gone becomes a new one.
    for (const [name, draft] of this.drafts) {
      if (isGone(name) && !this.drafts.has(NEW_CASE)) {
        this.drafts.set(NEW_CASE, draft).delete(name);
      }
    }
    this.changed();
  }

  dependsOn(path: string): boolean {
    return path === this.source || this.problem.depends_on.includes(path);
  }

  noteEdit(): void {
    const isFirst = this.hasSameCode(this.atStartOfRun);
    this.edits += 1;
    this.now = { ...this.now, code: this.codeStamp() };
    if (isFirst) {
      this.changed();
    }
  }

  /** The results that follow are of the files as they are now. */
  startRun(): void {
    this.now = this.atStartOfRun = this.stamps();
  }

  /** A run may know of cases that the sheet has not heard of yet. */
  meetCases(files: CaseFiles[]): void {
    if (files.length > 0 && JSON.stringify(files) !== JSON.stringify(this.problem.files)) {
      this.problem.files = files;
      const { cases } = this.stamps();
      [this.now, this.atStartOfRun] = [
        { ...this.now, cases },
        { ...this.atStartOfRun, cases },
      ];
    }
  }

  /** Forgets what the last run has said, and each result that `isKept` does not ask for. */
  clear(isKept: (name: string) => boolean): void {
    Object.assign(this, { conclusion: undefined, notes: [], steps: [] });
    [...this.results.keys()].filter((name) => !isKept(name)).forEach((name) => this.forget(name));
  }

  /** Takes a result of a run, and opens it if it is the first that wants a look. */
  addResult(result: CaseResult): void {
    this.results.set(result.name, { result, stamps: this.atStartOfRun });
    const urgency = (it?: CaseResult) =>
      !it ? 0 : isFailure(it.verdict) ? 2 : Number(it.verdict === "RAN");
    if (urgency(result) > urgency(this.resultOf(this.spotlight))) {
      this.spotlight = result.name;
      if (this.toggled.get(result.name) === false) {
        this.toggled.delete(result.name);
      }
    }
  }

  /** One that `isOfCases` no longer holds once a case is added, changed or deleted. */
  conclude(summary: Summary, isOfCases = false): void {
    this.conclusion = { summary, stamps: this.atStartOfRun, isOfCases };
    this.changed();
  }

  resultOf(name?: string): CaseResult | undefined {
    return this.results.get(name ?? NEW_CASE)?.result;
  }

  allResults(): CaseResult[] {
    return [...this.results.values()].map(({ result }) => result);
  }

  isCurrent(name: string): boolean {
    const stamps = this.results.get(name)?.stamps;
    return (
      stamps !== undefined &&
      this.hasSameCode(stamps) &&
      stamps.cases.get(name) === this.now.cases.get(name)
    );
  }

  filesOf(name: string): CaseFiles {
    const files = this.problem.files.find((known) => known.name === name);
    if (!files) {
      throw new Error(`The case ${name} is gone.`);
    }
    return files;
  }

  isOpen(name: string): boolean {
    return this.drafts.has(name) || (this.toggled.get(name) ?? name === this.spotlight);
  }

  view(): SheetView {
    const { name, title, files, time_limit_ms, memory_limit_kb, interactive, checker } =
      this.problem;
    const limits = `${time_limit_ms / 1000} s · ${Math.round(memory_limit_kb / 1024)} MB`;
    const folder = dirname(this.source);
    const file = (basename(folder) === name ? `${name}/` : "") + basename(this.source);
    return {
      kind: "sheet",
      source: this.source,
      folders: [folder + sep, `${relative(this.root, folder).replaceAll(sep, "/")}/`].filter(
        (it) => it !== "/",
      ),
      title: title ?? name,
      facts: `${file} · ${limits}${interactive ? " · interactive" : ""}`,
      isInteractive: interactive,
      hasChecker: checker,
      activity: this.run?.activity,
      summary: this.unreadable ? judgeError(this.unreadable) : this.summary(),
      notes: this.notes,
      steps: this.steps,
      rows: files.map((each) => this.row(each)),
      newCase: this.drafts.get(NEW_CASE)?.typed,
    };
  }

  private forget(name: string): void {
    this.results.delete(name);
    this.closerLooks.delete(name);
  }

  private codeStamp(): Map<string, string> {
    const files = [this.source, ...this.problem.depends_on];
    return new Map([
      ["edits", `${this.edits}`],
      ...files.map((path) => [path, stampOf(path)] as const),
    ]);
  }

  /** A file that has only since become known, as for a new `#include`, does not count. */
  private hasSameCode({ code }: Stamps): boolean {
    return [...code].every(([path, stamp]) => (this.now.code.get(path) ?? stamp) === stamp);
  }

  private stamps(): Stamps {
    const ofCase = ({ name, input, expected }: CaseFiles) =>
      [name, `${stampOf(input)},${stampOf(expected)}`] as const;
    return { code: this.codeStamp(), cases: new Map(this.problem.files.map(ofCase)) };
  }

  private summary(): Summary | undefined {
    if (!this.conclusion) {
      return undefined;
    }
    const { summary, stamps, isOfCases } = this.conclusion;
    const haveCasesChanged = isOfCases && [...stamps.cases].join() !== [...this.now.cases].join();
    return { ...summary, isOutdated: !this.hasSameCode(stamps) || haveCasesChanged };
  }

  private row({ name, input, expected }: CaseFiles): Row {
    const result = this.resultOf(name);
    const row: Row = { name, isOutdated: result !== undefined && !this.isCurrent(name) };
    if (result) {
      const { verdict, cpu_ms, memory_kb, score } = result;
      row.brief = { verdict, cpu_ms, memory_kb, score };
    }
    if (this.isOpen(name)) {
      const [closer, draft] = [this.closerLooks.get(name), this.drafts.get(name)?.typed];
      row.open = { input: headOf(input), expected: headOf(expected), result, closer, draft };
    }
    return row;
  }
}
