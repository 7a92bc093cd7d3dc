//! `bundle --submit` with no command of the user's. These tests play the browser.

use std::io::Write;
use std::net::TcpStream;

use predicates::str::contains;
use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::common::running::Running;

const OURS: &str = "chrome-extension://kanjkoeoblloflefopbgnmoejnbdlkhp";

fn solved(url: &str) -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.case("p/1", "1\n", "1\n").write("solutions/p.sh", "cat # the secret");
    sandbox.write("cases/p/problem.toml", format!("url = '{url}'"));
    sandbox
}

/// With the address that it waits at.
fn submitting(sandbox: &Sandbox) -> (Running, String) {
    let mut judge = sandbox.start("bundle p --submit --no-open --format json");
    let line = judge.wait_for_note("http://");
    (judge, line.split_once("http://").unwrap().1.to_owned())
}

fn request(method: &str, address: &str, origin: Option<&str>, body: &str) -> String {
    let (host, path) = address.split_once('/').unwrap();
    let origin = origin.map(|origin| format!("Origin: {origin}\r\n")).unwrap_or_default();
    let mut stream = TcpStream::connect(host).unwrap();
    let length = body.len();
    write!(stream, "{method} /{path} HTTP/1.1\r\n{origin}Content-Length: {length}\r\n\r\n{body}")
        .unwrap();
    std::io::read_to_string(stream).unwrap()
}

#[test]
fn only_our_extension_gets_the_source_with_the_secret_and_once() {
    let sandbox = solved("https://codeforces.com/problemset/problem/4/B");
    let (mut judge, address) = submitting(&sandbox);
    let source = format!("{address}/source");
    let (folder, _secret) = address.rsplit_once('/').unwrap();
    let guess = format!("{folder}/{}/source", "0".repeat(32));
    let refused = [
        request("POST", &source, None, ""),
        request("GET", &source, Some(OURS), ""),
        request("POST", &source, Some("https://codeforces.com"), ""),
        request("POST", &source, Some("null"), ""),
        request("POST", &source, Some(&format!("chrome-extension://{}", "a".repeat(32))), ""),
        request("POST", &guess, Some(OURS), ""),
        request("POST", &guess, Some("moz-extension://1234"), ""),
    ];
    for response in refused {
        assert!(response.starts_with("HTTP/1.1 40") && !response.contains("secret"), "{response}");
    }

    let response = request("POST", &source, Some(OURS), "");
    let offer: Value = serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap();
    assert_eq!(offer["source"], "cat # the secret");
    assert_eq!(offer["page"], "https://codeforces.com/contest/4/submit?submittedProblemIndex=B");
    assert!(request("POST", &source, Some(OURS), "").starts_with("HTTP/1.1 403"));

    request("POST", &format!("{address}/report"), Some(OURS), r#"{"trouble": null}"#);
    let done: Value = serde_json::from_str(&judge.next_line()).unwrap();
    assert_eq!((&done["filled"], &done["ok"]), (&json!(true), &json!(true)));
}

#[test]
fn with_no_extension_the_page_leads_on_to_the_form() {
    let sandbox = solved("https://school.test/?a=\"><script>");
    let (mut judge, address) = submitting(&sandbox);
    let page = request("GET", &address, None, "");
    assert!(page.contains("url=https://school.test/?a=&quot;&gt;&lt;script&gt;\""), "{page}");
    assert!(!page.contains("secret"));
    judge.wait_for_note("extension is not in the browser");
    assert!(judge.next_line().contains(r#""filled":false"#));
}

#[test]
fn with_no_browser_the_source_is_on_the_clipboard() {
    let sandbox = solved("https://atcoder.jp/contests/abc2/tasks/abc2_a");
    sandbox.write_script("bin/wl-copy", "/bin/cat > copied");
    sandbox.write_script("bin/xdg-open", "echo \"$1\" > opened; exit 1");
    for tool in ["sh", "cat"] {
        std::os::unix::fs::symlink(format!("/bin/{tool}"), sandbox.path("bin").join(tool)).unwrap();
    }
    // macOS has its opener at a fixed place, and that would start a real browser.
    if cfg!(target_os = "linux") {
        let mut judge = sandbox.judge("bundle p --submit");
        let ended = judge.env("PATH", sandbox.path("bin")).assert().success();
        ended.stdout("https://atcoder.jp/contests/abc2/submit?taskScreenName=abc2_a\n");
        assert_eq!(sandbox.read("copied"), "cat # the secret");
        assert!(sandbox.read("opened").starts_with("http://127.0.0.1:"));
    }
}

#[test]
fn nothing_is_offered_without_a_proof_a_web_page_or_text() {
    let refuses = |sandbox: &Sandbox, code, words| {
        sandbox.judge("bundle p --submit --no-open").assert().code(code).stderr(contains(words));
    };
    refuses(&solved("javascript:alert(1)"), 2, "set `url`");
    let sandbox = solved("https://school.test/p");
    refuses(sandbox.write("solutions/p.sh", "echo 2"), 1, "gets WA");
    refuses(sandbox.write("solutions/p.sh", b"cat # caf\xE9"), 2, "only UTF-8");
}
