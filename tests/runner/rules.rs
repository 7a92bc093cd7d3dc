//! The rules that a statement gives for its output, `several_answers`, and `judge test --save`.

use predicates::str::contains;

use crate::common::{Sandbox, assert_each_ruled};

/// The rules in problem.toml, each after its sentence.
fn rules_of(output_section: &str) -> String {
    rules_with_answer(output_section, "YES 0.5")
}

fn rules_with_answer(output_section: &str, answer: &str) -> String {
    let sandbox = Sandbox::workspace();
    let samples = format!("```input1\n2\n```\n\n```output1\n{answer}\n```\n");
    sandbox.write("page.md", format!("# P\n\n## Output\n\n{output_section}\n\n{samples}"));
    sandbox.judge("import page.md --name p --lang py").assert().success();
    let settings = sandbox.read("cases/p/problem.toml");
    settings.find("# ").map_or("", |start| &settings[start..]).to_owned()
}

#[test]
fn a_stated_rule_is_set_under_its_sentence() {
    let stated = [
        ("An absolute or relative error of $10^{-6}$ is allowed.", "tolerance = 1e-6"),
        ("The absolute error must be at most $0.001$.", "abs_tolerance = 1e-3"),
        ("Print at least 5 digits after the decimal point.", "abs_tolerance = 1e-5"),
        ("You may print each letter in any case.", "ignore_case = true"),
        ("If there are several answers, print any of them.", "several_answers = true"),
        ("Print the number of moves you want to make.", "several_answers = true"),
        ("Print the pairs in any order.", "several_answers = true"),
        ("Print any positive integer $x$ such that $x$ divides $n$.", "several_answers = true"),
        ("Ties may be broken arbitrarily.", "several_answers = true"),
        ("The judge is case-insensitive, so `yes` is also accepted.", "ignore_case = true"),
        ("Any answer with an error less than $10^{-5}$ will be accepted.", "abs_tolerance = 1e-5"),
        (
            "The case of letters does not matter (so `yes` will also be accepted).",
            "ignore_case = true",
        ),
        ("Letter case does not matter.", "ignore_case = true"),
        ("Find any way to seat the guests.", "several_answers = true"),
        ("Если ответов несколько, выведите любой.", "several_answers = true"),
        (
            r"An answer is accepted if $\frac{|a - b|}{\max(1, |b|)} \le 10^{-6}$.",
            "tolerance = 1e-6",
        ),
        ("Write the answer to the file `out.txt`.", "output_file = \"out.txt\""),
        (
            "This is an interactive problem.",
            "interactive = true\n\n[group.\"sample-*\"]\ntranscript = true",
        ),
    ];
    for (sentence, setting) in stated {
        assert_eq!(rules_of(sentence), format!("# {sentence}\n{setting}\n"));
    }
}

#[test]
fn a_sentence_that_only_sounds_like_a_rule_loosens_nothing() {
    let sentences = [
        "If there are several answers, print the smallest one.",
        "Print the least cost of any route.",
        "In either case, print a newline after it.",
        "You may not print the letters in any case.",
        "Print the string, leaving each letter upper or lower case as it was.",
        "Print the array that results from applying the swaps in any order.",
        "Print them sorted, not in any order.",
        "Print the number of errors within the first 5 lines.",
        "If you cannot find any such $x$, print $-1$.",
        "Print the least time if the jobs can be done in any order.",
        "Print the number of pairs. The order of the two in a pair does not matter.",
        "Find a way to cut the rope that gains the most.",
        "Find any way to seat the guests. If there are several, print the smallest of them.",
        "The relative error must be at most 0.01%.",
        "Its relative error must be at most $10^{-2}$ and its absolute error at most $10^{-6}$.",
        "Print the words in case-insensitive order.",
        "If several have won, print whichever has the lowest index.",
        "Print any numbers that are left, in ascending order.",
        "Print the cost of buying the items in any order.",
        "Print the number of pairs with difference at most $0.01$.",
        "Any extra whitespace is allowed.",
        "It is an interactive game for two.",
        "Ann wants to write her notes to the file notes.txt, but cannot.",
    ];
    for sentence in sentences {
        assert_eq!(rules_of(sentence), "", "{sentence}");
    }
}

#[test]
fn a_stated_error_comes_before_a_number_of_digits() {
    let error = "Its absolute error must not exceed $10^{-6}$.";
    let section = format!("Print at least $2$ digits after the decimal point. {error}");
    assert_eq!(rules_of(&section), format!("# {error}\nabs_tolerance = 1e-6\n"));
}

#[test]
fn a_heading_may_name_a_file() {
    let sandbox = Sandbox::workspace();
    let page = "## INPUT FORMAT (file hay.in):\n\nA number.\n\n## OUTPUT FORMAT (file hay.out):\n\n\
        The same.\n\n```input1\n2\n```\n\n```output1\n2\n```\n";
    let shown = sandbox.write("page.md", page).judge("import page.md --name p --lang py").assert();
    shown.stderr(contains("input_file = \"hay.in\"")).stderr(contains("output_file = \"hay.out\""));
}

#[test]
fn an_example_may_say_that_the_order_is_free() {
    let sandbox = Sandbox::workspace();
    let page = "Return the even numbers.\n\nExample 1:\n\nInput: nums = [4,1,2]\nOutput: [4,2]\n\
        Explanation: The order of the output does not matter.\n";
    sandbox.write("page.md", page).judge("import page.md --name p --lang py").assert().success();
    assert!(sandbox.read("cases/p/problem.toml").contains("any_order = true"));
}

#[test]
fn a_rule_that_the_answers_speak_against_is_not_set() {
    for (sentence, answer) in [
        ("Letter case does not matter.", "Zorro"),
        ("Print the towns in any order.", "7"),
        ("Print the sum with at least $3$ decimal digits.", "120"),
    ] {
        assert_eq!(rules_with_answer(sentence, answer), "", "{sentence}");
    }
}

#[test]
fn a_construction_has_several_answers_if_it_is_printed() {
    let sentence = "Find a permutation such that neighbours differ by two or more.";
    assert!(rules_with_answer(sentence, "2 4 1 3").ends_with("several_answers = true\n"));
    assert_eq!(rules_with_answer(sentence, "4"), "");
    assert_eq!(rules_with_answer("Find an array $b$ such that $b_i = 2 a_i$.", "2 4"), "");
}

#[test]
fn code_within_a_line_hides_nothing_after_it() {
    let rules = rules_of("```abc``` is a word.\n\nYou may print each letter in any case.");
    assert!(rules.ends_with("ignore_case = true\n"), "{rules}");
}

fn echoing() -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p.py", "print(input())");
    sandbox
}

#[test]
fn several_answers_leave_a_differing_output_unjudged() {
    let sandbox = echoing();
    sandbox.write("cases/p/problem.toml", "several_answers = true");
    sandbox.case("p/1", "a", "a").case("p/2", "b", "c").case("p/3", "", "c");
    let wanted = [("AC", ""), ("RAN", "several answers"), ("RE", "")];
    assert_each_ruled(&sandbox.cases("test"), &wanted);
    let report = sandbox.judge("test p --case 2").assert();
    report.stdout(contains("an answer")).stdout(contains("new p --helper checker"));

    sandbox.write("cases/p/checker.py", "raise SystemExit(1)");
    assert_each_ruled(&sandbox.cases("test p --case 2"), &[("WA", "")]);
}

#[test]
fn stress_passes_nothing_that_it_cannot_judge() {
    let sandbox = Sandbox::workspace();
    sandbox.write("solutions/p/main.py", "print(1)").write("solutions/p/brute.py", "print(2)");
    sandbox.write("cases/p/problem.toml", "several_answers = true");
    sandbox.write("cases/p/input.spec", "n: 1..=9");
    assert_eq!(sandbox.json("stress p --runs 3")["verdict"], "RAN");
}

#[test]
fn the_setting_of_a_hint_can_be_saved() {
    let sandbox = echoing();
    let own = "# Mine\r\nabs_tolerance = 0\r\nignore_case = false # so far\r\n[group.big]\r\n";
    sandbox.write("cases/p/problem.toml", own).case("p/1", "Yes", "YES");
    let hint = sandbox.cases("test")[0]["hint"].to_string();
    assert!(hint.contains("ignore_case = true"), "{hint}");

    sandbox.judge("test p --ignore-case --tolerance 1e-6 --save").assert().success();
    assert_eq!(
        sandbox.read("cases/p/problem.toml"),
        "ignore_case = true # so far\r\n# Mine\r\ntolerance = 1e-6\r\n[group.big]\r\n"
    );
    assert_each_ruled(&sandbox.cases("test"), &[("AC", "")]);
}

#[test]
fn save_needs_a_setting_and_one_problem() {
    let sandbox = echoing();
    sandbox.write("solutions/q.py", "print(1)").case("p/1", "1", "1").case("q/1", "1", "1");
    sandbox.judge("test p --save").assert().code(2).stderr(contains("nothing to save"));
    sandbox.judge("test --any-order --save").assert().code(2).stderr(contains("name one"));
    assert!(!sandbox.path("cases/p/problem.toml").exists());
}
