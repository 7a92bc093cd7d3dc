//! The third step: rules on how the solution ended, and on what it printed.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};

use super::drafts;
use super::failure::solution_failure;
use super::helper::Helper;
use super::interaction::Interaction;
use super::ruling::{Credit, Ruling, with_its_score};
use super::run::{Produced, Ran};
use super::several_answers;
use super::stage::{OutputJudge, Staged, stage};
use super::trial::{Trial, Worker};
use crate::build::Program;
use crate::compare::compare;
use crate::files;
use crate::model::{Cause, Comparison, Mode, Protocol, Role, Snippet, Verdict};
use crate::process::{Exceeded, Finished, Input, Launcher, Output};
use crate::text::decode;
use crate::text::shell::shell_word;

/// How much of the end of a checker's stdout is kept.
const STDOUT_TAIL: usize = 64 << 10;

pub fn check(worker: &mut Worker, trial: Trial, staged: &Staged, ran: &Ran) -> Result<Ruling> {
    let ruling = rule(worker, trial, staged, ran)?;
    if ruling.next_input.is_some() {
        if matches!(ruling.credit, Some(Credit::Points(_))) {
            bail!("the interactor gave points before the last pass, which alone may have them");
        }
        return Ok(ruling);
    }
    let ruling = with_its_score(ruling, trial);
    if trial.case.rules.is_transcript {
        return Ok(replayed(ruling, trial));
    }
    let ruling = match &staged.output_judge {
        OutputJudge::Interactor(_) if trial.problem.lacks_own_interactor() => {
            return Ok(drafts::of_interactor(ruling, trial.problem));
        }
        OutputJudge::Expected(expected) if expected.comparison.several_answers => {
            several_answers::soften(ruling, trial.problem)
        }
        OutputJudge::Expected(_) if trial.case.is_sample() => several_answers::suggest(ruling),
        _ => ruling,
    };
    let is_stored = matches!(ran.output, Produced::Stored | Produced::Returned(_));
    let is_in_question = is_stored && matches!(ruling.verdict, Verdict::Wa | Verdict::Ran);
    match trial.programs.drafted_checker.as_ref().filter(|_| is_in_question) {
        Some(checker) => {
            let drafts_own = ask_checker(worker, trial, staged, checker)?;
            Ok(drafts::of_checker(ruling, &drafts_own, trial.problem))
        }
        None => Ok(ruling),
    }
}

/// What a helper makes of a solution that prints a fixed text.
pub struct Response {
    pub verdict: Verdict,
    pub message: String,
    pub stdout: Vec<u8>,
}

/// The helper is the trial's program.
pub fn try_helper(
    worker: &mut Worker,
    trial: Trial,
    role: Role,
    output: &[u8],
) -> Result<Response> {
    let (staged, launcher) = (stage(worker, trial)?, &mut worker.launcher);
    let helper = Helper::new(role, &trial.programs.solution, trial, &staged, None, launcher)?;
    let spoken = launcher.private_path("spoken")?;
    fs::write(&spoken, output)?;
    fs::write(&staged.output_path, if role == Role::Checker { output } else { b"" })?;
    let finished = run_keeping_ends(launcher, &helper, Input::File(&File::open(spoken)?))?;
    let Ruling { verdict, message, .. } = helper.ruling(&finished);
    Ok(Response { verdict, message, stdout: finished.stdout.bytes })
}

/// A solution that asks other questions gets answers that do not fit, and may fail for that alone.
fn replayed(ruling: Ruling, trial: Trial) -> Ruling {
    if matches!(ruling.verdict, Verdict::Ac | Verdict::Je) {
        return ruling;
    }
    let name = shell_word(&trial.problem.name);
    // With the user's interactor to judge the solution, a transcript is only an example.
    let cause = (!trial.problem.lacks_own_interactor()).then_some(Cause::NoAnswer);
    let hint = match trial.problem.missing_interactor() {
        Some(missing) => missing,
        None if cause.is_none() => format!("`judge check {name}` tries the drafted interactor"),
        None => format!("the interactor judges the cases that you add with `judge add {name}`"),
    };
    let message = "not judged: it does not follow this transcript, which it need not".to_owned();
    Ruling { verdict: Verdict::Ran, message, hint: Some(hint), cause, ..ruling }
}

fn rule(worker: &mut Worker, trial: Trial, staged: &Staged, ran: &Ran) -> Result<Ruling> {
    if let Produced::Interaction(interaction) = &ran.output {
        return check_interaction(worker, trial, staged, ran, interaction);
    }
    if let Produced::Failed(ruling) = &ran.output {
        return Ok((**ruling).clone());
    }
    if let (Produced::Returned(answer), Some(calls), OutputJudge::Expected(expected)) =
        (&ran.output, &staged.calls, &staged.output_judge)
    {
        return calls.compare(answer, expected);
    }
    if let Some(failure) = solution_failure(&trial.programs.solution, &ran.solution, &staged.limits)
    {
        return Ok(failure);
    }
    match &ran.output {
        Produced::Matching => Ok(Ruling::new(Verdict::Ac, "")),
        Produced::Differing(discrepancy) => Ok(Ruling::wrong_answer(discrepancy)),
        Produced::NoFile => {
            let name = trial.problem.output_file.as_deref().unwrap_or_default();
            let message = format!("it did not write {name}, where this problem wants the answer");
            Ok(Ruling::new(Verdict::Wa, message))
        }
        Produced::Returned(answer) => {
            Ok(super::function::unless_in_doubt(ask_judge(worker, trial, staged)?, answer))
        }
        _ => ask_judge(worker, trial, staged),
    }
}

/// For an output that was not judged as it came.
fn ask_judge(worker: &mut Worker, trial: Trial, staged: &Staged) -> Result<Ruling> {
    match &staged.output_judge {
        OutputJudge::Expected(expected) => {
            Ok(Ruling::of_comparison(expected.compare(&mut File::open(&staged.output_path)?)?))
        }
        OutputJudge::Checker(checker) => ask_checker(worker, trial, staged, checker),
        OutputJudge::NoAnswer(reason) => Ok(without_answer(reason)),
        OutputJudge::Nothing => Ok(Ruling::new(Verdict::Ran, "not judged: compare is \"none\"")),
        OutputJudge::Interactor(_) => bail!("an interactor can judge only a dialogue"),
    }
}

fn without_answer(reason: &str) -> Ruling {
    Ruling::new(Verdict::Ran, format!("not judged: {reason}")).with_cause(Cause::NoAnswer)
}

fn ask_checker(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    program: &Program,
) -> Result<Ruling> {
    let mut ruling = run_checker(worker, trial, staged, program, None)?;

    // The checker may have objected only to the empty answer. If so, it accepts the output when
    // that is also the answer, while one that needs no answer rules as before.
    if ruling.verdict != Verdict::Ac
        && ruling.cause != Some(Cause::Timeout)
        && lacks_an_answer(trial)
    {
        let against_itself =
            run_checker(worker, trial, staged, program, Some(&staged.output_path))?;
        match against_itself.verdict {
            Verdict::Ac => return Ok(without_answer(NEEDS_AN_ANSWER)),
            Verdict::Wa => return Ok(against_itself),
            _ => {}
        }
    }

    // The expected file is only one of the right answers, but a diff against it often helps.
    if ruling.verdict == Verdict::Wa
        && let Some(answer) = &trial.case.expected
        && answer.metadata().is_ok_and(|file| file.len() > 0)
        && !trial.problem.interactive
        && trial.problem.passes.is_none()
    {
        let by_tokens = Comparison::of(Mode::Tokens);
        let mut output = File::open(&staged.output_path)?;
        let discrepancy =
            compare(&by_tokens, &mut decode::clean(files::open(answer)?)?, &mut output)?;
        ruling.difference = discrepancy.map(|found| Box::new(found.difference));
    }
    Ok(ruling)
}

fn lacks_an_answer(Trial { problem, case, .. }: Trial) -> bool {
    case.expected.is_none()
        && problem.protocol != Protocol::AtCoder
        && !problem.interactive
        && problem.passes.is_none()
}

fn run_checker(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    program: &Program,
    answer: Option<&Path>,
) -> Result<Ruling> {
    let launcher = &mut worker.launcher;
    let checker = Helper::new(Role::Checker, program, trial, staged, answer, launcher)?;
    let output = File::open(&staged.output_path)?;
    let stdin = match trial.problem.protocol {
        Protocol::Testlib | Protocol::AtCoder => Input::Nothing,
        Protocol::Kattis => Input::File(&output),
    };
    let finished = run_keeping_ends(launcher, &checker, stdin)?;
    Ok(checker.ruling(&finished))
}

/// A run keeps only the start of stdout, but a checker's ruling comes after its debugging output.
fn run_keeping_ends(launcher: &mut Launcher, checker: &Helper, stdin: Input) -> Result<Finished> {
    let mut running = launcher.start(&checker.command, stdin, Output::Captured, checker.limits)?;
    let mut ends = Vec::new();
    while running.by_ref().take(STDOUT_TAIL as u64).read_to_end(&mut ends)? > 0 {
        if ends.len() > Snippet::HEAD + STDOUT_TAIL {
            ends.drain(Snippet::HEAD..ends.len() - STDOUT_TAIL);
        }
    }
    let mut finished = running.finish()?;
    finished.stdout.bytes = ends;
    Ok(finished)
}

/// Whoever went wrong first is to blame: the other often fails only because of that.
fn check_interaction(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    ran: &Ran,
    interaction: &Interaction,
) -> Result<Ruling> {
    let interactor_ruling = interaction.ruling.clone();
    let is_kattis = trial.problem.protocol == Protocol::Kattis;
    let interactor_failed = interactor_ruling.verdict == Verdict::Je;
    if interactor_ruling.verdict.is_failure() && interaction.interactor_ended_first {
        return Ok(interactor_ruling);
    }
    // Kattis wants an interactor to survive whatever the solution does.
    if interactor_failed && is_kattis {
        return Ok(interactor_ruling);
    }

    let failure = solution_failure(&trial.programs.solution, &ran.solution, &staged.limits);
    if let Some(mut failure) = failure {
        // No points at all are a rejection, and may be why the solution was left without an answer.
        if interaction.interactor_ended_first
            && matches!(interactor_ruling.credit, Some(Credit::Points(0.0)))
            && with_its_score(interactor_ruling.clone(), trial).verdict == Verdict::Wa
        {
            return Ok(interactor_ruling);
        }
        if ran.solution.exceeded == Some(Exceeded::Wall) {
            failure = failure.with_hint(FORGOT_TO_FLUSH);
        }
        if interactor_failed {
            failure.message += &format!("\nafter that, {}", interactor_ruling.message);
        }
        return Ok(failure);
    }
    if interactor_failed && interactor_ruling.hint.is_none() {
        return Ok(interactor_ruling.with_hint(ENDED_EARLY));
    }
    // Under testlib, the interactor's log is the input of the next pass.
    let has_passes_left = trial.problem.passes.is_some_and(|passes| trial.pass < passes);
    if interactor_ruling.verdict == Verdict::Ac && !is_kattis && has_passes_left {
        return Ok(Ruling { next_input: Some(staged.output_path.clone()), ..interactor_ruling });
    }
    match &trial.programs.checker {
        Some(checker)
            if interactor_ruling.verdict == Verdict::Ac
                && trial.problem.protocol == Protocol::Testlib =>
        {
            let ruling = ask_checker(worker, trial, staged, checker)?;
            // A checker that only accepts must not turn the interactor's few points into all.
            let inherited = interactor_ruling.credit.filter(|_| ruling.verdict == Verdict::Ac);
            let credit = ruling.credit.or(inherited);
            Ok(ruling.with_credit(credit))
        }
        _ => Ok(interactor_ruling),
    }
}

const NEEDS_AN_ANSWER: &str = "it has no expected file, and the checker needs one";

const FORGOT_TO_FLUSH: &str =
    "both sides were waiting to read; flush stdout after every line that you print";

const ENDED_EARLY: &str = "the solution had already ended; if that was too early, the interactor \
    should reject it at the end of its input";
