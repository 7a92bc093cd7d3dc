//! What is to be drafted and from what, settled before anything is sent.

use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};

use crate::commands::new::ensure_has_room_for;
use crate::events::Events;
use crate::files::{self, shown};
use crate::language::missing_tool;
use crate::model::units::{KB, show_size};
use crate::model::{Case, Language, Problem, Role};
use crate::search::is_example;
use crate::text::shell::shell_word;
use crate::workspace::templates::{helper_template, spec_text};
use crate::workspace::{Settings, Workspace, is_brute};

/// The inputs of an interactive problem that has none: what its interactor makes a secret of.
pub const SEEDS_SPEC: &str = include_str!("../../../assets/prompts/seeds.spec");
const LARGEST_STATEMENT: u64 = 256 * KB;
const MOST_SAMPLES: usize = 12;

#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Brute,
    Helper(Role),
}

impl Wanted {
    pub const ALL: [Self; 4] = [
        Self::Brute,
        Self::Helper(Role::Checker),
        Self::Helper(Role::Interactor),
        Self::Helper(Role::Validator),
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Brute => "brute",
            Self::Helper(role) => role.name(),
        }
    }
}

pub struct Task {
    pub wanted: Wanted,
    pub problem: Problem,
    pub statement: String,
    /// Each has an answer, which for a transcript is the contestant's side.
    pub samples: Vec<Case>,
    pub spec: Option<String>,
    /// Whether the spec is [`SEEDS_SPEC`].
    pub makes_up_secrets: bool,
    pub language: Arc<Language>,
    pub template: String,
}

impl Task {
    pub fn new(
        word: &str,
        wanted: Wanted,
        language: Option<&str>,
        workspace: &Workspace,
        events: Events,
    ) -> Result<Self> {
        let name = workspace.problem_name(Some(word), events)?;
        ensure_has_room(&name, wanted, workspace)?;
        let problem = workspace.problem(&name, &Settings::default())?;
        ensure_suits(&problem, wanted)?;
        let (statement, samples) = (statement_of(&problem)?, samples_of(&problem));
        let is_interactor = wanted == Wanted::Helper(Role::Interactor);
        ensure!(
            is_interactor || samples.iter().any(|case| !case.rules.is_transcript),
            "{name} has no small input and answer to try a draft on; add them with `judge add {}`",
            shell_word(&name)
        );

        let has_inputs = problem.helpers.generator.is_some()
            || problem.cases.iter().any(|case| !case.rules.is_transcript);
        let seeds = (is_interactor && !has_inputs).then(|| SEEDS_SPEC.to_owned());
        let spec = spec_text(&problem).or(seeds);
        let language = language_of(language, workspace)?;
        let template = match wanted {
            Wanted::Brute => workspace.built_in_template(&language, &problem),
            Wanted::Helper(role) => helper_template(&language, role, &problem, spec.as_deref()),
        };
        let template = template.with_context(|| {
            format!("there is no template for it in {}; give --lang py, cpp or rs", language.name)
        })?;
        let makes_up_secrets = is_interactor && spec.as_deref() == Some(SEEDS_SPEC);
        Ok(Self { wanted, problem, statement, samples, spec, makes_up_secrets, language, template })
    }
}

/// An earlier draft counts too, as the user may have edited it.
pub fn ensure_has_room(problem: &str, wanted: Wanted, workspace: &Workspace) -> Result<()> {
    if let Wanted::Helper(role) = wanted {
        return ensure_has_room_for(&workspace.problem(problem, &Settings::default())?, role);
    }
    let solutions = workspace.solutions_of(problem)?;
    if let Some(source) = solutions.iter().filter(|it| is_brute(it)).find_map(|it| it.source()) {
        let path = shown(&source.path);
        bail!("{problem} has its brute force already; for a new one, rename or remove {path}");
    }
    Ok(())
}

fn ensure_suits(problem: &Problem, wanted: Wanted) -> Result<()> {
    let name = &problem.name;
    match wanted {
        Wanted::Helper(Role::Validator) => {}
        _ if problem.objective.is_some() => {
            bail!(
                "{name} has an `objective`, and a draft gives no scores; import the contest's tools"
            )
        }
        Wanted::Helper(Role::Interactor) => ensure!(
            problem.interactive,
            "{name} is not known to be interactive; if it is, set interactive = true in {}",
            shown(&problem.dir.join("problem.toml"))
        ),
        _ => ensure!(
            !problem.interactive,
            "{name} is interactive, so only an interactor can judge it; try `judge draft {} interactor`",
            shell_word(name)
        ),
    }
    Ok(())
}

fn statement_of(problem: &Problem) -> Result<String> {
    let usual_path = problem.dir.join("statement.md");
    let path = problem.statement.as_ref().unwrap_or(&usual_path);
    let text = problem.statement.as_deref().map(files::read_text).transpose()?.unwrap_or_default();
    ensure!(
        !text.trim().is_empty(),
        "a draft is written from the statement; import the problem's page, or paste its text into {}",
        shown(path)
    );
    ensure!(
        text.len() as u64 <= LARGEST_STATEMENT,
        "{} is over the limit of {} for a prompt; cut it down to the statement",
        shown(path),
        show_size(LARGEST_STATEMENT)
    );
    Ok(text)
}

/// A package's cases may be secret. Those that the user has added may be why a new draft is wanted.
fn samples_of(problem: &Problem) -> Vec<Case> {
    let has_samples = problem.cases.iter().any(Case::is_sample);
    let is_added = |case: &Case| ["found-", "custom-"].iter().any(|it| case.name.starts_with(it));
    let serves =
        |case: &&Case| is_example(case) && (case.is_sample() || is_added(case) || !has_samples);
    let mut samples: Vec<_> = problem.cases.iter().filter(serves).cloned().collect();
    samples.sort_by_key(|case| !case.is_sample());
    samples.truncate(MOST_SAMPLES);
    samples
}

/// Python is quick to read, and its integers cannot overflow.
fn language_of(asked_for: Option<&str>, workspace: &Workspace) -> Result<Arc<Language>> {
    let config = &workspace.config;
    let python = config.language("py").filter(|python| missing_tool(python).is_none());
    let language = match python.filter(|_| asked_for.is_none()) {
        Some(python) => python,
        None => config.language_named(asked_for)?,
    };
    match missing_tool(language) {
        Some(reason) => bail!("a draft in {} could not be run: {reason}", language.name),
        None => Ok(language.clone()),
    }
}
