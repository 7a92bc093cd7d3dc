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
pub struct Unpaired {
    pub half: Half,
    /// The number that the sample has, or would have had.
    number: usize,
}

impl fmt::Display for Unpaired {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let lacking = if self.half == Half::Input { "output" } else { "input" };
        write!(f, "no {lacking} was found for sample {}", self.number)
    }
}

#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    pub unpaired: Vec<Unpaired>,
    pub style: Option<Style>,
}

pub fn find(lines: &[&str]) -> Samples {
    let fenced = in_numbered_fences(lines);
    if fenced.samples.is_empty() && fenced.unpaired.is_empty() {
        under_labels(lines)
    } else {
        fenced
    }
}

/// Some sites have all the inputs first, and then all the outputs.
fn in_numbered_fences(lines: &[&str]) -> Samples {
    let mut halves: BTreeMap<usize, [Option<Extract>; 2]> = BTreeMap::new();
    for part in fences::split(lines) {
        if let Piece::Fenced { info, lines } = part
            && let Some((half, number)) = fences::half_and_number(info)
        {
            let doubt = info.ends_with(fences::GUESSED).then(|| "the page does not mark it".into());
            let extract = Extract { text: body::join(lines), doubt };
            halves.entry(number).or_default()[half as usize].get_or_insert(extract);
        }
    }
    let mut found = Samples::default();
    for (number, pair) in halves {
        match pair {
            [Some(input), Some(output)] => found.add(input, output),
            [Some(_), None] => found.unpaired.push(Unpaired { half: Half::Input, number }),
            [None, _] => found.unpaired.push(Unpaired { half: Half::Output, number }),
        }
    }
    found
}

fn under_labels(lines: &[&str]) -> Samples {
    let mut found = Samples::default();
    let passages = passages(lines);
    let has_bare_labels = !passages.iter().any(|passage| passage.kind.is_sample_output());
    let mut is_in_examples = false;
    let mut pending_input = None;
    for Passage { kind, body, around } in passages {
        match kind {
            Line::Examples => is_in_examples = has_bare_labels,
            Line::BothLabels { .. } if body::shows_exchange(body) => {}
            Line::BothLabels { output_column } => {
                found.samples.push(body::extract_table(body, output_column, around));
                found.style = Some(Style::Kattis);
            }
            // CodeChef has both labels and then both texts, with nothing to part those.
            Line::Label { half: Half::Input, is_explicit: false, rest: "" }
                if body.iter().all(|line| is_blank(line)) && !around.label_has_button => {}
            Line::Label { half, is_explicit, rest } if is_explicit || is_in_examples => {
                let text = |input: &str| extract(half, rest, body, around, input);
                if half == Half::Input {
                    if pending_input.replace(text(rest)).is_some() {
                        found.leave_out(Half::Input);
                    }
                } else if let Some(input) = pending_input.take() {
                    let output = text(&input.text);
                    found.add(input, output);
                } else {
                    found.leave_out(Half::Output);
                }
            }
            _ => {}
        }
    }
    if pending_input.is_some() {
        found.leave_out(Half::Input);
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
    fn leave_out(&mut self, half: Half) {
        let number = self.samples.len() + self.unpaired.len() + 1;
        self.unpaired.push(Unpaired { half, number });
    }

    /// One sample that is not JSON rules out LeetCode's style for good.
    fn add(&mut self, input: Extract, output: Extract) {
        let sample = Sample::of(input, output);
        let is_json = is_leetcode_input(&sample.input)
            && serde_json::from_str::<IgnoredAny>(&sample.output).is_ok();
        let is_ruled_out = !self.samples.is_empty() && self.style.is_none();
        self.style = (is_json && !is_ruled_out).then_some(Style::LeetCode);
        self.samples.push(sample);
    }
}

/// LeetCode writes an input as `nums = [1, 2], k = 3`, or starts it with a list of methods to call.
pub fn is_leetcode_input(input: &str) -> bool {
    regex!(r#"^\s*(?:[A-Za-z_][\w ]*(?: =|=\[)|\[")"#).is_match(input)
}

/// `rest` is what follows the label on its line, and `input` the start of the sample's input.
fn extract(half: Half, rest: &str, body: &[&str], around: Surroundings, input: &str) -> Extract {
    let with_rest = [&[rest], body].concat();
    match rest {
        "" => body::extract(body, half, around),
        _ if is_leetcode_input(input) => body::extract_json(&with_rest, half),
        _ => body::extract(&with_rest, half, around),
    }
}

/// A label or a heading, with the lines up to the next one.
struct Passage<'a> {
    kind: Line<'a>,
    body: &'a [&'a str],
    around: Surroundings,
}

/// Cuts a statement at its labels and headings. The text before the first is in no passage.
fn passages<'a>(lines: &'a [&'a str]) -> Vec<Passage<'a>> {
    let is_numbers =
        |line: &&str| line.contains(char::is_numeric) && !line.contains(char::is_alphabetic);
    let has_close_rows = lines.windows(2).any(|pair| pair.iter().all(is_numbers));
    let mut passages = Vec::new();
    let mut headings = find_headings(lines).into_iter().peekable();
    while let Some(Heading { at, kind }) = headings.next() {
        let end = headings.peek().map_or(lines.len(), |next| next.at);
        let is_bare_label = matches!(kind, Line::Label { is_explicit: false, rest: "", .. });
        let around = Surroundings {
            is_last: end == lines.len(),
            // yukicoder's labels are bare too, but an explanation may follow its output.
            is_boxed: is_bare_label && !lines[at].contains(':') && !lines[at].contains("出力"),
            label_has_button: has_button(lines[at]),
            may_be_double_spaced: !has_close_rows,
        };
        passages.push(Passage { kind, body: &lines[at + 1..end], around });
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
