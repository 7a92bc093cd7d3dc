//! `judge new`

use anyhow::{Context, Result, ensure};

use super::place;
use crate::files::{self, shown};
use crate::report::console;
use crate::text::escape::shell_word;
use crate::workspace::{Settings, Workspace, directives, new};

#[derive(clap::Args)]
pub struct Args {
    /// The variant is `main` unless it is named
    #[arg(value_name = "PROBLEM[/VARIANT]")]
    target: String,
    /// The language, by extension [default: `language` in judge.toml, else rs]
    #[arg(long, value_name = "EXT")]
    lang: Option<String>,
    /// Start from a copy of this variant instead of the template
    #[arg(long, value_name = "VARIANT")]
    from: Option<String>,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        // `sum.py` and `sum/fast.py` name their language.
        let (target, extension) = match self.target.rsplit_once('.') {
            Some((stem, extension))
                if workspace.config.language(&extension.to_lowercase()).is_some() =>
            {
                (stem, Some(extension))
            }
            _ => (self.target.trim_end_matches('/'), None),
        };
        let (name, variant) = names(&workspace, target)?;
        new::check_name(variant)?;
        let asked_for = self.lang.as_deref().or(extension);
        let mut language = workspace.config.language_named(asked_for)?.clone();
        let text = match &self.from {
            Some(from) => {
                let original = workspace
                    .find_variant(&name, from.strip_prefix(&format!("{name}/")).unwrap_or(from))?;
                let source = original.source().context("it has no source")?;
                ensure!(
                    asked_for.is_none() || source.language.name == language.name,
                    "{} is in {}, and so would its copy be; drop either --from or the other language",
                    original.name(),
                    source.language.name
                );
                language = source.language.clone();
                directives::without(&files::read_text(&source.path)?)
            }
            None => workspace.template_or_error(
                &language,
                &workspace.problem(&name, &Settings::default()).unwrap_or_default(),
            )?,
        };
        let path =
            workspace.create_solution(&name, variant, &language, &text)?.with_context(|| {
                format!(
                    "{name}/{variant} exists already; name another variant, as in `judge new {}`",
                    shell_word(&format!("{name}/second"))
                )
            })?;
        let has_cases =
            workspace.cases_dir(&name).read_dir().is_ok_and(|mut entries| entries.next().is_some());
        files::make_dir(&workspace.cases_dir(&name))?;
        console::print_done("made", &shown(&path));
        if !has_cases {
            console::note(&format!("give it a case with `judge add {name}`"));
        }
        place::list_binaries(&Workspace::at(&workspace.root)?);
        Ok(0)
    }
}

/// A name's last part stands for a problem only where a variant follows; alone, it is a new problem.
fn names<'a>(workspace: &Workspace, target: &'a str) -> Result<(String, &'a str)> {
    let (word, variant) =
        target.split_once('/').map_or((target, None), |(word, variant)| (word, Some(variant)));
    let mut notes = Vec::new();
    let name = match workspace.find_problem(word, &mut notes) {
        Ok(name) if notes.is_empty() || variant.is_some() => {
            place::print_notes(&notes);
            name
        }
        _ => new::check_problem_name(word).map(|()| word.to_owned())?,
    };
    Ok((name, variant.unwrap_or("main")))
}
