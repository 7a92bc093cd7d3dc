//! What rustc needs beyond its row of the language table.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

use super::manifest;
use crate::process::{Command, Finished};

/// A program with no libraries to load starts in about half the time.
const STATIC_LINKING: [&str; 2] = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

pub struct Setup {
    solutions_dir: Option<PathBuf>,
    edition: OnceLock<String>,
}

impl Setup {
    pub fn new(solutions_dir: Option<&Path>) -> Self {
        Self { solutions_dir: solutions_dir.map(Path::to_owned), edition: OnceLock::new() }
    }

    pub fn edition(&self) -> &str {
        self.edition.get_or_init(|| {
            self.solutions_dir.as_deref().and_then(manifest::edition).unwrap_or_else(|| "2021".to_owned())
        })
    }

    /// `home` is a folder that this source has to itself, from one compile to the next.
    pub fn compile(
        &self,
        command: Command,
        deps: &Path,
        home: &Path,
        mut run: impl FnMut(&Command) -> Result<Finished>,
    ) -> Result<Finished> {
        let joined = |flag: &str, path: &Path| OsString::from_iter([flag.as_ref(), path.as_os_str()]);
        let has_edition = command.words.iter().any(|word| word.to_string_lossy().starts_with("--edition"));
        let mut command = command
            .with_args(["--crate-name=main", "--color=always", "-Awarnings"])
            .with_args((!has_edition).then(|| format!("--edition={}", self.edition())))
            .with_args([joined("--emit=link,dep-info=", deps), joined("-Cincremental=", &home.join("incremental"))]);
        // A change of working folder would make rustc discard its incremental data.
        command.dir = Some(home.to_owned());
        if cfg!(all(target_os = "linux", target_env = "gnu")) {
            let finished = run(&command.clone().with_args(STATIC_LINKING))?;
            // Some distributions do not install the static C library.
            if finished.succeeded() || memchr::memmem::find(&finished.stdout.bytes, b"linking with").is_none() {
                return Ok(finished);
            }
        }
        run(&command)
    }
}
