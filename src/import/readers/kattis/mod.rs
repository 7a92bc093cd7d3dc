//! A Kattis/ICPC problem package, legacy or 2025-09. Real packages mix the two formats, so both
//! spellings of everything are read.

mod cases;
mod limits;
mod programs;
mod rules;
mod scoring;
mod statements;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};

use super::programs::{Constants, ProgramReader};
use super::yaml::{self, number, words};
use crate::files::child;
use crate::import::package::Package;
use crate::import::paths::children;
use crate::model::Role;
use crate::workspace::Config;

const DEFAULT_PASSES: f64 = 2.0;

pub fn is_package(dir: &Path) -> bool {
    child(dir, "problem.yaml").is_some() || dir.join("data/secret").is_dir()
}

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let metadata = yaml::read_first(dir, &["problem.yaml"], &Constants::default())?;
    ensure!(
        !is_of_kind(&metadata, "submit-answer"),
        "it is a submit-answer problem, which cannot be judged faithfully here"
    );
    let version = words(&metadata["problem_format_version"]);
    let is_legacy = version.first().is_none_or(|version| version.starts_with("legacy"));
    let reader = ProgramReader { root: dir, config, constants: constants(&metadata) };

    let mut package = Package::default();
    statements::add_statements(&mut package, &reader, &metadata["name"])?;
    package.set("protocol", "kattis");
    package.set("compare", "kattis");
    if is_of_kind(&metadata, "multi-pass") {
        let passes = number(&metadata["limits"]["validation_passes"]).unwrap_or(DEFAULT_PASSES);
        package.set("passes", passes as i64);
    }
    let validators = output_validators(dir, &metadata, is_legacy);
    if is_of_kind(&metadata, "interactive") {
        package.set("interactive", true);
        programs::add_validator(&mut package, &reader, Role::Interactor, &validators)?;
    } else if is_of_kind(&metadata, "custom")
        || is_of_kind(&metadata, "multi-pass")
        || !validators.is_empty()
    {
        programs::add_validator(&mut package, &reader, Role::Checker, &validators)?;
    }
    programs::add_included(&mut package, &reader)?;
    let data = cases::add_cases(&mut package, &reader, words(&metadata["validator_flags"]))?;

    let mut has_subtasks = false;
    if is_of_kind(&metadata, "scoring") || is_of_kind(&metadata, "score") {
        let problem = scoring::ScoringFacts {
            data: &data,
            is_legacy,
            has_scoring_validator: is_of_kind(&metadata, "score"),
            has_validator: !validators.is_empty(),
            is_minimised: ["scoring", "grading"]
                .iter()
                .any(|key| metadata[key]["objective"] == "min"),
        };
        has_subtasks = scoring::add_scoring(&mut package, &problem);
    }
    let submissions = submissions::add_submissions(&mut package, &reader, has_subtasks)?;
    limits::set_limits(&mut package, dir, &metadata["limits"], is_legacy, &submissions);
    Ok(package)
}

/// The legacy format gives some kinds of problem under `validation`.
fn is_of_kind(metadata: &Value, kind: &str) -> bool {
    ["type", "validation"]
        .iter()
        .flat_map(|key| words(&metadata[key]))
        .any(|word| word.eq_ignore_ascii_case(kind))
}

/// A text writes a constant as `{{name}}`, and one of its variants as `{{name.variant}}`.
fn constants(metadata: &Value) -> Constants {
    let mut constants = Vec::new();
    for (name, definition) in metadata["constants"].as_object().into_iter().flatten() {
        let variants =
            if definition.is_object() { definition } else { &json!({"value": definition}) };
        for (variant, value) in variants.as_object().into_iter().flatten() {
            let text = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            if variant == "value" {
                constants.push((["{{", name, "}}"].concat(), text.clone()));
            }
            constants.push((["{{", name, ".", variant, "}}"].concat(), text));
        }
    }
    Constants(constants)
}

fn output_validators(dir: &Path, metadata: &Value, is_legacy: bool) -> Vec<PathBuf> {
    if let Some(program) = child(dir, "output_validator") {
        return vec![program];
    }
    let asks_for_one = is_of_kind(metadata, "custom") || is_of_kind(metadata, "interactive");
    // A legacy package may keep validators that it does not use.
    if is_legacy && !asks_for_one {
        return Vec::new();
    }
    children(&dir.join("output_validators"))
}
