//! Copies Library Checker's C++ sources with the headers that they include.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use regex_lite::{Captures, Regex};

use crate::files;
use crate::import::content::Content;
use crate::import::package::{NewFile, Package};
use crate::import::paths::is_inside;
use crate::import::readers::programs::ProgramReader;
use crate::text::regex;

const PARAMS: &str = "params.h";
/// Its tools compile as this, and some solutions use names that later standards have taken.
const STANDARD: &str = "// judge: std c++17\n";

pub struct Sources<'a> {
    pub reader: ProgramReader<'a>,
    /// The text of params.h, which the problem's own tools would write.
    pub params: String,
    /// The folder with the headers that all problems share.
    pub common: Option<PathBuf>,
    /// The headers that were not found.
    pub missing: BTreeSet<String>,
}

fn include_line() -> &'static Regex {
    regex!(r#"(?m)^(\s*#\s*include\s*)"([^"\n]+)""#)
}

impl Sources<'_> {
    /// Puts a program into the problem's folder, where it and its headers keep their places.
    pub fn add_program(&mut self, package: &mut Package, name: &str) {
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
    pub fn add_headers_of_solution(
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
