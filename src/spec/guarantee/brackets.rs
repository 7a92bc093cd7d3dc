//! `balanced`. In the alphabet, each opener has an even position and its closer the next.

use crate::spec::error::ListError;
use crate::spec::syntax::List;
use crate::spec::value::Value;

pub fn check(list: &List, label: &str, letters: &[Value]) -> Result<(), ListError> {
    let fail = |at: usize, complaint: &str| {
        let letter = list.alphabet()[letters[at].number() as usize];
        Err(ListError::of_whole(format!("letter {} of {label}, {letter:?}, {complaint}", at + 1)))
    };
    let mut open = Vec::new();
    for (at, letter) in letters.iter().map(Value::number).enumerate() {
        if letter % 2 == 0 {
            open.push(at);
            continue;
        }
        match open.pop() {
            None => return fail(at, "closes nothing"),
            Some(opener) if letters[opener].number() + 1 != letter => {
                return fail(at, "closes a bracket of another kind");
            }
            Some(_) => {}
        }
    }
    open.pop().map_or(Ok(()), |at| fail(at, "is never closed"))
}

/// A letter opens or closes as it did, wherever it can. So nothing but openers becomes the deepest
/// nesting, and nothing but closers a flat row of pairs.
pub fn establish(letters: &mut [Value]) -> Result<(), String> {
    let length = letters.len();
    if length % 2 == 1 {
        return Err(format!("{length} brackets cannot be balanced"));
    }
    let mut closers = Vec::new();
    for (at, letter) in letters.iter_mut().enumerate() {
        let old = letter.number();
        let closes = old % 2 == 1 || closers.len() == length - at;
        *letter = Value::Number(closers.pop_if(|_| closes).unwrap_or_else(|| {
            let opener = old - old % 2;
            closers.push(opener + 1);
            opener
        }));
    }
    Ok(())
}
