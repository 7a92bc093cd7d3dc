//! Runs a solution with one of AtCoder's testers, which reads the case on its stdin and starts the
//! solution itself.

use std::sync::mpsc;
use std::thread;

use anyhow::{Result, bail};

use super::helper::Helper;
use super::interaction::{Interaction, QUIET};
use super::stage::Staged;
use super::trial::{Trial, Worker};
use crate::build::Program;
use crate::model::Role;
use crate::process::{Finished, Input, Output, StandIn};

pub fn run(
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
