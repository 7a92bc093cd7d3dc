// The editor's extension beyond a round: first uses, findings, debugging, size, and things that go wrong.

import assert from "node:assert/strict";
import { existsSync, rmSync } from "node:fs";

import { openChromium } from "./chromium.mjs";
import { browserExtension, freePort, play, read, scratch, until, write } from "./common.mjs";
import { serveSites } from "./sites.mjs";
import { startVsCode } from "./vscode.mjs";

const port = await freePort();
const sites = await serveSites();
const [code, browser] = await Promise.all([
  startVsCode({ "judge.port": port, "workbench.colorTheme": "Default Light Modern" }),
  openChromium(browserExtension([port]), sites.port),
]);
let editor, panel, says, press, button, row, text, ends, isMarked, shoot;

async function switchTo(folder) {
  await editor?.page.close();
  editor = await code.open(browser, folder);
  ({ panel, says, press, button, row, text, ends, isMarked, shoot } = editor);
}

const isListening = () => fetch(`http://127.0.0.1:${port}/judge`).then(Boolean, () => false);

await play(
  {
    async "a lone file needs one confirmation"() {
      write("loose/echo.py", "n = int(input())\nprint('<b>', 1 // n)\n");
      await switchTo("loose");
      await editor.icon.waitFor();
      await editor.openFile("echo.py");
      await editor.page.locator(".view-line", { hasText: "print" }).waitFor();
      await press("Control+Alt+R");
      await editor.page.getByRole("button", { name: "Make the Folders" }).waitFor();
      await shoot("lone");
      await press("Enter");
      await panel.locator("textarea:focus").waitFor();
      await editor.page.keyboard.type("0");
      await press("Control+Enter");
      await ends(/RE/);
      await isMarked("error", 2);
    },

    async "a case is debugged up to a breakpoint"() {
      await editor.page.locator(".view-line").nth(1).click();
      await press("F9");
      await button("Debug this case").click();
      await says(
        editor.page.locator(".xterm-rows, .xterm-accessibility-tree"),
        /echo\.py\(2\)[^]*\(Pdb\)/,
      );
      await shoot("debugger");
      await editor.page.keyboard.type("q\n");
    },

    async "an unconfirmed finding is kept"() {
      write("loose/cases/echo/custom-1.in", "1\n");
      write("loose/cases/echo/input.spec", "# unmet: n is not zero\nn: 0..=3\n");
      await editor.command("Judge: Check for Bugs");
      await ends(/may have found/);
      await isMarked("warning", 2);
      await shoot("unconfirmed");
      await button("Dismiss").click();
      await ends(/dismissed/);
      assert.ok(!existsSync(scratch("loose/cases/echo/.found")));
      await editor.command("Judge: Check for Bugs");
      await button("Keep").click();
      await says(row("found-1"), /RE/);
      assert.equal(read("loose/cases/echo/found-1.in"), "0\n");
      await says(text("Output"), /^<b> 1$/m);
    },

    async "a save runs the cases if that is set, and a run can be stopped"() {
      write("loose/cases/echo/problem.toml", "time_limit = 100");
      code.configure({ "judge.runOnSave": true });
      await until("a save runs it", async () => {
        await editor.type(
          `import os, time\nopen(${JSON.stringify(scratch("pid"))}, "w").write(str(os.getpid()))\ntime.sleep(60)\n`,
        );
        await press("Control+S");
        await panel.locator(".activity").waitFor({ timeout: 2000 });
        return true;
      });
      const pid = await until("it runs", () => Number(read("pid")));
      await press("Control+Alt+X");
      await ends(/Stopped/);
      assert.throws(() => process.kill(pid, 0));
    },

    async "a judge that is missing or crashes gets a message with the mend"() {
      write("crashing", "#!/bin/sh\nkill -SEGV $$\n", { mode: 0o755 });
      for (const [program, words] of [
        ["missing", /Cannot start[^]*judge\.path/],
        ["crashing", /by SIGSEGV[^]*judge\.path/],
      ]) {
        code.configure({ "judge.path": scratch(program) });
        await says(panel.locator(".details"), words);
      }
      await shoot("crashed");
      code.configure();
    },

    async "CPH's cases are offered"() {
      const saved = {
        name: "Local: old",
        url: "/elsewhere/old.py",
        tests: [{ id: 1, input: "2\n", output: "4\n" }],
      };
      write("cph/old.py", "print(int(input()) ** 2)\n");
      write("cph/.cph/.old.py_0123456789abcdef0123456789abcdef.prob", JSON.stringify(saved));
      await switchTo("cph");
      await editor.page
        .locator(".notification-toast", { hasText: "CPH" })
        .getByRole("button", { name: "Import" })
        .click();
      await editor.page.locator(".tab", { hasText: "old.py" }).waitFor();
      await editor.command("Judge: Run All Cases");
      await ends(/AC\s+1 of 1 passed/);
    },

    async "a verdict is outdated by all that it rests on, also during its run"() {
      const waits = `import os, part\nopen(${JSON.stringify(scratch("began"))}, "w")\nwhile not os.path.exists(${JSON.stringify(scratch("go"))}): pass\nprint(1)`;
      write("cph/solutions/slow/main.py", waits);
      write("cph/solutions/slow/part.py", "");
      write("cph/cases/slow/problem.toml", "time_limit = 100");
      ["in", "out"].forEach((part) => write(`cph/cases/slow/1.${part}`, "1\n"));
      await editor.openFile("slow/main.py");
      await says(panel.locator("h1"), /slow/);
      await press("Control+Alt+R");
      await until("it runs", () => existsSync(scratch("began")));
      write("cph/cases/slow/1.in", "2\n");
      write("go", "");
      await ends(/1 of 1 passed \(before your edit\)/);

      await press("Control+Alt+R");
      await ends(/1 of 1 passed$/);
      await editor.openFile("part.py");
      await editor.type("print(0)");
      await ends(/1 of 1 passed \(before your edit\)/);
      await press("Control+Alt+R");
      await ends(/WA/);
    },

    async "what is typed for a case outlives its files"() {
      await row("1").press("e");
      await panel.locator("textarea:focus").fill("typed");
      ["in", "out"].forEach((part) => rmSync(scratch(`cph/cases/slow/1.${part}`)));
      await press("Control+Alt+R");
      assert.equal(await until("it is saved", () => read("cph/cases/slow/custom-1.in")), "typed\n");
    },

    async "a file that is no solution does not leave the last one to the keys"() {
      write("cph/solutions/other/notes.rb", "");
      await editor.openFile("notes.rb");
      await says(panel.getByRole("alert"), /no known language/);
    },

    async "an interactive problem shows its dialogue"() {
      write("cph/cases/guess/1.in", "3\n");
      write(
        "cph/cases/guess/interactor.py",
        'import sys\nprint("how many?", flush=True)\nsys.exit(input() != "3")\n',
      );
      write("cph/solutions/guess.py", "input()\nprint(4, flush=True)\n");
      await editor.openFile("solutions/guess.py");
      await says(panel.locator("h1"), /guess/);
      await press("Control+Alt+R");
      await says(text("Dialogue"), /judge <\s*how many\?\s+you >\s*4/);
      await shoot("dialogue");
    },

    async "of a thousand cases it opens the one that fails, and of 100 MB it shows the difference"() {
      for (let number = 1; number <= 1000; number++) {
        write(`cph/cases/many/${number}.in`, `${number}\n`);
        write(`cph/cases/many/${number}.out`, `${number}\n`);
      }
      write("cph/cases/many/problem.toml", 'output_limit = "200MB"');
      const flood = 'for (int i = 0; i < 10000000; i++) fputs("123456789\\n", stdout);';
      write(
        "cph/solutions/many.c",
        `#include <stdio.h>\nint main(void) { int n; scanf("%d", &n); printf("%d\\n", n); if (n == 900) ${flood} }`,
      );
      await editor.openFile("solutions/many.c");
      await says(panel.locator("h1"), /many/);
      await press("Control+Alt+R");
      await ends(/WA\s+999 of 1000 passed/);
      assert.deepEqual(await panel.locator("mark").allInnerTexts(), ["end of output", "123456789"]);
      await shoot("many");
    },

    async "a crash that names no line is run again with checks"() {
      await editor.type(
        '#include <stdio.h>\nint a[2];\nint main(void) {\n  int n; scanf("%d", &n);\n  printf("%d\\n", n + a[n == 2 ? 1 << 28 : 0]);\n}\n',
      );
      await press("Control+Alt+R");
      await isMarked("error", 5);
      await says(panel.locator(".closer h3"), /RE\s+With run-time checks/);
    },

    async "nothing runs in a folder that is not trusted"() {
      code.configure({ "security.workspace.trust.enabled": true });
      await until(
        "the last window's judge has ended",
        async () => (await editor.page.close(), !(await isListening())),
      );
      editor = await code.open(browser, "cph");
      await editor.page.locator(".statusbar", { hasText: "Restricted Mode" }).waitFor();
      await editor.openFile("solutions/guess.py");
      await editor.page.locator(".statusbar", { hasText: "Python" }).waitFor();
      assert.equal(await editor.icon.count(), 0);
      assert.equal(await isListening(), false);
    },
  },
  () => editor.shoot("failure"),
);
