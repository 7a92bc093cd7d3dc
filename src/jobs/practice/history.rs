//! practice.jsonl: one JSON record a line, only ever appended to.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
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
    for (number, line) in (1..).zip(files::read_text(path)?.lines()) {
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
    let line = serde_json::to_string(record)? + "\n";
    append_line(path, line).with_context(|| files::cannot_write(path))
}

fn append_line(path: &Path, mut line: String) -> Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    file.lock()?;
    if file.metadata()?.len() > 0 {
        let is_utf_16 = matches!(byte_at(&mut file, SeekFrom::Start(0))?, 0xFE | 0xFF);
        ensure!(!is_utf_16, "it has been saved as UTF-16; save it as UTF-8");
        // A line that a kill left torn must not take this one with it.
        if byte_at(&mut file, SeekFrom::End(-1))? != b'\n' {
            line.insert(0, '\n');
        }
    }
    file.write_all(line.as_bytes())?;
    Ok(file.sync_data()?)
}

fn byte_at(file: &mut File, place: SeekFrom) -> io::Result<u8> {
    let mut byte = [0];
    file.seek(place)?;
    file.read_exact(&mut byte)?;
    Ok(byte[0])
}
