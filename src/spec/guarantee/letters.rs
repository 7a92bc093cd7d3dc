//! `starting`, `ending`, `once` and `containing`, of a string or a grid.

use crate::spec::error::ListError;
use crate::spec::syntax::{Letters, List};
use crate::spec::value::Value;

pub fn check(wanted: &Letters, list: &List, label: &str, items: &[Value]) -> Result<(), ListError> {
    let letters = || {
        let rows = items.iter().flat_map(|item| match item {
            Value::List(row) => row,
            letter => std::slice::from_ref(letter),
        });
        rows.map(Value::number)
    };
    let shown = |letter: i64| list.innermost_alphabet()[letter as usize];
    for (verb, allowed, letter, item) in [
        ("starts", &wanted.first, letters().next(), 0),
        ("ends", &wanted.last, letters().next_back(), items.len().saturating_sub(1)),
    ] {
        if let (Some(allowed), Some(letter)) = (allowed, letter)
            && !allowed.contains(&letter)
        {
            let message = format!("{label} {verb} with {:?}", shown(letter));
            return Err(ListError::of_item(item, message));
        }
    }
    for needed in &wanted.needed {
        let times = letters().filter(|letter| *letter == needed.letter).count();
        if times == 0 || times > 1 && needed.is_only_once {
            let letter = shown(needed.letter);
            return Err(ListError::of_whole(format!("{label} has {letter:?} {times} times")));
        }
    }
    Ok(())
}

pub fn establish(
    wanted: &Letters,
    list: &List,
    items: &mut [Value],
    pick: &mut dyn FnMut(usize) -> usize,
) -> Result<(), String> {
    const NO_FIT: &str = "the needed letters do not fit this length";
    let mut places: Vec<_> = items
        .iter_mut()
        .flat_map(|item| match item {
            Value::List(row) => row,
            letter => std::slice::from_mut(letter),
        })
        .collect();
    let is_single =
        |letter| wanted.needed.iter().any(|one| one.is_only_once && one.letter == letter);

    let mut at_ends = Vec::new();
    for (at, mut allowed) in ends(wanted, places.len()) {
        allowed.retain(|letter| !(is_single(*letter) && at_ends.contains(letter)));
        if allowed.is_empty() {
            return Err(NO_FIT.into());
        }
        let place = places.remove(at);
        if !allowed.contains(&place.number()) {
            *place = Value::Number(allowed[pick(allowed.len())]);
        }
        at_ends.push(place.number());
    }
    if wanted.needed.is_empty() {
        return Ok(());
    }

    let missing: Vec<_> =
        wanted.needed.iter().filter(|one| !at_ends.contains(&one.letter)).collect();
    let alphabet = 0..list.innermost_alphabet().len() as i64;
    let others: Vec<_> = alphabet.filter(|letter| !is_single(*letter)).collect();
    if places.len() < missing.len() || others.is_empty() && places.len() > missing.len() {
        return Err(NO_FIT.into());
    }
    if !others.is_empty() {
        for place in places.iter_mut().filter(|place| is_single(place.number())) {
            **place = Value::Number(others[pick(others.len())]);
        }
    }
    for one in missing {
        let at = pick(places.len());
        *places.swap_remove(at) = Value::Number(one.letter);
    }
    Ok(())
}

/// The places that may have only some letters, with those letters. The last place comes first.
fn ends(wanted: &Letters, length: usize) -> Vec<(usize, Vec<i64>)> {
    match (length, wanted.first.clone(), wanted.last.clone()) {
        (0, ..) => Vec::new(),
        (1, Some(mut both), Some(last)) => {
            both.retain(|letter| last.contains(letter));
            vec![(0, both)]
        }
        (_, first, last) => [(length - 1, last), (0, first)]
            .into_iter()
            .filter_map(|(at, allowed)| Some((at, allowed?)))
            .collect(),
    }
}
