//! All that differs by language. Each has one file or folder that implements `Support`, and is
//! listed here.

mod bundling;
mod c;
mod compilation;
mod crash;
mod csharp;
mod custom;
pub mod folder;
mod fork_server;
mod go;
mod java;
mod javascript;
mod kotlin;
mod native_probes;
mod on_site;
mod program;
mod project;
mod python;
mod reading;
pub mod rust;
mod support;
pub mod template;
mod warnings;

use std::path::{Path, PathBuf};

use crate::build::ProxyResolver;
use crate::files;
use crate::model::{Language, Source};
pub use bundling::{BundleError, BundlePart, BundleRequest, BundleResult, Candidate, Fit};
pub use c::complaint_about_rand;
use crash::Stderr;
pub use crash::{CrashCause, Diagnosis};
pub use custom::{executable_at, scripts_in};
pub use java::{overflows_in, saturating};
pub use on_site::{as_submitted, fit};
pub use program::{build, find_signature, missing_tool, rebuild};
pub use project::{Project, shared_dirs};
pub use python::{is_python_2, pypy, under_pdb};
use support::Support;

const BUILT_IN: [(&str, &dyn Support); 10] = [
    ("rust", &rust::Rust),
    ("c", &c::C),
    ("cpp", &c::CPP),
    ("python", &python::Python),
    ("java", &java::Java),
    ("javascript", &javascript::JavaScript),
    ("go", &go::Go),
    ("csharp", &csharp::CSharp),
    ("typescript", &javascript::TypeScript),
    ("kotlin", &kotlin::Kotlin),
];

/// Kinds of program that no file's extension stands for.
const FOLDERS: [(&str, &dyn Support); 2] = [
    (custom::SCRIPTS, &custom::Scripts(CUSTOM)),
    (rust::cargo_project::NAME, &rust::cargo_project::CargoProject),
];

/// A program of unknown origin may be in any language.
const CUSTOM: custom::Custom = custom::Custom { may_be: &BUILT_IN };

pub const PROXY_RESOLVERS: [ProxyResolver; 2] = [rust::behind_rustup, python::behind_shim];

pub fn built_in() -> Vec<Language> {
    BUILT_IN.iter().map(|(_, support)| support.defaults()).collect()
}

pub fn support(language: &Language) -> &'static dyn Support {
    let by_name = BUILT_IN.iter().chain(&FOLDERS).find(|(name, _)| *name == language.name);
    let found = by_name.or_else(|| BUILT_IN.iter().find(|(_, each)| each.recognises(language)));
    found.map_or(&CUSTOM, |(_, support)| *support)
}

/// The user's other code that a source takes in, as far as that is known without a build.
pub fn parts_of(source: &Source, root: Option<&Path>) -> Vec<PathBuf> {
    let shared = shared_dirs(root, &source.language);
    let mut parts = support(&source.language).imports(source, &shared);
    // Rust's library is a crate, which the source names and does not include.
    if let Some(library) = shared.first().filter(|_| source.language.name == "rust") {
        let all = folder::files_of(library).unwrap_or_default();
        parts.extend(all.into_iter().filter(|path| files::extension_of(path) == "rs"));
    }
    parts.retain(|path| path.is_file());
    parts
}

pub fn without_runtime_frames(language: &Language, stderr: &[u8]) -> Vec<u8> {
    match str::from_utf8(stderr) {
        Ok(text) => support(language).without_runtime_frames(text).into_bytes(),
        Err(_) => stderr.to_owned(),
    }
}

/// What a program's runtime said of its crash. A command that the user gave has no language.
pub fn diagnose(language: Option<&Language>, stderr: &[u8]) -> Option<Diagnosis> {
    let support = language.map_or(&CUSTOM as &dyn Support, support);
    let text = files::shorten_paths(&String::from_utf8_lossy(stderr));
    support.diagnose(&Stderr::new(&text))
}

/// The source that a program of several starts in, if that can be told.
pub fn main_among(sources: &[Source]) -> Option<&Source> {
    let only = |is_it: &dyn Fn(&Source) -> bool| {
        let mut found = sources.iter().filter(|source| is_it(source));
        found.next().filter(|_| found.next().is_none())
    };
    let is_named_so = |source: &Source| {
        ["main", "__main__"].contains(&&*files::stem_of(&source.path).to_lowercase())
    };
    let is_no_part = |source: &Source| {
        let parts_of = |other: &Source| support(&other.language).imports(other, &[]);
        !sources.iter().flat_map(parts_of).any(|part| part == source.path)
    };
    only(&|_| true)
        .or_else(|| only(&is_named_so))
        .or_else(|| only(&|source| folder::has_main(&source.path)))
        .or_else(|| only(&is_no_part))
}
