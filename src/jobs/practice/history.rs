//! practice.jsonl: one JSON record a line, only ever appended to.

use std::fs::File;
use std::io::Write;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use crate::files;

const FILE: &str = "practice.jsonl";
const VERSION: u32 = 1;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Happening {
    Start,
    Fail,
    Solve,
}

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// Seconds since 1970.
    pub time: u64,
    pub event: Happening,
    pub problem: String,
    /// The solution's file name.
    pub attempt: String,
}

impl Record {
    pub fn new(time: u64, event: Happening, problem: &str, attempt: &str) -> Self {
        Self {
            version: VERSION,
            time,
            event,
            problem: problem.to_owned(),
            attempt: attempt.to_owned(),
        }
    }
}

pub fn path(root: &Path) -> PathBuf {
    root.join(FILE)
}

/// The records, and the numbers of the lines that are none: torn by a kill, or of a later version.
pub fn read(root: &Path) -> Result<(Vec<Record>, Vec<usize>)> {
    let text = if path(root).exists() { files::read_text(&path(root))? } else { String::new() };
    let (mut records, mut unread) = (Vec::new(), Vec::new());
    for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()) {
        match serde_json::from_str(line) {
            Ok(record @ Record { version: VERSION, .. }) => records.push(record),
            _ => unread.push(number),
        }
    }
    Ok((records, unread))
}

pub fn append(root: &Path, record: &Record) -> Result<()> {
    let write = || {
        let mut file = File::options().read(true).append(true).create(true).open(path(root))?;
        file.lock()?;
        let (mut first, mut last) = ([0], [b'\n']);
        if let Some(end) = file.metadata()?.len().checked_sub(1) {
            file.read_exact_at(&mut first, 0).and_then(|()| file.read_exact_at(&mut last, end))?;
        }
        ensure!(first[0] < 0xFE, "it has been saved as UTF-16; save it as UTF-8");
        // A line that a kill left torn must not take this one with it.
        let start = if last == *b"\n" { "" } else { "\n" };
        file.write_all(format!("{start}{}\n", serde_json::to_string(record)?).as_bytes())?;
        anyhow::Ok(file.sync_data()?)
    };
    write().with_context(|| files::cannot_write(&path(root)))
}
