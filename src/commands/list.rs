//! `judge list`: the problems with their last verdicts, cases and solutions.

use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Result, anyhow};

use super::{Context, last_verdict, manifest};
use crate::language::parts_of;
use crate::model::{Problem, Role, Solution};
use crate::outcome::{CloseLook, Listed, Listing, Outcome};
use crate::workspace::{Pick, Planner, Settings, Workspace, last_edited};

/// With `text`, only the problems that mention it are listed.
pub fn list(targets: &[String], text: Option<&str>, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let workspace = context.workspace()?;
    let names = workspace.problem_names()?;
    // A problem is listed by its name even when it has no solution to pick.
    let others: Vec<_> = targets.iter().filter(|target| !names.contains(target)).cloned().collect();
    let picks = if others.is_empty() { Vec::new() } else { workspace.pick(&others)?.picks };

    let mut problems = Vec::new();
    for name in names {
        let picked = picks.iter().filter(|pick| pick.solution.problem == name);
        let mut solutions: Vec<_> = picked.map(|pick| pick.solution.clone()).collect();
        if targets.is_empty() || targets.contains(&name) {
            solutions = workspace.solutions_of(&name)?;
        } else if solutions.is_empty() {
            continue;
        }
        let problem =
            workspace.problem(&name, &Settings::default()).map_err(|error| format!("{error:#}"));
        // One that cannot be read may be the very one that is looked for.
        if text.zip(problem.as_ref().ok()).is_none_or(|(text, problem)| mentions(problem, text)) {
            events.notes(problem.as_ref().map_or(&[], |problem| &problem.notes));
            problems.push(list_problem(&workspace, name, problem, solutions)?);
        }
    }
    manifest::update(&workspace.root, events);
    if problems.is_empty() {
        events.note(match text {
            Some(text) => {
                format!("no problem has `{text}` in its name, title, URL, status or tags")
            }
            None => "there are no problems yet".to_owned(),
        });
    }
    let close_look = match &problems[..] {
        [only] if !targets.is_empty() => {
            Some(CloseLook { depends_on: depends_on(only, &workspace.root) })
        }
        _ => None,
    };
    Ok(Outcome::Listed(Listing { problems, close_look }))
}

fn depends_on(listed: &Listed, root: &Path) -> Vec<PathBuf> {
    let Ok(problem) = &listed.problem else { return Vec::new() };
    let judges = [Role::Checker, Role::Interactor].map(|role| problem.helper_or_draft(role));
    let judges = judges.into_iter().flatten();
    let solutions = listed.entries.iter().filter_map(|entry| entry.solution.source());
    let parts = solutions.chain(judges.clone()).flat_map(|source| parts_of(source, Some(root)));
    let settings = [root.join("judge.toml"), problem.dir.join("problem.toml")];
    parts.chain(judges.map(|helper| helper.path.clone())).chain(settings).collect()
}

fn mentions(Problem { name, title, url, tags, status, .. }: &Problem, text: &str) -> bool {
    let mut labels = vec![name.as_str()];
    labels.extend(title.iter().chain(url).chain(tags).map(String::as_str));
    labels.extend(status.map(|status| status.name()));
    labels.iter().any(|label| label.to_lowercase().contains(&text.to_lowercase()))
}

fn list_problem(
    workspace: &Workspace,
    name: String,
    problem: Result<Problem, String>,
    solutions: Vec<Solution>,
) -> Result<Listed> {
    let last = last_verdict::read(&workspace.root, &name);
    let edited = solutions.iter().filter_map(last_edited).max();
    let edited = edited.or_else(|| workspace.cases_dir(&name).metadata().ok()?.modified().ok());
    let edited = edited.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    let time = last.as_ref().map(|last| last.time).or(edited.map(|time| time.as_secs()));

    let picks = solutions.into_iter().map(|solution| Pick { solution, named: false }).collect();
    let load = |_: &str| problem.clone().map_err(|error| anyhow!(error));
    let entries = Planner::new(Some(workspace), &[]).plan(picks, &load)?.entries;
    Ok(Listed { name, problem, entries, last, time: time.unwrap_or_default() })
}
