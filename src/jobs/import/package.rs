//! A problem as a reader found it, before anything is written.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use toml_edit::{DocumentMut, Value, value};
use xxhash_rust::xxh3::{Xxh3Default, xxh3_128};

use crate::files::{self, shown};
use crate::model::units::{MB, parse_memory_limit, parse_time_limit};
use crate::text::words::natural_order;
use crate::text::{decode, escape};
use crate::workspace::is_litter;

#[derive(Clone)]
pub enum Content {
    Bytes(Vec<u8>),
    File(PathBuf),
}

impl Content {
    pub fn digest(&self) -> Result<u128> {
        match self {
            Self::Bytes(bytes) => Ok(xxh3_128(bytes)),
            Self::File(path) => digest(path),
        }
    }
}

/// Of a file's text as a program would get it, so that line endings make no difference.
pub fn digest(path: &Path) -> Result<u128> {
    let (mut hasher, mut block) = (Xxh3Default::new(), vec![0; 64 << 10]);
    let mut text = decode::clean(files::open(path)?)?;
    while let length @ 1.. = text.read(&mut block).with_context(|| files::cannot_read(path))? {
        hasher.update(&block[..length]);
    }
    Ok(hasher.digest128())
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes())
    }
}

pub struct NewCase {
    pub name: String,
    pub input: Content,
    pub answer: Option<Content>,
    /// Why its text may be cut wrongly, where it comes from a statement.
    pub doubt: Option<String>,
}

#[derive(Default)]
pub struct Package {
    /// Empty where the source suggests none.
    pub name: String,
    /// Its problem.toml.
    pub settings: DocumentMut,
    pub cases: Vec<NewCase>,
    /// What else goes into the problem's folder, by path in it.
    pub files: Vec<(String, Content)>,
    /// By file name.
    pub solutions: Vec<(String, Content)>,
    /// Whether it is there to be solved, and so gets a solution from the template.
    pub is_to_solve: bool,
    /// Whether the user should look its cases over.
    pub is_pasted: bool,
    /// Where judging it here differs from the source's judge, and what was left out.
    pub notes: Vec<String>,
}

impl Package {
    pub fn set(&mut self, key: &str, to: impl Into<Value>) {
        self.settings[key] = value(to);
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.settings.get(key)?.as_str()
    }

    pub fn set_time_limit(&mut self, seconds: Option<f64>) {
        let text = seconds.map(|seconds| {
            if seconds.fract() == 0.0 {
                format!("{seconds}s")
            } else {
                format!("{}ms", (seconds * 1000.0).round())
            }
        });
        match text.filter(|text| parse_time_limit(text).is_ok()) {
            Some(text) => self.set("time_limit", text),
            None => self.notes.push(
                "it states no usable time limit, so the default holds; set time_limit in its problem.toml".to_owned(),
            ),
        }
    }

    pub fn set_memory_limit(&mut self, bytes: f64) {
        let text = format!("{}MB", (bytes / MB as f64).ceil());
        match parse_memory_limit(&text) {
            Ok(_) => self.set("memory_limit", text),
            Err(_) => {
                self.notes.push("it states no usable memory limit, so the default holds".to_owned())
            }
        }
    }

    /// A file that programs read or write in place of a standard stream.
    pub fn set_file(&mut self, key: &str, name: &str) -> Result<()> {
        crate::workspace::file_name(name).map_err(|flaw| anyhow::anyhow!("its {key}: {flaw}"))?;
        self.set(key, name);
        Ok(())
    }

    pub fn add_sample(&mut self, input: String, answer: String, doubt: Option<String>) {
        let name = format!("sample-{}", self.cases.len() + 1);
        self.cases.push(NewCase { name, input: input.into(), answer: Some(answer.into()), doubt });
    }

    /// Puts its notes at the top of its problem.toml, so that they stay with the problem.
    pub fn with_notes_kept(mut self) -> Self {
        let comments: String =
            self.notes.iter().map(|note| format!("# Note: {}\n", escape::line(note))).collect();
        if let Some((mut first, _)) = self.settings.iter_mut().next() {
            first.leaf_decor_mut().set_prefix(comments);
        }
        self
    }

    /// Refuses a link that would bring in a file from elsewhere on this machine.
    pub fn confined_to(self, root: &Path) -> Result<Self> {
        let of_cases =
            self.cases.iter().flat_map(|case| std::iter::once(&case.input).chain(&case.answer));
        for content in
            of_cases.chain(self.files.iter().chain(&self.solutions).map(|(_, content)| content))
        {
            if let Content::File(path) = content {
                confine(path, root)?;
            }
        }
        Ok(self)
    }
}

pub fn confine(path: &Path, root: &Path) -> Result<()> {
    let is_inside = path.canonicalize().is_ok_and(|real| real.starts_with(root) && real.is_file());
    ensure!(is_inside, "{} is no file of the source's own; put a copy in its place", shown(path));
    Ok(())
}

/// In natural order, without litter. None where there is no such folder.
pub fn children(dir: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> =
        fs::read_dir(dir).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    paths.retain(|path| !is_litter(&files::name_of(path)));
    paths.sort_by(|a, b| natural_order(&files::name_of(a), &files::name_of(b)));
    paths
}

/// By its name in any letter case.
pub fn child(dir: &Path, name: &str) -> Option<PathBuf> {
    children(dir).into_iter().find(|path| files::name_of(path).eq_ignore_ascii_case(name))
}
