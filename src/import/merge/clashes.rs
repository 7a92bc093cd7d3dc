//! Tells which of a package's cases and solutions the workspace has already, and finds free names
//! for those whose names it has.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::Result;
use toml_edit::{DocumentMut, Item};

use super::settings::{self, commands};
use crate::files::{Digest, digest};
use crate::import::package::{Package, first_part, names_like};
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

/// Keeps the authors' solutions apart from the user's own of the same name. One of the authors'
/// gives the answers and the time limit, so the user's must never be taken for it.
///
/// `own` is the user's problem.toml, and `dir` holds the user's solutions.
pub fn avoid_own_names(package: &mut Package, own: &DocumentMut, dir: &Path) -> Result<()> {
    let Some(reference) = package.text_setting("reference") else { return Ok(()) };
    let was_imported = own
        .get("reference")
        .and_then(Item::as_str)
        .is_some_and(|own| names_like(reference).take(10).any(|name| name == own));
    let mains = package.solutions.iter().filter(|file| file.is_main_source());
    let mains: Vec<_> = mains
        .map(|file| Ok((first_part(&file.name).to_owned(), file.content.digest()?)))
        .collect::<Result<_>>()?;

    for (name, content) in &mains {
        let is_own = |name: &String| dir.join(name).symlink_metadata().is_ok();
        let holds_it = |name: &String| {
            let places = [dir.join(name), dir.join(name).join(name)];
            places.iter().any(|path| digest(path).ok() == Some(*content))
        };
        let is_free = |other: &String| {
            !is_own(other) && package.solutions.iter().all(|file| first_part(&file.name) != other)
        };
        let place = match names_like(name).take_while(is_own).find(holds_it) {
            Some(earlier) => Some(earlier),
            // After an earlier import, the difference is the user's edit.
            None if was_imported || !is_own(name) => None,
            None => names_like(name).find(is_free),
        };
        if let Some(place) = place.filter(|place| place != name) {
            if !is_own(&place) {
                package.note(format!("its {name} is saved as {place}, beside yours"));
            }
            rename_solution(package, name, &place);
        }
    }
    Ok(())
}

fn rename_solution(package: &mut Package, from: &str, to: &str) {
    for file in package.solutions.iter_mut().filter(|file| first_part(&file.name) == from) {
        let count = if file.is_main_source() { 2 } else { 1 };
        file.name = file.name.replacen(from, to, count);
    }
    settings::rename_solution(&mut package.settings, from, to);
}
