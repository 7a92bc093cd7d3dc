//! What a report can show of a case: parts of its texts, and where they differ.

use std::collections::VecDeque;
use std::ops::Range;

use super::Comparison;

/// One end of a text that may be of any size.
#[derive(Clone, Debug, Default)]
pub struct Snippet {
    pub bytes: Vec<u8>,
    /// The size of the whole text.
    pub size: u64,
}

impl Snippet {
    /// How much of a text's start is kept for display.
    pub const HEAD: usize = 8 << 10;

    pub fn extend_head(&mut self, more: &[u8]) {
        let room = Self::HEAD.saturating_sub(self.bytes.len());
        self.bytes.extend_from_slice(&more[..more.len().min(room)]);
        self.size += more.len() as u64;
    }

    pub fn is_whole(&self) -> bool {
        self.bytes.len() as u64 >= self.size
    }
}

/// Both count from 1; a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Position {
    pub line: u64,
    pub column: u64,
}

impl Position {
    pub const START: Self = Self { line: 1, column: 1 };

    pub fn after(self, text: &[u8]) -> Self {
        match memchr::memrchr(b'\n', text) {
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text).count() as u64,
                column: 1 + characters(&text[last + 1..]),
            },
            None => Self { column: self.column + characters(text), ..self },
        }
    }
}

fn characters(text: &[u8]) -> u64 {
    if text.is_ascii() {
        return text.len() as u64;
    }
    let starts_character = |byte: &&u8| **byte & 0xC0 != 0x80;
    text.iter().filter(starts_character).count() as u64
}

/// The part of a text around its first difference from another.
#[derive(Clone, Debug)]
pub struct Excerpt {
    pub bytes: Vec<u8>,
    /// Where `bytes` starts in the whole text.
    pub start: Position,
    /// The first byte that differs.
    pub focus: usize,
    /// The token, line or value that differs.
    pub span: Range<usize>,
    pub reaches_end: bool,
}

impl Excerpt {
    pub fn position(&self) -> Position {
        self.start.after(&self.bytes[..self.span.start])
    }

    pub fn is_whole(&self) -> bool {
        self.start == Position::START && self.reaches_end
    }
}

/// What a diff is drawn from.
#[derive(Clone, Debug)]
pub struct Difference {
    pub expected: Excerpt,
    pub actual: Excerpt,
    pub comparison: Comparison,
}

/// The first difference. Its texts are escaped and cut; an empty one is the end of a line or text.
#[derive(Clone, Debug)]
pub struct Mismatch {
    /// The place in the solution's output.
    pub position: Position,
    pub expected: String,
    pub actual: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

/// The last lines that a solution and an interactor said to each other.
#[derive(Clone, Debug, Default)]
pub struct Dialogue {
    pub lines: VecDeque<(Speaker, Vec<u8>)>,
    /// How many lines came before these.
    pub earlier: u64,
}

impl Dialogue {
    const LINES_KEPT: usize = 100;
    const BYTES_KEPT_OF_A_LINE: usize = 1024;

    /// The text may start or end in the middle of a line.
    pub fn add(&mut self, speaker: Speaker, text: &[u8]) {
        for piece in text.split_inclusive(|&byte| byte == b'\n') {
            let is_open =
                |(last, line): &(Speaker, Vec<u8>)| *last == speaker && !line.ends_with(b"\n");
            if !self.lines.back().is_some_and(is_open) {
                self.lines.push_back((speaker, Vec::new()));
            }
            if let Some((_, line)) = self.lines.back_mut() {
                let room = Self::BYTES_KEPT_OF_A_LINE.saturating_sub(line.len());
                line.extend_from_slice(&piece[..piece.len().min(room)]);
                if piece.len() > room && piece.ends_with(b"\n") {
                    line.push(b'\n');
                }
            }
            if self.lines.len() > Self::LINES_KEPT {
                self.lines.pop_front();
                self.earlier += 1;
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct FailingTest {
    /// It counts from 1.
    pub number: usize,
    pub of: usize,
    pub input: Snippet,
    /// The end of what the solution wrote there during this test, if that could be told.
    pub stderr: Option<Snippet>,
}

/// What a report can show of a case. Its size is bounded, whatever the case's.
#[derive(Clone, Debug, Default)]
pub struct Evidence {
    pub input: Snippet,
    /// Where the input has several tests, the first that went wrong.
    pub test: Option<FailingTest>,
    pub expected: Option<Snippet>,
    pub output: Snippet,
    /// The end of stderr.
    pub stderr: Snippet,
    pub difference: Option<Difference>,
    pub dialogue: Option<Dialogue>,
}
