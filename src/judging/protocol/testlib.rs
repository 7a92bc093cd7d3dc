//! testlib's exit codes and words.

use super::{Ending, finite, kattis, last_words};
use crate::judging::credit::Credit;
use crate::judging::ruling::Ruling;
use crate::model::Verdict;
use crate::text::regex;

pub const ACCEPTS: i32 = 0;
/// Wrong answer, wrong format, extra output, and early end of output.
const REJECTS: [i32; 4] = [1, 2, 4, 8];
const FAILS: i32 = 3;
pub const GIVES_POINTS: i32 = 7;

/// What `quitp` and `quitpi` print.
const POINTS: &str = r"(?m)^points (?:points_info=)?(\S+)";

pub fn ruling(ending: &Ending, code: i32, has_objective: bool) -> Ruling {
    let streams = ending.streams();
    let said = last_words(streams.clone());
    // A partial score's exit code may be any other's, even 0.
    if streams.iter().any(|stream| gives_partial_score(stream)) {
        let percent = last_number(&streams, regex!(r"partially correct \((\d+)\)"));
        return ending.rejection(&said).with_credit(percent.map(Credit::Percent));
    }
    if code == ACCEPTS
        && let Some(words) = streams.iter().copied().find_map(rejection_in_words)
    {
        return ending
            .judge_error("rejected it in words, but exited with code 0", &words)
            .with_hint("exit with code 1 to reject an output");
    }
    match code {
        ACCEPTS if has_objective => {
            Ruling::new(Verdict::Ac, said).with_credit(ending.stated_score().map(Credit::Score))
        }
        ACCEPTS => Ruling::new(Verdict::Ac, said),
        _ if REJECTS.contains(&code) => ending.rejection(&said),
        FAILS => ending.judge_error("found a fault on the judge's side", &said),
        GIVES_POINTS => match last_number(&streams, regex!(POINTS)) {
            Some(points) => {
                Ruling::new(Verdict::Ac, said).with_credit(Some(Credit::Points(points)))
            }
            None if said.contains("points_info=") => {
                Ruling::new(Verdict::Ran, format!("not judged: its points are no number: {said}"))
            }
            None => ending.judge_error("gave points, but no line like `points 12.5`", &said),
        },
        kattis::ACCEPTS | kattis::REJECTS => ending
            .judge_error(&format!("exited with code {code}"), &said)
            .with_hint("that is a Kattis code; set protocol = \"kattis\" in problem.toml"),
        _ => {
            let what = format!("exited with code {code}, where testlib has 0 for AC and 1 for WA");
            ending.judge_error(&what, &said)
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
