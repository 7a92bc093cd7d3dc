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
fn codechef_has_both_labels_before_both_blocks() {
    let sample = |input, output| {
        format!(
            "<h3>Sample 1:</h3><div><div><div><span>Input</span></div><div><span>Output</span>\
             </div></div><div><div><pre>{input}</pre></div><div><pre>{output}</pre></div></div>\
             </div><h3>Explanation:</h3><p>So it is.</p>"
        )
    };
    let page = format!(
        "<title>Hops Practice Coding Problem</title><div class='_problemBody_x1'><h3>Hops</h3>\
         <h3>Input Format</h3><p>Numbers.</p>{}{}</div>\
         <span>Time limit</span><span>1 secs</span><span>Memory limit</span><span>1.5 GB</span>",
        sample("2\n4", "YES\nNO"),
        sample("", "NO")
    );
    let sandbox = assert_takes(&page, &[("2\n4\n", "YES\nNO\n"), ("", "NO\n")]);
    assert_has(&sandbox, "problem.toml", &["\"Hops\"", "\"1s\"", "\"1536MB\""]);
}

#[test]
fn spoj_has_a_whole_sample_in_one_block() {
    let page = |examples: &str| {
        format!(
            "<h2 id='problem-name'>HOP - Hops</h2><div id='problem-body'><h3>Input</h3><p>Sums.\
             <h3>Example</h3>{examples}</div><table><tr><td>Time limit:<td>0.5s-3s\
             <tr><td>Source limit:<td>50000B<tr><td>Memory limit:<td>1536MB</table>"
        )
    };
    let block = "<pre><b>Input:</b>\n2\n\n 1 + x = 3\n\n<b>Output:</b> 6\n\n8\n\nExample 2:\n\
        Sample input:\n1\nSample output:\n[\n2\n\n<b>Explanation:</b>\nIt is so.</pre>";
    let samples = [("2\n\n 1 + x = 3\n", "6\n\n8\n"), ("1\n", "[\n2\n")];
    let sandbox = assert_takes(&page(block), &samples);
    assert_has(&sandbox, "problem.toml", &["\"HOP - Hops\"", "\"3s\"", "\"1536MB\""]);

    let paragraphs = page("<p>Input:<br>2<br>3<p>Output:<br>6<br>8<p>Each one is doubled.");
    assert_takes(&paragraphs, &[("2\n3\n", "6\n8\n")]);
    let unlabelled = page("<pre>Input:\n2\nOutput:\n6\n\nEach one is tripled.</pre>");
    let like_leetcode = page("<pre>Input:\nx = 2\nOutput:\n6\n8</pre>");
    let with_section = page("Input:<pre>2</pre>Output:<pre>6\n\nOutput details:\n2 * 3</pre>");
    for page in [paragraphs, unlabelled, like_leetcode, with_section] {
        Sandbox::workspace()
            .judge("import -")
            .write_stdin(page)
            .assert()
            .stdout(contains("its end is a guess"));
    }
}

#[test]
fn sites_with_labels_of_their_own() {
    let luogu = "<title>P2 跳 - 洛谷 | 首页</title><span>时间限制</span><span>500ms ~ 3.00s</span>\
        <span>内存限制</span><span>64.00MB</span><main><h2>输入格式</h2><p>整数。<h2>输入输出样例</h2>\
        <p><b>输入 #1</b><button>复制</button><pre>1\n2</pre><p><b>输出 #1</b><pre>3\n4</pre></main>";
    let baekjoon = "<h1>2번 <span id='problem_title'>점프</span></h1><table><tr><th>시간 제한\
        <th>메모리 제한<th>제출<tr><td>3 초 (추가 시간 없음)<td>64 MB<td>9</table>\
        <div id='problem-body'><h2>입력</h2><p>정수.<h2>예제 입력 1 <button>복사</button></h2>\
        <pre>1\n2</pre><h2>예제 출력 1</h2><pre>3\n4</pre></div>";
    let dmoj = "<div class='problem-title'><h2>Hop</h2></div><div class='problem-info-entry'>\
        Time limit: 3.0s</div><div>Memory limit: 64M</div><div class='content-description'>\
        <h4>Input Specification</h4><span class='inline-math'><img alt='N \\le 9'></span>\
        <h4>Sample Input 1</h4><div class='copy-clipboard'>Copy</div><pre><code>1\n2</code></pre>\
        <h4>Output for Sample Input 1</h4><pre><code>3\n4</code></pre>\
        <h4>Explanation of Output for Sample Input 1</h4><pre>5</pre></div>";
    let aizu = "<p id='pageinfo'>Time Limit : 3 sec, Memory Limit : 65536 KB</p>\
        <div class='description'><h1>Hop</h1><h2>例</h2><h2>入力</h2><pre>n</pre><h2>出力</h2><p>和。\
        <h3>入力例１<h3><pre>1\n2</pre><h2>Output for the Sample Input</h2><pre>3\n4</pre></div>";
    let yukicoder = "<title>No.2 跳 - yukicoder</title><div id='content'><h3>No.2 跳</h3>\
        <div>実行時間制限 : 1ケース 3.000秒 / メモリ制限 : 64 MB</div><h4>入力</h4><pre>N</pre>\
        <h4>出力</h4><p>和。<div class='sample'><h5>サンプル1</h5><h6>入力</h6><pre>1<br>2</pre>\
        <h6>出力</h6><pre>3\n4</pre><p>和です。</div></div>";
    let usaco = "<div class='panel'><h2>A Contest</h2><h2>Problem 2. Hop</h2></div>\
        <span id='probtext-text'><h4>INPUT FORMAT (file hop.in):</h4>Two lines.\
        <h4>SAMPLE INPUT (file hop.in):</h4><pre>1\n2</pre><h4>SAMPLE OUTPUT:</h4><pre>3\n4</pre>\
        <p>The time limit for this problem is 3s. \
        The memory limit for this problem is 64MB.</span>";
    let russian = "<div class='problem-statement'><div class='header'><div class='title'>A. Шаг</div>\
        <div><div class='property-title'>ограничение по времени на тест</div>3 секунды</div>\
        <div><div class='property-title'>ограничение по памяти на тест</div>64 мегабайта</div></div>\
        <p>Пример 1\
        <div class='section-title'>Входные данные</div><p>Даны два целых числа.\
        <div class='section-title'>Выходные данные</div><p>Сумма.\
        <div class='section-title'>Пример</div>\
        <div class='sample-test'><div>Входные данные</div><pre>1\n2</pre>\
        <div>Выходные данные</div><pre>3\n4</pre></div></div>";
    for (page, title, section) in [
        (luogu, "# P2 跳\n", "## 输入格式\n"),
        (baekjoon, "# 점프\n", "## 입력\n"),
        (dmoj, "# Hop\n", "## Input Specification\n\n$N \\le 9$\n"),
        (aizu, "# Hop\n", "## 入力\n"),
        (yukicoder, "# No.2 跳\n", "## 入力\n"),
        (usaco, "# Problem 2. Hop\n", "## INPUT FORMAT (file hop.in):\n"),
        (russian, "# A. Шаг\n", "## Входные данные\n"),
    ] {
        let sandbox = assert_takes(page, &[("1\n2\n", "3\n4\n")]);
        assert_has(&sandbox, "statement.md", &[title, section]);
        assert_has(&sandbox, "problem.toml", &["\"3s\"", "\"64MB\""]);
    }
}

#[test]
fn samples_that_cannot_be_right_are_refused_or_pointed_out() {
    let import = |halves: &[(&str, &str)]| {
        let half = |(half, text): &(_, _)| format!("<h3>Sample {half}</h3><pre>{text}</pre>");
        let page: String = halves.iter().map(half).collect();
        Sandbox::workspace().judge("import - --name p").write_stdin(page).assert()
    };
    let [one, two, three] = [("Input", "1"), ("Input", "2"), ("Output", "3")];
    import(&[one, two, three, three]).code(2).stderr(contains("do not take turns"));
    import(&[one, ("Output", "")]).code(2).stderr(contains("output came out empty"));
    import(&[one]).code(2).stderr(contains("no output was found for sample 1"));
    import(&[one, three, three]).success().stderr(contains("no input was found for sample 2"));
    import(&[one, ("Output", "1")]).success().stderr(contains("the same as its input"));
}

#[test]
fn a_saved_page_is_decoded_by_its_charset_or_as_mhtml() {
    let page = |head: &str, answer: &[u8]| {
        let start = format!("{head}<h3>Sample Input</h3><pre>1</pre><h3>Sample Output</h3><pre>");
        [start.as_bytes(), answer, b"</pre>"].concat()
    };
    let assert_answer = |file: Vec<u8>, answer: &str| {
        let sandbox = Sandbox::workspace();
        sandbox.judge("import - --name p").write_stdin(file).assert().success();
        assert_eq!(sandbox.read("cases/p/sample-1.out"), answer);
        sandbox
    };
    let cyrillic = "<script></script><meta charset=windows-1251>";
    assert_answer(page(cyrillic, b"\xC4\xC0"), "ДА\n");
    assert_answer(page(cyrillic, "ДА".as_bytes()), "ДА\n");
    let chinese = "<meta http-equiv=Content-Type content='text/html; charset=gbk'>";
    assert_answer(page(chinese, b"\xC4\xE3"), "你\n");

    let mhtml = "MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary=B\r\n\r\n\
        --B\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\
        Content-Location: https://example.test/hop\r\n\r\n<meta charset=3Dwindows-1251>";
    let picture = b"\r\n--B\r\nContent-Type: image/png\r\n\r\n\0\r\n--B--\r\n".to_vec();
    let saved = [page(mhtml, b"a=3D=C4=\r\n=C0\r\n2"), picture].concat();
    assert_has(&assert_answer(saved, "a=ДА\n2\n"), "problem.toml", &["example.test/hop"]);

    let import = |file| Sandbox::workspace().judge("import -").write_stdin(file).assert().code(2);
    import(page("", b"\xC4\xC0")).stderr(contains("save it as UTF-8"));
    import(page(&mhtml.replace("text/html", "text/css"), b"2")).stderr(contains("its MHTML"));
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
