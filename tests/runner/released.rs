//! What has been released keeps working: stored files, commands, flags, exit codes and JSON fields.
//!
//! For each release, tests/released/ holds a workspace as that judge stored it, and a record of what
//! it did there.

use std::collections::HashSet;
use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use crate::common::{Sandbox, repository};
use crate::fixtures::field_of_each;
use crate::listening;

const FIRST: &str = "tests/released/first";
const SECOND: &str = "tests/released/second";

/// Each stored file's path in the workspace, and where it lies. A manifest is stored under another
/// name, because `cargo package` leaves out a folder that holds a Cargo.toml.
fn stored_files(release: &str) -> Vec<(String, PathBuf)> {
    let root = repository(release).join("workspace");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            files.push((name.trim_end_matches(".stored").to_owned(), path));
        }
    }
    files
}

fn stored_workspace(release: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    for (name, stored) in stored_files(release) {
        sandbox.write(&name, fs::read(&stored).unwrap()).age(&name);
        fs::set_permissions(sandbox.path(&name), stored.metadata().unwrap().permissions()).unwrap();
    }
    sandbox
}

#[track_caller]
fn assert_stays_as_stored(sandbox: &Sandbox, release: &str) {
    for (name, stored) in stored_files(release) {
        let (before, now) = (fs::read_to_string(stored).unwrap(), sandbox.read(&name));
        let has_grown = name.ends_with("scores.jsonl") && now.starts_with(&before);
        assert!(now == before || has_grown, "{name} has become {now}");
    }
}

/// Each case of `echo` passes only under its own group's or problem's settings.
#[test]
fn the_first_workspace_is_judged_as_before_and_stays_as_it_is() {
    let sandbox = stored_workspace(FIRST);
    let verdicts = [
        "echo/copy AC",
        "guess/main AC",
        "sum/attempt-1 AC",
        "sum/attempt-2 SKIP",
        "sum/broken SKIP",
        "sum/brute AC",
        "sum/main AC",
        "sum/six WA",
        "sum/zero SKIP",
        "twice/main AC",
    ];
    assert_eq!(sandbox.verdicts("test"), verdicts);
    let cases = ["case", "close", "kattis/1", "loose/1", "rough/1"];
    assert_eq!(sandbox.case_names("test echo"), cases);
    let listed = &sandbox.json("list echo")["problems"][0];
    assert_eq!(listed["title"], "Echo");
    assert_eq!(listed["url"], "https://club.example/echo");
    assert_stays_as_stored(&sandbox, FIRST);
}

/// A solution of `subtasks` or `passes` fails the run unless it earns the points that it expects.
#[test]
fn the_second_workspace_is_judged_as_before_and_stays_as_it_is() {
    let sandbox = stored_workspace(SECOND);
    let verdicts = [
        "dialogue/main AC",
        "folders/main AC",
        "heuristic/main AC",
        "large/brute AC",
        "layouts/main AC",
        "passes/main AC",
        "several/other RAN",
        "several/same AC",
        "subtasks/full AC",
        "subtasks/half WA",
        "subtasks/locked WA",
        "subtasks/small WA",
        "sum/attempt-1 AC",
        "sum/brute AC",
        "sum/either RE",
        "sum/main AC",
        "sum/seven SKIP",
        "sum/untouched SKIP",
        "transcript/main AC",
    ];
    assert_eq!(sandbox.verdicts("test"), verdicts);
    sandbox.judge("test").assert().success();
    assert_eq!(sandbox.case_names("test layouts"), ["00", "1", "2", "a", "b", "tests/01"]);
    assert_stays_as_stored(&sandbox, SECOND);
}

#[test]
fn the_stored_defaults_and_online_judge_still_apply() {
    let sandbox = stored_workspace(FIRST);
    sandbox.case("p/1", "", "1.0 2.0\n").judge("new p").assert().success();
    assert_eq!(sandbox.read("solutions/p/main.sh"), "echo todo\n");
    sandbox.write("solutions/p/main.sh", "echo 1.0005; echo 2");
    assert_eq!(sandbox.verdicts("test p"), ["p/main AC"]);
    assert_eq!(sandbox.json("bundle sum/brute --no-verify")["judge"], "club");
}

#[test]
fn the_stored_history_is_read_whole() {
    let history = stored_workspace(FIRST).json("practice");
    let sum = &history["problems"][0];
    assert_eq!(sum["problem"], "sum");
    assert_eq!(sum["due_at"], 1_798_295_409);
    let attempts = [
        ("attempt-1.sh", 1_798_209_006, json!(3), 1),
        ("attempt-2.sh", 1_798_209_009, json!(null), 0),
    ];
    for (at, (file, started, seconds, failed_tries)) in attempts.into_iter().enumerate() {
        let attempt = &sum["attempts"][at];
        assert_eq!(attempt["file"], file);
        assert_eq!(attempt["started"], started);
        assert_eq!(attempt["seconds"], seconds);
        assert_eq!(attempt["failed_tries"], failed_tries);
    }
}

#[test]
fn every_recorded_spec_allows_and_forbids_what_it_did() {
    let sandbox = Sandbox::workspace();
    let lines = recorded_lines(&format!("{SECOND}/specs.txt"));
    assert!(lines.len() >= 150);
    for (number, entry) in lines.chunks(3).enumerate() {
        let [spec, allowed, forbidden] = entry else { panic!("{entry:?} is cut short") };
        let folder = format!("cases/p{number}");
        sandbox.write(&format!("{folder}/input.spec"), spec);
        for (name, line, word) in [("good", allowed, "  allows "), ("bad", forbidden, "  forbids ")]
        {
            sandbox.write(&format!("{folder}/{name}.in"), line.strip_prefix(word).unwrap());
        }
        sandbox.judge(&format!("gen p{number} --save --seed 1")).assert().success();
        let result = &sandbox.json(&format!("validate p{number}"))["results"][0];
        assert_eq!(result["inputs"], 3, "{spec}");
        assert_eq!(field_of_each(result["invalid"].as_array().unwrap(), "case"), ["bad"], "{spec}");
    }
}

#[test]
fn the_stored_solution_builds_on_the_library_that_init_gives() {
    let sandbox = stored_workspace(FIRST);
    fs::remove_dir_all(sandbox.path("solutions/lib")).unwrap();
    sandbox.judge("init").assert().success();
    assert_eq!(sandbox.verdicts("test sum/main"), ["sum/main AC"]);
}

/// The lines of a record that are not blank or comments, with each `\n` made a line break.
fn recorded_lines(path: &str) -> Vec<String> {
    let text = fs::read_to_string(repository(path)).unwrap();
    let lines = text.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| line.replace("\\n", "\n")).collect()
}

/// An entry of a commands.txt, whose first lines explain the notation.
#[derive(Default)]
struct Recorded {
    arguments: String,
    exit_code: i32,
    /// Paths and texts, written before the command runs.
    files: Vec<(String, String)>,
    /// Like `.results[].ok boolean`.
    fields: Vec<String>,
    /// JSON pointers and values.
    values: Vec<(String, String)>,
    printed: Vec<String>,
    /// Paths, and a part of each one's text after the command.
    files_left: Vec<(String, String)>,
}

fn split_word(text: &str) -> (String, String) {
    let (word, rest) = text.split_once(' ').unwrap();
    (word.to_owned(), rest.to_owned())
}

fn recorded_commands(release: &str) -> Vec<Recorded> {
    let mut commands: Vec<Recorded> = Vec::new();
    for line in recorded_lines(&format!("{release}/commands.txt")) {
        let Some(detail) = line.strip_prefix("  ") else {
            let (exit_code, arguments) = split_word(&line);
            let exit_code = exit_code.parse().unwrap();
            commands.push(Recorded { arguments, exit_code, ..Default::default() });
            continue;
        };
        let command = commands.last_mut().unwrap();
        match detail.split_once(' ').unwrap() {
            ("with", file) => command.files.push(split_word(file)),
            ("is", value) => command.values.push(split_word(value)),
            ("prints", text) => command.printed.push(text.to_owned()),
            ("leaves", file) => command.files_left.push(split_word(file)),
            _ => command.fields.push(detail.to_owned()),
        }
    }
    commands
}

/// Adds `value` and all within it to `fields`, each once with its type and once as `any`.
fn collect_fields(path: &str, value: &Value, fields: &mut HashSet<String>) {
    let kind = match value {
        Value::Null => "any",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "float",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(items) => {
            for item in items {
                collect_fields(&format!("{path}[]"), item, fields);
            }
            "array"
        }
        Value::Object(members) => {
            for (key, member) in members {
                collect_fields(&format!("{path}.{key}"), member, fields);
            }
            "object"
        }
    };
    if value.is_number() {
        fields.insert(format!("{path} number"));
    }
    fields.extend([format!("{path} {kind}"), format!("{path} any")]);
}

#[track_caller]
fn assert_has_fields(document: &str, recorded: &Recorded) {
    let mut fields = HashSet::new();
    collect_fields("", &serde_json::from_str(document).unwrap(), &mut fields);
    for field in &recorded.fields {
        assert!(fields.contains(field), "`{}` has lost {field}: {document}", recorded.arguments);
    }
}

fn replay(release: &str, recorded: &Recorded) {
    let sandbox = stored_workspace(release);
    for (path, text) in &recorded.files {
        sandbox.write(path, text);
    }
    let arguments = &recorded.arguments;
    let ran = sandbox.judge(arguments).write_stdin("1\n5\n").assert().code(recorded.exit_code);
    let stdout = String::from_utf8_lossy(&ran.get_output().stdout);
    if !recorded.fields.is_empty() {
        assert_has_fields(&stdout, recorded);
    }
    for (pointer, value) in &recorded.values {
        let document: Value = serde_json::from_str(&stdout).unwrap();
        let value: Value = serde_json::from_str(value).unwrap();
        assert_eq!(document.pointer(pointer), Some(&value), "{pointer} of `{arguments}`: {stdout}");
    }
    for text in &recorded.printed {
        assert!(stdout.contains(text), "`{arguments}` does not print {text}: {stdout}");
    }
    for (path, text) in &recorded.files_left {
        let left = sandbox.read(path);
        assert!(left.contains(text), "after `{arguments}`, {path} lacks {text}: {left}");
    }
}

#[test]
fn every_command_of_the_first_release_does_as_recorded() {
    let commands = recorded_commands(FIRST);
    assert!(commands.len() > 90);
    commands.iter().for_each(|recorded| replay(FIRST, recorded));
}

#[test]
fn every_command_of_the_second_release_does_as_recorded() {
    let commands = recorded_commands(SECOND);
    assert!(commands.len() > 60);
    commands.iter().for_each(|recorded| replay(SECOND, recorded));
}

#[test]
fn watch_keeps_both_its_flags() {
    let sandbox = stored_workspace(FIRST);
    for flag in ["--watch", "-w"] {
        let mut judge = sandbox.start(&format!("test guess {flag} --format json"));
        let document: Value = serde_json::from_str(&judge.next_line()).unwrap();
        assert_eq!(document["results"][0]["verdict"], "AC");
    }
}

#[test]
fn listen_keeps_its_flags_and_the_json_fields_of_an_import() {
    let sandbox = stored_workspace(FIRST);
    let (mut judge, port) = listening::listening(&sandbox, "--once --lang sh --format json");
    let problem = listening::problem("Hop", "https://club.example/hop");
    assert_eq!(listening::post(port, listening::EXTENSION, &problem.to_string()), "200");
    let mut commands = recorded_commands(FIRST).into_iter();
    let mut import = commands.find(|command| command.arguments.starts_with("import")).unwrap();
    // The browser's samples involve no guess, and so no note.
    import.fields.retain(|field| !field.contains("[]"));
    assert_has_fields(&judge.next_line(), &import);
    assert!(judge.wait_for_exit().success());
}
