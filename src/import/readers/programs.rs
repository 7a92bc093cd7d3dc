//! Copies a package's helpers and solutions, under the names that the workspace gives them.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

use crate::files::{self, LARGEST_TEXT, shown};
use crate::import::package::{Content, NewFile, Package, first_part, names_like};
use crate::import::paths::{ensure_inside, is_inside};
use crate::import::slug::slug;
use crate::language::{is_python_2, support};
use crate::model::{Expectation, Role, Source, Verdict};
use crate::text::decode::UTF8_BOM;
use crate::workspace::Config;

const LONGEST_VARIANT: usize = 60;

/// A header, another source or a data file that a program needs.
#[derive(Clone)]
pub struct SupportFile {
    /// The path from the folder of the program's main source.
    pub name: String,
    pub path: PathBuf,
}

impl SupportFile {
    /// A file that is to lie right beside the main source, wherever it lies in the package.
    pub fn beside_source(path: &Path) -> Self {
        Self { name: files::name_of(path), path: path.to_owned() }
    }
}

/// Each is a placeholder that the package's own tools replace in its texts, and the value for it.
#[derive(Default)]
pub struct Constants(pub Vec<(String, String)>);

impl Constants {
    pub fn fill(&self, text: String) -> String {
        self.0.iter().fold(text, |text, (placeholder, value)| text.replace(placeholder, value))
    }
}

pub struct ProgramReader<'a> {
    /// The package's folder, outside which no source is read.
    pub root: &'a Path,
    pub config: &'a Config,
    pub constants: Constants,
}

impl<'a> ProgramReader<'a> {
    pub fn new(root: &'a Path, config: &'a Config) -> Self {
        Self { root, config, constants: Constants::default() }
    }

    /// Gives `None` unless the path is a file in a language that the workspace knows.
    pub fn source(&self, path: &Path) -> Option<Source> {
        let extension = match path.extension()?.to_str()? {
            "C" | "c++" => "cpp".to_owned(),
            "py3" => "py".to_owned(),
            other => other.to_lowercase(),
        };
        let language = self.config.language(&extension)?;
        let is_usable = path.is_file() && is_inside(path, self.root) && !is_python_2(path);
        is_usable.then(|| Source::new(path, language))
    }

    /// The helper gets its role's name, with its headers beside it.
    pub fn add_helper(
        &self,
        package: &mut Package,
        role: Role,
        source: &Source,
        headers: &[SupportFile],
    ) -> Result<()> {
        package.add_file(
            format!("{role}.{}", source.language.extensions[0]),
            self.content(&source.path)?,
        );
        self.add_files(package, "", headers)
    }

    /// `folder` is empty, or ends in a slash.
    pub fn add_files(
        &self,
        package: &mut Package,
        folder: &str,
        files: &[SupportFile],
    ) -> Result<()> {
        for file in files {
            package
                .add_file(format!("{folder}{}", self.usual_name(file)), self.content(&file.path)?);
        }
        Ok(())
    }

    /// Gives the solution's new file name. It is left out, with `None`, if it needs a comment and
    /// we do not know how its language writes one. With `parts`, it becomes a folder.
    pub fn add_solution(
        &self,
        package: &mut Package,
        name: &str,
        source: &Source,
        parts: &[SupportFile],
        asked: &AskedVerdict,
    ) -> Result<Option<String>> {
        let mut text = self.read(&source.path)?;
        if *asked != AskedVerdict::PASS {
            let Some(mark) = support(&source.language).comment_mark() else { return Ok(None) };
            text = asked.written_into(&text, mark);
        }
        if *asked == AskedVerdict::Unspecified {
            let file = files::name_of(&source.path);
            package
                .note(format!("{file} is marked `judge: skip`, as no one verdict is asked of it"));
        }
        let is_taken = |file: &str| {
            let mut names = package
                .solutions
                .iter()
                .map(|each| &each.name)
                .chain(parts.iter().map(|part| &part.name));
            names.any(|name| first_part(name) == file)
        };
        let file_name = free_file_name(name, &source.language.extensions[0], is_taken);
        let folder = if parts.is_empty() { String::new() } else { format!("{file_name}/") };
        package
            .solutions
            .push(NewFile { name: format!("{folder}{file_name}"), content: Content::Bytes(text) });
        for part in parts {
            let name = format!("{folder}{}", self.usual_name(part));
            package.solutions.push(NewFile { name, content: self.content(&part.path)? });
        }
        Ok(Some(file_name))
    }

    /// With an extension that the workspace knows, in place of one like `.C`.
    fn usual_name(&self, file: &SupportFile) -> String {
        match (file.name.rsplit_once('.'), self.source(&file.path)) {
            (Some((stem, "C" | "c++" | "py3")), Some(source)) => {
                format!("{stem}.{}", source.language.extensions[0])
            }
            _ => file.name.clone(),
        }
    }

    /// A file that is too large to be a source is data, and is copied as it is.
    pub fn content(&self, path: &Path) -> Result<Content> {
        if path.metadata().is_ok_and(|file| file.len() <= LARGEST_TEXT)
            && is_inside(path, self.root)
        {
            return Ok(Content::Bytes(self.read(path)?));
        }
        Ok(Content::File(path.to_owned()))
    }

    /// Reads a source, with the package's constants filled in.
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        ensure_inside(path, self.root)?;
        let size = path.metadata()?.len();
        ensure!(size <= LARGEST_TEXT, "{} is too large to be a program", shown(path));
        Ok(match String::from_utf8(fs::read(path)?) {
            Ok(text) => self.constants.fill(text).into_bytes(),
            Err(not_text) => not_text.into_bytes(),
        })
    }
}

/// Notes that a checker or an interactor is missing. Without its checker, comparing with the answer
/// could reject a right output or accept a wrong one, so the problem's outputs are not judged.
pub fn leave_out_helper(package: &mut Package, role: Role, reason: &str) {
    let effect = if role == Role::Checker {
        package.set("compare", "none");
        "outputs are shown but not judged"
    } else {
        "its cases are skipped"
    };
    package.note(format!("its {role} is left out, as {reason}; until you add one, {effect}"));
}

/// The variant for an author's solution. `main` is left for the user's own.
pub fn authors_variant(path: &Path) -> String {
    let stem = files::stem_of(path);
    if stem.eq_ignore_ascii_case("main") { "jury".to_owned() } else { stem }
}

fn free_file_name(name: &str, extension: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let wanted = format!("{}.{extension}", variant_name(name));
    let free = names_like(&wanted).find(|name| !is_taken(name));
    free.unwrap_or(wanted)
}

/// Makes a name easy to type, and keeps its underscores.
fn variant_name(name: &str) -> String {
    let parts: Vec<_> = name.split('_').map(slug).filter(|part| !part.is_empty()).collect();
    if parts.is_empty() {
        return "solution".to_owned();
    }
    let mut variant = parts.join("_");
    variant.truncate(LONGEST_VARIANT);
    variant
}

/// A solution that the user wrote elsewhere, with the modules and headers that it takes in. It
/// keeps its name, so that a `main` which is there already cannot displace it.
pub fn add_own_solution(package: &mut Package, reader: &ProgramReader, path: &Path) -> Result<()> {
    let Some(source) = reader.source(path) else {
        let name = files::name_below(path, reader.root);
        package.note(format!("{name} is left out, as it is missing or its language is not known"));
        return Ok(());
    };
    reader.add_solution(package, &files::stem_of(path), &source, &[], &AskedVerdict::PASS)?;
    let folder = path.with_file_name("");
    for part in support(&source.language).imports(&source, &[]).iter().filter(|part| part.is_file())
    {
        let name = files::name_below(part, &folder);
        if name.contains("..") || !part.starts_with(&folder) || !is_inside(part, reader.root) {
            package.note(format!(
                "its solution takes in {name}, which is not copied; shared code goes into \
                 solutions/lib"
            ));
        } else if package.solutions.iter().all(|file| file.name != name) {
            package.solutions.push(NewFile { name, content: reader.content(part)? });
        }
    }
    Ok(())
}

/// What a package asks of one of its solutions.
#[derive(PartialEq)]
pub enum AskedVerdict {
    Expect(Expectation),
    /// The solution may pass or fail.
    Unspecified,
}

impl AskedVerdict {
    pub const PASS: Self = Self::Expect(Expectation::Pass);

    pub fn fail_with(verdicts: &[Verdict]) -> Self {
        Self::Expect(Expectation::any_of(verdicts.iter().copied()))
    }

    pub fn fail_somehow() -> Self {
        Self::fail_with(&[Verdict::Wa, Verdict::Tle, Verdict::Re, Verdict::Mle, Verdict::Ole])
    }

    /// Puts the `judge:` comment that says so as near to the top of a source as it can be. `mark`
    /// starts a comment.
    fn written_into(&self, text: &[u8], mark: &str) -> Vec<u8> {
        let directive = match self {
            Self::Expect(expectation) => format!("expect {expectation}").replace('|', " or "),
            Self::Unspecified => "skip, as its package asks no one verdict of it".to_owned(),
        };
        let text = text.strip_prefix(UTF8_BOM).unwrap_or(text);
        // A shebang and Python's encoding must stay on the first two lines.
        let must_lead = |line: &&[u8]| {
            line.starts_with(b"#!")
                || (mark == "#" && memchr::memmem::find(line, b"coding").is_some())
        };
        let leading_lines =
            text.split_inclusive(|&byte| byte == b'\n').take(2).take_while(must_lead);
        let (before, after) = text.split_at(leading_lines.map(|line| line.len()).sum());
        [before, format!("{mark} judge: {directive}\n").as_bytes(), after].concat()
    }
}
