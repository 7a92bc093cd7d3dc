//! Python, under CPython or PyPy.

mod bundle;
mod imports;
mod launch;
mod leetcode;
pub mod pypy;
mod reading;
mod site;

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::bundling::{BundleRequest, BundleResult, Candidate, Fit};
use super::crash::{CrashCause, Diagnosis, Stderr};
use super::project::Project;
use super::reading::Style;
use super::support::{Support, helper_template, language};
use crate::build::Program;
use crate::driver::Dialect;
use crate::files;
use crate::model::{HashTable, Language, Probe, Role, Source};
use crate::process::Launcher;
use crate::site::{Site, Toolchain};
use crate::syntax::{self, Code};
use crate::text::regex;
pub use launch::{behind_shim, under_pdb};
use leetcode::DRIVER_NAME;

pub struct Python;

impl Support for Python {
    fn defaults(&self) -> Language {
        Language {
            compile: launch::syntax_check("python3"),
            run: launch::run_command(&["python3".to_owned()]),
            ..language("python", &["py"], "", "")
        }
    }

    fn recognises(&self, language: &Language) -> bool {
        language.extensions.iter().any(|extension| extension == "py")
    }

    /// `run = "pypy3 {source}"` changes the interpreter and nothing else.
    fn complete(&self, language: &mut Language) {
        let Some(interpreter) = launch::plain_interpreter(&language.run) else { return };
        if language.compile == self.defaults().compile {
            language.compile = launch::syntax_check(&interpreter[0]);
        }
        language.run = launch::run_command(interpreter);
    }

    fn comment_mark(&self) -> Option<&'static str> {
        Some("#")
    }

    fn code<'a>(&self, text: &'a str) -> Code<'a> {
        syntax::python::code(text)
    }

    fn templates(&self) -> &'static [&'static str] {
        &[include_str!("../../../assets/templates/main.py")]
    }

    fn reading_style(&self, _template: &str) -> Option<&'static dyn Style> {
        Some(&reading::Input)
    }

    fn helper_template(&self, role: Role) -> Option<&'static str> {
        Some(helper_template!(role, "py"))
    }

    fn imports(&self, source: &Source, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
        imports::files(&source.path, shared_dirs)
    }

    fn parts(&self, source: &Source) -> Vec<PathBuf> {
        let mut modules = self.imports(source, &[]);
        modules.retain(|path| !is_also_program(path));
        modules
    }

    fn dialect(&self) -> Option<&'static dyn Dialect> {
        Some(&leetcode::PythonDialect)
    }

    fn points_to_bug(&self, warning: &str, _before: &str) -> bool {
        !warning.contains("invalid escape sequence")
    }

    fn weak_hash_table(&self, _text: &str) -> Option<HashTable> {
        Some(HashTable::PythonDict)
    }

    fn adjust(&self, program: &mut Program, project: &Project) -> Result<()> {
        launch::adjust(program, project)
    }

    fn probes(&self, program: &Program, launcher: &mut Launcher) -> Option<Vec<Probe>> {
        launch::probes(program, launcher)
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        let (_, trace) = stderr.after_words("Traceback (most recent call last):")?;
        let innermost_first = || trace.iter().rev().filter_map(|line| frame(line));
        let users = innermost_first().find(|(file, _)| !is_runtimes(file));
        let (file, rest) = users.or_else(|| innermost_first().next())?;
        let line = rest.split(',').next()?;
        let error = trace.last()?;
        let headline = format!("{file}:{line}: {error}");
        Some(match error.split(':').next() {
            Some("RecursionError") => {
                Diagnosis::new(CrashCause::StackOverflow, &headline).with_hint(RECURSION_LIMIT)
            }
            Some("MemoryError") => Diagnosis::new(CrashCause::OutOfMemory, &headline),
            _ => Diagnosis::new(CrashCause::Other, &headline),
        })
    }

    fn missing_library<'a>(&self, stderr: &'a str) -> Option<&'a str> {
        let found =
            regex!(r"\nModuleNotFoundError: No module named '(\w+)'\s*$").captures(stderr)?;
        Some(found.get(1)?.as_str())
    }

    /// The lines that quote a frame's source are indented further than the frame.
    fn without_runtime_frames(&self, stderr: &str) -> String {
        let mut kept = String::new();
        let mut is_in_runtime = false;
        for line in stderr.split_inclusive('\n') {
            is_in_runtime = match line.strip_prefix("  ").and_then(frame) {
                Some((file, _)) => is_runtimes(file),
                None => is_in_runtime && line.starts_with("    "),
            };
            if !is_in_runtime {
                kept += line;
            }
        }
        kept
    }

    fn toolchain<'s>(&self, language: &Language, site: &'s Site) -> Option<&'s Toolchain> {
        site::toolchains(language, site).first().map(|(_, toolchain)| *toolchain)
    }

    fn is_built_in(&self, language: &Language) -> bool {
        launch::is_built_in(&language.run)
    }

    fn fit(&self, request: &BundleRequest, bundle: &Candidate) -> Result<Fit, String> {
        site::fit(&request.source.language, request.site, &bundle.sources)
    }

    fn on_site(&self, request: &BundleRequest, _launcher: &mut Launcher) -> Result<Language> {
        let local = &request.source.language;
        let include = request.link_offered(&request.site.modules, &bundle::users_dirs(request))?;
        let mut language = Language { include, ..local.without_additions() };
        if launch::is_built_in(&local.run) {
            language.run = launch::run_command(&local.run[..1]);
        }
        Ok(language)
    }

    fn bundle(&self, request: &BundleRequest, launcher: &mut Launcher) -> BundleResult {
        bundle::bundle(request, launcher)
    }
}

/// One variant may borrow a function from another, which is still to be judged.
fn is_also_program(module: &Path) -> bool {
    let text = files::read_text(module).unwrap_or_default();
    // A helper may have a test of its own, which reads nothing and needs no other helper.
    let may_read_input = ["input", "stdin", "read", "open("].iter().any(|word| text.contains(word))
        || !syntax::python::imports(&text).iter().all(imports::is_standard);
    ["main", "brute"].contains(&&*files::stem_of(module))
        || imports::is_named_after_its_import(module)
        || text.contains("__main__") && may_read_input
}

/// The judge cannot run Python 2, which shows in an extension, a first line, or the code.
pub fn is_python_2(path: &Path) -> bool {
    let extension = files::extension_of(path);
    if extension != "py" {
        return extension == "py2";
    }
    let text = files::read_text(path).unwrap_or_default();
    match regex!(r"^#!.*(?:python|pypy)([23])").captures(&text) {
        Some(found) => &found[1] == "2",
        None => syntax::python::is_python_2(&text),
    }
}

const RECURSION_LIMIT: &str = "unless the recursion never ends, raise Python's own limit with \
    sys.setrecursionlimit(10**6)";

/// `File "a.py", line 3, in f` as the file and what follows `line`.
fn frame(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("File \"")?.split_once("\", line ")
}

/// `<string>` is the judge's own launcher.
fn is_runtimes(file: &str) -> bool {
    let folders =
        ["/lib/python3", "/lib64/python3", "/lib/pypy3", "/lib-python/", "-packages/", "/Lib/"];
    let file = files::with_slashes(file.as_ref());
    file.starts_with('<')
        || file.ends_with(DRIVER_NAME)
        || folders.iter().any(|folder| file.contains(folder))
}
