// Adds, edits and deletes a problem's cases.

import { isUtf8 } from "node:buffer";
import { existsSync } from "node:fs";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, format, join, parse } from "node:path";
import * as vscode from "vscode";

import { asShown } from "./files";
import { perform, start } from "./judge";
import { tell } from "./messages";
import type { CaseFiles } from "./protocol";
import type { Sheet } from "./sheet";
import { moveToTrash, newFolder } from "./trash";
import { type Draft, NEW_CASE } from "./view";

/** A larger file is edited in a tab of its own. */
const LARGEST_DRAFT = 64 * 1024;

export function startNewCase(sheet: Sheet): void {
  const empty = { input: "", expected: "" };
  sheet.drafts.set(NEW_CASE, sheet.drafts.get(NEW_CASE) ?? { typed: empty, original: empty });
}

export async function edit(sheet: Sheet, name: string): Promise<void> {
  if (sheet.drafts.has(name)) {
    return;
  }
  const files = sheet.filesOf(name);
  const [input, expected] = [
    await editable(files.input),
    files.expected ? await editable(files.expected) : "",
  ];
  if (input === undefined || expected === undefined) {
    await openFile(sheet, name, "expected");
    return openFile(sheet, name, "input");
  }
  sheet.drafts.set(name, { typed: { input, expected }, original: { input, expected } });
}

async function editable(path: string): Promise<string | undefined> {
  const bytes = (await stat(path)).size <= LARGEST_DRAFT ? await readFile(path) : undefined;
  return bytes && isUtf8(bytes) ? asShown(bytes) : undefined;
}

export async function openFile(
  sheet: Sheet,
  name: string,
  part: "input" | "expected",
): Promise<void> {
  const path = sheet.filesOf(name)[part];
  if (path) {
    const place = { preview: false, viewColumn: vscode.ViewColumn.Two };
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(path), place);
  }
}

/** A draft that cannot be saved stays in the panel. */
export async function saveDrafts(sheet: Sheet): Promise<void> {
  if (sheet.drafts.size === 0) {
    return;
  }
  for (const [name, draft] of sheet.drafts) {
    // A second key press must not save it again.
    sheet.drafts.delete(name);
    const files = sheet.problem.files.find((known) => known.name === name);
    try {
      await (files && existsSync(files.input)
        ? change(sheet, files, draft)
        : add(sheet, draft.typed));
    } catch (error) {
      sheet.drafts.set(name, draft);
      throw error;
    }
  }
  await sheet.reload();
}

async function add(sheet: Sheet, { input, expected }: Draft): Promise<void> {
  if (!input && !expected) {
    return;
  }
  const folder = await newFolder(sheet.root, "typed");
  const flagFor = async (part: string, text: string) => {
    await writeFile(join(folder, part), withLastLineEnded(text));
    return `--${part}=${join(folder, part)}`;
  };
  const args = ["add", sheet.problem.dir, await flagFor("input", input)];
  if (expected) {
    args.push(await flagFor("answer", expected));
  }
  const { error } = await start(sheet.root, args, (event) => {
    if (event.event === "saved") {
      sheet.toggled.set(basename(event.path, ".in"), true);
    }
  }).ended;
  await rm(folder, { recursive: true });
  if (error) {
    throw new Error(error);
  }
}

async function change(
  sheet: Sheet,
  files: CaseFiles,
  { typed, original }: { typed: Draft; original: Draft },
) {
  if (typed.input !== original.input) {
    await replace(sheet, files.input, withLastLineEnded(typed.input));
  }
  if (typed.expected !== original.expected) {
    // An empty field means that the answer is not known.
    await replace(
      sheet,
      expectedPath(sheet, files.name),
      withLastLineEnded(typed.expected) || undefined,
    );
  }
  sheet.toggled.set(files.name, true);
}

export async function deleteCase(sheet: Sheet, name: string): Promise<void> {
  const { input, expected } = sheet.filesOf(name);
  const skipFile = format({ ...parse(input), base: undefined, ext: ".skip" });
  // The input goes last, as an answer alone is an error.
  const undo = await moveToTrash(sheet.root, [skipFile, ...(expected ? [expected] : []), input]);
  sheet.drafts.delete(name);
  await sheet.reload();
  offerUndo(sheet, `Deleted ${name}.`, undo);
}

/** Says whether it has. */
export async function acceptOutput(sheet: Sheet, name: string): Promise<boolean> {
  const shown = sheet.resultOf(name)?.output;
  if (!shown || !sheet.isCurrent(name)) {
    throw new Error("That output is from before an edit. Run the case again first.");
  }
  if (name.includes("sample") && sheet.filesOf(name).expected) {
    const question = `Replace the statement's answer in ${name} with your output?`;
    if (!(await vscode.window.showWarningMessage(question, { modal: true }, "Replace"))) {
      return false;
    }
  }
  let output: Buffer = Buffer.from(shown.text);
  // An event has only the start of a long output, and only as UTF-8.
  if (!shown.whole || shown.text.includes("\uFFFD")) {
    output = await perform(sheet.root, ["run", sheet.source, `--case=${name}`]);
    const start = output.subarray(0, 2 * Buffer.byteLength(shown.text)).toString();
    if (output.length !== shown.bytes || !start.startsWith(shown.text.slice(0, -1))) {
      throw new Error("It printed something else this time, so nothing was accepted.");
    }
  }
  const undo = await replace(sheet, expectedPath(sheet, name), output);
  await sheet.reload();
  offerUndo(sheet, `The output is now the answer of ${name}.`, undo);
  return true;
}

/** NAME.out pairs with an input of any layout. */
function expectedPath(sheet: Sheet, name: string): string {
  return sheet.filesOf(name).expected ?? join(sheet.problem.dir, `${name}.out`);
}

/** With no content it only removes the file. Gives the way back. */
async function replace(
  sheet: Sheet,
  path: string,
  content?: string | Buffer,
): Promise<() => Promise<void>> {
  const putBack = await moveToTrash(sheet.root, [path]);
  const undo = () => moveToTrash(sheet.root, [path]).then(putBack);
  if (content !== undefined) {
    await writeFile(path, content).catch(async (error) => {
      await undo();
      throw error;
    });
  }
  return undo;
}

function offerUndo(sheet: Sheet, message: string, undo: () => Promise<void>): void {
  void tell("info", message, { Undo: () => undo().then(() => sheet.reload()) });
}

function withLastLineEnded(text: string): string {
  return text && !text.endsWith("\n") ? `${text}\n` : text;
}
