//! Finds the one problem, variant or reference that a word or a path stands for.

use std::path::Path;
use std::time::SystemTime;

use anyhow::{Context, Result, anyhow};

use super::directives::is_drafted;
use super::root::Workspace;
use super::settings::Settings;
use crate::events::Events;
use crate::files::{self, shown};
use crate::model::{Problem, Solution};
use crate::text::words::suggest;

pub fn last_edited(solution: &Solution) -> Option<SystemTime> {
    solution.source()?.path.metadata().ok()?.modified().ok()
}

/// In two languages it has no bare name, and both are brute forces.
pub fn is_brute(solution: &Solution) -> bool {
    solution.variant.split('.').next().is_some_and(|stem| stem.eq_ignore_ascii_case("brute"))
}

/// A variant also goes by its name with its extension.
pub fn names_of(solution: &Solution) -> [String; 2] {
    let extension = solution.source().map(|source| files::extension_of(&source.path));
    [solution.variant.clone(), format!("{}.{}", solution.variant, extension.unwrap_or_default())]
}

impl Workspace {
    /// The problem that a word or a path names. With none it is the one whose folder the user
    /// stands in, or else the one that was edited last.
    pub fn problem_name(&self, word: Option<&str>, events: Events) -> Result<String> {
        let Some(word) = word else {
            if let Some(around) = self.problem_around(&self.here)? {
                return Ok(around);
            }
            let latest =
                self.problem_names()?.into_iter().max_by_key(|name| self.last_touched(name));
            let latest = latest.context("there is no problem yet; start one with `judge new`")?;
            events.note(format!("using {latest}, the most recently edited"));
            return Ok(latest);
        };
        let word = &files::with_slashes(word.as_ref());
        if let Some(name) = self.problem_at_path(word)? {
            return Ok(name);
        }
        let mut notes = Vec::new();
        let name = self.find_problem(word.trim_end_matches('/'), &mut notes)?;
        events.notes(&notes);
        Ok(name)
    }

    /// The problem that holds this path, if the word is one.
    pub(super) fn problem_at_path(&self, word: &str) -> Result<Option<String>> {
        let path = self.here.join(word);
        if !word.contains(['/', '.']) || !path.exists() {
            return Ok(None);
        }
        self.problem_around(&files::locate(&path)?)
    }

    /// The problem whose folder, under `solutions/` or `cases/`, holds `path`.
    pub fn problem_around(&self, path: &Path) -> Result<Option<String>> {
        let below =
            path.strip_prefix(self.solutions_dir()).or(path.strip_prefix(self.cases_dir("")));
        let Some(name) = below.ok().and_then(|below| below.iter().next()) else { return Ok(None) };
        Ok(self.problem_names()?.into_iter().find(|known| name == known.as_str()))
    }

    /// The problem that a name, or the last part of one, stands for.
    pub fn find_problem(&self, word: &str, notes: &mut Vec<String>) -> Result<String> {
        let is_plain_name =
            !word.is_empty() && !word.starts_with(['.', '_']) && !word.contains('/');
        // Elsewhere a folder answers to any letter case, and only the list has its own.
        if cfg!(target_os = "linux") && is_plain_name && self.cases_dir(word).is_dir() {
            return Ok(word.to_owned());
        }
        let names = self.problem_names()?;
        let exact = names.iter().find(|name| *name == word);
        if let Some(name) =
            exact.or_else(|| names.iter().find(|name| name.eq_ignore_ascii_case(word)))
        {
            return Ok(name.clone());
        }
        let ending = format!("-{}", word.to_lowercase());
        let matches = names.iter().filter(|name| name.to_lowercase().ends_with(&ending));
        let Some(name) = matches.clone().max_by_key(|name| self.last_touched(name)) else {
            return Err(self.unknown_problem(word, &names));
        };
        let why = if matches.count() > 1 { ", the most recently edited match" } else { "" };
        notes.push(format!("`{word}` is {name}{why}"));
        Ok(name.clone())
    }

    fn last_touched(&self, problem: &str) -> Option<SystemTime> {
        let solutions = self.solutions_of(problem).unwrap_or_default();
        let of_solutions = solutions.iter().filter_map(last_edited).max();
        of_solutions.or_else(|| self.cases_dir(problem).metadata().ok()?.modified().ok())
    }

    fn unknown_problem(&self, word: &str, names: &[String]) -> anyhow::Error {
        let solutions = self.all_solutions().unwrap_or_default();
        let mend = match solutions.iter().find(|solution| solution.variant == word) {
            Some(solution) => format!("did you mean `{}`?", solution.name()),
            None => suggest(word, names),
        };
        anyhow!("there is no problem `{word}`; {mend}")
    }

    /// The word may start with the problem's name and a slash.
    pub fn find_variant(&self, problem: &str, word: &str) -> Result<Solution> {
        let word = word.strip_prefix(&format!("{problem}/")).unwrap_or(word);
        let solutions = self.solutions_of(problem)?;
        let is_like = |solution: &&Solution| {
            names_of(solution).iter().any(|name| name.eq_ignore_ascii_case(word))
        };
        let exact = solutions.iter().find(|solution| solution.variant == word);
        exact.or_else(|| solutions.iter().find(is_like)).cloned().with_context(|| {
            let variants: Vec<_> = solutions.iter().map(|solution| &solution.variant).collect();
            format!("{problem} has no variant `{word}`; {}", suggest(word, &variants))
        })
    }

    /// The trusted solution: the one asked for, else the problem's `reference`, else `brute`.
    pub fn reference(
        &self,
        problem: &Problem,
        asked_for: Option<&str>,
    ) -> Result<Option<Solution>> {
        if let Some(word) = asked_for {
            let path = &self.here.join(word);
            if path.is_file() && self.config.source(path).is_some() {
                return self.config.loose_solution(path, &problem.name).map(Some);
            }
            return self.find_variant(&problem.name, word).map(Some);
        }
        if let Some(word) = &problem.reference {
            let found = self.find_variant(&problem.name, word);
            // A default need not hold for every problem.
            let is_default = problem.reference == self.config.reference;
            if found.is_ok() || !is_default {
                return found.map(Some).context("the `reference` in problem.toml");
            }
        }
        Ok(self.solutions_of(&problem.name)?.into_iter().filter(is_brute).min_by_key(is_drafted))
    }

    /// False also where the problem cannot be read.
    pub fn is_reference(&self, solution: &Solution, asked_for: Option<&str>) -> bool {
        let problem = self.problem(&solution.problem, &Settings::default());
        let reference = problem.and_then(|problem| self.reference(&problem, asked_for));
        matches!(reference, Ok(Some(reference)) if reference.is(solution))
    }

    /// A file outside `solutions/` belongs to the problem that it or its folder is named after.
    pub fn solution_at(&self, path: &Path) -> Result<Solution> {
        let path = files::locate(path)?;
        let problem = match self.problem_around(&path)? {
            Some(problem) => problem,
            None => self.problem_named_like(&path)?,
        };
        let is_it =
            |solution: &Solution| solution.source().is_some_and(|source| source.path == path);
        match self.solutions_of(&problem)?.into_iter().find(is_it) {
            Some(solution) => Ok(solution),
            None => self.config.loose_solution(&path, &problem),
        }
    }

    fn problem_named_like(&self, path: &Path) -> Result<String> {
        let names = self.problem_names()?;
        let candidates = [files::stem_of(path), files::name_of(path.parent().unwrap_or(path))];
        candidates.into_iter().find(|name| names.contains(name)).with_context(|| {
            format!("cannot tell which problem {} solves; add --cases DIR", shown(path))
        })
    }
}
