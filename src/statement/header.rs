//! The title and the limits.

use std::time::Duration;

use regex_lite::Regex;

use super::line::{Line, classify, is_blank};
use crate::model::units::{GB, KB, MB};
use crate::text::regex;

/// Headings that may stand above the title, and name no problem.
const GENERIC_HEADINGS: [&str; 6] =
    ["problem", "problem statement", "statement", "description", "task", "cses problem set"];
/// AtCoder's statements start with their points.
const SCORE: [&str; 3] = ["Score :", "Score:", "配点"];
const MOST_TITLE_CHARACTERS: usize = 80;
const MOST_TITLE_WORDS: usize = 12;

// Baekjoon has a row of labels above a row of values.
const TIME_LIMIT: &str =
    r"(?:time limit|時間制限|时间限制|ограничение (?:по )?времени|시간 제한\D{0,99})";
const MEMORY_LIMIT: &str = "(?:memory limit|メモリ制限|[内空][存间]限制|ограничение (?:по )?памяти|\
    메모리 제한\\D{0,99}(?:[\\d.]+ 초\\D{0,30})?)";
/// What follows a limit's label. Of a range like `0.5s-2s`, the upper end counts.
const QUANTITY: &str = concat!(
    "(?: per test(?: case)?| на тест| for this problem is)?[ :：|]*(?:1ケース )?",
    r"(?:[\d.]+ ?[a-z]* ?[-–~] ?)?(?<number>\d+(?:[ ,.]\d+)*) ?(?<unit>[a-z]+|[а-я]+|\S+)",
    r"(?<seconds> (?:and )?\d+ ?sec)?",
);
/// Each unit's names, and its size. A name of three bytes or more may be the start of a word.
const MILLISECONDS: [(&str, u64); 3] = [
    ("ms msec millis мс миллис 毫秒 ミリ秒 밀리초", 1),
    ("s sec с сек 秒 초", 1000),
    ("min мин 分 분", 60_000),
];
const BYTES: [(&str, u64); 4] = [
    ("b byte байт", 1),
    ("k kb kib kbyte kilob kibib кб киб килоб", KB),
    ("m mb mib mbyte megab mebib мб миб мегаб мебиб 兆", MB),
    ("g gb gib gbyte gigab gibib гб гиб гигаб", GB),
];

/// The first line is the title, unless it is a label or reads like a sentence.
pub fn title<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let first = lines
        .iter()
        .filter(|line| !is_blank(line))
        .map(|line| without_heading_markup(line))
        .find(|heading| !is_generic(heading))?;
    let is_title = classify(first) == Line::Text
        && first.chars().count() <= MOST_TITLE_CHARACTERS
        && first.split(' ').count() <= MOST_TITLE_WORDS
        && !first.ends_with(['.', ':', ',', '。'])
        && !SCORE.iter().any(|start| first.starts_with(start));
    is_title.then_some(first)
}

pub fn is_generic(heading: &str) -> bool {
    GENERIC_HEADINGS.contains(&heading.to_lowercase().as_str())
}

fn without_heading_markup(line: &str) -> &str {
    let heading = line.trim().trim_start_matches('#').trim_matches(['*', '_', ' ']);
    let link = heading.strip_prefix('[').and_then(|rest| rest.rsplit_once("]("));
    let heading = link.map_or(heading, |(text, _address)| text);
    // AtCoder has this link on the title's line.
    heading.trim_end_matches("Editorial").trim_end()
}

/// `prose` is in lower case and on one line, here and for the memory.
pub fn time_limit(prose: &str) -> Option<Duration> {
    limit(prose, regex!(TIME_LIMIT, QUANTITY), &MILLISECONDS).map(Duration::from_millis)
}

pub fn memory_limit(prose: &str) -> Option<u64> {
    limit(prose, regex!(MEMORY_LIMIT, QUANTITY), &BYTES)
}

/// A limit in two units, like `1 minute 30 seconds`, is not read.
fn limit(prose: &str, pattern: &Regex, units: &[(&str, u64)]) -> Option<u64> {
    pattern.captures_iter(prose).filter(|found| found.name("seconds").is_none()).find_map(|found| {
        let (number, word) = (&found["number"], &found["unit"]);
        let is_named = |name: &str| word == name || name.len() >= 3 && word.starts_with(name);
        let &(_, size) = units.iter().find(|(names, _)| names.split(' ').any(is_named))?;
        // Nobody gives a part of a millisecond or a kilobyte, so there a point groups digits too.
        let is_grouped = regex!(r"^[1-9]\d{0,2}(?:[ ,.]\d{3})+$").is_match(number)
            && (matches!(size, 1 | KB) || !number.contains('.'));
        let number =
            if is_grouped { number.replace([' ', ',', '.'], "") } else { number.replace(',', ".") };
        Some((number.parse::<f64>().ok()? * size as f64).round() as u64)
    })
}
