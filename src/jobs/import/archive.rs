//! Unpacks a zip, after a look at all of its entries.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use zip::ZipArchive;

use super::stage::Stage;
use crate::model::units::{GB, show_size};
use crate::workspace::is_litter;

/// When unpacked.
pub const LARGEST: u64 = 4 * GB;
const MOST_ENTRIES: usize = 100_000;
const DEEPEST: usize = 32;
const MEND: &str = "if you trust it, unzip it yourself and import the folder";

pub fn unpack(file: File, dir: &Path, stage: &Stage, progress: &dyn Fn(String)) -> Result<()> {
    let mut archive =
        ZipArchive::new(BufReader::new(file)).context("the zip is damaged; download it again")?;
    ensure!(archive.len() <= MOST_ENTRIES, "it has more than {MOST_ENTRIES} entries; {MEND}");
    let (mut wanted, mut total) = (Vec::new(), 0u64);
    for at in 0..archive.len() {
        let entry = archive.by_index_raw(at)?;
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name()).to_owned();
        ensure!(!entry.is_symlink(), "its entry {name} is a link; {MEND}");
        ensure!(!entry.encrypted(), "it has a password; {MEND}");
        total = total.saturating_add(entry.size());
        ensure!(total <= LARGEST, "it unpacks to more than {}; {MEND}", show_size(LARGEST));
        let path = inner_path(&name)?;
        // Kattis keeps a time limit in a hidden file.
        let is_wanted = path.ends_with(".timelimit")
            || !path.iter().any(|part| is_litter(&part.to_string_lossy()));
        wanted.extend((is_wanted && !name.ends_with(['/', '\\'])).then_some((
            at,
            path,
            entry.size(),
        )));
    }
    fs::create_dir_all(dir)?;
    for (done, (at, path, size)) in wanted.iter().enumerate() {
        progress(format!("unpacking {}/{}", done + 1, wanted.len()));
        let unpacked = archive
            .by_index(*at)
            .map_err(anyhow::Error::from)
            .and_then(|entry| stage.write(&dir.join(path), &mut entry.take(size + 1)));
        let unpacked = unpacked.with_context(|| format!("cannot unpack {}", path.display()))?;
        ensure!(
            unpacked == *size,
            "{} is not the size that the zip states; download it again",
            path.display()
        );
    }
    Ok(())
}

/// Windows tools write backslashes.
fn inner_path(name: &str) -> Result<PathBuf> {
    let parts: Vec<_> = name.split(['/', '\\']).filter(|part| !["", "."].contains(part)).collect();
    if name.starts_with(['/', '\\'])
        || parts.contains(&"..")
        || parts.first().is_some_and(|drive| drive.ends_with(':'))
    {
        bail!("its entry {name} leads out of the archive, so nothing of it is taken");
    }
    ensure!(parts.len() <= DEEPEST, "it has folders more than {DEEPEST} deep; {MEND}");
    Ok(parts.iter().collect())
}
