//! Rust that nests deeply is read up to a limit, and refused past it.

use predicates::str::contains;

use crate::common::{Sandbox, assert_ruled};

/// A statement is the start, many links, the middle, as many closers, and `;`. Last come the
/// tokens that one link and closer count for.
const CHAINS: [(&str, &str, &str, &str, usize); 14] = [
    ("", "1 + ", "1", "", 1),
    ("", "x = ", "1", "", 2),
    ("x", ".f()", "", "", 3),
    ("x", "?", "", "", 1),
    ("x", "()", "", "", 1),
    ("x", " as u8", "", "", 2),
    ("", "if x {} else ", "{}", "", 4),
    ("", "!", "x", "", 1),
    ("", "return ", "x", "", 1),
    ("", "|a, b| ", "x", "", 3),
    ("let x: ", "&", "u8", "", 1),
    ("let x: ", "Pair<u8, ", "u8", ">", 3),
    ("let x: ", "fn() -> ", "u8", "", 4),
    ("let ", "&", "x", "", 1),
];

fn statements_of(tokens: usize) -> impl Iterator<Item = String> {
    CHAINS.iter().map(move |(start, link, middle, closer, weight)| {
        let links = tokens / weight;
        format!("{start}{}{middle}{};", link.repeat(links), closer.repeat(links))
    })
}

#[test]
fn every_kind_of_chain_is_bundled_up_to_the_limit() {
    let sandbox = Sandbox::workspace();
    for statement in statements_of(9_900) {
        let source = format!("fn main() {{ {statement} }}");
        sandbox.write("solutions/p.rs", &source);
        sandbox.judge("bundle p --no-verify").assert().success().stdout(source);
    }
}

#[test]
fn a_long_list_is_no_chain() {
    let table = "1 << 2, -3, ".repeat(10_000);
    let arms = "A | B => 1, ".repeat(10_000);
    let items = "fn f() {} ".repeat(10_000);
    let source = format!("fn main() {{ [{table}]; match x {{ {arms} }} {items} }}");
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", &source);
    sandbox.judge("bundle p --no-verify").assert().success().stdout(source);
}

#[test]
fn past_the_limit_a_signature_is_not_read() {
    let sandbox = Sandbox::workspace();
    sandbox.case("p/1", "1\n", "1\n");
    let brackets = format!("{}1{};", "(".repeat(50_000), ")".repeat(50_000));
    for statement in statements_of(50_000).chain([brackets]) {
        let source = format!("impl Solution {{ pub fn f(x: i32) -> i32 {{ {statement} x }} }}");
        sandbox.write("solutions/p.rs", source);
        assert_ruled(&sandbox.json("test")["results"][0], "JE", "line 1 nests too deeply");
    }
}

#[test]
fn past_the_limit_a_bundle_is_refused() {
    let sandbox = Sandbox::workspace();
    let brackets = format!("{}1{}", "(".repeat(300), ")".repeat(300));
    sandbox.write("solutions/p.rs", format!("fn main() {{\n{brackets};\n}}"));
    let refused = sandbox.judge("bundle p --no-verify").assert().code(1);
    refused.stderr(contains("line 2 nests too deeply"));
}
