//! Adds to a file of records, so that no kill can spoil the ones that are there.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::read::{cannot_read, open_regular};
use super::write::cannot_write;

/// For reading. On Windows a read would fail while another judge has its lock, so this waits.
pub fn open_records(path: &Path) -> Result<File> {
    let file = open_regular(path)?;
    if cfg!(windows) {
        file.lock_shared().with_context(|| cannot_read(path))?;
    }
    Ok(file)
}

pub fn append_line(path: &Path, line: &str) -> Result<()> {
    append(path, format!("{line}\n")).with_context(|| cannot_write(path))
}

fn append(path: &Path, mut line: String) -> Result<()> {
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
