// Takes problems from the browser. Of several windows, the one that was used last does.

import { mkdirSync, readFileSync, unwatchFile, watchFile, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as vscode from "vscode";

import type { Desk } from "./desk";
import { type Running, start } from "./judge";
import { guarded, tell } from "./messages";
import { openProblem } from "./problems";
import type { Imported } from "./protocol";

const CLAIM_POLL_MS = 500;

export class Listener implements vscode.Disposable {
  private running?: Running<unknown>;
  private root?: string;
  /** It holds the process id of the window that listens. */
  private readonly claim: string;
  /** The last root in which it could not listen, where it is not tried again unasked. */
  private failedIn?: string;
  private hasRetried = false;

  constructor(
    private readonly desk: Desk,
    storage: string,
  ) {
    mkdirSync(storage, { recursive: true });
    this.claim = join(storage, "listener");
    watchFile(this.claim, { interval: CLAIM_POLL_MS }, ({ size }) => {
      if (size > 0 && readFileSync(this.claim, "utf8") !== `${process.pid}`) {
        this.stop();
      }
    });
  }

  listenIn(root: string): void {
    const settings = vscode.workspace.getConfiguration("judge");
    if (!settings.get("listen")) {
      return this.stop();
    }
    if (root === this.root || root === this.failedIn) {
      return;
    }
    writeFileSync(this.claim, `${process.pid}`);
    this.running?.stop();
    const port = settings.get<number | null>("port");
    const running = start(root, ["listen", ...(port ? [`--port=${port}`] : [])], (event) => {
      if (event.event === "listening") {
        this.hasRetried = false;
        this.desk.isListening = true;
        this.desk.changed();
      } else if (event.event === "imported") {
        void guarded(() => this.receive(root, event));
      } else if (event.event === "done" && event.error && this.desk.isListening) {
        void tell("error", `Not imported: ${event.error}`);
      }
    });
    Object.assign(this, { running, root });
    void running.ended.then(({ error }) => this.running === running && this.fail(root, error));
  }

  /** The next change on the desk starts it anew. */
  reset(): void {
    this.failedIn = undefined;
    this.stop();
    this.desk.changed();
  }

  dispose(): void {
    unwatchFile(this.claim);
    this.running?.stop();
    this.running = undefined;
  }

  private fail(root: string, error?: string): void {
    this.failedIn = root;
    this.stop();
    if (this.hasRetried) {
      void tell("error", `Judge does not listen to the browser: ${error}`, {
        "Try Again": () => this.reset(),
      });
    } else {
      // The listener before it may still have had the port.
      this.hasRetried = true;
      setTimeout(() => this.reset(), 2 * CLAIM_POLL_MS);
    }
  }

  private stop(): void {
    this.running?.stop();
    this.running = this.root = undefined;
    if (this.desk.isListening) {
      this.desk.isListening = false;
      this.desk.changed();
    }
  }

  private async receive(
    root: string,
    { problem, position, notes, guessed }: Imported,
  ): Promise<void> {
    const doubts = guessed.map((name) => `where ${name} ends is a guess; look it over`);
    this.desk.arrivalNotes.set(problem, [...notes, ...doubts]);
    if (position === 1) {
      await openProblem(root, problem);
      await vscode.commands.executeCommand("judge.cases.focus", { preserveFocus: true });
    }
  }
}
