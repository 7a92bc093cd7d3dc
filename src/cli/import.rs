//! `judge import`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::clipboard;
use super::exit::Exit;
use super::options::Format;
use crate::commands::manifest;
use crate::commands::open::{Wait, open};
use crate::import::{Imported, Request, import, import_copied};
use crate::report::import::{as_json, print_headline, print_human, print_notes};
use crate::report::{console, print_json, progress_line};
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// A saved page, a statement as text or Markdown, a folder or zip of cases, a problem
    /// package, AtCoder's tools, your work from cargo-compete or CPH, or a Competitive Companion
    /// JSON file; - is stdin
    #[arg(required_unless_present = "clipboard")]
    source: Option<PathBuf>,
    /// Take the statement that was copied, with its formulas
    #[arg(long, conflicts_with = "source")]
    clipboard: bool,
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
    pub fn run(&self) -> Result<Exit> {
        let workspace = Workspace::current()?;
        let language = workspace.config.language_named(self.lang.as_deref())?;
        let request = Request {
            workspace: &workspace,
            name: self.name.as_deref(),
            language,
            progress: &drop,
        };
        let imported = match &self.source {
            None => vec![import_copied(&request, clipboard::contents())?],
            Some(source) if source == Path::new("-") && std::io::stdin().is_terminal() => {
                // A progress line would be drawn over what is being pasted.
                console::prompt("Paste the statement, then Ctrl-D on a line of its own.");
                import(&request, source)?
            }
            Some(source) => import(&Request { progress: &progress_line(), ..request }, source)?,
        };
        match &imported[..] {
            [only] => report(&workspace, only, self.format, Wait::UntilItEnds),
            several => report_several(&workspace, several, self.format),
        }
        Ok(Exit::Success)
    }
}

fn report_several(workspace: &Workspace, all: &[Imported], format: Format) {
    manifest::update(&workspace.root, &console::note);
    if format == Format::Json {
        let problems: Value =
            all.iter().map(|each| as_json(each, |path| workspace.relative(path))).collect();
        print_json(true, json!({ "problems": problems }));
    } else {
        all.iter().for_each(print_headline);
    }
    all.iter().for_each(print_notes);
}

pub fn report(workspace: &Workspace, imported: &Imported, format: Format, wait: Wait) {
    manifest::update(&workspace.root, &console::note);
    match format {
        Format::Human => print_human(imported),
        Format::Json => {
            print_json(true, as_json(imported, |path| workspace.relative(path)));
            print_notes(imported);
        }
    }
    // Several are a package's own, and not for the user to write.
    if let [only] = &imported.new_solutions[..] {
        open(&workspace.config, only, wait, &console::note);
    }
}
