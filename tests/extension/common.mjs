// What the scenarios share. main.rs gives them the built judge in JUDGE, and removes their TMPDIR.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

/** Only a hang takes so long. */
export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 90_000);

export const repository = (path) => join(import.meta.dirname, "../..", path);

const home = realpathSync(mkdtempSync(join(tmpdir(), "judge-extension-")));
const children = new Set();
// Each is the leader of its own group.
process.on("exit", () => children.forEach((child) => process.kill(-child.pid, "SIGKILL")));
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => process.exit(1));
}

export const scratch = (path) => join(home, path);
export const read = (path) => readFileSync(scratch(path), "utf8");

export function write(path, text, options) {
  mkdirSync(dirname(scratch(path)), { recursive: true });
  writeFileSync(scratch(path), text, options);
}

export async function until(what, find) {
  for (const started = Date.now(); Date.now() - started < PATIENCE_MS; await sleep(20)) {
    const found = await Promise.resolve()
      .then(find)
      .catch(() => {});
    if (found) {
      return found;
    }
  }
  throw new Error(`never: ${what}`);
}

/** A program that ends with the test. `lines` grows with what it prints. */
export function start(program, args, options = {}) {
  const child = spawn(program, args, { detached: true, ...options });
  const lines = [];
  for (const stream of [child.stdout, child.stderr]) {
    createInterface(stream).on("line", (line) => lines.push(line));
  }
  children.add(child);
  child.on("exit", () => children.delete(child));
  const ended = once(child, "close").then(([code]) => code);
  const said = (pattern) =>
    until(`${program} says ${pattern}`, () => lines.join("\n").match(pattern));
  return { child, lines, ended, said };
}

export function judge(folder, ...args) {
  return start(process.env.JUDGE, args, { cwd: scratch(folder) });
}

export async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** A copy that sends to these ports, and so never to a judge of the user's own. */
export function browserExtension(ports) {
  cpSync(repository("extension"), scratch("extension"), { recursive: true });
  write("extension/ports.js", `export const PORTS = ${JSON.stringify(ports)};`);
  return scratch("extension");
}

/** Runs the steps in order, and stops at the first that fails. */
export async function play(steps, onFailure = () => {}) {
  for (const [name, step] of Object.entries(steps)) {
    try {
      await step();
      console.log(`ok      ${name}`);
    } catch (error) {
      console.log(`FAILED  ${name}\n${error.stack}`);
      await Promise.resolve()
        .then(onFailure)
        .catch(() => {});
      process.exit(1);
    }
  }
  process.exit(0);
}
