//! What the end of a checker or an interactor means, under each protocol.

use std::path::Path;

use super::case_files::head_of;
use super::ruling::{Credit, Ruling};
use crate::model::{Protocol, Role, Verdict};
use crate::process::{Finished, Status};
use crate::text::{escape, regex};

/// How much of a helper's message is kept.
const MESSAGE_LINES: usize = 6;

/// All that a helper has left behind.
pub struct HelperRun<'a> {
    pub role: Role,
    pub finished: &'a Finished,
    pub feedback_dir: &'a Path,
}

impl HelperRun<'_> {
    pub fn ruling(&self, protocol: Protocol, code: i32, has_objective: bool) -> Ruling {
        match protocol {
            Protocol::Testlib => by_testlib(self, code, has_objective),
            Protocol::Kattis => by_kattis(self, code),
            Protocol::AtCoder => by_atcoder(self, code),
        }
    }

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
        Protocol::Testlib | Protocol::AtCoder => Status::Code(TESTLIB_ACCEPTS),
        Protocol::Kattis => Status::Code(KATTIS_ACCEPTS),
    }
}

/// Whether a helper that ends with this code may still give the solution AC.
pub fn does_not_reject(protocol: Protocol, code: i32) -> bool {
    accepting_status(protocol) == Status::Code(code)
        || (protocol == Protocol::Testlib && code == TESTLIB_GIVES_POINTS)
}

/// The end of the first text that is not blank. A ruling comes last, after any debugging output.
pub fn last_words<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> String {
    let mut trimmed = texts.into_iter().map(<[u8]>::trim_ascii);
    let said = trimmed.find(|text| !text.is_empty()).unwrap_or_default();
    escape::last_lines(said, MESSAGE_LINES).join("\n")
}

const TESTLIB_ACCEPTS: i32 = 0;
/// Wrong answer, wrong format, extra output, and early end of output.
const TESTLIB_REJECTS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_FAILS: i32 = 3;
const TESTLIB_GIVES_POINTS: i32 = 7;

/// What `quitp` and `quitpi` print.
const POINTS: &str = r"(?m)^points (?:points_info=)?(\S+)";

fn by_testlib(helper: &HelperRun, code: i32, has_objective: bool) -> Ruling {
    let streams = helper.streams();
    let said = last_words(streams.clone());
    // A partial score's exit code may be any other's, even 0.
    if streams.iter().any(|stream| gives_partial_score(stream)) {
        let percent = last_number(&streams, regex!(r"partially correct \((\d+)\)"));
        return helper.rejection(&said).with_credit(percent.map(Credit::Percent));
    }
    if code == TESTLIB_ACCEPTS
        && let Some(words) = streams.iter().copied().find_map(rejection_in_words)
    {
        return helper
            .judge_error("rejected it in words, but exited with code 0", &words)
            .with_hint("exit with code 1 to reject an output");
    }
    match code {
        TESTLIB_ACCEPTS if has_objective => {
            Ruling::new(Verdict::Ac, said).with_credit(helper.stated_score().map(Credit::Score))
        }
        TESTLIB_ACCEPTS => Ruling::new(Verdict::Ac, said),
        _ if TESTLIB_REJECTS.contains(&code) => helper.rejection(&said),
        TESTLIB_FAILS => helper.judge_error("found a fault on the judge's side", &said),
        TESTLIB_GIVES_POINTS => match last_number(&streams, regex!(POINTS)) {
            Some(points) => {
                Ruling::new(Verdict::Ac, said).with_credit(Some(Credit::Points(points)))
            }
            None if said.contains("points_info=") => {
                Ruling::new(Verdict::Ran, format!("not judged: its points are no number: {said}"))
            }
            None => helper.judge_error("gave points, but no line like `points 12.5`", &said),
        },
        KATTIS_ACCEPTS | KATTIS_REJECTS => helper
            .judge_error(&format!("exited with code {code}"), &said)
            .with_hint("that is a Kattis code; set protocol = \"kattis\" in problem.toml"),
        _ => {
            let what = format!("exited with code {code}, where testlib has 0 for AC and 1 for WA");
            helper.judge_error(&what, &said)
        }
    }
}

fn last_number(streams: &[&[u8]], pattern: &regex_lite::Regex) -> Option<f64> {
    streams.iter().find_map(|stream| {
        finite(&pattern.captures_iter(&String::from_utf8_lossy(stream)).last()?[1])
    })
}

/// Debugging output may come before testlib's words, even on the same line.
fn gives_partial_score(stream: &[u8]) -> bool {
    let text = String::from_utf8_lossy(stream);
    text.contains("partially correct (")
        || text.lines().any(|line| line.trim_start().starts_with("partially correct"))
}

/// The stream's message, if its last line is one of testlib's rejections.
fn rejection_in_words(stream: &[u8]) -> Option<String> {
    let said = last_words([stream]);
    let last = said.lines().last()?.to_lowercase();
    let rejects =
        ["wrong answer", "wrong output format"].iter().any(|words| last.starts_with(words));
    rejects.then_some(said)
}

const KATTIS_ACCEPTS: i32 = 42;
const KATTIS_REJECTS: i32 = 43;

fn by_kattis(helper: &HelperRun, code: i32) -> Ruling {
    let messages = ["judgemessage.txt", "teammessage.txt"]
        .map(|name| feedback(helper, name).unwrap_or_default());
    let said = last_words(messages.iter().map(Vec::as_slice).chain(helper.streams()));
    let next_input = Some(helper.feedback_dir.join("nextpass.in")).filter(|path| path.exists());
    match code {
        KATTIS_ACCEPTS if next_input.is_some() => {
            Ruling { next_input, ..Ruling::new(Verdict::Ac, said) }
        }
        _ if next_input.is_some() => helper
            .judge_error(&format!("asked for another pass, but exited with code {code}"), &said),
        KATTIS_ACCEPTS => match kattis_credit(helper) {
            Ok(credit) => Ruling::new(Verdict::Ac, said).with_credit(credit),
            Err(flaw) => helper.judge_error(flaw, &said),
        },
        KATTIS_REJECTS => helper.rejection(&said),
        _ => {
            let what = format!("exited with code {code}, where Kattis has 42 for AC and 43 for WA");
            helper.judge_error(&what, &said)
        }
    }
}

fn feedback(helper: &HelperRun, name: &str) -> Option<Vec<u8>> {
    head_of(&helper.feedback_dir.join(name)).ok().map(|head| head.bytes)
}

fn kattis_credit(helper: &HelperRun) -> Result<Option<Credit>, &'static str> {
    let number = |text: &[u8]| finite(&String::from_utf8_lossy(text));
    match (feedback(helper, "score.txt"), feedback(helper, "score_multiplier.txt")) {
        (None, None) => Ok(None),
        (Some(text), None) => {
            Ok(Some(Credit::Score(number(&text).ok_or("wrote no number into score.txt")?)))
        }
        (None, Some(text)) => {
            let share = number(&text).filter(|share| (0.0..=1.0).contains(share));
            let share = share.ok_or("wrote no number from 0 to 1 into score_multiplier.txt")?;
            Ok(Some(Credit::Multiplier(share)))
        }
        (Some(_), Some(_)) => Err("wrote both score.txt and score_multiplier.txt"),
    }
}

const PANICKED: i32 = 101;

/// The tools of AtCoder's heuristic contests exit with code 0 whatever they find: a wrong output
/// gets a complaint and the score 0, or no score.
fn by_atcoder(helper: &HelperRun, code: i32) -> Ruling {
    let said = last_words([&helper.streams().join(&b'\n')[..]]);
    match (code, helper.stated_score()) {
        (0, Some(score)) if score != 0.0 => {
            Ruling::new(Verdict::Ac, said).with_credit(Some(Credit::Score(score)))
        }
        (0, None) if said.is_empty() => {
            helper.judge_error("printed no line like `Score = 1234`", "")
        }
        (0, _) => helper.rejection(&said),
        // They read the output with `unwrap`.
        (PANICKED, _) => {
            helper.rejection(&format!("the {} cannot read the output: {said}", helper.role))
        }
        _ => helper.judge_error(&format!("exited with code {code}"), &said),
    }
}
