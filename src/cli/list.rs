//! `judge list`

use anyhow::Result;

use super::options::Format;
use super::place;
use crate::files;
use crate::report::console;
use crate::report::list::{Listed, print_as_json, print_human};
use crate::workspace::{Pick, Planner, Settings};

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant, or a glob of those [default: everything]
    #[arg(value_name = "TARGET")]
    targets: Vec<String>,
    #[arg(long, default_value = "human")]
    format: Format,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let workspace = place::workspace()?;
        let mut wanted: Vec<(String, Vec<Pick>)> = Vec::new();
        let all = workspace.problem_names()?;
        // A problem is listed by its name even when it has no solution to pick.
        let (whole, others): (Vec<_>, Vec<_>) =
            self.targets.iter().cloned().partition(|target| all.contains(target));
        let picked = if others.is_empty() {
            Vec::new()
        } else {
            workspace.pick(&others, files::current_dir())?.picks
        };
        for name in all {
            let is_whole = self.targets.is_empty() || whole.contains(&name);
            let solutions = match is_whole {
                true => workspace.solutions_of(&name)?,
                false => picked
                    .iter()
                    .map(|pick| &pick.solution)
                    .filter(|solution| solution.problem == name)
                    .cloned()
                    .collect(),
            };
            if is_whole || !solutions.is_empty() {
                wanted.push((
                    name,
                    solutions.into_iter().map(|solution| Pick { solution, named: false }).collect(),
                ));
            }
        }

        let mut problems = Vec::new();
        for (name, picks) in wanted {
            let problem = workspace
                .problem(&name, &Settings::default())
                .map_err(|error| format!("{error:#}"));
            problem.iter().for_each(|problem| place::print_notes(&problem.notes));
            let plan = Planner::new(Some(&workspace), &[])
                .plan(picks, &|_| problem.clone().map_err(anyhow::Error::msg))?;
            problems.push(Listed { name, problem, entries: plan.entries });
        }
        let ok = problems.iter().all(|listed| listed.errors().is_empty());
        match self.format {
            Format::Json => print_as_json(&problems, ok),
            Format::Human if problems.is_empty() => console::note("there are no problems yet"),
            Format::Human => print_human(&problems),
        }
        place::list_binaries(&workspace);
        Ok(if ok { 0 } else { 2 })
    }
}
