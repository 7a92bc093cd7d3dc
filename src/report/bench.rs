//! The ranking of a problem's variants, and their growth.

use std::time::Duration;

use anstyle::AnsiColor;
use serde_json::{Value, json};

use super::console;
use super::json::{milliseconds, print_json};
use super::plot::{Series, plot};
use super::style::{self, ACCENT, BAD, BOLD, DIM, GOOD, NOTICE, paint, table};
use super::subtasks::number;
use crate::commands::bench::{Axis, Contender, Curve, Largest, Placing, Timing};
use crate::model::units::{show_duration, show_rough_time, show_score, show_size};
use crate::model::{Problem, Verdict};
use crate::text::escape;
use crate::text::shell::shell_word;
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
/// A time is taken as at least this long where another is divided by it.
const SHORTEST_TIME: Duration = Duration::from_micros(1);

/// The timings of the ranked variants, the fastest first.
fn timings(contenders: &[Contender]) -> impl Iterator<Item = &Timing> {
    contenders.iter().filter_map(|contender| contender.timing.as_ref())
}

fn ratio_to_fastest(timing: &Timing, contenders: &[Contender]) -> f64 {
    let fastest = timings(contenders).next().unwrap_or(timing);
    timing.median.div_duration_f64(fastest.median.max(SHORTEST_TIME))
}

fn is_tie(timing: &Timing, contenders: &[Contender]) -> bool {
    timings(contenders).filter(|other| other.rank == timing.rank).count() > 1
}

fn header_row(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|title| paint(DIM, title)).collect()
}

fn shares_its_place(placing: &Placing, contenders: &[Contender]) -> bool {
    let placings = contenders.iter().filter_map(|contender| contender.placing.as_ref());
    placings.filter(|other| other.rank == placing.rank).count() > 1
}

fn print_ranking_by_score(problem: &Problem, contenders: &[Contender]) {
    let mut rows = vec![header_row(&["", "variant", "", "score", "of the best", "slowest", ""])];
    for contender in contenders {
        let Contender { entry, result, placing, .. } = contender;
        let mut row = vec![
            placing.as_ref().map_or("-".to_owned(), |placing| placing.rank.to_string()),
            escape::clip(&entry.solution.variant, VARIANT_WIDTH),
            paint(style::of_verdict(result.verdict), result.verdict),
        ];
        row.extend(match placing {
            Some(placing) => [
                show_score(placing.total),
                format!("{:.2}%", placing.nearness * 100.0),
                show_duration(result.tally.worst.cpu),
                if shares_its_place(placing, contenders) {
                    paint(NOTICE, "tie")
                } else {
                    String::new()
                },
            ],
            None => [String::new(), String::new(), String::new(), why_unranked(contender)],
        });
        rows.push(row);
    }
    let measure = paint(DIM, format!("the total score on {}", count(problem.cases.len(), "case")));
    let name = paint(BOLD, escape::line(&problem.name));
    console::print(&format!("{name}  {measure}\n{}", table(&rows, &[3, 4, 5])));
}

pub fn print_ranking(problem: &Problem, contenders: &[Contender]) {
    if problem.objective.is_some() {
        return print_ranking_by_score(problem, contenders);
    }
    let titles = ["", "variant", "", "time", "spread", "memory", "source", "ratio"];
    let mut rows = vec![header_row(&titles)];
    rows.extend(contenders.iter().map(|contender| ranking_row(contender, contenders)));
    let table = table(&rows, &[3, 4, 5, 6, 7]);
    let lines: Vec<_> = table.lines().collect();

    // The rows of unranked variants come last and end early. Their remarks line up.
    let unranked_width = style::widest(&lines[1 + timings(contenders).count()..]);
    let bar_room = console::width().saturating_sub(style::widest(&lines) + 6).clamp(4, LONGEST_BAR);

    let mut out = format!("{}\n{}\n", ranking_title(problem, contenders), lines[0]);
    for (line, contender) in lines[1..].iter().zip(contenders) {
        let ending = match &contender.timing {
            Some(timing) => time_bar(timing, contenders, bar_room),
            None => why_unranked(contender),
        };
        out += &format!("{}  {ending}\n", style::pad(line, unranked_width));
    }
    console::print(&out);
}

fn ranking_title(problem: &Problem, contenders: &[Contender]) -> String {
    let mut measure = format!("CPU time for {}", count(problem.cases.len(), "case"));
    if let Some(timing) = timings(contenders).next() {
        measure += &format!(", the median of {}", count(timing.rounds, "round"));
    }
    format!("{}  {}", paint(BOLD, escape::line(&problem.name)), paint(DIM, measure))
}

fn ranking_row(contender: &Contender, contenders: &[Contender]) -> Vec<String> {
    let Contender { entry, result, timing, source_size, .. } = contender;
    let variant = escape::clip(&entry.solution.variant, VARIANT_WIDTH);
    let verdict = paint(style::of_verdict(result.verdict), result.verdict);
    let Some(timing) = timing else { return vec!["-".to_owned(), variant, verdict] };
    vec![
        timing.rank.to_string(),
        variant,
        verdict,
        show_duration(timing.median),
        paint(DIM, format!("±{}", show_duration(timing.spread))),
        show_size(result.tally.worst.memory),
        show_size(*source_size),
        format!("{:.2}×", ratio_to_fastest(timing, contenders)),
    ]
}

/// The bar of the slowest variant takes all the `columns`.
fn time_bar(timing: &Timing, contenders: &[Contender], columns: usize) -> String {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let slowest = timings(contenders).map(|other| other.median).fold(SHORTEST_TIME, Duration::max);
    let share = timing.median.div_duration_f64(slowest);
    let eighths = ((share * columns as f64 * 8.0).round() as usize).max(1);
    let mut bar = paint(ACCENT, "█".repeat(eighths / 8) + EIGHTHS[eighths % 8]);
    if is_tie(timing, contenders) {
        bar += &paint(NOTICE, " tie");
    }
    bar
}

fn why_unranked(Contender { result, programs, .. }: &Contender) -> String {
    let skipped = result.tally.count(Verdict::Skip);
    let reason = match &result.message {
        Some(reason) if result.verdict == Verdict::Skip => escape::clip(reason, 44),
        _ if programs.is_some() && skipped > 0 => {
            format!("not ranked: it skips {} as too large", count(skipped, "case"))
        }
        _ => "not ranked".to_owned(),
    };
    paint(DIM, reason)
}

/// Says of each variant that did not do as expected where to learn why.
pub fn print_failures(contenders: &[Contender]) {
    for Contender { entry, result, .. } in contenders.iter().filter(|each| !each.result.ok) {
        match &result.message {
            Some(message) if result.verdict == Verdict::Je => {
                console::error(&escape::without_colour(message))
            }
            _ => {
                let target = shell_word(&entry.solution.name());
                console::note(&format!(
                    "`judge test {target}` shows why it gets {}",
                    result.verdict
                ));
            }
        }
    }
}

pub fn print_curves(problem: &Problem, contenders: &[Contender], axis: &Axis) {
    let Axis { name: label, limit } = axis;
    let at_limit = format!("at {label} = {limit}");
    let mut rows = vec![header_row(&["", "variant", "growth", &at_limit, ""])];
    let mut series = Vec::new();
    for contender in contenders {
        let Some(curve) = &contender.curve else { continue };
        let mark = series_mark(series.len());
        let variant = escape::clip(&contender.entry.solution.variant, VARIANT_WIDTH);
        let mut row = vec![mark.clone(), variant, growth_cell(curve)];
        row.extend(largest_input_cells(curve, problem.rules.limits.time, label));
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
    let Some(fit) = curve.fit else { return "cannot tell".to_owned() };
    let slope = format!("(slope {:.2})", fit.exponent);
    format!("{} {}", paint(BOLD, fit.growth.name()), paint(DIM, slope))
}

/// The time on the largest input, and what that means for the time limit.
fn largest_input_cells(curve: &Curve, time_limit: Duration, label: &str) -> [String; 2] {
    let time_limit = show_duration(time_limit);
    match curve.largest {
        Largest::Measured(time) => [show_duration(time), paint(GOOD, format!("fits {time_limit}"))],
        Largest::Predicted(seconds) => {
            [show_rough_time(seconds), paint(BAD, format!("too slow for {time_limit}"))]
        }
        Largest::Failed(size, verdict) => {
            [String::new(), paint(BAD, format!("{verdict} at {label} = {size}"))]
        }
        Largest::Unknown => ["cannot tell".to_owned(), String::new()],
    }
}

pub fn print_as_json(problem: &Problem, contenders: &[Contender], axis: Option<&Axis>, ok: bool) {
    let axis = axis.map(|Axis { name, limit }| json!({"name": name, "limit": limit}));
    let results: Value = contenders.iter().map(|each| contender_json(each, contenders)).collect();
    print_json(ok, json!({"problem": problem.name, "axis": axis, "results": results}));
}

fn contender_json(contender: &Contender, contenders: &[Contender]) -> Value {
    let timing = contender.timing.as_ref();
    let placing = contender.placing.as_ref();
    json!({
        "solution": contender.entry.solution.variant,
        "verdict": contender.result.verdict.code(),
        "rank": timing.map(|timing| timing.rank).or(placing.map(|placing| placing.rank)),
        "tie": timing.is_some_and(|timing| is_tie(timing, contenders))
            || placing.is_some_and(|placing| shares_its_place(placing, contenders)),
        "score": contender.result.score.as_ref().map(|score| number(score.points)),
        "cpu_ms": timing.map(|timing| milliseconds(timing.median)),
        "spread_ms": timing.map(|timing| milliseconds(timing.spread)),
        "ratio": timing.map(|timing| ratio_to_fastest(timing, contenders)),
        "memory_kb": contender.result.tally.worst.memory / 1024,
        "source_bytes": contender.source_size,
        "scale": contender.curve.as_ref().map(curve_json),
    })
}

fn curve_json(curve: &Curve) -> Value {
    let largest_ms = match curve.largest {
        Largest::Measured(time) => Some(milliseconds(time)),
        // JSON has no infinity.
        Largest::Predicted(seconds) => Some(seconds.min(1e300) * 1000.0),
        Largest::Failed(..) | Largest::Unknown => None,
    };
    let fits = match curve.largest {
        Largest::Measured(_) => Some(true),
        Largest::Predicted(_) | Largest::Failed(..) => Some(false),
        Largest::Unknown => None,
    };
    let point = |&(size, time)| json!({"size": size, "cpu_ms": milliseconds(time)});
    json!({
        "growth": curve.fit.map(|fit| fit.growth.name()),
        "exponent": curve.fit.map(|fit| fit.exponent),
        "largest_ms": largest_ms,
        "fits": fits,
        "points": curve.points.iter().map(point).collect::<Value>(),
    })
}
