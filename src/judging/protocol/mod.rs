//! What the end of a checker or an interactor means. Each protocol has a file.

pub mod atcoder;
pub mod kattis;
pub mod testlib;

use std::path::Path;

use super::ruling::Ruling;
use crate::model::{Protocol, Role, Verdict};
use crate::process::{Finished, Status};
use crate::text::{escape, regex};

/// How much of a helper's message is kept.
const MESSAGE_LINES: usize = 6;
const MESSAGE_WIDTH: usize = 300;

/// All that a helper has left behind.
pub struct Ending<'a> {
    pub role: Role,
    pub finished: &'a Finished,
    pub feedback_dir: &'a Path,
}

impl Ending<'_> {
    /// Where its message may be. An interactor's stdout is its side of the dialogue.
    fn streams(&self) -> Vec<&[u8]> {
        match self.role {
            Role::Checker => vec![&self.finished.stderr.bytes, &self.finished.stdout.bytes],
            _ => vec![&self.finished.stderr.bytes],
        }
    }

    /// The number in the last line like `Score = 1234`.
    fn stated_score(&self) -> Option<f64> {
        self.streams().into_iter().find_map(|stream| {
            let text = String::from_utf8_lossy(stream);
            let lines = regex!(r"(?im)^(?:ok )?\s*score\s*=\s*(\S+)\s*$").captures_iter(&text);
            finite(&lines.last()?[1])
        })
    }

    fn rejection(&self, said: &str) -> Ruling {
        if said.is_empty() {
            return Ruling::new(Verdict::Wa, format!("the {} rejected it", self.role));
        }
        Ruling::new(Verdict::Wa, said)
    }

    pub fn judge_error(&self, what: &str, said: &str) -> Ruling {
        let separator = if said.is_empty() { "" } else { ": " };
        Ruling::new(Verdict::Je, format!("the {} {what}{separator}{said}", self.role))
    }
}

fn finite(text: &str) -> Option<f64> {
    text.trim().parse().ok().filter(|number: &f64| number.is_finite())
}

pub fn accepting_status(protocol: Protocol) -> Status {
    match protocol {
        Protocol::Testlib | Protocol::AtCoder => Status::Code(testlib::ACCEPTS),
        Protocol::Kattis => Status::Code(kattis::ACCEPTS),
    }
}

/// Whether a helper that ends with this code may still give the solution AC.
pub fn does_not_reject(protocol: Protocol, code: i32) -> bool {
    accepting_status(protocol) == Status::Code(code)
        || (protocol == Protocol::Testlib && code == testlib::GIVES_POINTS)
}

/// The end of the first text that is not blank. A ruling comes last, after any debugging output.
pub fn last_words<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> String {
    let mut trimmed = texts.into_iter().map(<[u8]>::trim_ascii);
    let said = trimmed.find(|text| !text.is_empty()).unwrap_or_default();
    let last_lines = said.rsplit(|&byte| byte == b'\n').take(MESSAGE_LINES);
    let mut lines: Vec<_> =
        last_lines.map(|line| escape::clip(line.trim_ascii_end(), MESSAGE_WIDTH)).collect();
    lines.reverse();
    lines.join("\n")
}
