//! The `exact` and `lines` modes. On a difference, both streams are left marked at it.

use super::stream::{Stream, skip_common};
use crate::text::{is_blank, is_space};

pub fn same_bytes(expected: &mut Stream, actual: &mut Stream) -> bool {
    skip_common(expected, actual, false);
    expected.mark();
    actual.mark();
    expected.peek().is_none() && actual.peek().is_none()
}

pub fn same_lines(expected: &mut Stream, actual: &mut Stream, ignore_case: bool) -> bool {
    loop {
        skip_common(expected, actual, ignore_case);
        expected.mark();
        actual.mark();
        // Where the bytes part, both lines must have only whitespace left.
        match (expected.skip_while(is_blank), actual.skip_while(is_blank)) {
            (Some(b'\n'), Some(b'\n')) => {}
            (None, Some(b'\n') | None) => return only_blank_lines_left(actual),
            (Some(b'\n'), None) => return only_blank_lines_left(expected),
            _ => return false,
        }
    }
}

fn only_blank_lines_left(stream: &mut Stream) -> bool {
    let more = stream.skip_while(is_space);
    stream.mark();
    more.is_none()
}
