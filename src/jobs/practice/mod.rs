//! Solving a problem again, against the clock, and when to do so next.

mod history;

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::Result;

use crate::files;
use crate::model::{Entry, Language, Problem, Readiness, Solution, SolutionResult, Verdict};
use crate::text::words::list;
use crate::workspace::Workspace;
use history::{Happening, Record};

pub const DAY: u64 = 24 * 60 * 60;
/// The days from each solve to the next attempt. The last holds from then on.
const INTERVALS: [u64; 7] = [1, 3, 7, 14, 30, 60, 120];

/// Times are seconds since 1970.
#[derive(Clone)]
pub struct Attempt {
    pub file: String,
    pub started: u64,
    pub failed_tries: usize,
    pub solved: Option<u64>,
}

impl Attempt {
    /// In seconds.
    pub fn took(&self) -> Option<u64> {
        Some(self.solved?.saturating_sub(self.started))
    }
}

/// When a problem with these attempts is to be solved again.
pub fn due(attempts: &[Attempt]) -> Option<u64> {
    let solves = || attempts.iter().filter_map(|attempt| attempt.solved);
    Some(
        solves()
            .max()?
            .saturating_add(DAY * INTERVALS[(solves().count() - 1).min(INTERVALS.len() - 1)]),
    )
}

pub fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

/// What one run of the judge meant for an attempt.
pub struct Try {
    pub problem: String,
    pub attempt: Attempt,
    /// All of the problem's, with this one.
    pub attempts: Vec<Attempt>,
}

pub struct Practice {
    root: PathBuf,
    /// By problem, in the order in which they were started.
    pub attempts: BTreeMap<String, Vec<Attempt>>,
    pub note: Option<String>,
}

impl Practice {
    pub fn load(workspace: &Workspace) -> Result<Self> {
        let (records, unread) = history::read(&workspace.root)?;
        let lines: Vec<_> = unread.iter().map(usize::to_string).collect();
        let note = (!lines.is_empty()).then(|| {
            format!(
                "{}: passed over as torn, or from a later version: line {}",
                files::shown(&history::path(&workspace.root)),
                list(&lines, 5)
            )
        });
        let mut practice = Self { root: workspace.root.clone(), attempts: BTreeMap::new(), note };
        records.into_iter().for_each(|record| practice.apply(record));
        Ok(practice)
    }

    fn apply(&mut self, Record { time, event, problem, attempt: file, .. }: Record) {
        if event == Happening::Start {
            return self.attempts.entry(problem).or_default().push(Attempt {
                file,
                started: time,
                failed_tries: 0,
                solved: None,
            });
        }
        let attempt = self
            .attempts
            .get_mut(&problem)
            .and_then(|attempts| attempts.iter_mut().rfind(|attempt| attempt.file == file));
        // Two judges may both have seen the first AC.
        match attempt.filter(|attempt| attempt.solved.is_none()) {
            Some(attempt) if event == Happening::Solve => attempt.solved = Some(time),
            Some(attempt) => attempt.failed_tries += 1,
            None => {}
        }
    }

    fn record(&mut self, event: Happening, problem: &str, file: &str) -> Result<()> {
        let record = Record::new(now(), event, problem, file);
        history::append(&self.root, &record)?;
        self.apply(record);
        Ok(())
    }

    /// Makes the next `attempt-N` from the template, and starts its clock.
    pub fn start(
        &mut self,
        workspace: &Workspace,
        problem: &Problem,
        language: &Language,
    ) -> Result<PathBuf> {
        let template = workspace.template_or_error(language, problem)?;
        let earlier = self
            .attempts
            .get(&problem.name)
            .into_iter()
            .flatten()
            .map(|attempt| attempt.file.clone());
        let names = earlier.chain(
            workspace.solutions_of(&problem.name)?.into_iter().map(|solution| solution.variant),
        );
        let number_of =
            |name: String| name.strip_prefix("attempt-")?.split('.').next()?.parse::<u32>().ok();
        let mut number = names.filter_map(number_of).max().map_or(0, u64::from);
        loop {
            number += 1;
            if let Some(path) = workspace.create_solution(
                &problem.name,
                &format!("attempt-{number}"),
                language,
                &template,
            )? {
                return self
                    .record(Happening::Start, &problem.name, &files::name_of(&path))
                    .map(|()| path);
            }
        }
    }

    /// Its attempt, if it is one and is not solved yet, and whether that is the problem's latest.
    fn unfinished(&self, solution: &Solution) -> Option<(&Attempt, bool)> {
        let (attempts, file) =
            (self.attempts.get(&solution.problem)?, files::name_of(&solution.source()?.path));
        let at =
            attempts.iter().rposition(|attempt| attempt.file == file && solution.discovered)?;
        attempts[at].solved.is_none().then(|| (&attempts[at], at + 1 == attempts.len()))
    }

    /// Skips the unfinished attempts that are not named. The latest stays if its problem was asked for.
    pub fn set_aside(&self, entries: &mut [Entry], was_asked_for: bool) {
        for entry in entries.iter_mut().filter(|entry| !entry.named) {
            if let (Some((_, is_latest)), Readiness::Ready(problem)) =
                (self.unfinished(&entry.solution), &entry.readiness)
                && !(is_latest && was_asked_for)
            {
                entry.readiness = Readiness::Skipped(
                    problem.clone(),
                    "an unfinished practice attempt".to_owned(),
                );
            }
        }
    }

    pub fn is_unfinished(&self, solution: &Solution) -> bool {
        self.unfinished(solution).is_some()
    }

    /// For a run under the problem's own settings. An AC counts only on all cases.
    pub fn count_try(&mut self, entry: &Entry, result: &SolutionResult) -> Result<Option<Try>> {
        let Some((Attempt { file, .. }, _)) = self.unfinished(&entry.solution) else {
            return Ok(None);
        };
        let (problem, file) = (entry.solution.problem.clone(), file.clone());
        match result.verdict {
            Verdict::Ac if !entry.partial => self.record(Happening::Solve, &problem, &file)?,
            Verdict::Ac | Verdict::Je | Verdict::Ran | Verdict::Skip => return Ok(None),
            _ => self.record(Happening::Fail, &problem, &file)?,
        }
        let attempts = self.attempts[&problem].clone();
        Ok(attempts.iter().rfind(|attempt| attempt.file == file).cloned().map(|attempt| Try {
            problem,
            attempt,
            attempts,
        }))
    }
}
