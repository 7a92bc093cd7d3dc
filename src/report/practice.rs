//! The practice history, and what a run meant for an attempt.

use serde_json::{Value, json};

use super::style::{BOLD, DIM, GOOD, NOTICE, paint, table};
use super::{console, print_json};
use crate::jobs::practice::{Attempt, DAY, Practice, Try, due, now};
use crate::text::escape;
use crate::text::words::count;

/// Of one problem, the latest.
const MOST_ATTEMPTS_SHOWN: usize = 5;

/// As a stopwatch shows it.
fn clock(seconds: u64) -> String {
    match seconds {
        0..3600 => format!("{}:{:02}", seconds / 60, seconds % 60),
        _ => format!("{}:{:02}:{:02}", seconds / 3600, seconds / 60 % 60, seconds % 60),
    }
}

fn roughly(seconds: u64) -> String {
    let (unit, name) = [(DAY, "day"), (3600, "hour")]
        .into_iter()
        .find(|(unit, _)| seconds >= unit - unit / 24)
        .unwrap_or((60, "minute"));
    count((seconds.saturating_add(unit / 2) / unit) as usize, name)
}

fn tries(attempt: &Attempt) -> String {
    match attempt.failed_tries {
        0 => "no failed try".to_owned(),
        1 => "1 failed try".to_owned(),
        many => format!("{many} failed tries"),
    }
}

/// On stderr, so that it fits beside any format.
pub fn print_try(Try { problem, attempt, attempts }: &Try) {
    let (name, label) = (escape::line(problem), paint(BOLD, "practice"));
    let Some(took) = attempt.took() else {
        let so_far = clock(now().saturating_sub(attempt.started));
        return console::print_to_stderr(&format!(
            "{label}  {name}: {} so far, {so_far} on the clock\n",
            tries(attempt)
        ));
    };
    let earlier: Vec<_> = attempts
        .iter()
        .filter(|other| other.file != attempt.file)
        .filter_map(Attempt::took)
        .collect();
    let comparison = match (earlier.iter().min(), earlier.last()) {
        (Some(&best), _) if took < best => {
            format!("a new best, {} faster than {}", clock(best - took), clock(best))
        }
        (Some(&best), Some(&last)) => {
            format!("your best is {}, and the last took {}", clock(best), clock(last))
        }
        _ => "your first time".to_owned(),
    };
    let next = roughly(due(attempts).unwrap_or(0).saturating_sub(now()));
    let solved = paint(GOOD.bold(), format!("solved in {}", clock(took)));
    console::print_to_stderr(&format!(
        "{label}  {name}: {solved} with {}\n          {comparison}; due again in {next}\n",
        tries(attempt)
    ));
}

/// Those that are due come first.
fn by_urgency(practice: &Practice) -> Vec<(&String, &Vec<Attempt>)> {
    let mut problems: Vec<_> = practice.attempts.iter().collect();
    problems.sort_by_key(|(_, attempts)| due(attempts).unwrap_or(0));
    problems
}

pub fn print_history(practice: &Practice) {
    if practice.attempts.is_empty() {
        return console::print("No practice yet. `judge practice PROBLEM` starts an attempt.\n");
    }
    for (problem, attempts) in by_urgency(practice) {
        let status = match due(attempts) {
            None => paint(NOTICE, "not solved yet"),
            Some(time) if time <= now() => paint(NOTICE.bold(), "due now"),
            Some(time) => paint(DIM, format!("due in {}", roughly(time - now()))),
        };
        let best = attempts.iter().filter_map(Attempt::took).min();
        let row = |attempt: &Attempt| {
            let outcome = match attempt.took() {
                Some(took) if Some(took) == best => {
                    format!("{} {}", clock(took), paint(GOOD, "best"))
                }
                Some(took) => clock(took),
                None => paint(NOTICE, "unfinished"),
            };
            let age = now().saturating_sub(attempt.started);
            let ago =
                if age < 60 { "just now".to_owned() } else { format!("{} ago", roughly(age)) };
            vec![
                format!("  {}", escape::line(&attempt.file)),
                outcome,
                tries(attempt),
                paint(DIM, ago),
            ]
        };
        let hidden = attempts.len().saturating_sub(MOST_ATTEMPTS_SHOWN);
        let more = (hidden > 0).then(|| {
            format!("  {}\n", paint(DIM, format!("… {} before", count(hidden, "attempt"))))
        });
        let rows = table(&attempts[hidden..].iter().map(row).collect::<Vec<_>>(), &[]);
        console::print(&format!(
            "{}  {status}\n{}{rows}",
            paint(BOLD, escape::line(problem)),
            more.unwrap_or_default()
        ));
    }
}

pub fn print_history_as_json(practice: &Practice) {
    let attempt = |attempt: &Attempt| json!({"file": attempt.file, "started": attempt.started, "seconds": attempt.took(), "failed_tries": attempt.failed_tries});
    let problem = |(name, attempts): (&String, &Vec<Attempt>)| {
        json!({
            "problem": name,
            "due_at": due(attempts),
            "due": due(attempts).is_some_and(|time| time <= now()),
            "attempts": attempts.iter().map(attempt).collect::<Value>(),
        })
    };
    print_json(
        true,
        json!({"problems": by_urgency(practice).into_iter().map(problem).collect::<Value>()}),
    );
}

/// Markdown as it is, with its headings in bold.
pub fn print_statement(text: &str) {
    let line = |line: &str| {
        format!(
            "{}\n",
            if line.starts_with("# ") || line.starts_with("##") {
                paint(BOLD, line)
            } else {
                line.to_owned()
            }
        )
    };
    console::print(
        &(escape::lines(
            text.replace(|c: char| c.is_whitespace() && !c.is_ascii(), " ").replace('\u{200B}', ""),
        )
        .trim_end()
        .lines()
        .map(line)
        .collect::<String>()
            + "\n"),
    );
}
