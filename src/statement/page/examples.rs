//! Finds the samples among a page's blocks, and marks them as `input1`, `output1` and so on.

use std::collections::VecDeque;

use super::blocks::{Block, Code, Paragraph};
use crate::statement::body::{
    end_of_output, join, join_json, json_length, trim, without_commentary,
};
use crate::statement::fences::GUESSED;
use crate::statement::line::{Half, Line, classify, is_blank, is_prose};
use crate::statement::samples::is_leetcode_input;

/// What may follow a value on its line, where a page lacks a line break.
const NEXT_LABELS: [&str; 4] = ["Output:", "输出：", "Explanation", "解释"];

pub fn mark(blocks: Vec<Block>) -> Vec<Block> {
    let has_bare_labels = !blocks.iter().any(|block| kind_of(block).is_sample_output());
    let mut finder = SampleFinder { rest: blocks.into(), has_bare_labels, ..Default::default() };
    while let Some(block) = finder.rest.pop_front() {
        finder.take(block);
    }
    finder.done
}

#[derive(Default)]
struct SampleFinder {
    rest: VecDeque<Block>,
    done: Vec<Block>,
    /// Whether a bare `Input` or `Output` may label a sample on this page.
    has_bare_labels: bool,
    is_in_examples: bool,
    /// The number of the latest sample.
    number: usize,
    awaits_output: bool,
    /// Whether the latest input is in LeetCode's notation.
    is_leetcode: bool,
}

impl SampleFinder {
    fn take(&mut self, block: Block) {
        if let Block::Code(code) = &block
            && self.take_labelled_code(&code.text)
        {
            return;
        }
        let kind = kind_of(&block);
        match kind {
            Line::Examples => self.is_in_examples = self.has_bare_labels,
            Line::Label { half, is_explicit: true, rest: "" } => {
                self.done.push(Block::Heading(text_of(&block).to_owned()));
                return self.take_first_code(half);
            }
            Line::Label { half, rest, .. }
                if self.expects(&kind) && self.take_value(half, rest) =>
            {
                return;
            }
            _ => {}
        }
        self.done.push(block);
    }

    /// Whether the line labels a sample here, and no section of the statement.
    fn expects(&self, line: &Line) -> bool {
        let Line::Label { half, is_explicit, rest } = *line else { return false };
        match half {
            Half::Input => is_explicit || self.is_in_examples || is_leetcode_input(rest),
            Half::Output => self.awaits_output && (is_explicit || self.has_bare_labels),
        }
    }

    /// An output with no input before it gets a number of its own, so that it is seen to lack one.
    fn add(&mut self, half: Half, text: String, is_guessed: bool) {
        self.number += usize::from(half == Half::Input || !self.awaits_output);
        self.awaits_output = half == Half::Input;
        let word = if half == Half::Input { "input" } else { "output" };
        let info = format!("{word}{}{}", self.number, if is_guessed { GUESSED } else { "" });
        self.done.push(Block::Code(Code { text, info, format: None }));
    }

    /// Under `Sample Input`, a remark may come before the sample.
    fn take_first_code(&mut self, half: Half) {
        let is_remark = |block: &&Block| {
            !matches!(block, Block::Code(_) | Block::Heading(_)) && kind_of(block) == Line::Text
        };
        let remarks = self.rest.iter().take_while(is_remark).count();
        self.done.extend(self.rest.drain(..remarks));
        self.take_code(half);
    }

    /// Says whether the next block was code. An input may go on in a second block, and an author
    /// may have left a section inside an output's.
    fn take_code(&mut self, half: Half) -> bool {
        let Some(code) = self.code_at(0) else { return false };
        let text = join(&without_commentary(code.text.lines().collect()));
        let is_guessed = match half {
            Half::Input => self.code_at(1).is_some(),
            Half::Output => text.lines().skip(1).any(|line| classify(line) == Line::Heading),
        };
        self.rest.pop_front();
        self.add(half, text, is_guessed);
        true
    }

    fn code_at(&self, at: usize) -> Option<&Code> {
        let Block::Code(code) = self.rest.get(at)? else { return None };
        code.info.is_empty().then_some(code)
    }

    /// A value is the code under its label, or else it starts on the label's line. Says whether
    /// there was one.
    fn take_value(&mut self, half: Half, first: &str) -> bool {
        let is_output_at = |blocks: &VecDeque<Block>, at| {
            matches!(blocks.get(at).map(kind_of), Some(Line::Label { half: Half::Output, .. }))
        };
        // CodeChef has both labels, and then both blocks.
        if is_output_at(&self.rest, 0) && self.code_at(1).and(self.code_at(2)).is_some() {
            self.rest.swap(0, 1);
        }
        if first.is_empty() && self.take_code(half) {
            return true;
        }
        let is_text = |block: &&Block| {
            matches!(block, Block::Paragraph(_) | Block::Code(_)) && kind_of(block) == Line::Text
        };
        let following = self.rest.iter().take_while(is_text).map(text_of);
        let texts: Vec<_> = [first].into_iter().chain(following).map(str::to_owned).collect();
        let lines: Vec<_> = texts.iter().map(String::as_str).collect();
        let lacks_output = half == Half::Input && !is_output_at(&self.rest, lines.len() - 1);
        // An example in the story may be followed by the section that describes the input.
        let is_section = half == Half::Input
            && first.is_empty()
            && lines.get(1).is_some_and(|line| is_prose(line) && !is_leetcode_input(line));
        if lacks_output || is_section || trim(&lines).is_empty() {
            return false;
        }
        let length = self.add_lines(half, &lines, false);
        self.rest.drain(..length - 1);
        true
    }

    /// Adds the value that starts on the first line, and says how many lines it took. In a box, an
    /// output is all the lines. Among paragraphs, its end is a guess.
    fn add_lines(&mut self, half: Half, lines: &[&str], is_boxed: bool) -> usize {
        let whole = join(trim(lines));
        if half == Half::Input {
            self.is_leetcode = is_leetcode_input(&whole);
        }
        if self.is_leetcode {
            let length = json_length(lines, half);
            let is_cut = is_boxed && lines.get(length).is_some_and(|line| !is_blank(line));
            self.add(half, join_json(&lines[..length]), is_cut);
            return length;
        }
        let start = lines.iter().take_while(|line| is_blank(line)).count();
        let end = start + end_of_output(&lines[start..]);
        if half == Half::Input || is_boxed {
            self.add(half, whole, half == Half::Output && end < lines.len());
            return lines.len();
        }
        self.add(half, join(&lines[start..end]), true);
        end
    }

    /// LeetCode and SPOJ have labels, values and the explanation in one `<pre>`. Says whether this
    /// is one.
    fn take_labelled_code(&mut self, text: &str) -> bool {
        let lines: Vec<_> = text.lines().flat_map(split_before_label).collect();
        let mut rest = &lines[..];
        let mut has_sample = false;
        while let [line, following @ ..] = rest {
            let kind = classify(line);
            rest = match kind {
                Line::Label { half, rest: first, .. } if self.expects(&kind) => {
                    let data = following.iter().take_while(|line| is_data(half, line));
                    let value: Vec<_> = [first].into_iter().chain(data.copied()).collect();
                    has_sample = true;
                    &rest[self.add_lines(half, &value, true)..]
                }
                _ if is_blank(line) || has_sample && kind == Line::Examples => following,
                _ => break,
            };
        }
        match rest {
            _ if !has_sample => return false,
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
        true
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
        Line::Label { .. } | Line::Examples => false,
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
