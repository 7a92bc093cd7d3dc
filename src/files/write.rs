//! Writes files whole or not at all.
//!
//! The content goes into a hidden file, which is then renamed. An interrupt waits for that. What
//! a killed judge leaves is removed by the next one that writes in the folder.

use std::collections::BTreeSet;
use std::fs::{self, File, Permissions};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::paths::{entries_of, name_of, shown};
use crate::model::units::KB;
use crate::process::Uninterrupted;
use crate::sync::lock;

const TEMPORARY_PREFIX: &str = ".judge-tmp-";

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

pub fn make_dir(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| cannot_write(path))
}

/// Writes a new file. Gives false, and changes nothing, if the name is taken.
pub fn create(path: &Path, content: &[u8]) -> Result<bool> {
    let _uninterrupted = Uninterrupted::begin();
    let file = write_beside(path, content).with_context(|| cannot_write(path))?;
    match file.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(failure.error).context(cannot_write(path)),
    }
}

/// Writes a file so that a reader sees the old one or the new one, never a part.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let _uninterrupted = Uninterrupted::begin();
    let write = || {
        // A link stays a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let file = write_beside(&target, content)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(target).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Replaces one of the user's text files, keeping the line endings that it has.
pub fn replace_text(path: &Path, text: &str) -> Result<()> {
    let old = fs::read(path).unwrap_or_default();
    if memchr::memmem::find(&old, b"\r\n").is_some() {
        return replace(path, text.replace('\n', "\r\n").as_bytes());
    }
    replace(path, text.as_bytes())
}

/// Whether the disk that holds `dir` has next to no room left.
pub fn is_disk_full(dir: &Path) -> bool {
    let Ok(disk) = rustix::fs::statvfs(dir) else { return false };
    disk.f_blocks > 0 && disk.f_bavail.saturating_mul(disk.f_frsize) < 8 * KB
}

fn write_beside(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(dir)?;
    remove_abandoned_files(dir);
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(dir)?;
    // The lock tells other judges that the file is in use. Some file systems have none.
    let _ = file.as_file().lock();
    file.write_all(content)?;
    Ok(file)
}

fn remove_abandoned_files(dir: &Path) {
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if !lock(&SWEPT).insert(dir.to_owned()) {
        return;
    }
    for path in entries_of(dir).filter(|path| name_of(path).starts_with(TEMPORARY_PREFIX)) {
        // An empty one may be so new that its writer has yet to lock it.
        let has_content = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        if has_content && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            let _ = fs::remove_file(path);
        }
    }
}
