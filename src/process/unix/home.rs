//! A keeper's temporary folder: the programs' working folder, and private files beside it.

use std::fs::{self, Permissions};
use std::io;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

const OWNER_ONLY: u32 = 0o700;

pub fn make() -> io::Result<PathBuf> {
    let home = tempfile::Builder::new()
        .prefix("judge-")
        .permissions(Permissions::from_mode(OWNER_ONLY))
        .tempdir()?;
    fs::create_dir(scratch_in(home.path()))?;
    Ok(home.keep())
}

pub fn scratch_in(home: &Path) -> PathBuf {
    home.join("work")
}

/// Removes a folder even if a program has taken away the permission to.
pub fn remove(dir: &Path) -> io::Result<()> {
    fs::remove_dir_all(dir).or_else(|_| {
        allow_access(dir);
        fs::remove_dir_all(dir)
    })
}

fn allow_access(dir: &Path) {
    let _ = fs::set_permissions(dir, Permissions::from_mode(OWNER_ONLY));
    for entry in fs::read_dir(dir).into_iter().flatten().flatten() {
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            allow_access(&entry.path());
        }
    }
}
