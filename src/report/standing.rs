//! How a run's raw scores stand against the earlier ones.

use serde_json::{Value, json};

use super::case::CaseView;
use super::style::{self, BAD, DIM, GOOD, NOTICE, PLAIN, paint, table, wrap};
use super::subtasks::number;
use crate::model::units::show_score;
use crate::model::{CaseStanding, Change, Standing};
use crate::text::escape;
use crate::text::words::count;

const MOST_ROWS: usize = 10;
const MOST_LOSSES: usize = 3;
const NAME_WIDTH: usize = 16;
const CELL_WIDTH: usize = 5;
/// With fewer cases that differ, not even a gain on all of them rules out chance.
const FEWEST_TO_TELL: usize = 6;

pub fn sections(view: &CaseView, standing: &Standing) -> String {
    let Some(change) = &standing.change else {
        return view
            .section("best", &["there is no earlier run to hold this one against".to_owned()]);
    };
    let new_bests = standing.cases.iter().filter(|case| case.is_new_best).count();
    let best = format!(
        "{:.2}% of the best so far, on average; {}",
        standing.mean_nearness() * 100.0,
        count(new_bests, "new best")
    );
    view.section("best", &[best])
        + &view.section("change", &wrap(&in_words(change), view.room()))
        + &view.section("cases", &grid(&standing.cases, view))
        + &view.section("lost most", &losses(&standing.cases))
}

fn in_words(change: &Change) -> String {
    let Change { gain, better, worse, p_value, .. } = change;
    let against = escape::line(&change.against);
    if better + worse == 0 {
        return format!("none from the last run of {against}");
    }
    let chance =
        if *p_value < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p_value:.3}") };
    let judgement = match change.is_more_than_noise() {
        _ if better + worse < FEWEST_TO_TELL => "too few to tell from noise".to_owned(),
        true if *gain > 0.0 => format!("{} ({chance})", paint(GOOD, "better")),
        true => format!("{} ({chance})", paint(BAD, "worse")),
        false => format!("within noise ({chance})"),
    };
    format!(
        "{:+.2}% on the last run of {against}, with {better} up and {worse} down: {judgement}",
        gain * 100.0
    )
}

/// Each case as a percentage of its best, after the name of its row's first case.
fn grid(cases: &[CaseStanding], view: &CaseView) -> Vec<String> {
    let name_of = |case: &CaseStanding| escape::clip(&case.name, NAME_WIDTH);
    let name_width = style::widest(cases.iter().map(name_of));
    let fitting = view.room().saturating_sub(name_width) / CELL_WIDTH;
    let columns = [20, 10, 5].into_iter().find(|columns| *columns <= fitting).unwrap_or(2);
    let most_rows = if view.verbose { usize::MAX } else { MOST_ROWS };
    let mut lines = Vec::new();
    for row in cases.chunks(columns).take(most_rows) {
        let name = paint(DIM, style::pad(&name_of(&row[0]), name_width));
        lines.push(name + &row.iter().map(cell).collect::<String>());
    }
    let hidden = cases.len().saturating_sub(lines.len() * columns);
    if hidden > 0 {
        lines.push(paint(DIM, format!("and {hidden} more; --format json has them all")));
    }
    lines
}

fn cell(case: &CaseStanding) -> String {
    // Only the best itself reads 100.
    let percent = (case.nearness * 100.0 + 1e-9).floor();
    let (colour, text) = match case.score {
        None => (BAD, "fail".to_owned()),
        Some(_) if case.is_new_best => (GOOD, "new".to_owned()),
        Some(_) if percent < 90.0 => (NOTICE, percent.to_string()),
        Some(_) => (PLAIN, percent.to_string()),
    };
    paint(colour, format!("{text:>CELL_WIDTH$}"))
}

fn losses(cases: &[CaseStanding]) -> Vec<String> {
    let mut lost: Vec<_> = cases.iter().filter(|case| case.nearness < 1.0).collect();
    lost.sort_by(|a, b| a.nearness.total_cmp(&b.nearness));
    let row = |case: &CaseStanding| {
        Some(vec![
            escape::clip(&case.name, NAME_WIDTH),
            format!("{:.1}%", case.nearness * 100.0),
            case.score.map_or("failed".to_owned(), show_score),
            paint(DIM, format!("best {}", show_score(case.earlier_best?))),
        ])
    };
    let rows: Vec<_> = lost.into_iter().filter_map(row).take(MOST_LOSSES).collect();
    table(&rows, &[1, 2]).lines().map(str::to_owned).collect()
}

pub fn as_json(standing: &Standing) -> Value {
    let case = |case: &CaseStanding| {
        json!({
            "name": case.name,
            "earlier_best": case.earlier_best.map(number),
            "relative": case.nearness,
        })
    };
    let change = standing.change.as_ref().map(|change| {
        json!({
            "against": change.against,
            "gain": change.gain,
            "better": change.better,
            "worse": change.worse,
            "p_value": change.p_value,
            "more_than_noise": change.is_more_than_noise(),
        })
    });
    let cases: Value = standing.cases.iter().map(case).collect();
    json!({"relative": standing.mean_nearness(), "change": change, "cases": cases})
}
