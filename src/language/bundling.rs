//! What a language is asked for, and gives, when a solution is to become one file.

use std::cmp::Reverse;
use std::fs;
use std::io::Read;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use super::project::Project;
use crate::driver::dialect::ONLY_FOR_LEETCODE;
use crate::driver::{self, Dialect, Signature};
use crate::files;
use crate::model::Source;
use crate::process::{Command, Input, Launcher, Output, ResourceLimits};
use crate::site::{Libraries, Site, Toolchain, Version};
use crate::syntax::{SourceText, is_utf16, marked_part};
use crate::text::regex;

const PARTS_NAMED: usize = 5;

pub struct BundleRequest<'a> {
    pub project: &'a Project,
    pub source: &'a Source,
    pub site: &'a Site,
    /// What is called, if the source is a function-style solution.
    pub signature: Option<&'a Signature>,
}

impl BundleRequest<'_> {
    /// The solution. Of a function-style one, only the part between LeetCode's markers counts.
    pub fn text(&self) -> Result<SourceText> {
        let text = SourceText::read(&self.source.path)?;
        Ok(match marked_part(&text).filter(|_| self.signature.is_some()) {
            Some(part) => SourceText::new(text.saved_part(part).to_vec()),
            None => text,
        })
    }

    /// A solution with nothing to inline, byte for byte if a site can take it so.
    pub fn unchanged(&self) -> Result<Candidate> {
        let path = &self.source.path;
        let text = self.text()?;
        let text = if is_utf16(path) || text.len() < SourceText::read(path)?.len() {
            text.saved().to_vec()
        } else {
            fs::read(path).with_context(|| files::cannot_read(path))?
        };
        Ok(Candidate { text, sources: vec![path.clone()], fallback: None })
    }

    /// A search path that holds those of the libraries that are in one of `dirs`, and nothing else.
    /// It stands in for the libraries that the site has installed.
    pub fn link_offered(&self, offered: &Libraries, dirs: &[PathBuf]) -> Result<Vec<PathBuf>> {
        let find = |name| dirs.iter().map(|dir| dir.join(name)).find(|path| path.exists());
        let found: Vec<_> = offered.names().filter_map(find).collect();
        if found.is_empty() {
            return Ok(Vec::new());
        }
        Ok(vec![self.project.builder.folder_of_links(&found)?])
    }

    /// What a tool of the toolchain prints, or `None` if it fails.
    pub fn ask(
        &self,
        tool: &str,
        args: &[&str],
        launcher: &mut Launcher,
    ) -> Result<Option<String>> {
        let command = Command::new(self.project.builder.tools.find(tool)?.path).with_args(args);
        let limits = ResourceLimits::generous(Duration::from_secs(30));
        let mut run = launcher.start(&command, Input::Nothing, Output::Captured, limits)?;
        let mut printed = String::new();
        run.read_to_string(&mut printed)?;
        Ok(run.finish()?.succeeded().then_some(printed))
    }

    /// A tool is asked once, and again only when it has changed.
    pub fn version_of(&self, tool: &str, flag: &str, launcher: &mut Launcher) -> Option<Version> {
        let builder = &self.project.builder;
        let tool = builder.tools.find(tool).ok()?;
        let dir = builder.cached((&tool, flag), (), launcher, |step| {
            let printed = step.run_compiler(&self.project.command(&tool.path).with_args([flag]))?;
            Ok(fs::write(step.output.join("version"), printed)?)
        });
        let printed = fs::read_to_string(dir.ok()?.join("version")).ok()?;
        regex!(r"(?:^| |go)v?(\d+(?:\.\d+)*)\b").captures(&printed)?[1].parse().ok()
    }

    /// A function-style solution goes to LeetCode without what that defines itself. Any other site
    /// needs the `main` that some languages' bundles bring.
    pub fn fitted_to_site(
        &self,
        candidate: Candidate,
        dialect: Option<&dyn Dialect>,
    ) -> BundleResult {
        let (Some(signature), Some(dialect)) = (self.signature, dialect) else {
            return Ok(candidate);
        };
        let text = SourceText::new(candidate.text.clone());
        if self.site.leetcode {
            let text = driver::without_supplied(dialect, &text, signature)?.saved().to_vec();
            return Ok(Candidate { text, ..candidate });
        }
        if !dialect.is_program(&text) {
            return Err(BundleError::CannotInline(ONLY_FOR_LEETCODE.to_owned()));
        }
        Ok(candidate)
    }

    /// Refuses a bundle that is too large, naming the largest files in it.
    pub fn within_size_limit(&self, candidate: Candidate) -> BundleResult {
        let size = candidate.text.len() as u64;
        let Some(limit) = self.site.size_limit.filter(|limit| size > *limit) else {
            return Ok(candidate);
        };
        let part = |path: &PathBuf| BundlePart {
            name: files::shown(path),
            bytes: path.metadata().map_or(0, |file| file.len()),
            kept_by: None,
        };
        let mut largest_parts: Vec<_> = candidate.sources.iter().map(part).collect();
        largest_parts.sort_by_key(|part| Reverse(part.bytes));
        largest_parts.truncate(if candidate.sources.len() > 1 { PARTS_NAMED } else { 0 });
        Err(BundleError::TooLarge { size, limit, largest_parts })
    }
}

/// A bundle that has yet to be proved.
pub struct Candidate {
    pub text: Vec<u8>,
    /// The files that went into it.
    pub sources: Vec<PathBuf>,
    /// Why it holds more than the solution seems to need.
    pub fallback: Option<&'static str>,
}

/// How a bundle that has been proved here stands to its site.
#[derive(Default)]
pub struct Fit {
    /// What to choose in the site's form.
    pub choice: Option<String>,
    /// Why, in words that follow the choice.
    pub reason: String,
    /// What is different there, or may be, and was not tried.
    pub uncovered: Vec<String>,
    pub(super) toolchain: Option<Toolchain>,
}

impl Fit {
    pub(super) fn with(toolchain: Option<&Toolchain>) -> Self {
        let choice = toolchain.and_then(|toolchain| toolchain.name.clone());
        Self { choice, toolchain: toolchain.cloned(), ..Self::default() }
    }

    /// The proof had this machine's copy of each library that is used.
    pub(super) fn add_libraries(&mut self, offered: &Libraries, is_used: impl Fn(&str) -> bool) {
        let used = offered.0.iter().filter(|library| is_used(&library.name));
        self.uncovered.extend(used.map(|library| format!("its own {library}")));
    }

    pub fn choice_in_words(&self) -> Option<String> {
        Some(self.choice.clone()? + &self.reason)
    }

    /// Like "choose PyPy 3; not covered: Windows".
    pub fn in_words(&self) -> Option<String> {
        let mut parts =
            Vec::from_iter(self.choice_in_words().map(|words| format!("choose {words}")));
        if !self.uncovered.is_empty() {
            parts.push(format!("not covered: {}", self.uncovered.join(", ")));
        }
        (!parts.is_empty()).then(|| parts.join("; "))
    }
}

/// A module's share of a bundle.
pub struct BundlePart {
    pub name: String,
    pub bytes: u64,
    /// The code elsewhere that needs it. The solution's own modules have none.
    pub kept_by: Option<String>,
}

pub type BundleResult<T = Candidate> = Result<T, BundleError>;

pub enum BundleError {
    /// The solution uses something that one file cannot hold, as this says.
    CannotInline(String),
    TooLarge {
        size: u64,
        limit: u64,
        largest_parts: Vec<BundlePart>,
    },
    Judge(anyhow::Error),
}

impl From<anyhow::Error> for BundleError {
    fn from(error: anyhow::Error) -> Self {
        Self::Judge(error)
    }
}

/// Where judge.toml says what a site has. No site may be known yet.
pub fn table_of(site: &Site) -> String {
    format!("[judges.{}]", if site.name.is_empty() { "NAME" } else { &site.name })
}
