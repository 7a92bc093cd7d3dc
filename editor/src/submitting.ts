// Proves a bundle, and takes it to the site.

import * as vscode from "vscode";

import { addMarks, clearMarks } from "./marks";
import type { Bundled } from "./protocol";
import { runOn } from "./running";
import { saveAll } from "./saving";
import type { Sheet } from "./sheet";
import { runInTerminal } from "./terminal";
import { stillFails, tryFindings } from "./testing";
import type { Summary } from "./view";

export async function submit(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  await sheet.reload();
  sheet.clear((name) => sheet.isCurrent(name));
  clearMarks(sheet);
  const crash = await tryFindings(sheet);
  if (crash) {
    sheet.conclude({
      ...stillFails(crash),
      words: `Not submitted: ${stillFails(crash).words}`,
      mayCopy: true,
    });
  }
  if (crash !== null) {
    return;
  }
  const { url, submit_command } = sheet.problem;
  if (submit_command) {
    // The user's own command may have questions.
    return runInTerminal(sheet, "Submit", ["bundle", sheet.source, "--submit"]);
  }
  let copied: Thenable<void> | undefined;
  const done = await runOn<Bundled>(
    sheet,
    url ? ["bundle", "--submit", "--no-open"] : ["bundle"],
    (event) => {
      if (event.event === "bundled" && event.source !== undefined) {
        copied = vscode.env.clipboard.writeText(event.source);
      } else if (event.event === "submitting") {
        // A window that has lost the focus may not write to the clipboard.
        const open = () => openInBrowser(vscode.Uri.parse(event.url));
        void Promise.resolve(copied).then(open, open);
      }
    },
  );
  if (done?.message) {
    refuse(sheet, done, true);
  } else if (done) {
    sheet.conclude(summaryOf(done, url));
  }
}

/** For when the user knows better than the proof. The form is theirs to fill in. */
export async function copyUnproved(sheet: Sheet): Promise<void> {
  await saveAll(sheet);
  const done = await runOn<Bundled>(sheet, ["bundle", "--no-verify"], () => {});
  if (done?.source === undefined) {
    return done && refuse(sheet, done, false);
  }
  await vscode.env.clipboard.writeText(done.source);
  sheet.conclude({ words: "The source is on the clipboard, with no proof." });
  if (done.page) {
    await vscode.env.openExternal(vscode.Uri.parse(done.page));
  }
}

async function openInBrowser(address: vscode.Uri): Promise<unknown> {
  if (vscode.env.uiKind === vscode.UIKind.Web) {
    // code-server would lead to the port, and drop the path.
    address = vscode.Uri.joinPath(
      await vscode.env.asExternalUri(address.with({ path: "/" })),
      address.path,
    );
  }
  return vscode.env.openExternal(address);
}

function refuse(
  sheet: Sheet,
  { message = "", marks, case: failure }: Bundled,
  mayCopy: boolean,
): void {
  const [reason, ...details] = message.split("\n");
  addMarks(sheet, marks, "sure");
  if (failure) {
    sheet.spotlight = undefined;
    sheet.addResult(failure);
    sheet.conclude({
      verdict: failure.verdict,
      words: `Not submitted: it fails ${failure.name}`,
      mayCopy,
    });
  } else {
    sheet.conclude({
      words: `Not submitted: ${reason}`,
      details: details.join("\n"),
      marks,
      mayCopy,
    });
  }
}

function summaryOf({ filled, choose, verified }: Bundled, url: string | null): Summary {
  const sentences = [
    filled
      ? "The form is filled in. The last click is yours."
      : `The source is on the clipboard: paste it${choose ? `, and choose ${choose}` : ""}.`,
    !url && "With `url` in problem.toml, the form would open.",
    !verified && "Not every case could be judged.",
  ];
  return { words: sentences.filter(Boolean).join(" ") };
}
