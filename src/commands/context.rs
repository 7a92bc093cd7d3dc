//! What a front end gives every command.

use std::path::Path;

use anyhow::{Context as _, Error, Result};

use crate::build::{BuildError, BuildResult, Profile};
use crate::events::{Event, Events};
use crate::model::{CommandStatus, Solution};
use crate::outcome::{CompileFailure, Outcome};
use crate::process::{self, Cancel, Cancelled};
use crate::session::Session;
use crate::workspace::{Location, NO_WORKSPACE, Workspace};

#[derive(Clone)]
pub struct Context<'a> {
    /// The absolute path of the folder that the user stands in. The workspace is the one at or
    /// above it, and the relative paths in a command's options start from it.
    pub dir: &'a Path,
    /// Setting it ends the command's programs, and then the command.
    pub cancel: Cancel,
    pub events: Events<'a>,
}

impl Context<'_> {
    /// Runs a command, and reports its end.
    pub fn run(&self, command: impl FnOnce(&Self) -> Result<Outcome>) -> CommandStatus {
        self.report_end(command(self), true)
    }

    /// `is_last` is false for one run of a command that goes on to another.
    pub(super) fn report_end(&self, result: Result<Outcome>, is_last: bool) -> CommandStatus {
        let outcome = result.unwrap_or_else(|error| {
            process::halt_if_interrupted();
            match error.downcast::<CompileFailure>() {
                Ok(failure) => Outcome::NotCompiled(failure),
                Err(_) if self.cancel.is_set() => Outcome::Cancelled,
                Err(error) => Outcome::Failed(format!("{error:#}")),
            }
        });
        self.events.send(Event::Done { outcome: &outcome, is_last });
        outcome.status()
    }

    pub(super) fn stop_if_cancelled(&self) -> Result<(), Cancelled> {
        if self.cancel.is_set() { Err(Cancelled) } else { Ok(()) }
    }

    pub(super) fn workspace(&self) -> Result<Workspace> {
        Workspace::above(self.dir)?.context(NO_WORKSPACE)
    }

    pub(super) fn location(&self, target: Option<&str>) -> Result<Location> {
        Location::of(self.dir, target)
    }

    /// `root` is the workspace's, if there is one.
    pub(super) fn session(&self, root: Option<&Path>, profile: Profile) -> Result<Session> {
        Session::new(self.dir, root, profile, &self.cancel)
    }
}

/// Makes a failed build the error of a command that cannot go on without the program.
pub(super) fn require_built<T>(built: BuildResult<T>, solution: &Solution) -> Result<T> {
    built.map_err(|error| match error {
        BuildError::Compile(message) => {
            Error::new(CompileFailure { solution: solution.clone(), message })
        }
        other => other.into(),
    })
}
