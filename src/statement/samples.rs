//! Finds a statement's inputs and outputs under their labels, and pairs them.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::IgnoredAny;

use super::body::{self, Extract, Sample, Surroundings};
use super::fences::{self, Piece};
use super::line::{Half, Line, classify, has_button, is_blank, is_button, is_prose};
use crate::text::regex;

/// The site in whose manner a statement is written. It tells how outputs are compared.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    CodeforcesOrAtCoder,
    Kattis,
    LeetCode,
}

/// Half of a sample whose other half is missing.
pub enum Unpaired {
    InputBefore { line: usize },
    OutputOn { line: usize },
    LastInput,
    Numbered(usize),
}

impl fmt::Display for Unpaired {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::InputBefore { line } => write!(f, "the input before line {line} has no output"),
            Self::OutputOn { line } => write!(f, "the output on line {line} has no input"),
            Self::LastInput => write!(f, "the last input has no output"),
            Self::Numbered(number) => write!(f, "sample {number} lacks its input or its output"),
        }
    }
}

#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    pub unpaired: Vec<Unpaired>,
    pub style: Option<Style>,
    /// An input that waits for its output.
    pending_input: Option<Extract>,
}

pub fn find(lines: &[&str]) -> Samples {
    let fenced = in_numbered_fences(lines);
    if fenced.samples.is_empty() { under_labels(lines) } else { fenced }
}

/// Some sites have all the inputs first, and then all the outputs.
fn in_numbered_fences(lines: &[&str]) -> Samples {
    let mut halves: BTreeMap<usize, [Option<String>; 2]> = BTreeMap::new();
    for part in fences::split(lines) {
        if let Piece::Fenced { info, lines } = part
            && let Some((half, number)) = fences::half_and_number(info)
        {
            halves.entry(number).or_default()[half as usize].get_or_insert(body::join(lines));
        }
    }
    let mut found = Samples::default();
    for (number, pair) in halves {
        match pair {
            [Some(input), Some(output)] => found.add(Sample { input, output, doubt: None }),
            _ => found.unpaired.push(Unpaired::Numbered(number)),
        }
    }
    found
}

fn under_labels(lines: &[&str]) -> Samples {
    let mut found = Samples::default();
    let mut is_in_examples = false;
    for passage in passages(lines) {
        match passage.kind {
            Line::Examples => is_in_examples = true,
            Line::BothLabels { .. } if body::shows_exchange(passage.body) => {}
            Line::BothLabels { output_column } => found.add_table(&passage, output_column),
            Line::Label { half, is_explicit, rest } if is_explicit || is_in_examples => {
                match half {
                    Half::Input => found.add_input(&passage, rest),
                    Half::Output => found.add_output(&passage, rest),
                }
            }
            _ => {}
        }
    }
    if found.pending_input.take().is_some() {
        found.unpaired.push(Unpaired::LastInput);
    }
    drop_explanations_of_empty_outputs(&mut found.samples, lines);
    found
}

/// An empty output leaves its explanation right under the label. A sentence that is an output
/// stands in the statement too, or is like the other outputs.
fn drop_explanations_of_empty_outputs(samples: &mut [Sample], lines: &[&str]) {
    let has_plain_output = samples.iter().any(|sample| !sample.output.lines().any(is_prose));
    for sample in samples.iter_mut().filter(|sample| sample.doubt.is_some()) {
        let Some(first) = sample.output.lines().next().filter(|line| is_prose(line)) else {
            continue;
        };
        let is_quoted = lines.iter().filter(|line| line.contains(first.trim())).count() > 1;
        let says_so = regex!("(?i)nothing|empty|no output|何も|空").is_match(&sample.output);
        let is_sentence = first.trim_end().ends_with(['.', '。']);
        if is_sentence && !is_quoted && (says_so || has_plain_output) {
            sample.doubt = Some("its output was taken as empty, with an explanation".to_owned());
            sample.output.clear();
        }
    }
}

impl Samples {
    fn add_table(&mut self, passage: &Passage, output_column: usize) {
        self.samples.push(body::extract_table(passage.body, output_column, surroundings(passage)));
        self.style = Some(Style::Kattis);
    }

    /// `rest` is what follows the label on its line.
    fn add_input(&mut self, passage: &Passage, rest: &str) {
        let input = extract(passage, Half::Input, rest, names_arguments(rest));
        if self.pending_input.replace(input).is_some() {
            self.unpaired.push(Unpaired::InputBefore { line: passage.line_number });
        }
    }

    fn add_output(&mut self, passage: &Passage, rest: &str) {
        let Some(input) = self.pending_input.take() else {
            self.unpaired.push(Unpaired::OutputOn { line: passage.line_number });
            return;
        };
        let output = extract(passage, Half::Output, rest, names_arguments(&input.text));
        let doubt = input.doubt.or(output.doubt);
        self.add(Sample { input: input.text, output: output.text, doubt });
    }

    /// One sample that is not JSON rules out LeetCode's style for good.
    fn add(&mut self, sample: Sample) {
        let is_leetcode = names_arguments(&sample.input) || lists_calls(&sample.input);
        let is_json = is_leetcode && serde_json::from_str::<IgnoredAny>(&sample.output).is_ok();
        let is_ruled_out = !self.samples.is_empty() && self.style.is_none();
        self.style = (is_json && !is_ruled_out).then_some(Style::LeetCode);
        self.samples.push(sample);
    }
}

/// LeetCode writes an input as `nums = [1, 2], k = 3`.
pub fn names_arguments(input: &str) -> bool {
    input.contains(" =") || input.contains("=[")
}

/// The input of one of LeetCode's design problems starts with the names of the methods to call.
fn lists_calls(input: &str) -> bool {
    input.starts_with("[\"")
}

fn extract(passage: &Passage, half: Half, rest: &str, is_leetcode: bool) -> Extract {
    if rest.is_empty() {
        body::extract(passage.body, half, surroundings(passage))
    } else if is_leetcode {
        body::extract_json(rest, passage.body, half)
    } else {
        body::extract(&[&[rest], passage.body].concat(), half, surroundings(passage))
    }
}

fn surroundings(passage: &Passage) -> Surroundings {
    let is_bare_label = matches!(passage.kind, Line::Label { is_explicit: false, rest: "", .. });
    Surroundings {
        is_last: passage.is_last,
        is_boxed: is_bare_label && !passage.heading.contains(':'),
        label_has_button: has_button(passage.heading),
    }
}

/// A label or a heading, with the lines up to the next one.
struct Passage<'a> {
    /// The number of the heading's line, counted from 1.
    line_number: usize,
    heading: &'a str,
    kind: Line<'a>,
    body: &'a [&'a str],
    is_last: bool,
}

/// Cuts a statement at its labels and headings. The text before the first is in no passage.
fn passages<'a>(lines: &'a [&'a str]) -> Vec<Passage<'a>> {
    let mut passages = Vec::new();
    let mut headings = find_headings(lines).into_iter().peekable();
    while let Some(Heading { at, kind }) = headings.next() {
        let end = headings.peek().map_or(lines.len(), |next| next.at);
        passages.push(Passage {
            line_number: at + 1,
            heading: lines[at],
            kind,
            body: &lines[at + 1..end],
            is_last: end == lines.len(),
        });
    }
    passages
}

struct Heading<'a> {
    at: usize,
    kind: Line<'a>,
}

#[derive(PartialEq)]
enum Fence {
    Closed,
    /// A fence right under a label holds only the sample.
    AroundSample,
    /// Any other fence may hold labels, as LeetCode's do.
    AroundText,
}

fn find_headings<'a>(lines: &[&'a str]) -> Vec<Heading<'a>> {
    let mut headings: Vec<Heading> = Vec::new();
    let mut fence = Fence::Closed;
    for (at, line) in lines.iter().enumerate() {
        // These are the lines since the latest heading, if that is a label alone on its line.
        let since_label = match headings.last() {
            Some(Heading { at: label, kind: Line::Label { rest: "", .. } }) => {
                Some(&lines[label + 1..at])
            }
            _ => None,
        };
        match classify(line) {
            Line::Text => {}
            Line::Fence if fence != Fence::Closed => fence = Fence::Closed,
            Line::Fence if since_label.is_some_and(holds_no_data) => fence = Fence::AroundSample,
            Line::Fence => fence = Fence::AroundText,
            _ if fence == Fence::AroundSample => {}
            // One word right under a label is the sample, unless it heads a paragraph.
            Line::Heading
                if since_label == Some(&[])
                    && line.chars().all(char::is_alphabetic)
                    && !lines.get(at + 1).is_some_and(|next| is_prose(next)) => {}
            kind => headings.push(Heading { at, kind }),
        }
    }
    headings
}

/// Looks from the end, so that a text of many fences takes linear time.
fn holds_no_data(lines: &[&str]) -> bool {
    lines.iter().rev().all(|line| is_blank(line) || is_button(line))
}
