//! A case that is a dialogue with an interactor.

use anyhow::Result;

use super::helper::{self, Helper};
use super::staging::Staged;
use super::{Ruling, Trial, Worker, bounds, failure_of, record};
use crate::build::Program;
use crate::model::{CaseResult, Protocol, Verdict};
use crate::process::{Exceeded, converse};

pub fn judge(
    worker: &mut Worker,
    trial: Trial,
    interactor: &Program,
    result: &mut CaseResult,
) -> Result<Ruling> {
    let Trial { problem, programs, case, .. } = trial;
    let (launcher, judges_launcher) = (worker.launcher.get()?, worker.second_launcher.get()?);
    launcher.fresh_scratch()?;
    let input = Staged::new(&case.input, judges_launcher, "input", &mut worker.buffer)?;
    result.evidence.input = input.head;
    let answer = Staged::answer(case.expected.as_deref(), judges_launcher, &mut worker.buffer)?;
    let log = judges_launcher.private_path("output");
    std::fs::File::create(&log)?;

    let limits = programs.solution.limits(&case.rules.limits);
    let bounds = bounds(problem, &limits, answer.head.size);
    let mut helper = Helper::new(
        "interactor",
        judges_launcher,
        trial,
        interactor,
        [&input.path, &log, &answer.path],
    )?;
    // Its share of the dialogue grows with the solution's.
    helper.bounds.cpu += limits.wall();
    let talk = converse(
        (launcher, &programs.solution.command(bounds.memory, bounds.stack), bounds),
        (judges_launcher, &helper.command, helper.bounds),
        helper.accepting_status(),
    )?;

    let interactors = helper.ruling(&talk.interactor);
    let is_idle = talk.solution.exceeded == Some(Exceeded::Wall);
    let failure = failure_of(&talk.solution, &bounds);
    record(result, talk.solution);
    result.evidence.dialogue = Some(talk.dialogue);
    let interactor_decides = interactors.verdict == Verdict::Je
        || (interactors.verdict == Verdict::Wa && talk.interactor_ended_first);
    Ok(match (failure, &programs.checker) {
        _ if interactor_decides => interactors,
        (Some(failure), _) if is_idle => failure
            .hint("both sides were waiting to read; flush stdout after every line that you print"),
        (Some(failure), _) => failure,
        (None, Some(checker))
            if interactors.verdict == Verdict::Ac && problem.protocol == Protocol::Testlib =>
        {
            helper::check(judges_launcher, trial, checker, [&input.path, &log, &answer.path])?
        }
        (None, _) => interactors,
    })
}
