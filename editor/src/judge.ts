// Starts `judge`, and reads what it prints.

import { spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import * as vscode from "vscode";

import type { Done, JudgeEvent } from "./protocol";

/** A judge that has been told to stop gets so long to end its programs. */
const STOP_PATIENCE_MS = 2000;
const STDERR_KEPT = 4000;
const MEND =
  "To mend it, install the extension again, or set judge.path to a judge of the same version.";

export interface Running<T> {
  stop(): void;
  /** It never rejects: a judge that is missing or has crashed gives an `error`. */
  ended: Promise<Done & Partial<T>>;
}

export function programPath(): string {
  const name = process.platform === "win32" ? "judge.exe" : "judge";
  return (
    vscode.workspace.getConfiguration("judge").get<string>("path") ||
    join(__dirname, "../bin", name)
  );
}

/** For a command that has `--format events`. */
export function start<T = Done>(
  root: string,
  args: string[],
  onEvent: (event: JudgeEvent) => void,
): Running<T> {
  return launch(root, [...args, "--format=events"], onEvent);
}

/** For a quick command that has `--format json`. */
export function ask<T>(root: string, args: string[]): Promise<Done & Partial<T>> {
  return launch<T>(root, [...args, "--format=json"], () => {}).ended;
}

/** For a command that has no format. Gives its stdout, and throws its error. */
export async function perform(root: string, args: string[]): Promise<Buffer> {
  const { child, exited } = spawnJudge(root, args);
  const chunks: Buffer[] = [];
  child.stdout.on("data", (chunk: Buffer) => chunks.push(chunk));
  const trouble = await exited;
  if (trouble) {
    throw new Error(trouble);
  }
  return Buffer.concat(chunks);
}

function launch<T>(root: string, args: string[], onEvent: (event: JudgeEvent) => void): Running<T> {
  const { child, exited } = spawnJudge(root, args);
  let done: (Done & Partial<T>) | undefined;
  let isStopped = false;
  createInterface(child.stdout).on("line", (line) => {
    const event = parsed(line);
    // `listen` is done after each problem, and may crash later.
    done = event && (event.event ?? "done") === "done" ? (event as Done & Partial<T>) : undefined;
    if (event?.event && !isStopped) {
      onEvent(event as JudgeEvent);
    }
  });
  const stop = () => {
    isStopped = true;
    child.stdin.end();
    setTimeout(() => child.kill(), STOP_PATIENCE_MS).unref();
  };
  const ended = exited.then((trouble) => {
    const failure = {
      ok: false,
      error: trouble ?? `judge gave no answer. ${MEND}`,
      cancelled: isStopped,
    };
    return done && !isStopped && !child.signalCode ? done : (failure as Done & Partial<T>);
  });
  return { stop, ended };
}

function parsed(line: string): { event?: string } | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/** It ends when its stdin closes, and so with the editor. `exited` gives what went wrong. */
function spawnJudge(root: string, args: string[]) {
  const program = programPath();
  const child = spawn(program, ["--tethered", "--color=never", ...args], {
    cwd: root,
    windowsHide: true,
  });
  let stderr = "";
  child.stdin.on("error", () => {});
  child.stderr
    .setEncoding("utf8")
    .on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
  const exited = new Promise<string | undefined>((resolve) => {
    child.on("error", (error: NodeJS.ErrnoException) => {
      resolve(
        existsSync(root) ? `Cannot start ${program} (${error.code}). ${MEND}` : `${root} is gone.`,
      );
    });
    child.on("close", (code, signal) => {
      const said = stderr.match(/^error: ([^]*)/m)?.[1]?.trim();
      if (code === 0) {
        resolve(undefined);
      } else if (said && !said.includes("--help")) {
        resolve(said);
      } else {
        const how = signal ? `by ${signal}` : `with code ${code}`;
        resolve(`judge ended ${how}. It may work if you try again. ${MEND}\n${stderr}`.trim());
      }
    });
  });
  return { child, exited };
}
