//! What a difference from the expected output means where several answers are right, or may be.

use super::ruling::Ruling;
use crate::compare::IF_SEVERAL_ANSWERS;
use crate::model::{Difference, Excerpt, Mismatch, Position, Problem, Verdict};
use crate::text::shell::shell_word;
use crate::text::{range_in, tokens};

/// The words that say whether there is an answer at all. Right outputs agree on that.
const YES_AND_NO: [[&str; 2]; 2] = [["yes", "no"], ["possible", "impossible"]];

/// One of those words in an output.
struct Claim {
    word: String,
    position: Position,
    /// The indices of its pair, and of the word in that.
    meaning: (usize, usize),
}

/// A difference is not judged, unless it is a yes for a no.
pub fn soften(ruling: Ruling, problem: &Problem) -> Ruling {
    let Some(difference) = &ruling.difference else { return ruling };
    if let Some(mismatch) = contradiction(difference) {
        let Mismatch { position, expected, actual } = &mismatch;
        let message = format!("line {}: expected {expected}, got {actual}", position.line);
        let hint = format!("several answers are right, but each of them says {expected} there");
        return Ruling { message, hint: Some(hint), mismatch: Some(mismatch), ..ruling };
    }
    let name = shell_word(&problem.name);
    let message = "not judged: it differs, but several answers are right".to_owned();
    Ruling { verdict: Verdict::Ran, message, ..ruling }
        .with_hint(format!("to judge it, start a checker with `judge new {name} --helper checker`"))
}

/// For a sample of a problem that is not known to have several answers.
pub fn suggest(ruling: Ruling) -> Ruling {
    if ruling.hint.is_none() && ruling.difference.as_deref().is_some_and(may_be_another_answer) {
        return ruling.with_hint(format!("it has the form of an answer; {IF_SEVERAL_ANSWERS}"));
    }
    ruling
}

/// Whether the output differs in what follows a yes, or in a construction of the expected shape:
/// a row of values, or a string. A lone number that differs is nearly always simply wrong.
fn may_be_another_answer(difference: &Difference) -> bool {
    let Difference { expected, actual, comparison } = difference;
    let is_plain = comparison.tolerance.is_none() && !comparison.order.is_free();
    if !is_plain
        || !expected.is_whole()
        || !actual.is_whole()
        || contradiction(difference).is_some()
    {
        return false;
    }
    let (wanted, got) = (rows(expected), rows(actual));
    let Some(at) = wanted.iter().zip(&got).position(|(wanted, got)| wanted != got) else {
        return false;
    };
    let is_yes =
        |word: &[u8]| YES_AND_NO.iter().any(|[yes, _]| word.eq_ignore_ascii_case(yes.as_bytes()));
    let follows_yes =
        matches!(wanted[..at].last().map(Vec::as_slice), Some([word]) if is_yes(word));
    let has_same_shape = wanted.iter().map(Vec::len).eq(got.iter().map(Vec::len));
    let is_construction = match (&wanted[at][..], &got[at][..]) {
        ([wanted], [got]) => {
            let is_number = str::from_utf8(wanted).is_ok_and(|text| text.parse::<f64>().is_ok());
            !is_number && wanted.len() == got.len() && wanted.len() > 1
        }
        _ => true,
    };
    follows_yes || (has_same_shape && is_construction)
}

/// The tokens of each line that has any.
fn rows(excerpt: &Excerpt) -> Vec<Vec<&[u8]>> {
    let lines = excerpt.bytes.split(|&byte| byte == b'\n');
    lines.map(|line| tokens(line).collect::<Vec<_>>()).filter(|row| !row.is_empty()).collect()
}

fn contradiction(Difference { expected, actual, comparison }: &Difference) -> Option<Mismatch> {
    if comparison.order.is_free() {
        return None;
    }
    let (wanted, got) = (claims(expected), claims(actual));
    // After the first difference, the two are in step only if each has a claim for every test.
    let are_in_step = expected.reaches_end && actual.reaches_end && wanted.len() == got.len();
    let is_first_difference = |wanted: &Claim, got: &Claim| {
        wanted.position == expected.position() && got.position == actual.position()
    };
    let (wanted, got) = wanted.into_iter().zip(got).find(|(wanted, got)| {
        let are_opposite = wanted.meaning.0 == got.meaning.0 && wanted.meaning != got.meaning;
        are_opposite && (are_in_step || is_first_difference(wanted, got))
    })?;
    Some(Mismatch { position: got.position, expected: wanted.word, actual: got.word })
}

/// Those from the first difference on.
fn claims(excerpt: &Excerpt) -> Vec<Claim> {
    let rest = &excerpt.bytes[excerpt.span.start..];
    let start = excerpt.position();
    let claim = |token: &[u8]| {
        let is_token = |word: &&str| token.eq_ignore_ascii_case(word.as_bytes());
        let mut pairs = YES_AND_NO.iter().enumerate();
        let meaning = pairs.find_map(|(at, pair)| Some((at, pair.iter().position(is_token)?)))?;
        let position = start.after(&rest[..range_in(rest, token).start]);
        Some(Claim { word: String::from_utf8_lossy(token).into_owned(), position, meaning })
    };
    tokens(rest).filter_map(claim).collect()
}
