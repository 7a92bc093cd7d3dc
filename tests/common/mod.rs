//! Temporary workspaces, and the built `judge` to run in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use assert_cmd::Command;
use serde_json::Value;
use tempfile::TempDir;

/// Only a hang takes so long.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A folder to run `judge` in, with a temporary folder of its own beside it.
pub struct Sandbox {
    home: TempDir,
}

impl Sandbox {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        ["here", "tmp"].iter().for_each(|name| fs::create_dir(home.path().join(name)).unwrap());
        Self { home }
    }

    pub fn workspace() -> Self {
        let sandbox = Self::new();
        ["cases", "solutions"].iter().for_each(|name| fs::create_dir(sandbox.path(name)).unwrap());
        sandbox
    }

    pub fn path(&self, relative: &str) -> PathBuf {
        self.home.path().canonicalize().unwrap().join("here").join(relative)
    }

    pub fn write(&self, relative: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(relative).parent().unwrap()).unwrap();
        fs::write(self.path(relative), content).unwrap();
        self
    }

    /// `name` is like `sum/1`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, expected: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{name}.in"), input).write(&format!("cases/{name}.out"), expected)
    }

    /// `line` holds the arguments, quoted as for a shell.
    pub fn process(&self, line: &str) -> std::process::Command {
        let mut process = std::process::Command::new(env!("CARGO_BIN_EXE_judge"));
        process.args(shlex::split(line).unwrap()).current_dir(self.path(""));
        process
            .env("JUDGE_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"))
            .env("TMPDIR", self.path("../tmp"));
        for name in ["NO_COLOR", "CLICOLOR_FORCE", "COLUMNS"] {
            process.env_remove(name);
        }
        process
    }

    pub fn judge(&self, line: &str) -> Command {
        let mut command = Command::from_std(self.process(line));
        command.timeout(PATIENCE);
        command
    }

    pub fn json(&self, line: &str) -> Value {
        let output = self.judge(&format!("{line} --format json")).output().unwrap();
        let document: Value = serde_json::from_slice(&output.stdout)
            .unwrap_or_else(|error| panic!("{error}: {output:?}"));
        assert_eq!(document["ok"], output.status.success(), "{document}");
        document
    }

    /// The first solution's cases, or a panic that says why it has none.
    pub fn cases(&self, line: &str) -> Vec<Value> {
        let document = self.json(line);
        let cases = document["results"][0]["cases"].as_array().filter(|cases| !cases.is_empty());
        cases.unwrap_or_else(|| panic!("no case was judged: {document}")).clone()
    }
}

/// Asserts a case's or a solution's verdict, and that its message or hint says `words`.
#[track_caller]
pub fn assert_ruled(result: &Value, verdict: &str, words: &str) {
    let said = [&result["message"], &result["hint"]]
        .map(|text| text.as_str().unwrap_or_default())
        .join("\n");
    assert!(
        result["verdict"] == verdict && said.contains(words),
        "wanted {verdict} with {words:?}, got {result}"
    );
}
