//! A test suite of cargo-compete, which is a YAML file.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;
use serde_json::Value;

use crate::files;
use crate::import::content::Content;
use crate::import::package::Package;
use crate::import::paths::is_inside;
use crate::import::readers::programs::{Constants, leave_out_helper};
use crate::import::readers::{inferred, yaml};
use crate::import::slug::slug;
use crate::model::Role;
use crate::model::units::parse_duration;
use crate::workspace::tolerance_value;

#[derive(Default, Deserialize)]
#[serde(default)]
struct Suite {
    r#type: Value,
    timelimit: Value,
    r#match: Value,
    cases: Option<Vec<SuiteCase>>,
    extend: Value,
}

/// These are read as texts, as YAML would make a truth value of `Yes` and a number of `007`.
#[derive(Deserialize)]
struct SuiteCase {
    r#in: Option<String>,
    out: Option<String>,
}

pub fn add(package: &mut Package, path: &Path, root: &Path) -> Result<()> {
    if !is_inside(path, root) {
        package.note(format!("it has no cases, as {} is missing", files::name_below(path, root)));
        return Ok(());
    }
    let suite: Suite = yaml::read(path, &Constants::default())?;
    let parts = yaml::words(&suite.timelimit);
    let time: Option<Duration> = parts.iter().map(|part| parse_duration(part).ok()).sum();
    package.set_time_limit(time.map(|time| time.as_secs_f64()));
    if suite.r#type == "Interactive" {
        package.set("interactive", true);
        package.note(inferred::NEEDS_AN_INTERACTOR);
    }
    set_comparison(package, &suite.r#match);
    for case in suite.cases.unwrap_or_default() {
        let name = format!("sample-{}", package.cases.len() + 1);
        package.add_case(name, case.r#in.unwrap_or_default().into(), case.out.map(Content::from));
    }
    for extension in suite.extend.as_array().into_iter().flatten() {
        if extension["type"] == "Text" {
            add_files(package, extension, &path.with_file_name(""));
        } else {
            package.note("the system tests that cargo-compete downloads are not taken");
        }
    }
    Ok(())
}

fn set_comparison(package: &mut Package, rule: &Value) {
    if let Some(float) = rule.get("Float") {
        for (key, own_key) in
            [("abs_tolerance", "absolute_error"), ("rel_tolerance", "relative_error")]
        {
            if let Some(bound) = yaml::number(&float[own_key]) {
                package.set(key, tolerance_value(bound));
            }
        }
        package.set("compare", "tokens");
    } else if rule.get("Checker").is_some() {
        leave_out_helper(package, Role::Checker, "it is a shell command");
    } else if rule == "SplitWhitespace" {
        package.set("compare", "tokens");
    } else {
        package.set("compare", if rule == "Exact" { "exact" } else { "lines" });
    }
}

/// An input and an answer belong together if their files have one stem.
fn add_files(package: &mut Package, extension: &Value, suite_dir: &Path) {
    let Ok(dir) = files::real_path(suite_dir.join(extension["path"].as_str().unwrap_or_default()))
    else {
        return;
    };
    let matching = |key: &str| -> Vec<_> {
        let Some(pattern) = extension[key].as_str() else { return Vec::new() };
        let pattern = format!(
            "{}/{}",
            glob::Pattern::escape(&files::with_slashes(&dir)),
            pattern.trim_start_matches('/')
        );
        glob::glob(&pattern).into_iter().flatten().flatten().collect()
    };
    let answers = matching("out");
    for input in matching("in") {
        let answer = answers.iter().find(|answer| answer.file_stem() == input.file_stem());
        let name = format!("more/{}-{}", package.cases.len() + 1, slug(&files::stem_of(&input)));
        package.add_case(name, Content::File(input), answer.cloned().map(Content::File));
    }
}
