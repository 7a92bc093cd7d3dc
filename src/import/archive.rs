//! Unpacks a zip, after a look at all of its entries.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::ZipArchive;

use super::links::{self, Link};
use super::transaction::Transaction;
use crate::files;
use crate::model::units::{GB, show_size};
use crate::workspace::is_litter;

/// The most bytes that a zip may unpack to.
pub const LARGEST: u64 = 4 * GB;
const MOST_ENTRIES: usize = 100_000;
const DEEPEST: usize = 32;
const LONGEST_LINK: u64 = 4096;
const MEND: &str = "if you trust it, unzip it yourself and import the folder";

type Archive = ZipArchive<BufReader<File>>;

/// An entry that is to be unpacked.
struct ZippedFile {
    index: usize,
    path: PathBuf,
    stated_size: u64,
    is_link: bool,
}

/// Whether these are the first four bytes of a zip, with entries or without.
pub fn is_signature(start: &[u8]) -> bool {
    matches!(start, b"PK\x03\x04" | b"PK\x05\x06")
}

pub fn unpack(zip: File, transaction: &Transaction, progress: &dyn Fn(String)) -> Result<()> {
    let mut archive =
        Archive::new(BufReader::new(zip)).context("the zip is damaged; download it again")?;
    let (links, files): (Vec<_>, Vec<_>) =
        check_entries(&mut archive)?.into_iter().partition(|file| file.is_link);
    fs::create_dir_all(transaction.unpacked_dir())?;
    for (done, file) in files.iter().enumerate() {
        progress(format!("unpacking {}/{}", done + 1, files.len()));
        let name = file.path.display();
        let size = unpack_file(&mut archive, file, transaction)
            .with_context(|| format!("cannot unpack {name}"))?;
        ensure!(
            size == file.stated_size,
            "{name} is not the size that the zip states; download it again"
        );
    }
    let read_link = |link: ZippedFile| {
        let mut target = String::new();
        archive.by_index(link.index)?.take(LONGEST_LINK).read_to_string(&mut target)?;
        anyhow::Ok(Link { path: link.path, target })
    };
    let links = links.into_iter().map(read_link).collect::<Result<Vec<_>>>()?;
    links::make(&links, &files::real_path(transaction.unpacked_dir())?, LARGEST)
        .map_err(|error| anyhow!("{error:#}; {MEND}"))
}

/// Refuses a zip that is unsafe or too large, and otherwise lists the files worth unpacking.
fn check_entries(archive: &mut Archive) -> Result<Vec<ZippedFile>> {
    ensure!(archive.len() <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries; {MEND}");
    let mut files = Vec::new();
    let mut total_size = 0u64;
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());

        ensure!(!entry.encrypted(), "it has a password; {MEND}");
        total_size = total_size.saturating_add(entry.size());
        ensure!(total_size <= LARGEST, "it unpacks to more than {}; {MEND}", show_size(LARGEST));
        let path = relative_path(name)?;
        let is_folder = name.ends_with(['/', '\\']);
        if !is_folder && is_wanted(&path) {
            files.push(ZippedFile {
                index,
                path,
                stated_size: entry.size(),
                is_link: entry.is_symlink(),
            });
        }
    }
    Ok(files)
}

/// Writes at most one byte more than the stated size, and gives the size that was written.
fn unpack_file(archive: &mut Archive, file: &ZippedFile, transaction: &Transaction) -> Result<u64> {
    let content = archive.by_index(file.index)?.take(file.stated_size + 1);
    transaction.write(&transaction.unpacked_dir().join(&file.path), content)
}

fn is_wanted(path: &Path) -> bool {
    // Kattis keeps a time limit in a hidden file.
    path.ends_with(".timelimit") || !path.iter().any(|part| is_litter(&part.to_string_lossy()))
}

/// A backslash counts as a slash, since Windows tools write those.
fn relative_path(name: &str) -> Result<PathBuf> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    let has_drive = parts.first().is_some_and(|first| first.ends_with(':'));
    if name.starts_with(['/', '\\']) || has_drive || parts.contains(&"..") {
        bail!("its entry {name} leads out of the archive, so nothing of it is taken");
    }
    ensure!(parts.len() <= DEEPEST, "it has folders more than {DEEPEST} deep; {MEND}");
    Ok(parts.into_iter().map(files::storable_name).collect())
}
