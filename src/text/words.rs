//! Names in order, in lists and in suggestions.

use std::cmp::Ordering;

/// Orders 1, 2, 10, and ignores letter case until all else is equal.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    fn keys(name: &str) -> impl Iterator<Item = (u8, usize, &[u8])> {
        name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|run| {
            if run[0].is_ascii_digit() {
                let digits = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
                (b'0', digits.len(), digits)
            } else {
                (run[0].to_ascii_lowercase(), 0, &[][..])
            }
        })
    }
    keys(a).cmp(keys(b)).then_with(|| a.cmp(b))
}

/// The candidate that `word` is most likely a slip for.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    // The first measure misses a swap in a very short word.
    let likeness = |other: &str| {
        strsim::jaro_winkler(&word, other)
            .max(strsim::normalized_damerau_levenshtein(&word, other) + 0.1)
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(&candidate.to_lowercase()), candidate))
        .filter(|(likeness, _)| *likeness > 0.7)
        .min_by(|a, b| b.0.total_cmp(&a.0))
        .map(|(_, candidate)| candidate)
}

/// How to mend an unknown `word`: the nearest candidate, else the choice of them.
pub fn suggest<S: AsRef<str>>(word: &str, candidates: &[S]) -> String {
    match nearest(word, candidates.iter().map(AsRef::as_ref)) {
        Some(candidate) => format!("did you mean `{candidate}`?"),
        None if candidates.is_empty() => "there are none yet".to_owned(),
        None => format!("choose from {}", list(candidates, 20)),
    }
}

/// The value that a table gives for a name in any letter case.
pub fn choose<T: Copy>(word: &str, named: &[(&str, T)]) -> Result<T, String> {
    match named.iter().find(|(name, _)| name.eq_ignore_ascii_case(word.trim())) {
        Some((_, value)) => Ok(*value),
        None => {
            let names: Vec<_> = named.iter().map(|(name, _)| *name).collect();
            Err(format!("`{word}` is not known; {}", suggest(word, &names)))
        }
    }
}

/// `a, b and 3 more`.
pub fn list<S: AsRef<str>>(items: &[S], most: usize) -> String {
    let shown: Vec<_> = items.iter().take(most).map(AsRef::as_ref).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// `1 case`, `2 cases`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_order_by_value_at_any_length() {
        let ordered = ["01", "1", "2", "10", "99999999999999999999999", "a2", "A10", "b"];
        let mut names = ordered;
        names.reverse();
        names.sort_by(|a, b| natural_order(a, b));
        assert_eq!(names, ordered);
    }
}
