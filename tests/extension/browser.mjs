// The browser's extension in Chromium, with `judge listen` and `judge bundle --submit`.

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";

import { openChromium } from "./chromium.mjs";
import { browserExtension, judge, play, read, scratch, until, write } from "./common.mjs";
import { serveSites } from "./sites.mjs";

const TWICE = '# </textarea> é "$&"\nprint(2 * int(open(0).read()))\n';

write("w/judge.toml", '[defaults]\nlanguage = "py"\n[judges.codeforces]\nlanguage = "cpp"');
write("w/cases/.keep", "");
write("w/solutions/.keep", "");
const listener = judge("w", "listen", "--port=0");
const [, port] = await listener.said(/127\.0\.0\.1:(\d+)/);

const otherToolsRequests = [];
const otherTool = createServer((request, response) => {
  otherToolsRequests.push(`${request.method} ${request.url}`);
  response.end("ok");
}).listen(0, "127.0.0.1");
await once(otherTool, "listening");

const sites = await serveSites();
const browser = await openChromium(
  browserExtension([otherTool.address().port, Number(port)]),
  sites.port,
);
const clickOn = async (url) => browser.click(await browser.open(url));

async function submit(target) {
  const bundling = judge("w", "bundle", target, "--submit", "--no-open");
  const [address] = await bundling.said(/http:\S+/);
  const page = await browser.context.newPage();
  await page.goto(address, { waitUntil: "commit" });
  return { bundling, page, banner: () => page.locator("#judge-banner").textContent() };
}

await play({
  async "a click imports the open page, and no page can"() {
    sites.pages["school.test/twice"] =
      `<title>Twice</title><h1>Twice</h1><p>Time limit: 3 seconds</p><p id="late"></p>
      <h2>Sample Input 1</h2><pre>\n\n21</pre><h2>Sample Output 1</h2><pre>42</pre>
      <script>document.getElementById("late").innerHTML = "Double <var>n</var>, at most 10<sup>5</sup>."</script>`;
    const page = await browser.open("https://school.test/twice");
    const couldRead = await (
      await browser.worker()
    ).evaluate(async () => {
      const [{ id: tabId }] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      return chrome.scripting
        .executeScript({ target: { tabId }, func: () => 1 })
        .then(Boolean, () => false);
    });
    assert.equal(couldRead, false);
    assert.equal(await browser.click(page), "Imported as twice");
    assert.match(read("w/cases/twice/statement.md"), /Double \$n\$, at most 10\^5\./);
    assert.equal(read("w/cases/twice/sample-1.in"), "\n21\n");
    assert.equal(read("w/cases/twice/sample-1.out"), "42\n");

    const local = await browser.open(`http://127.0.0.1:${otherTool.address().port}/page`);
    const body = JSON.stringify({ name: "Planted", tests: [] });
    await local.evaluate(
      (given) => fetch(...given).then(() => {}),
      [`http://127.0.0.1:${port}/`, { method: "POST", mode: "no-cors", body }],
    );
    await listener.said(/it comes from a web page/);
    assert.ok(!existsSync(scratch("w/cases/planted")));
    assert.ok(
      otherToolsRequests.includes("GET /judge") &&
        otherToolsRequests.every((it) => it.startsWith("GET")),
    );
  },

  async "a click on a contest's page imports the round, each site in its language"() {
    assert.equal(
      await clickOn("https://codeforces.com/contest/9002"),
      "Imported as cf9002-a, cf9002-b",
    );
    assert.equal(
      await clickOn("https://atcoder.jp/contests/abc902"),
      "Imported as abc902-a, abc902-b",
    );
    assert.match(
      read("w/solutions/cf9002-b/main.cpp"),
      /URL: https:\/\/codeforces.com\/contest\/9002\/problem\/B/,
    );
    assert.match(
      read("w/solutions/abc902-b/main.py"),
      /URL: https:\/\/atcoder.jp\/contests\/abc902\/tasks\/arc904_c/,
    );
    assert.match(read("w/cases/cf9002-a/input.spec"), /repeat t/);
  },

  async "a round that has not begun says so"() {
    sites.pages["codeforces.com/contest/9004"] = "<h1>Countdown</h1>";
    assert.match(await clickOn("https://codeforces.com/contest/9004"), /once the round has begun/);
  },

  async "the first submission asks for the site, and the last click is the user's"() {
    write("w/solutions/abc902-b/main.py", TWICE);
    await browser.agreeInAdvance("atcoder.jp");
    const { bundling, page, banner } = await submit("abc902-b");
    await page.getByRole("button", { name: "Allow" }).click();
    assert.equal(
      await banner(),
      "judge: B - Twice, in Python (CPython 3.13.7), is ready to submit.",
    );
    assert.equal(await bundling.ended, 0);
    assert.match(bundling.lines.join("\n"), /filled the form/);
    assert.deepEqual(sites.sent, []);

    await page.keyboard.press("Enter");
    const form = await until("the form is sent", () => sites.sent.pop());
    assert.deepEqual([form["data.TaskScreenName"], form.arc904_c], ["arc904_c", "3"]);
    assert.equal(form.sourceCode, TWICE.replaceAll("\n", "\r\n"));
    await page.waitForLoadState();
    assert.equal(await page.locator("#editor").textContent(), "", "a source fills one form only");
  },

  async "a login comes in between, and a newer version of the language will do"() {
    write("w/solutions/cf9002-b/mine.py", TWICE);
    await browser.agreeInAdvance("codeforces.com");
    const form = sites.pages["codeforces.com/contest/9002/submit"];
    delete sites.pages["codeforces.com/contest/9002/submit"];
    const { bundling, page, banner } = await submit("cf9002-b/mine");
    await page.getByRole("button", { name: "Allow" }).click();
    await bundling.said(/not filled in: .* logged in/);
    sites.pages["codeforces.com/contest/9002/submit"] = form;
    await page.goto("https://codeforces.com/contest/9002/submit");
    assert.equal(await banner(), "judge: B - Twice, in Python 3.14.1, is ready to submit.");
  },

  async "a form without the problem gets no source"() {
    sites.pages["codeforces.com/contest/9002/submit"] = sites.pages[
      "codeforces.com/contest/9002/submit"
    ].replace('"B"', '"C"');
    const { bundling, page, banner } = await submit("cf9002-b/mine");
    assert.match(await banner(), /does not offer this problem/);
    await bundling.said(/not filled in: the form does not offer this problem/);
    assert.equal(await page.locator("#sourceCodeTextarea").inputValue(), "");
  },

  async "CSES gets a file, and another site only opens"() {
    write("w/solutions/twice/main.py", TWICE);
    write("w/cases/twice/problem.toml", 'url = "https://cses.fi/problemset/task/9002"');
    await browser.agreeInAdvance("cses.fi");
    const { page, banner } = await submit("twice");
    await page.getByRole("button", { name: "Allow" }).click();
    assert.equal(await banner(), "judge: task 9002, in CPython3, is ready to submit.");
    assert.equal(
      await page.locator("[type=file]").evaluate((field) => field.files[0].text()),
      TWICE,
    );

    write("w/cases/twice/problem.toml", 'url = "https://school.test/twice"');
    const other = await submit("twice");
    await other.page.waitForURL("https://school.test/twice");
    await other.bundling.said(/knows only the forms of/);
  },
});
