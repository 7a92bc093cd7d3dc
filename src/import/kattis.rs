//! A Kattis/ICPC problem package, legacy or 2025-09. Real ones mix the two, so both spellings are read.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail, ensure};
use serde_json::Value;
use toml_edit::{Array, Item, Table, value};
use walkdir::WalkDir;

use super::Package;
use super::package::{Content, NewCase, child, children};
use super::programs::{ANY_FAILURE, Programs, ROLES, do_without, is_header};
use crate::files::{self, shown};
use crate::model::Source;
use crate::model::units::MB;
use crate::text::words::list;
use crate::workspace::{Config, is_litter};

/// What Kattis allows where a package does not say.
const DEFAULT_MEMORY_MB: f64 = 2048.0;
const DEFAULT_VALIDATION_SECONDS: f64 = 60.0;
const DEEPEST_GROUP: usize = 16;

pub fn is_package(dir: &Path) -> bool {
    child(dir, "problem.yaml").is_some() || dir.join("data/secret").is_dir()
}

/// The first of these files that exists; null where none does.
fn yaml(dir: &Path, names: &[&str]) -> Result<Value> {
    let Some(path) = names.iter().find_map(|name| child(dir, name)) else { return Ok(Value::Null) };
    yaml_at(&path)
}

fn yaml_at(path: &Path) -> Result<Value> {
    let document: Option<Value> = serde_saphyr::from_str(&files::read_text(path)?)
        .map_err(|flaw| anyhow!("{} is not valid YAML: {flaw}", shown(path)))?;
    Ok(document.unwrap_or_default())
}

/// From a text, or from a list.
fn words(value: &Value) -> Vec<String> {
    match value {
        Value::Null => Vec::new(),
        Value::String(text) => text.split_whitespace().map(str::to_owned).collect(),
        Value::Array(items) => items.iter().flat_map(words).collect(),
        other => vec![other.to_string()],
    }
}

fn number(value: &Value) -> Option<f64> {
    value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())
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
        package
            .notes
            .push("it is a scoring problem; here a case only passes or fails, and no score is computed".to_owned());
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
    let is_legacy = words(&meta["problem_format_version"]).first().is_none_or(|version| version.starts_with("legacy"));
    let validators = match child(dir, "output_validator") {
        Some(program) => vec![program],
        None if is("custom") || is("interactive") || !is_legacy => children(&dir.join("output_validators")),
        None => Vec::new(),
    };
    if is("interactive") {
        package.set("interactive", true);
    }
    if is("custom") || is("interactive") || !validators.is_empty() {
        add_validator(&mut package, &programs, if is("interactive") { "interactor" } else { "checker" }, &validators)?;
    }

    let mut groups = Groups {
        package: &mut package,
        base: words(&meta["validator_flags"]),
        tables: Table::new(),
        left_out: Vec::new(),
    };
    groups.read(&dir.join("data"), "", &[])?;
    let Groups { tables, left_out, .. } = groups;
    if !left_out.is_empty() {
        package.notes.push(format!(
            "left out, as they need arguments or extra files, or have no answer: {}",
            list(&left_out, 5)
        ));
    }
    ensure!(
        !package.cases.is_empty(),
        "it has no cases that can be judged in data/sample or data/secret; if they are generated, generate them first"
    );
    add_submissions(&mut package, &programs, dir)?;
    if !tables.is_empty() {
        package.settings["group"] = Item::Table(tables);
    }
    Ok(package)
}

/// Its title, limits and statement.
fn describe(package: &mut Package, dir: &Path, meta: &Value) {
    let name = &meta["name"];
    if let Some(title) = name.as_str().or(name["en"].as_str()).or_else(|| name.as_object()?.values().next()?.as_str()) {
        package.set("title", title);
    }
    let limits = &meta["limits"];
    let text = |name| files::read_text(&dir.join(name)).ok();
    let of_problemtools = || text(".timelimit")?.trim().parse().ok();
    let of_domjudge = || {
        text("domjudge-problem.ini")?
            .lines()
            .find_map(|line| line.strip_prefix("timelimit")?.trim_matches([' ', '=', '\'', '"']).parse().ok())
    };
    package.set_time_limit(number(&limits["time_limit"]).or_else(of_problemtools).or_else(of_domjudge));
    package.set_memory_limit(number(&limits["memory"]).unwrap_or(DEFAULT_MEMORY_MB) * MB as f64);
    if let Some(megabytes) = number(&limits["output"]) {
        package.set("output_limit", format!("{megabytes}MB"));
    }
    package.set(
        "helper_time_limit",
        format!("{}s", number(&limits["validation_time"]).unwrap_or(DEFAULT_VALIDATION_SECONDS).min(600.0)),
    );
    let places = ["statement", "problem_statement"].map(|folder| {
        ["problem.en.md", "problem.md", "problem.en.tex", "problem.tex"].map(|file| dir.join(folder).join(file))
    });
    if let Some(path) = places.into_iter().flatten().find(|path| path.is_file()) {
        package.files.push((format!("statement.{}", files::extension_of(&path)), Content::File(path)));
    }
}

/// A program's main source, and its other files by their paths from that one's folder.
type Program = (Source, Vec<(String, PathBuf)>);

/// A program is a file or a folder. The error says why it cannot be built here.
fn program(programs: &Programs, path: &Path) -> Result<Program, &'static str> {
    let walk = WalkDir::new(path)
        .max_depth(DEEPEST_GROUP)
        .into_iter()
        .filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()));
    let all: Vec<_> = walk.flatten().map(walkdir::DirEntry::into_path).filter(|path| path.is_file()).collect();
    if all.iter().any(|path| ["build", "run"].contains(&&*files::name_of(path))) {
        return Err("it has a build or run script");
    }
    let sources: Vec<_> = all.iter().filter_map(|path| programs.source(path)).collect();
    let is_entry = |source: &&Source| ["main.py", "__main__.py", "main.rs"].contains(&&*files::name_of(&source.path));
    let main = match &sources[..] {
        [] => return Err("its language is not known"),
        [only] => only,
        several => several.iter().find(is_entry).ok_or("it is made of several sources")?,
    };
    let folder = main.path.parent().unwrap_or(path);
    let is_needed = |path: &&PathBuf| **path != main.path && (is_header(path) || programs.source(path).is_some());
    let beside = |path: &PathBuf| Some((path.strip_prefix(folder).ok()?.to_str()?.to_owned(), path.clone()));
    Ok((main.clone(), all.iter().filter(is_needed).filter_map(beside).collect()))
}

fn add_validator(package: &mut Package, programs: &Programs, role: &str, validators: &[PathBuf]) -> Result<()> {
    let is_role =
        |(_, path): &(String, PathBuf)| !is_header(path) && ROLES.contains(&&*files::stem_of(path).to_lowercase());
    let (headers, programs_only): (Vec<_>, Vec<_>) = validators.iter().partition(|path| is_header(path));
    let found = match programs_only[..] {
        [] => Err("the package lacks it"),
        [only] => program(programs, only),
        _ => Err("the package has several"),
    };
    match found {
        Ok((_, companions)) if companions.iter().any(is_role) => {
            do_without(package, role, "one of its modules has a name that means something else here")
        }
        Ok((source, mut companions)) => {
            companions.extend(headers.into_iter().map(|path| (files::name_of(path), path.clone())));
            programs.add_helper(package, role, &source, &companions)?;
        }
        Err(reason) => do_without(package, role, reason),
    }
    Ok(())
}

/// Walks `data/`, where a folder hands its validator flags down.
struct Groups<'a> {
    package: &'a mut Package,
    /// The problem's own flags, which come before a group's.
    base: Vec<String>,
    tables: Table,
    left_out: Vec<String>,
}

impl Groups<'_> {
    /// `name` is the folder's path from `data/`.
    fn read(&mut self, dir: &Path, name: &str, inherited: &[String]) -> Result<()> {
        ensure!(
            name.matches('/').count() < DEEPEST_GROUP,
            "{} is nested too deeply, or a link leads round in a circle",
            shown(dir)
        );
        let config = yaml(dir, &["test_group.yaml", "testdata.yaml"])?;
        if !words(&config["args"]).is_empty() {
            self.left_out.push(if name.is_empty() { "all" } else { name }.to_owned());
            return Ok(());
        }
        let (flags, before) = (self.flags(&config, name, inherited), self.package.cases.len());
        for path in children(dir) {
            let below = |own: String| if name.is_empty() { own } else { format!("{name}/{own}") };
            let extension = files::extension_of(&path);
            if path.is_dir()
                && extension != "files"
                && (!name.is_empty() || ["sample", "secret"].contains(&&*files::name_of(&path).to_lowercase()))
            {
                self.read(&path, &below(files::name_of(&path)), &flags)?;
            } else if extension == "in" && !name.is_empty() {
                self.read_case(&path, below(files::stem_of(&path)), &flags)?;
            }
        }
        if self.package.cases.len() == before {
            self.tables.remove(&glob::Pattern::escape(name));
        }
        Ok(())
    }

    fn read_case(&mut self, input: &Path, name: String, inherited: &[String]) -> Result<()> {
        let beside = |extension: &str| {
            [extension, &extension.to_uppercase()]
                .map(|extension| input.with_extension(extension))
                .into_iter()
                .find(|path| path.exists())
        };
        let config = beside("yaml").map(|path| yaml_at(&path)).transpose()?.unwrap_or_default();
        let (answer, is_interactive) = (beside("ans"), self.package.settings.contains_key("interactive"));
        if beside("files").is_some() || !words(&config["args"]).is_empty() || (answer.is_none() && !is_interactive) {
            self.left_out.push(name);
            return Ok(());
        }
        self.flags(&config, &name, inherited);
        self.package.cases.push(NewCase {
            name,
            input: Content::File(input.to_owned()),
            answer: answer.map(Content::File),
            doubt: None,
        });
        Ok(())
    }

    /// The flags that hold for a group or a case, which are written down where they are new.
    fn flags(&mut self, config: &Value, name: &str, inherited: &[String]) -> Vec<String> {
        let own = ["output_validator_args", "output_validator_flags"].iter().find_map(|key| config.get(key)).map(words);
        let flags = own.unwrap_or_else(|| inherited.to_vec());
        let all: Array = self.base.iter().chain(&flags).collect();
        if name.is_empty() && !all.is_empty() {
            self.package.set("validator_flags", all);
        } else if flags != inherited {
            self.tables.set_implicit(true);
            self.tables[&glob::Pattern::escape(name)] =
                Item::Table(Table::from_iter([("validator_flags", value(all))]));
        }
        flags
    }
}

fn add_submissions(package: &mut Package, programs: &Programs, dir: &Path) -> Result<()> {
    if !children(&dir.join("include")).is_empty() {
        package
            .notes
            .push("its judge adds the files in include/ to every submission; that is not done here".to_owned());
    }
    let (rules, mut left_out) = (yaml(&dir.join("submissions"), &["submissions.yaml"])?, Vec::new());
    let mut folders = children(&dir.join("submissions"));
    // The accepted ones get the plain names.
    folders.sort_by_key(|folder| !folder.ends_with("accepted"));
    for path in folders.iter().flat_map(|folder| children(folder)) {
        let folder = files::name_of(path.parent().unwrap_or(&path));
        let relative = format!("{folder}/{}", files::name_of(&path));
        let directive = directive(&folder, &relative, &rules);
        let added = match program(programs, &path) {
            Ok((source, companions)) if companions.is_empty() => programs
                .add_solution(package, &files::stem_of(&path), &source, directive.as_deref())?
                .ok_or("its verdict cannot be marked"),
            Ok(_) => Err("it is made of several files"),
            Err(reason) => Err(reason),
        };
        match added {
            Ok(file)
                if directive.is_none()
                    && package.text("reference").is_none_or(|slow| slow.ends_with(".py") && !file.ends_with(".py")) =>
            {
                package.set("reference", file)
            }
            Ok(_) => {}
            Err(reason) => left_out.push(format!("{relative} ({reason})")),
        }
    }
    package.notes.extend((!left_out.is_empty()).then(|| format!("submissions left out: {}", list(&left_out, 8))));
    Ok(())
}

/// What follows `judge:` in a submission; `None` for one that must pass. Kattis counts MLE as a crash.
fn directive(folder: &str, path: &str, rules: &Value) -> Option<String> {
    let applies = |pattern: &str| {
        glob::Pattern::new(pattern).is_ok_and(|pattern| pattern.matches(path) || pattern.matches(folder))
    };
    let rule = |key: &str| {
        rules
            .as_object()?
            .iter()
            .rev()
            .filter(|(pattern, _)| applies(pattern))
            .find_map(|(_, rule)| rule.get(key))
            .map(words)
    };
    let (required, permitted) = (rule("required"), rule("permitted"));
    let is_only = |verdicts: &Option<Vec<String>>| verdicts.as_ref().is_some_and(|verdicts| verdicts == &["AC"]);
    Some(match (required.filter(|verdicts| !verdicts.iter().any(|verdict| verdict == "AC")), folder) {
        (Some(verdicts), _)
            if !verdicts.is_empty() && verdicts.iter().all(|verdict| ["WA", "TLE", "RTE"].contains(&&**verdict)) =>
        {
            format!("expect {}", verdicts.join(" or ").replace("RTE", "RE or MLE"))
        }
        _ if is_only(&permitted) || (folder == "accepted" && permitted.is_none()) => return None,
        (_, "wrong_answer") => "expect WA".to_owned(),
        (_, "time_limit_exceeded") => "expect TLE".to_owned(),
        (_, "run_time_error") => "expect RE or MLE".to_owned(),
        (_, "brute_force") => "expect TLE or RE or MLE".to_owned(),
        (_, "rejected") => ANY_FAILURE.to_owned(),
        _ => "skip, as its package asks no one verdict of it".to_owned(),
    })
}
