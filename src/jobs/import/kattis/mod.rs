//! A Kattis/ICPC problem package, legacy or 2025-09. Real ones mix the two, so both spellings are read.

mod cases;
mod programs;
mod yaml;

use std::path::Path;

use anyhow::{Result, bail};
use serde_json::Value;
use toml_edit::Item;

use super::package::{Content, Package, child, children};
use super::programs::Programs;
use crate::files;
use crate::model::units::MB;
use crate::workspace::Config;
use programs::{add_submissions, add_validator};
use yaml::{number, words, yaml};

/// What Kattis allows where a package does not say.
const DEFAULT_MEMORY_MB: f64 = 2048.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const DEEPEST: usize = 16;

pub fn is_package(dir: &Path) -> bool {
    child(dir, "problem.yaml").is_some() || dir.join("data/secret").is_dir()
}

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let meta = yaml(dir, &["problem.yaml"])?;
    let kinds = [words(&meta["type"]), words(&meta["validation"])].concat();
    let is = |kind: &str| kinds.iter().any(|word| word == kind);
    if let Some(kind) = ["multi-pass", "submit-answer"].into_iter().find(|kind| is(kind)) {
        bail!("it is a {kind} problem, which cannot be judged faithfully here");
    }
    let mut package = Package::default();
    if is("scoring") || is("score") {
        package.notes.push(
            "it is a scoring problem; here a case only passes or fails, and no score is computed"
                .to_owned(),
        );
    }
    describe(&mut package, dir, &meta);
    package.set("protocol", "kattis");
    package.set("compare", "kattis");

    let constants = meta["constants"].as_object().into_iter().flatten();
    let constants = constants.map(|(name, constant)| {
        (format!("{{{{{name}}}}}"), words(constant.get("value").unwrap_or(constant)).join(" "))
    });
    let programs = Programs { root: dir, config, constants: constants.collect() };
    // A legacy package may keep validators that it does not use.
    let is_legacy = words(&meta["problem_format_version"])
        .first()
        .is_none_or(|version| version.starts_with("legacy"));
    let validators = match child(dir, "output_validator") {
        Some(program) => vec![program],
        None if is("custom") || is("interactive") || !is_legacy => {
            children(&dir.join("output_validators"))
        }
        None => Vec::new(),
    };
    if is("interactive") {
        package.set("interactive", true);
    }
    if is("custom") || is("interactive") || !validators.is_empty() {
        add_validator(
            &mut package,
            &programs,
            if is("interactive") { "interactor" } else { "checker" },
            &validators,
        )?;
    }

    let groups = cases::add_cases(&mut package, dir, words(&meta["validator_flags"]))?;
    add_submissions(&mut package, &programs, dir)?;
    if !groups.is_empty() {
        package.settings["group"] = Item::Table(groups);
    }
    Ok(package)
}

/// Its title, limits and statement.
fn describe(package: &mut Package, dir: &Path, meta: &Value) {
    let name = &meta["name"];
    if let Some(title) = name
        .as_str()
        .or(name["en"].as_str())
        .or_else(|| name.as_object()?.values().next()?.as_str())
    {
        package.set("title", title);
    }
    let limits = &meta["limits"];
    let text = |name| files::read_text(&dir.join(name)).ok();
    let of_problemtools = || text(".timelimit")?.trim().parse().ok();
    let of_domjudge = || {
        text("domjudge-problem.ini")?.lines().find_map(|line| {
            line.strip_prefix("timelimit")?.trim_matches([' ', '=', '\'', '"']).parse().ok()
        })
    };
    package.set_time_limit(
        number(&limits["time_limit"]).or_else(of_problemtools).or_else(of_domjudge),
    );
    package.set_memory_limit(number(&limits["memory"]).unwrap_or(DEFAULT_MEMORY_MB) * MB as f64);
    if let Some(megabytes) = number(&limits["output"]) {
        package.set("output_limit", format!("{megabytes}MB"));
    }
    package.set(
        "helper_time_limit",
        format!(
            "{}s",
            number(&limits["validation_time"]).unwrap_or(DEFAULT_VALIDATION_SECONDS).min(600.0)
        ),
    );
    let places = ["statement", "problem_statement"].map(|folder| {
        ["problem.en.md", "problem.md", "problem.en.tex", "problem.tex"]
            .map(|file| dir.join(folder).join(file))
    });
    if let Some(path) = places.into_iter().flatten().find(|path| path.is_file()) {
        package
            .files
            .push((format!("statement.{}", files::extension_of(&path)), Content::File(path)));
    }
}
