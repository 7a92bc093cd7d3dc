//! `judge init`

use std::path::PathBuf;

use anyhow::Result;

use super::exit::Exit;
use crate::commands::init::init;
use crate::files::{self, shown};
use crate::report::console;
use crate::text::shell::shell_word;
use crate::text::words::{count, list};

const NEXT_STEPS: &str = "  judge test        # judge every solution on its cases
  judge new NAME    # start a problem
  judge listen      # or take one from the browser, with Competitive Companion
";

#[derive(clap::Args)]
pub struct Args {
    /// It is made if need be [default: the current folder]
    dir: Option<PathBuf>,
    /// The language of new solutions, by extension. Only `rs` needs Rust
    #[arg(long, value_name = "EXT", default_value = "rs")]
    lang: String,
}

impl Args {
    pub fn run(&self) -> Result<Exit> {
        let root = files::current_dir().join(self.dir.clone().unwrap_or_default());
        let started = init(&root, &self.lang, &console::note)?;
        if started.kept.contains(&"judge.toml") && !["rs", "rust"].contains(&&*self.lang) {
            console::note("judge.toml stays as it is; its `language` is that of new solutions");
        }
        if started.made.is_empty() {
            console::note("this is a workspace already, and lacks nothing");
            return Ok(Exit::Success);
        }
        if !started.kept.is_empty() {
            console::note(&format!("left as they were: {}", list(&started.kept, 8)));
        }
        let has_cargo_test = started.made.contains(&"tests/cases.rs");
        if has_cargo_test
            && std::env::var_os("JUDGE").is_none()
            && files::find_program("judge").is_none()
        {
            console::note(
                "judge is not on your PATH, where `cargo test` looks for it; put it there, or set \
                 JUDGE to its path",
            );
        }
        let files_made = count(started.made.len(), "file");
        let dir = shown(&root);
        if dir == "." {
            console::print_done("made", &format!("a workspace in this folder ({files_made})"));
            console::print(&format!("\n{NEXT_STEPS}"));
        } else {
            console::print_done("made", &format!("a workspace in {dir} ({files_made})"));
            console::print(&format!("\n  cd {}\n{NEXT_STEPS}", shell_word(&dir)));
        }
        Ok(Exit::Success)
    }
}
