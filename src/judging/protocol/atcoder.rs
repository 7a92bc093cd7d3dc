//! The tools of AtCoder's heuristic contests. They exit with code 0 whatever they find: a wrong
//! output gets a complaint and the score 0, or no score.

use super::{Ending, last_words};
use crate::judging::credit::Credit;
use crate::judging::ruling::Ruling;
use crate::model::Verdict;

const PANICKED: i32 = 101;

pub fn ruling(ending: &Ending, code: i32) -> Ruling {
    let said = last_words([&ending.streams().join(&b'\n')[..]]);
    match (code, ending.stated_score()) {
        (0, Some(score)) if score != 0.0 => {
            Ruling::new(Verdict::Ac, said).with_credit(Some(Credit::Score(score)))
        }
        (0, None) if said.is_empty() => {
            ending.judge_error("printed no line like `Score = 1234`", "")
        }
        (0, _) => ending.rejection(&said),
        // They read the output with `unwrap`.
        (PANICKED, _) => {
            ending.rejection(&format!("the {} cannot read the output: {said}", ending.role))
        }
        _ => ending.judge_error(&format!("exited with code {code}"), &said),
    }
}
