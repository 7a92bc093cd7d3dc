//! The limits, and how to derive the time limit where the package states none.

use std::path::Path;

use serde_json::Value;
use toml_edit::{Array, value};

use super::submissions::Submission;
use crate::files;
use crate::import::package::{Package, number_value};
use crate::import::readers::yaml::number;
use crate::model::units::MB;

/// What Kattis allows where a package does not say. Legacy ones were verified with problemtools's.
const DEFAULT_MEMORY_MB: f64 = 2048.0;
const LEGACY_MEMORY_MB: f64 = 1024.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const MOST_VALIDATION_SECONDS: f64 = 600.0;
const LEGACY_FACTOR: f64 = 5.0;
const FACTOR: f64 = 2.0;

pub fn set_limits(
    package: &mut Package,
    dir: &Path,
    limits: &Value,
    is_legacy: bool,
    submissions: &[Submission],
) {
    let seconds = number(&limits["time_limit"])
        .or_else(|| problemtools_time_limit(dir))
        .or_else(|| domjudge_time_limit(dir));
    let counts =
        |each: &&Submission| if is_legacy { each.is_accepted } else { each.bounds_the_time_limit };
    let measured: Array = submissions.iter().filter(counts).map(|each| &each.file).collect();
    if seconds.is_some() || measured.is_empty() {
        package.set_time_limit(seconds);
    } else {
        let stated = number(&limits["time_multiplier"])
            .or(number(&limits["time_multipliers"]["ac_to_time_limit"]));
        let factor = stated.unwrap_or(if is_legacy { LEGACY_FACTOR } else { FACTOR });
        let table = package.table("derive_time_limit");
        table["solutions"] = value(measured);
        table["factor"] = value(number_value(factor.clamp(0.1, 100.0)));
        if let Some(seconds) = number(&limits["time_resolution"]) {
            table["resolution"] = value(format!("{seconds}s"));
        }
    }

    let usual_mb = if is_legacy { LEGACY_MEMORY_MB } else { DEFAULT_MEMORY_MB };
    let memory_mb = number(&limits["memory"]).unwrap_or(usual_mb);
    package.set_memory_limit(Some(memory_mb * MB as f64));
    if let Some(output_mb) = number(&limits["output"]) {
        package.set("output_limit", format!("{output_mb}MB"));
    }
    let validation = number(&limits["validation_time"]).unwrap_or(DEFAULT_VALIDATION_SECONDS);
    package.set("helper_time_limit", format!("{}s", validation.min(MOST_VALIDATION_SECONDS)));
}

fn problemtools_time_limit(dir: &Path) -> Option<f64> {
    files::read_text(&dir.join(".timelimit")).ok()?.trim().parse().ok()
}

fn domjudge_time_limit(dir: &Path) -> Option<f64> {
    let text = files::read_text(&dir.join("domjudge-problem.ini")).ok()?;
    let mut values = text.lines().filter_map(|line| line.strip_prefix("timelimit"));
    values.find_map(|value| value.trim_matches([' ', '=', '\'', '"']).parse().ok())
}
