//! What Rust needs beyond its row of the language table: an edition, libraries, perhaps a driver.

mod cargo;
mod crates;

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::Result;

pub use cargo::Package;
use crates::Crates;

use super::compile::{Compiled, Job};
use super::{Builder, Profile, manifest};
use crate::model::Source;
use crate::outline;
use crate::process::{Command, Finished, LazyLauncher};

/// The user's own library.
pub const LIBRARY: &str = "cplib";

/// A program with no libraries to load starts in about half the time. The rest spares the linker
/// work that a solution has no use for.
const QUICK_LINKING: [&str; 3] = [
    "-Ctarget-feature=+crt-static",
    "-Crelocation-model=static",
    "-Clink-args=-Wl,-O0,--build-id=none -fno-use-linker-plugin",
];

/// rustc's allocator otherwise spends a sixth of a small compile on page faults.
const QUICK_ALLOCATION: (&str, &str) = ("MALLOC_CONF", "dirty_decay_ms:-1,thp:always");

/// What Rust sources are built against.
#[derive(Default)]
pub struct Setup {
    solutions_dir: Option<PathBuf>,
    edition: OnceLock<String>,
    /// As on an online judge: only these packages, and no library of the user's.
    offered: Option<Vec<String>>,
    crates: OnceLock<Crates>,
}

impl Setup {
    pub fn new(solutions_dir: Option<&Path>) -> Self {
        Self { solutions_dir: solutions_dir.map(Path::to_owned), ..Self::default() }
    }

    /// The same as an online judge has it.
    pub fn restricted(&self, edition: &str, offered: &[String]) -> Self {
        Self {
            edition: OnceLock::from(edition.to_owned()),
            offered: Some(offered.to_vec()),
            ..Self::new(self.solutions_dir.as_deref())
        }
    }

    pub fn edition(&self) -> &str {
        self.edition.get_or_init(|| {
            self.solutions_dir
                .as_deref()
                .and_then(manifest::edition)
                .unwrap_or_else(|| "2021".to_owned())
        })
    }

    fn crates(&self) -> &Crates {
        self.crates.get_or_init(|| {
            self.solutions_dir
                .as_deref()
                .map(|dir| Crates::read(dir, self.offered.as_deref()))
                .unwrap_or_default()
        })
    }

    /// What a source needs of the user's library and the manifest's crates.
    pub fn needs(&self, source: &Path) -> Needs {
        let mut names = outline::outside_names(source);
        // Types and the standard library, which is all that most solutions name.
        names.retain(|name| {
            !name.starts_with(char::is_uppercase)
                && !["std", "self", "super", "crate"].contains(&name.as_str())
        });
        if names.is_empty() {
            return Needs::default();
        }
        let crates = self.crates();
        let library = crates.library.clone().filter(|_| names.contains(LIBRARY));
        names.extend(library.iter().flat_map(|root| outline::outside_names(root)));
        names.retain(|name| crates.has(name));
        Needs { library, crates: names }
    }

    pub(super) fn compile(
        &self,
        unit: &Unit,
        command: Command,
        deps: &Path,
        home: &Path,
        mut run: impl FnMut(&Command) -> Result<Finished>,
    ) -> Result<Finished> {
        let has_edition =
            command.words.iter().any(|word| word.to_string_lossy().starts_with("--edition"));
        let mut command = command
            .with_args(if unit.is_library {
                ["--crate-name=cplib", "--crate-type=rlib"]
            } else {
                ["--crate-name=main", "--crate-type=bin"]
            })
            .with_args(["--color=always", "-Awarnings"])
            .with_args((!has_edition).then(|| format!("--edition={}", self.edition())))
            .with_args([
                joined("--emit=link,dep-info=", deps),
                joined("-Cincremental=", &home.join("incremental")),
            ])
            .with_args(&unit.externs);
        // A change of working folder would make rustc discard its incremental data.
        command.dir = Some(home.to_owned());
        if cfg!(all(target_os = "linux", target_env = "gnu")) && !unit.is_library {
            let mut quick = command.clone().with_args(QUICK_LINKING);
            quick.env.push((QUICK_ALLOCATION.0.into(), QUICK_ALLOCATION.1.into()));
            let finished = run(&quick)?;
            // Some distributions do not install the static C library.
            if finished.succeeded()
                || memchr::memmem::find(&finished.stdout.bytes, b"linking with").is_none()
            {
                return Ok(finished);
            }
        }
        run(&command)
    }
}

#[derive(Default)]
pub struct Needs {
    /// The root of the user's library, if it is used.
    pub library: Option<PathBuf>,
    /// By the names that code knows them by. The library's are among them.
    pub crates: BTreeSet<String>,
}

/// What makes one Rust compile differ from another of the same file.
#[derive(Default, Hash)]
pub struct Unit {
    pub is_library: bool,
    externs: Vec<OsString>,
    /// Source to put after the user's own.
    pub driver: Option<String>,
}

pub fn joined(flag: &str, path: &Path) -> OsString {
    OsString::from_iter([flag.as_ref(), path.as_os_str()])
}

impl Builder {
    /// Builds the libraries that a solution uses, and no others.
    pub(super) fn rust_unit(
        &self,
        source: &Source,
        profile: Profile,
        launcher: &mut LazyLauncher,
    ) -> Result<Compiled<Unit>> {
        let needs = self.rust.needs(&source.path);
        let mut unit = Unit::default();
        if !needs.crates.is_empty() {
            match self.build_crates(&needs.crates, launcher)? {
                Ok(externs) => unit.externs = externs,
                Err(message) => return Ok(Err(message)),
            }
        }
        if let Some(path) = needs.library {
            let library = Source { path, language: source.language.clone() };
            let job = Job::new(
                self,
                &library,
                profile,
                Unit { is_library: true, externs: unit.externs.clone(), driver: None },
            )?;
            match self.output_of(&job, launcher)? {
                Ok(dir) => unit.externs.push(joined("--extern=cplib=", &dir.join(LIBRARY_FILE))),
                Err(message) => return Ok(Err(message)),
            }
        }
        Ok(Ok(unit))
    }
}

pub(super) const LIBRARY_FILE: &str = "libcplib.rlib";
