//! Draws the lines of a row, each in a window around its first difference.

use std::ops::Range;

use anstyle::Style;

use super::emphasis::{self, Emphasis};
use super::rows::{Line, Row};
use super::sides::Sides;
use crate::compare::Likeness;
use crate::report::style::{DIM, PLAIN, paint};
use crate::text::escape::{Glyph, glyphs};

/// So many bytes on either side of the focus are enough for any window.
const REACH: usize = 2000;

/// One side of a row, as it is drawn.
pub struct Cell {
    pub text: String,
    /// The line that can go below the text: `^` at the first difference, `~` under the others.
    pub pointer: Option<String>,
}

pub fn of_row(row: &Row, likeness: &Likeness, room: usize) -> Sides<Option<Cell>> {
    let emphases = emphasis::of_row(row, likeness);
    let strips = Sides::from_fn(|side| {
        let line = row.lines[side].as_ref()?;
        let colour = if row.is_same() { PLAIN } else { side.colour() };
        Some(Strip::of(line, &emphases[side], colour))
    });
    // Both lines scroll alike, so that their differences stay above each other.
    let scrolls = strips.iter().flatten().any(|strip| strip.must_scroll(room));
    strips.map(|strip| Some(strip?.draw(room, scrolls)))
}

/// A character as it is drawn.
struct Tile {
    text: String,
    width: usize,
    is_emphasised: bool,
}

fn width_of(tiles: &[Tile]) -> usize {
    tiles.iter().map(|tile| tile.width).sum()
}

fn count_fitting<'a>(tiles: impl IntoIterator<Item = &'a Tile>, room: usize) -> usize {
    let mut used = 0;
    let fits = |tile: &&Tile| {
        used += tile.width;
        used <= room
    };
    tiles.into_iter().take_while(fits).count()
}

/// The tiles that are in view, and whether an ellipsis stands for more on either side.
struct Window {
    tiles: Range<usize>,
    has_more_before: bool,
    has_more_after: bool,
}

/// A whole line, ready to be looked at through a window.
struct Strip {
    tiles: Vec<Tile>,
    /// The index of the tile at the focus, which may be one past the last.
    focus: usize,
    starts_earlier: bool,
    goes_on: bool,
    colour: Style,
}

impl Strip {
    fn of(line: &Line, emphasis: &Emphasis, colour: Style) -> Self {
        let start = emphasis.focus.saturating_sub(REACH);
        let end = line.bytes.len().min(emphasis.focus + REACH);
        let focus_is_inside_character =
            line.bytes.get(emphasis.focus).is_some_and(|&byte| byte & 0xC0 == 0x80);
        let mut tiles = Vec::new();
        let mut focus = 0;
        for (offset, glyph) in glyphs(&line.bytes[start..end]) {
            let at = start + offset;
            let is_emphasised = emphasis.spans.iter().any(|span| span.contains(&at));
            let glyph = match glyph {
                Glyph::Char('\n') if !is_emphasised => break,
                Glyph::Char('\r') if !is_emphasised && &line.bytes[at..] == b"\r\n" => break,
                Glyph::Char(' ') if is_emphasised => Glyph::Char('·'),
                other => other,
            };
            if at < emphasis.focus && !focus_is_inside_character {
                focus = tiles.len() + 1;
            } else if at <= emphasis.focus {
                focus = tiles.len();
            }
            let mut text = String::new();
            let width = glyph.push_to(&mut text);
            tiles.push(Tile { text, width, is_emphasised });
        }
        Self {
            tiles,
            focus,
            starts_earlier: line.starts_earlier || start > 0,
            goes_on: line.goes_on || end < line.bytes.len(),
            colour,
        }
    }

    /// Whether the line is too long, with its focus beyond three quarters of the room.
    fn must_scroll(&self, room: usize) -> bool {
        let focus_column = width_of(&self.tiles[..self.focus]);
        width_of(&self.tiles) > room && focus_column + room / 4 > room
    }

    fn window(&self, room: usize, scrolls: bool) -> Window {
        let mut start = 0;
        if scrolls {
            let before_focus = self.tiles[..self.focus].iter().rev();
            start = self.focus - count_fitting(before_focus, room / 3);
        }
        let rest = &self.tiles[start..];
        let has_more_before = start > 0 || self.starts_earlier;
        let room = room - usize::from(has_more_before);
        let has_more_after = self.goes_on || width_of(rest) > room;
        let room = room - usize::from(has_more_after);
        Window { tiles: start..start + count_fitting(rest, room), has_more_before, has_more_after }
    }

    fn draw(&self, room: usize, scrolls: bool) -> Cell {
        if self.tiles.iter().all(|tile| tile.text == " ") {
            let text =
                if self.colour == PLAIN { String::new() } else { paint(DIM, "(blank line)") };
            return Cell { text, pointer: None };
        }
        let window = self.window(room, scrolls);
        Cell { text: self.text(&window), pointer: Some(self.pointer(&window)) }
    }

    fn text(&self, window: &Window) -> String {
        let mut out = String::new();
        if window.has_more_before {
            out += &paint(DIM, "…");
        }
        let tiles = &self.tiles[window.tiles.clone()];
        for run in tiles.chunk_by(|a, b| a.is_emphasised == b.is_emphasised) {
            let style =
                if run[0].is_emphasised { self.colour.bold().underline() } else { self.colour };
            let text: String = run.iter().map(|tile| tile.text.as_str()).collect();
            out += &paint(style, text);
        }
        if window.has_more_after {
            out += &paint(DIM, "…");
        }
        out
    }

    fn pointer(&self, window: &Window) -> String {
        let mut marks = " ".repeat(usize::from(window.has_more_before));
        for at in window.tiles.clone() {
            let tile = &self.tiles[at];
            marks += &if at == self.focus {
                "^".repeat(tile.width.max(1))
            } else if tile.is_emphasised {
                "~".repeat(tile.width)
            } else {
                " ".repeat(tile.width)
            };
        }
        if self.focus == window.tiles.end {
            marks.push('^');
        }
        paint(self.colour.bold(), marks.trim_end())
    }
}
