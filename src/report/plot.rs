//! Times against sizes, with both axes logarithmic.

use std::time::Duration;

use super::style::{DIM, paint};
use crate::model::units::show_duration;

const HEIGHT: usize = 13;
const WIDEST: usize = 72;
/// For the times.
const MARGIN: usize = 9;

/// A mark of one column, and where it goes.
pub type Series<'a> = (String, &'a [(u64, Duration)]);

pub fn plot(series: &[Series], label: &str, columns: usize) -> String {
    let width = (columns - MARGIN - 3).min(WIDEST);
    let points = || series.iter().flat_map(|(_, points)| points.iter());
    let ln_time = |time: &Duration| time.as_secs_f64().max(1e-5).ln();
    let (Some(least), Some(most)) =
        (points().map(|point| point.0).min(), points().map(|point| point.0).max())
    else {
        return String::new();
    };
    let (left, right) = ((least as f64).ln(), (most as f64).ln());
    let bottom = points().map(|point| ln_time(&point.1)).fold(f64::MAX, f64::min);
    // A flat curve must look flat, not like its noise enlarged.
    let top = points().map(|point| ln_time(&point.1)).fold(bottom + 10f64.ln(), f64::max);
    let place = |value: f64, from: f64, to: f64, cells: usize| {
        ((value - from) / (to - from) * (cells - 1) as f64).round() as usize
    };

    let mut cells = vec![vec![None::<&str>; width]; HEIGHT];
    for (mark, points) in series {
        for (size, time) in *points {
            let cell = &mut cells[place(ln_time(time), bottom, top, HEIGHT)]
                [place((*size as f64).ln(), left, right, width)];
            *cell = Some(if cell.is_some_and(|other| other != mark) { "*" } else { mark });
        }
    }
    let mut out = String::new();
    for (row, cells) in cells.iter().enumerate().rev() {
        let time = Duration::from_secs_f64(
            (bottom + (top - bottom) * row as f64 / (HEIGHT - 1) as f64).exp(),
        );
        let axis = if row % 3 == 0 {
            format!("{:>MARGIN$} ┤", show_duration(time))
        } else {
            format!("{:MARGIN$} │", "")
        };
        out += &format!(
            "{}{}\n",
            paint(DIM, axis),
            cells.iter().map(|cell| cell.unwrap_or(" ")).collect::<String>().trim_end()
        );
    }
    let (start, end) = (least.to_string(), format!("{label} = {most}"));
    let ends = format!("{start}{end:>0$}", width.saturating_sub(start.len()));
    out + &paint(DIM, format!("{0:MARGIN$} └{1}\n{0:MARGIN$}  {ends}", "", "─".repeat(width)))
        + "\n"
}
