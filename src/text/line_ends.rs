//! Reads a stream with each `\r\n` as `\n`, however it is cut into pieces.

use std::io::{self, Read};

/// On Windows, where programs write `\r\n` for `\n`, that is undone. Elsewhere nothing changes.
pub fn as_on_unix<'a>(source: impl Read + 'a) -> Box<dyn Read + 'a> {
    if cfg!(windows) { Box::new(Converted::new(source, Some(false))) } else { Box::new(source) }
}

/// The text with `\n` at the end of every line, the last too, whichever system saved it.
pub fn as_whole_lines(source: impl Read) -> impl Read {
    Converted::new(WithFinalNewline { source, last_byte: b'\n' }, None)
}

struct WithFinalNewline<R> {
    source: R,
    last_byte: u8,
}

impl<R: Read> Read for WithFinalNewline<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut length = self.source.read(buffer)?;
        if length == 0 && self.last_byte != b'\n' {
            length = b"\n".as_slice().read(buffer)?;
        }
        self.last_byte = buffer[..length].last().copied().unwrap_or(self.last_byte);
        Ok(length)
    }
}

struct Converted<R> {
    source: R,
    line_ends: LineEnds,
    /// Whether `\r` alone ends lines. If that is not known, the first block with `\r` or `\n`
    /// settles it: it does if the block has no `\n`.
    cr_ends_lines: Option<bool>,
}

impl<R> Converted<R> {
    fn new(source: R, cr_ends_lines: Option<bool>) -> Self {
        Self { source, line_ends: LineEnds::default(), cr_ends_lines }
    }
}

impl<R: Read> Read for Converted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if buffer.is_empty() {
            return Ok(0);
        }
        let mut outcome = Ok(());
        let length = self.line_ends.read(buffer, &mut |buffer| {
            let length = self.source.read(buffer).map_err(|error| outcome = Err(error));
            length.ok().filter(|length| *length > 0)
        });
        let block = &mut buffer[..length.unwrap_or(0)];
        if self.cr_ends_lines.is_none() && memchr::memchr2(b'\r', b'\n', block).is_some() {
            self.cr_ends_lines = Some(!block.contains(&b'\n'));
        }
        if self.cr_ends_lines == Some(true) {
            block.iter_mut().filter(|byte| **byte == b'\r').for_each(|byte| *byte = b'\n');
        }
        outcome.map(|()| block.len())
    }
}

/// The conversion of `\r\n`, for a source that may have nothing to give yet.
#[derive(Default)]
pub struct LineEnds {
    /// A byte that has been read and not yet given out. A `\r` waits for the byte after it.
    held: Option<u8>,
}

impl LineEnds {
    /// Fills the start of `buffer`, which is not empty, and gives how much of it. As for `source`,
    /// 0 means that nothing is there yet, and `None` that the stream has ended.
    pub fn read(
        &mut self,
        buffer: &mut [u8],
        source: &mut impl FnMut(&mut [u8]) -> Option<usize>,
    ) -> Option<usize> {
        if let Some(held) = self.held {
            return self.give_held(held, &mut buffer[0], source);
        }
        let length = source(buffer)?;
        let (mut kept, mut next) = (0, 0);
        while next < length {
            let line = &buffer[next..length];
            let end = next + memchr::memchr(b'\r', line).unwrap_or(line.len());
            if kept < next {
                buffer.copy_within(next..end, kept);
            }
            kept += end - next;
            match buffer[end..length] {
                [] | [_, b'\n', ..] => {}
                [last] => self.held = Some(last),
                [alone, ..] => {
                    buffer[kept] = alone;
                    kept += 1;
                }
            }
            next = end + 1;
        }
        if kept == 0 && self.held.is_some() { self.read(buffer, source) } else { Some(kept) }
    }

    fn give_held(
        &mut self,
        held: u8,
        place: &mut u8,
        source: &mut impl FnMut(&mut [u8]) -> Option<usize>,
    ) -> Option<usize> {
        let mut next = [0];
        let following = if held == b'\r' { source(&mut next) } else { None };
        (*place, self.held) = match following {
            Some(0) => return Some(0),
            Some(_) if next == *b"\n" => (b'\n', None),
            Some(_) => (held, Some(next[0])),
            None => (held, None),
        };
        Some(1)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::testing::seeded(500))]

        #[test]
        fn the_cuts_make_no_difference(
            text in "[a\r\n]{0,24}",
            pieces in prop::collection::vec(0..5_usize, 0..24),
            room in 1..6_usize,
        ) {
            let (mut rest, mut pieces) = (text.as_bytes(), pieces.into_iter());
            let mut source = |buffer: &mut [u8]| {
                rest.first()?;
                let length = pieces.next().unwrap_or(usize::MAX).min(rest.len()).min(buffer.len());
                buffer[..length].copy_from_slice(rest.split_off(..length)?);
                Some(length)
            };
            let (mut line_ends, mut buffer, mut read) = (LineEnds::default(), vec![0; room], vec![]);
            while let Some(length) = line_ends.read(&mut buffer, &mut source) {
                read.extend_from_slice(&buffer[..length]);
            }
            prop_assert_eq!(read, text.replace("\r\n", "\n").into_bytes());
        }
    }
}
