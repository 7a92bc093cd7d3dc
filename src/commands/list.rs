//! `judge list`: the problems with their cases and solutions.

use anyhow::{Result, anyhow};

use super::manifest;
use crate::model::{Entry, Problem, Readiness, Solution};
use crate::workspace::{OnNote, Pick, Planner, Settings, Workspace};

pub struct Listed {
    pub name: String,
    pub problem: Result<Problem, String>,
    pub entries: Vec<Entry>,
}

impl Listed {
    /// A problem that only lacks cases is not in error here, as the list shows that it has none.
    pub fn errors(&self) -> Vec<&str> {
        match &self.problem {
            Err(error) => vec![error],
            Ok(problem) if problem.cases.is_empty() => Vec::new(),
            Ok(_) => self.entries.iter().filter_map(error_of).collect(),
        }
    }
}

fn error_of(entry: &Entry) -> Option<&str> {
    match &entry.readiness {
        Readiness::Broken(error) => Some(error),
        _ => None,
    }
}

pub fn list(targets: &[String], on_note: OnNote) -> Result<Vec<Listed>> {
    let workspace = Workspace::current()?;
    let names = workspace.problem_names()?;
    // A problem is listed by its name even when it has no solution to pick.
    let others: Vec<_> = targets.iter().filter(|target| !names.contains(target)).cloned().collect();
    let picks = if others.is_empty() { Vec::new() } else { workspace.pick(&others)?.picks };

    let mut listed = Vec::new();
    for name in names {
        let picked = picks.iter().filter(|pick| pick.solution.problem == name);
        let mut solutions: Vec<_> = picked.map(|pick| pick.solution.clone()).collect();
        if targets.is_empty() || targets.contains(&name) {
            solutions = workspace.solutions_of(&name)?;
        } else if solutions.is_empty() {
            continue;
        }
        listed.push(list_problem(&workspace, name, solutions, on_note)?);
    }
    manifest::update(&workspace.root, on_note);
    Ok(listed)
}

fn list_problem(
    workspace: &Workspace,
    name: String,
    solutions: Vec<Solution>,
    on_note: OnNote,
) -> Result<Listed> {
    let problem =
        workspace.problem(&name, &Settings::default()).map_err(|error| format!("{error:#}"));
    if let Ok(problem) = &problem {
        for note in &problem.notes {
            on_note(note);
        }
    }
    let picks = solutions.into_iter().map(|solution| Pick { solution, named: false }).collect();
    let load = |_: &str| problem.clone().map_err(|error| anyhow!(error));
    let entries = Planner::new(Some(workspace), &[]).plan(picks, &load)?.entries;
    Ok(Listed { name, problem, entries })
}
