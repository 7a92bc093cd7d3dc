//! Lists what a run depends on, as far as that is known before anything is built.

use super::changes::Watched;
use crate::commands::test::{Options, TestRun};
use crate::language::{shared_dirs, support};
use crate::model::{Entry, Origin, Role, Source};
use crate::workspace::{Location, Workspace};

pub fn by_run(run: &TestRun, options: &Options) -> Vec<Watched> {
    let mut watched = Vec::new();
    for entry in &run.plan.entries {
        add_entry(&mut watched, entry, &run.location);
    }
    // No entry names this folder while its settings are in error.
    if let Some(dir) = &options.cases_dir {
        watched.push(Watched::Problem(run.location.here().join(dir)));
    }
    if let Some(workspace) = run.location.workspace() {
        add_workspace(&mut watched, workspace, &run.plan.entries, options);
    }
    watched
}

fn add_entry(watched: &mut Vec<Watched>, entry: &Entry, location: &Location) {
    match &entry.solution.origin {
        Origin::File(source) => add_source(watched, source, location),
        Origin::Command(words) => {
            for path in words.iter().map(|word| location.here().join(word)) {
                match location.config().source(&path) {
                    Some(source) => add_source(watched, &source, location),
                    None => watched.push(Watched::File(path)),
                }
            }
        }
    }
    if let Some(problem) = entry.problem() {
        watched.push(Watched::Problem(problem.dir.clone()));
        let found = problem.cases.iter().filter(|case| case.is_unconfirmed);
        watched.extend(found.map(|case| Watched::File(case.input.clone())));
        watched.extend(problem.include.clone().map(Watched::Tree));
        let judges = [Role::Checker, Role::Interactor].map(|role| problem.helper_or_draft(role));
        for helper in judges.into_iter().flatten() {
            add_source(watched, helper, location);
            watched.push(Watched::Data(problem.dir.clone()));
        }
    } else if let Some(workspace) = location.workspace() {
        watched.push(Watched::Problem(workspace.cases_dir(&entry.solution.problem)));
    }
}

fn add_source(watched: &mut Vec<Watched>, source: &Source, location: &Location) {
    let shared = shared_dirs(location.root(), &source.language);
    watched.push(Watched::File(source.path.clone()));
    watched.extend(source.folders.iter().cloned().map(Watched::Tree));
    watched
        .extend(support(&source.language).imports(source, &shared).into_iter().map(Watched::File));
    watched.extend(shared.into_iter().map(Watched::Tree));
}

fn add_workspace(
    watched: &mut Vec<Watched>,
    workspace: &Workspace,
    entries: &[Entry],
    options: &Options,
) {
    // An edit to any solution then makes that one the run's.
    let follows_edits = options.last;
    let dir = workspace.solutions_dir();
    watched.push(Watched::File(workspace.root.join("judge.toml")));
    watched.push(Watched::File(dir.join("Cargo.toml")));

    let takes_new_solutions = follows_edits || entries.iter().any(|entry| !entry.named);
    if takes_new_solutions {
        watched.push(Watched::Listing(dir.clone()));
        let folders = entries.iter().map(|entry| dir.join(&entry.solution.problem));
        watched.extend(folders.map(Watched::Listing));
    }
    // A problem's folder is made before its first solution, and has no entry until then.
    if follows_edits || options.targets.is_empty() {
        let problems = workspace.problem_names().unwrap_or_default();
        watched.extend(problems.iter().map(|problem| Watched::Listing(dir.join(problem))));
    }
    if follows_edits {
        let solutions = workspace.all_solutions().unwrap_or_default();
        let sources = solutions.iter().filter_map(|solution| solution.source());
        watched.extend(sources.map(|source| Watched::File(source.path.clone())));
    }
}
