//! Each sentence about an input is in the spec, is harmless, or is `# unmet`.

use crate::inferring::{assert_described, assert_spec, imported, with_sample};

const ARRAY: &str = "The first line has $n$ ($1 ≤ n ≤ 9$). \
    The second line has $n$ integers $a_i$ ($1 ≤ a_i ≤ 9$).";
const ARRAY_SPEC: &str = "n: 1..=9\na: [1..=9; n]";

fn spec_of(input_section: &str, sample: &str) -> String {
    let page = with_sample(&format!("## Input\n\n{input_section}"), sample);
    imported(&page).read("cases/p/input.spec")
}

#[test]
fn a_sentence_that_is_not_understood_whole_stays() {
    let sentences = [
        "They are listed from smallest to largest.",
        "Neighbours differ by one.",
        "Each is a Fibonacci number.",
        "They can be split into two piles of one weight.",
        "Adjacent $a_i$ are distinct.",
        "All prefix sums are distinct.",
        "It is guaranteed that they are lucky and within the limits.",
        "The numbers form a mountain, so use fast input.",
        "The numbers may repeat, though their product is a square.",
        "They can be sorted with one swap.",
        "In other words, they are a mountain.",
        "Note that their product fits in a 64-bit integer.",
        "The towers are numbered from $1$ to $n$ in order of height.",
        "$a_i$ is the height of the $i$-th tower, and towers get taller.",
        "Here $a_i$ is the weight of a box, which is never the same twice.",
    ];
    for sentence in sentences {
        let spec = spec_of(&format!("{ARRAY} {sentence}"), "3\n1 2 3");
        assert_eq!(spec, format!("{ARRAY_SPEC}\n# unmet: {sentence}\n"));
    }
}

#[test]
fn an_explanation_hides_no_constraint() {
    let first = "The first line has $n$ ($1 ≤ n ≤ 9$). The second line has";
    let array = format!("{first} $n$ integers $a_i$ ($1 ≤ a_i ≤ 9$) — the lengths of the rods");
    let in_order = format!("{array} in increasing order.");
    assert_described(&in_order, "3\n1 2 3", &format!("{ARRAY_SPEC} increasing"));
    for ending in [", no two the same.", " (no ties).", ", shortest first."] {
        assert!(spec_of(&format!("{array}{ending}"), "3\n1 2 3").contains("# unmet"), "{ending}");
    }
    for gloss in
        ["a divisor of $n$", "the size of the board, a power of two", "the width, below $n$"]
    {
        let spec = spec_of(&format!("{first} an integer $k$ ($1 ≤ k ≤ 9$) — {gloss}."), "4\n2");
        assert!(spec.contains("# unmet"), "{gloss}");
    }
}

#[test]
fn a_guarantee_counts_in_a_note_too() {
    let note = "## Note\n\nIt is guaranteed that all $a_i$ are distinct.\n";
    let page = with_sample(&format!("## Input\n\n{ARRAY}"), "3\n1 2 3") + note;
    assert_spec(&page, &format!("{ARRAY_SPEC} distinct"));
}

#[test]
fn each_real_has_its_own_decimals() {
    assert_described(
        "The only line has two real numbers $x$ and $y$ ($0 ≤ x, y ≤ 9$). $x$ has at most $5$ \
         digits after the decimal point. $y$ has at most $2$ digits after the decimal point.",
        "0.5 1.5",
        "x: real(0..=9, 5), y: real(0..=9, 2)",
    );
}

#[test]
fn both_arrays_are_meant() {
    assert_described(
        &format!(
            "{ARRAY} The third line has $n$ integers $b_i$ ($1 ≤ b_i ≤ 9$). Both arrays are sorted."
        ),
        "2\n1 2\n3 3",
        &format!("{ARRAY_SPEC} sorted\nb: [1..=9; n] sorted"),
    );
}

#[test]
fn unequal_ends_of_a_chain_have_both_its_bounds() {
    assert_described(
        r"The only line has three integers $n$, $u$ and $v$ ($2 ≤ n ≤ 9$, $1 ≤ u \ne v ≤ n$).",
        "3 1 2",
        "n: 2..=9, u: 1..=n, v: 1..=n\nrequire u != v",
    );
}

#[test]
fn a_sentence_that_restricts_nothing_leaves_no_line() {
    let sentences = [
        "Here $a_i$ is the height of the $i$-th tower.",
        "The numbers are separated by single spaces.",
        "Some of them may be equal.",
    ];
    assert_described(&format!("{ARRAY} {}", sentences.join(" ")), "3\n1 2 3", ARRAY_SPEC);
}

#[test]
fn a_number_is_read_whole_or_is_a_guess() {
    let spec_with = |bound| spec_of(&format!("The only line has an integer n ({bound})."), "2");
    for bound in [
        r"$1 \le n \le 200{,}000$",
        "1 ≤ n ≤ 2·10⁵",
        "1 <= n <= 2 * 10**5",
        "1 <= n <= 200'000",
        "1 <= n <= 200 000",
        "1 <= n <= 2e5",
        "1 <= n <= 0.2 million",
    ] {
        assert_eq!(spec_with(bound), "n: 1..=2e5\n", "{bound}");
    }
    for bound in ["1 <= n <= 200.000", "1 <= n <= 200k", r"$1 \le n \le 200\sqrt{7}$"] {
        let spec = spec_with(bound);
        assert!(spec.contains("# unmet: the bounds of n are guessed"), "{spec}");
        assert!(!spec.lines().any(|line| !line.starts_with('#') && line.contains("200")), "{spec}");
    }
}

#[test]
fn a_subtask_keeps_its_bounds_to_itself() {
    let subtask = "Subtask 1 (20 points): $n ≤ 3$";
    let spec = format!("{ARRAY_SPEC}\n# subtask: {subtask}");
    assert_described(&format!("{ARRAY}\n\n## Constraints\n\n- {subtask}"), "3\n1 2 3", &spec);
}

#[test]
fn a_figure_of_speech_changes_no_alphabet() {
    let prose = "A big number is given.\n\n## Input\n\n\
        The only line has a string $s$ ($1 ≤ |s| ≤ 9$) of digits.";
    assert_spec(&with_sample(prose, "123"), "s: string(1..=9, \"0-9\")");
}

#[test]
fn distinct_across_two_arrays() {
    assert_described(
        "The first line has $n$ and $m$ ($1 ≤ n, m ≤ 9$). \
         The second line has $n$ integers $a_i$ ($1 ≤ a_i ≤ 99$). \
         The third line has $m$ integers $b_j$ ($1 ≤ b_j ≤ 99$). All $a_i$ and $b_j$ are distinct.",
        "2 1\n1 2\n3",
        "n: 1..=9, m: 1..=9\na: [1..=99; n] distinct\nb: [1..=99; m] distinct outside a",
    );
}

#[test]
fn distinct_is_about_the_numbers_that_it_stands_before() {
    assert_described(
        "The first line has $n$ and $m$ ($1 ≤ n, m ≤ 9$). \
         The second line has $n$ distinct positive integers not exceeding $50$.",
        "2 3\n1 2",
        "n: 1..=9, m: 1..=9\na: [1..=50; n] distinct",
    );
}

#[test]
fn strings_of_one_length_and_balanced_brackets() {
    assert_described(
        "The first line has a string $s$ ($1 ≤ |s| ≤ 9$) of lowercase letters. The second line \
         has a string $t$ of lowercase letters. $s$ and $t$ have the same length.",
        "ab\ncd",
        "s: string(1..=9, \"a-z\")\nt: string(len(s), \"a-z\")",
    );
    assert_described(
        "The only line has a regular bracket sequence $s$ ($2 ≤ |s| ≤ 20$).",
        "(())",
        "s: string(2..=20, \"()\") balanced",
    );
}

#[test]
fn a_diagonal_and_a_chain() {
    assert_described(
        "The first line has $n$ ($1 ≤ n ≤ 9$). Each of the next $n$ lines has $n$ integers \
         $d_{i,j}$ ($0 ≤ d_{i,j} ≤ 9$, $d_{i,i} = 0$, $d_{i,j} = d_{j,i}$).",
        "2\n0 4\n4 0",
        "n: 1..=9\nmatrix(n, n, 0..=9) diagonal 0 symmetric",
    );
    assert_described(
        "The first line has $n$ and $x$ ($2 ≤ n ≤ x ≤ 99$). The second line has $n$ integers \
         $a_1, …, a_n$ ($0 = a_1 < a_2 < … < a_n = x$).",
        "3 5\n0 2 5",
        "n: 2..=99, x: n..=99\na: [0..=x; n] increasing starting 0 ending x",
    );
}

#[test]
fn a_line_may_be_described_by_its_letters_or_as_a_permutation() {
    assert_described(
        "The first line has $n$ and $m$ ($1 ≤ n, m ≤ 9$). Each of the next $n$ lines has $m$ \
         characters `.` and `#`. The last line has a permutation of the integers from $1$ to $n$.",
        "2 3\n.#.\n...\n2 1",
        "n: 1..=9, m: 1..=9\ngrid(n, m, \"#.\")\na: permutation(n)",
    );
}

fn leetcode(legend: &str, input: &str, constraints: &[&str]) -> String {
    let constraints = constraints.join("\n");
    format!(
        "{legend}\n\nExample 1:\n\nInput: {input}\nOutput: 1\n\nConstraints:\n\n{constraints}\n"
    )
}

#[test]
fn what_is_given_counts_up_to_what_is_returned() {
    let legend = "Given an array `nums` of distinct integers, return it in decreasing order.";
    let bounds = ["`1 <= nums.length <= 9`", "`1 <= nums[i] <= 99`"];
    let spec = "format leetcode\nnums: [1..=99; 1..=9] distinct";
    assert_spec(&leetcode(legend, "nums = [2,1]", &bounds), spec);
}

#[test]
fn words_and_sorted_rows_keep_one_length() {
    let words = ["`1 <= a.length, n <= 9`", "`n == a[i].length`", "`a[i]` consists of digits."];
    let spec = "format leetcode\nlet n: 1..=9\na: [string(n, \"0-9\"); 1..=9]";
    assert_spec(&leetcode("Count.", r#"a = ["12","34"]"#, &words), spec);

    let rows = [words[0], words[1], "`1 <= a[i][j] <= 9`", "`a[i]` is sorted."];
    let spec = "format leetcode\nlet n: 1..=9\na: [[1..=9; n] sorted; 1..=9]";
    assert_spec(&leetcode("Count.", "a = [[1,2],[3,4]]", &rows), spec);

    let unnamed = ["`1 <= a.length, a[i].length <= 9`", words[2], "`a[i].length == a[j].length`"];
    let spec = imported(&leetcode("Count.", r#"a = ["12","34"]"#, &unnamed));
    assert!(spec.read("cases/p/input.spec").contains("# unmet: `a[i].length == a[j].length`"));
}

#[test]
fn a_call_is_not_bounded_by_the_wrong_side_of_a_matrix() {
    let statement = "Implement `Sheet(int[][] grid)` and `int at(int col)`.\n\nExample 1:\n\n\
        Input\n[\"Sheet\",\"at\"]\n[[[[1,2],[3,4]]],[1]]\nOutput\n[null,2]\n\nConstraints:\n\n\
        - `m == grid.length`\n- `n == grid[i].length`\n- `1 <= m, n <= 9`\n- `0 <= col < n`\n";
    let spec = imported(statement).read("cases/p/input.spec");
    assert!(spec.contains("# unmet: `0 <= col < n`") && !spec.contains("len(grid)"), "{spec}");
}

#[test]
fn a_design_problem_has_a_spec_of_its_calls() {
    let statement = r#"Implement a counter.

- `Counter(int start)` makes one.
- `void add(int x)` adds `x`.
- `int get()` returns the total.

Example 1:

Input
["Counter","add","get"]
[[1],[2],[]]
Output
[null,null,3]

Constraints:

- `0 <= start <= 9`
- `1 <= x <= 100`
- At most `50` calls will be made to `add` and `get`.
"#;
    assert_spec(
        statement,
        "format calls\n\"Counter\", start: 0..=9\nrepeat 1..=50 {\n  choice {\n    \
         \"add\", x: 1..=100\n    \"get\"\n  }\n}",
    );
}
