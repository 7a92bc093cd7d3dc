//! The packages of cargo-compete: a program and a test suite for each problem of a contest.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;
use toml_edit::{DocumentMut, Item, value};

use super::programs::{self, Constants, ProgramReader, leave_out_helper};
use super::{inferred, yaml};
use crate::files::{self, shown};
use crate::import::package::{Content, Package, entries};
use crate::import::paths::{children, is_inside};
use crate::import::sites::{self, ContestProblem};
use crate::import::slug::slug;
use crate::model::Role;
use crate::model::units::{GB, parse_duration};
use crate::text::{regex, words_of};
use crate::workspace::{Config, tolerance_value};

const USUAL_SUITE: &str = "{{ manifest_dir }}/testcases/{{ bin_alias }}.yml";

/// The folder itself, or the packages in it.
pub fn find(dir: &Path) -> Vec<PathBuf> {
    let is_package = |dir: &PathBuf| {
        files::read_text(&dir.join("Cargo.toml"))
            .is_ok_and(|text| text.contains("metadata.cargo-compete"))
    };
    [dir.to_owned()].into_iter().chain(children(dir)).filter(is_package).collect()
}

pub fn read(root: &Path, dirs: &[PathBuf], config: &Config) -> Result<Vec<Package>> {
    let reader = ProgramReader::new(root, config);
    let mut packages = Vec::new();
    for dir in dirs {
        let path = dir.join("Cargo.toml");
        let manifest: DocumentMut =
            files::read_text(&path)?.parse().with_context(|| shown(&path))?;
        let problems = at(manifest.as_item(), &["package", "metadata", "cargo-compete", "bin"]);
        for (key, entry) in entries(problems) {
            packages.push(read_problem(dir, &manifest, key, entry, &reader)?);
        }
    }
    ensure!(!packages.is_empty(), "it lists no problem under [package.metadata.cargo-compete.bin]");
    Ok(packages)
}

fn at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a Item> {
    keys.iter().try_fold(item, |item, key| item.get(key))
}

fn text_at<'a>(item: &'a Item, keys: &[&str]) -> Option<&'a str> {
    at(item, keys)?.as_str()
}

/// The key is the program's name, or in older packages its alias.
fn read_problem(
    dir: &Path,
    manifest: &DocumentMut,
    key: &str,
    entry: &Item,
    reader: &ProgramReader,
) -> Result<Package> {
    let program = text_at(entry, &["name"]).unwrap_or(key);
    let alias = text_at(entry, &["alias"]).unwrap_or(key);
    let mut package = Package { name: slug(program), needs_template: true, ..Package::default() };
    if let Some(url) = text_at(entry, &["problem"]).or(text_at(entry, &["problem", "url"])) {
        package.set("url", url);
        if ContestProblem::of_url(url).is_some() {
            package.name = sites::problem_name(&format!("{}. x", alias.to_uppercase()), "", url);
        }
    }
    // A suite has no memory limit. This is AtCoder's and Library Checker's.
    package.set_memory_limit(Some(GB as f64));
    add_suite(&mut package, &suite_path(dir, program, alias), reader.root)?;
    inferred::add_spec(&mut package, "");

    let mut listed = manifest.get("bin").and_then(Item::as_array_of_tables).into_iter().flatten();
    let own = listed.find(|bin| bin.get("name").and_then(Item::as_str) == Some(program));
    let path = own
        .and_then(|bin| bin.get("path")?.as_str())
        .map_or(format!("src/bin/{program}.rs"), str::to_owned);
    programs::add_own_solution(&mut package, reader, &dir.join(&path))?;
    package.crates =
        crates_used(&files::read_text(&dir.join(path)).unwrap_or_default(), manifest, dir);
    Ok(package)
}

fn suite_path(dir: &Path, program: &str, alias: &str) -> PathBuf {
    let settings = dir
        .ancestors()
        .take(3)
        .find_map(|above| files::read_text(&above.join("compete.toml")).ok());
    let settings = settings.and_then(|text| text.parse::<DocumentMut>().ok()).unwrap_or_default();
    let filled = |template: &str| {
        let fill = |found: &regex_lite::Captures| match &found[1] {
            "manifest_dir" => dir.to_string_lossy().into_owned(),
            "bin_name" => program.to_owned(),
            _ => alias.to_owned(),
        };
        dir.join(&*regex!(r"\{\{\s*(\w+)[^}]*\}\}").replace_all(template, fill))
    };
    let own = text_at(settings.as_item(), &["test-suite"]).map(filled);
    own.filter(|path| path.is_file()).unwrap_or_else(|| filled(USUAL_SUITE))
}

fn crates_used(source: &str, manifest: &DocumentMut, dir: &Path) -> Vec<(String, Item)> {
    let mut used = Vec::new();
    for (name, entry) in entries(manifest.get("dependencies")) {
        // A crate's name in code may lack the `-rs` of its package, as `ac_library` does.
        let in_code = name.trim_end_matches("-rs").replace('-', "_");
        if words_of(source).any(|word| word.trim_end_matches("_rs") == in_code) {
            let mut entry = entry.clone();
            if let Some(path) =
                text_at(&entry, &["path"]).and_then(|path| files::real_path(dir.join(path)).ok())
            {
                entry["path"] = value(&*path.to_string_lossy());
            }
            used.push((name.to_owned(), entry));
        }
    }
    used
}

/// A test suite, which is a YAML file.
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

fn add_suite(package: &mut Package, path: &Path, root: &Path) -> Result<()> {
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
        package.add_sample(case.r#in.unwrap_or_default().into(), case.out.map(Content::from), None);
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
