//! Runs a solution in dialogue with an interactor.

use std::fs::File;
use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::helper::Helper;
use super::protocol::does_not_reject;
use super::ruling::Ruling;
use super::stage::Staged;
use super::trial::{Trial, Worker};
use crate::build::Program;
use crate::model::{Dialogue, Protocol, Role, Speaker};
use crate::process::{Finished, Input, Output, Pair, Sender, Side, StandIn};

/// After the solution has failed, an interactor that stays idle so long has said all that it will.
const QUIET: Duration = Duration::from_millis(250);

pub struct Interaction {
    /// The interactor's own ruling.
    pub ruling: Ruling,
    /// The interactor ended without having seen the end of the solution's output.
    pub interactor_ended_first: bool,
    /// `None` where the two did not talk by way of the judge.
    pub dialogue: Option<Dialogue>,
}

/// Gives how the solution ended, and the rest of the story.
pub fn run(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    program: &Program,
) -> Result<(Finished, Interaction)> {
    File::create(&staged.output_path)?;
    let launcher = &mut worker.interactor_launcher;
    let mut helper = Helper::new(Role::Interactor, program, trial, staged, None, launcher)?;
    // Its share of the dialogue grows with the solution's.
    helper.limits.cpu += staged.limits.wall.unwrap_or_default();

    let command = trial.programs.solution.command(&staged.limits);
    let interactor = Side::start(launcher, &helper.command, helper.limits)?;
    let solution = Side::start(&mut worker.launcher, &command, staged.limits)?;
    let mut pair = Pair::new(solution, interactor);
    let mut dialogue = Dialogue::default();
    converse(&mut pair, trial.problem.protocol, &mut dialogue);

    let interactor_ended_first = pair.partner.is_input_open();
    let solution = pair.main.finish()?;
    let ruling = helper.ruling(&pair.partner.finish()?);
    Ok((solution, Interaction { ruling, interactor_ended_first, dialogue: Some(dialogue) }))
}

/// How far a dialogue has come.
enum Phase {
    /// The interactor is running, and more of the solution's output may reach it.
    Talking,
    /// The solution has ended well, and the interactor has been sent all of its output.
    SolutionSucceeded,
    /// The same, but the solution crashed or broke a limit.
    SolutionFailed,
    /// The interactor has accepted or given points, or has answered the solution's closing of its
    /// output. How the solution ends still counts.
    InteractorDone,
    /// The interactor has ended with a rejection or a failure of its own.
    InteractorRefused,
}

fn phase_of(Pair { main: solution, partner: interactor, .. }: &Pair, protocol: Protocol) -> Phase {
    let has_answered_hang_up = interactor.run.has_ended() && solution.has_hung_up();
    let is_content = interactor.run.exit_code().is_some_and(|code| does_not_reject(protocol, code));
    if is_content || has_answered_hang_up {
        Phase::InteractorDone
    } else if interactor.run.has_ended() {
        Phase::InteractorRefused
    } else if !interactor.has_been_sent_all() {
        Phase::Talking
    } else if solution.run.exit_code() == Some(0) {
        Phase::SolutionSucceeded
    } else {
        Phase::SolutionFailed
    }
}

/// Runs both to their ends. The interactor's input is closed only while it is still running.
fn converse(pair: &mut Pair, protocol: Protocol, dialogue: &mut Dialogue) {
    let mut last_active = Instant::now();
    let mut has_stopped_solution = false;
    while !pair.is_over() {
        pair.relay(|sender, text| match sender {
            Sender::Main => dialogue.add(Speaker::Solution, text),
            Sender::Partner => dialogue.add(Speaker::Interactor, text),
        });
        let phase = phase_of(pair, protocol);
        let Pair { main: solution, partner: interactor, .. } = pair;
        match phase {
            Phase::Talking => last_active = Instant::now(),
            Phase::SolutionSucceeded => interactor.close_input(),
            // The failure may be the solution's answer to a rejection that is still on its way out.
            Phase::SolutionFailed => {
                if interactor.is_input_open() && interactor.run.is_busy() {
                    last_active = Instant::now();
                } else if last_active.elapsed() > QUIET {
                    interactor.close_input();
                }
            }
            Phase::InteractorDone => {
                if solution.has_been_sent_all() {
                    solution.close_input();
                }
            }
            Phase::InteractorRefused => {
                if !has_stopped_solution {
                    solution.run.stop();
                    has_stopped_solution = true;
                }
            }
        }
    }
}

/// One of AtCoder's testers reads the case on its stdin, and starts the solution itself.
pub fn run_under_tester(
    worker: &mut Worker,
    trial: Trial,
    staged: &Staged,
    program: &Program,
) -> Result<(Finished, Interaction)> {
    let Worker { launcher, interactor_launcher, .. } = worker;
    let input = &staged.input;
    let mut tester =
        Helper::new(Role::Interactor, program, trial, staged, None, interactor_launcher)?;
    // It waits for as long as the solution works.
    tester.limits.cpu += staged.limits.wall.unwrap_or_default();
    tester.limits.wall = Some(tester.limits.cpu);
    let stand_in = StandIn::new(interactor_launcher.private_path("socket")?)?;
    let testers_command = tester.command.clone().with_args(stand_in.words()?);
    let testers_limits = tester.limits;

    thread::scope(|scope| {
        let (sender, receiver) = mpsc::channel();
        let running = scope.spawn(move || {
            let stdin = Input::File(&input.file);
            let finished =
                interactor_launcher.run(&testers_command, stdin, Output::Captured, testers_limits);
            // Nobody listens after an error on the solution's side.
            let _ = sender.send(finished);
        });
        let Some(streams) = stand_in.streams(|| running.is_finished())? else {
            bail!(
                "the interactor did not start the solution: {}",
                tester.ruling(&receiver.recv()??).message
            );
        };
        let command = trial.programs.solution.command(&staged.limits);
        let stdin = Input::File(&streams.stdin);
        let mut solution =
            launcher.run(&command, stdin, Output::File(&streams.stdout), staged.limits)?;

        // The failure may be the solution's answer to a rejection that is still on its way out.
        let early = if solution.succeeded() { None } else { receiver.recv_timeout(QUIET).ok() };
        let interactor_ended_first = early.is_some();
        drop(streams);
        let finished = match early {
            Some(finished) => finished?,
            None => receiver.recv()??,
        };
        let ruling = tester.ruling(&finished);
        // A tester repeats what the solution says.
        solution.stdout = finished.stdout;
        Ok((solution, Interaction { ruling, interactor_ended_first, dialogue: None }))
    })
}
