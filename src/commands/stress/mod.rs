//! `judge stress`: finds an input on which a solution fails, makes it small, and saves it.

mod finding;
mod saving;
mod search;
mod shrink;
pub mod sizes;
mod test_by_test;
mod tester;

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

pub use finding::{Culprit, Finding};
pub use saving::{Saved, save};
pub use search::{ReferenceTooSlow, Search, SearchOptions, SearchStats};
pub use shrink::shrink;
pub use tester::{Aim, Progress, Round, Tester};

use super::compile_failure::require;
use super::inputs::{InputSource, InvalidInput, is_small};
use super::reference::{self, Reference};
use crate::build::Profile;
use crate::files;
use crate::model::{Problem, Solution, Verdict, Warning};
use crate::process::Cancel;
use crate::session::{Session, TempCase};
use crate::spec::Extent;
use crate::workspace::{Location, OnNote, Settings, Suitability, ensure_problem_is_known};

const SHRINKING_TIME: Duration = Duration::from_secs(30);

pub struct Options<'a> {
    pub target: Option<&'a str>,
    /// The solution to trust, in place of the problem's reference.
    pub against: Option<&'a str>,
    pub cases_dir: Option<&'a Path>,
    pub profile: Profile,
    pub settings: Settings,
    pub search: SearchOptions,
}

/// Where a stress run's news goes while it lasts.
pub struct Observer<'a> {
    pub on_note: OnNote<'a>,
    pub on_invalid_sample: &'a dyn Fn(&InvalidInput, &Problem),
    pub on_progress: &'a (dyn Fn(Progress) + Sync),
}

pub struct Outcome {
    pub target: Solution,
    pub reference: Option<Solution>,
    /// Whether more than the target's limits and its exit code were judged.
    pub judged_output: bool,
    pub has_checker: bool,
    /// The compiler's, about the target.
    pub warnings: Vec<Warning>,
    pub stats: SearchStats,
    /// What inputs were kept within for the reference's sake.
    pub ceiling: Extent,
    /// The time of the search, without the shrinking.
    pub elapsed: Duration,
    pub finding: Option<Finding>,
    /// The constraints that the spec leaves out, so that a finding's input may be invalid.
    pub unmet: Vec<String>,
    /// For a finding that is the target's fault.
    pub saved: Option<Saved>,
    /// The workspace's root, else the current folder.
    pub root: PathBuf,
}

impl Outcome {
    pub fn verdict(&self) -> Verdict {
        match &self.finding {
            Some(finding) if finding.culprit == Culprit::Target => finding.result.verdict,
            Some(_) => Verdict::Je,
            None if self.judged_output => Verdict::Ac,
            None => Verdict::Ran,
        }
    }
}

pub fn stress(options: &Options, observer: &Observer) -> Result<Outcome> {
    let location = Location::of(options.target)?;
    let (target, problem) = find_target(options, &location, observer.on_note)?;
    let reference = find_reference(options, &location, &target, &problem)?;
    let session = Session::new(location.root(), options.profile, Cancel::default())?;
    let inputs = InputSource::for_making(&session, &problem)?;
    if let Some(invalid) = invalid_sample(&inputs) {
        (observer.on_invalid_sample)(&invalid, &problem);
    }
    if inputs.making_spec().is_none() && options.search.ceiling != Extent::UNLIMITED {
        (observer.on_note)("--max-length and --max-number have no effect on a generator's inputs");
    }
    let programs = require(session.programs(&target, &problem), &target)?;
    let reference = match reference {
        Some(solution) => Some(Reference::build(solution, &session, &problem)?),
        None => None,
    };
    let tester = Tester::new(&inputs, programs, reference, observer.on_progress);
    if !tester.judges_output() {
        (observer.on_note)(why_output_is_not_judged(&tester));
    }

    let started = Instant::now();
    let mut case = TempCase::new(&problem)?;
    let mut search = Search::new(&tester, &options.search);
    let mut finding = search.run(&mut case)?;
    let elapsed = started.elapsed();
    if let Some(finding) = &mut finding {
        let next_seed = options.search.seed.wrapping_add(search.stats.runs);
        shrink(finding, &tester, &mut case, next_seed, SHRINKING_TIME)?;
    }
    let brute_force = tester
        .reference
        .as_ref()
        .and_then(|reference| reference.source_if_brute_force(location.workspace()));
    let targets_failure = finding.as_ref().filter(|finding| finding.culprit == Culprit::Target);
    Ok(Outcome {
        target,
        reference: tester.reference.as_ref().map(|reference| reference.solution.clone()),
        judged_output: tester.judges_output(),
        has_checker: tester.target.checker.is_some(),
        warnings: tester.target.solution.warnings.clone(),
        stats: search.stats,
        ceiling: if inputs.making_spec().is_some() { search.ceiling } else { Extent::UNLIMITED },
        elapsed,
        unmet: inputs.unmet(),
        saved: targets_failure.map(|finding| save(finding, &problem, "stress", brute_force)),
        finding,
        root: location.root().unwrap_or(files::current_dir()).to_owned(),
    })
}

fn find_target(
    options: &Options,
    location: &Location,
    on_note: OnNote,
) -> Result<(Solution, Problem)> {
    // The brute force is often the last thing written, and never the thing in doubt.
    let suitability = |solution: &Solution| {
        if is_reference(solution, location, options.against) {
            Suitability::LastResort
        } else {
            Suitability::Good
        }
    };
    let target = location.one_solution(options.target, &suitability, on_note)?;
    let problem = location.problem_of(&target, options.cases_dir, &options.settings)?;
    for note in &problem.notes {
        on_note(note);
    }
    ensure_problem_is_known(&target, &problem)?;
    if let Some(reason) = problem.missing_interactor() {
        bail!("cannot stress {}: {reason}", problem.name);
    }
    Ok((target, problem))
}

fn is_reference(solution: &Solution, location: &Location, against: Option<&str>) -> bool {
    location.workspace().is_some_and(|workspace| workspace.is_reference(solution, against))
}

fn find_reference(
    options: &Options,
    location: &Location,
    target: &Solution,
    problem: &Problem,
) -> Result<Option<Solution>> {
    let reference = match (location.workspace(), options.against) {
        (Some(workspace), None) if !target.discovered => reference::find(Some(workspace), problem)?,
        (Some(workspace), against) => workspace.reference(problem, against)?,
        (None, Some(file)) => Some(location.config().loose_solution(file.as_ref(), &problem.name)?),
        (None, None) => None,
    };
    let is_target = reference.as_ref().is_some_and(|reference| reference.is(target));
    if is_target && options.against.is_some() {
        bail!("{} always agrees with itself; give --against another variant", target.name());
    }
    // An interactor judges by itself.
    Ok(if is_target || problem.interactive { None } else { reference })
}

/// A spec that a stored input breaks is more likely wrong than that input. Samples come first.
fn invalid_sample(inputs: &InputSource) -> Option<InvalidInput> {
    let small_cases =
        inputs.problem.cases.iter().filter(|case| is_small(case) && !case.rules.is_transcript);
    let sample = small_cases.min_by_key(|case| !case.is_sample())?;
    inputs.check(sample).ok()?
}

fn why_output_is_not_judged(tester: &Tester) -> &'static str {
    if tester.inputs.problem.rules.comparison.several_answers {
        return "several answers are right, so only crashes and limits are judged; add a checker";
    }
    if tester.reference.is_some() {
        return "compare is \"none\", so only crashes and limits are judged";
    }
    "there is no reference, so only crashes and limits are judged; add a variant named `brute`, \
     or give --against"
}
