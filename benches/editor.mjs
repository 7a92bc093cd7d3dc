// What the editor adds to `judge test`: from the key to the verdict on the screen. It needs the
// variables JUDGE, CHROMIUM and CODE_SERVER, as the scenarios in tests/extension do.

import { setTimeout as sleep } from "node:timers/promises";

import { openChromium } from "../tests/extension/chromium.mjs";
import { browserExtension, judge, read, write } from "../tests/extension/common.mjs";
import { serveSites } from "../tests/extension/sites.mjs";
import { startVsCode } from "../tests/extension/vscode.mjs";

const ROUNDS = 21;
/** For the editor to finish drawing, as it would while the user reads. */
const REST_MS = 700;

const cpp = (round, more = "") => `#include <cstdio>
int main() { int n; scanf("%d", &n); printf("%d\\n", n + ${round} - ${round}); ${more} }\n`;
const FLOOD = 'for (int i = 0; i < 10000000; i++) fputs("123456789\\n", stdout);';

const [FIRST, ALL] = [".row .badge.good", ".summary .badge"];
const python = (round) => `print(input())  # ${round}\n`;

/** `shows` is the verdict that is waited for. An `edit` that is only typed is saved by the key. */
const WORK = {
  "built.cpp": { cases: 3, source: () => cpp(0), shows: FIRST },
  "saved.cpp": { cases: 3, source: cpp, shows: FIRST, edit: "saved" },
  "typed.cpp": { cases: 3, source: cpp, shows: FIRST, edit: "typed" },
  "python.py": { cases: 3, source: python, shows: FIRST, edit: "typed" },
  "thousand.cpp": { cases: 1000, source: () => cpp(0), shows: ALL },
  "flood.cpp": { cases: 1, source: () => cpp(0, FLOOD), shows: ALL },
};

for (const [file, { cases, source }] of Object.entries(WORK)) {
  write(`w/solutions/${file}`, source(0));
  for (let number = 1; number <= cases; number++) {
    ["in", "out"].forEach((part) =>
      write(`w/cases/${file.split(".")[0]}/${number}.${part}`, `${number}\n`),
    );
  }
}
write("w/judge.toml", '[defaults]\noutput_limit = "200MB"');

const sites = await serveSites();
const [code, browser] = await Promise.all([
  startVsCode({ "judge.listen": false }),
  openChromium(browserExtension([]), sites.port),
]);
const editor = await code.open(browser, "w");
await editor.icon.click();
await editor.page.evaluate(() =>
  addEventListener("keydown", () => (window.pressed = Date.now()), true),
);

async function inEditor(selector) {
  await editor.panel.locator("main").evaluate((main, wanted) => {
    const old = main.querySelector(".activity");
    let hasStarted = false;
    window.shown = new Promise((resolve) => {
      const watcher = new MutationObserver(() => {
        hasStarted ||= main.querySelector(".activity") !== old;
        if (hasStarted && main.querySelector(wanted)) {
          watcher.disconnect();
          requestAnimationFrame(() => resolve(Date.now()));
        }
      });
      watcher.observe(main, { subtree: true, childList: true, attributes: true });
    });
  }, selector);
  await editor.press("Control+Alt+R");
  const shown = await editor.panel.locator("main").evaluate(() => window.shown);
  await editor.ends(/passed/);
  return shown - (await editor.page.evaluate(() => window.pressed));
}

async function inTerminal(file) {
  const started = performance.now();
  await judge("w", "test", `solutions/${file}`).ended;
  return performance.now() - started;
}

const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);

for (const [file, { source, shows, edit }] of Object.entries(WORK)) {
  await editor.openFile(file);
  await editor.says(editor.panel.locator("header"), new RegExp(file));
  await inTerminal(file);
  const [here, there] = [[], []];
  for (let round = 1; round <= ROUNDS; round++) {
    if (edit) {
      await editor.type(source(round));
    }
    if (edit === "saved") {
      await editor.press("Control+S");
    }
    await sleep(REST_MS);
    here.push(await inEditor(shows));
    // A twin, as the editor would notice a change to its own file.
    const twin = `${file.split(".")[0]}/twin.${file.split(".")[1]}`;
    write(`w/solutions/${twin}`, edit ? source(ROUNDS + round) : read(`w/solutions/${file}`));
    if (!edit && round === 1) {
      await inTerminal(twin);
    }
    await sleep(REST_MS);
    there.push(await inTerminal(twin));
  }
  console.log(`${file.padEnd(14)} editor ${median(here)} ms, judge test ${median(there)} ms`);
}
process.exit(0);
