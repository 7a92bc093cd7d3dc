//! docs/tutorial.md, step by step.

use crate::common::{Sandbox, repository};

/// A `sh` block is run, and a block whose info string ends in a path is saved there. A command must
/// succeed, unless its comment says "fails".
#[test]
fn its_commands_do_what_it_says() {
    let (sandbox, tutorial) =
        (Sandbox::new(), std::fs::read_to_string(repository("docs/tutorial.md")).unwrap());
    let (mut dir, mut output, mut commands) = (String::new(), String::new(), 0);
    for (info, text) in
        tutorial.split("```").skip(1).step_by(2).map(|block| block.split_once('\n').unwrap())
    {
        match info.split_once(' ') {
            Some((_, path)) => _ = sandbox.write(&format!("{dir}{path}"), text),
            None if info == "sh" => {
                for line in text.lines() {
                    let Some(arguments) = line.strip_prefix("judge ") else {
                        dir = format!("{}/", line.strip_prefix("cd ").unwrap());
                        continue;
                    };
                    let run = sandbox
                        .judge(arguments)
                        .current_dir(sandbox.path(&dir))
                        .assert()
                        .code(i32::from(line.contains("# fails")));
                    output = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
                    commands += 1;
                }
            }
            // What it shows of the output, but for the lines with times in them.
            None => text
                .lines()
                .filter(|line| line.starts_with("  "))
                .for_each(|line| assert!(output.contains(line), "{line}\n{output}")),
        }
    }
    assert!(commands >= 8 && sandbox.read(&format!("{dir}submit.rs")).contains("mod cplib"));
}
