//! A problem as a reader found it, before anything is written.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use toml_edit::{Array, DocumentMut, Item, Value, value};

use super::paths::{ensure_inside, is_header, is_inside};
use super::slug::slug;
use crate::files::{self, Digest, digest, digest_of_bytes};
use crate::model::units::{MB, parse_memory_limit, parse_time_limit};
use crate::model::{Role, Scoring};
use crate::outcome::ImportedRule;
use crate::text::escape;
use crate::text::words::list;
use crate::workspace;

const TIGHT_MEMORY: f64 = (8 * MB) as f64;
const RUNTIME_MEMORY: f64 = (4 * MB) as f64;

#[derive(Default)]
pub struct Package {
    /// The name that the source suggests, or an empty one.
    pub name: String,
    /// What is to be its problem.toml.
    pub settings: DocumentMut,
    pub cases: Vec<NewCase>,
    /// What else goes into the problem's folder.
    pub files: Vec<NewFile>,
    pub solutions: Vec<NewFile>,
    /// The entries of `[dependencies]` that its solutions need in solutions/Cargo.toml.
    pub crates: Vec<(String, Item)>,
    /// An input.spec that was inferred, and so gives way to whatever the user has.
    pub spec: Option<String>,
    /// Whether the user has yet to solve it, and so gets a solution from the template.
    pub needs_template: bool,
    /// Whether its cases were cut out of a statement, so that the user should look them over.
    pub is_pasted: bool,
    /// Its name is that of a file like `b.py`, which every contest has.
    pub is_named_after_source: bool,
    pub rules: Vec<ImportedRule>,
    /// Where judging it here differs from the source's judge, and what was left out.
    pub notes: Vec<String>,
}

pub struct NewCase {
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
    /// Why its text may be cut wrongly, where it comes from a statement.
    pub doubt: Option<String>,
}

pub struct NewFile {
    /// The path from the folder that the file goes into.
    pub name: String,
    pub content: Content,
}

impl NewFile {
    /// False for the parts of a solution: a header, or what lies beside it in its folder.
    pub fn is_main_source(&self) -> bool {
        match self.name.split_once('/') {
            Some((folder, file)) => folder == file,
            None => !is_header(self.name.as_ref()),
        }
    }
}

/// The role that a file of this name would have in a problem's folder.
pub fn role_of_file(path: &Path) -> Option<Role> {
    let stem = files::stem_of(path).to_lowercase();
    Role::ALL.into_iter().find(|role| role.name() == stem && !is_header(path))
}

impl Package {
    /// Falls back on the name of the file or folder that the package was read from.
    pub fn or_named_after(mut self, source: &str) -> Self {
        if self.name.is_empty() {
            self.name = slug(source);
        }
        self
    }

    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    pub fn add_file(&mut self, name: impl Into<String>, content: Content) {
        let name = name.into();
        if self.files.iter().all(|file| file.name != name) {
            self.files.push(NewFile { name, content });
        }
    }

    pub fn add_case(&mut self, name: String, input: Content, answer: Option<Content>) {
        self.cases.push(NewCase { name, input, answer, doubt: None });
    }

    pub fn add_sample(&mut self, input: Content, answer: Option<Content>, doubt: Option<String>) {
        let name = format!("sample-{}", self.cases.len() + 1);
        self.cases.push(NewCase { name, input, answer, doubt });
    }

    pub fn text_setting(&self, key: &str) -> Option<&str> {
        self.settings.get(key)?.as_str()
    }

    pub fn set(&mut self, key: &str, to: impl Into<Value>) {
        self.settings[key] = value(to);
    }

    pub fn set_time_limit(&mut self, seconds: Option<f64>) {
        match seconds.map(time_limit_text) {
            Some(text) if parse_time_limit(&text).is_ok() => self.set("time_limit", text),
            _ => self.note(
                "it states no usable time limit, so the default holds; \
                 set time_limit in its problem.toml",
            ),
        }
    }

    pub fn set_memory_limit(&mut self, mut bytes: Option<f64>) {
        if let Some(stated) = bytes.as_mut().filter(|stated| (1.0..TIGHT_MEMORY).contains(*stated))
        {
            *stated += RUNTIME_MEMORY;
            self.note(
                "its memory limit has 4 MB added for the C++ runtime, which a site with so low a \
                 limit does not count",
            );
        }
        match bytes.map(|bytes| format!("{}MB", (bytes / MB as f64).ceil())) {
            Some(text) if parse_memory_limit(&text).is_ok() => self.set("memory_limit", text),
            _ => self.note("it states no usable memory limit, so the default holds"),
        }
    }

    /// The samples of an interactive problem are the two sides of a dialogue.
    pub fn mark_samples_as_transcripts(&mut self) {
        if !self.cases.is_empty() {
            self.group("sample-*")["transcript"] = value(true);
        }
    }

    /// The table of this name in the settings, which is made if it is not there.
    pub fn table(&mut self, name: &str) -> &mut Item {
        self.settings.entry(name).or_insert_with(toml_edit::table)
    }

    pub fn group(&mut self, pattern: &str) -> &mut Item {
        let groups = self.table("group");
        if let Some(table) = groups.as_table_mut() {
            table.set_implicit(true);
        }
        groups[pattern].or_insert(toml_edit::table())
    }

    pub fn set_points(&mut self, pattern: &str, points: f64, scoring: Scoring) {
        let group = self.group(pattern);
        group["points"] = value(number_value(points));
        if scoring != Scoring::All {
            group["scoring"] = value(scoring.name());
        }
    }

    /// Has the first run make a case with this command, or with none only its answer.
    pub fn generate(&mut self, case: &str, command: &[String]) {
        let is_plain = |word: &String| {
            !word.is_empty() && !word.contains([' ', '\t', '\n', '"', '\'', '\\', '#'])
        };
        self.table("generate")[case] = if command.iter().all(is_plain) {
            value(command.join(" "))
        } else {
            value(Array::from_iter(command))
        };
    }

    /// Names a file that programs read or write in place of a standard stream.
    pub fn set_stream_file(&mut self, key: &str, name: &str) -> Result<()> {
        workspace::file_name(name).map_err(|flaw| anyhow!("its {key}: {flaw}"))?;
        self.set(key, name);
        Ok(())
    }

    /// Puts the notes at the top of problem.toml, so that they stay with the problem.
    pub fn copy_notes_to_settings(&mut self) {
        let comments: String =
            self.notes.iter().map(|note| format!("# Note: {}\n", escape::line(note))).collect();
        if let Some((mut first_key, _)) = self.settings.iter_mut().next() {
            first_key.leaf_decor_mut().set_prefix(comments);
        }
    }

    /// Leaves out what a link would bring in from outside `root`, or from nowhere.
    pub fn keep_inside(&mut self, root: &Path) -> Result<()> {
        let paths: Vec<_> = self.source_paths().map(Path::to_owned).collect();
        let mut bad = Vec::new();
        for path in paths {
            let is_spelt_inside = path.starts_with(root) && !path.iter().any(|part| part == "..");
            if is_spelt_inside && !is_inside(&path, root) {
                bad.push(path);
            } else {
                ensure_inside(&path, root)?;
            }
        }
        let is_good =
            |content: &Content| !matches!(content, Content::File(path) if bad.contains(path));
        self.cases.retain(|case| is_good(&case.input) && case.answer.iter().all(is_good));
        self.files.retain(|file| is_good(&file.content));
        self.note_bad_links(&bad, root);
        Ok(())
    }

    pub fn note_bad_links(&mut self, links: &[PathBuf], root: &Path) {
        if !links.is_empty() {
            let names: Vec<_> = links.iter().map(|link| files::name_below(link, root)).collect();
            self.note(format!(
                "left out, as links that lead nowhere or out of the source: {}",
                list(&names, 5)
            ));
        }
    }

    /// The files that are to be copied.
    pub fn source_paths(&self) -> impl Iterator<Item = &Path> {
        let of_cases =
            self.cases.iter().flat_map(|case| [&case.input].into_iter().chain(&case.answer));
        let of_files = self.files.iter().chain(&self.solutions).map(|file| &file.content);
        of_cases.chain(of_files).filter_map(|content| match content {
            Content::File(path) => Some(path.as_path()),
            Content::Bytes(_) => None,
        })
    }
}

/// The keys and values of a TOML table. What is missing or is no table has none.
pub fn entries(table: Option<&Item>) -> impl Iterator<Item = (&str, &Item)> {
    table.and_then(Item::as_table_like).into_iter().flat_map(|table| table.iter())
}

/// A whole number is written without `.0`.
pub fn number_value(number: f64) -> Value {
    if number.fract() == 0.0 { (number as i64).into() } else { number.into() }
}

fn time_limit_text(seconds: f64) -> String {
    if seconds.fract() == 0.0 {
        format!("{seconds}s")
    } else {
        format!("{}ms", (seconds * 1000.0).round())
    }
}

/// `a.py`, `a-2.py`, and so on.
pub fn names_like(name: &str) -> impl Iterator<Item = String> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
    let numbered = (2..).map(move |number| format!("{stem}-{number}.{extension}"));
    [name.to_owned()].into_iter().chain(numbered)
}

/// A solution of several files is a folder with the name of its main source.
pub fn first_part(path: &str) -> &str {
    path.split('/').next().unwrap_or(path)
}

/// The content of a file that is to be imported.
#[derive(Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

impl Content {
    pub fn digest(&self) -> Result<Digest> {
        match self {
            Self::Bytes(bytes) => Ok(digest_of_bytes(bytes)),
            Self::File(path) => digest(path),
        }
    }
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}
