//! Reading, writing and naming the user's files.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::model::units::{MB, show_size};
use crate::text::decode;

/// The largest source, settings file or statement that is read whole.
pub const LARGEST_TEXT: u64 = 16 * MB;

static CURRENT_DIR: LazyLock<PathBuf> =
    LazyLock::new(|| std::env::current_dir().unwrap_or_default());

/// The path as the user would type it from where they stand.
pub fn shown(path: &Path) -> String {
    match path.strip_prefix(&*CURRENT_DIR) {
        Ok(relative) if relative.as_os_str().is_empty() => ".".to_owned(),
        relative => relative.unwrap_or(path).to_string_lossy().into_owned(),
    }
}

/// The same for every path in a compiler's or a runtime's message.
pub fn shorten_paths(message: &str) -> String {
    match CURRENT_DIR.to_str() {
        Some(dir) if dir.len() > 1 => message.replace(&format!("{dir}/"), ""),
        _ => message.to_owned(),
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// In lower case.
pub fn extension_of(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn cannot_read(path: &Path) -> String {
    format!("cannot read {}", shown(path))
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", shown(path))
}

pub fn open(path: &Path) -> Result<File> {
    File::open(path).with_context(|| cannot_read(path))
}

/// A text file in any usual encoding, with LF line endings.
pub fn read_text(path: &Path) -> Result<String> {
    let read = || {
        // Opening a pipe or a device could wait for ever.
        ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
        text_of(File::open(path)?)
    };
    read().with_context(|| cannot_read(path))
}

pub fn text_of(file: File) -> Result<String> {
    let mut bytes = Vec::new();
    decode::clean(file)?.take(LARGEST_TEXT + 1).read_to_end(&mut bytes)?;
    ensure!(
        bytes.len() as u64 <= LARGEST_TEXT,
        "it is over the limit of {}",
        show_size(LARGEST_TEXT)
    );
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn staged(path: &Path, content: &[u8]) -> Result<NamedTempFile> {
    let dir = path.parent().filter(|dir| !dir.as_os_str().is_empty()).unwrap_or(Path::new("."));
    fs::create_dir_all(dir)?;
    let mut file =
        tempfile::Builder::new().permissions(fs::Permissions::from_mode(0o666)).tempfile_in(dir)?;
    file.write_all(content)?;
    Ok(file)
}

/// Writes a file so that a reader sees the old one or the new one, never a part.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        // A link stays a link.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        let file = staged(&target, content)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.persist(target).map_err(|failure| failure.error)?;
        anyhow::Ok(())
    };
    write().with_context(|| cannot_write(path))
}

/// Writes a new file whole or not at all. False, and nothing changed, if the name is taken.
pub fn create(path: &Path, content: &[u8]) -> Result<bool> {
    let write = || match staged(path, content)?.persist_noclobber(path) {
        Ok(_) => Ok(true),
        Err(failure) if failure.error.kind() == std::io::ErrorKind::AlreadyExists => Ok(false),
        Err(failure) => Err(anyhow::Error::from(failure.error)),
    };
    write().with_context(|| cannot_write(path))
}

pub fn make_dir(path: &Path) -> Result<()> {
    fs::create_dir_all(path).with_context(|| cannot_write(path))
}

/// The program that a shell would start for `name`.
pub fn find_program(name: &str) -> Option<PathBuf> {
    let is_program = |path: &PathBuf| {
        fs::metadata(path)
            .is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    let found = if name.contains('/') {
        Some(PathBuf::from(name)).filter(is_program)
    } else {
        std::env::split_paths(&std::env::var_os("PATH")?).map(|dir| dir.join(name)).find(is_program)
    };
    std::path::absolute(found?).ok()
}

/// The absolute path, without `..`. A link at its end is not followed, so it keeps its name.
pub fn locate(path: &Path) -> Result<PathBuf> {
    let absolute = CURRENT_DIR.join(path);
    let located = match (absolute.parent(), absolute.file_name()) {
        (Some(dir), Some(name)) => dir.canonicalize().map(|dir| dir.join(name)),
        _ => absolute.canonicalize(),
    };
    located.with_context(|| cannot_read(path))
}

pub fn current_dir() -> &'static Path {
    &CURRENT_DIR
}
