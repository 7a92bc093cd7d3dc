// Joins the editor's commands and events to the rest. VS Code starts none of this in a folder that
// the user does not trust.

import { delimiter, dirname } from "node:path";
import * as vscode from "vscode";

import { actOn } from "./actions";
import { startNewCase } from "./cases";
import { check } from "./checking";
import { Desk } from "./desk";
import {
  adopt,
  importCph,
  init,
  installBrowserExtension,
  newProblem,
  offerToAdopt,
} from "./first_use";
import { hasCph, isWithin, openFolders } from "./folders";
import { programPath } from "./judge";
import { Listener } from "./listener";
import { diagnostics } from "./marks";
import { guarded, tell } from "./messages";
import { Panel, Statement } from "./pages";
import { Problems, openProblem } from "./problems";
import { beingSaved } from "./saving";
import type { Sheet } from "./sheet";
import { submit } from "./submitting";
import { runAll, runAsSaved } from "./testing";
import { type Action, NEW_CASE } from "./view";

export function activate(context: vscode.ExtensionContext): void {
  const desk = new Desk();
  const listener = new Listener(desk, context.globalStorageUri.fsPath);
  const problems = new Problems(desk);
  const statement = new Statement(desk, context.extensionUri);
  const panel = new Panel(
    desk,
    context.extensionUri,
    (action) => void guarded(() => act(action)).then(desk.changed),
  );
  /** A file that is merely opened from elsewhere does not bring its judge.toml's commands into play. */
  const usedRoots = new Set<string>();
  let isAsking = false;

  async function act(action: Action): Promise<unknown> {
    switch (action.do) {
      case "ready":
        return;
      case "command":
        return vscode.commands.executeCommand(action.command);
      case "init":
        return init(desk, action.language);
      case "adopt":
        return desk.lone && adopt(desk, desk.lone).then(() => onSheet(runOrAdd));
      default: {
        const sheet = desk.sheetOf(action.source);
        return sheet && actOn(sheet, action);
      }
    }
  }

  async function onSheet(work: (sheet: Sheet) => unknown): Promise<unknown> {
    await (desk.sheet ? desk.settled() : desk.follow());
    panel.reveal();
    if (desk.lone && !isAsking) {
      isAsking = true;
      await offerToAdopt(desk, desk.lone).finally(() => (isAsking = false));
      await desk.settled();
    }
    if (desk.sheet) {
      usedRoots.add(desk.sheet.root);
      return work(desk.sheet);
    }
  }

  function addCase(sheet: Sheet): Thenable<unknown> {
    startNewCase(sheet);
    sheet.changed();
    return vscode.commands.executeCommand("judge.cases.focus");
  }

  function runOrAdd(sheet: Sheet): Thenable<unknown> {
    const { files, interactive, prepared } = sheet.problem;
    const hasNothing =
      files.length === 0 && prepared && !interactive && !sheet.drafts.get(NEW_CASE)?.typed.input;
    return hasNothing ? addCase(sheet) : runAll(sheet);
  }

  const contexts = new Map<string, boolean>();
  function keepUp(): void {
    const { root, sheet } = desk;
    for (const [name, value] of Object.entries({
      hasWorkspace: root,
      hasSolution: sheet,
      isRunning: sheet?.run,
    })) {
      if (contexts.get(name) !== Boolean(value)) {
        contexts.set(name, Boolean(value));
        void vscode.commands.executeCommand("setContext", `judge.${name}`, Boolean(value));
      }
    }
    const isOwn =
      root &&
      (usedRoots.has(root) || openFolders().some((it) => isWithin(it, root) || isWithin(root, it)));
    if (isOwn && vscode.window.state.focused) {
      listener.listenIn(root);
    }
  }

  const commands: Record<string, (...args: string[]) => unknown> = {
    run: () => onSheet(runOrAdd),
    check: () => onSheet(check),
    submit: () => onSheet(submit),
    stop: () => desk.sheet?.run?.running.stop(),
    addCase: () => onSheet(addCase),
    statement: () => onSheet(() => statement.show()),
    nextProblem: () => problems.openNeighbour(1),
    previousProblem: () => problems.openNeighbour(-1),
    openProblem: (root, name) => root && name && openProblem(root, name),
    newProblem: () => desk.root && newProblem(desk.root),
    init: () => init(desk),
    importCph: () => importCph(desk),
    browserExtension: () => installBrowserExtension(context),
  };
  context.subscriptions.push(
    desk,
    listener,
    problems,
    diagnostics,
    desk.onChange(keepUp),
    ...Object.entries(commands).map(([name, command]) =>
      vscode.commands.registerCommand(`judge.${name}`, (...args) =>
        guarded(() => command(...args)),
      ),
    ),
    vscode.window.registerWebviewViewProvider("judge.cases", panel, {
      webviewOptions: { retainContextWhenHidden: true },
    }),
    vscode.window.onDidChangeActiveTextEditor((editor) => editor && desk.follow(editor.document)),
    vscode.window.onDidChangeWindowState(({ focused }) => {
      keepUp();
      // Another program may have changed its files meanwhile.
      if (focused) {
        void desk.sheet?.reload();
      }
    }),
    // VS Code tells an extension of breakpoints only once it has shown an interest.
    vscode.debug.onDidChangeBreakpoints(() => {}),
    vscode.workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) {
        desk.noteEdit(document.uri.fsPath);
      }
    }),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => {
      const sheet = desk.sheetOf(uri.fsPath);
      const isWanted =
        vscode.workspace.getConfiguration("judge").get("runOnSave") && !beingSaved.has(uri.fsPath);
      // A check or a submission that is under way goes on.
      if (
        sheet &&
        isWanted &&
        sheet.problem.files.length > 0 &&
        (sheet.run?.command ?? "test") === "test"
      ) {
        void guarded(() => runAsSaved(sheet));
      } else if (!desk.sheet) {
        void desk.follow();
      }
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("judge")) {
        listener.reset();
        void desk.follow().then(desk.changed);
      }
    }),
  );
  // The judge's messages name its commands, so they work in the editor's terminals.
  context.environmentVariableCollection.append("PATH", delimiter + dirname(programPath()));
  keepUp();
  void desk.follow();
  void offerCphOnce(context, desk);
}

async function offerCphOnce(
  { workspaceState }: vscode.ExtensionContext,
  desk: Desk,
): Promise<void> {
  if (!workspaceState.get("hasOfferedCph") && openFolders().some(hasCph)) {
    await workspaceState.update("hasOfferedCph", true);
    await tell("info", "This folder has cases that CPH saved. Judge can copy them.", {
      Import: () => importCph(desk),
    });
  }
}
