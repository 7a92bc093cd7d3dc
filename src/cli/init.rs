//! `judge init`

use std::path::PathBuf;

use anyhow::{Result, ensure};

use super::place;
use crate::files::{self, shown};
use crate::report::console;
use crate::text::escape::{self, shell_word};
use crate::text::words::{count, list};
use crate::workspace::{Workspace, starter};

#[derive(clap::Args)]
pub struct Args {
    /// It is made if need be [default: the current folder]
    dir: Option<PathBuf>,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let root = files::current_dir().join(self.dir.as_deref().unwrap_or("".as_ref()));
        ensure!(root.is_dir() || !root.exists(), "{} is a file; name a folder", shown(&root));
        let around = Workspace::above(&root).ok().flatten();
        let is_nested = around.is_some_and(|around| {
            [around.solutions_dir(), around.cases_dir("")].iter().any(|dir| root.starts_with(dir))
        });
        ensure!(
            !is_nested,
            "{} is part of a workspace already; for a new problem, use `judge new`",
            shown(&root)
        );
        let started = starter::start(&root)?;
        place::list_binaries(&Workspace::at(&root)?);
        if started.made.is_empty() {
            console::note("this is a workspace already, and lacks nothing");
            return Ok(0);
        }
        if !started.kept.is_empty() {
            console::note(&format!("left as they were: {}", list(&started.kept, 8)));
        }
        if std::env::var_os("JUDGE").is_none() && files::find_program("judge").is_none() {
            console::note(
                "judge is not on your PATH, where `cargo test` looks for it; put it there, or set JUDGE to its path",
            );
        }
        let place = escape::line(shown(&root));
        console::print_done(
            "made",
            &format!(
                "a workspace in {} ({})",
                if place == "." { "this folder" } else { &place },
                count(started.made.len(), "file")
            ),
        );
        let go_there = if place == "." {
            String::new()
        } else {
            format!("  cd {}\n", shell_word(&shown(&root)))
        };
        console::print(&format!("\n{go_there}{NEXT_STEPS}"));
        Ok(0)
    }
}

const NEXT_STEPS: &str = "  judge test        # judge every solution on its cases
  judge new NAME    # start a problem
  judge listen      # or take one from the browser, with Competitive Companion
";
