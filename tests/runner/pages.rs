//! `judge import` of pages in each site's markup, from a file, the clipboard or the extension.

use predicates::prelude::*;
use predicates::str::contains;
use serde_json::json;

use crate::common::Sandbox;
use crate::listening::{EXTENSION, listening, post, problem};
use crate::pasting::assert_takes;

const CODEFORCES: &str = r#"<!DOCTYPE html>
<!-- saved from url=(0055)https://codeforces.com/problemset/problem/8/B?locale=en -->
<html><head><title>Problem - B</title><script>if (a<b) document.write("<pre>")</script></head>
<body><div class="title">Sidebar</div><div class="problem-statement"><div class="header">
<div class="title">B. Two Hops</div>
<div class="time-limit"><div class="property-title">time limit per test</div>1.5 seconds</div>
<div class="memory-limit"><div class="property-title">memory limit per test</div>64 megabytes</div>
</div><div><p>Hop $$$n$$$&nbsp;times: $$$$$$a &lt; b$$$$$$<p>Say
<span class="tex-font-style-tt">YES</span>.</div>
<div class="input-specification"><div class="section-title">Input</div><ul>
<li><span class="tex-span">1 ≤ <i>a</i><sub><i>i</i> + 1</sub> ≤ 2·10<sup>5</sup></span>
<li><span class="MathJax_Preview">m</span><span class="MathJax"><nobr>m2</nobr></span>
<script type="math/tex">m^2</script> is even</ul></div>
<div class="sample-tests"><div class="section-title">Examples</div><div class="sample-test">
<div class="input"><div class="title">Input<div class="input-output-copier">Copy</div></div><pre>
<div class="test-example-line">2</div><div></div><div>## a</div></pre></div>
<div class="output"><div class="title">Output</div><pre>
Note<br>  &lt;b&gt; <br></pre></div></div></div></div></body></html>"#;
const CODEFORCES_SAMPLE: (&str, &str) = ("2\n\n## a\n", "Note\n  <b>\n");

#[track_caller]
fn assert_has(sandbox: &Sandbox, file: &str, parts: &[&str]) {
    let text = sandbox.read(&format!("cases/p/{file}"));
    for part in parts {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
}

#[test]
fn codeforces() {
    let sandbox = assert_takes(CODEFORCES, &[CODEFORCES_SAMPLE]);
    let statement = "\
        # B. Two Hops\n\ntime limit per test: 1.5 seconds\n\n\
        memory limit per test: 64 megabytes\n\nHop $n$ times: $a < b$\n\nSay `YES`.\n\n\
        ## Input\n\n- $1 \\le a_{i + 1} \\le 2 \\cdot 10^5$\n- $m^2$ is even\n\n## Examples\n\n\
        ```input1\n2\n\n## a\n```\n\n```output1\nNote\n  <b>\n```\n";
    assert_eq!(sandbox.read("cases/p/statement.md"), statement);
    let settings = ["\"B. Two Hops\"", "\"1500ms\"", "\"64MB\"", "\"tokens\"", "/problem/8/B\""];
    assert_has(&sandbox, "problem.toml", &settings);
    // What is saved can be imported in its turn.
    assert_eq!(
        assert_takes(statement, &[CODEFORCES_SAMPLE]).read("cases/p/statement.md"),
        statement
    );
}

#[test]
fn atcoder_in_english_if_the_page_has_it() {
    let katex = r#"<var><span class="katex"><span class="katex-mathml"><math><semantics><mi>A</mi>
        <annotation encoding="application/x-tex">A_1</annotation></semantics></math></span>
        <span class="katex-html">A1</span></span></var>"#;
    let page = |english: &str| {
        format!(
            r#"<html><span class="h2">C - Hops <a class="btn">解説</a></span>
            <p>実行時間制限: 3 sec / メモリ制限: 1024 MiB</p><div id="task-statement">
            <span class="lang-ja"><h3>入力例 1</h3><pre>1</pre><h3>出力例 1</h3><pre>2</pre></span>
            <span class="lang-en" style="display: none;">{english}</span></div></html>"#
        )
    };
    let english = format!(
        "<h3>Input</h3><pre><var>N</var> <var>Q</var>\n{katex} <var>\\ldots</var>\n</pre>\
         <h3>Sample Input 1 <span class='btn btn-copy'>Copy</span></h3><pre>0\n\n</pre>\
         <h3>Sample Output 1</h3><pre>4\n</pre><p>Like this:</p><pre>5</pre>"
    );
    let sandbox = assert_takes(&page(&english), &[("0\n\n", "4\n")]);
    let format = "## Input\n\n> $N$ $Q$\n> $A_1$ $\\ldots$\n";
    assert_has(&sandbox, "statement.md", &["# C - Hops\n\nTime limit: 3 s\n", format]);
    assert_has(&sandbox, "problem.toml", &["\"3s\"", "\"1024MB\"", "\"tokens\""]);
    assert_takes(&page(""), &[("1\n", "2\n")]);
}

#[test]
fn an_exchange_is_no_sample() {
    let page = "<h3>Task</h3><p>This is an interactive task.</p><h3>Sample</h3><table>\
        <tr><th>Input<th>Output<tr><td>3<td><tr><td><td>? 1</table>";
    assert_has(&assert_takes(page, &[]), "statement.md", &["| 3 |  |\n|  | ? 1 |\n"]);
}

#[test]
fn leetcode() {
    let page = r#"<title>7. Hop - LeetCode</title><p>Premium</p>
<link rel="canonical" href="https://leetcode.com/problems/hop/description/">
<div data-track-load="description_content"><p><strong class="example">Example 1:</strong></p><pre>
<strong>Input:</strong> s = &quot;a  ]&quot;, grid = [[1],
  [2]]
<strong>Output:</strong> ["[",
 "b"]
<strong>Explanantion:</strong> It is so.
</pre><p><strong>Example 2:</strong></p><div class="example-block">
<p><strong>Input:</strong> <span class="example-io">s = "$$a$$", grid = []</span></p>
<p><strong>Output:</strong> <code>[]</code></p><p>None.</p></div>
<p><strong>示例 3：</strong></p><pre><b>输入</b>
["Hop", "go"]
[[], [1]]
<b>输出</b>
[null, 1]

<b>解释</b></pre><p><strong>Constraints:</strong></p>
<ul><li><code>-10<sup>18</sup> &lt;= x<sub>i</sub> &lt;= 10<sup>5</sup></code></li></ul></div>"#;
    let sandbox = assert_takes(
        page,
        &[
            ("s = \"a  ]\", grid = [[1],\n[2]]\n", "[\"[\",\n\"b\"]\n"),
            ("s = \"$$a$$\", grid = []\n", "[]\n"),
            ("[\"Hop\", \"go\"]\n[[], [1]]\n", "[null, 1]\n"),
        ],
    );
    let constraints = "## Constraints:\n\n- `-10^{18} <= x_i <= 10^5`\n";
    assert_has(&sandbox, "statement.md", &["# 7. Hop\n\n## Example 1:\n", constraints]);
    assert_has(&sandbox, "problem.toml", &["\"json\"", "leetcode.com/problems/hop\""]);

    let in_place = "<p>Example:</p><pre>Input: nums = [4,4]\nOutput: 1, nums = [4,_]</pre>";
    let sandbox = assert_takes(in_place, &[("nums = [4,4]\n", "1, nums = [4,_]\n")]);
    assert!(!sandbox.json("list").to_string().contains("json"));
}

#[test]
fn hackerrank_whose_formulas_are_pictures() {
    let page = r#"<title>Pair Up | HackerRank</title><div class="challenge-body-html">
<p>Read <span class="MathJax_SVG"><svg><path d="M1 2"/></svg></span>.</p>
<div><p><strong>Sample Input 0</strong></p></div><style>p {}</style><pre><code>STDIN  Function
-----  --------
3      n = 3
</code></pre><p><strong>Sample Output 0</strong></p><pre><span class="err">6</span></pre></div>"#;
    let sandbox = assert_takes(page, &[("3\n", "6\n")]);
    assert_has(&sandbox, "statement.md", &["# Pair Up\n\nRead [formula].\n"]);
    sandbox.judge("import -").write_stdin(page).assert().stderr(contains("only as pictures"));
}

#[test]
fn kattis_and_cses() {
    let kattis = r#"<h1>Add</h1><div><span>CPU Time limit</span><span>4 seconds</span></div>
<div class="problembody"><p>Up to <mjx-container><mjx-math></mjx-math><mjx-assistive-mml><math>
<msup><mn>10</mn><mn>12</mn></msup></math></mjx-assistive-mml></mjx-container>, or \( x \).</p>
<table class="sample"><tr><th>Sample Input 1</th><th>Sample Output 1</th></tr>
<tr><td><pre>5 6</pre></td><td><pre>11</pre></td></tr></table></div>"#;
    let sandbox = assert_takes(kattis, &[("5 6\n", "11\n")]);
    assert_has(&sandbox, "statement.md", &["# Add\n", "Up to $10^{12}$, or $x$."]);
    assert_has(&sandbox, "problem.toml", &["\"4s\"", "\"kattis\""]);

    let cses = r#"<title>CSES - Walk</title>
<ul class="task-constraints"><li><b>Time limit:</b> 1.00 s<li><b>Memory limit:</b> 512 MB</ul>
<div class="md"><h1>Input</h1><p>One <span class="math math-inline">n</span>.</p>
<h1>Example</h1><p>Input:</p><pre>7</pre><p>Output:</p><pre>2 4</pre></div>"#;
    let sandbox = assert_takes(cses, &[("7\n", "2 4\n")]);
    assert_has(&sandbox, "statement.md", &["# Walk\n", "## Input\n\nOne $n$.\n"]);
    assert_has(&sandbox, "problem.toml", &["\"1s\"", "\"512MB\""]);
}

#[test]
fn a_copied_formula_has_no_tex_and_is_put_together_from_its_parts() {
    let mjx = |name: &str, inside: &str| format!("<mjx-{name}>{inside}</mjx-{name}>");
    let glyph = |code: &str| format!("<mjx-mi><mjx-c class='mjx-c{code}'></mjx-c></mjx-mi>");
    let scripts = mjx("script", &[glyph("32"), mjx("spacer", ""), glyph("1D456")].concat());
    let above = mjx("num", &mjx("msubsup", &(glyph("1D44E") + &scripts)));
    let halves = mjx("frac", &(above + &mjx("dbox", &mjx("den", &glyph("33")))));
    let mathjax = mjx("container", &mjx("math", &(mjx("mfrac", &halves) + &glyph("2264"))));
    let mathml = "<math><mi>min</mi><mo>&#x2061;</mo><msub><mi>a</mi><mi>i</mi></msub><mi>b</mi>\
        <mo>,</mo><mn>5</mn><mspace/><mn>000</mn></math>";
    let samples = "<h3>Sample Input</h3><pre>1</pre><h3>Sample Output</h3><pre>2</pre>";
    let sandbox = assert_takes(&format!("<p>{mathjax}, {mathml}{samples}"), &[("1\n", "2\n")]);
    assert_has(&sandbox, "statement.md", &[r"$\frac{a_i^2}{3} \le$, $\min a_i b,5\,000$"]);
}

#[test]
fn markdown_with_numbered_fences_and_html() {
    let page = "\
        ## Description\n\n<div><p>Add.</p></div><div class=\"input-specification\">Two.</div>\n\n\
        ## Input\n\n<p>Two.</p>\n\n```input1|2\n1 <p>\n\n```\n\n```input2\n2\n```\n\n\
        ```output1\n3\n```\n\n```output2\n&lt;\n```\n\n## Note\n\nSo $a<b$.\n";
    let sandbox = assert_takes(page, &[("1 <p>\n", "3\n"), ("2\n", "<\n")]);
    assert_has(&sandbox, "statement.md", &["Add.\n\n## Input\n\nTwo.\n", "So $a<b$.\n"]);
}

#[test]
fn plain_text_keeps_html_in_its_samples_and_regains_sure_exponents() {
    let text = "Tags\n1 <= n <= 105\nSample Input\n<p>a</p>\nn <= 104\nSample Output\n1\n";
    let sandbox = assert_takes(text, &[("<p>a</p>\nn <= 104\n", "1\n")]);
    assert_eq!(sandbox.read("cases/p/statement.md"), text.replace("105", "10^5"));
    sandbox.judge("import -").write_stdin(text).assert().stderr(contains("read 105 as 10^5;"));
}

#[test]
fn a_page_that_nests_without_end_is_refused() {
    let import = |depth| {
        let page = "<div><sup>".repeat(depth);
        Sandbox::workspace().judge("import -").write_stdin(page).assert().code(2)
    };
    import(256).stderr(contains("no sample was found"));
    import(257).stderr(contains("nest over 512 deep"));
    import(100_000).stderr(contains("nest over 512 deep"));
}

#[test]
fn a_page_with_too_many_attributes_is_refused_and_a_long_value_is_one() {
    let attributes = |count| (0..count).map(|at| format!(" a{at}='>'")).collect::<String>();
    let import = |page| Sandbox::workspace().judge("import -").write_stdin(page).assert().code(2);
    import(format!("<p{}>", attributes(100_000))).stderr(contains("over 2000 attributes"));
    import(format!("<p title=\"{}\">", attributes(5000))).stderr(contains("no sample was found"));
    // A browser repeats the unclosed tag in each paragraph.
    import(format!("<p><b{}>{}", attributes(1000), "<p>x".repeat(1000)))
        .stderr(contains("over 500000 tags and attributes"));
}

#[test]
fn a_page_completes_the_problem_that_companion_sent() {
    let sandbox = Sandbox::workspace();
    let import = |source: &str, flags: &str| {
        sandbox.judge(&format!("import - {flags}")).write_stdin(source).assert().success()
    };
    let mut sent = problem("B. Two Hops", "https://codeforces.com/contest/8/problem/B");
    sent["tests"] = json!([{"input": "2 \n\n## a\n", "output": "Note\n  <b> \n"}]);
    import(&sent.to_string(), "--name mine");
    sandbox.write("solutions/mine/main.rs", "// my work");
    let fragment = &CODEFORCES[CODEFORCES.find("<div class=\"sample-tests").unwrap()..];

    // The hard version has the same samples.
    let hard = format!("<h1>Two Hops (Hard)</h1>{fragment}");
    import(&hard, "").stdout(contains("imported two-hops-hard"));
    import(fragment, "").stdout(contains("updated mine").and(contains("0 new cases")));
    std::fs::remove_file(sandbox.path("cases/mine/statement.md")).unwrap();
    import(&CODEFORCES.replace("Note", "Other"), "").stdout(contains("updated mine"));

    assert!(sandbox.read("cases/mine/statement.md").starts_with("# B. Two Hops"));
    assert_eq!(sandbox.read("cases/mine/sample-1.out"), "Note\n  <b> \n");
    assert_eq!(sandbox.read("solutions/mine/main.rs"), "// my work");
}

#[test]
fn listen_takes_a_page_from_an_extension_only() {
    let sandbox = Sandbox::workspace();
    let (mut judge, port) = listening(&sandbox, "--once");
    let page = json!({"url": "https://codeforces.com/gym/12/problem/B", "html": CODEFORCES});
    assert_eq!(post(port, "https://codeforces.com", &page.to_string()), "403");
    assert_eq!(post(port, EXTENSION, r#"{"url": "", "html": "<p>News</p>"}"#), "400");
    assert_eq!(post(port, EXTENSION, &page.to_string()), "200");
    assert!(judge.wait_for_exit().success());
    assert_eq!(sandbox.read("cases/cf12-b/sample-1.in"), CODEFORCES_SAMPLE.0);
}

#[test]
fn the_clipboard_is_read_as_html_and_otherwise_as_text() {
    // This is how a browser copies a formula that MathJax has drawn.
    let html = "<meta charset='utf-8'><span class='MathJax' \
        data-mathml='<math><msup><mn>10</mn><mn>2</mn></msup></math>'>102</span>\
        <h3>Sample Input</h3><pre>html</pre><h3>Sample Output</h3><pre>1</pre>";
    let hex: String = html.bytes().map(|byte| format!("{byte:02X}")).collect();
    let paste = |program: &str, on_html: &str| {
        let sandbox = Sandbox::workspace();
        let on_text = "printf 'Sample Input\\ntext\\nSample Output\\n1\\n'";
        let script = format!("case \"$*\" in *html*|*HTML*) {on_html};; *) {on_text};; esac");
        sandbox.write_script(&format!("bin/{program}"), &script);
        let mut judge = sandbox.judge("import --clipboard --name p");
        judge.env("PATH", sandbox.path("bin")).assert().success();
        sandbox.read("cases/p/statement.md")
    };
    let print_html = format!("echo \"{html}\"");
    assert!(paste("wl-paste", &print_html).starts_with("$10^2$\n"));
    assert!(paste("xclip", &print_html).starts_with("$10^2$\n"));
    assert!(paste("osascript", &format!("echo '«data HTML{hex}»'")).starts_with("$10^2$\n"));
    assert!(paste("xclip", "exit 1").contains("text"));
    assert!(paste("wl-paste", "echo '<p>No sample</p>'").contains("text"));
    assert!(paste("pbpaste", "exit 1").contains("text"));

    let sandbox = Sandbox::workspace();
    let mut judge = sandbox.judge("import --clipboard");
    judge.env("PATH", sandbox.path("bin")).assert().code(2).stderr(contains("wl-clipboard"));
}
