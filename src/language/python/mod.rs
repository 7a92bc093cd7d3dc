//! Python, under CPython or PyPy.

mod imports;
mod lexer;
mod shim;

use std::path::PathBuf;

pub use shim::behind_shim;

use super::crash::{Cause, Diagnosis, Stderr};
use super::support::{Support, language};
use crate::model::{Language, Source};

const CHECK_SYNTAX: &str = "import sys; sys.tracebacklimit = 0; \
    compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

/// The file's folder goes last in the search path, or a variant named bisect.py would hide the
/// standard module from its siblings.
const RUN: &str = "import sys; del sys.argv[0]; __file__ = sys.argv[0]
sys.path = [p for p in sys.path if p] + [__file__.rpartition('/')[0]]; del sys
exec(compile(open(__file__, 'rb').read(), __file__, 'exec'))";

pub struct Python;

impl Support for Python {
    fn defaults(&self) -> Language {
        Language {
            compile: ["python3", "-c", CHECK_SYNTAX, "{source}"].map(str::to_owned).into(),
            run: ["python3", "-B", "-c", RUN, "{source}"].map(str::to_owned).into(),
            ..language("python", &["py"], "", "")
        }
    }

    fn recognises(&self, language: &Language) -> bool {
        language.extensions.iter().any(|extension| extension == "py")
    }

    fn comment_mark(&self) -> Option<&'static str> {
        Some("#")
    }

    fn templates(&self) -> &'static [&'static str] {
        &[include_str!("../../../assets/templates/main.py")]
    }

    fn imports(&self, source: &Source, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
        imports::files(&source.path, shared_dirs)
    }

    fn parts(&self, _source: &Source) -> Vec<PathBuf> {
        Vec::new()
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        let (_, trace) = stderr.after_words("Traceback (most recent call last):")?;
        let (file, rest) = trace.iter().rev().find_map(|line| frame(line))?;
        let line = rest.split(',').next()?;
        let error = trace.last()?;
        let cause = match error.split(':').next() {
            Some("RecursionError") => Cause::StackOverflow,
            Some("MemoryError") => Cause::OutOfMemory,
            _ => Cause::Other,
        };
        Some(Diagnosis::new(cause, &format!("{file}:{line}: {error}")))
    }
}

/// `File "a.py", line 3, in f` as the file and what follows `line`.
fn frame(line: &str) -> Option<(&str, &str)> {
    line.strip_prefix("File \"")?.split_once("\", line ")
}
