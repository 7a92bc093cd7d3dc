//! A compiler's warnings, a line each.

use serde::Serialize;

use super::case::CaseView;
use super::style::{DIM, paint};
use crate::files;
use crate::model::Warning;
use crate::text::escape;

const MOST_SHOWN: usize = 3;

/// The first few that point to a bug, or all of them.
pub fn section(view: &CaseView, warnings: &[Warning], shows_all: bool) -> String {
    let likely_bugs = warnings.iter().filter(|warning| warning.points_to_bug).count();
    let shown = if shows_all { warnings.len() } else { likely_bugs.min(MOST_SHOWN) };
    let mut lines = Vec::new();
    for Warning { path, line, message, .. } in &warnings[..shown] {
        if shows_all {
            lines.push(escape::line(format!("{}:{line}: {message}", files::shown(path))));
        } else {
            let without_flag = message.split(" [-W").next().unwrap_or(message);
            lines.push(escape::clip(
                format!("{}:{line}: {without_flag}", files::name_of(path)),
                view.room(),
            ));
        }
    }
    if likely_bugs > shown {
        lines.push(paint(
            DIM,
            format!("and {} more; `judge test -v` shows all", likely_bugs - shown),
        ));
    }
    if lines.is_empty() { String::new() } else { view.section("warning", &lines) }
}

#[derive(Serialize)]
pub struct WarningRecord {
    file: String,
    line: u32,
    message: String,
    likely_bug: bool,
}

impl From<&Warning> for WarningRecord {
    fn from(warning: &Warning) -> Self {
        Self {
            file: files::shown(&warning.path),
            line: warning.line,
            message: warning.message.clone(),
            likely_bug: warning.points_to_bug,
        }
    }
}
