//! What has been released keeps working: stored files, commands, flags, exit codes and JSON fields.
//!
//! tests/released/ holds a workspace as judge 0.1.0 stored it, and a record of what that judge did.

use std::collections::HashSet;
use std::fs;

use serde_json::{Value, json};

use crate::common::{Sandbox, repository};
use crate::listening;

/// Each stored file's path and text. A manifest is stored under another name, because
/// `cargo package` leaves out a folder that holds a Cargo.toml.
fn stored_files() -> Vec<(String, String)> {
    let root = repository("tests/released/workspace");
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(&root) {
        let path = entry.unwrap().into_path();
        if path.is_file() {
            let name = path.strip_prefix(&root).unwrap().to_str().unwrap();
            let name = name.trim_end_matches(".stored").to_owned();
            files.push((name, fs::read_to_string(&path).unwrap()));
        }
    }
    files
}

fn stored_workspace() -> Sandbox {
    let sandbox = Sandbox::new();
    for (path, text) in stored_files() {
        sandbox.write(&path, text).age(&path);
    }
    sandbox
}

/// Each case of `echo` passes only under its own group's or problem's settings.
#[test]
fn the_stored_workspace_is_judged_as_before_and_stays_as_it_is() {
    let sandbox = stored_workspace();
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
    for (path, text) in stored_files() {
        assert_eq!(sandbox.read(&path), text, "{path}");
    }
}

#[test]
fn the_stored_defaults_and_online_judge_still_apply() {
    let sandbox = stored_workspace();
    sandbox.case("p/1", "", "1.0 2.0\n").judge("new p").assert().success();
    assert_eq!(sandbox.read("solutions/p/main.sh"), "echo todo\n");
    sandbox.write("solutions/p/main.sh", "echo 1.0005; echo 2");
    assert_eq!(sandbox.verdicts("test p"), ["p/main AC"]);
    assert_eq!(sandbox.json("bundle sum/brute --no-verify")["judge"], "club");
}

#[test]
fn the_stored_history_is_read_whole() {
    let history = stored_workspace().json("practice");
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
fn seeds_give_the_stored_inputs() {
    let sandbox = stored_workspace();
    let cases = [("--seed 1", "gen-1"), ("--seed 2", "gen-2"), ("--seed 2 --size max", "max-1")];
    for (flags, case) in cases {
        let stored = sandbox.read(&format!("cases/sum/{case}.in"));
        assert_eq!(sandbox.stdout(&format!("gen sum {flags}")), stored);
    }
}

#[test]
fn the_stored_solution_builds_on_the_library_that_init_gives() {
    let sandbox = stored_workspace();
    fs::remove_dir_all(sandbox.path("solutions/lib")).unwrap();
    sandbox.judge("init").assert().success();
    assert_eq!(sandbox.verdicts("test sum/main"), ["sum/main AC"]);
}

/// An entry of tests/released/commands.txt.
#[derive(Default)]
struct Recorded {
    arguments: String,
    exit_code: i32,
    /// Paths and texts.
    files: Vec<(String, String)>,
    /// Like `.results[].ok boolean`.
    fields: Vec<String>,
}

fn recorded_commands() -> Vec<Recorded> {
    let text = fs::read_to_string(repository("tests/released/commands.txt")).unwrap();
    let mut commands: Vec<Recorded> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        if let Some(file) = line.strip_prefix("  with ") {
            let (path, text) = file.split_once(' ').unwrap();
            commands.last_mut().unwrap().files.push((path.to_owned(), text.replace("\\n", "\n")));
        } else if let Some(field) = line.strip_prefix("  ") {
            commands.last_mut().unwrap().fields.push(field.to_owned());
        } else {
            let (exit_code, arguments) = line.split_once(' ').unwrap();
            let exit_code = exit_code.parse().unwrap();
            commands.push(Recorded {
                arguments: arguments.into(),
                exit_code,
                ..Default::default()
            });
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

#[test]
fn every_recorded_command_keeps_its_exit_code_and_json_fields() {
    let commands = recorded_commands();
    assert!(commands.len() > 90);
    for recorded in commands {
        let sandbox = stored_workspace();
        for (path, text) in &recorded.files {
            sandbox.write(path, text);
        }
        let ran = sandbox.judge(&recorded.arguments).write_stdin("1\n5\n").assert();
        let ran = ran.code(recorded.exit_code);
        if !recorded.fields.is_empty() {
            assert_has_fields(&String::from_utf8_lossy(&ran.get_output().stdout), &recorded);
        }
    }
}

#[test]
fn watch_keeps_both_its_flags() {
    let sandbox = stored_workspace();
    for flag in ["--watch", "-w"] {
        let mut judge = sandbox.start(&format!("test guess {flag} --format json"));
        let document: Value = serde_json::from_str(&judge.next_line()).unwrap();
        assert_eq!(document["results"][0]["verdict"], "AC");
    }
}

#[test]
fn listen_keeps_its_flags_and_the_json_fields_of_an_import() {
    let sandbox = stored_workspace();
    let (mut judge, port) = listening::listening(&sandbox, "--once --lang sh --format json");
    let problem = listening::problem("Hop", "https://club.example/hop");
    assert_eq!(listening::post(port, listening::EXTENSION, &problem.to_string()), "200");
    let mut commands = recorded_commands().into_iter();
    let mut import = commands.find(|command| command.arguments.starts_with("import")).unwrap();
    // The browser's samples involve no guess, and so no note.
    import.fields.retain(|field| !field.contains("[]"));
    assert_has_fields(&judge.next_line(), &import);
    assert!(judge.wait_for_exit().success());
}
