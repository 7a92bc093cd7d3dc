//! `judge import` of statements, as each site's page comes out of the clipboard.

use predicates::prelude::*;
use predicates::str::contains;

use crate::common::Sandbox;

/// Imports a statement as the problem `p`, and asserts each sample's input and output.
#[track_caller]
pub fn assert_takes(statement: &str, samples: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::workspace();
    sandbox.judge("import - --name p").write_stdin(statement).assert().success();
    let read = |number: usize, part| sandbox.read(&format!("cases/p/sample-{number}.{part}"));
    let listed = sandbox.json("list");
    assert_eq!(listed["problems"][0]["cases"].as_array().unwrap().len(), samples.len());
    for (number, (input, output)) in (1..).zip(samples) {
        assert_eq!(read(number, "in"), *input);
        assert_eq!(read(number, "out"), *output);
    }
    sandbox
}

#[test]
fn hackerrank() {
    let page = "\
        Pair Up\n\nInput Format\n\nOne number.\n\nOutput Format\n\nA table.\n\n\
        Sample Input 0\n\n2\n\n7\u{a0}8\n\nSample Output 0\n\n1 2\n\n3 -1\n\nExplanation 0\n\n\
        The first is 1.\n\nimage\n\nSample Input 1\n\nSTDIN   Function\n-----   --------\n\
        3       n = 3\n1 2 3   a = [1, 2, 3]\nSample Output 1\n\n6\n\n7\n\n\
        The picture below shows all the ways to do it.\n\n1\n";
    let sandbox = assert_takes(page, &[("2\n7 8\n", "1 2\n3 -1\n"), ("3\n1 2 3\n", "6\n7\n")]);
    assert_eq!(sandbox.read("cases/p/statement.md"), page);
    sandbox.judge("import -").write_stdin(page).assert().stdout(
        contains("imported pair-up")
            .and(contains("3 -1"))
            .and(contains("a guess: it was cut before \"The picture")),
    );
}

#[test]
fn leetcode() {
    let samples =
        [("m = 1, s = \"a b\"\n", "[[0]]\n"), ("grid = [[1,2],\n[3,4]]\n", "[[0,3],\n[2,1]]\n")];
    let page = "\
        9. Hop\nEasy\nReturn it.\n\n\u{a0}\n\nExample 1:\n\nInput: m = 1, s = \"a b\"\n\
        Output: [[0]]\nExplanation: There is one square.\nExample 2:\n\n\n\
        Input: grid = [[1,2],\n  [3,4]]\n\nOutput: [[0,3],\n[2,1]]\n\nSeen this before?\n\
        Constraints:\n\n1 <= m\n";
    let settings = assert_takes(page, &samples).read("cases/p/problem.toml");
    assert!(settings.contains("compare = \"json\""), "{settings}");
    let markdown = "\
        # Hop\n**Example 1:**\n\n![](a.png)\n```\nInput: m = 1, s = \"a b\"\nOutput: [[0]]\n\
        ```\n\n**Example 2:**\n\n> **Input:** grid = \\[\\[1,2\\],\n[3,4]]\n\
        > **Output:** [[0,3],\n[2,1]]\n";
    assert_takes(markdown, &samples);
}

#[test]
fn codeforces() {
    let page = "\
        B. Two Hops\ntime limit per test\n1.5 seconds\nmemory limit per test512 megabytes\n\
        input\nstandard input\noutput\nstandard output\nInput\nThe first line has t.\nOutput\n\
        Print a word.\nExamples\nInputCopy\n2\n\n# #\n...\nOutputCopy\nYES\nNO\ninput\nCopy\n0\n\
        output\nCopy\nNo way to get there\nNote\nIn the first test, go left.\n";
    let samples = [("2\n\n# #\n...\n", "YES\nNO\n"), ("0\n", "No way to get there\n")];
    let sandbox = assert_takes(&page.replace('\n', "\r\n"), &samples);
    let settings = r#"title = "B. Two Hops"
time_limit = "1500ms"
memory_limit = "512MB"
compare = "tokens"
"#;
    assert_eq!(sandbox.read("cases/p/problem.toml"), settings);
}

#[test]
fn atcoder() {
    let page = "\
        C - Hops\nTime Limit: 3 sec / Memory Limit: 1024 MiB\nInput\nN\nOutput\nPrint it.\n\
        Sample Input 1Copy\nCopy\n3\n1 2\nSample Output 1Copy\nCopy\n4\n\
        He can hop twice, as follows:\n\n1 2\n入力例 2\nCopy\n5\n出力例 2\nCopy\nYes\n右に進みます。\n";
    let sandbox = assert_takes(page, &[("3\n1 2\n", "4\n"), ("5\n", "Yes\n")]);
    assert!(sandbox.read("cases/p/problem.toml").contains("\"3s\""));
}

#[test]
fn kattis_however_its_table_is_copied() {
    let head = "Add\nInput\nTwo lines.\nSample Input 1\tSample Output 1";
    let samples = [("2\n5 6\n", "11\n")];
    for table in [
        "\n2\n5 6\n\n\t\n\n11\n",
        "\n\n2\n5 6\n\n11\n",
        "\n2\t11\n5 6\t\n",
        "\n2\n5 6\n11\n",
        " |\n|---|---|\n| 2<br>5 6 | 11 |\n",
    ] {
        assert_takes(&format!("{head}{table}"), &samples);
    }
    assert_takes("Sample Input 1    Sample Output 1\n2                 11\n5 6\n", &samples);
    let unclear = "Add\nSample Input 1\tSample Output 1\n2\n5 6\n11\n";
    Sandbox::workspace()
        .judge("import -")
        .write_stdin(unclear)
        .assert()
        .stdout(contains("nothing shows where its input ends"));
}

#[test]
fn labels_in_other_words_and_languages() {
    for page in [
        "Sample Input 1\nCopy\n1\n2\nOutput for Sample Input 1\nCopy\n3\n4\n\
         Explanation of Output for Sample Input 1\n5\n",
        "SAMPLE INPUT (file a.in)\n1\n2\nOUTPUT FORMAT\n5\nSAMPLE OUTPUT (file a.out)\n3\n4\n",
        "예제 입력 1 복사\n1\n2\n예제 출력 1 복사\n3\n4\n출처\n5\n",
        "输入输出样例\n输入 #1复制\n1\n2\n输出 #1复制\n3\n4\n说明/提示\n5\n",
        "サンプル1\n入力\n1\n2\n出力\n3\n4\n和です。\n制約\n",
        "Пример\nВходные данныеСкопировать\n1\n2\nВыходные данныеСкопировать\n3\n4\nПримечание\n5\n",
    ] {
        assert_takes(page, &[("1\n2\n", "3\n4\n")]);
    }
    let codechef = "Hop\nSample 1:\nInput\nOutput\n1\n2\n3\n4\nExplanation:\n";
    Sandbox::workspace()
        .judge("import -")
        .write_stdin(codechef)
        .assert()
        .code(2)
        .stderr(contains("--clipboard"));
}

#[test]
fn a_limit_is_read_whole_or_the_default_is_said_to_hold() {
    let import = |limits: &str| {
        let page = format!("Sum\n{limits}\nSample Input\n1\nSample Output\n2\n");
        Sandbox::workspace().judge("import -").write_stdin(page).assert().success()
    };
    for (limits, read) in [
        ("Time limit: 1,000 ms\nMemory limit: 65,536 KB", "1 s, 64 MB"),
        ("Time limit: 1 500 ms\nMemory limit: 65.536 kB", "1.5 s, 64 MB"),
        ("Time limit: 1,5 seconds\nMemory limit: 1024 mebibytes", "1.5 s, 1 GB"),
        ("No time limit exceeded.\nTime limit: 1 minute\nMemory limit: 0.5 GiB", "60 s, 512 MB"),
        ("Ограничение времени: 0,5 секунды\nОграничение памяти: 64 МБ", "500 ms, 64 MB"),
        ("时间限制：3000毫秒 空间限制：64MB", "3 s, 64 MB"),
        ("시간 제한\t메모리 제한\t제출\n3 초\t64 MB\t12", "3 s, 64 MB"),
    ] {
        import(limits).stdout(contains(read)).stderr(contains("default").not());
    }
    for limits in [
        "",
        "Time limit: 1 minute 30 seconds\nMemory limit: 64 megawords",
        "Time limit: 2000/1000 MS\nMemory limit: 64",
    ] {
        let notes = contains("time limit, so the default").and(contains("memory limit, so the"));
        import(limits).stderr(notes);
    }
}

#[test]
fn a_blank_line_of_a_sample_stays_or_its_loss_is_pointed_out() {
    let samples = [("2\n\nab\n", "1\n\n2\n")];
    assert_takes("Sample Input\n2\n\nab\nSample Output\n1\n\n2\n", &samples);
    let spaced = "Sample Input\n\n2\n\nab\n\nSample Output\n\n1\n\n2\n\nNote\n\n";
    assert_takes(&format!("{spaced}1 2\n3 4\n"), &samples);
    Sandbox::workspace()
        .judge("import - --name p")
        .write_stdin(spaced)
        .assert()
        .stdout(contains("blank lines were dropped"));
}

#[test]
fn a_fence_holds_exactly_the_sample() {
    let page = "\
        ## Sample Input\n\n```text\n  a\n\nNote\n```\n\n## Sample Output\n```\n\
        This line is the right output.\n\n1\n```\nAnd this explains it.\n";
    assert_takes(page, &[("  a\n\nNote\n", "This line is the right output.\n\n1\n")]);
    assert_takes(
        "Sample Input\n\n1\nSample Output\n\n    #\n   ##\n#####\n",
        &[("1\n", "    #\n   ##\n#####\n")],
    );
}

#[test]
fn text_with_no_sample_is_refused() {
    let sandbox = Sandbox::workspace();
    sandbox
        .judge("import -")
        .write_stdin("Input\nA number.\nOutput\nIts square.\n")
        .assert()
        .code(2)
        .stderr(contains("no sample was found"));
    sandbox
        .judge("import https://example.test/a")
        .assert()
        .code(2)
        .stderr(contains("fetches nothing"));
    assert_eq!(sandbox.count_entries("cases"), 0);
}

#[test]
fn data_that_looks_like_page_furniture_stays() {
    assert_takes(
        "Sample Input 0\n\n2\na.png\nSample Output 0\n\nb.jpg\ncopy\nExplanation 0\n",
        &[("2\na.png\n", "b.jpg\ncopy\n")],
    );
    assert_takes(
        "Example\nInputCopy\nCopy\n2\nCopy\nOutputCopy\nNote\n2\n",
        &[("Copy\n2\nCopy\n", "Note\n2\n")],
    );
    assert_takes("Example 1:\nInput: 3\n1 2 3\nOutput: 1\n4\n9\n", &[("3\n1 2 3\n", "1\n4\n9\n")]);
}

#[test]
fn a_short_explanation_is_cut_off_and_a_doubtful_line_is_pointed_out() {
    let page = |output| {
        let second = "Sample Input 2\n2\nSample Output 2\n4\nNote\n";
        format!("Yes or No\nSample Input 1\n1\nSample Output 1\n{output}\n{second}")
    };
    assert_takes(&page("3\nWe have 1+2=3."), &[("1\n", "3\n"), ("2\n", "4\n")]);
    for (output, doubt) in [
        ("Yes\nFor example,\n(1,2)", "cut before"),
        ("\nPrint an empty line.", "taken as empty"),
        ("", "came out empty"),
    ] {
        Sandbox::workspace()
            .judge("import -")
            .write_stdin(page(output))
            .assert()
            .stdout(contains(doubt));
    }
}

#[test]
fn problems_with_like_titles_stay_apart_and_a_mended_sample_stays_mended() {
    let sandbox = Sandbox::workspace();
    let paste = |title, input| {
        sandbox
            .judge("import -")
            .write_stdin(format!("{title}\nSample Input\n{input}\nSample Output\n1\n"))
            .assert()
            .success()
    };
    paste("The Best Time to Hop and Skip II", 1);
    paste("The Best Time to Hop and Skip III", 1)
        .stdout(contains("imported the-best-time-to-hop-and-2"));
    paste("Hop", 1);
    paste("Hop", 2).stdout(contains("imported hop-2"));
    sandbox.write("cases/hop/sample-1.in", "mended\n");
    paste("Hop", 1).stdout(contains("unchanged hop ")).stderr(contains("cases/hop/sample-1.in"));
}

#[test]
fn a_bracket_in_a_string_is_only_a_letter() {
    let page = "1. Open\nExample 1:\n\nInput: s = \"[a\"\nOutput: [\"[\",\"\\\\[b\"]\nThat is all.\n\
                Constraints:\n\n1 <= m\n";
    assert_takes(page, &[("s = \"[a\"\n", "[\"[\",\"\\\\[b\"]\n")]);
}

#[test]
fn a_missing_limit_is_noted_except_on_leetcode() {
    let pasted = "Sample Input 1\n1\nSample Output 1\n2\n";
    for (page, is_noted) in [(pasted, true), ("Example 1:\n\nInput: n = 1\nOutput: 2\n", false)] {
        let sandbox = Sandbox::workspace();
        let run =
            sandbox.write("page.txt", page).judge("import page.txt --name p").assert().success();
        let notes = String::from_utf8_lossy(&run.get_output().stderr);
        assert_eq!(notes.contains("the default holds"), is_noted, "{notes}");
    }
}
