//! What a file's path says about it, in each of the layouts that judges and tools use, and which
//! names will do for a new one.

use anyhow::{Result, ensure};

use crate::files;

/// `NAME.skip` lists the solutions that the case is too large for.
pub const SKIP_EXTENSION: &str = "skip";

const INPUT_WORDS: [&str; 3] = ["in", "input", "inputs"];
const EXPECTED_WORDS: [&str; 7] =
    ["out", "output", "outputs", "ans", "answer", "answers", "expected"];

const LITTER_NAMES: [&str; 4] = ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"];
const LITTER_ENDINGS: [&str; 6] = ["~", ".bak", ".swp", ".orig", ".tmp", ":Zone.Identifier"];

/// Which of a case's two files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Input,
    Expected,
}

/// The case that a file belongs to, and its part in it. `path` is relative, with `/`.
pub fn classify(path: &str) -> Option<(String, Part)> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let stem = strip_suffix(file, ".txt").unwrap_or(file);
    let by_name = by_extension(stem).or_else(|| by_prefix(stem));

    // in/NAME beside out/NAME (AtCoder), or input/input00.txt (HackerRank). Such a folder may also
    // hold both parts, so a file's own name goes first.
    if let Some((other_folders, folders_part)) = by_folder(folder) {
        let (name, part) = by_name.unwrap_or((stem, folders_part));
        return Some((other_folders + name, part));
    }
    if let Some((name, part)) = by_name {
        return Some((format!("{folder}{name}"), part));
    }
    if let Some((source, number, part)) = of_competitest(file) {
        return Some((format!("{folder}{source}_{number}"), part));
    }
    // Polygon has tests/01 beside tests/01.a.
    if is_number(file) {
        return Some((path.to_owned(), Part::Input));
    }
    // input.txt beside output.txt.
    let name = if folder.is_empty() { "input" } else { folder.trim_end_matches('/') };
    Some((name.to_owned(), by_word(stem)?))
}

pub fn is_case_file(path: &str) -> bool {
    classify(path).is_some()
}

/// The part that the innermost such folder names, and the path without that folder.
fn by_folder(path: &str) -> Option<(String, Part)> {
    let mut folders: Vec<_> = path.split_inclusive('/').collect();
    let part_of = |folder: &str| by_word(folder.trim_end_matches('/'));
    let at = folders.iter().rposition(|folder| part_of(folder).is_some())?;
    let part = part_of(folders.remove(at))?;
    Some((folders.concat(), part))
}

fn by_word(word: &str) -> Option<Part> {
    let is_among = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    if is_among(&INPUT_WORDS) {
        Some(Part::Input)
    } else if is_among(&EXPECTED_WORDS) {
        Some(Part::Expected)
    } else {
        None
    }
}

/// NAME.in beside NAME.out or NAME.ans; Polygon's 01.a; USACO's I.1 beside O.1.
fn by_extension(file: &str) -> Option<(&str, Part)> {
    match file.rsplit_once('.')? {
        ("I" | "i", number) if is_number(number) => Some((number, Part::Input)),
        ("O" | "o", number) if is_number(number) => Some((number, Part::Expected)),
        (number, "a" | "A") if is_number(number) => Some((number, Part::Expected)),
        (name, extension) => Some((name, by_word(extension)?)),
    }
}

/// in1.txt beside ans1.txt (cf-tool), input00.txt beside output00.txt.
fn by_prefix(stem: &str) -> Option<(&str, Part)> {
    let (word, number) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
    let part = by_word(word.trim_end_matches(['-', '_']))?;
    is_number(number).then_some((number, part))
}

/// NAME_input0.txt beside NAME_output0.txt, where NAME is that of a source. Gives NAME and the number.
pub(super) fn of_competitest(file: &str) -> Option<(&str, &str, Part)> {
    let (source, rest) = file.strip_suffix(".txt")?.rsplit_once('_')?;
    let input = rest.strip_prefix("input").zip(Some(Part::Input));
    let (number, part) = input.or(rest.strip_prefix("output").zip(Some(Part::Expected)))?;
    is_number(number).then_some((source, number, part))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// In any letter case.
fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Whether a system, an archiver or an editor left it.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || (name.starts_with('#') && name.ends_with('#'))
        || LITTER_NAMES.contains(&name)
        || LITTER_ENDINGS.iter().any(|ending| strip_suffix(name, ending).is_some())
}

/// Folders of `solutions/` that are not problems.
pub const RESERVED: [&str; 2] = ["lib", "target"];

const LONGEST_NAME: usize = 100;

/// For a problem, a variant or a case: one that can be typed, and is no path, flag or pattern.
pub fn check_name(name: &str) -> Result<()> {
    let is_plain = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || "-_.+".contains(c));
    ensure!(
        is_plain && name.len() <= LONGEST_NAME && !is_litter(name),
        "`{name}` will not do as a name; start with a letter or digit, and go on with those or \
         - _ . +, up to {LONGEST_NAME} bytes"
    );
    ensure!(
        files::storable_name(name) == name,
        "Windows has no files named `{name}`; choose another name"
    );
    Ok(())
}

pub fn check_problem_name(name: &str) -> Result<()> {
    let is_reserved = RESERVED.contains(&name.to_lowercase().as_str());
    ensure!(!is_reserved, "solutions/{name} has another use; choose another name");
    check_name(name)
}

/// A name that cannot lead out of its folder.
pub fn file_name(text: &str) -> Result<String, String> {
    if matches!(text, "" | "." | "..")
        || text.contains(['/', '\0'])
        || files::storable_name(text) != text
    {
        return Err(format!(
            "`{text}` is not a plain file name; write one with no folder, like \"input.txt\""
        ));
    }
    Ok(text.to_owned())
}
