//! A solution's points with a line for each subtask, or how its raw scores stand.

use super::case::CaseView;
use super::style::{self, BAD, BOLD, DIM, GOOD, NOTICE, PLAIN, paint, table, wrap};
use crate::model::units::{show_points, show_score};
use crate::model::{CaseStanding, Change, Score, Standing, SubtaskResult};
use crate::text::escape;
use crate::text::words::count;

const SUBTASK_WIDTH: usize = 36;
/// With more than these, the subtasks that have all their points are only counted.
const MOST_LISTED: usize = 16;
const MOST_ROWS: usize = 10;
const MOST_LOSSES: usize = 3;
const NAME_WIDTH: usize = 16;
const CELL_WIDTH: usize = 5;
/// With fewer cases that differ, not even a gain on all of them rules out chance.
const FEWEST_TO_TELL: usize = 6;

/// For a headline.
pub fn total(score: &Score) -> String {
    let words = match score.most {
        Some(most) => format!("{}/{} points", show_points(score.points), show_points(most)),
        None => format!("score {}", show_score(score.points)),
    };
    paint(BOLD, words)
}

pub fn subtask_lines(score: &Score, verbose: bool) -> String {
    let lists_all = verbose || score.subtasks.len() <= MOST_LISTED;
    let mut listed: Vec<_> =
        score.subtasks.iter().filter(|each| lists_all || each.points < each.most).collect();
    if !lists_all {
        listed.truncate(MOST_LISTED);
    }
    let rows: Vec<_> = listed.iter().map(|subtask| row(subtask)).collect();
    let mut out = table(&rows, &[3]);
    let others = score.subtasks.len() - listed.len();
    if others > 0 {
        out += &format!("  {}\n", paint(DIM, format!("and {others} more; -v lists them")));
    }
    out
}

fn row(subtask: &SubtaskResult) -> Vec<String> {
    let mut row = vec![
        String::new(),
        paint(style::of_verdict(subtask.verdict), subtask.verdict),
        escape::clip(&subtask.name, SUBTASK_WIDTH),
        format!("{}/{}", show_points(subtask.points), show_points(subtask.most)),
    ];
    if let Some(case) = &subtask.deciding_case {
        row.push(paint(DIM, format!("on {}", escape::clip(case, SUBTASK_WIDTH))));
    }
    row
}

pub fn standing_sections(view: &CaseView, standing: &Standing) -> String {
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
