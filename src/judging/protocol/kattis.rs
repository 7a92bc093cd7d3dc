//! Kattis's exit codes and feedback files.

use super::{Ending, finite, last_words};
use crate::judging::clean_file::head_of;
use crate::judging::credit::Credit;
use crate::judging::ruling::Ruling;
use crate::model::Verdict;

pub const ACCEPTS: i32 = 42;
pub const REJECTS: i32 = 43;

pub fn ruling(ending: &Ending, code: i32) -> Ruling {
    let messages = ["judgemessage.txt", "teammessage.txt"]
        .map(|name| feedback(ending, name).unwrap_or_default());
    let said = last_words(messages.iter().map(Vec::as_slice).chain(ending.streams()));
    let next_input = Some(ending.feedback_dir.join("nextpass.in")).filter(|path| path.exists());
    match code {
        ACCEPTS if next_input.is_some() => Ruling { next_input, ..Ruling::new(Verdict::Ac, said) },
        _ if next_input.is_some() => ending
            .judge_error(&format!("asked for another pass, but exited with code {code}"), &said),
        ACCEPTS => match credit(ending) {
            Ok(credit) => Ruling::new(Verdict::Ac, said).with_credit(credit),
            Err(flaw) => ending.judge_error(flaw, &said),
        },
        REJECTS => ending.rejection(&said),
        _ => {
            let what = format!("exited with code {code}, where Kattis has 42 for AC and 43 for WA");
            ending.judge_error(&what, &said)
        }
    }
}

fn feedback(ending: &Ending, name: &str) -> Option<Vec<u8>> {
    head_of(&ending.feedback_dir.join(name)).ok().map(|head| head.bytes)
}

fn credit(ending: &Ending) -> Result<Option<Credit>, &'static str> {
    let number = |text: &[u8]| finite(&String::from_utf8_lossy(text));
    match (feedback(ending, "score.txt"), feedback(ending, "score_multiplier.txt")) {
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
