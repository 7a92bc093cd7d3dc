//! A statement as it is pasted from a page, or as Markdown: its samples, limits and title.

mod body;
mod lines;
#[cfg(test)]
mod properties;
mod table;

use anyhow::{Result, ensure};

use super::{Package, names};
use crate::model::units::{parse_duration, parse_size};
use body::{Place, Taken};
use lines::{Line, Side, classify};

/// Words that tell of a setting which the samples alone would not.
const HINTS: [(&[&str], &str); 4] = [
    (&["in any order"], "it speaks of any order; if that is the answer's, set any_order = true"),
    (
        &["relative error", "absolute error", "absolute or relative"],
        "it allows an error; set tolerance, like 1e-6",
    ),
    (
        &["any of them", "any one of them", "multiple answers", "multiple solutions"],
        "it may have several right answers; add a checker, or set compare = \"none\"",
    ),
    (
        &["this is an interactive"],
        "it is interactive; add an interactor, as its samples cannot be judged alone",
    ),
];

pub fn read(text: &str) -> Result<Package> {
    let invisible = ['\u{200B}', '\u{200C}', '\u{200D}', '\u{2060}', '\u{FEFF}', '\u{AD}'];
    let plain: String = text
        .chars()
        .filter(|c| !invisible.contains(c))
        .map(|c| if c.is_whitespace() && !c.is_ascii() { ' ' } else { c })
        .collect();
    let lines: Vec<_> = plain.lines().collect();
    let mut package = Package { is_to_solve: true, is_pasted: true, ..Package::default() };
    if let Some(title) = title(&lines) {
        let unnumbered = title
            .split_once(". ")
            .filter(|(number, _)| number.parse::<u32>().is_ok())
            .map(|(_, rest)| rest);
        package.name = names::slug(
            names::split_letter(title).map(|(_, rest)| rest).or(unnumbered).unwrap_or(title),
        );
        package.set("title", title);
    }
    let words = plain
        .to_lowercase()
        .replace(['*', '$', '`'], "")
        .split_whitespace()
        .collect::<Vec<_>>()
        .join(" ");
    if let Some(time) = limit(&words, "time limit", parse_duration) {
        package.set_time_limit(Some(time.as_secs_f64()));
    }
    if let Some(bytes) = limit(&words, "memory limit", parse_size) {
        package.set_memory_limit(bytes as f64);
    }
    let style = add_samples(&mut package, &lines);
    ensure!(
        !package.cases.is_empty(),
        "no sample was found in it; a sample needs labels like `Sample Input 1` and `Sample Output 1`, or `Input:` and `Output:` under `Example`"
    );
    let is_codeforces_or_atcoder =
        ["time limit per test", "sec / memory limit", "given from standard input"]
            .iter()
            .any(|sign| words.contains(sign));
    style
        .or(is_codeforces_or_atcoder.then_some("tokens"))
        .into_iter()
        .for_each(|mode| package.set("compare", mode));
    package.notes.extend(
        HINTS
            .iter()
            .filter(|(signs, _)| signs.iter().any(|sign| words.contains(sign)))
            .map(|(_, hint)| (*hint).to_owned()),
    );
    if words.contains("this is an interactive") {
        package.set("interactive", true);
    }
    if style == Some("json") {
        package.notes.push(
            "for a solution, paste LeetCode's Rust starter, `impl Solution`, over the template"
                .to_owned(),
        );
    }
    package.files.push(("statement.md".to_owned(), text.to_owned().into()));
    Ok(package)
}

fn title<'a>(lines: &[&'a str]) -> Option<&'a str> {
    const GENERIC: [&str; 6] =
        ["problem", "problem statement", "statement", "description", "task", "cses problem set"];
    let written = lines.iter().filter(|line| !line.trim().is_empty());
    let mut headings = written.map(|line| {
        line.trim()
            .trim_start_matches('#')
            .trim_matches(['*', '_', ' '])
            .trim_end_matches("Editorial")
            .trim_end()
    });
    let title = headings.find(|heading| !GENERIC.contains(&&*heading.to_lowercase()))?;
    let is_label = !matches!(classify(title), Line::Text);
    Some(title).filter(|title| {
        !is_label
            && title.chars().count() <= 80
            && !title.ends_with(['.', ':', ','])
            && title.split(' ').count() <= 12
    })
}

/// `time limit per test 2 seconds`, `Memory Limit: 256 MB`.
fn limit<T>(words: &str, label: &str, parse: fn(&str) -> Result<T, String>) -> Option<T> {
    let rest = words
        .split_once(label)?
        .1
        .trim_start()
        .trim_start_matches("per test")
        .trim_start_matches([':', ' ']);
    let (number, rest) = rest.split_at(rest.find(|c: char| !c.is_ascii_digit() && c != '.')?);
    let unit = rest
        .trim_start()
        .split(|c: char| !c.is_ascii_alphabetic())
        .next()
        .filter(|unit| !unit.is_empty())?;
    parse(&format!("{number}{unit}")).ok()
}

/// Gives the way of comparing that the samples' style tells of.
fn add_samples(package: &mut Package, lines: &[&str]) -> Option<&'static str> {
    let marks = marks(lines);
    let (mut input, mut style, mut is_in_examples) = (None::<Taken>, None, false);
    for (index, (at, mark)) in marks.iter().enumerate() {
        let under = &lines[at + 1..marks.get(index + 1).map_or(lines.len(), |(next, _)| *next)];
        let place = Place {
            is_last: index + 1 == marks.len(),
            is_boxed: false,
            had_button: lines::has_button(lines[*at]),
        };
        match *mark {
            Line::Examples => is_in_examples = true,
            Line::BothLabels(column) => {
                let (input, (output, doubt)) = table::take(under, column, place);
                package.add_sample(input, output, doubt);
                style = Some("kattis");
            }
            Line::Label { side, is_explicit, rest } if is_explicit || is_in_examples => {
                let is_leetcode = input
                    .as_ref()
                    .filter(|_| side == Side::Output)
                    .map_or(rest, |(input, _)| input)
                    .contains(" =");
                let (text, doubt) = match rest {
                    "" => body::take(
                        under,
                        side,
                        Place { is_boxed: !is_explicit && !lines[*at].contains(':'), ..place },
                    ),
                    _ if is_leetcode => body::take_json(rest, under, side),
                    _ => body::take(&[&[rest], under].concat(), side, place),
                };
                match (side, input.take()) {
                    (Side::Input, unanswered) => {
                        package.notes.extend(unanswered.map(|_| {
                            format!(
                                "the input before line {} has no output, and is left out",
                                at + 1
                            )
                        }));
                        input = Some((text, doubt));
                    }
                    (Side::Output, Some((input, input_doubt))) => {
                        let is_json = is_leetcode
                            && serde_json::from_str::<serde::de::IgnoredAny>(&text).is_ok();
                        style = Some("json")
                            .filter(|_| is_json && (package.cases.is_empty() || style.is_some()));
                        package.add_sample(input, text, input_doubt.or(doubt));
                    }
                    (Side::Output, None) => package.notes.push(format!(
                        "the output on line {} has no input, and is left out",
                        at + 1
                    )),
                }
            }
            _ => {}
        }
    }
    package.notes.extend(input.map(|_| "the last input has no output, and is left out".to_owned()));
    style
}

/// The labels and headings, by line. A fence under a label holds only data; any other may hold labels.
fn marks<'a>(lines: &[&'a str]) -> Vec<(usize, Line<'a>)> {
    let (mut marks, mut is_in_fence, mut is_data) = (Vec::new(), false, false);
    for (at, line) in lines.iter().enumerate() {
        match classify(line) {
            Line::Fence => {
                is_in_fence = !is_in_fence;
                is_data = is_in_fence
                    && matches!(marks.last(), Some((label, Line::Label { rest: "", .. })) if lines[label + 1..at].iter().rev().all(|line| line.trim().is_empty() || lines::is_button(line)));
            }
            Line::Text => {}
            // One word right under a label is the sample, though it could be a heading elsewhere.
            Line::Heading
                if line.chars().all(char::is_alphabetic)
                    && matches!(marks.last(), Some((label, Line::Label { rest: "", .. })) if label + 1 == at) =>
                {}
            mark => marks.extend((!is_data).then_some((at, mark))),
        }
    }
    marks
}
