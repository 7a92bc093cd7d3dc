//! Shortens a text of any size to a few lines, with a note on what is left out.

use super::style::{ACCENT, DIM, PLAIN, paint};
use crate::files;
use crate::model::units::show_size;
use crate::model::{Dialogue, Snippet, Speaker};
use crate::text::escape;
use crate::text::words::count;

const COMPILER_LINES: usize = 30;

/// The first `most` lines of a text.
pub fn head(text: &Snippet, most: usize, width: usize) -> Vec<String> {
    let lines: Vec<_> = text.bytes.split_inclusive(|&byte| byte == b'\n').collect();
    // The note would take as much room as the one line that it stands for.
    let most = if lines.len() == most + 1 && text.is_whole() { most + 1 } else { most };
    let mut out = Vec::new();
    for line in lines.iter().take(most) {
        let line = line.strip_suffix(b"\r\n").or(line.strip_suffix(b"\n")).unwrap_or(line);
        out.push(escape::clip(line, width));
    }
    if lines.is_empty() {
        out.push(paint(DIM, "(empty)"));
    } else if !text.is_whole() {
        out.push(note_on_size(text));
    } else if lines.len() > most {
        out.push(paint(DIM, format!("… {} more", count(lines.len() - most, "line"))));
    }
    out
}

/// The last `most` lines of a program's stderr, in its own colours.
pub fn tail(text: &Snippet, most: usize, width: usize) -> Vec<String> {
    let escaped = escape::lines_in_colour(&text.bytes);
    // A sanitizer's map of memory says less than the trace that it would push out of view.
    let before_map = escaped.split("Shadow bytes around").next().unwrap_or_default();
    let shortened = files::shorten_paths(before_map);
    let lines: Vec<_> = shortened.trim_matches('\n').lines().collect();
    let hidden = lines.len().saturating_sub(most);

    let mut out = Vec::new();
    if !text.is_whole() {
        out.push(note_on_size(text));
    } else if hidden > 0 {
        out.push(note_on_earlier_lines(hidden));
    }
    out.extend(lines[hidden..].iter().map(|line| escape::clip_in_colour(line, width)));
    out
}

/// The last `most` lines of a dialogue, each with its speaker.
pub fn dialogue(dialogue: &Dialogue, most: usize, width: usize) -> Vec<String> {
    if dialogue.lines.is_empty() {
        return vec![paint(DIM, "(nothing was said)")];
    }
    let hidden = dialogue.lines.len().saturating_sub(most);
    let earlier = dialogue.earlier as usize + hidden;

    let mut out = Vec::new();
    if earlier > 0 {
        out.push(note_on_earlier_lines(earlier));
    }
    for (speaker, line) in dialogue.lines.iter().skip(hidden) {
        let (label, colour) = match speaker {
            Speaker::Solution => ("  solution >", PLAIN),
            Speaker::Interactor => ("interactor <", ACCENT),
        };
        let line = line.strip_suffix(b"\n").unwrap_or(line);
        let line = escape::clip(line, width - label.len() - 1);
        out.push(format!("{} {}", paint(DIM, label), paint(colour, line)));
    }
    out
}

/// The start of a compiler's message, where the first error is.
pub fn compiler_message(message: &str, verbose: bool) -> String {
    let lines: Vec<_> = message.lines().collect();
    if verbose || lines.len() <= COMPILER_LINES + 1 {
        return message.to_owned();
    }
    let note = format!(
        "… {} more; `judge test -v` shows them",
        count(lines.len() - COMPILER_LINES, "line")
    );
    format!("{}{}\n{}", lines[..COMPILER_LINES].join("\n"), anstyle::Reset, paint(DIM, note))
}

fn note_on_size(text: &Snippet) -> String {
    paint(DIM, format!("… {} in all", show_size(text.size)))
}

fn note_on_earlier_lines(lines: usize) -> String {
    paint(DIM, format!("… {} before", count(lines, "line")))
}
