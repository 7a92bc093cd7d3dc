// Runs `judge` where the user can talk to it.

import * as vscode from "vscode";

import { programPath } from "./judge";
import type { Sheet } from "./sheet";

/** A task needs no shell, and its terminal stays when it has ended. */
export async function runInTerminal(sheet: Sheet, name: string, args: string[]): Promise<void> {
  const execution = new vscode.ProcessExecution(programPath(), args, { cwd: sheet.root });
  const definition = { type: "judge", id: crypto.randomUUID() };
  const task = new vscode.Task(
    definition,
    vscode.TaskScope.Workspace,
    name,
    "judge",
    execution,
    [],
  );
  task.presentationOptions = { focus: true, clear: true, echo: false };
  await vscode.tasks.executeTask(task);
}
