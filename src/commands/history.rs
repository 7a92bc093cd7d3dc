//! A history: a file with one JSON record a line, which is only ever appended to.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::files::{self, LARGEST_TEXT, shown};
use crate::text::decode;
use crate::text::words::{count, list};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Line<T> {
    version: u32,
    #[serde(flatten)]
    record: T,
}

/// Hands on the records from the oldest. Gives a note on the lines that a kill has torn, or that a
/// later version wrote, if there are any.
pub fn read<T: DeserializeOwned>(
    path: &Path,
    mut on_record: impl FnMut(T),
) -> Result<Option<String>> {
    if !path.exists() {
        return Ok(None);
    }
    let text =
        decode::clean(files::open_records(path)?).with_context(|| files::cannot_read(path))?;
    let mut text = BufReader::new(text);
    let mut unreadable = Vec::new();
    for number in 1.. {
        let mut line = Vec::new();
        let length = text.by_ref().take(LARGEST_TEXT).read_until(b'\n', &mut line);
        if length.with_context(|| files::cannot_read(path))? == 0 {
            break;
        }
        match serde_json::from_slice(&line) {
            Ok(Line { version: VERSION, record }) => on_record(record),
            _ if line.trim_ascii().is_empty() => {}
            _ => unreadable.push(u64::to_string(&number)),
        }
    }
    Ok((!unreadable.is_empty()).then(|| {
        let (lines, numbers) = (count(unreadable.len(), "line"), list(&unreadable, 5));
        format!(
            "{}: {lines} passed over as torn, or from a later version: line {numbers}",
            shown(path)
        )
    }))
}

pub fn append(path: &Path, record: &impl Serialize) -> Result<()> {
    files::append_line(path, &serde_json::to_string(&Line { version: VERSION, record })?)
}
