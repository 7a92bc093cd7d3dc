// A round in VS Code and Chromium, from an empty folder to a filled form. With SHOTS set to a folder,
// it leaves screenshots there.

import assert from "node:assert/strict";
import { existsSync, mkdirSync } from "node:fs";

import { openChromium } from "./chromium.mjs";
import { browserExtension, freePort, play, read, scratch, until } from "./common.mjs";
import { serveSites } from "./sites.mjs";
import { startVsCode } from "./vscode.mjs";

const towers = ({ sum = "int", step = "height += a" } = {}) => `#include <iostream>
using namespace std;

int main() {
    int t;
    cin >> t;
    while (t--) {
        int n, a;
        cin >> n;
        ${sum} height = 0;
        for (int i = 0; i < n; i++) {
            cin >> a;
            ${step};
        }
        cerr << "\\033[33mheight\\033[0m = " << height << '\\n';
        cout << height << '\\n';
    }
}
`;

const port = await freePort();
const sites = await serveSites();
const [code, browser] = await Promise.all([
  startVsCode({ "judge.port": port }),
  openChromium(browserExtension([port]), sites.port),
]);
mkdirSync(scratch("contests"));
const editor = await code.open(browser, "contests");
const { panel, says, press, button, row, text, ends, isMarked, shoot } = editor;

await play(
  {
    async "one click makes an empty folder a workspace"() {
      await editor.icon.click();
      await button("C++").waitFor();
      await shoot("welcome");
      await button("C++").click();
      await says(panel.locator("h1"), /Sum of an Array/);
    },

    async "a click on the contest opens its first problem, and lists the round"() {
      const contest = await browser.open("https://codeforces.com/contest/9002");
      await until("it is imported", async () =>
        (await browser.click(contest)).startsWith("Imported"),
      );
      await editor.page.bringToFront();
      await says(panel.locator("h1"), /A\. Tallest Tower/);
      await says(editor.page.getByRole("treeitem"), /cf9002[^]*A\. Tallest Tower[^]*B\. Twice/);
    },

    async "a compile error is marked at its line"() {
      await editor.type(towers({ step: "height += b" }));
      await press("Control+Alt+R");
      await ends(/CE\s+It does not compile/);
      await isMarked("error", 13);
      await says(panel.locator(".why"), /not declared in this scope\s+Go to line 13/);
      await shoot("compile-error");
    },

    async "a wrong answer shows its test, its difference and that test's stderr"() {
      await editor.type(towers({ step: "height = max(height, a)" }));
      await press("Control+Alt+R");
      await ends(/WA\s+1 of 2 passed/);
      assert.match(await row("sample-1").innerText(), /AC[^]*\d ms · [\d.]+ [KM]B/);
      assert.equal(await text("Test 2").innerText(), "3\n1 2 3\n");
      assert.deepEqual(await panel.locator("mark").allInnerTexts(), ["6", "3"]);
      assert.equal(await text("Stderr of test 2").innerText(), "height = 3\n");
      assert.deepEqual(await editor.marks("error"), []);
    },

    async "the statement has its formulas, and its markup stays text"() {
      await press("Control+Alt+P");
      await editor.statement.locator(".katex .op-symbol", { hasText: "∑" }).waitFor();
      await shoot("panel");
      await editor.command("Judge: Open the Round's Next Problem");
      await says(editor.statement.locator("article"), /<img src=x onerror=alert\(1\)>/);
      assert.equal(await editor.statement.locator("img").count(), 0);
      await editor.page.locator(".tab", { hasText: "B. Twice" }).click({ button: "middle" });
      await editor.command("Judge: Open the Round's Previous Problem");
      await says(panel.getByRole("status"), /WA/);
    },

    async "one test runs alone"() {
      await button("Run test 2 alone").click();
      await says(panel.locator(".closer h3"), /WA\s+Test 2 alone/);
    },

    async "an edit outdates the verdict, and then passes"() {
      await editor.type(towers());
      await says(panel.getByRole("status"), /before your edit/);
      await press("Control+Alt+R");
      await ends(/AC\s+2 of 2 passed$/);
      await says(editor.page.getByRole("treeitem"), /A\. Tallest Tower\s*AC/);
    },

    async "a check finds the overflow, at its line"() {
      await press("Control+Alt+C");
      await ends(/The check found a bug/);
      await isMarked("error", 13);
      await shoot("check");
    },

    async "until it is mended, no run passes and nothing is submitted"() {
      await press("Control+Alt+R");
      await ends(/RE\s+check-1 still fails with run-time checks$/);
      await says(editor.page.getByRole("treeitem"), /A\. Tallest Tower\s*RE/);
      await press("Control+Alt+S");
      await ends(/Not submitted: check-1 still fails/);
      await shoot("refused");
      await row("check-1").press("Delete");
      await row("check-1").waitFor({ state: "detached" });
    },

    async "a clean check says what it has not checked"() {
      await editor.type(towers({ sum: "long long" }));
      await press("Control+Alt+C");
      await ends(/The check found no bug(; not checked: .*stress|, but could try too little)/);
    },

    async "the key to submit fills in the form"() {
      await browser.agreeInAdvance("codeforces.com");
      await editor.page.bringToFront();
      const [form] = await Promise.all([
        browser.context.waitForEvent("page"),
        press("Control+Alt+S"),
      ]);
      await form.getByRole("button", { name: "Allow" }).click();
      await says(form.locator("#judge-banner"), /A - Tallest Tower, in GNU G\+\+23 14\.2/);
      assert.equal(await form.locator("#editor").textContent(), towers({ sum: "long long" }));
      assert.deepEqual(sites.sent, []);
      await form.close();
      await editor.page.bringToFront();
      await ends(/The form is filled in\. The last click is yours\.$/);
      assert.equal(
        await editor.page.evaluate(() => navigator.clipboard.readText()),
        towers({ sum: "long long" }),
      );
    },

    async "cases are added, accepted, edited and deleted by keyboard"() {
      const stored = (name) => read(`contests/cases/cf9002-a/${name}`);
      await press("Control+Alt+N");
      await panel.locator("textarea:focus").waitFor();
      await editor.page.keyboard.type("1\n2\n4 4");
      await press("Control+Enter");
      await ends(/2 of 3 passed, 1 not judged/);
      assert.equal(stored("custom-1.in"), "1\n2\n4 4\n");
      await button("Accept output").press("Enter");
      await ends(/3 of 3 passed/);
      assert.equal(stored("custom-1.out"), "8\n");

      await row("custom-1").press("e");
      await panel.locator("textarea:focus").waitFor();
      await press("Tab");
      await press("Control+A");
      await editor.page.keyboard.type("9");
      await shoot("editing");
      await press("Control+Alt+R");
      await ends(/WA\s+2 of 3 passed/);
      assert.equal(stored("custom-1.out"), "9\n");

      await row("sample-1").press("ArrowUp");
      await press("Delete");
      await row("custom-1").waitFor({ state: "detached" });
      assert.ok(!existsSync(scratch("contests/cases/cf9002-a/custom-1.in")));
      await editor.page
        .locator(".notification-toast", { hasText: "Deleted custom-1" })
        .getByRole("button", { name: "Undo" })
        .click();
      await row("custom-1").waitFor();
      assert.equal(stored("custom-1.out"), "9\n");
    },

    async "a source that fails its proof can still be copied"() {
      await editor.command("Judge: Submit");
      await ends(/Not submitted: it fails custom-1/);
      await editor.page.evaluate(() => navigator.clipboard.writeText(""));
      await button("Copy It Anyway").click();
      await ends(/with no proof/);
      assert.equal(
        await editor.page.evaluate(() => navigator.clipboard.readText()),
        towers({ sum: "long long" }),
      );
    },
  },
  () => shoot("failure"),
);
