//! A Polygon package, as its problem.xml describes it.

mod cases;
mod programs;
mod xml;

use std::path::Path;

use anyhow::{Context, Result};

use super::programs::ProgramReader;
use crate::files::{self, child};
use crate::import::package::{Content, Package};
use crate::import::paths::children;
use crate::import::slug::slug;
use crate::text::words::list;
use crate::workspace::Config;
use xml::{Element, find, find_all, find_preferring, text_at};

/// Generators of large tests are seldom written for speed.
const HELPER_TIME_LIMIT: &str = "60s";

pub fn is_package(dir: &Path) -> bool {
    child(dir, "problem.xml").is_some()
}

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let text = files::read_text(&child(dir, "problem.xml").unwrap_or_default())?;
    let document = xml::parse(&text)?;
    let problem = document.root_element();
    let judging = find(problem, "judging")
        .context("its problem.xml has no <judging>; is it from Polygon?")?;
    let name = slug(problem.attribute("short-name").unwrap_or_default());
    let mut package = Package { name, ..Package::default() };
    if let Some(title) = title(problem) {
        package.set("title", title);
    }
    let testset = choose_testset(&mut package, judging)?;
    set_limits(&mut package, testset);
    package.set("protocol", "testlib");
    let is_interactive = find(problem, "assets/interactor").is_some();
    if is_interactive {
        package.set("interactive", true);
    } else {
        set_stream_files(&mut package, judging)?;
    }

    if let Some(passes) = judging
        .attribute("run-count")
        .and_then(|count| count.parse::<i64>().ok())
        .filter(|count| *count > 1)
    {
        package.set("passes", passes);
    }
    let is_in_percent = |element: Element| {
        element.attribute("treat-points-from-checker-as-percent") == Some("true")
    };
    if is_in_percent(judging) || is_in_percent(testset) {
        package.set("checker_points", "percent");
    }

    let reader = ProgramReader::new(dir, config);
    programs::add_helpers(&mut package, &reader, problem)?;
    programs::add_graders(&mut package, &reader, problem)?;
    programs::add_solutions(&mut package, &reader, problem)?;
    let tests = cases::add_cases(&mut package, &reader, problem, testset)?;
    if package.settings.contains_key("generate") {
        package.set("helper_time_limit", HELPER_TIME_LIMIT);
    }
    cases::add_groups(&mut package, testset, &tests, &programs::argument_keys(&reader, problem));
    add_statements(&mut package, dir);
    Ok(package)
}

/// The English one, or else the first, is the problem's own.
fn add_statements(package: &mut Package, dir: &Path) {
    let found = |(folder, file): (&str, &str)| {
        let paths = children(&dir.join(folder)).into_iter().map(|language| language.join(file));
        Some(paths.filter(|path| path.is_file()).collect::<Vec<_>>())
            .filter(|paths| !paths.is_empty())
    };
    let places = [("statements", "problem.tex"), ("statement-sections", "legend.tex")];
    let mut paths = places.into_iter().find_map(found).unwrap_or_default();
    let language_of = |path: &Path| files::name_of(&path.with_file_name(""));
    paths.sort_by_key(|path| language_of(path) != "english");
    for (at, path) in paths.into_iter().enumerate() {
        let name = if at == 0 {
            "statement.tex".to_owned()
        } else {
            format!("statement.{}.tex", language_of(&path))
        };
        package.add_file(name, Content::File(path));
    }
}

fn title(problem: Element<'_>) -> Option<&str> {
    find_preferring(problem, "names/name", "language", "english")?.attribute("value")
}

fn choose_testset<'a>(package: &mut Package, judging: Element<'a>) -> Result<Element<'a>> {
    let chosen = find_preferring(judging, "testset", "name", "tests")
        .context("its problem.xml has no <testset>")?;
    let others = find_all(judging, "testset").into_iter().filter(|testset| *testset != chosen);
    let names: Vec<_> = others.filter_map(|testset| testset.attribute("name")).collect();
    if !names.is_empty() {
        package.note(format!("its other test sets are left out: {}", list(&names, 5)));
    }
    Ok(chosen)
}

fn set_limits(package: &mut Package, testset: Element) {
    let number_at = |path| text_at(testset, path)?.parse::<f64>().ok();
    package.set_time_limit(number_at("time-limit").map(|milliseconds| milliseconds / 1000.0));
    package.set_memory_limit(number_at("memory-limit"));
}

fn set_stream_files(package: &mut Package, judging: Element) -> Result<()> {
    let streams = [("input_file", "input-file", "stdin"), ("output_file", "output-file", "stdout")];
    for (key, attribute, standard) in streams {
        let name = judging.attribute(attribute).unwrap_or_default();
        if !name.is_empty() && name != standard {
            package.set_stream_file(key, name)?;
        }
    }
    Ok(())
}
