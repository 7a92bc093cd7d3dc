//! docs/tutorial.md, step by step.

use crate::common::{Sandbox, repository};

/// The info string and the text of each fenced block.
fn code_blocks(markdown: &str) -> impl Iterator<Item = (&str, &str)> {
    markdown.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
}

/// Someone who follows the tutorial.
struct Reader {
    sandbox: Sandbox,
    /// The current folder: empty, or ending in a slash.
    folder: String,
    last_output: String,
    commands_run: usize,
}

impl Reader {
    /// A command must succeed, unless its comment says "fails".
    fn run(&mut self, line: &str) {
        if let Some(folder) = line.strip_prefix("cd ") {
            self.folder = format!("{folder}/");
            return;
        }
        let mut judge = self.sandbox.judge(line.strip_prefix("judge ").unwrap());
        judge.current_dir(self.sandbox.path(&self.folder));
        let ran = judge.assert().code(if line.contains("# fails") { 1 } else { 0 });
        self.last_output = String::from_utf8_lossy(&ran.get_output().stdout).into_owned();
        self.commands_run += 1;
    }

    /// Only indented lines are compared, because the others hold times.
    fn assert_saw(&self, shown: &str) {
        for line in shown.lines().filter(|line| line.starts_with("  ")) {
            assert!(self.last_output.contains(line), "{line}\n{}", self.last_output);
        }
    }
}

/// A block whose info string ends in a path is saved there, a `sh` block is run, and any other
/// block shows the last command's output.
#[test]
fn its_commands_do_what_it_says() {
    let tutorial = std::fs::read_to_string(repository("docs/tutorial.md")).unwrap();
    let mut reader = Reader {
        sandbox: Sandbox::new(),
        folder: String::new(),
        last_output: String::new(),
        commands_run: 0,
    };
    for (info, text) in code_blocks(&tutorial) {
        if let Some((_, path)) = info.split_once(' ') {
            reader.sandbox.write(&format!("{}{path}", reader.folder), text);
        } else if info == "sh" {
            text.lines().for_each(|line| reader.run(line));
        } else {
            reader.assert_saw(text);
        }
    }
    assert!(reader.commands_run >= 8);
    assert!(reader.sandbox.read(&format!("{}submit.rs", reader.folder)).contains("mod cplib"));
}
