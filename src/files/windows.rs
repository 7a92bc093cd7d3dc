//! Files on Windows. `unix.rs` has the same items, and says what each is for.

use std::fs::{self, File, Metadata};
use std::os::windows::ffi::OsStrExt;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;
use std::sync::LazyLock;
use std::{env, io};

use tempfile::NamedTempFile;
use walkdir::WalkDir;
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_FLAG_OPEN_REPARSE_POINT,
    FILE_READ_ATTRIBUTES, FileBasicInfo, GetDiskFreeSpaceExW, GetFileInformationByHandleEx,
};
use xxhash_rust::xxh3::xxh3_64;

use super::stamp::{FileTime, Stamp};
use crate::in_use::when_free;
use crate::model::units::KB;
use crate::text::regex;

pub const TEMP_VARIABLE: &str = "TMP";

/// What can be started without a shell's help, the real programs first.
const PROGRAM_EXTENSIONS: [&str; 4] = ["exe", "com", "cmd", "bat"];

/// The system's own answer starts with `\\?\`, which compilers and people cannot read.
#[allow(clippy::disallowed_methods)]
pub fn real_path(path: impl AsRef<Path>) -> io::Result<PathBuf> {
    let path = path.as_ref();
    // The drivers of some RAM disks and shared folders cannot give one.
    let real = fs::canonicalize(path)
        .or_else(|_| fs::metadata(path).and_then(|_| std::path::absolute(path)))?;
    Ok(match real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) if rest.starts_with(r"UNC\") => rest.replacen("UNC", r"\", 1).into(),
        Some(rest) if rest.get(1..2) == Some(":") => rest.into(),
        _ => real,
    })
}

pub fn program_candidates(dirs: &[PathBuf], name: &str) -> Vec<PathBuf> {
    // Python's own installer gives no `python3`, and by default puts only `py` on the PATH.
    let mut candidates = match name {
        "python3" | "python" => {
            [files_named(dirs, &["python", "python3"]), files_named(dirs, &["py"])].concat()
        }
        _ => files_named(dirs, &[name]),
    };
    // What lies there may only offer to install the program from the Store.
    candidates.sort_by_key(|path| path.parent().is_some_and(|dir| dir.ends_with("WindowsApps")));
    candidates
}

fn files_named(dirs: &[PathBuf], names: &[&str]) -> Vec<PathBuf> {
    let spellings = |name: &&str| match has_program_extension(name.as_ref()) {
        true => vec![(*name).to_owned()],
        false => PROGRAM_EXTENSIONS.map(|extension| format!("{name}.{extension}")).into(),
    };
    let file_names: Vec<_> = names.iter().flat_map(spellings).collect();
    dirs.iter().flat_map(|dir| file_names.iter().map(|name| dir.join(name))).collect()
}

pub fn program_name(path: &Path) -> String {
    let name = if has_program_extension(path) { path.file_stem() } else { path.file_name() };
    name.unwrap_or_default().to_string_lossy().to_lowercase()
}

fn has_program_extension(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    PROGRAM_EXTENSIONS.iter().any(|known| extension.eq_ignore_ascii_case(known))
}

/// An app from the Store is on the PATH as a kind of link that cannot be followed.
pub fn is_program(path: &Path) -> bool {
    fs::symlink_metadata(path).is_ok_and(|entry| !entry.is_dir())
}

pub fn allow_to_run(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// A toolchain can lie anywhere, so it is found from its compiler.
pub fn is_systems(path: &Path) -> bool {
    static DIRS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let variables = ["SystemRoot", "ProgramFiles", "ProgramFiles(x86)"];
        let mut dirs: Vec<_> =
            variables.iter().filter_map(env::var_os).map(PathBuf::from).collect();
        let path: Vec<_> = env::var_os("PATH").iter().flat_map(env::split_paths).collect();
        let has_compiler =
            |bin: &&PathBuf| ["gcc.exe", "clang.exe"].iter().any(|name| bin.join(name).is_file());
        for root in path.iter().filter(has_compiler).filter_map(|bin| bin.parent()) {
            let parts = ["include", "lib", "x86_64-w64-mingw32", "i686-w64-mingw32", "mingw32"];
            dirs.extend(parts.map(|part| root.join(part)));
        }
        dirs.iter().map(|dir| comparable(dir) + "\\").collect()
    });
    let path = comparable(path);
    DIRS.iter().any(|dir| path.starts_with(dir))
}

/// In lower case, with backslashes, and with no `..`.
fn comparable(path: &Path) -> String {
    std::path::absolute(path).unwrap_or_default().to_string_lossy().to_lowercase()
}

/// `aux.in` would be a device, `a:b` a hidden stream of `a`, and `a.` the same file as `a`.
pub fn storable_name(name: &str) -> String {
    let name = name.replace(|c: char| c < ' ' || r#"<>:"/\|?*"#.contains(c), "_");
    let device = regex!(r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[0-9¹²³])( *(?:\.|$))");
    let name = device.replace(&name, "${1}_${2}");
    if name.ends_with(['.', ' ']) { format!("{name}_") } else { name.into_owned() }
}

/// Before version 13, GCC writes paths in the system's code page.
pub fn compilers_text(bytes: &[u8]) -> String {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.to_owned();
    }
    let size = i32::try_from(bytes.len()).unwrap_or(i32::MAX);
    let mut wide = vec![0; bytes.len()];
    // SAFETY: both buffers hold at least `size` items.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), size, wide.as_mut_ptr(), size) };
    String::from_utf16_lossy(&wide[..length.max(0) as usize])
}

pub fn caches_dir() -> Option<PathBuf> {
    let local = env::var_os("LOCALAPPDATA").filter(|dir| !dir.is_empty()).map(PathBuf::from);
    local.or_else(|| Some(env::home_dir()?.join(r"AppData\Local")))
}

/// Each user has a temporary folder of their own.
pub fn own_temp_dir(name: &str) -> io::Result<PathBuf> {
    let dir = env::temp_dir().join(name);
    fs::create_dir_all(&dir).map(|()| dir)
}

pub fn temp_file_in(dir: &Path, prefix: &str) -> io::Result<NamedTempFile> {
    // The library renames it by a call that takes a long path only in the system's own form.
    #[allow(clippy::disallowed_methods)]
    let dir = fs::canonicalize(dir).unwrap_or_else(|_| dir.to_owned());
    tempfile::Builder::new().prefix(prefix).tempfile_in(dir)
}

/// Being open is mark enough, and a lock would turn readers away.
pub fn mark_in_use(_file: &File) {}

pub fn is_in_use(path: &Path) -> bool {
    File::options().read(true).share_mode(0).open(path).is_err()
}

pub fn is_disk_full(dir: &Path) -> bool {
    let dir: Vec<u16> = dir.as_os_str().encode_wide().chain([0]).collect();
    let mut free = 0;
    // SAFETY: the name ends with a zero, `free` outlives the call, and the rest is optional.
    let is_known = unsafe { GetDiskFreeSpaceExW(dir.as_ptr(), &mut free, null_mut(), null_mut()) };
    is_known != 0 && free < 8 * KB
}

/// Only an administrator or a developer may make a link, so it copies.
pub fn link_or_copy(original: &Path, place: &Path) -> io::Result<Vec<PathBuf>> {
    let mut copied = Vec::new();
    for entry in WalkDir::new(original).follow_links(true) {
        let entry = entry?;
        let copy: PathBuf =
            place.iter().chain(entry.path().iter().skip(original.iter().count())).collect();
        if entry.file_type().is_dir() {
            fs::create_dir_all(copy)?;
            continue;
        }
        let content = fs::read(entry.path())?;
        if !fs::read(&copy).is_ok_and(|old| old == content) {
            when_free(|| fs::write(&copy, &content))?;
        }
        copied.push(entry.into_path());
    }
    Ok(copied)
}

/// A folder takes no lock, so a temporary file stands for it.
pub fn lock_folder(dir: &Path) -> io::Result<File> {
    let name = format!("{:x}", xxh3_64(comparable(&real_path(dir)?).as_bytes()));
    let path = own_temp_dir("judge-locks")?.join(name);
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    file.lock().map(|()| file)
}

pub fn stamp(path: &Path, entry: &Metadata) -> Stamp {
    let written = entry.last_write_time() as i64;
    // FAT has no time of change.
    let changed = change_time(path, entry.is_symlink()).filter(|time| *time > 0).unwrap_or(written);
    Stamp {
        identity: entry.creation_time(),
        size: entry.len(),
        changed: from_ticks(changed),
        written: from_ticks(written),
    }
}

fn change_time(path: &Path, is_link: bool) -> Option<i64> {
    let flags = FILE_FLAG_BACKUP_SEMANTICS | if is_link { FILE_FLAG_OPEN_REPARSE_POINT } else { 0 };
    let file =
        File::options().access_mode(FILE_READ_ATTRIBUTES).custom_flags(flags).open(path).ok()?;
    let mut times = FILE_BASIC_INFO::default();
    let (place, size) = ((&raw mut times).cast(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the structure is the one that belongs to the class.
    let is_known =
        unsafe { GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, place, size) };
    (is_known != 0).then_some(times.ChangeTime)
}

fn from_ticks(ticks: i64) -> FileTime {
    const IN_A_SECOND: i64 = 10_000_000;
    (ticks / IN_A_SECOND, ticks % IN_A_SECOND * 100)
}
