//! The `judge:` comments at the top of a solution, or of a drafted helper.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::files;
use crate::model::units::parse_points;
use crate::model::{DIRECTIVE_LINES, Expectation, Solution, Source, Verdict};
use crate::syntax::{SourceText, c};
use crate::text::regex;
use crate::text::words::choose;

#[derive(Default)]
pub struct Directives {
    pub expectation: Expectation,
    /// Why the solution runs only when it is named.
    pub skip: Option<&'static str>,
}

enum Directive {
    Skip,
    Draft,
    Expect(Expectation),
}

pub fn of(source: &Source) -> Result<Directives> {
    read(&source.path, &files::read_text(&source.path)?)
}

pub fn read(path: &Path, text: &str) -> Result<Directives> {
    let mut directives = Directives::default();
    for (number, line) in (1..).zip(text.lines().take(DIRECTIVE_LINES)) {
        match parse(line).map_err(|flaw| anyhow!("{}:{number}: {flaw}", files::shown(path)))? {
            Some(Directive::Skip) => {
                directives.skip = Some("marked `judge: skip`; name it to run it")
            }
            Some(Directive::Draft) => directives.skip = Some("a draft; name it to run it"),
            Some(Directive::Expect(expectation)) => directives.expectation = expectation,
            None => {}
        }
    }
    Ok(directives)
}

/// Whether a model wrote it, and the user has not adopted it yet.
pub(super) fn has_mark_of_draft(source: &Source) -> bool {
    let is_mark = |line| matches!(parse(line), Ok(Some(Directive::Draft)));
    let text = files::read_text(&source.path).unwrap_or_default();
    text.lines().take(DIRECTIVE_LINES).any(is_mark)
}

pub fn is_drafted(solution: &Solution) -> bool {
    solution.source().is_some_and(has_mark_of_draft)
}

/// A stranger's code as a draft, with no directive of its own.
pub fn as_draft(code: &str, comment_mark: &str) -> String {
    let lines = code.lines().filter(|line| matches!(parse(line), Ok(None)));
    // The blank line also keeps Python from reading the code in an encoding that hides its meaning.
    let head = format!("{comment_mark} judge: draft\n\n");
    lines.fold(head, |text, line| text + line + "\n")
}

/// The text without its directives, for a copy of which they need not hold. A draft's copy is one.
pub fn without(text: &SourceText) -> SourceText {
    let lines = text.split_inclusive('\n').take(DIRECTIVE_LINES);
    let directives = lines
        .filter(|line| matches!(parse(line), Ok(Some(Directive::Skip | Directive::Expect(_)))));
    text.edited(directives.map(|line| (text.range_of(line), String::new())))
}

fn parse(line: &str) -> Result<Option<Directive>, String> {
    let line = line.trim().to_ascii_lowercase();
    let comment = line.trim_start_matches(['/', '#', '*', '!', '-', ';']);
    let is_comment = comment.len() < line.len();
    let Some(order) = comment.trim_start().strip_prefix("judge:").filter(|_| is_comment) else {
        return Ok(None);
    };
    let mut words =
        order.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    match words.next().unwrap_or_default() {
        "skip" => Ok(Some(Directive::Skip)),
        "draft" => Ok(Some(Directive::Draft)),
        "expect" => Ok(Some(Directive::Expect(match expected_points(order)? {
            Some(points) => points,
            None => expected_verdicts(words)?,
        }))),
        // The compile obeys a standard that can be read.
        word if may_mean_standard(word, order) && c::standard_in(&line).is_none() => {
            Err("cannot read this standard; write it like `// judge: std c++17`".to_owned())
        }
        // Anything far from these is an ordinary comment, like "Judge: AtCoder".
        word => match ["skip", "expect"].into_iter().find(|known| is_slip_for(word, known)) {
            Some(meant) => Err(format!("unknown order `judge: {word}`; did you mean `{meant}`?")),
            None => Ok(None),
        },
    }
}

fn may_mean_standard(first_word: &str, order: &str) -> bool {
    let names_version = regex!(r"(?:\b(?:c|gnu|cpp)|\+\+|\s)\d\d\b").is_match(order);
    let is_near = ["std", "standard"].iter().any(|known| is_slip_for(first_word, known));
    first_word == "std"
        || is_near && names_version
        || regex!(r"^\s*-?(?:std\W*)?(?:c|gnu)\+\+\s*\d+\W*$").is_match(order)
}

fn is_slip_for(word: &str, known: &str) -> bool {
    strsim::osa_distance(word, known) <= known.len() / 3
}

/// `30 points`, `20 to 40 points` or `partial`.
fn expected_points(order: &str) -> Result<Option<Expectation>, String> {
    if regex!(r"^\W*expect\W+partial").is_match(order) {
        return Ok(Some(Expectation::Partial));
    }
    let range = regex!(r"^\W*expect[\s:]+(\d+(?:\.\d+)?)(?:\s*(?:to|-|\.\.=?)\s*(\d+(?:\.\d+)?))?");
    let Some(found) = range.captures(order) else { return Ok(None) };
    let least = parse_points(&found[1])?;
    let most = found.get(2).map_or(Ok(least), |most| parse_points(most.as_str()))?;
    if least > most {
        return Err("write the fewer points first, like `20 to 40 points`".to_owned());
    }
    Ok(Some(Expectation::Points { least, most }))
}

fn expected_verdicts<'a>(mut words: impl Iterator<Item = &'a str>) -> Result<Expectation, String> {
    let named = Verdict::EXPECTABLE.map(|verdict| (verdict.code(), verdict));
    let first = words.next().ok_or("`judge: expect` needs a verdict or points, like WA")?;
    let first =
        choose(&first.to_uppercase(), &named).map_err(|flaw| format!("the verdict {flaw}"))?;
    // Any words after the verdicts are a remark.
    let more = words.filter(|word| *word != "or").map_while(|word| choose(word, &named).ok());
    Ok(Expectation::any_of([first].into_iter().chain(more)))
}
