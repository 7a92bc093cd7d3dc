//! A problem of Library Checker, as its info.toml describes it. Its tests are all generated.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use regex_lite::{Captures, Regex};
use toml_edit::{DocumentMut, Item, Table};

use super::programs::{AskedVerdict, ProgramReader, SupportFile};
use crate::files;
use crate::import::package::{Content, NewFile, Package};
use crate::import::paths::{children, ensure_inside, is_inside};
use crate::import::slug::slug;
use crate::model::Verdict;
use crate::model::units::GB;
use crate::text::regex;
use crate::text::words::list;
use crate::workspace::{Config, file_name};

const MOST_TESTS: i64 = 10_000;

const PARAMS: &str = "params.h";
/// Its tools compile as this, and some solutions use names that later standards have taken.
const STANDARD: &str = "// judge: std c++17\n";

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
    let mut sources = SourceCopier {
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
        let statement = in_english(&String::from_utf8_lossy(&task), &params);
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
fn add_tests(package: &mut Package, sources: &mut SourceCopier, test: &Table) -> Result<()> {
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

fn add_solution(package: &mut Package, sources: &mut SourceCopier, solution: &Table) -> Result<()> {
    let root = sources.reader.root;
    let name = plain_name(solution)?;
    let Some(source) = sources.reader.source(&root.join("sol").join(&name)) else {
        package
            .note(format!("sol/{name} is left out, as it is missing or its language is not known"));
        return Ok(());
    };
    let is_set = |key: &str| solution.get(key).and_then(Item::as_bool) == Some(true);
    let asked = match text_at(solution, "expect").map(str::to_uppercase).as_deref() {
        Some("WA") => AskedVerdict::fail_with(&[Verdict::Wa]),
        Some("TLE") => AskedVerdict::fail_with(&[Verdict::Tle]),
        Some("RE") => AskedVerdict::fail_with(&[Verdict::Re, Verdict::Mle]),
        _ if ["allow_tle", "allow_re", "allow_wa"].into_iter().any(is_set) => {
            AskedVerdict::Unspecified
        }
        _ => AskedVerdict::PASS,
    };
    // Such a solution is only a function, which the grader calls.
    let graders = if is_set("function") { children(&root.join("grader")) } else { Vec::new() };
    let parts: Vec<_> = graders.iter().map(|path| SupportFile::beside_source(path)).collect();
    let first = package.solutions.len();
    if sources
        .reader
        .add_solution(package, &files::stem_of(&source.path), &source, &parts, &asked)?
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

/// Copies C++ sources with the headers that they include.
struct SourceCopier<'a> {
    reader: ProgramReader<'a>,
    /// The text of params.h, which the problem's own tools would write.
    params: String,
    /// The folder with the headers that all problems share.
    common: Option<PathBuf>,
    /// The headers that were not found.
    missing: BTreeSet<String>,
}

fn include_line() -> &'static Regex {
    regex!(r#"(?m)^(\s*#\s*include\s*)"([^"\n]+)""#)
}

impl SourceCopier<'_> {
    /// Puts a program into the problem's folder, where it and its headers keep their places.
    fn add_program(&mut self, package: &mut Package, name: &str) {
        let mut waiting = vec![self.reader.root.join(name)];
        while let Some(path) = waiting.pop() {
            let name = files::name_below(&path, self.reader.root);
            if package.files.iter().all(|file| file.name != name)
                && let Some(text) = self.text_of(&path)
            {
                waiting.extend(self.included_by(&path, &text));
                package.add_file(name, text.into());
            }
        }
    }

    /// Makes the solutions from `first` on stand alone: every header comes to lie beside them.
    fn add_headers_of_solution(
        &mut self,
        package: &mut Package,
        first: usize,
        originals: &[PathBuf],
    ) {
        let mut waiting = Vec::new();
        for (file, path) in package.solutions[first..].iter_mut().zip(originals) {
            if let Content::Bytes(bytes) = &file.content {
                let text = String::from_utf8_lossy(bytes).into_owned();
                waiting.extend(self.included_by(path, &text));
                let is_cpp_main = file.is_main_source() && file.name.ends_with(".cpp");
                let first_line = if is_cpp_main { STANDARD } else { "" };
                file.content = format!("{first_line}{}", flattened(&text)).into();
            }
        }
        let folder =
            package.solutions[first].name.split_once('/').map(|(folder, _)| format!("{folder}/"));
        while let Some(path) = waiting.pop() {
            let name = folder.clone().unwrap_or_default() + &flat_name(&path);
            if package.solutions.iter().all(|file| file.name != name)
                && let Some(text) = self.text_of(&path)
            {
                waiting.extend(self.included_by(&path, &text));
                package.solutions.push(NewFile { name, content: flattened(&text).into() });
            }
        }
    }

    /// Where each header would lie beside the file. One outside the problem's folder is not taken.
    fn included_by(&self, path: &Path, text: &str) -> Vec<PathBuf> {
        let place_of = |found: Captures| {
            let mut place = path.with_file_name("");
            for part in found[2].split('/').filter(|part| !["", "."].contains(part)) {
                if part == ".." {
                    place.pop();
                } else {
                    place.push(part);
                }
            }
            place
        };
        include_line()
            .captures_iter(text)
            .map(place_of)
            .filter(|place| place.starts_with(self.reader.root))
            .collect()
    }

    fn text_of(&mut self, path: &Path) -> Option<String> {
        let name = files::name_of(path);
        if name == PARAMS {
            return Some(self.params.clone());
        }
        let shared =
            self.common.as_ref().map(|dir| dir.join(&name)).filter(|path| !path.is_symlink());
        let found = if is_inside(path, self.reader.root) { Some(path.to_owned()) } else { shared };
        let text = found.and_then(|path| files::read_text(&path).ok());
        if text.is_none() {
            self.missing.insert(name);
        }
        text
    }
}

/// A source that is included must not pass for a solution.
fn flat_name(path: &Path) -> String {
    let is_source = files::extension_of(path) == "cpp";
    files::name_of(path) + if is_source { ".h" } else { "" }
}

fn flattened(text: &str) -> String {
    let beside = |found: &Captures| format!("{}\"{}\"", &found[1], flat_name(found[2].as_ref()));
    include_line().replace_all(text, beside).into_owned()
}

/// task.md is a template for two languages, with placeholders like `@{param.N_MAX}`.
fn in_english(task: &str, params: &[(&str, String)]) -> String {
    let mut is_english = true;
    let mut english = String::new();
    for line in task.lines() {
        match line.trim().strip_prefix("@{lang.") {
            Some(language) => is_english = ["en}", "end}"].contains(&language),
            None if is_english => english += &format!("{line}\n"),
            None => {}
        }
    }
    let fill = |found: &Captures| match (&found[1], &found[2]) {
        ("keyword", word) => word[..1].to_uppercase() + &word[1..],
        ("example", case) => format!("See the case {case}."),
        (_, name) => {
            let param = params.iter().find(|(known, _)| *known == name);
            param.map_or(&found[0], |(_, value)| value).to_owned()
        }
    };
    regex!(r"@\{(keyword|example|param)\.(\w+)\}").replace_all(&english, fill).into_owned()
}
