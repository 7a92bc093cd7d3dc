//! `judge stress`

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, bail, ensure};

use super::options::{Build, Format, Jobs, Seed, SettingFlags};
use super::place;
use super::surroundings::Surroundings;
use crate::inputs::InputSource;
use crate::jobs::stress::{Culprit, Duel, Options, stress};
use crate::judging::Programs;
use crate::model::units::{KB, parse_duration};
use crate::model::{Problem, Solution};
use crate::process::Cancel;
use crate::report::stress::{StressReport, progress_line};
use crate::report::{Rerun, console, validate};
use crate::spec::Extent;
use crate::workspace::{missing_interactor, store};

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_DURATION: Duration = Duration::from_secs(15);

#[derive(clap::Args)]
pub struct Args {
    /// A problem, problem/variant or a source file [default: the most recently edited solution]
    target: Option<String>,
    /// The solution to trust [default: `reference` in problem.toml, else the variant `brute`]
    #[arg(long, value_name = "VARIANT")]
    against: Option<String>,
    /// How many inputs to try [default: 1000, or as many as fit in 15s]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    runs: Option<u64>,
    /// How long to search, like 30s or 5m
    #[arg(long, value_name = "TIME", value_parser = parse_duration)]
    duration: Option<Duration>,
    /// Give the reference no count or length more than about this
    #[arg(long, value_name = "N")]
    max_length: Option<u64>,
    /// Give the reference no other number larger than about this
    #[arg(long, value_name = "N")]
    max_number: Option<u64>,
    #[command(flatten)]
    seed: Seed,
    #[command(flatten)]
    jobs: Jobs,
    /// Take input.spec from this folder, and save there; no workspace is needed
    #[arg(long, value_name = "DIR")]
    cases: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
    #[arg(long, default_value = "human")]
    format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

impl Args {
    pub fn run(&self) -> Result<u8> {
        let here = Surroundings::of(self.target.as_ref())?;
        let (target, problem) = self.target(&here)?;
        let reference = self.reference(&here, &target, &problem)?;
        let session = place::session(here.workspace(), self.build.profile(), Cancel::default())?;
        let inputs = InputSource::for_making(&session, &problem)?;
        doubt_the_spec(&inputs);
        let programs = match session.programs(&target, &problem) {
            Ok(programs) => programs,
            Err(not_run) => return place::give_up(&target, not_run, self.format),
        };
        let trusted = reference
            .as_ref()
            .map(|reference| place::reference_program(&session, reference, &problem));
        let duel = Duel {
            inputs: &inputs,
            target: programs,
            reference: trusted.transpose()?.map(Programs::alone),
        };
        if !duel.judges_output() {
            console::note(match reference {
                Some(_) => "compare is \"none\", so only crashes and limits are judged",
                None => {
                    "there is no reference, so only crashes and limits are judged; add a variant named `brute`, or give --against"
                }
            });
        }

        let is_default = self.runs.is_none() && self.duration.is_none();
        // Extents count from the least value, which is most often 1.
        let ceiling = |most: Option<u64>| most.map_or(u64::MAX, |most| most.saturating_sub(1));
        let options = Options {
            seed: self.seed.get(),
            runs: self.runs.or(is_default.then_some(DEFAULT_RUNS)),
            duration: self.duration.or(is_default.then_some(DEFAULT_DURATION)),
            jobs: self.jobs.count(),
            ceiling: Extent {
                length: ceiling(self.max_length),
                magnitude: ceiling(self.max_number),
            },
        };
        let outcome = stress(&duel, &options, &progress_line())?;
        let blamed = outcome.finding.as_ref().filter(|finding| finding.culprit == Culprit::Target);
        let saved = blamed.map(|finding| {
            store::save_numbered(&problem.dir, "stress", &finding.input, finding.answer.as_deref())
        });
        // A folder that cannot be written to must not cost the user the finding.
        let saved = saved.and_then(|saved| {
            saved.inspect_err(|error| console::error(&format!("{error:#}"))).ok()
        });
        let report = StressReport {
            target: &target,
            reference: reference.as_ref(),
            judges_output: duel.judges_output(),
            has_checker: duel.target.checker.is_some(),
            seed: options.seed,
            outcome: &outcome,
            saved: saved.as_deref(),
            root: here.workspace().map_or(crate::files::current_dir(), |workspace| &workspace.root),
            rerun: Rerun { flags: self.settings.rerun_flags(self.cases.as_deref(), &self.build) },
        };
        match self.format {
            Format::Human => report.print_human(),
            Format::Json => report.print_json(),
        }
        report.print_notes();
        if is_default && outcome.finding.is_none() && outcome.stats.runs < DEFAULT_RUNS {
            console::note(
                "the default 15 s ran out before the 1000 inputs did; --duration 2m searches longer",
            );
        }
        Ok(if blamed.is_some() { 1 } else { 2 * u8::from(outcome.finding.is_some()) })
    }

    fn target(&self, here: &Surroundings) -> Result<(Solution, Problem)> {
        // The brute force is often the last thing written, and never the thing in doubt.
        let is_trusted = |solution: &Solution| {
            let Some(workspace) = here.workspace() else { return false };
            let problem = workspace.problem(&solution.problem, &Default::default());
            let reference =
                problem.and_then(|problem| workspace.reference(&problem, self.against.as_deref()));
            reference
                .is_ok_and(|reference| reference.is_some_and(|reference| reference.is(solution)))
        };
        let solution = here.one_solution(self.target.as_ref(), &is_trusted)?;
        let problem =
            here.problem_of(&solution, self.cases.as_deref(), &self.settings.settings())?;
        ensure!(
            !problem.name.is_empty(),
            "cannot tell which problem {} solves; add --cases DIR",
            solution.variant
        );
        if let Some(reason) = missing_interactor(&problem) {
            bail!("cannot stress {}: {reason}", problem.name);
        }
        Ok((solution, problem))
    }

    fn reference(
        &self,
        here: &Surroundings,
        target: &Solution,
        problem: &Problem,
    ) -> Result<Option<Solution>> {
        let reference = match (here.workspace(), &self.against) {
            (Some(workspace), against) => workspace.reference(problem, against.as_deref())?,
            (None, Some(file)) => Some(here.config().loose_solution(file.as_ref(), &problem.name)?),
            (None, None) => None,
        };
        ensure!(
            self.against.is_none()
                || !reference.as_ref().is_some_and(|reference| reference.is(target)),
            "{} always agrees with itself; give --against another variant",
            target.name()
        );
        // An interactor judges by itself, and a solution always agrees with itself.
        Ok(reference.filter(|reference| !problem.interactive && !reference.is(target)))
    }
}

/// A spec that a stored input breaks is more likely wrong than that input. Samples come first.
fn doubt_the_spec(inputs: &InputSource) {
    let is_small = |path: &PathBuf| path.metadata().is_ok_and(|file| file.len() < 64 * KB);
    let small = inputs.problem.cases.iter().filter(|case| is_small(&case.input));
    let sample = small.min_by_key(|case| !case.name.contains("sample"));
    if let Some((case, Ok(Some(complaint)))) = sample.map(|case| (case, inputs.check(&case.input)))
    {
        validate::print_note(
            "a stored input counts as invalid, so the new ones may be unfair",
            &case.input,
            &complaint,
            inputs.problem,
        );
    }
}
