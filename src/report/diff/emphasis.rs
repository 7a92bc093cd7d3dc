//! Finds the parts of two lines that differ.

use std::ops::Range;

use super::align::align;
use super::rows::{Line, Row, RowKind};
use super::sides::Sides;
use crate::compare::Likeness;
use crate::text::{self, is_space, range_in};

/// No window holds this many pieces.
const MOST_PIECES: usize = 500;

/// What differs in a line.
#[derive(Default)]
pub struct Emphasis {
    pub spans: Vec<Range<usize>>,
    /// The byte to bring into view.
    pub focus: usize,
}

pub fn of_row(row: &Row, likeness: &Likeness) -> Sides<Emphasis> {
    match (row.kind, row.lines.both()) {
        (RowKind::Unrelated, _) => {
            row.lines.as_ref().map(|line| line.as_ref().map(of_stop).unwrap_or_default())
        }
        (RowKind::Different, Some(lines)) => of_differing_lines(lines, likeness),
        _ => Sides::default(),
    }
}

fn of_stop(line: &Line) -> Emphasis {
    match &line.stop {
        Some(stop) => Emphasis { spans: vec![stop.span.clone()], focus: stop.byte },
        None => Emphasis { spans: Vec::new(), focus: text::trim_end(line.bytes).len() },
    }
}

fn of_differing_lines(lines: Sides<&Line>, likeness: &Likeness) -> Sides<Emphasis> {
    let texts = lines
        .map(|line| if likeness.is_strict() { line.bytes } else { text::trim_end(line.bytes) });
    let common_length = texts.expected.iter().zip(texts.actual).take_while(|(a, b)| a == b).count();
    let has_stops = lines.iter().all(|line| line.stop.is_some());

    // All before the comparer's stop matched. In a later line, all before the first differing
    // byte did.
    let divergences = Sides::from_fn(|side| match &lines[side].stop {
        Some(stop) if has_stops => Divergence {
            byte: stop.byte.min(texts[side].len()),
            follows_gap: stop.byte == stop.span.start
                || is_space(lines[side].bytes[stop.span.start]),
        },
        _ => Divergence {
            byte: common_length,
            follows_gap: texts[side][..common_length].last().is_some_and(|&last| is_space(last)),
        },
    });
    let pieces = Sides::from_fn(|side| {
        let start = divergences[side].piece_start(texts[side]);
        split_into_pieces(&texts[side][start..], likeness.minds_spacing())
    });
    let goes_on = Sides::from_fn(|side| pieces[side].len() == MOST_PIECES || lines[side].goes_on);
    let pairings = align(&pieces, goes_on, |expected, actual| {
        likeness.same_token(pieces.expected[expected], pieces.actual[actual])
    });

    Sides::from_fn(|side| {
        let differing = pairings.iter().filter(|pairing| !pairing.is_same);
        let spans = differing
            .filter_map(|pairing| pairing.indices[side])
            .map(|at| range_in(texts[side], pieces[side][at]))
            .collect();
        let spans = without_spaces_beside_tokens(spans, texts[side]);
        let focus = match spans.first() {
            Some(first) if !has_stops && !first.contains(&common_length) => first.start,
            _ => divergences[side].byte,
        };
        Emphasis { spans, focus }
    })
}

/// The place from which a line no longer matches the other.
struct Divergence {
    byte: usize,
    /// Whether the piece that leads up to `byte` is whitespace.
    follows_gap: bool,
}

impl Divergence {
    /// Both sides must be cut into pieces from the same one on: the token that they part in, or
    /// the gap before it.
    fn piece_start(&self, text: &[u8]) -> usize {
        let is_outside = |&byte: &u8| is_space(byte) != self.follows_gap || is_punctuation(byte);
        text[..self.byte].iter().rposition(is_outside).map_or(0, |at| at + 1)
    }
}

/// A newline, or what separates values in JSON, is a piece by itself.
fn is_punctuation(byte: u8) -> bool {
    b"[]{},\n".contains(&byte)
}

/// A piece is a token, a run of whitespace, or a punctuation mark.
fn split_into_pieces(text: &[u8], with_spacing: bool) -> Vec<&[u8]> {
    text.chunk_by(|&a, &b| is_space(a) == is_space(b) && !is_punctuation(a) && !is_punctuation(b))
        .filter(|piece| with_spacing || !is_space(piece[0]))
        .take(MOST_PIECES)
        .collect()
}

/// The space beside a missing token is no news.
fn without_spaces_beside_tokens(mut spans: Vec<Range<usize>>, text: &[u8]) -> Vec<Range<usize>> {
    let tokens: Vec<_> = spans.iter().filter(|span| !is_space(text[span.start])).cloned().collect();
    spans.retain(|span| {
        let touches = |token: &Range<usize>| token.start == span.end || token.end == span.start;
        &text[span.clone()] != b" " || !tokens.iter().any(touches)
    });
    spans
}
