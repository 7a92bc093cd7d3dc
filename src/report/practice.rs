//! The practice history, and what a run meant for an attempt.

use super::style::{BOLD, DIM, GOOD, NOTICE, paint, table};
use super::{console, statement};
use crate::files::{self, shown};
use crate::outcome::practice::{Attempt, Begun, DAY, History, Try, due, now};
use crate::text::escape;
use crate::text::shell::shell_word;
use crate::text::words::count;

/// So many of a problem's latest attempts are shown.
const MOST_ATTEMPTS_SHOWN: usize = 5;
const MINUTE: u64 = 60;
const HOUR: u64 = 60 * MINUTE;

/// `4:07`, or `1:04:07` from an hour on.
fn stopwatch(time: u64) -> String {
    let hours = time / HOUR;
    let minutes = time % HOUR / MINUTE;
    let seconds = time % MINUTE;
    if hours == 0 {
        format!("{minutes}:{seconds:02}")
    } else {
        format!("{hours}:{minutes:02}:{seconds:02}")
    }
}

/// `3 days`. A time just short of a day or an hour counts as one.
fn rough_time(seconds: u64) -> String {
    let (unit, name) = [(DAY, "day"), (HOUR, "hour")]
        .into_iter()
        .find(|(unit, _)| seconds >= unit - unit / 24)
        .unwrap_or((MINUTE, "minute"));
    let rounded = seconds.saturating_add(unit / 2) / unit;
    count(rounded as usize, name)
}

fn failed_tries(attempt: &Attempt) -> String {
    match attempt.failed_tries {
        0 => "no failed try".to_owned(),
        1 => "1 failed try".to_owned(),
        many => format!("{many} failed tries"),
    }
}

/// Prints to stderr, so that the words fit beside any format.
pub fn print_try(Try { problem, attempt, attempts }: &Try) {
    let tries = failed_tries(attempt);
    let status = match attempt.took() {
        None => {
            let elapsed = stopwatch(now().saturating_sub(attempt.started));
            format!("{tries} so far, {elapsed} on the clock")
        }
        Some(took) => {
            let solved = paint(GOOD.bold(), format!("solved in {}", stopwatch(took)));
            let others = attempts.iter().filter(|other| other.file != attempt.file);
            let earlier_times: Vec<_> = others.filter_map(Attempt::took).collect();
            let comparison = compare_times(took, &earlier_times);
            let wait = rough_time(due(attempts).unwrap_or(0).saturating_sub(now()));
            format!("{solved} with {tries}\n          {comparison}; due again in {wait}")
        }
    };
    let label = paint(BOLD, "practice");
    console::print_to_stderr(&format!("{label}  {}: {status}\n", escape::line(problem)));
}

fn compare_times(took: u64, earlier: &[u64]) -> String {
    let (Some(&best), Some(&last)) = (earlier.iter().min(), earlier.last()) else {
        return "your first time".to_owned();
    };
    if took < best {
        format!("a new best, {} faster than {}", stopwatch(best - took), stopwatch(best))
    } else {
        format!("your best is {}, and the last took {}", stopwatch(best), stopwatch(last))
    }
}

pub fn print_history(history: &History) {
    if history.0.is_empty() {
        console::print("No practice yet. `judge practice PROBLEM` starts an attempt.\n");
    }
    for (problem, attempts) in history.by_urgency() {
        console::print(&problem_history(problem, attempts));
    }
}

fn problem_history(problem: &str, attempts: &[Attempt]) -> String {
    let now = now();
    let status = match due(attempts) {
        None => paint(NOTICE, "not solved yet"),
        Some(time) if time <= now => paint(NOTICE.bold(), "due now"),
        Some(time) => paint(DIM, format!("due in {}", rough_time(time - now))),
    };
    let mut out = format!("{}  {status}\n", paint(BOLD, escape::line(problem)));
    let hidden = attempts.len().saturating_sub(MOST_ATTEMPTS_SHOWN);
    if hidden > 0 {
        out += &format!("  {}\n", paint(DIM, format!("… {} before", count(hidden, "attempt"))));
    }
    let best = attempts.iter().filter_map(Attempt::took).min();
    let rows: Vec<_> = attempts[hidden..].iter().map(|each| attempt_row(each, best)).collect();
    out + &table(&rows, &[])
}

fn attempt_row(attempt: &Attempt, best: Option<u64>) -> Vec<String> {
    let file = format!("  {}", escape::line(&attempt.file));
    let outcome = match attempt.took() {
        Some(took) if Some(took) == best => format!("{} {}", stopwatch(took), paint(GOOD, "best")),
        Some(took) => stopwatch(took),
        None => paint(NOTICE, "unfinished"),
    };
    let age = now().saturating_sub(attempt.started);
    let ago = if age < MINUTE { "just now".to_owned() } else { format!("{} ago", rough_time(age)) };
    vec![file, outcome, failed_tries(attempt), paint(DIM, ago)]
}

fn print_statement(markdown: &str) {
    console::print(&(statement::readable(markdown, console::width()) + "\n"));
}

pub fn print_begun(Begun { problem, statement, path, .. }: &Begun) {
    if let Some(statement) = statement {
        print_statement(statement);
    } else if let Some(url) = &problem.url {
        print_statement(&format!("# {}\n\n{url}", problem.title.as_ref().unwrap_or(&problem.name)));
    } else {
        console::note(&format!("there is no {} to show", shown(&problem.dir.join("statement.md"))));
    }
    console::print_done("made", &shown(path));
    let target = shell_word(&format!("{}/{}", problem.name, files::stem_of(path)));
    console::print(&format!("The clock runs until `judge test {target}` gives AC.\n"));
}
