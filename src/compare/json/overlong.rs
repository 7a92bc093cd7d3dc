//! Judges an output with far more values than the expected text from its start alone.
//!
//! Only values outside objects are counted. An object of any length may be right, because a
//! repeated key replaces what it held before.

use std::io::{self, BufReader, Read};

use super::value::{Nesting, validate};
use crate::text::is_space;

/// So many values past those that can be right are kept, for a message to quote.
const SPARE_VALUES: usize = 64;

/// Whether no output that starts so can match `expected`.
pub fn is_overlong(expected: &[u8], start: &[u8]) -> bool {
    has_early_error(start) || find_cut(expected, start).is_some()
}

/// Whether a text's start has a syntax error that does not come of stopping there.
fn has_early_error(start: &[u8]) -> bool {
    const LONGEST_ESCAPE: usize = "\\u0000".len();
    validate(start).is_err_and(|error| error.at + LONGEST_ESCAPE < start.len())
}

/// An array that goes on past the place where its text was cut.
pub struct CutArray {
    /// The offset of its opening bracket.
    pub start: usize,
    pub dropped_items: usize,
}

/// The start of an overlong output, as a text that differs first where the whole output does.
pub struct Shortened {
    pub text: Vec<u8>,
    pub cut_arrays: Vec<CutArray>,
}

/// `start` must be overlong. `rest` is read only to count the items of arrays that are cut.
pub fn shorten(expected: &[u8], start: &[u8], rest: impl Read) -> io::Result<Shortened> {
    let cut = if has_early_error(start) { None } else { find_cut(expected, start) };
    let Some(Cut { at, mut open_arrays }) = cut else {
        return Ok(Shortened { text: start.to_vec(), cut_arrays: Vec::new() });
    };
    let mut text = start[..at].to_vec();
    text.resize(at + open_arrays.len(), b']');
    count_dropped_items(&mut open_arrays, start[at..].chain(rest))?;
    Ok(Shortened { text, cut_arrays: open_arrays })
}

/// A place just after a value, outside all objects.
struct Cut {
    at: usize,
    /// The outermost comes first.
    open_arrays: Vec<CutArray>,
}

/// The first place by which more values have ended than the expected text has bytes.
fn find_cut(expected: &[u8], text: &[u8]) -> Option<Cut> {
    let mut nesting = Nesting::default();
    let mut open_arrays = Vec::new();
    let mut values = 0;
    for (at, &byte) in text.iter().enumerate() {
        let is_outside_objects = !nesting.in_string && nesting.depth == open_arrays.len();
        if is_outside_objects && follows_value(text, at, nesting.depth) {
            values += 1;
            if values > expected.len() + SPARE_VALUES {
                return Some(Cut { at, open_arrays });
            }
        }
        nesting.step(byte);
        if is_outside_objects && byte == b'[' {
            open_arrays.push(CutArray { start: at, dropped_items: 0 });
        }
        open_arrays.truncate(nesting.depth);
    }
    None
}

/// Whether the byte at `at`, which is in no string or object, shows that a value has ended.
fn follows_value(text: &[u8], at: usize, depth: usize) -> bool {
    if depth > 0 {
        return text[at] == b',';
    }
    match text[..at].last() {
        Some(b']' | b'}' | b'"') => true,
        Some(&before) => !is_space(before) && is_space(text[at]),
        None => false,
    }
}

fn count_dropped_items(arrays: &mut [CutArray], dropped: impl Read) -> io::Result<()> {
    let mut still_open = arrays.len();
    let mut nesting = Nesting::at_depth(still_open);
    for byte in BufReader::new(dropped).bytes() {
        let byte = byte?;
        nesting.step(byte);
        still_open = still_open.min(nesting.depth);
        if still_open == 0 {
            break;
        }
        if byte == b',' && !nesting.in_string && nesting.depth == still_open {
            arrays[still_open - 1].dropped_items += 1;
        }
    }
    Ok(())
}
