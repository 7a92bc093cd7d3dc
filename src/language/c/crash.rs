//! Reads the reports of the C and C++ libraries and of the sanitizers.

use crate::language::crash::{Cause, Diagnosis, Stderr};

const UNCAUGHT: &str = "terminate called after throwing an instance of ";

pub fn diagnose(stderr: &Stderr) -> Option<Diagnosis> {
    let cause = stderr.cause("AddressSanitizer: stack-overflow", "std::bad_alloc");
    if let Some((exception, rest)) = stderr.after_words(UNCAUGHT) {
        let what = rest.first().and_then(|line| line.strip_prefix("what():")).unwrap_or_default();
        return Some(Diagnosis::new(cause, &format!("uncaught {exception} {}", what.trim())));
    }
    if let Some((summary, _)) = stderr.after("SUMMARY: AddressSanitizer: ") {
        return Some(Diagnosis::new(cause, summary));
    }
    if cause == Cause::OutOfMemory && stderr.says("terminating") {
        return Some(Diagnosis::new(cause, ""));
    }
    let check = stderr.lines.iter().find(|line| is_failed_check(line))?;
    Some(Diagnosis::new(Cause::Other, check))
}

/// A checker's own message may have the same words, but not with a place in the source.
fn is_failed_check(line: &str) -> bool {
    if let Some((place, _)) = line.split_once(": runtime error: ") {
        let mut numbers = place.rsplit(':').take(2);
        return numbers.all(|number| number.parse::<u32>().is_ok());
    }
    line.contains(": Assertion ") && line.ends_with("' failed.")
}
