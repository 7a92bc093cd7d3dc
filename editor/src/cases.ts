// Adds, edits and deletes a problem's cases.

import { isUtf8 } from "node:buffer";
import { readFile, rm, stat, writeFile } from "node:fs/promises";
import { basename, format, join, parse } from "node:path";
import * as vscode from "vscode";

import { perform, start } from "./judge";
import { tell } from "./messages";
import type { Sheet } from "./sheet";
import { moveToTrash, newFolder } from "./trash";
import { type Draft, NEW_CASE } from "./view";

/** A larger file is edited in a tab of its own. */
const LARGEST_DRAFT = 64 * 1024;

/** What the files held when their editing began, so that only what the user changes is written. */
const originals = new WeakMap<Sheet, Map<string, Draft>>();

export async function edit(sheet: Sheet, name: string): Promise<void> {
  if (sheet.drafts.has(name)) {
    return;
  }
  const files = sheet.filesOf(name);
  const [input, expected] = [await editable(files.input), files.expected ? await editable(files.expected) : ""];
  if (input === undefined || expected === undefined) {
    await openFile(sheet, name, "expected");
    return openFile(sheet, name, "input");
  }
  originals.set(sheet, (originals.get(sheet) ?? new Map()).set(name, { input, expected }));
  sheet.drafts.set(name, { input, expected });
}

async function editable(path: string): Promise<string | undefined> {
  const bytes = (await stat(path)).size <= LARGEST_DRAFT ? await readFile(path) : undefined;
  return bytes && isUtf8(bytes) ? new TextDecoder().decode(bytes).replaceAll("\r\n", "\n") : undefined;
}

export async function openFile(sheet: Sheet, name: string, part: "input" | "expected"): Promise<void> {
  const path = sheet.filesOf(name)[part];
  if (path) {
    const place = { preview: false, viewColumn: vscode.ViewColumn.Two };
    await vscode.commands.executeCommand("vscode.open", vscode.Uri.file(path), place);
  }
}

/** A draft that cannot be saved stays in the panel. */
export async function saveDrafts(sheet: Sheet): Promise<void> {
  const drafts = [...sheet.drafts];
  for (const [name, draft] of drafts) {
    // A second key press must not save it again.
    sheet.drafts.delete(name);
    try {
      await (name === NEW_CASE ? add(sheet, draft) : change(sheet, name, draft));
    } catch (error) {
      sheet.drafts.set(name, draft);
      throw error;
    }
  }
  if (drafts.length > 0) {
    await sheet.reload();
  }
}

async function add(sheet: Sheet, { input, expected }: Draft): Promise<void> {
  if (!input && !expected) {
    return;
  }
  const folder = await newFolder(sheet.root, "typed");
  const args = ["add", sheet.problem.dir];
  for (const [flag, text] of [["input", input], ...(expected ? [["answer", expected]] : [])] as const) {
    await writeFile(join(folder, flag), withLastLineEnded(text));
    args.push(`--${flag}=${join(folder, flag)}`);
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

async function change(sheet: Sheet, name: string, draft: Draft): Promise<void> {
  const original = originals.get(sheet)?.get(name);
  if (draft.input !== original?.input) {
    await replace(sheet, sheet.filesOf(name).input, withLastLineEnded(draft.input));
  }
  if (draft.expected !== original?.expected) {
    // An empty field means that the answer is not known.
    await replace(sheet, expectedPath(sheet, name), withLastLineEnded(draft.expected) || undefined);
  }
  sheet.toggled.set(name, true);
}

export async function deleteCase(sheet: Sheet, name: string): Promise<void> {
  const { input, expected } = sheet.filesOf(name);
  const skipFile = format({ ...parse(input), base: undefined, ext: ".skip" });
  // The input goes last, as an answer alone is an error.
  const undo = await moveToTrash(sheet.root, [skipFile, ...(expected ? [expected] : []), input]);
  sheet.drafts.delete(name);
  await sheet.reload();
  offerUndo(`Deleted ${name}.`, undo);
}

export async function acceptOutput(sheet: Sheet, name: string): Promise<void> {
  const shown = sheet.results.get(name)?.output;
  if (!shown || sheet.outdated.has(name)) {
    throw new Error("That output is from before an edit. Run the case again first.");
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
  offerUndo(`The output is now the answer of ${name}.`, undo);
}

/** NAME.out pairs with an input of any layout. */
function expectedPath(sheet: Sheet, name: string): string {
  return sheet.filesOf(name).expected ?? join(sheet.problem.dir, `${name}.out`);
}

async function replace(sheet: Sheet, path: string, content?: string | Buffer): Promise<() => Promise<void>> {
  const undo = await moveToTrash(sheet.root, [path]);
  try {
    await (content === undefined || writeFile(path, content));
  } catch (error) {
    await undo();
    throw error;
  }
  return undo;
}

function offerUndo(message: string, undo: () => Promise<void>): void {
  void tell("info", message, { Undo: undo });
}

function withLastLineEnded(text: string): string {
  return text && !text.endsWith("\n") ? `${text}\n` : text;
}
