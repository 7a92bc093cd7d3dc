//! `judge new`: starts a solution or a helper.

use std::sync::Arc;

use anyhow::{Context as _, Result, bail, ensure};

use super::users_command::{self, Wait};
use super::{Context, manifest};
use crate::events::{Event, Events};
use crate::files::{self, shown};
use crate::model::{Language, Problem, Protocol, Role, Solution, Source};
use crate::outcome::Outcome;
use crate::syntax::SourceText;
use crate::text::shell::shell_word;
use crate::workspace::templates::{header, helper_template, spec_text};
use crate::workspace::{
    Settings, Workspace, check_name, check_problem_name, directives, last_edited,
};

pub struct Options<'a> {
    /// `PROBLEM` or `PROBLEM/VARIANT`, perhaps with an extension.
    pub target: &'a str,
    pub language: Option<&'a str>,
    /// The variant to copy, in place of the template.
    pub from: Option<&'a str>,
}

pub fn start(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let workspace = context.workspace()?;
    let typed = files::with_slashes(options.target.as_ref());
    let (target, extension) = split_extension(&workspace, &typed);
    let (problem, variant) = match target.split_once('/') {
        Some((word, variant)) => (problem_for_variant(&workspace, word, events)?, variant),
        None => (problem_for_main(&workspace, target)?, "main"),
    };
    check_name(variant)?;

    let asked_for = options.language.or(extension);
    let known = workspace.problem(&problem, &Settings::default()).unwrap_or_default();
    let mut language = workspace.config.language_for(asked_for, &known.site)?.clone();
    let text;
    let mut replaced = None;
    if let Some(from) = options.from {
        let original = original(&workspace, &problem, from, events)?;
        (language, text) = copy_of(&workspace, &original, &known, asked_for.map(|_| &*language))?;
        let source = Source::new(workspace.solution_path(&problem, variant, &language), &language);
        // An import has started each problem's `main` already.
        if workspace.is_as_started(&source, &known) {
            files::replace(&source.path, &text)?;
            replaced = Some(source.path);
        }
    } else {
        text = workspace.template_or_error(&language, &known)?;
    }
    let created = workspace.create_solution(&problem, variant, &language, &text)?;
    let path = replaced.or(created).with_context(|| {
        let other = shell_word(&format!("{problem}/second"));
        format!(
            "{problem}/{variant} exists already; \
             name another variant, as in `judge new {other}`"
        )
    })?;

    let cases_dir = workspace.cases_dir(&problem);
    files::make_dir(&cases_dir)?;
    manifest::update(&workspace.root, events);
    events.send(Event::Made(&path));
    if files::entries_of(&cases_dir).next().is_none() {
        events.note(format!("give it a case with `judge add {problem}`"));
    }
    users_command::open(&workspace.config, &path, Wait::UntilItEnds, events);
    Ok(Outcome::Finished)
}

/// Starts a checker or another helper in the problem's folder.
pub fn start_helper(options: &Options, role: Role, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let workspace = context.workspace()?;
    let name = workspace.problem_name(Some(options.target), events)?;
    let problem = workspace.problem(&name, &Settings::default())?;
    ensure_has_room_for(&problem, role)?;
    let solutions = workspace.solutions_of(&name)?;
    let latest = solutions.iter().max_by_key(|solution| last_edited(solution));
    let mut language = match latest.and_then(Solution::source) {
        Some(source) if options.language.is_none() => &source.language,
        _ => workspace.config.language_named(options.language)?,
    };
    let spec = spec_text(&problem);
    let template_in = |language| helper_template(language, role, &problem, spec.as_deref());
    if options.language.is_none() && template_in(language).is_none() {
        language = workspace.config.language_named(Some("py"))?;
    }
    let text = template_in(language).with_context(|| {
        format!("no {role} can be started in {}; give --lang rs, cpp or py", language.name)
    })?;
    let path = problem.dir.join(format!("{role}.{}", language.extensions[0]));
    ensure!(files::create(&path, text.as_bytes())?, "{} exists already", shown(&path));
    events.send(Event::Made(&path));
    Ok(Outcome::Finished)
}

/// For a helper that starts from the judge's template.
pub(super) fn ensure_has_room_for(problem: &Problem, role: Role) -> Result<()> {
    let name = &problem.name;
    if let Some(other) = problem.helper_or_draft(role) {
        bail!("{name} has its {role} already; for a new one, remove {}", shown(&other.path));
    }
    ensure!(
        problem.protocol == Protocol::Testlib || role == Role::Generator,
        "a new {role} follows testlib's protocol, and {name} has another `protocol`; \
         remove that setting, or write the {role} yourself"
    );
    Ok(())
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
fn problem_for_variant(workspace: &Workspace, word: &str, events: Events) -> Result<String> {
    let mut notes = Vec::new();
    let Ok(name) = workspace.find_problem(word, &mut notes) else { return new_problem(word) };
    events.notes(&notes);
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
    check_problem_name(word)?;
    Ok(word.to_owned())
}

/// `word` is a variant of this problem, or `PROBLEM/VARIANT`.
fn original(workspace: &Workspace, problem: &str, word: &str, events: Events) -> Result<Solution> {
    match word.split_once('/') {
        Some((other, variant)) => {
            workspace.find_variant(&workspace.problem_name(Some(other), events)?, variant)
        }
        None => workspace.find_variant(problem, word),
    }
}

fn copy_of(
    workspace: &Workspace,
    original: &Solution,
    problem: &Problem,
    asked_for: Option<&Language>,
) -> Result<(Arc<Language>, Vec<u8>)> {
    let source = original.source().context("it has no source")?;
    ensure!(
        asked_for.is_none_or(|language| language.name == source.language.name),
        "{} is in {}, and so would its copy be; drop either --from or the other language",
        original.name(),
        source.language.name
    );
    ensure!(
        source.folders.is_empty(),
        "{} has several files; copy its folder, and give that and its main source the new name",
        original.name()
    );
    let mut text = directives::without(&SourceText::read(&source.path)?);
    let its_problem =
        workspace.problem(&original.problem, &Settings::default()).unwrap_or_default();
    let its_header = header(&source.language, &its_problem);
    if !its_header.is_empty() && text.starts_with(&its_header) {
        text = text.edited([(0..its_header.len(), header(&source.language, problem))]);
    }
    Ok((source.language.clone(), text.saved().to_vec()))
}
