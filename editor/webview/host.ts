import type { Action, CaseAction, Command } from "../src/view";

const host = acquireVsCodeApi();

export function send(action: Action): void {
  host.postMessage(action);
}

export function command(name: Command): () => void {
  return () => send({ do: "command", command: name });
}

/** Sends an action for the solution that is shown. */
export type Act = (action: CaseAction) => void;
