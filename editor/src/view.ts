// What the panel is given to show, and what it asks for. It keeps no state but for the focus.

import type { CaseResult, Mark, Snippet, Step, Verdict } from "./protocol";

export type View =
  | { kind: "welcome"; hasFolder: boolean; hasCph: boolean }
  | { kind: "lone"; file: string; hasCph: boolean }
  | { kind: "waiting"; isListening: boolean }
  | { kind: "trouble"; message: string }
  | SheetView;

export interface SheetView {
  kind: "sheet";
  source: string;
  /** The ways in which messages spell the source's folder, which the user need not be told. */
  folders: string[];
  title: string;
  facts: string;
  isInteractive: boolean;
  hasChecker: boolean;
  /** What is running, if anything is. */
  activity?: string;
  summary?: Summary;
  notes: string[];
  steps: Step[];
  rows: Row[];
  /** The case that is being typed, and has no name yet. */
  newCase?: Draft;
}

export interface Summary {
  /** With none, the words stand alone. */
  verdict?: Verdict;
  words: string;
  /** A compiler's message, or the judge's. */
  details?: string;
  marks?: Mark[];
  /** The proof has refused a bundle that could be copied without it. */
  mayCopy?: boolean;
  isOutdated?: boolean;
}

export interface Row {
  name: string;
  brief?: Pick<CaseResult, "verdict" | "cpu_ms" | "memory_kb" | "score">;
  isOutdated: boolean;
  /** Only an open row has its texts. */
  open?: {
    input?: Snippet;
    expected?: Snippet;
    result?: CaseResult;
    /** A run of one of its tests, or of a debug build. */
    closer?: { title: string; result: CaseResult };
    draft?: Draft;
  };
}

export interface Draft {
  input: string;
  expected: string;
}

/** The name under which the new case is drafted. No stored case has it. */
export const NEW_CASE = "";

export type Command =
  | "judge.run"
  | "judge.check"
  | "judge.submit"
  | "judge.stop"
  | "judge.addCase"
  | "judge.newProblem"
  | "judge.importCph"
  | "judge.browserExtension"
  | "workbench.action.files.openFolder"
  | "workbench.action.focusActiveEditorGroup";

export type CaseAction =
  | { do: "toggle" | "edit" | "save" | "cancel" | "delete" | "accept"; name: string }
  | { do: "rerun" | "debug"; name: string; test?: number }
  | { do: "type"; name: string; draft: Draft }
  | { do: "open"; name: string; part: "input" | "expected" }
  | { do: "keep" | "copy" }
  | { do: "dismiss"; step: string }
  | { do: "reveal"; line: number };

export type Action =
  | { do: "ready" | "adopt" }
  | { do: "command"; command: Command }
  | { do: "init"; language: string }
  | (CaseAction & { source: string });

export const LANGUAGES = { cpp: "C++", py: "Python", rs: "Rust", java: "Java" };
