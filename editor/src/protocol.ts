// What `judge` prints, as far as the editor reads it. docs/reference/output.md has all of it.

export type Verdict = "AC" | "WA" | "TLE" | "MLE" | "OLE" | "RE" | "CE" | "JE" | "RAN" | "SKIP";

export function isFailure(verdict: Verdict): boolean {
  return !["AC", "RAN", "SKIP"].includes(verdict);
}

export interface Snippet {
  text: string;
  bytes: number;
  whole: boolean;
}

export interface Excerpt {
  line: number;
  column: number;
  before: string;
  differing: string;
  after: string;
  reaches_end: boolean;
}

export interface Mark {
  line: number;
  column?: number | null;
  message: string;
}

export interface CaseResult {
  name: string;
  verdict: Verdict;
  message: string;
  hint?: string;
  cpu_ms: number;
  memory_kb: number;
  score?: number;
  pypy?: "used" | "untried";
  marks?: Mark[];
  suspect?: { message: string };
  input?: Snippet;
  expected?: Snippet;
  output?: Snippet;
  stderr?: Snippet;
  test?: number;
  tests?: number;
  test_input?: Snippet;
  test_stderr?: Snippet;
  difference?: { expected: Excerpt; actual: Excerpt; later_lines: number[] };
  dialogue?: { earlier: number; lines: { speaker: "solution" | "interactor"; text: string }[] };
}

export interface SolutionResult {
  verdict: Verdict;
  message?: string;
  score?: number;
  max_score?: number;
  marks?: Mark[];
  warnings?: { file: string; line: number; message: string; likely_bug: boolean }[];
}

export interface Step {
  name: string;
  verdict: Verdict;
  message: string;
  marks?: Mark[];
  warning?: string;
  unmet?: string[];
  case?: CaseResult;
  confirmed?: boolean;
  new_case?: boolean;
  kept?: string;
}

export interface CaseFiles {
  name: string;
  input: string;
  expected: string | null;
}

export interface Listed {
  name: string;
  title: string | null;
  url: string | null;
  status: string | null;
  tags: string[];
  time: number;
  last: { verdict: Verdict; path: string; edited: boolean } | null;
  interactive: boolean;
  checker: boolean;
  solutions: { name: string; path: string; language: string }[];
  error: string | null;
}

/** A problem that `judge list` was asked about alone, and could read. */
export interface Problem extends Listed {
  dir: string;
  statement: string | null;
  files: CaseFiles[];
  depends_on: string[];
  time_limit_ms: number;
  memory_limit_kb: number;
  prepared: boolean;
  submit_command: boolean;
}

export interface Imported {
  problem: string;
  position: number;
  guessed: string[];
  notes: string[];
}

export interface Bundled {
  source?: string;
  verified?: boolean;
  choose?: string | null;
  page?: string | null;
  filled?: boolean | null;
  message?: string;
  marks?: Mark[];
  case?: CaseResult;
}

export interface Checked {
  conclusive?: boolean;
  unreached?: number[];
  steps?: Step[];
}

export interface Done {
  ok: boolean;
  error?: string;
  cancelled?: boolean;
}

export type JudgeEvent =
  | { event: "note" | "error" | "progress"; message: string }
  | { event: "started"; solutions: { cases: CaseFiles[] }[] }
  | { event: "listening"; port: number }
  | { event: "submitting"; url: string }
  | { event: "saved"; path: string }
  | ({ event: "case" } & CaseResult)
  | ({ event: "solution" } & SolutionResult)
  | ({ event: "step" } & Step)
  | ({ event: "imported" } & Imported)
  | ({ event: "bundled" } & Bundled)
  | ({ event: "done" } & Done);

/** The steps that have come on the same unconfirmed fault as `step`, the one to show first. */
export function withSameFinding(steps: Step[], step: Step): Step[] {
  const line = step.confirmed === false && step.marks?.[0]?.line;
  const same = line
    ? steps.filter((it) => it.confirmed === false && it.marks?.[0]?.line === line)
    : [step];
  return [...same.filter((it) => it.kept), ...same.filter((it) => !it.kept)];
}
