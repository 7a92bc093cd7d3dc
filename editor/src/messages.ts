// Notifications, in which others' words stay text.

import * as vscode from "vscode";

/** Each of `choices` is a button. */
export async function tell(
  level: "info" | "error",
  message: string,
  choices: Record<string, () => unknown> = {},
) {
  const show =
    level === "info" ? vscode.window.showInformationMessage : vscode.window.showErrorMessage;
  // A notification makes a link of [words](command:name).
  const choice = await show(message.replaceAll("](", "] ("), ...Object.keys(choices));
  await guarded(() => choice && choices[choice]?.());
}

/** Shows the error of something that the user has asked for. */
export async function guarded(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    void tell("error", error instanceof Error ? error.message : String(error));
  }
}
