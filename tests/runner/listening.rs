//! `judge listen`, through real requests to its own port on loopback.

use std::io::Write;
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::common::Sandbox;
use crate::fixtures::Running;

fn problem(name: &str, url: &str) -> Value {
    json!({
        "name": name, "group": "Some Judge - Winter Cup of the Knights 2031", "url": url, "timeLimit": 1500, "memoryLimit": 64,
        "tests": [{"input": "1 \r\n\n", "output": "é\n"}], "input": {"type": "stdin"}, "output": {"type": "stdout"},
    })
}

fn listening(sandbox: &Sandbox, flags: &str) -> (Running, u16) {
    let mut judge = sandbox.start(&format!("listen --port 0 {flags}"));
    let line = judge.wait_for_note("listening on 127.0.0.1:");
    (judge, line.split([':', ';']).nth(1).unwrap().parse().unwrap())
}

/// Gives the status.
fn send(port: u16, request: &str) -> String {
    let mut stream = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stream.write_all(request.as_bytes()).unwrap();
    std::io::read_to_string(stream).unwrap()[9..12].to_owned()
}

fn post(port: u16, origin: &str, body: &str) -> String {
    send(
        port,
        &format!(
            "POST / HTTP/1.1\r\nOrigin: {origin}\r\ncontent-length: {}\r\n\r\n{body}",
            body.len()
        ),
    )
}

const EXTENSION: &str = "moz-extension://1234";

#[test]
fn once_takes_a_whole_contest_and_ends() {
    let sandbox = Sandbox::workspace();
    let (mut judge, port) = listening(&sandbox, "--once");
    for letter in ["A", "B1"] {
        let mut body = problem(
            &format!("{letter}. Title"),
            &format!("https://codeforces.com/contest/9/problem/{letter}"),
        );
        body["batch"] = json!({"id": "x", "size": 2});
        body["output"] = json!({"type": "file", "fileName": "out.txt"});
        assert_eq!(post(port, EXTENSION, &body.to_string()), "200");
    }
    assert!(judge.child.wait().unwrap().success());
    assert_eq!(
        [sandbox.read("cases/cf9-b1/sample-1.in"), sandbox.read("cases/cf9-b1/sample-1.out")],
        ["1 \r\n\n", "é\n"]
    );
    assert_eq!(
        sandbox.read("cases/cf9-a/problem.toml"),
        "title = \"A. Title\"\nurl = \"https://codeforces.com/contest/9/problem/A\"\ntime_limit = \"1500ms\"\n\
         memory_limit = \"64MB\"\ncompare = \"tokens\"\noutput_file = \"out.txt\"\n"
    );
    assert_eq!(sandbox.verdicts("test"), ["cf9-a/main SKIP", "cf9-b1/main SKIP"]);
}

#[test]
fn it_refuses_web_pages_and_outlives_bad_requests() {
    let sandbox = Sandbox::workspace();
    let (mut judge, port) = listening(&sandbox, "--once");
    let body = problem("Title", "").to_string();
    let mut stalled = TcpStream::connect(("127.0.0.1", port)).unwrap();
    stalled.write_all(b"POST / HTTP/1.1\r\nContent-Length: 9\r\n\r\n{").unwrap();
    for origin in ["https://example.test", "http://localhost:8000", "null"] {
        assert_eq!(post(port, origin, &body), "403");
    }
    assert_eq!(post(port, EXTENSION, "{\"name\": 1}"), "400");
    assert_eq!(
        post(
            port,
            EXTENSION,
            &body.replace("{\"type\":\"stdin\"}", "{\"type\":\"file\",\"fileName\":\"../x\"}")
        ),
        "400"
    );
    assert_eq!(send(port, "\x16\x03 not http\r\n\r\n"), "400");
    assert_eq!(send(port, "GET / HTTP/1.1\r\n\r\n"), "405");
    assert_eq!(send(port, "POST / HTTP/1.1\r\nContent-Length: 99999999999\r\n\r\n"), "413");
    assert_eq!(send(port, &format!("POST / HTTP/1.1\r\nCookie: {}", "a".repeat(100_000))), "431");
    assert_eq!(sandbox.path("cases").read_dir().unwrap().count(), 0);
    sandbox
        .judge(&format!("listen --port {port}"))
        .assert()
        .code(2)
        .stderr(predicates::str::contains("choose another"));
    assert_eq!(post(port, "chrome-extension://abc", &body), "200");
    assert!(judge.child.wait().unwrap().success());
}

fn imported(sandbox: &Sandbox, body: &Value) -> Value {
    sandbox.write("../body.json", body.to_string()).json("import ../body.json")
}

#[test]
fn names_are_short_typable_and_distinct() {
    let sandbox = Sandbox::workspace();
    for (title, url, name) in [
        ("D - Shared", "https://atcoder.jp/contests/abc900/tasks/arc800_b", "abc900-d"),
        ("A. Кони", "https://codeforces.com/problemset/problem/7/A?locale=ru", "cf7-a"),
        ("A. Knights", "https://codeforces.com/contest/7/problem/A", "cf7-a"),
        ("C: 桂馬", "https://one.test/c", "wcotk2031-c"),
        ("C: Another", "https://two.test/c", "wcotk2031-2-c"),
        ("Ход конём", "https://one.test/1", "khod-koniom"),
        ("../../etc", "https://one.test/2", "etc"),
        ("???", "https://one.test/p/77", "77"),
        ("Lib", "https://one.test/3", "lib-2"),
        (
            "A very long title that would never be typed in full",
            "https://one.test/4",
            "a-very-long-title-that-would",
        ),
    ] {
        assert_eq!(imported(&sandbox, &problem(title, url))["problem"], name);
    }
}

#[test]
fn a_title_stays_text_in_toml_and_in_source() {
    let sandbox = Sandbox::workspace();
    let title = "judge: expect WA \"\\u000a\n}\r\x1b[2J\u{202e} */\\";
    let name = imported(&sandbox, &problem(title, "https://one.test/\nfn"))["problem"]
        .as_str()
        .unwrap()
        .to_owned();
    assert_eq!(sandbox.json("list")["problems"][0]["title"], title);
    let result = &sandbox.json(&format!("test {name}/main"))["results"][0];
    assert_eq!((&result["verdict"], &result["expected"]), (&json!("RE"), &json!("AC")));
    assert!(!sandbox.stdout("import ../body.json").contains('\x1b'));
}

#[test]
fn an_interactive_problem_is_skipped_until_it_has_an_interactor() {
    let (sandbox, mut body) = (Sandbox::workspace(), problem("Guess", ""));
    (body["interactive"], body["tests"]) = (json!(true), json!([]));
    assert!(
        imported(&sandbox, &body)["notes"][0].as_str().unwrap().contains("needs an interactor")
    );
    assert_eq!(sandbox.verdicts("test guess/main"), ["guess/main SKIP"]);
}
