//! Tells which of a package's cases the workspace has already.

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use toml_edit::DocumentMut;

use super::settings::commands;
use crate::files::{Digest, digest};
use crate::import::transaction::Transaction;
use crate::model::{Case, Problem};

/// How an incoming case stands to those of the user.
pub enum Match<'a> {
    New,
    /// The user has the same input and answer, under some name.
    Duplicate,
    /// An earlier import has saved it under a free name.
    Renamed(&'a Case),
    /// The user has this case under its name, but has edited it.
    Edited(&'a Case),
    /// The user has another case under its name.
    NameTaken,
}

/// Gives a match for each incoming case. With `is_same_source`, the cases were imported before, so
/// that any difference under one name is the user's edit.
pub fn match_cases<'a>(
    incoming: &Problem,
    existing: &'a [Case],
    is_same_source: bool,
    transaction: &Transaction,
) -> Result<Vec<Match<'a>>> {
    if existing.is_empty() {
        return Ok(incoming.cases.iter().map(|_| Match::New).collect());
    }
    let mut by_name = HashMap::new();
    let mut by_input: HashMap<_, Vec<_>> = HashMap::new();
    for case in existing {
        transaction.check_signals()?;
        let CaseDigests { input, answer } = CaseDigests::of(case)?;
        by_name.insert(case.name.to_lowercase(), (case, input));
        by_input.entry(input).or_default().push((case, answer));
    }

    let mut matches = Vec::new();
    for case in &incoming.cases {
        transaction.check_signals()?;
        let CaseDigests { input, answer } = CaseDigests::of(case)?;
        let same_input = by_input.get(&input).into_iter().flatten();
        let mut twins = same_input.filter(|(_, own)| answer.is_none() || answer == *own);
        let namesake = by_name.get(&case.name.to_lowercase());
        // A twin under another name would not count for the case's subtask.
        let is_scored = incoming.subtasks.iter().any(|subtask| subtask.depends_on(&case.name));
        if !is_scored && twins.clone().next().is_some() {
            matches.push(Match::Duplicate);
            continue;
        }
        matches.push(match namesake {
            None => Match::New,
            Some(&(own, own_input)) if own_input == input || is_same_source => Match::Edited(own),
            Some(_) => twins
                .find(|(twin, _)| series_of(&twin.name) == series_of(&case.name))
                .map_or(Match::NameTaken, |(twin, _)| Match::Renamed(twin)),
        });
    }
    Ok(matches)
}

/// The cases yet to be generated whose names the user's cases have. With each comes the name that
/// an earlier import has given it, if any. `offered` and `own` are the two problems' settings.
pub fn place_generated<'a>(
    incoming: &'a Problem,
    offered: &DocumentMut,
    existing: &Problem,
    own: &DocumentMut,
) -> Vec<(&'a str, Option<String>)> {
    let (offered, own) = (commands(offered), commands(own));
    let stored: HashSet<_> = existing.cases.iter().map(|case| case.name.to_lowercase()).collect();
    let generated = incoming.preparation.cases.iter().filter(|case| case.input.is_some());
    let clashing = generated
        .map(|case| case.name.as_str())
        .filter(|name| stored.contains(&name.to_lowercase()) && !own.contains_key(*name));
    let earlier_name = |name: &str| {
        let is_same = |(other, command): &(&String, &String)| {
            series_of(other) == series_of(name) && offered.get(name) == Some(command)
        };
        own.iter().find(is_same).map(|(other, _)| other.clone())
    };
    clashing.map(|name| (name, earlier_name(name))).collect()
}

struct CaseDigests {
    input: Digest,
    answer: Option<Digest>,
}

impl CaseDigests {
    fn of(case: &Case) -> Result<Self> {
        let input = digest(&case.input)?;
        let answer = case.expected.as_deref().map(digest).transpose()?;
        Ok(Self { input, answer })
    }
}

/// Hands out the next free name of a series like `sample-N`.
pub struct FreeNames {
    /// The names in lower case, as some file systems do not tell the cases apart.
    taken: HashSet<String>,
    last_numbers: HashMap<String, usize>,
}

impl FreeNames {
    pub fn beside(problems: [&Problem; 2]) -> Self {
        let stored = problems.iter().flat_map(|each| &each.cases).map(|case| &case.name);
        let missing = problems.iter().flat_map(|each| &each.preparation.cases);
        let names = stored.chain(missing.map(|case| &case.name));
        let taken = names.map(|name| name.to_lowercase()).collect();
        Self { taken, last_numbers: HashMap::new() }
    }

    pub fn next_like(&mut self, name: &str) -> String {
        let series = series_of(name);
        let number = self.last_numbers.entry(series.to_owned()).or_insert(1);
        loop {
            *number += 1;
            let candidate = format!("{series}-{number}");
            if self.taken.insert(candidate.to_lowercase()) {
                return candidate;
            }
        }
    }
}

fn series_of(name: &str) -> &str {
    name.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('-').unwrap_or(name)
}
