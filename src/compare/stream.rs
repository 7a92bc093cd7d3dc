//! A window that moves over a text of any size, and can still tell where it is and what was near.

use std::io::{self, Read};
use std::ops::Range;

use crate::model::{Excerpt, Position};

/// How far an excerpt reaches back. So much is kept before the cursor and the mark.
const EXCERPT_BEFORE: usize = 8 << 10;
/// How far an excerpt reaches past the mark.
pub const EXCERPT_AFTER: usize = 32 << 10;
/// The buffer starts small, for the many tiny cases, and grows to this.
const LARGEST_BUFFER: usize = 256 << 10;

/// The place of the difference, should there turn out to be one.
enum Mark {
    None,
    At(usize),
    /// The window has moved past the mark, so the text around it was saved.
    Saved(Excerpt),
}

pub struct Stream<'a> {
    source: &'a mut dyn Read,
    buffer: Vec<u8>,
    cursor: usize,
    filled: usize,
    /// Where the buffer starts in the text.
    origin: Position,
    mark: Mark,
    ended: bool,
    error: Option<io::Error>,
}

impl<'a> Stream<'a> {
    pub fn new(source: &'a mut dyn Read) -> Self {
        Self {
            source,
            buffer: vec![0; 1024],
            cursor: 0,
            filled: 0,
            origin: Position::START,
            mark: Mark::None,
            ended: false,
            error: None,
        }
    }

    /// What lies ahead: at least `wanted` bytes, unless the text ends sooner.
    #[inline]
    pub fn ahead(&mut self, wanted: usize) -> &[u8] {
        if self.filled - self.cursor < wanted && !self.ended {
            self.fill(wanted);
        }
        &self.buffer[self.cursor..self.filled]
    }

    /// What the window still holds before the cursor.
    pub fn behind(&self) -> &[u8] {
        &self.buffer[..self.cursor]
    }

    #[inline]
    pub fn peek(&mut self) -> Option<u8> {
        self.ahead(1).first().copied()
    }

    #[inline]
    pub fn advance(&mut self, length: usize) {
        self.cursor += length;
    }

    pub fn retreat(&mut self, length: usize) {
        self.cursor -= length;
    }

    /// Gives the first byte that is not skipped.
    #[inline]
    pub fn skip_while(&mut self, skipped: impl Fn(u8) -> bool) -> Option<u8> {
        loop {
            let byte = self.peek()?;
            if !skipped(byte) {
                return Some(byte);
            }
            self.cursor += 1;
        }
    }

    #[inline]
    pub fn mark(&mut self) {
        self.mark = Mark::At(self.cursor);
    }

    /// Goes back to the mark, if the window still holds it.
    pub fn rewind(&mut self) -> bool {
        if let Mark::At(mark) = self.mark {
            self.cursor = mark;
        }
        matches!(self.mark, Mark::At(_))
    }

    /// The text around the mark.
    pub fn excerpt(&mut self) -> Excerpt {
        self.rewind();
        self.ahead(EXCERPT_AFTER + 1);
        match &self.mark {
            Mark::Saved(excerpt) => excerpt.clone(),
            Mark::At(_) | Mark::None => {
                cut(&self.buffer[..self.filled], self.origin, self.cursor, self.ended)
            }
        }
    }

    /// Reports the read that failed, if one did.
    pub fn finish(self) -> io::Result<()> {
        self.error.map_or(Ok(()), Err)
    }

    #[cold]
    fn fill(&mut self, wanted: usize) {
        while self.filled - self.cursor < wanted && !self.ended {
            if self.filled == self.buffer.len() {
                self.make_room();
            }
            match self.source.read(&mut self.buffer[self.filled..]) {
                Ok(0) => self.ended = true,
                Ok(length) => self.filled += length,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                Err(error) => {
                    self.ended = true;
                    self.error = Some(error);
                }
            }
        }
    }

    /// Grows a full buffer, or moves the window on if the buffer may grow no more.
    fn make_room(&mut self) {
        if self.buffer.len() < LARGEST_BUFFER {
            self.buffer.resize(self.buffer.len() * 4, 0);
            return;
        }
        let mut first_needed = self.cursor;
        match self.mark {
            Mark::At(mark) if self.cursor.saturating_sub(mark) > EXCERPT_AFTER => {
                self.mark = Mark::Saved(cut(&self.buffer, self.origin, mark, false));
            }
            Mark::At(mark) => first_needed = first_needed.min(mark),
            Mark::None | Mark::Saved(_) => {}
        }
        let dropped = first_needed.saturating_sub(EXCERPT_BEFORE);
        self.origin = self.origin.after(&self.buffer[..dropped]);
        self.buffer.copy_within(dropped.., 0);
        self.cursor -= dropped;
        self.filled -= dropped;
        if let Mark::At(mark) = &mut self.mark {
            *mark -= dropped;
        }
    }
}

/// The excerpt around `focus` in a part of a text that starts at `origin`.
fn cut(text: &[u8], origin: Position, focus: usize, is_last: bool) -> Excerpt {
    let from = focus.saturating_sub(EXCERPT_BEFORE);
    let to = text.len().min(focus + EXCERPT_AFTER);
    Excerpt {
        bytes: text[from..to].to_vec(),
        start: origin.after(&text[..from]),
        focus: focus - from,
        span: focus - from..focus - from,
        reaches_end: is_last && to == text.len(),
    }
}

/// The excerpt around a part of a text, or of a text's start, that is in memory.
pub fn excerpt_of(text: &[u8], span: Range<usize>, is_whole: bool) -> Excerpt {
    let mut excerpt = cut(text, Position::START, span.start, is_whole);
    excerpt.span.end = excerpt.bytes.len().min(excerpt.focus + span.len());
    excerpt
}

/// Moves both streams to their first differing byte, or to the end of one.
pub fn skip_common(expected: &mut Stream, actual: &mut Stream, ignore_case: bool) {
    loop {
        let wanted = expected.ahead(1);
        let got = actual.ahead(1);
        let mut length = common_prefix(wanted, got);
        if ignore_case {
            let pairs = wanted[length..].iter().zip(&got[length..]);
            length += pairs.take_while(|(a, b)| a.eq_ignore_ascii_case(b)).count();
        }
        let only_ran_out = length > 0 && length == wanted.len().min(got.len());
        expected.advance(length);
        actual.advance(length);
        if !only_ran_out {
            return;
        }
    }
}

/// How many bytes two texts start with in common. The first bytes are compared sixteen at a time
/// and the rest by blocks, to be fast both for a near difference and for none in megabytes.
#[inline]
pub fn common_prefix(a: &[u8], b: &[u8]) -> usize {
    const BLOCK: usize = 512;
    const BEFORE_BLOCKS: usize = 64;
    let mut length = 0;
    while let (Some(x), Some(y)) = (a[length..].first_chunk(), b[length..].first_chunk()) {
        let differing = u128::from_le_bytes(*x) ^ u128::from_le_bytes(*y);
        if differing != 0 {
            return length + differing.trailing_zeros() as usize / 8;
        }
        length += 16;
        if length == BEFORE_BLOCKS {
            let blocks = a[length..].chunks_exact(BLOCK).zip(b[length..].chunks_exact(BLOCK));
            length += BLOCK * blocks.take_while(|(x, y)| x == y).count();
        }
    }
    length + a[length..].iter().zip(&b[length..]).take_while(|(x, y)| x == y).count()
}
