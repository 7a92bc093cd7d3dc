//! The packages of cargo-compete: a program and a test suite for each problem of a contest.

mod suite;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Item, value};

use super::programs::ProgramReader;
use super::{inferred, own_solution};
use crate::files::{self, shown};
use crate::import::package::Package;
use crate::import::paths::children;
use crate::import::sites::{self, ContestProblem};
use crate::import::slug::slug;
use crate::model::units::GB;
use crate::text::{regex, words_of};
use crate::workspace::Config;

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
        for (key, entry) in
            problems.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
        {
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
    suite::add(&mut package, &suite_path(dir, program, alias), reader.root)?;
    inferred::add_spec(&mut package, "");

    let mut listed = manifest.get("bin").and_then(Item::as_array_of_tables).into_iter().flatten();
    let own = listed.find(|bin| bin.get("name").and_then(Item::as_str) == Some(program));
    let path = own
        .and_then(|bin| bin.get("path")?.as_str())
        .map_or(format!("src/bin/{program}.rs"), str::to_owned);
    own_solution::add(&mut package, reader, &dir.join(&path))?;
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
    let dependencies = manifest.get("dependencies").and_then(Item::as_table_like);
    let mut used = Vec::new();
    for (name, entry) in dependencies.into_iter().flat_map(|table| table.iter()) {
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
