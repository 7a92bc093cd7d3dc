//! A problem of Library Checker, as its info.toml describes it. Its tests are all generated.

mod sources;
mod statement;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, Table};

use super::programs::{ProgramReader, SupportFile};
use super::requirement::Requirement;
use crate::files;
use crate::import::content::Content;
use crate::import::package::Package;
use crate::import::paths::{children, ensure_inside};
use crate::import::slug::slug;
use crate::model::Verdict;
use crate::model::units::GB;
use crate::text::words::list;
use crate::workspace::{Config, file_name};
use sources::Sources;

const MOST_TESTS: i64 = 10_000;

pub fn is_package(dir: &Path) -> bool {
    dir.join("info.toml").is_file() && dir.join("sol").is_dir()
}

pub fn read(dir: &Path, config: &Config) -> Result<Package> {
    let info: DocumentMut =
        files::read_text(&dir.join("info.toml"))?.parse().context("its info.toml")?;
    let mut package = Package { name: slug(&files::name_of(dir)), ..Package::default() };
    if let Some(title) = text_at(&info, "title") {
        package.set("title", title);
    }
    package.set("url", format!("https://judge.yosupo.jp/problem/{}", files::name_of(dir)));
    let time_limit = info.get("timelimit");
    package.set_time_limit(
        time_limit
            .and_then(|limit| limit.as_float().or(limit.as_integer().map(|whole| whole as f64))),
    );
    package.set_memory_limit(Some(GB as f64));
    package.set("helper_time_limit", "60s");
    package.set("protocol", "testlib");

    let params = params_of(&info);
    let mut sources = Sources {
        reader: ProgramReader::new(dir, config),
        params: params.iter().map(|(name, value)| definition(name, value)).collect(),
        common: dir
            .ancestors()
            .take(3)
            .map(|above| above.join("common"))
            .find(|common| common.is_dir()),
        missing: Default::default(),
    };
    for (role, key) in [("checker", "checker"), ("validator", "verifier")] {
        let name = text_at(&info, key).map_or(format!("{key}.cpp"), str::to_owned);
        ensure!(!name.contains(".."), "its {key} lies outside its folder");
        ensure_inside(&dir.join(&name), dir)?;
        sources.add_program(&mut package, &name);
        package.set(role, name);
    }
    for test in tables(&info, "tests") {
        add_tests(&mut package, &mut sources, test)?;
    }
    if let Some(generator) = generator_for_stress(&info) {
        package.set("generator", format!("gen/{generator}"));
    }
    add_solution(&mut package, &mut sources, &Table::from_iter([("name", "correct.cpp")]))?;
    package.set("reference", "correct.cpp");
    for solution in tables(&info, "solutions") {
        add_solution(&mut package, &mut sources, solution)?;
    }
    if let Ok(task) = sources.reader.read(&dir.join("task.md")) {
        let statement = statement::in_english(&String::from_utf8_lossy(&task), &params);
        package.add_file("statement.md", statement.into());
    }
    ensure!(
        sources.common.is_some() || sources.missing.is_empty(),
        "it needs {} from the folder `common`; import it from where it lies in its repository",
        list(&Vec::from_iter(sources.missing), 3)
    );
    Ok(package)
}

fn text_at<'a>(table: &'a Table, key: &str) -> Option<&'a str> {
    table.get(key)?.as_str()
}

fn tables<'a>(info: &'a Table, key: &str) -> impl Iterator<Item = &'a Table> {
    info.get(key).and_then(Item::as_array_of_tables).into_iter().flatten()
}

/// Each takes a seed, and one of small inputs is of most use.
fn generator_for_stress(info: &Table) -> Option<&str> {
    let with_word = |word: &str| {
        let tests = tables(info, "tests").filter_map(|test| text_at(test, "name"));
        tests.filter(|name| !name.ends_with(".in")).find(|name| name.contains(word))
    };
    with_word("small").or_else(|| with_word("random"))
}

/// Each with its value as C++ writes it.
fn params_of(info: &Table) -> Vec<(&str, String)> {
    let written = |item: &Item| {
        let number = item
            .as_integer()
            .map(|whole| whole.to_string())
            .or(item.as_float().map(|real| format!("{real:?}")));
        number.or(item.as_str().map(|text| format!("{text:?}")))
    };
    let params = info.get("params").and_then(Item::as_table).into_iter().flatten();
    params.filter_map(|(name, item)| Some((name, written(item)?))).collect()
}

fn definition(name: &str, value: &str) -> String {
    let cast = if value.parse::<i64>().is_ok() { "(long long)" } else { "" };
    format!("#define {name} {cast}{value}\n")
}

/// A generator gets the test's number. A name like `example.in` stands for files that are there.
fn add_tests(package: &mut Package, sources: &mut Sources, test: &Table) -> Result<()> {
    let file = plain_name(test)?;
    let count = test.get("number").map_or(Some(1), Item::as_integer);
    let count =
        count.with_context(|| format!("its info.toml: the `number` of {file} is no number"))?;
    ensure!(count <= MOST_TESTS, "{file} has more than {MOST_TESTS} tests");
    let generator = format!("gen/{file}");
    for number in 0..count {
        let name = format!("{}_{number:02}", files::stem_of(file.as_ref()));
        if file.ends_with(".in") {
            let input = sources.reader.root.join(format!("gen/{name}.in"));
            package.add_case(name.clone(), Content::File(input), None);
            package.generate(&name, &[]);
        } else {
            sources.add_program(package, &generator);
            package.generate(&name, &[generator.clone(), number.to_string()]);
        }
    }
    Ok(())
}

fn add_solution(package: &mut Package, sources: &mut Sources, solution: &Table) -> Result<()> {
    let root = sources.reader.root;
    let name = plain_name(solution)?;
    let Some(source) = sources.reader.source(&root.join("sol").join(&name)) else {
        package
            .note(format!("sol/{name} is left out, as it is missing or its language is not known"));
        return Ok(());
    };
    let is_set = |key: &str| solution.get(key).and_then(Item::as_bool) == Some(true);
    let requirement = match text_at(solution, "expect").map(str::to_uppercase).as_deref() {
        Some("WA") => Requirement::fail_with(&[Verdict::Wa]),
        Some("TLE") => Requirement::fail_with(&[Verdict::Tle]),
        Some("RE") => Requirement::fail_with(&[Verdict::Re, Verdict::Mle]),
        _ if ["allow_tle", "allow_re", "allow_wa"].into_iter().any(is_set) => {
            Requirement::Unspecified
        }
        _ => Requirement::PASS,
    };
    // Such a solution is only a function, which the grader calls.
    let graders = if is_set("function") { children(&root.join("grader")) } else { Vec::new() };
    let parts: Vec<_> = graders.iter().map(|path| SupportFile::beside_source(path)).collect();
    let first = package.solutions.len();
    if sources
        .reader
        .add_solution(package, &files::stem_of(&source.path), &source, &parts, &requirement)?
        .is_some()
    {
        sources.add_headers_of_solution(package, first, &[vec![source.path], graders].concat());
    }
    Ok(())
}

fn plain_name(table: &Table) -> Result<String> {
    file_name(text_at(table, "name").unwrap_or_default())
        .map_err(anyhow::Error::msg)
        .context("its info.toml")
}
