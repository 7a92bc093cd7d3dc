// Makes a workspace: of an empty folder, around a lone file, or out of CPH's cases.

import { existsSync } from "node:fs";
import { cp, mkdir, writeFile } from "node:fs/promises";
import { basename, dirname, extname, join, parse, resolve } from "node:path";
import * as vscode from "vscode";

import type { Desk } from "./desk";
import { hasCph, isWithin, openFolders, placesForCases, rootAbove } from "./folders";
import { ask, perform } from "./judge";
import { tell } from "./messages";
import { openProblem } from "./problems";
import type { Imported, Listed } from "./protocol";
import { LANGUAGES } from "./view";

export async function init(desk: Desk, language?: string): Promise<void> {
  const [folder] = openFolders();
  if (!folder) {
    return void tell("info", "Open a folder for your solutions first.", {
      "Open Folder": () => vscode.commands.executeCommand("workbench.action.files.openFolder"),
    });
  }
  const choices = Object.entries(LANGUAGES).map(([extension, label]) => ({ label, extension }));
  const title = `Make ${basename(folder)} a workspace for`;
  language ??= (await vscode.window.showQuickPick(choices, { title }))?.extension;
  if (language) {
    await perform(folder, ["init", `--lang=${language}`]);
    desk.root = folder;
    desk.changed();
    const { problems: [first] = [] } = await ask<{ problems: Listed[] }>(folder, ["list"]);
    await (first && openProblem(folder, first.name));
  }
}

/** Asks once, and then gives the lone file a problem, or brings in the one that CPH has for it. */
export async function offerToAdopt(desk: Desk, source: string): Promise<void> {
  const [keep, take] = ["Make the Folders", "Import from CPH"];
  const detail = `Its cases go into ${placeFor(source).cases}. The file stays where it is.`;
  const choices = hasCph(dirname(source)) ? [take, keep] : [keep];
  const choice = await vscode.window.showInformationMessage(
    `Judge ${basename(source)}?`,
    { modal: true, detail },
    ...choices,
  );
  if (choice) {
    await (choice === take ? importCph(desk) : adopt(desk, source));
  }
}

export async function adopt(desk: Desk, source: string): Promise<void> {
  const { root, cases } = placeFor(source);
  await makeBare(root, extname(source).slice(1));
  await mkdir(cases, { recursive: true });
  await desk.follow(await vscode.workspace.openTextDocument(source));
}

function placeFor(source: string): { root: string; cases: string } {
  const { dir, name } = parse(source);
  const root = rootAbove(dir) ?? dir;
  const [byName, byFolder] = placesForCases(source, root);
  return { root, cases: /^(main|sol|solution)$/i.test(name) && dir !== root ? byFolder : byName };
}

/** The least that is a workspace, as the folder holds other things of the user's. */
async function makeBare(root: string, language?: string): Promise<void> {
  const settings = join(root, "judge.toml");
  if (language && rootAbove(root) !== root && !existsSync(settings)) {
    await writeFile(
      settings,
      `[defaults]\nlanguage = ${JSON.stringify(language.toLowerCase())}\n`,
      { flag: "wx" },
    );
  }
  await mkdir(join(root, "cases"), { recursive: true });
  await mkdir(join(root, "solutions"), { recursive: true });
}

/** It copies the cases and the sources, and then opens the copy of the open file. */
export async function importCph(desk: Desk): Promise<void> {
  const open = desk.lone;
  const folder = openFolders().find((it) => !open || isWithin(open, it)) ?? (open && dirname(open));
  const saved = await vscode.workspace.findFiles("**/.cph/*.prob", null, 1);
  if (!folder || (saved.length === 0 && !hasCph(folder))) {
    throw new Error("There is no .cph folder here. Open the folder in which you used CPH.");
  }
  const root = rootAbove(folder) ?? folder;
  await makeBare(
    root,
    (open ?? saved[0]?.path)?.match(/\.(c|cpp|java|py|rs|go|js)(_[0-9a-f]+\.prob)?$/)?.[1],
  );
  const done = await ask<Imported & { problems: Imported[] }>(root, ["import", folder]);
  if (done.error) {
    throw new Error(done.error);
  }
  const all = done.problems ?? [done as Imported];
  all.forEach(({ problem, notes }) => desk.arrivalNotes.set(problem, notes));
  desk.root = root;
  desk.changed();
  void tell(
    "info",
    `Copied ${all.length} of CPH's problems into cases/ and solutions/. Go on with the copies.`,
  );

  const { problems = [] } = await ask<{ problems: Listed[] }>(root, [
    "list",
    ...all.map((it) => it.problem),
  ]);
  const copies = problems
    .flatMap((it) => it.solutions)
    .filter((it) => basename(it.path) === basename(open ?? ""));
  if (copies[0] && copies.length === 1) {
    await vscode.window.showTextDocument(vscode.Uri.file(resolve(root, copies[0].path)), {
      preview: false,
    });
  } else if (all[0]) {
    await openProblem(root, all[0].problem);
  }
}

export async function newProblem(root: string): Promise<void> {
  const name = await vscode.window.showInputBox({
    title: "Start a problem",
    prompt: "Its name, like two-sum",
  });
  if (name) {
    await perform(root, ["new", "--", name]);
    await openProblem(root, name.replace(/\.\w+$|\/.*/, ""));
  }
}

/** The copy keeps its path when this extension is updated, which the browser needs. */
export async function installBrowserExtension(context: vscode.ExtensionContext): Promise<void> {
  const folder = join(context.globalStorageUri.fsPath, "browser");
  await cp(context.asAbsolutePath("browser"), folder, { recursive: true });
  const detail = [
    `It is in ${folder}`,
    "Chrome, Edge or Chromium: open chrome://extensions, turn on Developer mode, and Load unpacked.",
    "Firefox: open about:debugging, and under This Firefox, Load Temporary Add-on from its manifest.json.",
  ].join("\n\n");
  if (
    await vscode.window.showInformationMessage(
      "The browser's extension",
      { modal: true, detail },
      "Copy the Path",
    )
  ) {
    await vscode.env.clipboard.writeText(folder);
  }
}
