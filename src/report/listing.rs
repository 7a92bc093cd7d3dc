//! What `judge list` says: a line a problem, and the solutions of one that was asked about.

use std::cmp::Reverse;

use jiff::Timestamp;
use jiff::tz::TimeZone;

use super::console;
use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, paint, table};
use crate::files::shown;
use crate::model::{Entry, Problem, Role, Status};
use crate::outcome::{Listed, Listing};
use crate::text::escape;
use crate::text::words::count;

const NARROWEST_TITLE: usize = 16;

pub fn print(Listing { problems, close_look }: &Listing) {
    let zone = TimeZone::system();
    let date_of = |listed: &Listed| {
        let time = Timestamp::from_second(listed.time.try_into().unwrap_or(0)).unwrap_or_default();
        zone.to_datetime(time).date()
    };
    // Within a day they stay in the order of their names, which keeps a round together.
    let mut newest_first: Vec<_> = problems.iter().collect();
    newest_first.sort_by_cached_key(|listed| Reverse(date_of(listed)));
    let start = |listed: &&Listed| {
        vec![paint(BOLD, escape::line(&listed.name)), verdict(listed), paint(DIM, date_of(listed))]
    };
    let starts = table(&Vec::from_iter(newest_first.iter().map(start)), &[]);
    for (start, listed) in starts.lines().zip(&newest_first) {
        let room = console::width().saturating_sub(style::width(start) + 2);
        let rest = listed.problem.as_ref().map(|problem| description(problem, room));
        console::print(&format!(
            "{}\n",
            format!("{start}  {}", rest.unwrap_or_default()).trim_end()
        ));
        if close_look.is_some() {
            console::print(&details(listed));
        }
    }
    problems.iter().flat_map(Listed::errors).for_each(console::error);
}

fn verdict(listed: &Listed) -> String {
    match &listed.last {
        _ if listed.problem.is_err() => paint(BAD, "in error"),
        Some(last) if last.is_edited => paint(DIM, format!("{}, edited", last.verdict)),
        Some(last) => paint(style::of_verdict(last.verdict), last.verdict),
        None => paint(DIM, "-"),
    }
}

fn description(problem: &Problem, room: usize) -> String {
    let mut labels =
        Vec::from_iter(problem.status.map(|status| {
            paint(if status == Status::Solved { GOOD } else { NOTICE }, status.name())
        }));
    labels.extend(problem.tags.iter().map(|tag| paint(DIM, format!("#{}", escape::line(tag)))));
    let labels = labels.join(" ");
    let room = room.saturating_sub(style::width(&labels) + 2).max(NARROWEST_TITLE);
    match &problem.title {
        Some(title) => format!("{}  {labels}", escape::clip(title, room)),
        None => labels,
    }
}

fn details(listed: &Listed) -> String {
    let Ok(problem) = &listed.problem else { return String::new() };
    let mut facts = vec![count(problem.cases.len(), "case")];
    facts.extend(problem.preparation.is_needed().then(|| "not prepared".to_owned()));
    facts.extend((!problem.subtasks.is_empty()).then(|| count(problem.subtasks.len(), "subtask")));
    facts.extend(problem.helpers.checker.is_some().then(|| "checker".to_owned()));
    facts.extend(problem.interactive.then(|| "interactive".to_owned()));
    let drafted = Role::ALL.into_iter().filter(|role| problem.drafts.with_role(*role).is_some());
    facts.extend(drafted.map(|role| format!("drafted {role}")));
    facts.extend(listed.entries.is_empty().then(|| "no solution yet".to_owned()));
    facts.extend(problem.url.iter().map(escape::line));
    let solutions = table(&Vec::from_iter(listed.entries.iter().map(solution_row)), &[]);
    format!("  {}\n{solutions}", paint(DIM, facts.join(", ")))
}

fn solution_row(entry: &Entry) -> Vec<String> {
    let path = entry.solution.source().map(|source| shown(&source.path)).unwrap_or_default();
    let mut row = vec![
        format!("  {}", escape::line(&entry.solution.variant)),
        paint(DIM, escape::line(path)),
    ];
    if entry.expectation.is_failure() {
        row.push(paint(NOTICE, format!("expect {}", entry.expectation)));
    }
    if entry.is_set_aside() {
        row.push(paint(NOTICE, "skip"));
    }
    row
}
