//! oj and cargo-compete on the same problem, where they are installed. Both stay offline.

use std::time::SystemTime;

use crate::measure::Contender;
use crate::problem::Workspace;

#[derive(Clone, Copy)]
pub enum Matching {
    Lines,
    Tokens,
    Floats,
}

fn is_installed(program: &str) -> bool {
    std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default())
        .any(|dir| dir.join(program).is_file())
}

pub fn oj(
    workspace: &Workspace,
    matching: Matching,
    flags: &str,
    exit_code: i32,
) -> Option<Contender<'static>> {
    is_installed("oj").then(|| {
        // A fresh note of the latest version keeps oj from asking for it.
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        let note = serde_json::json!({"time": now, "version": "0.0.0"});
        workspace.write(
            "cache/online-judge-tools/pypi.json",
            &serde_json::json!({"online-judge-tools": note, "online-judge-api-client": note})
                .to_string(),
        );
        let matching = match matching {
            Matching::Lines => "",
            Matching::Tokens => "--compare-mode ignore-spaces-and-newlines",
            Matching::Floats => "--error 1e-6",
        };
        let mut command = workspace
            .command("oj", &format!("test --directory cases/p {matching} {flags} --command"));
        command.arg(workspace.binary());
        Contender::command("oj", command, exit_code)
    })
}

pub fn cargo_compete(
    workspace: &Workspace,
    matching: Matching,
    exit_code: i32,
) -> Option<Contender<'static>> {
    is_installed("cargo-compete").then(|| {
        let matching = match matching {
            Matching::Lines => "Lines",
            Matching::Tokens => "SplitWhitespace",
            Matching::Floats => "{Float: {relative_error: 1e-6, absolute_error: 1e-6}}",
        };
        let cases = "{type: Text, path: cases/p, in: '*.in', out: '*.out'}";
        workspace
            .write("p.yml", &format!("type: Batch\ntimelimit: 60s\nmatch: {matching}\ncases: []\nextend: [{cases}]\n"));
        workspace.write(
            "compete.toml",
            "test-suite = '{{ manifest_dir }}/p.yml'\n[template]\nsrc = ''\n[test]\nprofile = 'release'\n",
        );
        let manifest = "[package]\nname = 'p'\nversion = '0.0.0'\nedition = '2021'\n\
            [package.metadata.cargo-compete.bin]\np = { problem = 'https://atcoder.jp/contests/p/tasks/p' }\n\
            [[bin]]\nname = 'p'\npath = 'solutions/p.rs'\n";
        workspace.write("Cargo.toml", manifest);
        let mut command = workspace.command("cargo-compete", "compete test p");
        command.env("CARGO_NET_OFFLINE", "true").env("CARGO", env!("CARGO"));
        // Cargo's and the compiler's memory must not count as its own.
        crate::measure::run(&mut workspace.command("cargo", "build --release"), 0);
        Contender::command("cargo-compete", command, exit_code)
    })
}

pub fn both(
    workspace: &Workspace,
    matching: Matching,
    oj_flags: &str,
    exit_code: i32,
) -> impl Iterator<Item = Contender<'static>> + use<> {
    [oj(workspace, matching, oj_flags, exit_code), cargo_compete(workspace, matching, exit_code)]
        .into_iter()
        .flatten()
}
