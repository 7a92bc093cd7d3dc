//! `judge practice`

use anyhow::{Result, ensure};
use serde_json::json;

use super::options::Format;
use super::place;
use crate::files::{self, shown};
use crate::jobs::practice::Practice;
use crate::report::practice::{print_history, print_history_as_json, print_statement};
use crate::report::{console, print_json};
use crate::text::escape::shell_word;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Args {
    /// Start a fresh attempt at it [default: show the history, and what is due]
    problem: Option<String>,
    /// The attempt's language, by extension [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT", requires = "problem")]
    lang: Option<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let mut practice = Practice::load(&workspace)?;
        practice.note.iter().for_each(|note| console::note(note));
        match (&self.problem, self.format) {
            (Some(word), _) => self.start(&workspace, &mut practice, word)?,
            (None, Format::Human) => print_history(&practice),
            (None, Format::Json) => print_history_as_json(&practice),
        }
        Ok(0)
    }

    fn start(&self, workspace: &Workspace, practice: &mut Practice, word: &str) -> Result<()> {
        let problem = place::problem(workspace, Some(word))?;
        let name = shell_word(&problem.name);
        ensure!(
            !problem.cases.is_empty(),
            "{name} has no case to stop the clock; add one with `judge add {name}`"
        );
        let statement = problem.statement.as_deref().map(files::read_text).transpose()?;
        if let Some(last) = practice
            .attempts
            .get(&problem.name)
            .and_then(|attempts| attempts.last())
            .filter(|last| last.solved.is_none())
        {
            console::note(&format!(
                "{} is left unfinished, and now runs only when it is named",
                last.file
            ));
        }
        let path = practice.start(
            workspace,
            &problem,
            workspace.config.language_named(self.lang.as_deref())?,
        )?;
        place::list_binaries(&Workspace::at(&workspace.root)?);
        if self.format == Format::Json {
            print_json(
                true,
                json!({"problem": problem.name, "path": workspace.relative(&path), "statement": statement}),
            );
            return Ok(());
        }
        match (statement, &problem.url) {
            (Some(statement), _) => print_statement(&statement),
            (None, Some(url)) => print_statement(&format!(
                "# {}\n\n{url}",
                problem.title.as_ref().unwrap_or(&problem.name)
            )),
            (None, None) => console::note(&format!(
                "there is no {} to show",
                shown(&problem.dir.join("statement.md"))
            )),
        }
        console::print_done("made", &shown(&path));
        let target = shell_word(&format!("{}/{}", problem.name, files::stem_of(&path)));
        console::print(&format!("The clock runs until `judge test {target}` gives AC.\n"));
        Ok(())
    }
}
