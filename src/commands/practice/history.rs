//! practice.jsonl: one JSON record a line, only ever appended to.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;

const FILE: &str = "practice.jsonl";
const VERSION: u32 = 1;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RecordKind {
    Start,
    Fail,
    Solve,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// The time in seconds since 1970.
    pub time: u64,
    #[serde(rename = "event")]
    pub kind: RecordKind,
    pub problem: String,
    /// The file name of the attempt's solution.
    #[serde(rename = "attempt")]
    pub file: String,
}

impl Record {
    pub fn new(time: u64, kind: RecordKind, problem: &str, file: &str) -> Self {
        Self { version: VERSION, time, kind, problem: problem.to_owned(), file: file.to_owned() }
    }
}

#[derive(Default)]
pub struct History {
    pub records: Vec<Record>,
    /// The numbers of the lines that a kill has torn, or that a later version wrote.
    pub unreadable_lines: Vec<usize>,
}

pub fn path(root: &Path) -> PathBuf {
    root.join(FILE)
}

pub fn read(path: &Path) -> Result<History> {
    let mut history = History::default();
    if !path.exists() {
        return Ok(history);
    }
    let text =
        files::text_of(files::open_records(path)?).with_context(|| files::cannot_read(path))?;
    for (number, line) in (1..).zip(text.lines()) {
        if line.trim().is_empty() {
            continue;
        }
        match serde_json::from_str::<Record>(line) {
            Ok(record) if record.version == VERSION => history.records.push(record),
            _ => history.unreadable_lines.push(number),
        }
    }
    Ok(history)
}

pub fn append(path: &Path, record: &Record) -> Result<()> {
    files::append_line(path, &serde_json::to_string(record)?)
}
