//! The shapes of LeetCode's problems. The judge reads and writes them for every language alike, so
//! they are tested in Python, which needs no compiler.

use crate::common::{Sandbox, assert_each_ruled, assert_ruled};

/// A case's input and expected output, its verdict, and words of the message.
type Case<'a> = [&'a str; 4];

fn judge_source(source: &str, cases: &[Case]) {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.py", source);
    for (number, [input, expected, ..]) in cases.iter().enumerate() {
        sandbox.case(&format!("p/{number}"), input, expected);
    }
    let wanted: Vec<_> = cases.iter().map(|[.., verdict, words]| (*verdict, *words)).collect();
    assert_each_ruled(&sandbox.cases("test --time-limit 20"), &wanted);
}

/// `fields` are those that the site's comment gives `Node`. Lines of the method start with `|`.
fn judge(fields: &str, method: &str, cases: &[Case]) {
    let method = method.replace("| ", "\n        ");
    judge_source(&format!("# class Node: {fields}\nclass Solution:\n    def {method}\n"), cases);
}

pub fn answers_in_place(_: &str) {
    let cases = [
        ["nums = [7,4,7], k = 2", "2, nums = [4,7,_]", "AC", ""],
        ["nums = [7,4,7], k = 2", "2, nums = [7,4,_]", "WA", "expected 7, got 4"],
        ["nums = [7,4,7], k = 1", "2, nums = [4,7,_]", "WA", "expected 2, got 1"],
        ["nums = [7], k = 2", "2, nums = [7,7]", "WA", "has only 1"],
        ["nums = [7,4], k = 0", "0, nums = [_,_]", "AC", ""],
        ["nums = [7,4], k = 1", "Return 1, and the first item should be: [4]", "AC", ""],
    ];
    judge("", "f(self, nums: List[int], k: int) -> int: | nums.sort() | return k", &cases);
    let cases = [["k = 1, nums = [2]", "[2,1]", "AC", ""], ["1\n[2]", "[2]", "WA", ""]];
    judge("", "f(self, k: int, nums: list[int]) -> None: | nums.append(k)", &cases);
}

pub fn what_an_untyped_method_gives_is_settled_or_not_judged(_: &str) {
    let [changes, returns] = ["f(self, a): a.sort()", "f(self, a): return sorted(a)"];
    let lists = "f(self, head): return [head.next.val, head.val] + [3]";
    let [void, vector] = ["void", "vector<int>"]
        .map(|result| format!("struct Solution {{ {result} f(vector<int>& a) {{ work(); }} }};"));
    let nodes = "struct Solution { ListNode* f(ListNode* head) { return head; } };";
    for (method, statement, variant, verdict) in [
        (changes, "", "", "RAN"),
        ("f(self, a): a.reverse()", "", "", "WA"),
        (changes, "Return the sorted array.", "", "WA"),
        (changes, "Sort the array in-place.", "", "AC"),
        (returns, "Sort the array in-place.", "", "WA"),
        (returns, "Sort the array.\n\nFollow-up: can it be done in-place?", "", "RAN"),
        (returns, "", "", "RAN"),
        (returns, "Return the sorted array.", "", "AC"),
        (changes, "", &void, "AC"),
        (returns, "", &void, "WA"),
        (changes, "", &vector, "WA"),
        (lists, "", "", "RAN"),
        (lists, "Return an array of the values.", "", "AC"),
        (lists, "", nodes, "WA"),
        ("f(self, head): return sorted(head)", "Sort the linked list and return it.", "", "RE"),
    ] {
        let sandbox = Sandbox::workspace();
        sandbox.write("solutions/p/main.py", format!("class Solution:\n    def {method}"));
        sandbox.write("solutions/p/other.cpp", variant).write("cases/p/statement.md", statement);
        sandbox.case("p/1", "[2,1,3]", "[1,2,3]");
        let found = &sandbox.cases("test p/main")[0];
        assert_eq!(found["verdict"], verdict, "{method}, {statement}{variant}: {found}");
    }
}

pub fn nodes_by_their_values(_: &str) {
    let no_nodes = ["root = []", "[]", "RAN", "may want its argument"];
    judge("", "f(self, root: TreeNode): | return root", &[no_nodes]);
    let empty = ["head = [], node = null", "[]", "AC", ""];
    judge("", "f(self, node: ListNode) -> None: | print(node)", &[empty]);
    let cases = [
        ["root = [3,5,1,6], p = 5", "6", "AC", ""],
        ["root = [3,5,1,6], p = 1", "null", "AC", ""],
        ["root = [3,5,1,6], p = 3", "[5,6]", "AC", ""],
        ["root = [3,5,1,6], p = 3", "1", "WA", "got 5"],
        ["root = [3,1], p = 4", "null", "AC", ""],
        ["root = 3, p = 3", "3", "JE", "does not fit"],
        ["root = [3,null,null,4], p = 3", "3", "JE", "does not fit"],
    ];
    judge("", "f(self, root: TreeNode, p: TreeNode) -> TreeNode: | return p.left", &cases);
    let cases = [["root = [3,5,1], p = 1", "3", "AC", ""]];
    judge("left right parent", "f(self, p: 'Node') -> 'Node': | return p.parent", &cases);
    let delete = "f(self, node: ListNode): | node.val, node.next = node.next.val, node.next.next";
    judge(
        "",
        delete,
        &[["head = [4,5,1], node = 5", "[4,1]", "AC", ""], ["[4,5]\n4", "[5]", "AC", ""]],
    );
}

pub fn lists_with_cycles_and_joins(_: &str) {
    let cases = [
        ["head = [3,2], pos = 0", "tail connects to node index 0", "AC", ""],
        ["head = [3,3], pos = 1", "tail connects to node index 0", "WA", "index 1"],
        ["[3,2]\n-1", "no cycle", "AC", ""],
        ["head = [3,2], pos = 2", "no cycle", "JE", "`pos`"],
    ];
    judge("", "f(self, head: ListNode) -> ListNode: | return head.next.next", &cases);
    let joined = |skips| format!("intersectVal = 8, listA = [1,8,8], listB = [8,8], {skips}");
    let cases = [
        [&joined("skipA = 1, skipB = 0"), "Intersected at '8'", "AC", ""],
        [&joined("skipA = 2, skipB = 1"), "Intersected at '8'", "WA", "do not join at"],
    ];
    judge("", "f(self, a: ListNode, b: ListNode) -> ListNode: | return a.next", &cases);
    let tie = "f(self, head: ListNode) -> ListNode: | head.next = head | return head";
    judge("", tie, &[["head = [1]", "[1]", "WA", "has a cycle"]]);
    let tie = "f(self, root: TreeNode) -> TreeNode: | root.left = root.right = root | return root";
    judge("", tie, &[["root = [1]", "[1]", "WA", "has a cycle"]]);
}

pub fn each_meaning_of_node(_: &str) {
    let same = "f(self, node: 'Node') -> 'Node': | return node";
    for (fields, notation) in [
        ("children", "[1,null,3,2,4,null,5,6,null,null,7]"),
        ("next random", "[[7,null],[13,0],[11,1]]"),
        ("left right random", "[[1,null],null,[4,3],[7,0]]"),
        ("next", "[3,4,1]"),
        ("isLeaf topLeft", "[[0,1],[1,0],[1,1],[1,1],[1,0]]"),
    ] {
        judge(fields, same, &[[&format!("node = {notation}"), notation, "AC", ""]]);
    }
    let connect = "f(self, root: 'Node') -> 'Node': \
        | if root.val == 1: root.left.next = root.right | return root";
    let cases =
        [["root = [1,2,3]", "[1,#,2,3,#]", "AC", ""], ["root = [0,2,3]", "[0,#,2,3,#]", "WA", ""]];
    judge("left right next", connect, &cases);
    let lift = "f(self, head: 'Node') -> 'Node': | last = head.next \
        | last.next, last.child = last.child, None \
        | if head.val == 1: last.next.prev = last | return head";
    let cases = [
        ["head = [1,2,null,null,7]", "[1,2,7]", "AC", ""],
        ["head = [0,2,null,null,7]", "[0,2,7]", "WA", "`prev` of the node with 7"],
    ];
    judge("prev next child", lift, &cases);
}

pub fn a_value_of_the_wrong_kind_is_no_answer(_: &str) {
    judge("", "f(self, n: int) -> int: | return n / 2", &[["n = 4", "2", "WA", "a float"]]);
    judge("", "f(self, n: int) -> ListNode: | return [n]", &[["n = 4", "[4]", "WA", "a node"]]);
    judge("", "f(self, n: int) -> int: | print(n) | exit(0)", &[["n = 4", "4", "RE", "exited"]]);
    judge("", "f(self, n): | return n + 0.5", &[["n = 1000000", "1000000", "WA", ""]]);
}

pub fn what_needs_the_site_is_never_wrong(_: &str) {
    for (method, name) in [
        ("f(self, reader: 'ArrayReader') -> int: | return reader.get(0)", "ArrayReader"),
        ("f(self, n: int) -> int: | return isBadVersion(n)", "isBadVersion"),
    ] {
        let sandbox = Sandbox::workspace();
        let source = format!("class Solution:\n    def {}", method.replace("| ", ""));
        sandbox.write("solutions/p.py", source).case("p/1", "n = 5, bad = 4", "4");
        assert_ruled(&sandbox.json("test")["results"][0], "SKIP", name);
    }
    let sandbox = Sandbox::workspace();
    sandbox.write(
        "solutions/p.py",
        "class Solution:\n  def f(self, ring: ListNode) -> int: return ring.next.val",
    );
    sandbox
        .case("p/1", "ring = [4]", "4")
        .write("cases/p/statement.md", "A *circular* linked list");
    assert_ruled(&sandbox.json("test")["results"][0], "SKIP", "ring");
    let dice = "class Dice:\n  def getRandom(self): return 4\n  def sides(self): return 6\n";
    let calls = "[\"Dice\",\"getRandom\",\"sides\"]\n[[],[],[null]]";
    let cases = [[calls, "[null,2,6]", "RAN", "random"], [calls, "[null,4,8]", "WA", "call 3"]];
    judge_source(dice, &cases);
}

pub fn a_codec_gets_back_what_it_wrote(_: &str) {
    let codec = "class Codec:
    def encode(self, strs: List[str]) -> str: return ',\"'.join(strs)
    def decode(self, s: str) -> List[str]: return s.split(',\"')
";
    judge_source(
        codec,
        &[[r#"strs = ["a","^]"]"#, r#"["a","^]"]"#, "AC", ""], ["strs = []", "[]", "WA", ""]],
    );
}

pub fn the_order_of_calls_is_never_free(_: &str) {
    let sandbox = Sandbox::workspace();
    let calls = "[\"Echo\",\"say\",\"say\"]\n[[],[[1,2]],[[3]]]";
    sandbox.write("solutions/p.py", "class Echo:\n  def say(self, items): return items");
    sandbox.case("p/1", calls, "[null,[2,1],[3]]").case("p/2", calls, "[null,[3],[1,2]]");
    assert_each_ruled(&sandbox.cases("test --any-order"), &[("AC", ""), ("WA", "call 2")]);
}

pub fn a_program_with_a_class_named_solution_is_a_program(_: &str) {
    let class = "class Solution:\n    def add(self, a, b): return a + b\n";
    let reads = format!("{class}print(Solution().add(*map(int, input().split())) + 1)");
    judge_source(&reads, &[["1 2", "4", "AC", ""]]);
    judge_source(&format!("{class}print(Solution().add(2, 2))"), &[["", "4", "AC", ""]]);
    // It has forgotten to call its `main`, and would print nothing on its site.
    judge_source(
        "def add(a, b): return a + b\ndef main(): print(add(1, 2))",
        &[["1 2", "3", "WA", ""]],
    );

    let own_test = format!("{class}if __name__ == '__main__': print(Solution().add(2, 2))");
    judge_source(&own_test, &[["a = 1, b = 2", "3", "AC", ""]]);
}

pub fn a_node_of_the_wrong_kind_or_origin_is_no_answer(_: &str) {
    let method = "f(self, head: ListNode, k: int) -> ListNode: | return \
        [TreeNode(1), ListNode(1, ListNode(None)), ListNode(1.0), ListNode(1)][k]";
    let cases = [
        ["head = [1], k = 0", "[1]", "WA", "where a ListNode belongs"],
        ["head = [1], k = 1", "[1]", "WA", "wrong kind of value"],
        ["head = [1], k = 2", "[1]", "WA", "wrong kind of value"],
        ["head = [1], k = 3", "1", "WA", "not one of the input's"],
        ["head = [1], k = 3", "[1]", "AC", ""],
    ];
    judge("", method, &cases);
    let in_place = "f(self, nums): | 'Do not return anything, modify nums' | return [2]";
    judge("", in_place, &[["nums = [1]", "[2]", "WA", "expected 2, got 1"]]);
    let codec = "encode(self, url): | self.url = url | return 'a'\n    \
        def decode(self, short): | return self.url";
    judge("", codec, &[["url = \"abc\"", "\"abc\"", "AC", ""]]);
}

pub fn a_program_that_hides_its_reading_is_a_program(_: &str) {
    let endings = [
        "read = input\nprint(twice(read()))",
        "print(f'{twice(input())}')",
        "print(twice(open('/dev/stdin').read()))",
    ];
    for ending in endings {
        let source = format!("def twice(line): return 2 * int(line.split()[-1])\n{ending}\n");
        judge_source(&source, &[["x = 5", "10", "AC", ""]]);
    }
    let source = "import os\ndef twice(n): return 2 * n\n\
        os.write(1, b'%d' % twice(int(os.read(int(0), 9))))\n";
    judge_source(source, &[["5", "10", "AC", ""]]);
}

pub fn a_spec_of_calls_finds_a_designs_bug(_: &str) {
    let keeping = |kept: &str| {
        format!(
            "class Best:\n    def __init__(self, x: int): self.x = x\n    \
             def put(self, y: int) -> None: self.x = {kept}\n    \
             def get(self) -> int: return self.x\n"
        )
    };
    let spec = "format calls\n\"Best\", x: 0..=9\n\
                repeat 1..=50 { choice {\n \"put\", y: 0..=9\n \"get\"\n} }";
    let sandbox = Sandbox::workspace();
    sandbox
        .write("cases/p/input.spec", spec)
        .write("solutions/p/brute.py", keeping("max(self.x, y)"))
        .write("solutions/p/main.py", keeping("y"))
        .case("p/1", "[\"Best\", \"get\"]\n[[4], []]\n", "[null, 4]\n");
    sandbox.judge("stress p/main --seed 1").assert().code(1);
    assert_eq!(sandbox.read("cases/p/stress-1.in"), "[\"Best\",\"put\",\"get\"]\n[[1],[0],[]]\n");
}
