//! `judge draft`, with a script that stands in for the assistant.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::process::Output;

use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::prelude::PredicateBooleanExt;
use predicates::str::contains;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};

use crate::common::Sandbox;

const DOUBLES: &str = "read x; echo $((x + x))";
const WRONG: &str = "echo 77";
const SPINS: &str = "for i in $(seq 9999); do for j in $(seq 9999); do :; done; done";
const CTRL_D: &str = "\x04";

/// The assistant keeps its prompts in `log/`, and gives these programs in turn.
fn assisted_by(programs: &[&str]) -> Sandbox {
    let sandbox = unassisted();
    sandbox.new_folder("log");
    for (number, program) in programs.iter().enumerate() {
        sandbox.write(&format!("replies/{number}"), reply_with(program));
    }
    set_assistant(
        &sandbox,
        r#"n=$(ls "$1/log" | wc -l); cat > "$1/log/$((n))"; cat "$1/replies/$((n))""#,
    );
    sandbox
}

fn unassisted() -> Sandbox {
    let sandbox = Sandbox::quick();
    sandbox.write("cases/p/statement.md", "Double x. Mind the {spec} and {task}.\n");
    sandbox.write("cases/p/input.spec", "x: 1..=99\n# unmet: x is not 13.\n");
    sandbox.case("p/sample-1", "4\n", "8\n").case("p/sample-2", "21\n", "42\n");
    sandbox.case("p/found-1", "45\n", "90\n");
    sandbox.case("p/secret", "31\n", "62\n").write("solutions/p/main.sh", "echo my mistake");
    sandbox
}

fn set_assistant(sandbox: &Sandbox, script: &str) {
    sandbox.write("ask.sh", script);
    sandbox.append_to("judge.toml", "[defaults]\nassistant = 'sh ask.sh {root}'\n");
}

fn reply_with(program: &str) -> String {
    format!("Here it is:\n\n```sh\n{program}\n```\n")
}

fn draft(sandbox: &Sandbox, wanted: &str) -> Assert {
    sandbox.judge(&format!("draft p {wanted} --yes")).assert()
}

/// Runs it on a terminal, on which `keys` are typed.
fn typing(keys: &str, mut judge: std::process::Command) -> Assert {
    let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
    grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
    let path = ptsname(&master, Vec::new()).unwrap().into_string().unwrap();
    let terminal = File::options().read(true).write(true).custom_flags(libc::O_NOCTTY).open(path);
    let (mut master, terminal) = (File::from(master), terminal.unwrap());
    master.write_all(keys.as_bytes()).unwrap();
    judge.stdin(terminal.try_clone().unwrap()).stderr(terminal);
    let reader = std::thread::spawn(move || {
        let mut screen = Vec::new();
        // It ends in an error, once the other side is closed.
        let _ = std::io::copy(&mut master, &mut screen);
        screen
    });
    let output = judge.output().unwrap();
    drop(judge);
    Output { stderr: reader.join().unwrap(), ..output }.assert()
}

#[test]
fn the_prompt_has_the_problem_and_nothing_of_the_users() {
    let sandbox = assisted_by(&[&format!("# judge: expect WA\n{DOUBLES}")]);
    sandbox
        .write("solutions/_template.py", "my mistake")
        .write("solutions/_template.rs", "my mistake");
    let told = draft(&sandbox, "brute").success().stdout("made solutions/p/brute.sh\n");
    told.stderr(
        contains("go to `sh ask.sh").and(contains("AtCoder forbid")).and(contains(DOUBLES)),
    );
    let prompt = sandbox.read("log/0");
    for part in
        ["Mind the {spec} and {task}.", "```\n21\n```", "```\n42\n```", "90", "x: 1..=99", "main()"]
    {
        assert!(prompt.contains(part), "{part} is not in {prompt}");
    }
    assert!(!prompt.contains("my mistake") && !prompt.contains("62"));
    assert_eq!(sandbox.read("solutions/p/brute.sh"), format!("# judge: draft\n\n{DOUBLES}\n"));

    sandbox.write("solutions/p/main.sh", DOUBLES);
    for command in ["test", "check p --duration 1s", "stress p --runs 3", "bundle p"] {
        sandbox.judge(command).assert().success();
    }
    assert_eq!(sandbox.count_entries("log"), 1);
}

#[test]
fn a_failing_draft_is_asked_for_again_with_the_reason_twice_at_most() {
    let sandbox = assisted_by(&[WRONG, "echo lost >&2; exit 3", DOUBLES]);
    draft(&sandbox, "brute").success().stderr(contains("draft 2 of 3 will not do: it gets RE"));
    let [first, second, third] = [0, 1, 2].map(|number| sandbox.read(&format!("log/{number}")));
    assert!(second.starts_with(&first) && second.contains(WRONG));
    assert!(
        second.contains("WA on sample 1: line 1: expected 8, got 77") && third.contains("\nlost\n")
    );

    let sandbox = assisted_by(&[WRONG, WRONG, WRONG, DOUBLES]);
    draft(&sandbox, "brute").code(1).stderr(contains("no draft passed the samples"));
    let entries = ["log", "solutions/p", "../tmp"].map(|folder| sandbox.count_entries(folder));
    assert_eq!(entries, [3, 1, 0]);
}

#[test]
fn a_brute_force_may_be_too_slow_for_some_samples_but_not_for_all() {
    let sandbox = assisted_by(&[SPINS, &format!("read x; [ $x = 4 ] && {SPINS}; echo $((x + x))")]);
    sandbox.write("cases/p/problem.toml", "time_limit = '200ms'");
    let told = contains("on every sample").and(contains("passes 2 samples, and is too slow for 1"));
    draft(&sandbox, "brute").success().stderr(told);
}

#[test]
fn a_checker_must_accept_the_answers_and_reject_spoilt_ones() {
    let of_format = r#"grep -Eq '^-?[0-9]+$' "$2""#;
    let sandbox = assisted_by(&["exit 1", "exit 0", of_format]);
    let flaws = [
        "does not accept the answer of sample 1",
        "accepts nonsense",
        "does not test a changed value",
    ];
    flaws.iter().fold(draft(&sandbox, "checker").code(1), |run, it| run.stderr(contains(*it)));

    let sandbox =
        assisted_by(&[r#"cmp "$2" "$3""#, r#"read x < "$1"; [ "$(cat "$2")" = $((x + x)) ]"#]);
    sandbox.write("cases/p/problem.toml", "several_answers = true");
    draft(&sandbox, "checker")
        .success()
        .stdout("made cases/p/checker.sh\n")
        .stderr(contains("1 of 3"));
    assert!(
        sandbox.read("log/0").contains("fn reject") || sandbox.read("log/0").contains("def reject")
    );
}

#[test]
fn a_validator_is_asked_for_the_unmet_lines_and_must_accept_the_samples() {
    let sandbox = assisted_by(&["read x; [ $x = 4 ] || { echo odd >&2; exit 1; }", "exit 0"]);
    draft(&sandbox, "validator").success().stderr(contains("it rejects sample 2: odd"));
    assert!(sandbox.read("log/0").contains("\n- x is not 13.\n"));
    assert_eq!(sandbox.read("cases/p/validator.sh"), "# judge: draft\n\nexit 0\n");
}

#[test]
fn an_interactor_must_play_the_sample_and_gets_inputs_to_go_with_it() {
    let interactor = r#"read size seed < "$1"; echo $seed; read said; [ "$said" = "! $seed" ]"#;
    let lenient = "echo 1; read said";
    let sandbox = assisted_by(&["exit 1", "exit 0", lenient, interactor]);
    sandbox
        .write("cases/q/problem.toml", "interactive = true\n[group.'sample-*']\ntranscript = true");
    sandbox.write("cases/q/statement.md", "Say it again.").case("q/sample-1", "1\n", "\n! 1\n");
    let flaws = ["does not accept the contestant's", "lines are not the judge's", "any last value"];
    let drafting = || sandbox.judge("draft q interactor --yes").assert();
    flaws.iter().fold(drafting().code(1), |run, it| run.stderr(contains(*it)));
    drafting().success().stdout(contains("made cases/q/input.spec"));
    sandbox.write("solutions/q/main.sh", "read x; echo ! $((x % 1000))");
    let found = sandbox.json("stress q --seed 1 --runs 200");
    assert_eq!((&found["input"], &found["confirmed"]), (&"1 1000\n".into(), &false.into()));
}

#[test]
fn nothing_is_sent_where_no_draft_could_be_used_and_nothing_is_replaced() {
    let sandbox = assisted_by(&[DOUBLES]);
    draft(&sandbox, "interactor").code(2).stderr(contains("set interactive = true"));
    for (wanted, path) in [("brute", "solutions/p/Brute.bin"), ("checker", "cases/p/checker.sh")] {
        sandbox.write(path, "# judge: draft\nedited");
        draft(&sandbox, wanted).code(2).stderr(contains(format!("remove {path}")));
    }
    sandbox.write("cases/p/statement.md", "x".repeat(300_000));
    draft(&sandbox, "validator").code(2).stderr(contains("over the limit of 256 KB"));
    sandbox.delete("cases/p/statement.md");
    draft(&sandbox, "validator")
        .code(2)
        .stderr(contains("paste its text into cases/p/statement.md"));
    assert_eq!(sandbox.count_entries("log"), 0);

    let sandbox = unassisted();
    sandbox.write("reply", reply_with(DOUBLES));
    set_assistant(&sandbox, r#"echo mine > "$1/solutions/p/brute.sh"; cat "$1/reply""#);
    draft(&sandbox, "brute").code(2).stderr(contains("has its brute force already"));
    assert_eq!(sandbox.read("solutions/p/brute.sh"), "mine\n");
}

#[test]
fn a_broken_assistant_gets_a_clear_error_and_leaves_nothing() {
    for (script, error) in [
        ("touch litter; echo no key >&2; exit 4", "exit code 4"),
        (
            "ls; echo I see no file.",
            "the reply has no code; try again, or try another model. It says: I see",
        ),
        ("exit 0", "the reply is empty"),
        ("yes | head -c 9000000", "printed over 1 MB"),
        (r#"sleep 30 & echo $! > "$1/pid"; wait"#, "raise assistant_time_limit"),
    ] {
        let sandbox = unassisted();
        set_assistant(&sandbox, script);
        let hangs = script.starts_with("sleep");
        sandbox.append_to("judge.toml", if hangs { "assistant_time_limit = '500ms'" } else { "" });
        let before = sandbox.write("pid", "none").all_paths();
        draft(&sandbox, "brute").code(2).stderr(contains(error));
        assert_eq!(sandbox.all_paths(), before);
        assert!(!sandbox.path(&format!("/proc/{}/cwd", sandbox.read("pid").trim())).exists());
    }
    let sandbox = unassisted();
    sandbox.append_to("judge.toml", "[defaults]\nassistant = 'no-such-assistant -m x'");
    draft(&sandbox, "brute")
        .code(2)
        .stderr(contains("cannot find the assistant `no-such-assistant`"));
}

#[test]
fn nothing_is_sent_or_run_unless_the_user_agrees() {
    let sandbox = assisted_by(&[]);
    let program = format!("touch '{}' # \x1b[2J\n{DOUBLES}", sandbox.path("ran").display());
    sandbox.write("replies/0", reply_with(&program)).write("replies/1", reply_with(&program));
    let done = || (sandbox.count_entries("log"), sandbox.path("ran").exists());
    let piped = sandbox.judge("draft p brute").write_stdin("y\ny\n").assert();
    piped.code(2).stderr(contains("no terminal").and(contains("--yes")));
    typing("\n", sandbox.process("draft p brute")).code(1).stderr(contains("Send them?"));
    assert_eq!(done(), (0, false));
    let shown = contains(DOUBLES).and(contains("Run it?")).and(contains("\x1b[2J").not());
    typing("y\nno\n", sandbox.process("draft p brute")).code(1).stderr(shown);
    assert_eq!((done(), sandbox.count_entries("solutions/p")), ((1, false), 1));
    typing("y\nYes\n", sandbox.process("draft p brute")).success();
    assert_eq!(done(), (2, true));
}

#[test]
fn with_no_assistant_the_prompt_is_printed_and_the_reply_is_piped_in() {
    let sandbox = unassisted();
    let piping = |reply: &str, flag| {
        sandbox.judge(&format!("draft p brute {flag}")).write_stdin(reply).assert()
    };
    let asked = piping("", "").code(2).stdout(contains("Double x.")).stderr(contains("no reply"));
    let prompt = String::from_utf8_lossy(&asked.get_output().stdout);
    piping(&prompt, "--yes").code(2).stderr(contains("that is the prompt itself"));
    piping(&reply_with(DOUBLES), "").code(2).stderr(contains("nothing was run"));
    piping(&reply_with(WRONG), "--yes").code(1).stdout(contains("expected 8, got 77"));
    piping(&format!("\u{FEFF}{}", reply_with(DOUBLES).replace('\n', "\r\n")), "--yes").success();
    assert_eq!(sandbox.read("solutions/p/brute.sh"), format!("# judge: draft\n\n{DOUBLES}\n"));
}

#[test]
fn on_a_terminal_the_reply_is_pasted_or_taken_from_the_clipboard() {
    let sandbox = unassisted();
    sandbox.write("reply", reply_with(DOUBLES));
    let root = sandbox.path("").display().to_string();
    sandbox.write_script("bin/wl-copy", &format!("cat > '{root}/copied'"));
    sandbox.write_script("bin/wl-paste", &format!("cat '{root}/reply'"));
    let mut judge = sandbox.process("draft p brute");
    judge.env("PATH", format!("{root}/bin:{}", std::env::var("PATH").unwrap()));
    // The second reply comes in place of an answer, and the third from the clipboard.
    let wrong = reply_with(WRONG);
    let keys = format!("y\n{wrong}{CTRL_D}y\n{wrong}{CTRL_D}y\nn\n\n{CTRL_D}y\n");
    typing(&keys, judge).success().stdout(contains("got 77").and(contains("made")));
    assert!(sandbox.read("copied").contains("Double x."));
}
