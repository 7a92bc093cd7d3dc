//! `judge practice`: solving a problem again, against the clock.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use serde::{Deserialize, Serialize};

use super::{Context, history, manifest};
use crate::files;
use crate::model::{Entry, Language, Problem, Readiness, Solution, SolutionResult, Verdict};
use crate::outcome::Outcome;
use crate::outcome::practice::{Attempt, Begun, History, Try, now};
use crate::process::Uninterrupted;
use crate::text::shell::shell_word;
use crate::workspace::{Settings, Workspace};

/// A line of practice.jsonl.
#[derive(Serialize, Deserialize)]
struct Record {
    /// The time in seconds since 1970.
    time: u64,
    #[serde(rename = "event")]
    kind: RecordKind,
    problem: String,
    /// The file name of the attempt's solution.
    #[serde(rename = "attempt")]
    file: String,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum RecordKind {
    Start,
    Fail,
    Solve,
}

/// Begins a fresh attempt at the problem. With none, it gives the history.
pub fn practice(
    problem: Option<&str>,
    language: Option<&str>,
    context: &Context,
) -> Result<Outcome> {
    let events = context.events;
    let workspace = &context.workspace()?;
    let mut practice = Practice::load(workspace)?;
    events.notes(practice.note.as_slice());
    let Some(word) = problem else { return Ok(Outcome::PracticeHistory(practice.history)) };
    let problem =
        workspace.problem(&workspace.problem_name(Some(word), events)?, &Settings::default())?;
    let language = workspace.config.language_for(language, &problem.site)?;
    let name = shell_word(&problem.name);
    ensure!(
        !problem.cases.is_empty(),
        "{name} has no case to stop the clock; add one with `judge add {name}`"
    );
    let statement = match &problem.statement {
        Some(path) => Some(files::read_text(path)?),
        None => None,
    };
    let last_attempt = practice.attempts_at(&problem.name).last();
    if let Some(last) = last_attempt.filter(|last| last.solved.is_none()) {
        events
            .note(format!("{} is left unfinished, and now runs only when it is named", last.file));
    }
    let path = {
        // An attempt's file without its record would be judged as an ordinary solution.
        let _both_or_neither = Uninterrupted::begin();
        practice.start(workspace, &problem, language)?
    };
    manifest::update(&workspace.root, events);
    let root = workspace.root.clone();
    Ok(Outcome::PracticeBegun(Box::new(Begun { problem, statement, path, root })))
}

pub(super) struct Practice {
    path: PathBuf,
    history: History,
    /// Names the lines of the history that could not be read.
    note: Option<String>,
}

impl Practice {
    pub fn load(workspace: &Workspace) -> Result<Self> {
        let path = workspace.root.join("practice.jsonl");
        let mut practice = Self { path: path.clone(), history: History::default(), note: None };
        practice.note = history::read(&path, |record| practice.apply(record))?;
        Ok(practice)
    }

    /// Makes the next `attempt-N` from the template, and starts its clock.
    fn start(
        &mut self,
        workspace: &Workspace,
        problem: &Problem,
        language: &Language,
    ) -> Result<PathBuf> {
        let template = workspace.template_or_error(language, problem)?;
        let mut number = self.highest_number(workspace, &problem.name)?;
        // Another judge may take a number first.
        loop {
            number += 1;
            let variant = format!("attempt-{number}");
            let created =
                workspace.create_solution(&problem.name, &variant, language, &template)?;
            if let Some(path) = created {
                self.record(RecordKind::Start, &problem.name, &files::name_of(&path))?;
                return Ok(path);
            }
        }
    }

    /// Skips the unfinished attempts that the user did not name. The latest attempt at a problem
    /// stays if that problem was asked for.
    pub fn set_aside(&self, entries: &mut [Entry], was_asked_for: bool) {
        for entry in entries {
            let Some(index) = self.unfinished_index(&entry.solution) else { continue };
            let is_latest = index + 1 == self.attempts_at(&entry.solution.problem).len();
            let is_wanted = entry.named || (is_latest && was_asked_for);
            if !is_wanted && let Readiness::Ready(problem) = &entry.readiness {
                let reason = "an unfinished practice attempt".to_owned();
                entry.readiness = Readiness::Skipped(problem.clone(), reason);
            }
        }
    }

    pub fn is_unfinished(&self, solution: &Solution) -> bool {
        self.unfinished_index(solution).is_some()
    }

    /// Records a run under the problem's own settings, if it was of an unfinished attempt. An AC
    /// counts only on all cases.
    pub fn count_try(&mut self, entry: &Entry, result: &SolutionResult) -> Result<Option<Try>> {
        let Some(index) = self.unfinished_index(&entry.solution) else { return Ok(None) };
        let kind = match result.verdict {
            Verdict::Ac if !entry.partial => RecordKind::Solve,
            Verdict::Ac | Verdict::Je | Verdict::Ran | Verdict::Skip => return Ok(None),
            _ => RecordKind::Fail,
        };
        let problem = entry.solution.problem.clone();
        let file = self.attempts_at(&problem)[index].file.clone();
        self.record(kind, &problem, &file)?;
        let attempts = self.attempts_at(&problem).to_vec();
        Ok(Some(Try { problem, attempt: attempts[index].clone(), attempts }))
    }

    fn attempts_at(&self, problem: &str) -> &[Attempt] {
        self.history.0.get(problem).map_or(&[], Vec::as_slice)
    }

    /// The solution's place among its problem's attempts, if it is one and is not solved yet.
    fn unfinished_index(&self, solution: &Solution) -> Option<usize> {
        if !solution.discovered {
            return None;
        }
        let file = files::name_of(&solution.source()?.path);
        let attempts = self.attempts_at(&solution.problem);
        let index = attempts.iter().rposition(|attempt| attempt.file == file)?;
        attempts[index].solved.is_none().then_some(index)
    }

    /// The history counts too, so that the number of a deleted attempt is not used again.
    fn highest_number(&self, workspace: &Workspace, problem: &str) -> Result<u64> {
        let solutions = workspace.solutions_of(problem)?;
        let on_disk = solutions.iter().map(|solution| solution.variant.as_str());
        let in_history = self.attempts_at(problem).iter().map(|attempt| attempt.file.as_str());
        let highest = on_disk.chain(in_history).filter_map(attempt_number).max();
        Ok(highest.map_or(0, u64::from))
    }

    fn record(&mut self, kind: RecordKind, problem: &str, file: &str) -> Result<()> {
        let record =
            Record { time: now(), kind, problem: problem.to_owned(), file: file.to_owned() };
        history::append(&self.path, &record)?;
        self.apply(record);
        Ok(())
    }

    fn apply(&mut self, Record { time, kind, problem, file }: Record) {
        match kind {
            RecordKind::Start => {
                let attempt = Attempt { file, started: time, failed_tries: 0, solved: None };
                self.history.0.entry(problem).or_default().push(attempt);
            }
            RecordKind::Fail => {
                if let Some(attempt) = self.unsolved_attempt(&problem, &file) {
                    attempt.failed_tries += 1;
                }
            }
            RecordKind::Solve => {
                if let Some(attempt) = self.unsolved_attempt(&problem, &file) {
                    attempt.solved = Some(time);
                }
            }
        }
    }

    /// A solved attempt takes no more records, though two judges may both have seen its first AC.
    fn unsolved_attempt(&mut self, problem: &str, file: &str) -> Option<&mut Attempt> {
        let attempts = self.history.0.get_mut(problem)?;
        let attempt = attempts.iter_mut().rfind(|attempt| attempt.file == file)?;
        attempt.solved.is_none().then_some(attempt)
    }
}

/// Gives 3 for `attempt-3` and for `attempt-3.rs`.
fn attempt_number(name: &str) -> Option<u32> {
    name.strip_prefix("attempt-")?.split('.').next()?.parse().ok()
}
