//! The ranking of a problem's variants, and their growth.

use std::time::Duration;

use anstyle::AnsiColor;
use serde_json::{Value, json};

use super::json::milliseconds;
use super::plot::plot;
use super::style::{self, ACCENT, BAD, BOLD, DIM, GOOD, NOTICE, paint, table};
use super::{console, print_json};
use crate::jobs::bench::{Contender, Curve, Largest, Timing};
use crate::model::units::{show_duration, show_size};
use crate::model::{Problem, Verdict};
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

fn timings(contenders: &[Contender]) -> impl Iterator<Item = &Timing> + Clone {
    contenders.iter().filter_map(|contender| contender.timing.as_ref())
}

fn ratio(timing: &Timing, contenders: &[Contender]) -> f64 {
    timing.median.div_duration_f64(
        timings(contenders).next().unwrap_or(timing).median.max(Duration::from_micros(1)),
    )
}

fn is_tie(timing: &Timing, contenders: &[Contender]) -> bool {
    timings(contenders).filter(|other| other.rank == timing.rank).count() > 1
}

fn bar(share: f64, columns: usize) -> String {
    let eighths = ((share * columns as f64 * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

pub fn print_ranking(problem: &Problem, contenders: &[Contender]) {
    let mut rows = vec![
        ["", "variant", "", "time", "spread", "memory", "source", "ratio"]
            .map(|title| paint(DIM, title))
            .to_vec(),
    ];
    for Contender { entry, result, timing, source_size, .. } in contenders {
        let mut row = vec![
            timing.as_ref().map_or("-".to_owned(), |timing| timing.rank.to_string()),
            escape::clip(&entry.solution.variant, 24),
            paint(style::of_verdict(result.verdict), result.verdict),
        ];
        row.extend(timing.iter().flat_map(|timing| {
            [
                show_duration(timing.median),
                paint(DIM, format!("±{}", show_duration(timing.spread))),
                show_size(result.tally.worst.memory),
                show_size(*source_size),
                format!("{:.2}×", ratio(timing, contenders)),
            ]
        }));
        rows.push(row);
    }
    let text = table(&rows, &[3, 4, 5, 6, 7]);
    let unranked_width =
        text.lines().skip(1 + timings(contenders).count()).map(style::width).max().unwrap_or(0);
    let room = console::width()
        .saturating_sub(text.lines().map(style::width).max().unwrap_or(0) + 6)
        .clamp(4, LONGEST_BAR);
    let slowest = timings(contenders)
        .map(|timing| timing.median)
        .max()
        .unwrap_or_default()
        .max(Duration::from_micros(1));
    let endings =
        contenders.iter().map(|Contender { timing, result, .. }| match (timing, &result.message) {
            (Some(timing), _) => {
                let tie =
                    if is_tie(timing, contenders) { paint(NOTICE, " tie") } else { String::new() };
                paint(ACCENT, bar(timing.median.div_duration_f64(slowest), room)) + &tie
            }
            (None, Some(reason)) if result.verdict == Verdict::Skip => {
                paint(DIM, escape::clip(reason, 44))
            }
            (None, _) => paint(DIM, "not ranked"),
        });
    let rounds = timings(contenders)
        .next()
        .map(|timing| format!(", the median of {}", count(timing.rounds, "round")))
        .unwrap_or_default();
    let mut out = format!(
        "{}  {}\n",
        paint(BOLD, escape::line(&problem.name)),
        paint(DIM, format!("CPU time for {}{rounds}", count(problem.cases.len(), "case")))
    );
    for (line, ending) in text.lines().zip(std::iter::once(String::new()).chain(endings)) {
        out +=
            &format!("{}\n", format!("{}  {ending}", style::pad(line, unranked_width)).trim_end());
    }
    console::print(&out);
}

fn fits(curve: &Curve) -> Option<bool> {
    match curve.largest {
        Largest::Measured(_) => Some(true),
        Largest::Predicted(_) | Largest::Failed(..) => Some(false),
        Largest::Unknown => None,
    }
}

fn roughly(seconds: f64) -> String {
    let units = [(31_557_600.0, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    match units.into_iter().find(|(unit, _)| seconds >= 2.0 * unit) {
        Some((year, _)) if seconds > 1000.0 * year && year > 86_400.0 => {
            "over 1000 years".to_owned()
        }
        Some((unit, name)) => format!("about {:.0} {name}", seconds / unit),
        None if seconds >= 2.0 => format!("about {seconds:.0} s"),
        None => format!("about {}", show_duration(Duration::from_secs_f64(seconds))),
    }
}

pub fn print_curves(problem: &Problem, contenders: &[Contender], (label, limit): (&str, u64)) {
    let curves = contenders.iter().filter_map(|contender| {
        Some((&contender.entry.solution.variant, contender.curve.as_ref()?))
    });
    let (mut series, mut rows) = (Vec::new(), Vec::new());
    rows.push(
        ["", "variant", "growth", &format!("at {label} = {limit}"), ""]
            .map(|title| paint(DIM, title))
            .to_vec(),
    );
    for (((variant, curve), letter), colour) in
        curves.zip(('A'..='Z').cycle()).zip(COLOURS.iter().cycle())
    {
        let mark = paint(colour.on_default().bold(), letter);
        let growth = match curve.fit {
            Some(fit) => {
                format!(
                    "{} {}",
                    paint(BOLD, fit.growth.name()),
                    paint(DIM, format!("(slope {:.2})", fit.exponent))
                )
            }
            None => "cannot tell".to_owned(),
        };
        let time_limit = show_duration(problem.rules.limits.time);
        let (time, ruling) = match curve.largest {
            Largest::Measured(time) => {
                (show_duration(time), paint(GOOD, format!("fits {time_limit}")))
            }
            Largest::Predicted(seconds) => {
                (roughly(seconds), paint(BAD, format!("too slow for {time_limit}")))
            }
            Largest::Failed(size, verdict) => {
                (String::new(), paint(BAD, format!("{verdict} at {label} = {size}")))
            }
            Largest::Unknown => ("cannot tell".to_owned(), String::new()),
        };
        rows.push(vec![mark.clone(), escape::clip(variant, 24), growth, time, ruling]);
        series.push((mark, &curve.points[..]));
    }
    console::print(&format!("\n{}\n{}", plot(&series, label, console::width()), table(&rows, &[])));
}

pub fn print_as_json(
    problem: &Problem,
    contenders: &[Contender],
    axis: Option<(&str, u64)>,
    ok: bool,
) {
    let scale = |curve: &Curve| {
        json!({
            "growth": curve.fit.map(|fit| fit.growth.name()),
            "exponent": curve.fit.map(|fit| fit.exponent),
            "largest_ms": match curve.largest {
                Largest::Measured(time) => Some(milliseconds(time)),
                Largest::Predicted(seconds) => Some(seconds.min(1e300) * 1000.0),
                _ => None,
            },
            "fits": fits(curve),
            "points": curve.points.iter().map(|(size, time)| json!({"size": size, "cpu_ms": milliseconds(*time)})).collect::<Value>(),
        })
    };
    let result = |Contender { entry, result, timing, source_size, curve, .. }: &Contender| {
        let timing = timing.as_ref();
        json!({
            "solution": entry.solution.variant,
            "verdict": result.verdict.code(),
            "rank": timing.map(|timing| timing.rank),
            "tie": timing.is_some_and(|timing| is_tie(timing, contenders)),
            "cpu_ms": timing.map(|timing| milliseconds(timing.median)),
            "spread_ms": timing.map(|timing| milliseconds(timing.spread)),
            "ratio": timing.map(|timing| ratio(timing, contenders)),
            "memory_kb": result.tally.worst.memory / 1024,
            "source_bytes": source_size,
            "scale": curve.as_ref().map(scale),
        })
    };
    let axis = axis.map(|(name, limit)| json!({"name": name, "limit": limit}));
    print_json(
        ok,
        json!({"problem": problem.name, "axis": axis, "results": contenders.iter().map(result).collect::<Value>()}),
    );
}
