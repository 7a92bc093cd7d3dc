//! `judge stress`: finds an input on which a solution fails, makes it small, and saves or keeps it.

use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};

use super::Context;
use super::context::require_built;
use super::last_verdict::Recorder;
use crate::build::Profile;
use crate::events::{Activity, Events};
use crate::model::units::show_size;
use crate::model::{Mode, Problem, Role, Solution};
use crate::outcome::{Finding, FindingKind, InvalidInput, Outcome, Stressed};
use crate::search::oracles::ProblemRules;
use crate::search::sources::DrawnInput;
use crate::search::{
    self, Budget, Effort, Failure, GUESSED_BOUNDS, Guided, Inputs, LargestInputs, LimitPolicy,
    Reference, Search, Stats, Tester, Written, is_small,
};
use crate::session::Clock;
use crate::spec::Extent;
use crate::text::words::count;
use crate::workspace::{Location, Settings, Suitability, ensure_problem_is_known};

const DEFAULT_RUNS: u64 = 1000;
const DEFAULT_DURATION: Duration = Duration::from_secs(15);
const SHRINKING_TIME: Duration = Duration::from_secs(30);

pub struct Options<'a> {
    pub target: Option<&'a str>,
    /// The solution to trust, in place of the problem's reference.
    pub against: Option<&'a str>,
    pub cases_dir: Option<&'a Path>,
    pub profile: Profile,
    pub settings: Settings,
    pub seed: u64,
    /// `runs` and `duration` have their defaults only if neither is given.
    pub runs: Option<u64>,
    pub duration: Option<Duration>,
    pub jobs: usize,
    /// The most that the reference is to be given.
    pub max_length: Option<u64>,
    pub max_number: Option<u64>,
    pub max_bytes: Option<u64>,
}

pub fn stress(options: &Options, context: &Context) -> Result<Outcome> {
    let events = context.events;
    let location = context.location(options.target)?;
    let recorder = Recorder::start(&location, options.cases_dir, &options.settings);
    let (solution, problem) = find_target(options, &location, events)?;
    let reference = find_reference(options, &location, &solution, &problem)?;
    let session = context.session(location.root(), options.profile)?;
    let most_bytes = options.max_bytes.unwrap_or(u64::MAX);
    let inputs = Inputs { most_bytes, ..Inputs::for_making(&session, &problem)? };
    if let Some(invalid) = invalid_sample(&inputs) {
        events.note(format!(
            "a stored input counts as invalid, so the new ones may be unfair:\n  {invalid}"
        ));
    }
    let ceiling = ceiling_of(options, &inputs, events);
    events.progress(Activity::Building(&solution.name()));
    let programs = require_built(session.programs(&solution, &problem), &solution)?;
    let reference = reference.map(|each| Reference::build(each, &session, &problem)).transpose()?;
    if let Some(draft) = reference.as_ref().filter(|it| it.is_draft)
        && let Some(mistake) = draft.first_mistake(&session, &problem, options.jobs)?
    {
        bail!(mistake);
    }
    let why_not_judged = why_output_is_not_judged(
        &problem,
        reference.is_some(),
        is_reference(&solution, &location, None),
    );
    if let Some(reason) = why_not_judged {
        events.note(reason);
    } else if problem.drafted_judge() == Some(Role::Checker) && reference.is_none() {
        events.note(
            "with no brute force, the drafted checker has no answer to hold an output against",
        );
    }

    let warnings = programs.solution.warnings.clone();
    let oracle = reference.as_ref().map_or(Box::new(ProblemRules(None)) as _, Reference::oracle);
    let tester = Tester::new(&inputs, programs.clone(), &*oracle, LimitPolicy::Real);
    let mut search = Search::new(tester, options.jobs, events);
    let has_default_budget = options.runs.is_none() && options.duration.is_none();
    let mut budget = Budget { inputs: options.runs, time: options.duration };
    if has_default_budget {
        budget = Budget { inputs: Some(DEFAULT_RUNS), time: Some(DEFAULT_DURATION) };
    }
    let started = session.clock.now();
    session.clock.set_limit(budget.time.map(Clock::limit_for));
    let references_source = reference.as_ref().and_then(|it| it.solution.source());
    let written = Written::in_sources(solution.source(), references_source, &problem);
    let mut source =
        Guided::new((&inputs, &written), options.seed, LargestInputs::All, ceiling, budget);
    let failure = search.run(&mut source, budget)?;
    let elapsed = session.clock.now() - started;
    // Someone else's file is there to be hacked.
    let effort =
        Effort { seed: options.seed, time: SHRINKING_TIME, wants_script: !solution.discovered };
    let shrink = |(input, failure): (DrawnInput, Failure)| {
        // The user's checker is sure of what it rejects with no help from a draft.
        if failure.kind.is_against_another() && problem.helpers.checker.is_some() {
            let alone = Tester::new(&inputs, programs, &ProblemRules(None), LimitPolicy::Real);
            if let Some(sure) = alone.confirm(&input.text)? {
                return search::shrink(
                    &Search::new(alone, options.jobs, events),
                    (input, sure),
                    effort,
                );
            }
        }
        search::shrink(&search, (input, failure), effort)
    };
    let mut finding = failure.map(shrink).transpose()?;
    if let Some(finding) = &mut finding {
        let brute_force =
            reference.as_ref().and_then(|each| each.source_if_brute_force(location.workspace()));
        search::save(finding, &inputs, "stress", brute_force);
    }

    let stats = &search.stats;
    if let Some(most) = options.max_bytes.filter(|_| stats.tried() == 0 && !stats.ran_out_of_time) {
        bail!("no input of at most {} could be made; raise --max-bytes", show_size(most));
    }
    let is_exhaustive = finding.is_none() && source.is_exhausted_by(stats.judged);
    let mut notes = notes_on(stats, &inputs, source.ceiling, finding.as_ref());
    if session.pypy_for(search.tester.solution()).is_some() {
        notes.push("CPython was too slow on an input, so it went on under PyPy".to_owned());
    }
    let are_bounds_guessed = inputs.are_bounds_guessed();
    if are_bounds_guessed && finding.is_none() {
        notes.push(GUESSED_BOUNDS.to_owned());
    }
    if has_default_budget
        && finding.is_none()
        && stats.tried() < DEFAULT_RUNS
        && elapsed >= DEFAULT_DURATION
    {
        let note =
            "the default 15 s ran out before the 1000 inputs did; --duration 2m searches longer";
        notes.push(note.to_owned());
    }
    let drafts = search::drafts_in_words(&problem, reference.as_ref());
    let reference = reference.map(|reference| reference.solution);
    let has_checker = problem.helper_or_draft(Role::Checker).is_some();
    let error =
        finding.as_ref().and_then(|finding| error_of(finding, reference.as_ref(), has_checker));
    finding.iter().for_each(|finding| recorder.add_finding(&solution, finding));
    let is_named = solution.discovered || options.cases_dir.is_some();
    Ok(Outcome::Stressed(Box::new(Stressed {
        unnamed_cases_dir: (!is_named).then(|| problem.dir.clone()),
        solution,
        reference,
        drafts,
        seed: options.seed,
        judged_output: why_not_judged.is_none(),
        are_bounds_guessed,
        has_checker,
        warnings,
        runs: stats.tried(),
        rejected: stats.rejected,
        elapsed,
        is_exhaustive,
        has_cut_a_run: stats.ran_out_of_time,
        finding,
        unmet: inputs.unmet(),
        notes,
        error,
        root: location.root_or_here(),
    })))
}

fn find_target(
    options: &Options,
    location: &Location,
    events: Events,
) -> Result<(Solution, Problem)> {
    // The brute force is often the last thing written, and never the thing in doubt.
    let suitability = |solution: &Solution| {
        if is_reference(solution, location, options.against) {
            Suitability::LastResort
        } else {
            Suitability::Good
        }
    };
    let mut target = location.one_solution(options.target, &suitability, events)?;
    if let Some(against) = options.against.filter(|it| !target.discovered && it.contains('/'))
        && options.cases_dir.is_none()
        && let Ok(own) =
            location.one_solution(Some(against), &|_| Suitability::Good, Events::IGNORED)
        && own.discovered
    {
        target.problem = own.problem;
    }
    let problem = location.problem_of(&target, options.cases_dir, &options.settings)?;
    events.notes(&problem.notes);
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
        (Some(workspace), None) if !target.discovered => {
            search::find_reference_or_draft(Some(workspace), problem)?
        }
        (Some(workspace), against) => workspace.reference(problem, against)?,
        (None, Some(file)) => {
            Some(location.config().loose_solution(&location.here().join(file), &problem.name)?)
        }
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
fn invalid_sample(inputs: &Inputs) -> Option<InvalidInput> {
    let small_cases =
        inputs.problem.cases.iter().filter(|case| is_small(case) && !case.rules.is_transcript);
    let sample = small_cases.min_by_key(|case| !case.is_sample())?;
    inputs.check(sample).ok()?.filter(InvalidInput::is_certain)
}

fn ceiling_of(options: &Options, inputs: &Inputs, events: Events) -> Extent {
    // Extents count from the least value, which is most often 1.
    let extent = |most: Option<u64>| most.map_or(u64::MAX, |most| most.saturating_sub(1));
    let mut ceiling =
        Extent { length: extent(options.max_length), magnitude: extent(options.max_number) };
    if inputs.making_spec().is_none() && ceiling != Extent::UNLIMITED {
        events.note("--max-length and --max-number have no effect on a generator's inputs");
        ceiling = Extent::UNLIMITED;
    }
    ceiling
}

fn why_output_is_not_judged(
    problem: &Problem,
    has_reference: bool,
    is_reference: bool,
) -> Option<&'static str> {
    let comparison = &problem.rules.comparison;
    if problem.has_judge() {
        None
    } else if comparison.several_answers {
        Some(
            "several answers are right, so only crashes, limits and a yes for a no are judged; add a checker",
        )
    } else if !has_reference && is_reference {
        Some("it is itself the reference, so only crashes and limits are judged; give --against")
    } else if !has_reference {
        Some(
            "there is no reference, so only crashes and limits are judged; add a variant named \
             `brute`, give --against, or see `judge draft`",
        )
    } else {
        (comparison.mode() == Mode::None)
            .then_some("compare is \"none\", so only crashes and limits are judged")
    }
}

/// Where the reference or a helper has failed, and not the solution.
fn error_of(finding: &Finding, reference: Option<&Solution>, has_checker: bool) -> Option<String> {
    const HELPER_FAILS: &str = "the judge's side fails on this input";
    match (finding.kind, reference) {
        (kind, _) if finding.rests_on_draft() && !kind.is_solutions_fault() => Some(
            "a draft may be what fails on this input; mend it, or remove it and draft another"
                .to_owned(),
        ),
        (FindingKind::ReferenceCrashes, Some(reference)) => Some(format!(
            "the reference, {}, fails on this input; mend it or the spec, or spare it large inputs \
             with --max-length or --max-number",
            reference.variant
        )),
        (FindingKind::HelperFails, None) if has_checker => {
            Some(format!("{HELPER_FAILS}; if the checker needs an answer, give --against"))
        }
        (FindingKind::HelperFails, _) => Some(HELPER_FAILS.to_owned()),
        _ => None,
    }
}

fn notes_on(
    stats: &Stats,
    inputs: &Inputs,
    ceiling: Extent,
    finding: Option<&Finding>,
) -> Vec<String> {
    let mut notes = Vec::new();
    if stats.rejected > 0 {
        notes.push(format!("{} rejected {} of the inputs", inputs.sifter(), stats.rejected));
    }
    if stats.too_large > 0 || (ceiling != Extent::UNLIMITED && finding.is_none()) {
        notes.push(note_on_large_inputs(stats, ceiling));
    }
    if stats.ran_out_of_time && finding.is_none() {
        notes.push(
            "a run was still going when the time ran out; give a longer --duration".to_owned(),
        );
    }
    if finding.and_then(|finding| finding.input.as_ref()).is_some_and(|input| input.ran_out_of_time)
    {
        notes.push("shrinking ran out of time, so a smaller input may fail too".to_owned());
    }
    notes
}

/// Says up to what size outputs were compared, where the reference did not answer every input.
fn note_on_large_inputs(stats: &Stats, ceiling: Extent) -> String {
    const ONLY_LIMITS: &str = "only limits and crashes were judged";
    let mut sizes = Vec::new();
    if ceiling.length < u64::MAX {
        sizes.push(format!("lengths up to about {}", stats.compared.length.saturating_add(1)));
    }
    if ceiling.magnitude < u64::MAX {
        let largest = stats.compared.magnitude.saturating_add(1);
        sizes.push(format!("numbers up to about {largest}"));
    }
    if sizes.is_empty() {
        let inputs = count(stats.too_large as usize, "input");
        return format!("the reference was too slow for {inputs}, on which {ONLY_LIMITS}");
    }
    let sizes = sizes.join(" and ");
    let compared = format!("outputs were compared for {sizes}; beyond that, {ONLY_LIMITS}");
    if stats.too_large > 0 {
        format!("the reference is too slow for large inputs, so {compared}")
    } else {
        compared
    }
}
