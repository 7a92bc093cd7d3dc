// One solution with its problem, and all that the editor knows of its runs.

import { closeSync, fstatSync, openSync, readSync, statSync } from "node:fs";
import { basename, join } from "node:path";

import { ask, type Running } from "./judge";
import { type CaseFiles, type CaseResult, type Problem, type Snippet, type Step, isFailure } from "./protocol";
import { type Draft, NEW_CASE, type Row, type SheetView, type Summary } from "./view";

/** So much of a stored file is shown. */
const HEAD_BYTES = 8192;

/** Gives the problem that a source solves, or why there is none. */
export async function problemOf(root: string, source: string): Promise<Problem | string> {
  const { problems: [problem] = [], error } = await ask<{ problems: Problem[] }>(root, ["list", source]);
  return problem?.files ? problem : (error ?? problem?.error ?? `${basename(source)} is no solution.`);
}

export function judgeError(details: string): Summary {
  return { verdict: "JE", words: "The judge cannot do its work", details };
}

export class Sheet {
  running?: Running<unknown>;
  activity?: string;
  summary?: Summary;
  notes: string[] = [];
  steps: Step[] = [];
  readonly results = new Map<string, CaseResult>();
  readonly closerLooks = new Map<string, { title: string; result: CaseResult }>();
  /** The cases whose results are of an earlier source, or of earlier files. */
  readonly outdated = new Set<string>();
  readonly drafts = new Map<string, Draft>();
  /** The cases that the user has opened or closed. */
  readonly toggled = new Map<string, boolean>();
  /** The case that is open by itself: the first failure, or before any run the first case. */
  spotlight?: string;
  /** How often the source has been changed. */
  edits = 0;
  /** Why the problem could not be read again. */
  private unreadable?: string;
  private readonly judgedAt = new Map<string, number>();

  constructor(
    readonly root: string,
    readonly source: string,
    public problem: Problem,
    readonly changed: () => void,
  ) {
    this.spotlight = problem.files[0]?.name;
  }

  get language(): string {
    return this.problem.solutions[0]?.language ?? "";
  }

  /** Reads the problem again, and outdates each result that its files have moved on from. */
  async reload(): Promise<void> {
    const problem = await problemOf(this.root, this.source);
    this.unreadable = typeof problem === "string" ? problem : undefined;
    if (typeof problem === "string") {
      return this.changed();
    }
    const isNewer = (path: string | null, time = Infinity) =>
      path !== null && (statSync(path, { throwIfNoEntry: false })?.ctimeMs ?? 0) > time;
    const earlier = new Map(this.problem.files.map((files) => [files.name, files]));
    const hasChanged = ({ name, input, expected }: CaseFiles) =>
      earlier.get(name)?.expected !== expected ||
      [input, expected, this.source, join(problem.dir, "problem.toml")].some((path) =>
        isNewer(path, this.judgedAt.get(name)),
      );
    const changed = problem.files.filter(hasChanged).map((files) => files.name);
    const gone = new Set(earlier.keys());
    problem.files.forEach(({ name }) => gone.delete(name));
    for (const name of gone) {
      this.results.delete(name);
      this.closerLooks.delete(name);
    }
    this.problem = problem;
    // A check saves what it finds, and its own words still hold.
    const isOfCheck = this.steps.length > 0 && !changed.some((name) => this.results.has(name));
    if ((changed.length > 0 || gone.size > 0) && !isOfCheck) {
      this.outdate(changed);
    }
    this.changed();
  }

  /** Forgets what the last run has said, but for its cases. */
  clear(): void {
    Object.assign(this, { summary: undefined, notes: [], steps: [] });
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

  /** Takes a result of a run, and opens it if it is the first that wants a look. */
  addResult(result: CaseResult): void {
    this.results.set(result.name, result);
    this.judgedAt.set(result.name, Date.now());
    this.outdated.delete(result.name);
    const urgency = (it?: CaseResult) => (!it ? 0 : isFailure(it.verdict) ? 2 : Number(it.verdict === "RAN"));
    if (urgency(result) > urgency(this.results.get(this.spotlight ?? NEW_CASE))) {
      this.spotlight = result.name;
      if (this.toggled.get(result.name) === false) {
        this.toggled.delete(result.name);
      }
    }
  }

  /** With no names, the source or a setting has changed. */
  outdate(names: Iterable<string> = this.results.keys()): void {
    const before = this.outdated.size;
    for (const name of [...names].filter((it) => this.results.has(it))) {
      this.outdated.add(name);
    }
    if (this.outdated.size > before || (this.summary && !this.summary.isOutdated)) {
      this.summary &&= { ...this.summary, isOutdated: true };
      this.changed();
    }
  }

  view(): SheetView {
    const { name, title, files, time_limit_ms, memory_limit_kb, interactive, checker } = this.problem;
    const limits = `${time_limit_ms / 1000} s · ${Math.round(memory_limit_kb / 1024)} MB`;
    return {
      kind: "sheet",
      source: this.source,
      title: title ?? name,
      facts: `${name}/${basename(this.source)} · ${limits}${interactive ? " · interactive" : ""}`,
      isInteractive: interactive,
      hasChecker: checker,
      activity: this.activity,
      summary: this.unreadable ? judgeError(this.unreadable) : this.summary,
      notes: this.notes,
      steps: this.steps,
      rows: files.map((each) => this.row(each)),
      newCase: this.drafts.get(NEW_CASE),
    };
  }

  private row({ name, input, expected }: CaseFiles): Row {
    const result = this.results.get(name);
    const row: Row = { name, isOutdated: result !== undefined && this.outdated.has(name) };
    if (result) {
      const { verdict, cpu_ms, memory_kb, score } = result;
      row.brief = { verdict, cpu_ms, memory_kb, score };
    }
    if (this.isOpen(name)) {
      const [closer, draft] = [this.closerLooks.get(name), this.drafts.get(name)];
      row.open = { input: headOf(input), expected: headOf(expected), result, closer, draft };
    }
    return row;
  }
}

function headOf(path: string | null): Snippet | undefined {
  let file;
  try {
    file = openSync(path ?? "", "r");
    const [head, bytes] = [Buffer.alloc(HEAD_BYTES), fstatSync(file).size];
    const text = new TextDecoder().decode(head.subarray(0, readSync(file, head)));
    return { text: text.replaceAll("\r\n", "\n"), bytes, whole: bytes <= HEAD_BYTES };
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) {
      closeSync(file);
    }
  }
}
