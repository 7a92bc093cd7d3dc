//! What a file's path says about it, in each of the layouts that judges and tools use.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Input,
    Expected,
}

/// The case that a file belongs to and its part in it. `path` is relative, with `/`.
pub fn classify(path: &str) -> Option<(String, Role)> {
    let (folder, file) = path.split_at(path.rfind('/').map_or(0, |slash| slash + 1));
    let stem = strip_suffix(file, ".txt").unwrap_or(file);
    let by_name = by_extension(stem).or_else(|| by_prefix(stem));

    // in/NAME beside out/NAME (AtCoder), input/input00.txt beside output/output00.txt (HackerRank).
    let mut folders: Vec<_> = folder.split_inclusive('/').collect();
    let by_folder = folders
        .iter()
        .enumerate()
        .rev()
        .find_map(|(at, name)| Some((at, by_word(name.trim_end_matches('/'))?)));
    match (by_folder, by_name) {
        (Some((at, role)), _) if by_name.is_none_or(|(_, named)| named == role) => {
            folders.remove(at);
            Some((folders.concat() + by_name.map_or(stem, |(name, _)| name), role))
        }
        // Such a folder may also be just a folder, with both parts inside.
        (Some((at, _)), Some((name, role))) => {
            folders.remove(at);
            Some((folders.concat() + name, role))
        }
        (None, Some((name, role))) => Some((format!("{folder}{name}"), role)),
        // Polygon: tests/01 beside tests/01.a.
        (None, None) if is_number(file) => Some((path.to_owned(), Role::Input)),
        // input.txt beside output.txt.
        _ => by_word(stem).map(|role| {
            (
                if folder.is_empty() { "input" } else { folder.trim_end_matches('/') }.to_owned(),
                role,
            )
        }),
    }
}

pub fn is_case_file(path: &str) -> bool {
    classify(path).is_some()
}

fn by_word(word: &str) -> Option<Role> {
    let is = |words: &[&str]| words.iter().any(|known| known.eq_ignore_ascii_case(word));
    match () {
        () if is(&["in", "input", "inputs"]) => Some(Role::Input),
        () if is(&["out", "output", "outputs", "ans", "answer", "answers", "expected"]) => {
            Some(Role::Expected)
        }
        () => None,
    }
}

/// NAME.in beside NAME.out or NAME.ans; Polygon's 01.a; USACO's I.1 beside O.1.
fn by_extension(file: &str) -> Option<(&str, Role)> {
    match file.rsplit_once('.')? {
        ("I" | "i", number) if is_number(number) => Some((number, Role::Input)),
        ("O" | "o", number) if is_number(number) => Some((number, Role::Expected)),
        (number, "a" | "A") if is_number(number) => Some((number, Role::Expected)),
        (name, extension) => Some((name, by_word(extension)?)),
    }
}

/// in1.txt beside ans1.txt (cf-tool), input00.txt beside output00.txt.
fn by_prefix(stem: &str) -> Option<(&str, Role)> {
    let (word, number) = stem.split_at(stem.find(|c: char| c.is_ascii_digit())?);
    Some((number, by_word(word.trim_end_matches(['-', '_'])).filter(|_| is_number(number))?))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn strip_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (rest, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(rest)
}

/// Left by a system, an archiver or an editor.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.ends_with('~')
        || (name.starts_with('#') && name.ends_with('#'))
        || ["__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini"].contains(&name)
        || [".bak", ".swp", ".orig", ".tmp", ":Zone.Identifier"]
            .iter()
            .any(|suffix| strip_suffix(name, suffix).is_some())
}
