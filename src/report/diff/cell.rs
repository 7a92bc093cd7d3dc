//! Draws one line of a diff: its differing tokens emphasised, in a window around the first.

use std::ops::Range;

use anstyle::Style;

use super::align::align;
use super::rows::{Line, Row};
use crate::compare::Likeness;
use crate::report::style::{BAD, DIM, GOOD, PLAIN, paint};
use crate::text::escape::{Glyph, glyphs};
use crate::text::{self, is_space, range_in};

/// More than any window holds.
const MOST_PIECES: usize = 500;

pub struct Cell {
    pub text: String,
    /// The line to put below it: `^` at the first difference, `~` under the others.
    pub pointer: Option<String>,
}

/// What differs in a line.
#[derive(Default)]
struct Emphasis {
    spans: Vec<Range<usize>>,
    /// The byte to bring into view.
    focus: usize,
}

pub fn of_row(row: &Row, likeness: &Likeness, is_first: bool, room: usize) -> [Option<Cell>; 2] {
    let lines = [row.expected.as_ref(), row.actual.as_ref()];
    let emphases = match lines {
        _ if row.only_culprits => {
            lines.map(|line| match line.and_then(|line| line.culprit.clone()) {
                Some((focus, span)) => Emphasis { spans: vec![span], focus },
                None => Emphasis {
                    spans: Vec::new(),
                    focus: line.map_or(0, |line| text::trim_end(line.bytes).len()),
                },
            })
        }
        [Some(expected), Some(actual)] if !row.is_same => {
            differing_pieces([expected, actual], likeness)
        }
        _ => Default::default(),
    };
    let mut cells = [0, 1].map(|side| {
        let colour = if row.is_same { PLAIN } else { [GOOD, BAD][side] };
        lines[side].map(|line| Strip::of(line, &emphases[side], colour))
    });
    // Both lines scroll alike, so that their differences stay above each other.
    let scrolls = cells
        .iter()
        .flatten()
        .any(|strip| strip.focus_column() + room / 4 > room && strip.width() > room);
    let points = is_first && lines.iter().all(Option::is_some);
    [0, 1].map(|side| {
        cells[side].take().map(|strip| strip.window(room, scrolls, points && side == 1))
    })
}

/// A piece by itself: a newline, or what separates values in JSON.
fn is_mark(byte: u8) -> bool {
    b"[]{},\n".contains(&byte)
}

/// Tokens, runs of whitespace, and marks.
fn pieces(text: &[u8], with_spacing: bool) -> Vec<&[u8]> {
    let all = text.chunk_by(|&a, &b| is_space(a) == is_space(b) && !is_mark(a) && !is_mark(b));
    all.filter(|piece| with_spacing || !is_space(piece[0])).take(MOST_PIECES).collect()
}

fn differing_pieces(lines: [&Line; 2], likeness: &Likeness) -> [Emphasis; 2] {
    let texts = lines
        .map(|line| if likeness.is_strict() { line.bytes } else { text::trim_end(line.bytes) });
    let culprits = lines[0].culprit.as_ref().zip(lines[1].culprit.as_ref());
    // All before the culprits matched. In a later line, all before the first differing byte did.
    let common = texts[0].iter().zip(texts[1]).take_while(|(a, b)| a == b).count();
    let starts = culprits.map_or([common; 2], |(expected, actual)| [expected.0, actual.0]);
    let [wanted, got] = [0, 1].map(|side| {
        let (text, start) = (texts[side], starts[side].min(texts[side].len()));
        let before = &text[..start];
        // Both sides must start at the same piece: the one that they part in, or the gap before it.
        let in_gap = match culprits.and(lines[side].culprit.as_ref()) {
            Some((focus, span)) => *focus == span.start || is_space(lines[side].bytes[span.start]),
            None => before.last().is_some_and(|&last| is_space(last)),
        };
        let from = before
            .iter()
            .rposition(|&byte| is_space(byte) != in_gap || is_mark(byte))
            .map_or(0, |at| at + 1);
        pieces(&text[from..], likeness.minds_spacing())
    });
    let cut = [(&wanted, lines[0]), (&got, lines[1])]
        .map(|(pieces, line)| pieces.len() == MOST_PIECES || line.is_cut[1]);
    let pairings = align(&wanted, &got, cut, |expected, actual| {
        likeness.same_token(wanted[expected], got[actual])
    });

    let mut emphases: [Emphasis; 2] = Default::default();
    for pairing in pairings.iter().filter(|pairing| !pairing.is_same) {
        let pair = [pairing.expected.map(|at| wanted[at]), pairing.actual.map(|at| got[at])];
        for side in [0, 1] {
            emphases[side].spans.extend(pair[side].map(|piece| range_in(texts[side], piece)));
        }
    }
    for (side, emphasis) in emphases.iter_mut().enumerate() {
        // The space beside a missing token is no news.
        let is_token = |span: &Range<usize>| !is_space(texts[side][span.start]);
        let tokens: Vec<_> = emphasis.spans.iter().filter(|span| is_token(span)).cloned().collect();
        let is_beside_token = |span: &Range<usize>| {
            tokens.iter().any(|token| token.start == span.end || token.end == span.start)
        };
        emphasis.spans.retain(|span| {
            is_token(span) || &texts[side][span.clone()] != b" " || !is_beside_token(span)
        });
        emphasis.focus = match emphasis.spans.first() {
            Some(first) if culprits.is_none() && !first.contains(&common) => first.start,
            _ => starts[side].min(texts[side].len()),
        };
    }
    emphases
}

/// A character as it is drawn.
struct Tile {
    text: String,
    width: usize,
    is_emphasised: bool,
}

/// A whole line, ready to be looked at through a window.
struct Strip {
    tiles: Vec<Tile>,
    /// The tile at the focus; it may be one past the last.
    focus: usize,
    is_cut: [bool; 2],
    colour: Style,
}

impl Strip {
    fn of(line: &Line, emphasis: &Emphasis, colour: Style) -> Self {
        /// Far enough for any window, on either side of the focus.
        const REACH: usize = 2000;
        let (mut tiles, mut focus) = (Vec::new(), 0);
        let near =
            emphasis.focus.saturating_sub(REACH)..line.bytes.len().min(emphasis.focus + REACH);
        for (at, glyph) in
            glyphs(&line.bytes[near.clone()]).map(|(at, glyph)| (near.start + at, glyph))
        {
            let is_emphasised = emphasis.spans.iter().any(|span| span.contains(&at));
            let mut text = String::new();
            let width = match glyph {
                Glyph::Char('\n') if !is_emphasised => break,
                Glyph::Char('\r') if !is_emphasised && &line.bytes[at..] == b"\r\n" => break,
                Glyph::Char(' ') if is_emphasised => Glyph::Char('·').push_to(&mut text),
                _ => glyph.push_to(&mut text),
            };
            if at <= emphasis.focus {
                focus = tiles.len();
            }
            tiles.push(Tile { text, width, is_emphasised });
            if at < emphasis.focus
                && line.bytes.get(emphasis.focus).is_none_or(|&byte| byte & 0xC0 != 0x80)
            {
                focus = tiles.len();
            }
        }
        Self {
            tiles,
            focus,
            is_cut: [
                line.is_cut[0] || near.start > 0,
                line.is_cut[1] || near.end < line.bytes.len(),
            ],
            colour,
        }
    }

    fn width(&self) -> usize {
        self.tiles.iter().map(|tile| tile.width).sum()
    }

    fn focus_column(&self) -> usize {
        self.tiles[..self.focus].iter().map(|tile| tile.width).sum()
    }

    fn window(&self, room: usize, scrolls: bool, points: bool) -> Cell {
        if self.tiles.iter().all(|tile| tile.text == " ") {
            return Cell {
                text: if self.colour == PLAIN { String::new() } else { paint(DIM, "(blank line)") },
                pointer: None,
            };
        }
        let fitting = |tiles: &mut dyn Iterator<Item = &Tile>, room: usize| {
            let mut used = 0;
            tiles
                .take_while(|tile| {
                    used += tile.width;
                    used <= room
                })
                .count()
        };
        let from = if scrolls {
            self.focus - fitting(&mut self.tiles[..self.focus].iter().rev(), room / 3)
        } else {
            0
        };
        let opens = from > 0 || self.is_cut[0];
        let room = room - usize::from(opens);
        let closes = self.is_cut[1]
            || from + fitting(&mut self.tiles[from..].iter(), room) < self.tiles.len();
        let tiles = &self.tiles
            [from..from + fitting(&mut self.tiles[from..].iter(), room - usize::from(closes))];

        let ellipsis = |wanted: bool| if wanted { paint(DIM, "…") } else { String::new() };
        let runs = tiles.chunk_by(|a, b| a.is_emphasised == b.is_emphasised).map(|run| {
            let style =
                if run[0].is_emphasised { self.colour.bold().underline() } else { self.colour };
            paint(style, run.iter().map(|tile| tile.text.as_str()).collect::<String>())
        });
        let past_the_end = Tile { text: String::new(), width: 1, is_emphasised: false };
        let marks = (from..).zip(tiles.iter().chain([&past_the_end])).map(|(at, tile)| match tile
            .is_emphasised
        {
            _ if at == self.focus => "^".repeat(tile.width.max(1)),
            true => "~".repeat(tile.width),
            false => " ".repeat(tile.width),
        });
        let pointer = " ".repeat(usize::from(opens)) + &marks.collect::<String>();
        Cell {
            text: ellipsis(opens) + &runs.collect::<String>() + &ellipsis(closes),
            pointer: points.then(|| paint(self.colour.bold(), pointer.trim_end())),
        }
    }
}
