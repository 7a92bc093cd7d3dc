//! `judge list`: the problems with their cases and solutions.

use anyhow::{Result, anyhow};

use super::{Context, manifest};
use crate::events::Events;
use crate::model::Solution;
use crate::outcome::{Listed, Outcome};
use crate::workspace::{Pick, Planner, Settings, Workspace};

pub fn list(targets: &[String], context: &Context) -> Result<Outcome> {
    let events = context.events;
    let workspace = context.workspace()?;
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
        listed.push(list_problem(&workspace, name, solutions, events)?);
    }
    manifest::update(&workspace.root, events);
    Ok(Outcome::Listed(listed))
}

fn list_problem(
    workspace: &Workspace,
    name: String,
    solutions: Vec<Solution>,
    events: Events,
) -> Result<Listed> {
    let problem =
        workspace.problem(&name, &Settings::default()).map_err(|error| format!("{error:#}"));
    if let Ok(problem) = &problem {
        events.notes(&problem.notes);
    }
    let picks = solutions.into_iter().map(|solution| Pick { solution, named: false }).collect();
    let load = |_: &str| problem.clone().map_err(|error| anyhow!(error));
    let entries = Planner::new(Some(workspace), &[]).plan(picks, &load)?.entries;
    Ok(Listed { name, problem, entries })
}
