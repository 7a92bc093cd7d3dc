//! A Kattis/ICPC problem package, legacy or 2025-09. Real packages mix the two formats, so both
//! spellings of everything are read.

mod cases;
mod programs;
mod scoring;
mod submissions;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use serde_json::{Value, json};
use toml_edit::{Array, value};

use super::programs::{Constants, ProgramReader};
use super::yaml::{self, number, words};
use crate::files::{self, child};
use crate::import::package::{Package, number_value};
use crate::import::paths::children;
use crate::model::Role;
use crate::model::units::MB;
use crate::text::regex;
use crate::workspace::Config;
use submissions::Submission;

const DEFAULT_PASSES: f64 = 2.0;

/// What Kattis allows where a package does not say. Legacy ones were verified with problemtools's.
const DEFAULT_MEMORY_MB: f64 = 2048.0;
const LEGACY_MEMORY_MB: f64 = 1024.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const MOST_VALIDATION_SECONDS: f64 = 600.0;
const LEGACY_FACTOR: f64 = 5.0;
const FACTOR: f64 = 2.0;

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
    add_statements(&mut package, &reader, &metadata["name"])?;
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
    let undriven = programs::add_included(&mut package, &reader)?;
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
    let submissions = submissions::add_submissions(&mut package, &reader, has_subtasks, &undriven)?;
    set_limits(&mut package, dir, &metadata["limits"], is_legacy, &submissions);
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

/// Where the package states no time limit, the settings say how to derive one.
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

/// The English one, or else the first, is the problem's own. `name` is that of problem.yaml.
pub fn add_statements(package: &mut Package, reader: &ProgramReader, name: &Value) -> Result<()> {
    let paths = ["statement", "problem_statement"]
        .into_iter()
        .flat_map(|folder| children(&reader.root.join(folder)));
    let mut statements = Vec::new();
    for path in paths.filter(|path| path.is_file()) {
        if let Some(found) =
            regex!(r"^problem(?:\.([\w-]+))?\.(md|tex|pdf)$").captures(&files::name_of(&path))
        {
            let language = found.get(1).map_or("en", |language| language.as_str());
            statements.push((language.to_owned(), found[2].to_owned(), path));
        }
    }
    statements.sort_by_key(|(language, extension, _)| {
        (language != "en", extension != "md", extension == "pdf")
    });

    let in_statement = || {
        let mut texts = statements.iter().flat_map(|(_, _, path)| files::read_text(path));
        texts.find_map(|text| {
            Some(regex!(r"(?m)^[^%\n]*\\problemname\{(.+)\}").captures(&text)?[1].trim().to_owned())
        })
    };
    if let Some(title) = stated_title(name).map(str::to_owned).or_else(in_statement) {
        package.set("title", title);
    }
    for (at, (language, extension, path)) in statements.iter().enumerate() {
        let name = if at == 0 {
            format!("statement.{extension}")
        } else {
            format!("statement.{language}.{extension}")
        };
        package.add_file(name, reader.content(path)?);
    }
    Ok(())
}

/// A name is one text, or one text for each language.
fn stated_title(name: &Value) -> Option<&str> {
    match name {
        Value::Object(by_language) => {
            name["en"].as_str().or_else(|| by_language.values().next()?.as_str())
        }
        _ => name.as_str(),
    }
}
