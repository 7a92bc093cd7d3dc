//! Unpacks a zip, after a look at all of its entries.

use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use zip::ZipArchive;

use super::transaction::Transaction;
use crate::events::{Activity, Events};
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

pub fn unpack(zip: File, transaction: &Transaction, events: Events) -> Result<()> {
    let mut archive =
        Archive::new(BufReader::new(zip)).context("the zip is damaged; download it again")?;
    let (links, files): (Vec<_>, Vec<_>) =
        check_entries(&mut archive)?.into_iter().partition(|file| file.is_link);
    fs::create_dir_all(transaction.unpacked_dir())?;
    for (done, file) in files.iter().enumerate() {
        events.progress(Activity::Unpacking { done, of: files.len() });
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
    make_links(&links, &files::real_path(transaction.unpacked_dir())?, LARGEST)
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

/// A zip's links are made after all of its files, so that nothing is written through one.
struct Link {
    /// From the folder that the zip is unpacked to.
    path: PathBuf,
    target: String,
}

#[cfg(unix)]
fn make_links(links: &[Link], root: &Path, _most_bytes: u64) -> Result<()> {
    use std::os::unix::fs::symlink;

    for link in links {
        let name = link.path.display();
        let path = root.join(&link.path);
        let is_below_a_link = path.ancestors().skip(1).any(Path::is_symlink);
        ensure!(!is_below_a_link, "its entry {name} lies below a link");
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        symlink(&link.target, &path).with_context(|| format!("cannot unpack {name}"))?;
    }
    // One that leads out is made to lead nowhere, so that nothing outside is even read.
    for path in super::paths::bad_links(root) {
        fs::remove_file(&path)?;
        symlink(root.join(".nowhere"), &path)?;
    }
    Ok(())
}

/// Most users of Windows may not make links, so each becomes a copy of what it leads to.
#[cfg(windows)]
fn make_links(links: &[Link], root: &Path, most_bytes: u64) -> Result<()> {
    /// Links to folders of links could multiply a small zip without end.
    const MOST_COPIES: usize = 100_000;

    let (mut copies, mut copied_bytes) = (0, 0);
    let mut waiting: Vec<_> = links.iter().map(|link| (link, link.destination())).collect();
    while let Some((first, _)) = waiting.first() {
        let is_complete = |original: &PathBuf| {
            root.join(original).exists()
                && !waiting.iter().any(|(link, _)| link.path.starts_with(original))
        };
        let ready = waiting.iter().position(|(_, it)| it.as_ref().is_some_and(is_complete));
        let name = files::with_slashes(&first.path);
        let at = ready.with_context(|| format!("its link {name} leads to nothing in it"))?;
        let (link, original) = waiting.remove(at);
        let (original, path) = (root.join(original.unwrap_or_default()), root.join(&link.path));
        for entry in walkdir::WalkDir::new(&original) {
            copies += 1;
            copied_bytes += entry?.metadata()?.len();
        }
        let is_modest = copies <= MOST_COPIES && copied_bytes <= most_bytes;
        ensure!(is_modest, "its links lead to too much");
        fs::create_dir_all(path.parent().unwrap_or(root))?;
        files::link_or_copy(&original, &path)?;
    }
    Ok(())
}

#[cfg(windows)]
impl Link {
    /// The path in the zip that it names, unless that lies outside.
    fn destination(&self) -> Option<PathBuf> {
        let mut path = self.path.parent().filter(|_| !self.target.starts_with('/'))?.to_owned();
        for part in self.target.split('/') {
            match part {
                "" | "." => {}
                ".." => path.pop().then_some(())?,
                name => path.push(files::storable_name(name)),
            }
        }
        Some(path)
    }
}
