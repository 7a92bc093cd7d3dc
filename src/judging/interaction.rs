//! Runs a solution in dialogue with an interactor.

use std::fs::File;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::helper::Helper;
use super::protocol::does_not_reject;
use super::ruling::Ruling;
use super::stage::Staged;
use super::trial::{Trial, Worker};
use crate::build::Program;
use crate::model::{Dialogue, Protocol, Role, Speaker};
use crate::process::{Finished, Pair, Sender, Side};

/// After the solution has failed, an interactor that stays idle so long has said all that it will.
pub const QUIET: Duration = Duration::from_millis(250);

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
