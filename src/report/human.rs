//! Stdout for people.

use std::io::{self, IsTerminal};

use super::case::Rerun;
use super::test::TestReport;
use super::{bench, check, console, finding, listing, practice, problems};
use crate::events::Event;
use crate::files::shown;
use crate::outcome::{Bundled, Outcome};
use crate::text::escape;

const CLEAR_SCREEN: &[u8] = b"\x1b[H\x1b[2J";

pub struct Human {
    rerun: Rerun,
    tests: TestReport,
    /// After a check's confirmed failure, only its summary names the steps that were not run.
    has_step_failed: bool,
    has_printed_an_input: bool,
}

impl Human {
    pub fn new(rerun: Rerun, verbose: bool) -> Self {
        let tests = TestReport::new(rerun.clone(), verbose);
        Self { rerun, tests, has_step_failed: false, has_printed_an_input: false }
    }

    pub fn read(&mut self, event: Event) {
        match event {
            Event::Watching if io::stdout().is_terminal() => console::print_raw(CLEAR_SCREEN),
            Event::Started(_) | Event::Case(..) | Event::Solution(..) => {
                if let Some(text) = self.tests.read(event) {
                    console::print(&text);
                }
            }
            Event::Checking(subject, seed) => check::print_title(subject, seed),
            Event::Step(subject, step, result) if !self.has_step_failed => {
                check::print_step(subject, step, result, &self.rerun);
                self.has_step_failed = result.ends_the_check();
            }
            Event::Ranked(benched) if !benched.problem.cases.is_empty() => {
                bench::print_ranking(benched)
            }
            Event::Imported { imported, is_brief: true } => problems::print_line_of(imported),
            Event::Imported { imported, .. } => problems::print_imported(imported),
            Event::Validated(validated) => problems::print_validated(validated),
            Event::Generated(input) => self.print_input(input),
            Event::Prompt(text) if io::stdout().is_terminal() => {
                console::print(&format!("\n{}\n", escape::lines(text)));
            }
            Event::Prompt(text) => console::print_raw(text.as_bytes()),
            Event::Made(path) => console::print_done("made", &shown(path)),
            Event::Saved { input, has_answer } => {
                console::print_done("saved", &finding::saved_files(input, has_answer));
            }
            Event::Done { outcome, .. } => self.print_outcome(outcome),
            _ => {}
        }
    }

    fn print_outcome(&self, outcome: &Outcome) {
        match outcome {
            Outcome::Tested(tested) => console::print(&TestReport::summary(&tested.summary)),
            Outcome::Checked(checked) => check::print_summary(checked, &self.rerun),
            Outcome::Stressed(stressed) => finding::print_stressed(stressed, &self.rerun),
            Outcome::Benched(benched) => bench::print_curves(benched),
            Outcome::Bundled(bundled) => print_bundle_or_page(bundled),
            Outcome::Listed(all) => listing::print(all),
            Outcome::Inferred(inferred) => problems::print_inferred(inferred),
            Outcome::PracticeBegun(begun) => practice::print_begun(begun),
            Outcome::PracticeHistory(history) => practice::print_history(history),
            Outcome::Initialised { root, files } => problems::print_initialised(root, *files),
            Outcome::Ran(run) => run.output_file.iter().for_each(console::print_file),
            _ => {}
        }
    }

    /// On a terminal, inputs are set apart and a generator's escape codes have no effect.
    fn print_input(&mut self, input: &[u8]) {
        if io::stdout().is_terminal() {
            let gap = if self.has_printed_an_input { "\n" } else { "" };
            console::print(&format!("{gap}{}", escape::lines(input)));
        } else {
            console::print_raw(input);
        }
        self.has_printed_an_input = true;
    }
}

fn print_bundle_or_page(bundled: &Bundled) {
    match (&bundled.result, &bundled.page) {
        (Ok(bundle), _) if bundled.is_for_stdout => console::print_raw(&bundle.file.text),
        _ if bundled.is_filled == Some(true) => {
            console::print_done("filled", "the form in your browser; the last click is yours");
        }
        (Ok(_), Some(page)) if bundled.is_to_be_pasted => {
            console::print(&format!("{}\n", escape::line(page)))
        }
        _ => {}
    }
}
