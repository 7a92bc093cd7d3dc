//! The `judge:` comments at the top of a solution.

use std::path::Path;

use anyhow::{Result, anyhow};

use crate::files;
use crate::model::{Expectation, Verdict};
use crate::text::words::choose;

const LINES_READ: usize = 20;

#[derive(Default)]
pub struct Directives {
    pub expectation: Expectation,
    pub skip: bool,
}

/// The text without its directives, for a copy of which they need not hold.
pub fn without(text: &str) -> String {
    let is_directive = |line: &str| {
        read(Path::new(""), line).is_ok_and(|said| said.skip || said.expectation.is_failure())
    };
    text.split_inclusive('\n')
        .enumerate()
        .filter(|(at, line)| *at >= LINES_READ || !is_directive(line))
        .map(|(_, line)| line)
        .collect()
}

pub fn read(path: &Path, text: &str) -> Result<Directives> {
    let mut directives = Directives::default();
    for (number, line) in (1..).zip(text.lines().take(LINES_READ)) {
        let line = line.trim().to_ascii_lowercase();
        let comment = line.trim_start_matches(['/', '#', '*', '!', '-', ';']);
        let Some(order) =
            comment.trim_start().strip_prefix("judge:").filter(|_| comment.len() < line.len())
        else {
            continue;
        };
        let mut words =
            order.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
        let flawed = |flaw: String| anyhow!("{}:{number}: {flaw}", files::shown(path));
        match words.next().unwrap_or_default() {
            "skip" => directives.skip = true,
            "expect" => {
                let named = Verdict::EXPECTABLE.map(|verdict| (verdict.code(), verdict));
                let first = words
                    .next()
                    .ok_or_else(|| flawed("`judge: expect` needs a verdict, like WA".to_owned()))?;
                let first = choose(&first.to_uppercase(), &named)
                    .map_err(|flaw| flawed(format!("the verdict {flaw}")))?;
                // Any words after the verdicts are a remark.
                let more =
                    words.filter(|word| *word != "or").map_while(|word| choose(word, &named).ok());
                directives.expectation = Expectation::any_of([first].into_iter().chain(more));
            }
            // Anything far from both is an ordinary comment, like "Judge: AtCoder".
            word => {
                if let Some(meant) = ["skip", "expect"]
                    .into_iter()
                    .find(|known| strsim::osa_distance(word, known) <= known.len() / 3)
                {
                    return Err(flawed(format!(
                        "unknown order `judge: {word}`; did you mean `{meant}`?"
                    )));
                }
            }
        }
    }
    Ok(directives)
}
