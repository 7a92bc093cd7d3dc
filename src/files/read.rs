//! Reads files, with errors that name them.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use xxhash_rust::xxh3::Xxh3Default;

use super::paths::shown;
use crate::model::units::{MB, show_size};
use crate::text::decode;

/// The largest source, settings file or statement that is read whole.
pub const LARGEST_TEXT: u64 = 16 * MB;

pub type Digest = u128;

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| cannot_read(path))
}

/// Opening a pipe or a device could wait for ever.
pub(super) fn open_regular(path: &Path) -> Result<File> {
    let is_other = fs::metadata(path).is_ok_and(|found| !found.is_file());
    ensure!(!is_other, "{}: it is not a regular file", cannot_read(path));
    open(path)
}

/// A text file in any usual encoding, with LF line endings.
pub fn read_text(path: &Path) -> Result<String> {
    text_of(open_regular(path)?).with_context(|| cannot_read(path))
}

/// The same, with any bytes that are not UTF-8 left as they are.
pub fn read_text_bytes(path: &Path) -> Result<Vec<u8>> {
    bytes_of(open_regular(path)?).with_context(|| cannot_read(path))
}

fn text_of(file: File) -> Result<String> {
    Ok(String::from_utf8_lossy(&bytes_of(file)?).into_owned())
}

pub fn bytes_of(file: File) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let size = decode::clean(file)?.take(LARGEST_TEXT + 1).read_to_end(&mut bytes)?;
    ensure!(size as u64 <= LARGEST_TEXT, "it is over the limit of {}", show_size(LARGEST_TEXT));
    Ok(bytes)
}

/// Digests a file's text as a program would get it, so that line endings make no difference.
pub fn digest(path: &Path) -> Result<Digest> {
    digest_of(&mut decode::clean(open(path)?)?).with_context(|| cannot_read(path))
}

/// The same as for a file in UTF-8 that holds these bytes.
pub fn digest_of_bytes(bytes: &[u8]) -> Digest {
    digest_of(&mut decode::clean_bytes(bytes)).expect("bytes can be read")
}

fn digest_of(text: &mut dyn Read) -> io::Result<Digest> {
    let mut hasher = Xxh3Default::new();
    let mut block = vec![0; 64 << 10];
    while let length @ 1.. = text.read(&mut block)? {
        hasher.update(&block[..length]);
    }
    Ok(hasher.digest128())
}
