//! The browser's and the editor's extensions, in real browsers and real VS Code. Each test is a
//! scenario in JavaScript, and is ignored where one of its tools is missing.

#[path = "../common/mod.rs"]
mod common;

use std::env;
use std::path::PathBuf;
use std::process::Command;

use common::trials::{run, trial};
use common::{Sandbox, repository};

/// A variable that a scenario reads, and the programs that it may name.
type Tool = (&'static str, &'static [&'static str]);

const CHROMIUM: Tool = ("CHROMIUM", &["chromium", "chromium-browser"]);
const FIREFOX: Tool = ("FIREFOX", &["firefox-esr"]);
const CODE_SERVER: Tool = ("CODE_SERVER", &["code-server"]);

const SCENARIOS: [(&str, &[Tool]); 4] = [
    ("round", &[CHROMIUM, CODE_SERVER]),
    ("editor", &[CHROMIUM, CODE_SERVER]),
    ("browser", &[CHROMIUM]),
    ("firefox", &[FIREFOX]),
];

fn on_path(name: &str) -> Option<PathBuf> {
    env::split_paths(&env::var_os("PATH")?).map(|dir| dir.join(name)).find(|path| path.is_file())
}

fn main() {
    let has_basics = ["node", "openssl", "python3", "g++"].iter().all(|it| on_path(it).is_some())
        && repository("editor/node_modules").is_dir();
    let scenario = |(name, tools): (&'static str, &[Tool])| {
        let find =
            |(variable, names): &Tool| Some((*variable, names.iter().find_map(|it| on_path(it))?));
        let found = tools.iter().map(find).collect::<Option<Vec<_>>>().filter(|_| has_basics);
        let is_missing = found.is_none();
        let test = move || play(name, found.expect("a tool is missing; .ci/run installs them all"));
        trial(name.to_owned(), test).with_ignored_flag(is_missing)
    };
    run(SCENARIOS.map(scenario).into());
}

fn play(scenario: &str, tools: Vec<(&str, PathBuf)>) {
    let sandbox = Sandbox::new();
    let output = Command::new("node")
        .arg(repository(&format!("tests/extension/{scenario}.mjs")))
        .envs(tools)
        .env("JUDGE", env!("CARGO_BIN_EXE_judge"))
        .env("JUDGE_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
        .env("JUDGE_NO_BACKGROUND", "1")
        .env("TMPDIR", sandbox.path(""))
        .output()
        .unwrap();
    let said = [output.stdout, output.stderr].concat();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&said));
}
