// What the panel's buttons do to a sheet.

import * as vscode from "vscode";

import { acceptOutput, deleteCase, edit, openFile } from "./cases";
import { dismiss, keep } from "./checking";
import { debug } from "./debugging";
import { saveAll } from "./saving";
import type { Sheet } from "./sheet";
import { copyUnproved } from "./submitting";
import { lookCloser, runAll, runCase } from "./testing";
import type { CaseAction } from "./view";

export async function actOn(sheet: Sheet, action: CaseAction): Promise<unknown> {
  switch (action.do) {
    case "toggle":
      return sheet.toggled.set(action.name, !sheet.isOpen(action.name));
    case "edit":
      return edit(sheet, action.name);
    case "type":
      return Object.assign(sheet.drafts.get(action.name) ?? {}, { typed: action.draft });
    case "cancel":
      return sheet.drafts.delete(action.name);
    case "save":
      return runAll(sheet);
    case "delete":
      return deleteCase(sheet, action.name);
    case "accept":
      return (await acceptOutput(sheet, action.name)) && runAll(sheet);
    case "rerun":
      if (!action.test) {
        return runCase(sheet, action.name);
      }
      await saveAll(sheet);
      return lookCloser(sheet, action.name, { test: action.test });
    case "debug":
      return debug(sheet, action.name, action.test);
    case "open":
      return openFile(sheet, action.name, action.part);
    case "keep":
      return keep(sheet);
    case "copy":
      return copyUnproved(sheet);
    case "dismiss":
      return dismiss(sheet, action.step);
    case "reveal": {
      const selection = new vscode.Range(action.line - 1, 0, action.line - 1, 0);
      return vscode.window.showTextDocument(vscode.Uri.file(sheet.source), { selection });
    }
  }
}
