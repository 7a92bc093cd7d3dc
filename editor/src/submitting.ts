// Proves a bundle, and takes it to the site.

import * as vscode from "vscode";

import { addMarks, clearMarks } from "./marks";
import type { Bundled } from "./protocol";
import { runOn, saveAll } from "./running";
import type { Sheet } from "./sheet";
import { runInTerminal } from "./terminal";
import type { Summary } from "./view";

export async function submit(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  await sheet.reload();
  const { url, submit_command } = sheet.problem;
  if (submit_command) {
    // The user's own command may have questions.
    return runInTerminal(sheet, "Submit", ["bundle", sheet.source, "--submit"]);
  }
  sheet.clear();
  clearMarks(sheet);
  let copied: Thenable<void> | undefined;
  const done = await runOn<Bundled>(sheet, url ? ["bundle", "--submit", "--no-open"] : ["bundle"], (event) => {
    if (event.event === "bundled" && event.source !== undefined) {
      copied = vscode.env.clipboard.writeText(event.source);
    } else if (event.event === "submitting") {
      sheet.activity = "waiting for the browser";
      // A window that has lost the focus may not write to the clipboard.
      const open = () => openInBrowser(vscode.Uri.parse(event.url));
      void Promise.resolve(copied).then(open, open);
    }
  });
  if (done) {
    addMarks(sheet, done.marks, "sure");
    sheet.summary = summaryOf(done, url);
  }
}

async function openInBrowser(address: vscode.Uri): Promise<unknown> {
  if (vscode.env.uiKind === vscode.UIKind.Web) {
    // code-server would lead to the port, and drop the path.
    address = vscode.Uri.joinPath(await vscode.env.asExternalUri(address.with({ path: "/" })), address.path);
  }
  return vscode.env.openExternal(address);
}

function summaryOf(bundled: Bundled, url: string | null): Summary {
  if (bundled.message) {
    const [reason, ...details] = bundled.message.split("\n");
    const failure = bundled.case ? { case: bundled.case } : { details: details.join("\n") };
    return { verdict: bundled.case?.verdict ?? "CE", words: `Not submitted: ${reason}`, ...failure };
  }
  const choice = bundled.choose ? `, and choose ${bundled.choose}` : "";
  const sentences = [
    bundled.filled
      ? "The form is filled in. The last click is yours."
      : `The source is on the clipboard: paste it${choice}.`,
    !url && "With `url` in problem.toml, the form would open.",
    !bundled.verified && "Not every case could be judged.",
  ];
  return { words: sentences.filter(Boolean).join(" ") };
}
