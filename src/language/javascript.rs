//! JavaScript and TypeScript, under Node.js.

use std::path::{Path, PathBuf};

use super::crash::{Cause, Diagnosis, Stderr};
use super::imports;
use super::support::{Support, language};
use crate::model::{Language, Source};

const NODE: &str = "node --stack-size={stack_kb} --max-old-space-size={memory_mb}";

/// Node's type definitions are rarely installed where a lone file can find them.
const TSC: &str = "tsc --noCheck --target es2022 --module nodenext --outDir {dir} {source}";

const TEMPLATES: &[&str] = &[include_str!("../../assets/templates/main.js")];

pub struct JavaScript;

impl Support for JavaScript {
    fn defaults(&self) -> Language {
        let run = format!("{NODE} {{source}}");
        language("javascript", &["js", "mjs", "cjs"], "node --check {source}", &run)
    }

    fn templates(&self) -> &'static [&'static str] {
        TEMPLATES
    }

    fn imports(&self, source: &Source, _shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
        imports::follow(&source.path, relative_modules)
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        let cause = stderr.cause("Maximum call stack size exceeded", "heap out of memory");
        if cause == Cause::OutOfMemory {
            return Some(Diagnosis::new(cause, ""));
        }
        stderr.after("Node.js v")?;
        let error = stderr.lines.iter().find(|line| names_an_error(line))?;
        Some(Diagnosis::new(cause, error))
    }
}

/// True of `TypeError: …`, and not of the quoted source line `throw new Error(…)`.
fn names_an_error(line: &str) -> bool {
    let name = line.split(':').next().unwrap_or_default();
    name.contains("Error") && !name.contains('(')
}

/// A module of the user's is named by a quoted path that starts with a dot.
fn relative_modules(path: &Path, text: &str) -> Vec<PathBuf> {
    let quoted = text.split(['"', '\'', '`']);
    let names = quoted.filter(|name| name.starts_with("./") || name.starts_with("../"));
    let spellings =
        |name| ["", ".js", ".json", "/index.js"].map(|ending| format!("{name}{ending}"));
    names.flat_map(spellings).map(|name| path.with_file_name(name)).collect()
}

pub struct TypeScript;

impl Support for TypeScript {
    fn defaults(&self) -> Language {
        let typescript = language("typescript", &["ts"], TSC, &format!("{NODE} {{dir}}/main.cjs"));
        Language { copy_as: Some("main.cts".to_owned()), ..typescript }
    }

    fn templates(&self) -> &'static [&'static str] {
        TEMPLATES
    }

    fn diagnose(&self, stderr: &Stderr) -> Option<Diagnosis> {
        JavaScript.diagnose(stderr)
    }
}
