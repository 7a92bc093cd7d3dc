//! Writes files whole or not at all, and adds to a file of records so that no kill can spoil it.
//!
//! New content goes into a hidden file, which is then renamed. An interrupt waits for that. What a
//! killed judge leaves is removed by the next one that writes in the folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use memchr::memmem;
use tempfile::{NamedTempFile, PersistError};

use super::paths::{entries_of, name_of, shown};
use super::read::{cannot_read, open_regular};
use super::system::{
    TEMP_VARIABLE, is_in_use, mark_in_use, real_path, storable_name, temp_file_in,
};
use crate::in_use::{when_free, when_free_within};
use crate::process::Uninterrupted;
use crate::sync::lock;

const TEMPORARY_PREFIX: &str = ".judge-tmp-";

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

/// For a temporary file that could not be written.
pub fn no_room_for(what: &str) -> String {
    format!("cannot store {what}; set {TEMP_VARIABLE} to a folder with more room")
}

pub fn make_dir(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| cannot_write(path))
}

/// Writes a new file. Gives false, and changes nothing, if the name is taken.
pub fn create(path: &Path, content: &[u8]) -> Result<bool> {
    let _uninterrupted = Uninterrupted::begin();
    let file = write_beside(path, content).with_context(|| cannot_write(path))?;
    match put_in_place(file, path, NamedTempFile::persist_noclobber) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(error).context(cannot_write(path)),
    }
}

/// Makes a folder of the judge's own, which Git passes over in whatever repository it lies.
pub fn keep_out_of_git(dir: &Path) -> Result<()> {
    create(&dir.join(".gitignore"), b"*\n").map(drop)
}

/// Writes a file so that a reader sees the old one or the new one, never a part.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let _uninterrupted = Uninterrupted::begin();
    let write = || {
        // A link stays a link.
        let target = real_path(path).unwrap_or_else(|_| path.to_owned());
        let file = write_beside(&target, content)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        put_in_place(file, &target, NamedTempFile::persist)?;
        anyhow::Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Replaces one of the user's text files, keeping the line endings that it has.
pub fn replace_text(path: &Path, text: impl AsRef<[u8]>) -> Result<()> {
    let (old, text) = (fs::read(path).unwrap_or_default(), text.as_ref());
    // Reading put this character in place of each byte that it could not decode.
    ensure!(
        memmem::find(text, "\u{FFFD}".as_bytes()).is_none() || str::from_utf8(&old).is_ok(),
        "{}: some of its letters would be lost; save it as UTF-8",
        cannot_write(path)
    );
    if memmem::find(&old, b"\r\n").is_some() {
        return replace(
            path,
            &Vec::from_iter(text.split(|&byte| byte == b'\n')).join(&b"\r\n"[..]),
        );
    }
    replace(path, text)
}

/// Moves a file or a folder. A virus scanner may hold a new program in it for several seconds.
pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    when_free_within(Duration::from_secs(10), || fs::rename(from, to))
}

fn put_in_place(
    file: NamedTempFile,
    path: &Path,
    persist: fn(NamedTempFile, PathBuf) -> Result<File, PersistError>,
) -> io::Result<()> {
    let path = file.path().with_file_name(path.file_name().unwrap_or_default());
    let mut waiting = Some(file);
    when_free(|| {
        let file = waiting.take().ok_or(ErrorKind::NotFound)?;
        persist(file, path.clone()).map(drop).map_err(|failure| {
            waiting = Some(failure.file);
            failure.error
        })
    })
}

fn write_beside(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = name_of(path);
    ensure!(
        storable_name(&name) == name,
        "Windows has no files named `{name}`; choose another name"
    );
    fs::create_dir_all(dir)?;
    remove_abandoned_files(dir);
    let mut file = temp_file_in(dir, TEMPORARY_PREFIX)?;
    mark_in_use(file.as_file());
    file.write_all(content)?;
    Ok(file)
}

fn remove_abandoned_files(dir: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !lock(&SWEPT).insert(dir.to_owned()) {
        return;
    }
    for path in entries_of(dir).filter(|path| name_of(path).starts_with(TEMPORARY_PREFIX)) {
        // An empty one may be so new that its writer has yet to mark it.
        let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if has_content && !is_in_use(&path) {
            let _ = fs::remove_file(path);
        }
    }
}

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
