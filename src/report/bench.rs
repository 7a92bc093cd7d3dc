//! The ranking of a problem's variants, and their growth.

use std::time::Duration;

use anstyle::AnsiColor;

use super::console;
use super::plot::{Series, plot};
use super::style::{self, ACCENT, BAD, BOLD, DIM, GOOD, NOTICE, paint, table};
use crate::model::Verdict;
use crate::model::units::{show_duration, show_rough_time, show_score, show_size};
use crate::outcome::{Axis, Benched, Contender, Curve, Largest, Timing};
use crate::text::escape;
use crate::text::words::count;

const COLOURS: [AnsiColor; 6] = [
    AnsiColor::Cyan,
    AnsiColor::Yellow,
    AnsiColor::Magenta,
    AnsiColor::Green,
    AnsiColor::Blue,
    AnsiColor::Red,
];
const LONGEST_BAR: usize = 30;
const VARIANT_WIDTH: usize = 24;

fn header_row(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|title| paint(DIM, title)).collect()
}

fn print_ranking_by_score(benched: &Benched) {
    let Benched { problem, contenders, .. } = benched;
    let mut rows = vec![header_row(&["", "variant", "", "score", "of the best", "slowest", ""])];
    for contender in contenders {
        let Contender { entry, result, rank, nearness, .. } = contender;
        let mut row = vec![
            rank.map_or("-".to_owned(), |rank| rank.to_string()),
            escape::clip(&entry.solution.variant, VARIANT_WIDTH),
            paint(style::of_verdict(result.verdict), result.verdict),
        ];
        row.extend(match result.score.as_ref().zip(*nearness) {
            Some((score, nearness)) => [
                show_score(score.points),
                format!("{:.2}%", nearness * 100.0),
                show_duration(result.tally.worst.cpu),
                if benched.is_tie(contender) { paint(NOTICE, "tie") } else { String::new() },
            ],
            None => [String::new(), String::new(), String::new(), why_unranked(contender)],
        });
        rows.push(row);
    }
    let measure = paint(DIM, format!("the total score on {}", count(problem.cases.len(), "case")));
    let name = paint(BOLD, escape::line(&problem.name));
    console::print(&format!("{name}  {measure}\n{}", table(&rows, &[3, 4, 5])));
}

pub fn print_ranking(benched: &Benched) {
    let Benched { problem, contenders, .. } = benched;
    if problem.objective.is_some() {
        return print_ranking_by_score(benched);
    }
    let titles = ["", "variant", "", "time", "spread", "memory", "source", "ratio"];
    let mut rows = vec![header_row(&titles)];
    rows.extend(contenders.iter().map(|contender| ranking_row(contender, benched)));
    let table = table(&rows, &[3, 4, 5, 6, 7]);
    let lines: Vec<_> = table.lines().collect();

    // The rows of unranked variants come last and end early. Their remarks line up.
    let unranked_width = style::widest(&lines[1 + benched.timings().count()..]);
    let bar_room = console::width().saturating_sub(style::widest(&lines) + 6).clamp(4, LONGEST_BAR);

    let mut out = format!("{}\n{}\n", ranking_title(benched), lines[0]);
    for (line, contender) in lines[1..].iter().zip(contenders) {
        let ending = match &contender.timing {
            Some(timing) => time_bar(timing, benched.is_tie(contender), benched, bar_room),
            None => why_unranked(contender),
        };
        out += &format!("{}  {ending}\n", style::pad(line, unranked_width));
    }
    console::print(&out);
}

fn ranking_title(benched: &Benched) -> String {
    let problem = &benched.problem;
    let mut measure = format!("CPU time for {}", count(problem.cases.len(), "case"));
    if let Some(timing) = benched.timings().next() {
        measure += &format!(", the median of {}", count(timing.rounds, "round"));
    }
    format!("{}  {}", paint(BOLD, escape::line(&problem.name)), paint(DIM, measure))
}

fn ranking_row(contender: &Contender, benched: &Benched) -> Vec<String> {
    let Contender { entry, result, rank, timing, source_size, .. } = contender;
    let variant = escape::clip(&entry.solution.variant, VARIANT_WIDTH);
    let verdict = paint(style::of_verdict(result.verdict), result.verdict);
    let Some((timing, rank)) = timing.as_ref().zip(*rank) else {
        return vec!["-".to_owned(), variant, verdict];
    };
    vec![
        rank.to_string(),
        variant,
        verdict,
        show_duration(timing.median),
        paint(DIM, format!("±{}", show_duration(timing.spread))),
        show_size(result.tally.worst.memory),
        show_size(*source_size),
        format!("{:.2}×", benched.ratio_to_fastest(timing)),
    ]
}

/// The bar of the slowest variant takes all the `columns`.
fn time_bar(timing: &Timing, is_tie: bool, benched: &Benched, columns: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let slowest = benched.timings().map(|other| other.median).fold(Timing::SHORTEST, Duration::max);
    let share = timing.median.div_duration_f64(slowest);
    let eighths = ((share * columns as f64 * 8.0).round() as usize).max(1);
    let mut bar = paint(ACCENT, "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]);
    if is_tie {
        bar += &paint(NOTICE, " tie");
    }
    bar
}

fn why_unranked(Contender { result, is_right, .. }: &Contender) -> String {
    let skipped = result.tally.count(Verdict::Skip);
    let reason = match &result.message {
        Some(reason) if result.verdict == Verdict::Skip => escape::clip(reason, 44),
        _ if *is_right && skipped > 0 => {
            format!("not ranked: it skips {} as too large", count(skipped, "case"))
        }
        _ => "not ranked".to_owned(),
    };
    paint(DIM, reason)
}

pub fn print_curves(Benched { problem, axis, contenders }: &Benched) {
    let Some(axis @ Axis { name: label, limit, .. }) = axis else { return };
    let at_limit = format!("at {label} = {limit}");
    let mut rows = vec![header_row(&["", "variant", "growth", &at_limit, ""])];
    let mut series = Vec::new();
    for contender in contenders {
        let Some(curve) = &contender.curve else { continue };
        let mark = series_mark(series.len());
        let variant = escape::clip(&contender.entry.solution.variant, VARIANT_WIDTH);
        let mut row = vec![mark.clone(), variant, growth_cell(curve)];
        row.extend(largest_input_cells(curve, problem.rules.limits.time, axis));
        rows.push(row);
        series.push(Series { mark, points: &curve.points });
    }
    let plot = plot(&series, label, console::width());
    console::print(&format!("\n{plot}\n{}", table(&rows, &[])));
}

/// The coloured letter that stands for a variant in the plot.
fn series_mark(index: usize) -> String {
    let letter = char::from(b'A' + (index % 26) as u8);
    paint(COLOURS[index % COLOURS.len()].on_default().bold(), letter)
}

fn growth_cell(curve: &Curve) -> String {
    let Some((name, exponent)) = curve.growth else { return "cannot tell".to_owned() };
    let slope = format!("(slope {exponent:.2})");
    format!("{} {}", paint(BOLD, name), paint(DIM, slope))
}

/// The time on the largest input, and what that means for the time limit.
fn largest_input_cells(curve: &Curve, time_limit: Duration, axis: &Axis) -> [String; 2] {
    let time_limit = show_duration(time_limit);
    match curve.largest {
        Largest::Measured(time) if axis.is_guessed => {
            [show_duration(time), paint(NOTICE, "that size is a guess")]
        }
        Largest::Measured(time) => [show_duration(time), paint(GOOD, format!("fits {time_limit}"))],
        Largest::Predicted(seconds) => {
            [show_rough_time(seconds), paint(BAD, format!("too slow for {time_limit}"))]
        }
        Largest::Failed(size, verdict) => {
            [String::new(), paint(BAD, format!("{verdict} at {} = {size}", axis.name))]
        }
        Largest::Unknown => ["cannot tell".to_owned(), String::new()],
    }
}
