//! Reads the report of a Rust panic.

use crate::language::crash::{Cause, Diagnosis, Stderr};

pub fn diagnose(stderr: &Stderr) -> Option<Diagnosis> {
    let cause = stderr.cause("has overflowed its stack", "memory allocation of ");
    if cause != Cause::Other {
        return Some(Diagnosis::new(cause, ""));
    }
    let is_panic = |line: &&str| line.contains("thread '") && line.contains(" panicked at ");
    let at = stderr.lines.iter().position(is_panic)?;
    let (_, mut place) = stderr.lines[at].split_once(" panicked at ")?;
    if is_in_standard_library(place) {
        let mut places = stderr.lines[at..].iter().filter_map(|line| line.strip_prefix("at "));
        place = places.find(|place| !is_in_standard_library(place)).unwrap_or(place);
    }
    let message = stderr.lines.get(at + 1).unwrap_or(&"");
    Some(Diagnosis::new(cause, &format!("panicked at {}: {message}", place.trim_end_matches(':'))))
}

/// A frame is a line like `  3: main::solve`, and then one with its place if that is known.
pub fn without_runtime_frames(stderr: &str) -> String {
    let Some((before, trace)) = stderr.split_once("stack backtrace:\n") else {
        return stderr.to_owned();
    };
    let mut kept = format!("{before}stack backtrace:\n");
    let mut function = "";
    for line in trace.split_inclusive('\n') {
        let text = line.trim_start();
        if text.split_once(": ").is_some_and(|(number, _)| number.parse::<u32>().is_ok()) {
            function = line;
        } else if let Some(place) = text.strip_prefix("at ") {
            if !is_in_standard_library(place) {
                kept.extend([function, line]);
            }
        } else if !text.starts_with("note: Some details are omitted") {
            kept += line;
        }
    }
    kept
}

fn is_in_standard_library(place: &str) -> bool {
    place.starts_with("/rustc/") || place.starts_with("library/") || place.contains("/lib/rustlib/")
}
