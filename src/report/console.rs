//! Stdout for results, stderr for notes and errors.

use std::fs::File;
use std::io::{ErrorKind, Write};

use terminal_size::{Width, terminal_size_of};

use super::style::{BAD, BOLD, DIM, GOOD, NOTICE, paint, wrap};
use crate::text::escape;

/// The width of a file or a pipe, unless `COLUMNS` gives one.
const DEFAULT_WIDTH: usize = 100;

pub fn print(text: &str) {
    exit_unless_written(anstream::stdout().lock().write_all(text.as_bytes()));
}

/// Prints text that is data, so nothing in it is taken for a colour.
pub fn print_raw(bytes: &[u8]) {
    let mut stdout = std::io::stdout().lock();
    exit_unless_written(stdout.write_all(bytes).and_then(|()| stdout.flush()));
}

pub fn print_file(mut file: &File) {
    exit_unless_written(std::io::copy(&mut file, &mut std::io::stdout()).map(drop));
}

/// A full disk must not pass for success. A reader that has had enough needs no message.
fn exit_unless_written(written: std::io::Result<()>) {
    if let Err(cause) = written {
        if cause.kind() != ErrorKind::BrokenPipe {
            error(&format!("cannot write to stdout: {cause}"));
        }
        std::process::exit(2);
    }
}

/// Prints a line such as `made solutions/a/main.rs`.
pub fn print_done(verb: &str, what: &str) {
    print(&format!("{} {}\n", paint(GOOD.bold(), verb), escape::line(what)));
}

pub fn print_to_stderr(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

/// Says what the judge is waiting for. Ctrl-D stands for the key that ends the input.
pub fn prompt(text: &str) {
    let text = if cfg!(windows) { &text.replace("Ctrl-D", "Ctrl-Z and Enter") } else { text };
    print_to_stderr(&format!("{}\n", paint(DIM, text)));
}

/// The answer is typed on the same line.
pub fn ask(question: &str) {
    print_to_stderr(&format!("{} [y/N] ", paint(BOLD, question)));
}

pub fn note(text: &str) {
    print_labelled(NOTICE, "note:", text);
}

pub fn error(text: &str) {
    print_labelled(BAD, "error:", text);
}

/// A long line is wrapped here, as a terminal would break it in the middle of a word. Text with
/// lines of its own stays as it is.
fn print_labelled(colour: anstyle::Style, label: &str, text: &str) {
    let mut text = escape::lines(text);
    if !text.contains('\n')
        && let Some((Width(columns), _)) = terminal_size_of(std::io::stderr())
    {
        let indent = " ".repeat(label.len() + 1);
        let room = usize::from(columns).saturating_sub(indent.len()).max(30);
        text = wrap(&text, room).join(&format!("\n{indent}"));
    }
    print_to_stderr(&format!("{} {text}\n", paint(colour.bold(), label)));
}

/// The columns that a report on stdout may take.
pub fn width() -> usize {
    let columns = match terminal_size_of(std::io::stdout()) {
        Some((Width(columns), _)) => Some(usize::from(columns)),
        None => std::env::var("COLUMNS").ok().and_then(|text| text.parse().ok()),
    };
    columns.unwrap_or(DEFAULT_WIDTH).clamp(40, 400)
}
