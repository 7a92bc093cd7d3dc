//! Times against sizes, with both axes logarithmic.

use std::time::Duration;

use super::style::{DIM, paint};
use crate::model::units::show_duration;

const HEIGHT: usize = 13;
const WIDEST: usize = 72;
/// The columns to the left of the plot, which hold the times.
const MARGIN: usize = 9;
const ROWS_PER_LABEL: usize = 3;

pub struct Series<'a> {
    /// What is drawn at each point. It is one column wide.
    pub mark: String,
    pub points: &'a [(u64, Duration)],
}

/// A logarithmic axis. `low` and `high` are the logarithms at its first and last cell.
struct Axis {
    low: f64,
    high: f64,
    cells: usize,
}

impl Axis {
    fn cell_of(&self, value: f64) -> usize {
        let share = (value.ln() - self.low) / (self.high - self.low);
        (share * (self.cells - 1) as f64).round() as usize
    }

    fn value_at(&self, cell: usize) -> f64 {
        (self.low + (self.high - self.low) * cell as f64 / (self.cells - 1) as f64).exp()
    }
}

/// A time of zero has no logarithm.
fn positive_seconds(time: Duration) -> f64 {
    time.as_secs_f64().max(1e-5)
}

pub fn plot(series: &[Series], label: &str, columns: usize) -> String {
    let points = series.iter().flat_map(|series| series.points);
    let sizes = points.clone().map(|&(size, _)| size);
    let (Some(smallest), Some(largest)) = (sizes.clone().min(), sizes.max()) else {
        return String::new();
    };
    let width = (columns - MARGIN - 3).min(WIDEST);
    let size_axis = Axis { low: (smallest as f64).ln(), high: (largest as f64).ln(), cells: width };

    let log_times = points.map(|&(_, time)| positive_seconds(time).ln());
    let low = log_times.clone().fold(f64::MAX, f64::min);
    // The axis spans a factor of ten at least, so that a flat curve looks flat and not like noise.
    let high = log_times.fold(low + 10f64.ln(), f64::max);
    let time_axis = Axis { low, high, cells: HEIGHT };

    let mut out = String::new();
    for (row, marks) in place_marks(series, &size_axis, &time_axis).iter().enumerate().rev() {
        let margin = if row % ROWS_PER_LABEL == 0 {
            let time = Duration::from_secs_f64(time_axis.value_at(row));
            format!("{:>MARGIN$} ┤", show_duration(time))
        } else {
            format!("{:MARGIN$} │", "")
        };
        out += &format!("{}{}\n", paint(DIM, margin), marks.concat().trim_end());
    }

    let margin = " ".repeat(MARGIN);
    let rule = "─".repeat(width);
    let left = smallest.to_string();
    let right = format!("{label} = {largest}");
    let right_width = width.saturating_sub(left.len());
    out + &paint(DIM, format!("{margin} └{rule}\n{margin}  {left}{right:>right_width$}")) + "\n"
}

/// The rows of the plot, from the bottom up. A cell that two series share gets a `*`.
fn place_marks<'a>(series: &'a [Series], size_axis: &Axis, time_axis: &Axis) -> Vec<Vec<&'a str>> {
    let mut rows = vec![vec![" "; size_axis.cells]; time_axis.cells];
    for Series { mark, points } in series {
        for &(size, time) in *points {
            let row = time_axis.cell_of(positive_seconds(time));
            let cell = &mut rows[row][size_axis.cell_of(size as f64)];
            *cell = if *cell == " " || cell == mark { mark } else { "*" };
        }
    }
    rows
}
