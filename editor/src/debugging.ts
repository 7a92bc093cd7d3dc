// Steps through a case, up to the editor's breakpoints.

import * as vscode from "vscode";

import { saveAll } from "./saving";
import type { Sheet } from "./sheet";
import { runInTerminal } from "./terminal";
import { lookCloser } from "./testing";

const WITH_DEBUGGER = ["c", "cpp", "python", "rust"];

export async function debug(sheet: Sheet, name: string, test?: number): Promise<void> {
  await saveAll(sheet);
  // A debugger has no interactor to talk to.
  if (!WITH_DEBUGGER.includes(sheet.language) || sheet.problem.interactive) {
    return void (await lookCloser(sheet, name, { test, debug: true }));
  }
  const stops = vscode.debug.breakpoints
    .filter((it) => it instanceof vscode.SourceBreakpoint)
    .filter((it) => it.enabled && it.location.uri.fsPath === sheet.source)
    .map((it) => `--break=${it.location.range.start.line + 1}`);
  const flags = [`--case=${name}`, ...(test ? [`--test=${test}`] : []), ...stops];
  await runInTerminal(sheet, "Debug", ["run", sheet.source, "--debugger", ...flags]);
}
