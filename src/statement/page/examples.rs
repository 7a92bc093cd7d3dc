//! Finds the samples among a page's blocks, and marks them as `input1`, `output1` and so on.

use std::collections::VecDeque;

use super::blocks::{Block, Code, Paragraph};
use crate::statement::body::{bracket_balance, join, without_commentary};
use crate::statement::line::{Half, Line, classify, is_blank};
use crate::statement::samples::names_arguments;

/// What may follow a value on its line, where a page lacks a line break.
const NEXT_LABELS: [&str; 4] = ["Output:", "输出：", "Explanation", "解释"];

pub fn mark(blocks: Vec<Block>) -> Vec<Block> {
    let mut finder = SampleFinder { rest: blocks.into(), ..SampleFinder::default() };
    while let Some(block) = finder.rest.pop_front() {
        finder.take(block);
    }
    finder.done
}

#[derive(Default)]
struct SampleFinder {
    rest: VecDeque<Block>,
    done: Vec<Block>,
    is_in_examples: bool,
    inputs: usize,
    awaits_output: bool,
}

impl SampleFinder {
    fn take(&mut self, block: Block) {
        if let Block::Code(code) = &block
            && self.take_labelled_code(&code.text)
        {
            return;
        }
        match kind_of(&block) {
            Line::Examples => self.is_in_examples = true,
            Line::Label { half, is_explicit: true, rest: "" } => {
                let label = text_of(&block).to_owned();
                self.done.push(Block::Heading(label));
                return self.take_first_code(half);
            }
            Line::Label { half, rest, .. } if self.expects(half, rest) => {
                if let Some(value) = self.take_value(half, rest) {
                    return self.add(half, value);
                }
            }
            _ => {}
        }
        self.done.push(block);
    }

    /// Whether a bare `Input` or `Output` labels a sample here, and no section of the statement.
    fn expects(&self, half: Half, rest: &str) -> bool {
        match half {
            Half::Input => self.is_in_examples || names_arguments(rest),
            Half::Output => self.awaits_output,
        }
    }

    fn add(&mut self, half: Half, text: String) {
        self.awaits_output = half == Half::Input;
        if half == Half::Input {
            self.inputs += 1;
        }
        let word = if half == Half::Input { "input" } else { "output" };
        let info = format!("{word}{}", self.inputs);
        self.done.push(Block::Code(Code { text, info, format: None }));
    }

    /// Under `Sample Input`, a remark may come before the sample.
    fn take_first_code(&mut self, half: Half) {
        let is_remark = |block: &&Block| {
            !matches!(block, Block::Code(_) | Block::Heading(_)) && kind_of(block) == Line::Text
        };
        let remarks = self.rest.iter().take_while(is_remark).count();
        self.done.extend(self.rest.drain(..remarks));
        if let Some(text) = self.take_code() {
            self.add(half, text);
        }
    }

    fn take_code(&mut self) -> Option<String> {
        let Some(Block::Code(code)) = self.rest.front() else { return None };
        if !code.info.is_empty() {
            return None;
        }
        let text = join(&without_commentary(code.text.lines().collect()));
        self.rest.pop_front();
        Some(text)
    }

    /// A value is the code under its label, or else it starts on the label's line.
    fn take_value(&mut self, half: Half, first: &str) -> Option<String> {
        if first.is_empty()
            && let Some(code) = self.take_code()
        {
            return Some(code);
        }
        let is_text = |block: &&Block| {
            matches!(block, Block::Paragraph(_) | Block::Code(_)) && kind_of(block) == Line::Text
        };
        let following: Vec<_> = self.rest.iter().take_while(is_text).map(text_of).collect();
        let next = self.rest.get(following.len()).map(kind_of);
        if half == Half::Input && !matches!(next, Some(Line::Label { half: Half::Output, .. })) {
            return None;
        }
        let value = LabelledText::read(half, first, &following);
        self.rest.drain(..value.lines_taken);
        Some(value.text)
    }

    /// LeetCode has labels, values and the explanation in one `<pre>`. Says whether this is one.
    fn take_labelled_code(&mut self, text: &str) -> bool {
        let lines: Vec<_> = text.lines().flat_map(split_before_label).collect();
        let mut rest = &lines[..];
        let mut has_sample = false;
        while let [line, following @ ..] = rest {
            match classify(line) {
                Line::Label { half, rest: first, .. } if self.expects(half, first) => {
                    let length = following.iter().take_while(|line| is_data(half, line)).count();
                    let value = LabelledText::read(half, first, &following[..length]);
                    rest = &following[value.lines_taken..];
                    self.add(half, value.text);
                    has_sample = true;
                }
                _ if is_blank(line) => rest = following,
                _ => break,
            }
        }
        if has_sample {
            match rest {
                [] => {}
                [line] => {
                    let markdown = line.trim().to_owned();
                    self.done.push(Block::Paragraph(Paragraph { markdown, plain: String::new() }));
                }
                _ => {
                    let code = Code { text: join(rest), info: String::new(), format: None };
                    self.done.push(Block::Code(code));
                }
            }
        }
        has_sample
    }
}

fn text_of(block: &Block) -> &str {
    match block {
        Block::Heading(text) => text,
        Block::Paragraph(paragraph) => &paragraph.plain,
        Block::Code(code) => &code.text,
        Block::Marker(_) | Block::Verbatim(_) => "",
    }
}

fn kind_of(block: &Block) -> Line<'_> {
    if matches!(block, Block::Code(_)) { Line::Text } else { classify(text_of(block)) }
}

/// An input runs on to the output's label.
fn is_data(half: Half, line: &str) -> bool {
    match classify(line) {
        Line::Label { .. } => false,
        Line::Heading => half == Half::Input,
        _ => true,
    }
}

/// Splits `Output: 3 Explanation: …` in two.
fn split_before_label(line: &str) -> Vec<&str> {
    let starts = NEXT_LABELS.iter().filter_map(|label| line.find(label));
    let is_unquoted = |at: &usize| line[..*at].matches('"').count().is_multiple_of(2);
    match starts.filter(|&at| !is_blank(&line[..at])).filter(is_unquoted).min() {
        Some(at) if matches!(classify(line), Line::Label { .. }) => vec![&line[..at], &line[at..]],
        _ => vec![line],
    }
}

struct LabelledText {
    text: String,
    /// How many of the lines after the label's belong to it.
    lines_taken: usize,
}

impl LabelledText {
    /// An input is all the lines. An output ends once its brackets are closed, whatever follows.
    fn read(half: Half, first: &str, following: &[&str]) -> Self {
        let mut lines = Vec::new();
        let mut open_brackets = 0;
        let mut lines_taken = 0;
        for (at, line) in std::iter::once(&first).chain(following).enumerate() {
            if is_blank(line) {
                continue;
            }
            lines.push(line.trim());
            lines_taken = at;
            open_brackets += bracket_balance(line);
            let is_table = line.trim_start().starts_with(['+', '|']) && at > 0;
            let next_is_row = following.get(at).is_some_and(|next| !is_blank(next));
            if half == Half::Output && open_brackets <= 0 && !(is_table && next_is_row) {
                break;
            }
        }
        Self { text: join(&lines), lines_taken }
    }
}
