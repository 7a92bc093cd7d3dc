//! Short names that can be typed, from titles and URLs in any script.

const LONGEST_TITLE: usize = 28;
const LONGEST_CONTEST: usize = 14;

fn words(text: &str) -> Vec<String> {
    let plain = deunicode::deunicode_with_tofu(&text.chars().take(200).collect::<String>(), " ")
        .to_lowercase()
        .replace('\'', "");
    plain
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

/// As many whole words as fit. Empty where the text has none.
pub fn slug(text: &str) -> String {
    let mut slug = String::new();
    for word in words(text) {
        if !slug.is_empty() && slug.len() + 1 + word.len() > LONGEST_TITLE {
            break;
        }
        slug += &format!("{}{word:.LONGEST_TITLE$}", if slug.is_empty() { "" } else { "-" });
    }
    slug
}

/// `A. Title`, `B2 - Title` or `Ex: Title` as its letter and the rest.
pub fn split_letter(title: &str) -> Option<(String, &str)> {
    let title = title.trim().strip_prefix("Problem ").unwrap_or(title.trim());
    let (letter, rest) = title.split_at(title.find(|c: char| !c.is_ascii_alphanumeric())?);
    let is_letter = letter == "Ex"
        || matches!(letter.as_bytes(), [b'A'..=b'Z', digits @ ..] if digits.len() < 3 && digits.iter().all(u8::is_ascii_digit));
    let rest =
        [". ", " - ", ": ", ") ", " – ", " — "].iter().find_map(|mark| rest.strip_prefix(mark))?;
    is_letter.then(|| (letter.to_lowercase(), rest))
}

/// Its words run together, or where that is long, their initials and numbers.
fn contest(group: &str) -> String {
    let words = words(group.split_once(" - ").map_or(group, |(_, contest)| contest));
    let initial = |word: &String| {
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            word.clone()
        } else {
            word[..1].to_owned()
        }
    };
    let whole = words.concat();
    format!(
        "{:.LONGEST_CONTEST$}",
        if whole.len() <= LONGEST_CONTEST { whole } else { words.iter().map(initial).collect() }
    )
}

fn host_and_path(url: &str) -> (String, Vec<&str>) {
    let rest = url.split_once("://").map_or(url, |(_, rest)| rest);
    let mut parts = rest
        .split(['?', '#'])
        .next()
        .unwrap_or_default()
        .split('/')
        .filter(|part| !part.is_empty());
    (format!(".{}", parts.next().unwrap_or_default().to_lowercase()), parts.collect())
}

fn is_codeforces(host: &str) -> bool {
    [".codeforces.com", ".codeforces.ru"].iter().any(|known| host.ends_with(known))
}

/// Whether the site ignores how the output is spaced.
pub fn compares_tokens(url: &str) -> bool {
    let (host, _) = host_and_path(url);
    is_codeforces(&host) || host.ends_with(".atcoder.jp")
}

/// The contest and the letter, on the sites where a problem has several URLs.
fn in_url(url: &str) -> Option<(String, String)> {
    let (host, path) = host_and_path(url);
    match path[..] {
        [.., "contest" | "gym", number, "problem", letter]
        | ["problemset", "problem" | "gymProblem", number, letter]
            if is_codeforces(&host) =>
        {
            Some((format!("cf{}", slug(number)), slug(letter)))
        }
        ["contests", contest, "tasks", task] if host.ends_with(".atcoder.jp") => {
            Some((slug(contest), slug(task.rsplit('_').next()?)))
        }
        _ => None,
    }
}

pub fn of_problem(title: &str, group: &str, url: &str) -> String {
    let letter = split_letter(title).map(|(letter, _)| letter);
    let from_url = || slug(host_and_path(url).1.last().unwrap_or(&""));
    match (in_url(url), letter, contest(group)) {
        // A task that two contests share has the other's letter in its URL.
        (Some((contest, in_url)), letter, _) => {
            format!("{contest}-{}", letter.unwrap_or(in_url)).trim_matches('-').to_owned()
        }
        (None, Some(letter), contest) if !contest.is_empty() => format!("{contest}-{letter}"),
        _ => [slug(title), from_url(), "problem".to_owned()]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default(),
    }
}

pub fn same_words(a: &str, b: &str) -> bool {
    words(a) == words(b)
}

/// `None` where the URLs are not of a site that names its problems in them.
pub fn same_problem(a: &str, b: &str) -> Option<bool> {
    let (a, b) = (in_url(a), in_url(b));
    (a.is_some() || b.is_some()).then(|| a == b)
}

/// For a name that another problem has. A letter stays last, where it can stand for the name.
pub fn numbered(name: &str, number: usize) -> String {
    match name.rsplit_once('-').filter(|(_, last)| last.len() <= 2) {
        _ if number == 1 => name.to_owned(),
        Some((contest, letter)) => format!("{contest}-{number}-{letter}"),
        None => format!("{name}-{number}"),
    }
}
