//! Everything that is printed. A [`Report`] reads a command's events, and decides nothing.

mod bench;
mod bundle;
mod case;
mod check;
pub mod console;
mod diff;
mod finding;
mod human;
mod junit;
mod listing;
mod plot;
mod practice;
mod problems;
mod progress;
mod remarks;
mod scores;
mod snippet;
mod statement;
mod style;
mod test;

use serde::Serialize;

pub use case::Rerun;
pub use test::TestReport;

use crate::events::Event;
use crate::outcome::Outcome;
use human::Human;
use junit::Junit;
use progress::{ProgressLine, Throttle};
use remarks::Remarks;

/// The form of stdout. Stderr has the same remarks in each.
#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    Human,
    Json,
    Junit,
    Events,
}

pub struct Report {
    stdout: Stdout,
    remarks: Remarks,
    progress: ProgressLine,
}

enum Stdout {
    Human(Box<Human>),
    Json,
    Junit(Junit),
    Events(Throttle),
}

impl Report {
    pub fn new(format: Format, rerun: Rerun, verbose: bool) -> Self {
        let stdout = match format {
            Format::Human => Stdout::Human(Box::new(Human::new(rerun, verbose))),
            Format::Json => Stdout::Json,
            Format::Junit => Stdout::Junit(Junit::default()),
            Format::Events => Stdout::Events(Throttle::default()),
        };
        Self { stdout, remarks: Remarks::new(verbose), progress: ProgressLine::default() }
    }

    pub fn read(&mut self, event: Event) {
        let Self { stdout, remarks, progress } = self;
        let is_events = matches!(stdout, Stdout::Events(_));
        let mut print = || {
            stdout.read(event);
            remarks.read(event);
        };
        match event {
            _ if is_events => print(),
            Event::Progress(activity) => progress.show(activity),
            // Nothing is printed for these, so the line need not make way.
            Event::Started(_) | Event::Case(..) => print(),
            Event::Note(_) | Event::Error(_) | Event::Solution(..) => progress.hidden_for(print),
            // What follows may be another program that wants the terminal.
            _ => {
                *progress = ProgressLine::default();
                print();
            }
        }
    }
}

impl Stdout {
    fn read(&mut self, event: Event) {
        match (self, event) {
            (Self::Human(human), _) => human.read(event),
            (Self::Junit(junit), _) => junit.read(event),
            // A command that goes on has a document only for each run that came to its end.
            (Self::Json, Event::Done { outcome, is_last }) => {
                if is_last || !matches!(outcome, Outcome::Failed(_) | Outcome::Cancelled) {
                    print_line_of(&outcome.json());
                }
            }
            (Self::Json, _) => {}
            (Self::Events(throttle), _) => {
                if throttle.lets_through(event) {
                    print_line_of(&event);
                }
            }
        }
    }
}

fn print_line_of(json: &impl Serialize) {
    let mut line = serde_json::to_vec(json).unwrap_or_default();
    line.push(b'\n');
    console::print_raw(&line);
}
