//! Stdout for results, stderr for notes and errors.

use std::io::Write;

use super::style::{BAD, DIM, GOOD, NOTICE, paint, wrap};
use crate::text::escape;

/// For a file or a pipe, where nobody has said how wide it may be.
const DEFAULT_WIDTH: usize = 100;

pub fn print(text: &str) {
    finish_or_exit(anstream::stdout().lock().write_all(text.as_bytes()));
}

/// For text that is data: nothing in it is taken for a colour.
pub fn print_raw(bytes: &[u8]) {
    let mut stdout = std::io::stdout().lock();
    finish_or_exit(stdout.write_all(bytes).and_then(|()| stdout.flush()));
}

/// A closed pipe never gets here, as SIGPIPE ends the judge. A full disk must not pass for success.
fn finish_or_exit(written: std::io::Result<()>) {
    if let Err(cause) = written {
        error(&format!("cannot write to stdout: {cause}"));
        std::process::exit(2);
    }
}

/// `made solutions/a/main.rs`
pub fn print_done(verb: &str, what: &str) {
    print(&format!("{} {}\n", paint(GOOD.bold(), verb), escape::line(what)));
}

pub fn print_to_stderr(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// What the judge is waiting for.
pub fn prompt(text: &str) {
    print_to_stderr(&format!("{}\n", paint(DIM, text)));
}

pub fn note(text: &str) {
    print_labelled(NOTICE, "note:", text);
}

pub fn error(text: &str) {
    print_labelled(BAD, "error:", text);
}

/// A terminal would break a long line in the middle of a word. Text with lines of its own stays as it is.
fn print_labelled(colour: anstyle::Style, label: &str, text: &str) {
    let (mut text, indent) = (escape::lines(text), label.len() + 1);
    if let Some((columns, _)) =
        terminal_size::terminal_size_of(std::io::stderr()).filter(|_| !text.contains('\n'))
    {
        text = wrap(&text, usize::from(columns.0).saturating_sub(indent).max(30))
            .join(&format!("\n{:indent$}", ""));
    }
    print_to_stderr(&format!("{} {text}\n", paint(colour.bold(), label)));
}

pub fn width() -> usize {
    let of_terminal =
        terminal_size::terminal_size_of(std::io::stdout()).map(|(width, _)| usize::from(width.0));
    let stated = || std::env::var("COLUMNS").ok()?.parse().ok();
    of_terminal.or_else(stated).unwrap_or(DEFAULT_WIDTH).clamp(40, 400)
}
