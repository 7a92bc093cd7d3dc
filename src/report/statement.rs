//! A statement's Markdown for a terminal: formulas in plain letters, and lines broken between words.

use std::slice::Iter;

use pulldown_latex::event::{Content, EnvironmentFlow, Event, Grouping, ScriptType, Visual};
use pulldown_latex::{Parser, Storage};

use super::style::{BOLD, paint, wrap};
use crate::text::{escape, regex};

/// Each pairs some characters with their raised or lowered forms.
const RAISED: [&str; 2] = ["0123456789+-−=()nik", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱᵏ"];
const LOWERED: [&str; 2] = ["0123456789", "₀₁₂₃₄₅₆₇₈₉"];
/// A longer formula stays as it is, which bounds how deep one nests.
const LONGEST_FORMULA: usize = 1000;

pub fn readable(markdown: &str, width: usize) -> String {
    // Text from a web page has unusual spaces, which would be shown as escapes.
    let text = markdown.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ");
    let text = escape::lines(text.replace('\u{200B}', ""));
    let mut lines = Vec::new();
    let mut fence = None;
    for line in text.trim_end().lines() {
        let backticks = line.len() - line.trim_start_matches('`').len();
        match fence {
            Some(length) if backticks >= length => fence = None,
            Some(_) => lines.push(format!("    {line}")),
            None if backticks >= 3 => fence = Some(backticks),
            None => lines.extend(paragraph(line, width)),
        }
    }
    lines.join("\n") + "\n"
}

fn paragraph(line: &str, width: usize) -> Vec<String> {
    let text = regex!(r"`[^`]*`|\\\$|\$\$([^$]+)\$\$|\$([^$]+)\$").replace_all(
        line,
        |found: &regex_lite::Captures| match found.get(1).or(found.get(2)) {
            Some(tex) => escape::line(formula(tex.as_str()).as_deref().unwrap_or(&found[0])),
            None => found[0].replace(r"\$", "$"),
        },
    );
    if regex!("^#+ ").is_match(&text) {
        return vec![paint(BOLD, text.trim_start_matches(['#', ' ']))];
    }
    let marker = regex!(r"^ *(?:[-*>] |\d+\. )?").find(&text).map_or("", |found| found.as_str());
    let indent = " ".repeat(marker.len());
    let mut lines = wrap(&text[marker.len()..], width.saturating_sub(marker.len()));
    for (at, line) in lines.iter_mut().enumerate() {
        line.insert_str(0, if at == 0 && marker != "> " { marker } else { &indent });
    }
    lines
}

/// `None` for TeX that is not understood, or that defines macros, which may expand without end.
fn formula(tex: &str) -> Option<String> {
    if tex.len() > LONGEST_FORMULA || regex!(r"\\\w*(?:def|let|command)\b").is_match(tex) {
        return None;
    }
    let (tex, storage) = (regex!(r"\\mod\b").replace_all(tex, r"\bmod"), Storage::new());
    let events: Vec<_> = Parser::new(&tex, &storage).collect::<Result<_, _>>().ok()?;
    Some(row(&mut events.iter()).split_whitespace().collect::<Vec<_>>().join(" "))
}

/// The elements up to the end of their group.
fn row(events: &mut Iter<Event>) -> String {
    let mut text = String::new();
    while let Some(next) = element(events) {
        // A sign is no operator.
        let starts_term = text.is_empty() || text.ends_with([' ', '(', '[', '{']);
        text += if starts_term && next == " − " { "-" } else { &next };
    }
    text
}

fn element(events: &mut Iter<Event>) -> Option<String> {
    let event = events.next()?;
    let mut next = || element(events).unwrap_or_default();
    Some(match event {
        Event::End => return None,
        Event::Content(content) => symbol(content),
        Event::Begin(Grouping::LeftRight(left, right)) => {
            left.iter().copied().chain(row(events).chars()).chain(*right).collect()
        }
        Event::Begin(_) => row(events),
        Event::Visual(Visual::SquareRoot) => format!("√{}", enclosed(&next())),
        Event::Visual(Visual::Root) => format!("{}^(1/{})", enclosed(&next()), next()),
        Event::Visual(Visual::Negation) => format!(" not {}", next()),
        Event::Visual(Visual::Fraction(Some(bar))) if bar.value == 0.0 => {
            format!("{} choose {}", next(), next())
        }
        Event::Visual(Visual::Fraction(_)) => {
            format!("{}/{}", enclosed(&next()), enclosed(&next()))
        }
        Event::Script { ty, .. } => {
            let base = next();
            let mut text = base.trim_end().to_owned();
            if *ty != ScriptType::Superscript {
                text += &script('_', LOWERED, &next());
            }
            if *ty != ScriptType::Subscript {
                text += &script('^', RAISED, &next());
            }
            text + &base[base.trim_end().len()..]
        }
        Event::EnvironmentFlow(EnvironmentFlow::NewLine { .. }) => "; ".to_owned(),
        Event::Space { .. } | Event::EnvironmentFlow(_) => " ".to_owned(),
        Event::StateChange(_) => String::new(),
    })
}

fn symbol(content: &Content) -> String {
    match *content {
        Content::Text(text) | Content::Number(text) => text.replace('\u{A0}', " "),
        Content::Function(name) if name.len() == 1 => name.to_owned(),
        Content::Function(name) => format!(" {name} "),
        Content::Ordinary { content, .. } | Content::Delimiter { content, .. } => content.into(),
        Content::LargeOp { content, .. } => format!("{content} "),
        Content::BinaryOp { content, .. } => format!(" {content} "),
        Content::Relation { content, .. } => {
            format!(" {} ", String::from_utf8_lossy(content.encode_utf8_to_buf(&mut [0; 8])))
        }
        Content::Punctuation(',') => ", ".to_owned(),
        Content::Punctuation(mark) => mark.into(),
    }
}

fn script(mark: char, [plain, shifted]: [&str; 2], text: &str) -> String {
    let tight = text.replace(' ', "");
    let shift = |c| shifted.chars().nth(plain.chars().position(|known| known == c)?);
    let shifted = tight.chars().map(shift).collect::<Option<String>>();
    shifted.unwrap_or_else(|| format!("{mark}{}", enclosed(&tight)))
}

fn enclosed(text: &str) -> String {
    let text = text.trim();
    let is_one = text.chars().count() == 1 || text.chars().all(|c| c.is_ascii_digit());
    if is_one { text.to_owned() } else { format!("({text})") }
}
