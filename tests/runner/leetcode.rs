//! Files that hold only `impl Solution`, and bundles for LeetCode.

use predicates::str::contains;

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};

fn pasted(methods: &str) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.rs", format!("impl Solution {{\n{methods}\n}}\n"));
    sandbox
}

#[test]
fn scalars_and_vectors_come_in_by_name_or_one_a_line() {
    let sandbox = pasted(
        r#"pub fn describe(
            n: i64, x: f64, yes: bool, c: char, s: String, grid: Vec<Vec<char>>
        ) -> Vec<String> {
            println!("debugging output");
            vec![format!("{n} {x} {yes} {c}"), s, grid.concat().iter().collect()]
        }"#,
    );
    let answer = r#"[ "-9000000000 0.5 true ,", "a = \"é\", b", "xyz" ]"#;
    let grid = r#"[["x","y"],
                  ["z"]]"#;
    let by_name = r#"n = -9000000000, x = 0.5, yes = true, c = ",", s = "a = \"é\", b", grid = "#;
    let one_a_line = ["-9000000000", "5e-1", "true", r#"",""#, r#""a = \"\u00e9\", b""#, grid];
    sandbox.case("p/1", format!("{by_name}{grid}"), answer);
    sandbox.case("p/2", one_a_line.join("\n"), answer);
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox
        .judge("run p --case 1")
        .assert()
        .stdout("[\"-9000000000 0.5 true ,\",\"a = \\\"é\\\", b\",\"xyz\"]\n");
}

#[test]
fn lists_and_trees_are_written_as_leetcode_writes_them() {
    let sandbox = pasted(
        "pub fn tail(head: Option<Box<ListNode>>) -> Option<Box<ListNode>> {
            Some(Box::new(ListNode { val: 0, next: head?.next }))
        }",
    );
    let tree = "use std::{cell::RefCell, rc::Rc};
        impl Solution {
            pub fn mirror(root: Option<Rc<RefCell<TreeNode>>>) -> Option<Rc<RefCell<TreeNode>>> {
                let root = root?;
                let mut node = TreeNode::new(root.borrow().val);
                node.left = Self::mirror(root.borrow().right.clone());
                node.right = Self::mirror(root.borrow().left.clone());
                Some(Rc::new(RefCell::new(node)))
            }
        }";
    sandbox.case("p/1", "head = [1,2,3]", "[0,2,3]").case("p/2", "head = []", "[]");
    sandbox
        .write("solutions/q.rs", tree)
        .case("q/1", "root = [1,null,2,3]", "[1,2,null,null,3]")
        .case("q/2", "[]", "[]");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC", "q/main AC"]);
}

#[test]
fn entry_picks_a_method_which_may_change_its_argument_or_answer_in_floats() {
    let sandbox = pasted(
        "pub fn reverse(nums: &mut Vec<i32>) { nums.reverse() }
        pub fn third_of(nums: Vec<i32>) -> f64 { nums[0] as f64 / 3.0 }",
    );
    sandbox.case("p/1", "nums = [1,2]", "[2,1]");
    assert_ruled(&sandbox.json("test")["results"][0], "JE", "entry = \"reverse\"");
    sandbox.write("cases/p/problem.toml", "entry = 'reverse'");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
    sandbox.write("cases/p/problem.toml", "entry = 'thirdOf'").case("p/1", "nums = [1]", "0.33333");
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
}

#[test]
fn mistakes_are_shown_where_they_are() {
    let judged = |methods| pasted(methods).case("p/1", "n = 1", "1").json("test");
    let misspelt = judged("pub fn f(n: i32) -> i32 {\n    n + missing\n}");
    assert_ruled(&misspelt["results"][0], "CE", "solutions/p.rs:3:9");
    let unsupported = judged("pub fn f(n: (i32, i32)) -> i32 { n.0 }");
    assert_ruled(&unsupported["results"][0], "JE", "`n` has the type `(i32, i32)`");

    let sandbox = pasted("pub fn f(n: i32) -> i32 {\n    [1][n as usize]\n}");
    sandbox.case("p/1", "n = 1", "1").case("p/2", "n = [1]", "1");
    sandbox.case("p/3", "n = 3000000000", "1");
    let bad_case = ("JE", "does not suit the method");
    assert_each_ruled(&sandbox.cases("test"), &[("RE", "solutions/p.rs:3:5"), bad_case, bad_case]);
}

#[test]
fn a_bundle_has_what_leetcode_lacks_and_nothing_that_it_supplies() {
    let source = "pub struct ListNode { pub val: i32, pub next: Option<Box<ListNode>> }
struct Solution;
impl Solution { pub fn first(head: Option<Box<ListNode>>) -> i32 { cplib::double(value(head)) } }
fn value(head: Option<Box<ListNode>>) -> i32 { head.unwrap().val }
fn parse() -> Option<Box<ListNode>> { Some(Box::new(ListNode { val: 21, next: None })) }
fn main() { println!(\"{}\", Solution::first(parse())) }
";
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/lib/lib.rs", "pub fn double(x: i32) -> i32 { 2 * x }");
    sandbox.case("p/1", "head = [21]", "42").write("solutions/p.rs", source);
    let bundle = sandbox.stdout("bundle p --for leetcode");
    for kept in ["impl Solution", "fn value", "fn double"] {
        assert!(bundle.contains(kept), "{kept} is missing from\n{bundle}");
    }
    for dropped in ["struct", "fn main", "fn parse"] {
        assert!(!bundle.contains(dropped), "{dropped} is in\n{bundle}");
    }

    sandbox.write("solutions/p.rs", "fn main() {}");
    sandbox
        .judge("bundle p --for leetcode")
        .assert()
        .code(1)
        .stderr(contains("wants an `impl Solution`"));
}

#[test]
fn a_type_that_starts_with_a_wide_letter_is_read() {
    let sandbox = pasted("pub fn same(x: 数) -> i32 { x }");
    sandbox.append_to("solutions/p.rs", "type 数 = i32;").case("p/1", "x = 1", "1");
    sandbox.judge("list").assert().success();
    assert_eq!(sandbox.verdicts("test"), ["p/main AC"]);
}
