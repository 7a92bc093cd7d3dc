//! solutions/Cargo.toml: the judge keeps its `[[bin]]` list, and the user owns the rest.

use std::collections::HashSet;
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, Decor, DocumentMut, Item, RawString, Table, value};

use super::leetcode::RustDialect;
use crate::driver::Dialect;
use crate::files;
use crate::model::Solution;
use crate::text::is_in_word;

/// Makes each Rust solution a binary.
pub fn list_binaries(solutions_dir: &Path, solutions: &[Solution]) -> Result<()> {
    let path = solutions_dir.join("Cargo.toml");
    let mut manifest: DocumentMut = files::read_text(&path)?.parse().with_context(|| {
        format!("{} is not valid TOML, so its [[bin]] list stays as it is", files::shown(&path))
    })?;
    let old: Vec<Table> = match manifest.get("bin").cloned().map(Item::into_array_of_tables) {
        Some(Ok(tables)) => tables.into_iter().collect(),
        _ => Vec::new(),
    };
    let mut new = wanted_list(solutions_dir, solutions, &old);
    let has_target = !new.is_empty() || manifest.contains_key("lib");
    if names_and_paths(&new) == names_and_paths(&old) || !has_target {
        return Ok(());
    }
    if !manifest.contains_key("package") {
        return Ok(());
    }

    let is_kept = |bin: &&Table| new.iter().any(|kept| field(kept, "path") == field(bin, "path"));
    let comments: String = old.iter().filter(|bin| !is_kept(bin)).map(comments_of).collect();
    for bin in &mut new {
        bin.set_position(None);
    }
    // The comments of a removed entry may be about the table above it, so they stay close to that.
    match new.first_mut() {
        _ if comments.is_empty() => {}
        Some(first) => {
            let own = first.decor().prefix().and_then(RawString::as_str).unwrap_or("\n");
            let prefix = format!("{comments}{own}");
            first.decor_mut().set_prefix(prefix);
        }
        None => {
            let trailing = comments + manifest.trailing().as_str().unwrap_or_default();
            manifest.set_trailing(trailing);
        }
    }
    manifest.remove("bin");
    manifest["bin"] = Item::ArrayOfTables(ArrayOfTables::from_iter(new));
    files::replace_text(&path, manifest.to_string())
}

/// The user's own entries, then one for each solution. An entry that was there keeps its keys.
fn wanted_list(solutions_dir: &Path, solutions: &[Solution], old: &[Table]) -> Vec<Table> {
    let paths: Vec<_> = solutions.iter().map(|each| program_path(solutions_dir, each)).collect();
    let is_users = |bin: &&Table| {
        let path = field(bin, "path");
        is_users_own(solutions_dir, path) && !paths.iter().flatten().any(|own| own == path)
    };
    let mut bins: Vec<Table> = old.iter().filter(is_users).cloned().collect();
    let mut taken: HashSet<_> = bins.iter().map(|bin| crate_name(field(bin, "name"))).collect();
    for (solution, path) in solutions.iter().zip(paths) {
        let Some(path) = path else { continue };
        let known = old.iter().find(|bin| field(bin, "path") == path);
        let mut bin = known.cloned().unwrap_or_default();
        set_field(&mut bin, "name", &free_name(&solution.name(), &mut taken));
        set_field(&mut bin, "path", &path);
        bins.push(bin);
    }
    bins
}

/// The path from `solutions_dir` of a solution that Cargo can build.
fn program_path(solutions_dir: &Path, solution: &Solution) -> Option<String> {
    let source = solution.source().filter(|source| source.language.name == "rust")?;
    // Without the judge's driver it is no program.
    if files::read_text(&source.path).is_ok_and(|text| !RustDialect.is_program(&text)) {
        return None;
    }
    let below = source.path.strip_prefix(solutions_dir).ok()?;
    below.to_str().map(|_| files::with_slashes(below))
}

fn free_name(solution: &str, taken: &mut HashSet<String>) -> String {
    let plain = solution.replace(|c| !is_in_word(c), "-");
    let mut name = plain.clone();
    let mut number = 1;
    while !taken.insert(crate_name(&name)) {
        number += 1;
        name = format!("{plain}-{number}");
    }
    name
}

/// Names that come to the same here clash in Cargo, or on a file system that ignores case.
fn crate_name(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// A binary in a place where no solution can be was put on the list by the user.
fn is_users_own(solutions_dir: &Path, path: &str) -> bool {
    let parts: Vec<_> = path.split('/').collect();
    let is_hidden = parts.iter().any(|part| part.starts_with(['_', '.']));
    let is_set_aside = parts.len() > 2 || parts[0] == "lib" || is_hidden;
    path.is_empty() || (is_set_aside && solutions_dir.join(path).is_file())
}

fn names_and_paths(bins: &[Table]) -> HashSet<(&str, &str)> {
    bins.iter().map(|bin| (field(bin, "name"), field(bin, "path"))).collect()
}

fn field<'a>(bin: &'a Table, key: &str) -> &'a str {
    bin.get(key).and_then(Item::as_str).unwrap_or_default()
}

/// Keeps a comment that follows the old value.
fn set_field(bin: &mut Table, key: &str, text: &str) {
    let decor = bin.get(key).and_then(Item::as_value).map(|old| old.decor().clone());
    bin[key] = value(text);
    if let (Some(decor), Some(new)) = (decor, bin[key].as_value_mut()) {
        *new.decor_mut() = decor;
    }
}

/// The comments above and inside a table, a line each.
fn comments_of(table: &Table) -> String {
    let mut decors: Vec<&Decor> = vec![table.decor()];
    for (name, item) in table {
        decors.extend(table.key(name).map(|key| key.leaf_decor()));
        decors.extend(item.as_value().map(|value| value.decor()));
    }
    let around = decors.iter().flat_map(|decor| [decor.prefix(), decor.suffix()]).flatten();
    let lines = around.filter_map(RawString::as_str).flat_map(str::lines).map(str::trim);
    lines.filter(|line| !line.is_empty()).map(|line| format!("{line}\n")).collect()
}
