//! solutions/Cargo.toml: the judge keeps its `[[bin]]` list, and the user owns the rest.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result};
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, value};

use crate::model::Solution;
use crate::{files, outline};

/// Found line by line, so that a mistake elsewhere in the manifest cannot change the edition.
pub fn edition(solutions_dir: &Path) -> Option<String> {
    let text = files::read_text(&solutions_dir.join("Cargo.toml")).ok()?;
    let mut in_package = false;
    text.lines().map(str::trim).find_map(|line| {
        if line.starts_with('[') {
            in_package = line.contains("package]");
        }
        let setting: DocumentMut =
            Some(line).filter(|line| in_package && line.starts_with("edition"))?.parse().ok()?;
        setting.get("edition")?.as_str().map(str::to_owned)
    })
}

/// Makes each Rust solution a binary. Without a manifest there is nothing to keep.
pub fn list_binaries(solutions_dir: &Path, solutions: &[Solution]) -> Result<()> {
    let path = solutions_dir.join("Cargo.toml");
    if !path.is_file() {
        return Ok(());
    }
    let mut manifest: DocumentMut = files::read_text(&path)?.parse().with_context(|| {
        format!("{} is not valid TOML, so its [[bin]] list stays as it is", files::shown(&path))
    })?;
    let old: Vec<Table> = manifest
        .get("bin")
        .cloned()
        .and_then(|bins| bins.into_array_of_tables().ok())
        .into_iter()
        .flatten()
        .collect();
    let field =
        |bin: &Table, key: &str| bin.get(key).and_then(Item::as_str).unwrap_or_default().to_owned();
    let by_path: HashMap<_, _> = old.iter().map(|bin| (field(bin, "path"), bin)).collect();

    let mut bins: Vec<Table> = old
        .iter()
        .filter(|bin| is_users_own(solutions_dir, &field(bin, "path")))
        .cloned()
        .collect();
    let mut taken: HashSet<_> = bins.iter().map(|bin| crate_name(&field(bin, "name"))).collect();
    for solution in solutions {
        let Some(source) = solution.source().filter(|source| source.language.is_rust()) else {
            continue;
        };
        let Some(relative) = source.path.strip_prefix(solutions_dir).ok().and_then(Path::to_str)
        else {
            continue;
        };
        // Without the judge's driver it is no program.
        if files::read_text(&source.path).is_ok_and(|text| outline::is_leetcode_style(&text)) {
            continue;
        }
        let plain: String = solution
            .name()
            .chars()
            .map(|c| if c.is_alphanumeric() || c == '_' { c } else { '-' })
            .collect();
        let mut names =
            std::iter::once(plain.clone()).chain((2..).map(|number| format!("{plain}-{number}")));
        let mut bin = by_path.get(relative).map_or_else(Table::new, |bin| (*bin).clone());
        bin["name"] = value(names.find(|name| taken.insert(crate_name(name))).unwrap_or_default());
        bin["path"] = value(relative);
        bins.push(bin);
    }

    let listed = |bins: &[Table]| {
        bins.iter().map(|bin| (field(bin, "name"), field(bin, "path"))).collect::<HashSet<_>>()
    };
    let has_target = !bins.is_empty() || manifest.contains_key("lib");
    if listed(&bins) == listed(&old) || !has_target || !manifest.contains_key("package") {
        return Ok(());
    }
    bins.iter_mut().for_each(|bin| bin.set_position(None));
    manifest.remove("bin");
    manifest["bin"] = Item::ArrayOfTables(ArrayOfTables::from_iter(bins));
    files::replace(&path, manifest.to_string().as_bytes())
}

/// A binary in a place where no solution can be was put on the list by the user.
fn is_users_own(solutions_dir: &Path, path: &str) -> bool {
    let parts: Vec<_> = path.split('/').collect();
    let set_aside = parts.len() > 2
        || parts[0] == "lib"
        || parts.iter().any(|part| part.starts_with(['_', '.']));
    path.is_empty() || (set_aside && solutions_dir.join(path).is_file())
}

/// Names that come to the same here clash in Cargo, or on a file system that ignores case.
fn crate_name(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}
