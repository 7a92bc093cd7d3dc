//! The step `bundle`. Its compile is the slowest part of a check, so it starts early, beside
//! `debug`, which times nothing.

use std::thread::{self, JoinHandle};

use anyhow::{Result, anyhow};

use super::outcome::{Failure, StepResult};
use super::{Check, OnProgress};
use crate::commands::bundle::{Bundler, Outcome, Refusal};
use crate::model::Verdict;
use crate::model::units::show_size;
use crate::process::Cancel;

pub struct Proving {
    unstarted: Option<Bundler>,
    cancel: Cancel,
    thread: Option<JoinHandle<Result<Outcome>>>,
    outcome: Option<Result<Outcome>>,
}

impl Proving {
    pub fn new(bundler: Bundler) -> Self {
        Self { cancel: bundler.cancel(), unstarted: Some(bundler), thread: None, outcome: None }
    }

    pub fn start(&mut self, jobs: usize) {
        if let Some(bundler) = self.unstarted.take() {
            self.thread = Some(thread::spawn(move || bundler.bundle(true, jobs)));
        }
    }

    pub fn wait(&mut self) {
        if let Some(thread) = self.thread.take() {
            self.outcome = thread.join().ok();
        }
    }
}

impl Drop for Proving {
    fn drop(&mut self) {
        self.cancel.set();
        self.wait();
    }
}

impl Check<'_> {
    pub(super) fn prove_bundle(&mut self, on_progress: OnProgress) -> Result<StepResult> {
        on_progress("compiling it alone".to_owned());
        self.proving.wait();
        let outcome =
            self.proving.outcome.take().unwrap_or_else(|| Err(anyhow!("the proof did not end")));
        let bundle = match outcome? {
            Outcome::Bundled(bundle) => bundle,
            Outcome::Refused(refusal) => {
                let verdict = match &refusal {
                    Refusal::FailsCase(case) => case.verdict,
                    Refusal::Unexpected(_) => Verdict::Wa,
                    _ => Verdict::Ce,
                };
                return Ok(StepResult::failed(
                    verdict,
                    refusal.reason(&self.subject),
                    Failure::Bundle(refusal),
                ));
            }
        };
        let mut message = show_size(bundle.file.text.len() as u64);
        if !self.subject.site.name.is_empty() {
            message += &format!(" for {}", self.subject.site.name);
        }
        message += ", which compiles alone";
        message += &bundle.proof.in_words();
        let verdict = if bundle.proof.is_whole() { Verdict::Ac } else { Verdict::Ran };
        Ok(StepResult::new(verdict, message))
    }
}
