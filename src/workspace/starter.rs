//! The files of a new workspace.

use std::path::Path;

use anyhow::Result;

use crate::files;
use crate::language::rust::TEMPLATE_WITH_LIBRARY;
use crate::language::support;
use crate::model::Language;

/// Paths from the workspace's root, with their content.
type Files = &'static [(&'static str, &'static str)];

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../assets/starter/", $name))
    };
}

const SETTINGS: &str = asset!("judge.toml");
const LANGUAGE_LINE: &str =
    r#"# language = "cpp"    # of new solutions; their template is solutions/_template.cpp"#;

const GITIGNORE: (&str, &str) = (".gitignore", "target/\n__pycache__/\n");

const RUST_PROJECT: Files = &[
    (".vscode/settings.json", asset!("vscode.json")),
    ("solutions/Cargo.toml", asset!("solutions.toml")),
];

const CARGO_TEST: Files =
    &[("Cargo.toml", asset!("root.toml")), ("tests/cases.rs", asset!("cases.rs"))];

const LIBRARY: Files = &[
    ("solutions/lib/lib.rs", asset!("library/lib.rs")),
    ("solutions/lib/input.rs", asset!("library/input.rs")),
    ("solutions/_template.rs", TEMPLATE_WITH_LIBRARY),
];

pub const EXAMPLE_NAME: &str = "sum";

const EXAMPLE_SOLUTIONS: Files = &[
    ("solutions/sum/main.rs", asset!("example/main.rs")),
    ("solutions/sum/main.cpp", asset!("example/main.cpp")),
    ("solutions/sum/main.py", asset!("example/main.py")),
];

const EXAMPLE: Files = &[
    ("cases/sum/statement.md", asset!("example/statement.md")),
    ("cases/sum/problem.toml", asset!("example/problem.toml")),
    ("cases/sum/input.spec", "n: 1..=2e5\na: [-1e9..=1e9; n]\n"),
    ("cases/sum/sample-1.in", "3\n1 2 3\n"),
    ("cases/sum/sample-1.out", "6\n"),
    ("cases/sum/sample-2.in", "4\n1000000000 1000000000 1000000000 -1\n"),
    ("cases/sum/sample-2.out", "2999999999\n"),
];

/// Paths from the workspace's root.
#[derive(Default)]
pub struct Started {
    pub made: Vec<String>,
    /// The files that were there already.
    pub kept: Vec<String>,
    /// The example was made, but there is no solution to it in this language.
    pub lacks_solution: bool,
}

/// Adds what is missing. Only a folder with no problems yet gets the example. `language` is that
/// of new solutions.
pub fn start(root: &Path, language: &Language) -> Result<Started> {
    let extension = language.extensions[0].as_str();
    let template_path = format!("solutions/_template.{extension}");
    let is_empty = |dir| files::entries_of(&root.join(dir)).next().is_none();
    let mut started = Started::default();
    let is_rust = extension == "rs";
    let settings = if is_rust { SETTINGS.to_owned() } else { settings_for(extension) };
    let mut wanted = vec![("judge.toml", settings.as_str()), GITIGNORE];
    if is_rust {
        wanted.extend(RUST_PROJECT);
    } else if let Some(template) = support(language).templates().first() {
        wanted.push((&template_path, template));
    }
    if is_empty("cases") && is_empty("solutions") {
        let solution = EXAMPLE_SOLUTIONS
            .iter()
            .find(|(path, _)| files::extension_of(path.as_ref()) == extension);
        started.lacks_solution = solution.is_none();
        wanted.extend(solution.into_iter().chain(EXAMPLE));
    }
    // Each only makes sense whole, so it is left out where its first file exists.
    for set in [CARGO_TEST, LIBRARY].into_iter().filter(|_| is_rust) {
        let (first, _) = set[0];
        if root.join(first).exists() {
            started.kept.push(first.to_owned());
        } else {
            wanted.extend(set);
        }
    }
    for (path, text) in wanted {
        if files::create(&root.join(path), text.as_bytes())? {
            started.made.push(path.to_owned());
        } else {
            started.kept.push(path.to_owned());
        }
    }
    files::make_dir(&root.join("cases"))?;
    files::make_dir(&root.join("solutions"))?;
    Ok(started)
}

fn settings_for(extension: &str) -> String {
    let line = LANGUAGE_LINE.trim_start_matches("# ").replace("cpp", extension);
    SETTINGS.replace(LANGUAGE_LINE, &line)
}
