//! The notice that stands above an inlined crate.

use std::path::{Path, PathBuf};

use crate::files;
use crate::language::rust::packages::Package;
use crate::text::escape;

/// MIT and the BSD licences, which ask to be copied whole, are shorter than this.
const LONGEST_COPIED: usize = 2500;

pub fn is_notice(comment: &str) -> bool {
    let comment = comment.to_lowercase();
    ["copyright", "licen", "spdx"].iter().any(|sign| comment.contains(sign))
}

/// The crate's name and its shortest licence text, or of a long text the copyright lines.
pub fn notice(package: &Package) -> String {
    let dir = package.manifest_path.with_file_name("");
    let mut licence_files = files_starting_with(&dir, &["LICEN", "COPYING"]);
    if let Some(file) = &package.license_file {
        licence_files.push(dir.join(file));
    }
    let licences = licence_files.iter().filter_map(|path| files::read_text(path).ok());
    let shortest = licences.min_by_key(String::len).unwrap_or_default();

    let mut heading = format!("{} {}", package.name, package.version);
    if let Some(licence) = &package.license {
        heading += &format!(", under the licence {licence}");
    }
    let mut out = comment(&heading);
    for line in shortest.trim().lines() {
        if shortest.len() <= LONGEST_COPIED || is_copyright_line(line) {
            out += &comment(line);
        }
    }
    for path in files_starting_with(&dir, &["NOTICE"]) {
        out.extend(files::read_text(&path).unwrap_or_default().lines().map(comment));
    }
    out
}

fn files_starting_with(dir: &Path, prefixes: &[&str]) -> Vec<PathBuf> {
    let mut paths: Vec<_> = files::entries_of(dir).collect();
    paths.retain(|path| {
        let name = files::name_of(path).to_uppercase();
        prefixes.iter().any(|prefix| name.starts_with(prefix))
    });
    paths.sort();
    paths
}

fn is_copyright_line(line: &str) -> bool {
    line.trim_start().starts_with("Copyright") && line.contains(|c: char| c.is_ascii_digit())
}

fn comment(line: &str) -> String {
    let comment = format!("// {}", escape::line(line.replace('\t', " ")));
    format!("{}\n", comment.trim_end())
}
