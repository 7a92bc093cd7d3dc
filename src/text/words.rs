//! Names in order, in lists and in suggestions.

use std::cmp::Ordering;

/// A candidate less similar than this to a word is not taken for what was meant.
const LEAST_SIMILARITY: f64 = 0.7;
/// The most choices that a suggestion lists.
const MOST_SUGGESTED: usize = 20;

/// Orders 1, 2, 10, and ignores letter case until all else is equal.
pub fn natural_order(a: &str, b: &str) -> Ordering {
    name_parts(a).cmp(name_parts(b)).then_with(|| a.cmp(b))
}

/// A number in a name, or any other single byte. Parts sort by their fields, in this order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct NamePart<'a> {
    /// The byte in lower case, or `0` for every number.
    byte: u8,
    digit_count: usize,
    /// A number's digits, without leading zeros.
    digits: &'a [u8],
}

fn name_parts(name: &str) -> impl Iterator<Item = NamePart<'_>> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()).map(|part| {
        if !part[0].is_ascii_digit() {
            return NamePart { byte: part[0].to_ascii_lowercase(), digit_count: 0, digits: &[] };
        }
        let zeros = part.iter().take_while(|&&digit| digit == b'0').count();
        NamePart { byte: b'0', digit_count: part.len() - zeros, digits: &part[zeros..] }
    })
}

/// The candidate that `word` is most likely a typing mistake for. Of equals, the first wins.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    let mut nearest = None;
    let mut best_similarity = LEAST_SIMILARITY;
    for candidate in candidates {
        let similarity = similarity(&word, &candidate.to_lowercase());
        if similarity > best_similarity {
            nearest = Some(candidate);
            best_similarity = similarity;
        }
    }
    nearest
}

/// There are two measures because the first misses a swap of letters in a very short word.
fn similarity(a: &str, b: &str) -> f64 {
    strsim::jaro_winkler(a, b).max(strsim::normalized_damerau_levenshtein(a, b) + 0.1)
}

/// How to mend an unknown `word`: the nearest candidate, else the choice of them.
pub fn suggest<S: AsRef<str>>(word: &str, candidates: &[S]) -> String {
    match nearest(word, candidates.iter().map(AsRef::as_ref)) {
        Some(candidate) => format!("did you mean `{candidate}`?"),
        None if candidates.is_empty() => "there are none yet".to_owned(),
        None => format!("choose from {}", list(candidates, MOST_SUGGESTED)),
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

/// The first `most` items and a count of the rest, as in `a, b and 3 more`.
pub fn list<S: AsRef<str>>(items: &[S], most: usize) -> String {
    let shown: Vec<_> = items.iter().take(most).map(AsRef::as_ref).collect();
    match items.len() - shown.len() {
        0 => shown.join(", "),
        more => format!("{} and {more} more", shown.join(", ")),
    }
}

/// A block of Markdown, whose fence is longer than any run of backticks inside it.
pub fn fenced(info: &str, text: &str) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(3.max(longest_run + 1));
    let line_end = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
    format!("{fence}{info}\n{text}{line_end}{fence}")
}

/// A number with its noun, as in `1 case` and `2 cases`.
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
