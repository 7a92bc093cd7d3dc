// Compile errors, crashes and findings, at their lines.

import * as vscode from "vscode";

import type { Mark } from "./protocol";
import type { Sheet } from "./sheet";

export const diagnostics = vscode.languages.createDiagnosticCollection("judge");

const { Error, Warning, Information } = vscode.DiagnosticSeverity;
const SEVERITIES = { sure: Error, doubtful: Warning, aside: Information };

export function clearMarks(sheet: Sheet, origin?: string): void {
  const uri = vscode.Uri.file(sheet.source);
  diagnostics.set(uri, origin ? diagnostics.get(uri)?.filter((it) => it.code !== origin) : []);
}

/** `origin` is the case or the step. A line that many cases crash on is marked once. */
export function addMarks(
  sheet: Sheet,
  marks: Mark[] | undefined,
  weight: keyof typeof SEVERITIES,
  origin?: string,
) {
  if (!marks?.length) {
    return;
  }
  const uri = vscode.Uri.file(sheet.source);
  const document = vscode.workspace.textDocuments.find((it) => it.uri.fsPath === sheet.source);
  const all = [...(diagnostics.get(uri) ?? [])];
  for (const mark of marks) {
    const [range, severity] = [rangeOf(mark, document), SEVERITIES[weight]];
    const isSame = (it: vscode.Diagnostic) =>
      it.range.isEqual(range) &&
      it.severity === severity &&
      (origin !== undefined || it.message === mark.message);
    if (!all.some(isSame)) {
      all.push(
        Object.assign(new vscode.Diagnostic(range, mark.message, severity), {
          source: "judge",
          code: origin,
        }),
      );
    }
  }
  diagnostics.set(uri, all);
}

function rangeOf({ line, column }: Mark, document?: vscode.TextDocument): vscode.Range {
  const at = Math.max(line - 1, 0);
  if (!document || at >= document.lineCount) {
    return new vscode.Range(at, 0, at + 1, 0);
  }
  const { text, range, firstNonWhitespaceCharacterIndex: indent } = document.lineAt(at);
  // Compilers disagree on how to count tabs and wide letters.
  const start = column && /^[ -~]*$/.test(text) && column <= text.length ? column - 1 : indent;
  return range.with(new vscode.Position(at, start));
}
