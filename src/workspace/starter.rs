//! The files of a new workspace.

use std::path::Path;

use anyhow::Result;

use super::templates;
use crate::files;

type Files = &'static [(&'static str, &'static str)];

const BASICS: Files = &[
    ("judge.toml", include_str!("../../assets/starter/judge.toml")),
    (".gitignore", "target/\n__pycache__/\n"),
    (".vscode/settings.json", include_str!("../../assets/starter/vscode.json")),
    ("solutions/Cargo.toml", include_str!("../../assets/starter/solutions.toml")),
];
/// It only makes sense whole, so it is left out where its first file exists.
const PARTS: [Files; 2] = [
    &[
        ("Cargo.toml", include_str!("../../assets/starter/root.toml")),
        ("tests/cases.rs", include_str!("../../assets/starter/cases.rs")),
    ],
    &[
        ("solutions/lib/lib.rs", include_str!("../../assets/starter/library/lib.rs")),
        ("solutions/lib/input.rs", include_str!("../../assets/starter/library/input.rs")),
        ("solutions/_template.rs", templates::WITH_LIBRARY),
    ],
];
const EXAMPLE: Files = &[
    ("solutions/sum/main.rs", include_str!("../../assets/starter/example/main.rs")),
    ("cases/sum/statement.md", include_str!("../../assets/starter/example/statement.md")),
    (
        "cases/sum/problem.toml",
        "title = \"Sum of an Array\"\ntime_limit = \"1s\"\nreference = \"main\"\n",
    ),
    ("cases/sum/input.spec", "n: 1..=2e5\na: [-1e9..=1e9; n]\n"),
    ("cases/sum/sample-1.in", "3\n1 2 3\n"),
    ("cases/sum/sample-1.out", "6\n"),
    ("cases/sum/sample-2.in", "4\n1000000000 1000000000 1000000000 -1\n"),
    ("cases/sum/sample-2.out", "2999999999\n"),
];

/// Paths from the workspace's root.
#[derive(Default)]
pub struct Started {
    pub made: Vec<&'static str>,
    /// They were there already.
    pub kept: Vec<&'static str>,
}

/// Adds what is missing. Only a folder with no problems yet gets the example.
pub fn start(root: &Path) -> Result<Started> {
    let has_entries =
        |dir| root.join(dir).read_dir().is_ok_and(|mut entries| entries.next().is_some());
    let example = if has_entries("cases") || has_entries("solutions") { &[] } else { EXAMPLE };
    let (present, missing): (Vec<Files>, Vec<_>) =
        PARTS.iter().partition(|part| root.join(part[0].0).exists());
    let mut started =
        Started { kept: present.iter().map(|part| part[0].0).collect(), ..Started::default() };
    for (path, text) in [BASICS, example].into_iter().chain(missing).flatten() {
        let is_new = files::create(&root.join(path), text.as_bytes())?;
        if is_new { &mut started.made } else { &mut started.kept }.push(path);
    }
    files::make_dir(&root.join("cases"))?;
    Ok(started)
}
