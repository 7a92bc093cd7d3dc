//! scores.jsonl in a problem's folder: one JSON record for each run, only ever appended to.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};

use crate::files;
use crate::model::Problem;
use crate::text::decode;

const FILE: &str = "scores.jsonl";
const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Record {
    version: u32,
    /// The time in seconds since 1970.
    time: u64,
    pub solution: String,
    pub cases: BTreeMap<String, CaseRecord>,
}

#[derive(Serialize, Deserialize)]
pub struct CaseRecord {
    /// A digest, as a score says nothing of another input under the same name.
    pub input: String,
    /// A case that failed has none.
    pub score: Option<f64>,
}

impl Record {
    pub fn new(solution: &str, cases: BTreeMap<String, CaseRecord>) -> Self {
        let time = SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |age| age.as_secs());
        Self { version: VERSION, time, solution: solution.to_owned(), cases }
    }
}

pub fn path(problem: &Problem) -> PathBuf {
    problem.dir.join(FILE)
}

/// Hands on the records from the oldest. Gives the number of lines that a kill has torn, or that a
/// later version wrote.
pub fn read(path: &Path, mut on_record: impl FnMut(Record)) -> Result<usize> {
    if !path.is_file() {
        return Ok(0);
    }
    let mut unreadable = 0;
    for line in BufReader::new(decode::clean(files::open_records(path)?)?).split(b'\n') {
        let line = line.with_context(|| files::cannot_read(path))?;
        match serde_json::from_slice::<Record>(&line) {
            Ok(record) if record.version == VERSION => on_record(record),
            _ if line.trim_ascii().is_empty() => {}
            _ => unreadable += 1,
        }
    }
    Ok(unreadable)
}

pub fn append(path: &Path, record: &Record) -> Result<()> {
    files::append_line(path, &serde_json::to_string(record)?)
}
