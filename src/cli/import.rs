//! `judge import`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::options::Format;
use super::place;
use crate::jobs::import::{Imported, Request, import};
use crate::report::import::{as_json, print_human, print_notes};
use crate::report::{console, print_json, progress_line};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A statement as text or Markdown, a folder or zip of cases, a Kattis or Polygon package,
    /// or a Competitive Companion JSON file; - is stdin
    source: PathBuf,
    /// The problem's name [default: from its title, or the source's name]
    #[arg(long)]
    name: Option<String>,
    /// The language of the solution that is started [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let language = workspace.config.language_named(self.lang.as_deref())?;
        let is_typed = self.source == Path::new("-") && std::io::stdin().is_terminal();
        if is_typed {
            console::prompt("Paste the statement, then Ctrl-D on a line of its own.");
        }
        let imported = {
            // A progress line would be drawn over what is being pasted.
            let line = (!is_typed).then(progress_line);
            let progress = |message| line.iter().for_each(|show| show(String::clone(&message)));
            import(
                &Request {
                    workspace: &workspace,
                    name: self.name.as_deref(),
                    language,
                    progress: &progress,
                },
                &self.source,
            )?
        };
        report(&workspace, &imported, self.format)?;
        Ok(0)
    }
}

pub fn report(workspace: &Workspace, imported: &Imported, format: Format) -> Result<()> {
    place::list_binaries(&Workspace::at(&workspace.root)?);
    match format {
        Format::Human => print_human(imported),
        Format::Json => {
            print_json(true, as_json(imported, |path| workspace.relative(path)));
            print_notes(imported);
        }
    }
    Ok(())
}
