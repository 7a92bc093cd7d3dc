//! A version manager's shim would add its own start-up to every case, and choose by the folder.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::build::Proxy;
use crate::files;

pub fn behind_shim(proxy: &Proxy) -> Option<PathBuf> {
    if !is_interpreter_name(&files::name_of(proxy.path)) || !is_script(proxy.path) {
        return None;
    }
    proxy.ask(Command::new(proxy.path).args(["-c", "import sys; print(sys.executable)"]))
}

/// Like `python3.12` or `pypy3`.
pub fn is_interpreter_name(name: &str) -> bool {
    ["python", "pypy"].contains(&name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '.'))
}

fn is_script(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && &start == b"#!"
}
