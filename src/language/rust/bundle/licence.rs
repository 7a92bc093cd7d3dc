//! The notice that stands above an inlined crate.

use std::fs;

use crate::build::rust::Package;
use crate::files;
use crate::text::escape;

/// MIT and the BSD licences, which ask to be copied whole, are shorter than this.
const LONGEST_COPIED: usize = 2500;

pub fn is_notice(line: &str) -> bool {
    let line = line.to_lowercase();
    ["copyright", "licen", "spdx"].iter().any(|sign| line.contains(sign))
}

/// The crate's name and licence, with its shortest licence text, or of a long one its copyright lines.
pub fn notice(package: &Package) -> String {
    let dir = package.manifest_path.with_file_name("");
    let mut paths: Vec<_> =
        fs::read_dir(&dir).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.sort();
    let named = |prefixes: &'static [&str]| {
        paths.iter().filter(move |path| {
            prefixes.iter().any(|prefix| files::name_of(path).to_uppercase().starts_with(prefix))
        })
    };
    let stated = package.license_file.as_ref().map(|file| dir.join(file));
    let shortest = named(&["LICEN", "COPYING"])
        .chain(&stated)
        .filter_map(|path| files::read_text(path).ok())
        .min_by_key(String::len)
        .unwrap_or_default();
    let notices: String =
        named(&["NOTICE"]).filter_map(|path| files::read_text(path).ok()).collect();

    let is_claim = |line: &&str| {
        line.trim_start().starts_with("Copyright") && line.contains(|c: char| c.is_ascii_digit())
    };
    let lines =
        shortest.trim().lines().filter(|line| shortest.len() <= LONGEST_COPIED || is_claim(line));
    let licence = package
        .license
        .as_ref()
        .map(|licence| format!(", under the licence {licence}"))
        .unwrap_or_default();
    let heading = format!("{} {}{licence}", package.name, package.version);
    let comment = |line: &str| {
        format!("// {}", escape::line(line.replace('\t', " "))).trim_end().to_owned() + "\n"
    };
    std::iter::once(heading.as_str()).chain(lines).chain(notices.lines()).map(comment).collect()
}
