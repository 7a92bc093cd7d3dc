//! Stderr: the notes and errors that go with every format.

use std::collections::HashSet;

use super::snippet::compiler_message;
use super::style::{self, paint};
use super::{bundle, console, practice};
use crate::events::Event;
use crate::model::{PyPy, SolutionResult, Verdict};
use crate::outcome::{CompileFailure, Contender, Finding, Outcome, Saved};
use crate::text::escape;
use crate::text::shell::shell_word;

#[derive(Default)]
pub struct Remarks {
    verbose: bool,
    is_watching: bool,
    /// Solutions of one problem share its errors, and each is shown once.
    errors_shown: HashSet<String>,
}

impl Remarks {
    pub fn new(verbose: bool) -> Self {
        Self { verbose, ..Self::default() }
    }

    pub fn read(&mut self, event: Event) {
        match event {
            Event::Note(message) => console::note(message),
            Event::Error(message) => console::error(message),
            Event::Watching => *self = Self { is_watching: true, ..Self::new(self.verbose) },
            Event::Solution(_, result) => self.print_judge_error(result),
            Event::Step(_, _, result) => result.finding().into_iter().for_each(print_if_unsaved),
            Event::Ranked(benched) => {
                for each in benched.contenders.iter().filter(|it| it.result.tally.has(PyPy::Used)) {
                    let name = each.entry.solution.name();
                    console::note(&format!("{name} is timed under PyPy, as CPython is too slow"));
                }
                for Contender { entry, result, .. } in
                    benched.contenders.iter().filter(|each| !each.result.ok)
                {
                    self.print_judge_error(result);
                    if result.verdict != Verdict::Je || result.message.is_none() {
                        let (target, verdict) =
                            (shell_word(&entry.solution.name()), result.verdict);
                        console::note(&format!(
                            "`judge test {target}` shows why it gets {verdict}"
                        ));
                    }
                }
            }
            Event::Bundled(bundled) => console::print_to_stderr(&bundle::report(bundled)),
            // It goes where the question about it does.
            Event::Drafted(text) => {
                let edge = paint(style::DIM, "│");
                let text = escape::lines(text);
                let lines: String = text.lines().map(|line| format!("{edge} {line}\n")).collect();
                console::print_to_stderr(&format!("\n{lines}\n"));
            }
            Event::Submitting(url) => console::prompt(&format!("waiting for the browser at {url}")),
            Event::Listening(port) => console::print_to_stderr(&format!(
                "listening on 127.0.0.1:{port}; click the extension's button in the browser\n"
            )),
            Event::Done { outcome: Outcome::Cancelled, is_last: false } => {
                console::note("something changed, so this run is cancelled");
            }
            Event::Done { outcome, .. } => {
                print_closing_words(outcome);
                if self.is_watching {
                    console::prompt("watching for changes; Ctrl-C ends it");
                }
            }
            _ => {}
        }
    }

    fn print_judge_error(&mut self, result: &SolutionResult) {
        if result.verdict == Verdict::Je
            && let Some(message) = &result.message
            && self.errors_shown.insert(message.clone())
        {
            console::error(&escape::without_colour(&compiler_message(message, self.verbose)));
        }
    }
}

fn print_closing_words(outcome: &Outcome) {
    match outcome {
        Outcome::Tested(tested) => {
            tested.note().into_iter().for_each(console::note);
            tested.tries.iter().for_each(practice::print_try);
        }
        Outcome::Stressed(stressed) => {
            stressed.notes.iter().for_each(|note| console::note(note));
            stressed.finding.iter().for_each(print_if_unsaved);
            stressed.error.iter().for_each(|error| console::error(error));
        }
        Outcome::Ran(run) => run.explanation.iter().for_each(|words| console::note(words)),
        Outcome::NotCompiled(CompileFailure { solution, message }) => {
            let verdict = paint(style::of_verdict(Verdict::Ce), Verdict::Ce);
            let (name, message) = (escape::line(solution.name()), compiler_message(message, false));
            console::print_to_stderr(&format!("{verdict}  {name}\n\n{message}\n"));
        }
        Outcome::Failed(message) => console::error(message),
        _ => {}
    }
}

fn print_if_unsaved(finding: &Finding) {
    if let Saved::Failed(error) = finding.saved() {
        console::error(error);
    }
}
