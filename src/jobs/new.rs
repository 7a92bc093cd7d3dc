//! `judge new`: starts a solution.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::manifest;
use crate::files;
use crate::model::Language;
use crate::text::escape::shell_word;
use crate::workspace::{OnNote, Settings, Workspace, directives, names};

pub struct Options<'a> {
    /// `PROBLEM` or `PROBLEM/VARIANT`, perhaps with an extension.
    pub target: &'a str,
    pub language: Option<&'a str>,
    /// The variant to copy, in place of the template.
    pub from: Option<&'a str>,
}

pub struct NewSolution {
    pub problem: String,
    pub path: PathBuf,
    pub has_cases: bool,
}

pub fn start(options: &Options, on_note: OnNote) -> Result<NewSolution> {
    let workspace = Workspace::current()?;
    let (target, extension) = split_extension(&workspace, options.target);
    let (problem, variant) = match target.split_once('/') {
        Some((word, variant)) => (problem_for_variant(&workspace, word, on_note)?, variant),
        None => (problem_for_main(&workspace, target)?, "main"),
    };
    names::check_name(variant)?;

    let asked_for = options.language.or(extension);
    let mut language = workspace.config.language_named(asked_for)?.clone();
    let text;
    if let Some(from) = options.from {
        (language, text) = copy_of(&workspace, &problem, from, asked_for.map(|_| &*language))?;
    } else {
        let known = workspace.problem(&problem, &Settings::default()).unwrap_or_default();
        text = workspace.template_or_error(&language, &known)?;
    }
    let path =
        workspace.create_solution(&problem, variant, &language, &text)?.with_context(|| {
            let other = shell_word(&format!("{problem}/second"));
            format!(
                "{problem}/{variant} exists already; \
             name another variant, as in `judge new {other}`"
            )
        })?;

    let cases_dir = workspace.cases_dir(&problem);
    files::make_dir(&cases_dir)?;
    manifest::update(&workspace.root, on_note);
    Ok(NewSolution { problem, path, has_cases: files::entries_of(&cases_dir).next().is_some() })
}

/// `sum.py` and `sum/fast.py` name their language.
fn split_extension<'a>(workspace: &Workspace, target: &'a str) -> (&'a str, Option<&'a str>) {
    match target.rsplit_once('.') {
        Some((stem, extension))
            if workspace.config.language(&extension.to_lowercase()).is_some() =>
        {
            (stem, Some(extension))
        }
        _ => (target.trim_end_matches('/'), None),
    }
}

/// Before a variant, the last part of a name stands for its problem, as it does elsewhere.
fn problem_for_variant(workspace: &Workspace, word: &str, on_note: OnNote) -> Result<String> {
    let mut notes = Vec::new();
    let Ok(name) = workspace.find_problem(word, &mut notes) else { return new_problem(word) };
    for note in &notes {
        on_note(note);
    }
    Ok(name)
}

/// Alone, a word that is only the last part of a name is a new problem.
fn problem_for_main(workspace: &Workspace, word: &str) -> Result<String> {
    match workspace.find_problem(word, &mut Vec::new()) {
        Ok(name) if name.eq_ignore_ascii_case(word) => Ok(name),
        _ => new_problem(word),
    }
}

fn new_problem(word: &str) -> Result<String> {
    names::check_problem_name(word)?;
    Ok(word.to_owned())
}

fn copy_of(
    workspace: &Workspace,
    problem: &str,
    variant: &str,
    asked_for: Option<&Language>,
) -> Result<(Arc<Language>, String)> {
    let original = workspace.find_variant(problem, variant)?;
    let source = original.source().context("it has no source")?;
    ensure!(
        asked_for.is_none_or(|language| language.name == source.language.name),
        "{} is in {}, and so would its copy be; drop either --from or the other language",
        original.name(),
        source.language.name
    );
    Ok((source.language.clone(), directives::without(&files::read_text(&source.path)?)))
}
