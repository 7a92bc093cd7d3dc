// Stand-ins for Codeforces, AtCoder and CSES: problems of our own, in the markup that those sites have.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:https";
import { text as textOf } from "node:stream/consumers";

import { read, scratch } from "./common.mjs";

const PROBLEMS = [
  {
    letter: "A",
    title: "Tallest Tower",
    story:
      "Each test has $n$ towers of heights $a_1, a_2, \\ldots, a_n$. Stack them all, and find $\\sum_{i=1}^{n} a_i$.",
    input: [
      "The first line contains a single integer $t$ ($1 \\le t \\le 100$) — the number of test cases.",
      "The first line of each test case contains a single integer $n$ ($1 \\le n \\le 100$).",
      "The second line of each test case contains $n$ integers $a_1, a_2, \\ldots, a_n$ ($1 \\le a_i \\le 10^9$).",
    ],
    output: "For each test case, print the height of the stack.",
    samples: [
      ["1\n1\n7\n", "7\n"],
      ["3\n1\n5\n3\n1 2 3\n2\n10 20\n", "5\n6\n30\n"],
    ],
  },
  {
    letter: "B",
    title: "Twice",
    story: "Double $n$. The tag &lt;img src=x onerror=alert(1)&gt; has no part in it.",
    input: ["The only line contains a single integer $n$ ($1 \\le n \\le 1000$)."],
    output: "Print $2n$.",
    samples: [["21\n", "42\n"]],
  },
];

function onCodeforces({ letter, title, story, input, output, samples }) {
  const section = (kind, name, paragraphs) =>
    `<div class="${kind}-specification"><div class="section-title">${name}</div>
    ${paragraphs.map((words) => `<p>${words}</p>`).join("")}</div>`;
  const half = (kind, text) =>
    `<div class="${kind.toLowerCase()}"><div class="title">${kind}</div><pre>${text}</pre></div>`;
  return `<div class="problemindexholder" problemindex="${letter}"><div class="problem-statement">
    <div class="header"><div class="title">${letter}. ${title}</div>
    <div class="time-limit"><div class="property-title">time limit per test</div>2 seconds</div>
    <div class="memory-limit"><div class="property-title">memory limit per test</div>256 megabytes</div></div>
    <div><p>${story}</p></div>${section("input", "Input", input)}${section("output", "Output", [output])}
    <div class="sample-tests"><div class="section-title">Examples</div><div class="sample-test">
    ${samples.map(([given, answer]) => half("Input", given) + half("Output", answer)).join("")}
    </div></div></div></div>`.replaceAll("$", () => "$$$");
}

function onAtCoder({ letter, title, story, input, output, samples }) {
  const part = (name, body) => `<div class="part"><section><h3>${name}</h3>${body}</section></div>`;
  const sample = ([given, answer], at) =>
    part(`Sample Input ${at + 1}`, `<pre>${given}</pre>`) +
    part(`Sample Output ${at + 1}`, `<pre>${answer}</pre>`);
  return `<div class="col-sm-12"><span class="h2">${letter} - ${title}</span><hr>
    <p>Time Limit: 2 sec / Memory Limit: 1024 MiB</p><div id="task-statement"><span class="lang"><span class="lang-en">
    ${part("Problem Statement", `<p>${story}</p>`)}${part("Input", input.map((words) => `<p>${words}</p>`).join(""))}
    ${part("Output", `<p>${output}</p>`)}${samples.map(sample).join("")}
    </span></span></div></div><div class="col-sm-12 next-page"></div>`.replace(
    /\$([^$]+)\$/g,
    "<var>$1</var>",
  );
}

const options = (names) =>
  names.map((name, at) => `<option value="${at + 1}">${name}</option>`).join("");

/** As on the sites, the text that is sent is the editor's unless that is switched off. */
const editor = (field, toggle) => `<pre id="editor"></pre><script>
  const [field, editor] = [document.querySelector("${field}"), document.getElementById("editor")];
  document.querySelector("${toggle}").addEventListener("click", () => {
    if (field.hidden) field.value = editor.textContent; else editor.textContent = field.value;
    [field.hidden, editor.hidden] = [editor.hidden, field.hidden];
  });
  field.form.addEventListener("submit", () => field.hidden && (field.value = editor.textContent));
  </script>`;

const CODEFORCES_FORM = `<form method="post" class="submit-form">
  <select name="submittedProblemIndex"><option value="">Choose problem</option>
  ${PROBLEMS.map(({ letter, title }) => `<option value="${letter}">${letter} - ${title}</option>`).join("")}</select>
  <select name="programTypeId">${options([
    "GNU G++17 7.3.0",
    "GNU G++23 14.2 (64 bit, msys2)",
    "Python 2.7.18",
    "Python 3.14.1",
    "PyPy 3.10 (7.3.15, 64bit)",
    "Rust 1.89.0 (2021)",
    "Rust 1.89.0 (2024)",
  ])}</select>
  <textarea hidden id="sourceCodeTextarea" name="source"></textarea><input type="checkbox" id="toggleEditorCheckbox">
  <input class="submit" type="submit" value="Submit"></form>${editor("#sourceCodeTextarea", "#toggleEditorCheckbox")}`;

/** Its second task is shared with another contest, and has that one's name. */
const TASKS = { A: "abc902_a", B: "arc904_c" };

const ATCODER_FORM = `<form method="post" class="form-code-submit"><select id="select-task" name="data.TaskScreenName">
  ${PROBLEMS.map(({ letter, title }) => `<option value="${TASKS[letter]}">${letter} - ${title}</option>`).join("")}</select>
  <div id="select-lang">${Object.values(TASKS)
    .map(
      (task) => `<div id="select-lang-${task}"><select name="${task}"><option></option>
      ${options(["C++23 (Clang 21.1.0)", "C++23 (GCC 15.2.0)", "Python (CPython 3.13.7)", "Rust (rustc 1.89.0)"])}</select></div>`,
    )
    .join("")}</div>
  <button type="button" class="btn-toggle-editor">Toggle Editor</button>
  <textarea hidden id="plain-textarea" name="sourceCode"></textarea>
  <button type="submit" id="submit">Submit</button></form>${editor("#plain-textarea", ".btn-toggle-editor")}`;

const CSES_FORM = `<form method="post"><input type="file" name="file">
  <select name="lang"><option>C++</option><option>Python3</option></select>
  <select name="option"><option>PyPy3</option><option>CPython3</option></select><input type="submit"></form>`;

const PAGES = {
  "codeforces.com/contest/9002": "<h1>Dashboard</h1>",
  "codeforces.com/contest/9002/problems": `<div class="problem-frames">${PROBLEMS.map(onCodeforces).join("")}</div>`,
  "codeforces.com/contest/9002/submit": CODEFORCES_FORM,
  "atcoder.jp/contests/abc902": "<h1>Top</h1>",
  "atcoder.jp/contests/abc902/tasks": `<table>${Object.entries(TASKS)
    .map(
      ([letter, task]) =>
        `<tr><td><a href="/contests/abc902/tasks/${task}">${letter}</a></td></tr>`,
    )
    .join("")}</table>`,
  "atcoder.jp/contests/abc902/tasks_print": `<div class="row">${PROBLEMS.map(onAtCoder).join("")}</div>`,
  "atcoder.jp/contests/abc902/submit": ATCODER_FORM,
  "cses.fi/problemset/submit/9002/": CSES_FORM,
};

/** A test may change `pages`. `sent` gains each form that is sent. Any other page leads to the login. */
export async function serveSites() {
  const certificate = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -keyout key -out cert`;
  execFileSync("openssl", certificate.split(" "), { cwd: scratch(""), stdio: "ignore" });
  const [pages, sent] = [{ ...PAGES }, []];
  const server = createServer(
    { key: read("key"), cert: read("cert") },
    async (request, response) => {
      const { pathname } = new URL(request.url, "https://any");
      const page =
        pathname === "/enter" ? "<h1>Log in</h1>" : pages[request.headers.host + pathname];
      if (request.method === "POST" && page) {
        sent.push(Object.fromEntries(new URLSearchParams(await textOf(request))));
      }
      response.writeHead(page ? 200 : 302, {
        "Content-Type": "text/html; charset=utf-8",
        Location: "/enter",
      });
      response.end(`<!doctype html>${page}`);
    },
  ).listen(0, "127.0.0.1");
  await once(server, "listening");
  return { port: server.address().port, pages, sent };
}
