//! Short names that can be typed, from titles in any script.

const LONGEST_SLUG: usize = 28;
const LONGEST_CONTEST: usize = 14;
/// No more of a text than this can end up in a name.
const MOST_CHARACTERS_READ: usize = 200;

/// The words of a text, in lower-case Latin letters and digits.
fn words(text: &str) -> Vec<String> {
    let start: String = text.chars().take(MOST_CHARACTERS_READ).collect();
    let latin = deunicode::deunicode_with_tofu(&start, " ").to_lowercase().replace('\'', "");
    let words = latin.split(|c: char| !c.is_ascii_alphanumeric());
    words.filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

pub fn have_same_words(a: &str, b: &str) -> bool {
    words(a) == words(b)
}

/// Joins as many whole words as fit with hyphens. A text with no words gives an empty name.
pub fn slug(text: &str) -> String {
    let mut words = words(text).into_iter();
    let mut slug = words.next().unwrap_or_default();
    slug.truncate(LONGEST_SLUG);
    for word in words {
        if slug.len() + 1 + word.len() > LONGEST_SLUG {
            break;
        }
        slug += &format!("-{word}");
    }
    slug
}

/// Names a contest like `Site - Spring Cup 2`. The words after the site are run together, or
/// where that is too long, their initials and the numbers.
pub fn contest_slug(group: &str) -> String {
    let contest = group.split_once(" - ").map_or(group, |(_site, contest)| contest);
    let mut words = words(contest);
    if words.concat().len() > LONGEST_CONTEST {
        for word in &mut words {
            if !word.starts_with(|c: char| c.is_ascii_digit()) {
                word.truncate(1);
            }
        }
    }
    let mut slug = words.concat();
    slug.truncate(LONGEST_CONTEST);
    slug
}

/// A title that starts with the problem's letter in its contest.
pub struct LetteredTitle<'a> {
    pub letter: &'a str,
    pub rest: &'a str,
}

/// Reads `A. Title`, `Problem B2 - Title` or `Ex: Title`.
pub fn split_letter(title: &str) -> Option<LetteredTitle<'_>> {
    const SEPARATORS: [&str; 6] = [". ", " - ", ": ", ") ", " – ", " — "];
    let title = title.trim();
    let title = title.strip_prefix("Problem ").unwrap_or(title);
    let (letter, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let rest = SEPARATORS.iter().find_map(|separator| rest.strip_prefix(separator))?;
    is_problem_letter(letter).then_some(LetteredTitle { letter, rest })
}

/// Drops the letter of `A. Title`, or the number of `12. Title`.
pub fn without_index(title: &str) -> &str {
    if let Some(lettered) = split_letter(title) {
        return lettered.rest;
    }
    match title.split_once(". ") {
        Some((number, rest)) if number.parse::<u32>().is_ok() => rest,
        _ => title,
    }
}

fn is_problem_letter(word: &str) -> bool {
    match word.as_bytes() {
        b"Ex" => true,
        [b'A'..=b'Z', digits @ ..] => digits.len() < 3 && digits.iter().all(u8::is_ascii_digit),
        _ => false,
    }
}
