//! A package's checker, interactor and solutions, under the names that the workspace gives them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::Result;

use super::package::{Content, confine};
use super::{Package, names};
use crate::files::{self, LARGEST_TEXT};
use crate::model::Source;
use crate::workspace::{Config, comment_mark};

pub const ROLES: [&str; 4] = ["checker", "interactor", "generator", "validator"];

/// What follows `judge:` for a solution that must fail somehow.
pub const ANY_FAILURE: &str = "expect WA or TLE or RE or MLE or OLE";

pub const NO_ONE_VERDICT: &str = "skip, as its package asks no one verdict of it";

pub fn is_header(path: &Path) -> bool {
    ["h", "hpp", "hh"].contains(&&*files::extension_of(path))
}

pub struct Programs<'a> {
    pub root: &'a Path,
    pub config: &'a Config,
    /// What the package replaces in its programs' text.
    pub constants: Vec<(String, String)>,
}

impl Programs<'_> {
    /// `None` where its language is not known.
    pub fn source(&self, path: &Path) -> Option<Source> {
        let extension = match path.extension()?.to_str()? {
            "C" | "c++" => "cpp".to_owned(),
            "py3" => "py".to_owned(),
            other => other.to_lowercase(),
        };
        let is_python_2 = || {
            files::read_text(path).is_ok_and(|text| {
                text.starts_with("#!") && text.lines().take(1).any(|line| line.contains("python2"))
            })
        };
        let language = self
            .config
            .language(&extension)
            .filter(|_| path.is_file() && !(extension == "py" && is_python_2()))?;
        Some(Source { path: path.to_owned(), language: language.clone() })
    }

    fn text(&self, path: &Path) -> Result<Vec<u8>> {
        confine(path, self.root)?;
        anyhow::ensure!(
            path.metadata()?.len() <= LARGEST_TEXT,
            "{} is too large to be a program",
            files::shown(path)
        );
        let bytes = fs::read(path)?;
        Ok(match str::from_utf8(&bytes) {
            Ok(text) => self
                .constants
                .iter()
                .fold(text.to_owned(), |text, (name, value)| text.replace(name, value))
                .into_bytes(),
            Err(_) => bytes,
        })
    }

    /// `companions` are its headers and modules, with their paths from its folder.
    pub fn add_helper(
        &self,
        package: &mut Package,
        role: &str,
        source: &Source,
        companions: &[(String, PathBuf)],
    ) -> Result<()> {
        package.files.push((
            format!("{role}.{}", source.language.extensions[0]),
            Content::Bytes(self.text(&source.path)?),
        ));
        for (name, path) in companions {
            if !package.files.iter().any(|(taken, _)| taken == name) {
                package.files.push((name.clone(), Content::Bytes(self.text(path)?)));
            }
        }
        Ok(())
    }

    /// `directive` is what follows `judge:`. Gives the variant, or `None` where that cannot be written in its language.
    pub fn add_solution(
        &self,
        package: &mut Package,
        name: &str,
        source: &Source,
        directive: Option<&str>,
    ) -> Result<Option<String>> {
        let mut text = self.text(&source.path)?;
        if let Some(directive) = directive {
            let Some(mark) = comment_mark(&source.language) else { return Ok(None) };
            if directive == NO_ONE_VERDICT {
                package.notes.push(format!(
                    "{} is marked `judge: skip`, as no one verdict is asked of it",
                    files::name_of(&source.path)
                ));
            }
            text.drain(..if text.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 });
            // A shebang and Python's encoding must stay on the first lines.
            let must_lead = |line: &&[u8]| {
                line.starts_with(b"#!")
                    || (mark == "#" && memchr::memmem::find(line, b"coding").is_some())
            };
            let at: usize = text
                .split_inclusive(|&byte| byte == b'\n')
                .take(2)
                .take_while(must_lead)
                .map(<[u8]>::len)
                .sum();
            text.splice(at..at, format!("{mark} judge: {directive}\n").into_bytes());
        }
        let stem = name
            .split('_')
            .map(names::slug)
            .filter(|part| !part.is_empty())
            .collect::<Vec<_>>()
            .join("_");
        let stem = if stem.is_empty() { "solution".to_owned() } else { format!("{stem:.60}") };
        let file = |number| {
            format!(
                "{}.{}",
                if number == 1 { stem.clone() } else { format!("{stem}-{number}") },
                source.language.extensions[0]
            )
        };
        let free = (1..)
            .map(file)
            .find(|file| !package.solutions.iter().any(|(taken, _)| taken == file))
            .unwrap_or_default();
        package.solutions.push((free.clone(), Content::Bytes(text)));
        Ok(Some(free))
    }
}

/// Without it, comparing with the answer could reject a right output or accept a wrong one.
pub fn do_without(package: &mut Package, role: &str, reason: &str) {
    let effect = if role == "checker" {
        package.set("compare", "none");
        "outputs are shown but not judged"
    } else {
        "its cases are skipped"
    };
    package.notes.push(format!("its {role} is left out, as {reason}; until you add one, {effect}"));
}
