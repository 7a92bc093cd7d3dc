//! All that a command reports while it runs. A front end is a function that reads these.
//!
//! Their JSON is a public interface, which docs/reference/output.md describes.

use std::fmt;
use std::path::Path;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::model::units::show_size;
use crate::model::{CaseResult, Entry, Solution, SolutionResult};
use crate::outcome::json::{self, Joined, joined};
use crate::outcome::marks;
use crate::outcome::{Benched, Bundled, Imported, Outcome, Step, StepResult, Subject, Validated};

#[derive(Clone, Copy)]
pub enum Event<'a> {
    /// A choice that was made for the user, or something that has no effect.
    Note(&'a str),
    /// One part of the work has failed, and the rest goes on.
    Error(&'a str),
    /// Each replaces the one before, so a reader may drop any.
    Progress(Activity<'a>),
    /// A run under `--watch` begins.
    Watching,
    /// These are about to be judged. Their cases and results follow in this order.
    Started(&'a [Entry]),
    Case(&'a Entry, &'a CaseResult),
    Solution(&'a Entry, &'a SolutionResult),
    /// A check begins, with this seed. Each of its steps follows.
    Checking(&'a Subject, u64),
    Step(&'a Subject, Step, &'a StepResult),
    /// The variants have their ranks. Their growth may still be measured.
    Ranked(&'a Benched),
    /// The bundle is made or refused. It may still be copied and submitted.
    Bundled(&'a Bundled),
    /// The browser is to open this address, which leads to the site's form.
    Submitting(&'a str),
    Listening(u16),
    /// It `is_brief` where others come with it, or may follow.
    Imported {
        imported: &'a Imported,
        is_brief: bool,
    },
    Validated(&'a Validated),
    Generated(&'a [u8]),
    /// The user is to put this to a chat.
    Prompt(&'a str),
    /// A model has written this program, which has not run yet.
    Drafted(&'a str),
    /// A solution or a helper has been started in this file.
    Made(&'a Path),
    Saved {
        input: &'a Path,
        has_answer: bool,
    },
    /// A run's last. `--watch` and `listen` go on with another run unless it `is_last`.
    Done {
        outcome: &'a Outcome,
        is_last: bool,
    },
}

/// What a command is busy with.
#[derive(Clone, Copy)]
pub enum Activity<'a> {
    /// The text is the program's name.
    Building(&'a str),
    Judging {
        solution: &'a Solution,
        done: usize,
        of: usize,
    },
    /// The activities that follow are part of this step.
    Checking(Step),
    Searching {
        inputs: u64,
        per_second: f64,
    },
    /// The text is the input's shape.
    TryingLargest(&'a str),
    Shrinking {
        bytes: usize,
    },
    Proving,
    /// The text is the assistant's command.
    Asking(&'a str),
    Timing {
        round: usize,
    },
    Scaling {
        variant: &'a str,
        axis: &'a str,
        size: u64,
    },
    Generating {
        problem: &'a str,
        done: usize,
        of: usize,
    },
    Unpacking {
        done: usize,
        of: usize,
    },
    Copying {
        done: usize,
        of: usize,
    },
}

/// Where events go. Any thread may send one.
#[derive(Clone, Copy)]
pub struct Events<'a> {
    reader: &'a (dyn Fn(Event) + Sync),
    is_progress_only: bool,
}

impl<'a> Events<'a> {
    pub const IGNORED: Events<'static> = Events::to(&|_| {});

    pub const fn to(reader: &'a (dyn Fn(Event) + Sync)) -> Self {
        Self { reader, is_progress_only: false }
    }

    /// For work whose results are not the command's own.
    pub fn progress_only(self) -> Self {
        Self { is_progress_only: true, ..self }
    }

    pub fn send(self, event: Event) {
        if !self.is_progress_only || matches!(event, Event::Progress(_)) {
            (self.reader)(event);
        }
    }

    pub fn progress(self, activity: Activity) {
        self.send(Event::Progress(activity));
    }

    pub fn note(self, message: impl AsRef<str>) {
        self.send(Event::Note(message.as_ref()));
    }

    pub fn notes(self, messages: &[String]) {
        for message in messages {
            self.note(message);
        }
    }
}

impl Serialize for Event<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (name, fields) = match *self {
            Self::Note(message) => ("note", json!({"message": message})),
            Self::Error(message) => ("error", json!({"message": message})),
            Self::Progress(activity) => ("progress", activity.json()),
            Self::Watching => ("watching", json!({})),
            Self::Started(entries) => (
                "started",
                json!({"solutions": entries.iter().map(json::entry).collect::<Value>()}),
            ),
            Self::Case(entry, case) => {
                let marks = json!({"marks": marks::of_failure(&case.message, &entry.solution)});
                let fields = joined(json::case_with_evidence(case), json::without_empty(marks));
                ("case", joined(json::names(&entry.solution), fields))
            }
            Self::Solution(entry, result) => {
                return named("solution", json::solution(entry, result)).serialize(serializer);
            }
            Self::Checking(subject, seed) => {
                let fields = json!({"source": json::path(&subject.source.path), "seed": seed});
                ("checking", joined(json::names(&subject.solution), fields))
            }
            Self::Step(subject, step, result) => ("step", result.json(step, subject)),
            Self::Ranked(benched) => ("ranked", benched.json()),
            Self::Bundled(bundled) => ("bundled", bundled.json()),
            Self::Submitting(url) => ("submitting", json!({"url": url})),
            Self::Listening(port) => ("listening", json!({"port": port})),
            Self::Imported { imported, .. } => ("imported", imported.json()),
            Self::Validated(validated) => ("validated", validated.json()),
            Self::Generated(input) => {
                ("generated", json!({"input": String::from_utf8_lossy(input)}))
            }
            Self::Prompt(text) => ("prompt", json!({"text": text})),
            Self::Drafted(text) => ("drafted", json!({"text": text})),
            Self::Made(path) => ("made", json!({"path": json::path(path)})),
            Self::Saved { input, has_answer } => {
                ("saved", json!({"path": json::path(input), "has_answer": has_answer}))
            }
            Self::Done { outcome, .. } => {
                return named("done", outcome.json()).serialize(serializer);
            }
        };
        named(name, fields).serialize(serializer)
    }
}

fn named(name: &str, fields: impl Serialize) -> impl Serialize {
    Joined { first: json!({"event": name}), second: fields }
}

impl Activity<'_> {
    pub fn name(self) -> &'static str {
        match self {
            Self::Building(_) => "building",
            Self::Judging { .. } => "judging",
            Self::Checking(_) => "checking",
            Self::Searching { .. } | Self::TryingLargest(_) => "searching",
            Self::Shrinking { .. } => "shrinking",
            Self::Proving => "proving",
            Self::Asking(_) => "asking",
            Self::Timing { .. } | Self::Scaling { .. } => "timing",
            Self::Generating { .. } => "generating",
            Self::Unpacking { .. } | Self::Copying { .. } => "importing",
        }
    }

    /// How many parts are done and how many there are, where that is known.
    pub fn fraction(self) -> Option<(usize, usize)> {
        match self {
            Self::Judging { done, of, .. }
            | Self::Generating { done, of, .. }
            | Self::Unpacking { done, of }
            | Self::Copying { done, of } => Some((done, of)),
            _ => None,
        }
    }

    fn json(self) -> Value {
        let fields = json!({"activity": self.name(), "message": self.to_string()});
        match self.fraction() {
            Some((done, of)) => joined(fields, json!({"done": done, "of": of})),
            None => fields,
        }
    }
}

impl fmt::Display for Activity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Building(name) => write!(f, "building {name}"),
            Self::Judging { solution, .. } => write!(f, "judging {}", solution.name()),
            Self::Checking(step) => f.write_str(step.name()),
            Self::Searching { inputs, per_second } => {
                write!(f, "{inputs} inputs, {per_second:.0} a second")
            }
            Self::TryingLargest(shape) => write!(f, "the largest input, {shape}"),
            Self::Shrinking { bytes } => {
                write!(f, "found a failure; shrinking it, now {}", show_size(bytes as u64))
            }
            Self::Proving => f.write_str("compiling and judging the bundle"),
            Self::Asking(command) => write!(f, "waiting for {command}"),
            Self::Timing { round } => write!(f, "timing, round {round}"),
            Self::Scaling { variant, axis, size } => {
                write!(f, "timing {variant} at {axis} = {size}")
            }
            Self::Generating { problem, .. } => write!(f, "generating the cases of {problem}"),
            Self::Unpacking { .. } => f.write_str("unpacking"),
            Self::Copying { .. } => f.write_str("copying"),
        }
    }
}
