//! A precompiled `<bits/stdc++.h>`, for the sources and flags with which it changes nothing.

use std::ffi::OsString;
use std::path::PathBuf;

use super::{dependencies, flags, opening};
use crate::build::{RECIPE_DEPS, Recipe, depinfo, digest};
use crate::files;
use crate::language::compilation::Attempt;

const HEADER: &str = "judge-precompiled.h";

const WARM_UP: &str = include_str!("../../../assets/warm_up.h");

/// Flags that bear on what the header compiles to.
const BEARING_ON_CODE: [&str; 9] =
    ["-std=", "-stdlib=", "-O", "-g", "-D", "-U", "-f", "-m", "-pthread"];

/// Flags that do not. Those for the search are checked by looking for rivals.
const NOT_BEARING: [&str; 9] =
    ["-W", "-w", "-I", "-l", "-L", "-s", "-pipe", "-pedantic", "-rdynamic"];
const NOT_BEARING_WITH_VALUE: [&str; 6] = ["-I", "-isystem", "-iquote", "-L", "-o", "-x"];

/// They look like flags of the lists above, but bring in files or other flags.
const OPAQUE: [&str; 6] = ["-Wp", "-specs", "-fmodule", "-fplugin", "-fprofile", "-save-temps"];

pub struct Precompiled {
    /// To be given to `-include`. The compiler finds the precompiled form beside it.
    pub header: PathBuf,
    /// The headers that went into it.
    pub files: Vec<PathBuf>,
    /// Paths that would hide one of those if they existed.
    pub rivals: Vec<PathBuf>,
}

/// One that is not ready yet is made in the background, for the next compile.
pub fn find(
    attempt: &Attempt,
    args: &[OsString],
    header_flags: &[OsString],
) -> Option<Precompiled> {
    let compilation = attempt.compilation;
    let compiler = &compilation.compiler;
    let name = files::name_of(&compiler.path);
    // A bundle is proved as its site would compile it.
    if compilation.project.site.is_some()
        || flags::compiler_position(&[name], &flags::CPP_COMPILERS).is_none()
    {
        return None;
    }
    let compiled = attempt.placeholders.fill("{source}");
    let mut recipe_args = flags_for_header(args, &compiled)?;
    let search_dirs = flags::include_dirs(args);
    let source = opening::up_to_bits(compiled.as_ref(), &search_dirs, &recipe_args)?;
    // Otherwise Clang would instantiate the header's templates anew in every compile.
    if flags::is_clang(&compiler.path) {
        recipe_args.push("-fpch-instantiate-templates".to_owned());
    }
    recipe_args.extend(header_flags.iter().map(|flag| flag.to_string_lossy().into_owned()));
    let output = format!("{{dir}}/{HEADER}.gch");
    recipe_args.extend(
        ["-x", "c++-header", "{source}", "-o", &output, "-MD", "-MF", "{deps}"].map(str::to_owned),
    );
    let dir = compilation.project.builder.prepared(Recipe {
        program: compiler.path.clone(),
        args: recipe_args,
        tools: digest(compiler),
        source_name: HEADER.to_owned(),
        source: source + WARM_UP,
    })?;

    let mut files = depinfo::read(&dir.join(RECIPE_DEPS))?.files;
    files.retain(|path| !path.ends_with(HEADER));
    let rivals = dependencies::rivals(&files, &search_dirs);
    let is_hidden = rivals.iter().any(|rival| rival.is_file());
    (!is_hidden).then(|| Precompiled { header: dir.join(HEADER), files, rivals })
}

/// Whether a failed compile is to be tried without it. Some MinGWs crash on reading one.
pub fn may_have_caused(message: &str) -> bool {
    let is_crash = !message.contains("error: ") || message.contains("internal ");
    message.contains(HEADER) || is_crash
}

/// `None` if the command has a word whose effect is not known.
fn flags_for_header(args: &[OsString], source: &OsString) -> Option<Vec<String>> {
    let mut kept = Vec::new();
    let mut words = args.iter().filter(|arg| *arg != source).map(|arg| arg.to_str());
    while let Some(word) = words.next() {
        let word = word?;
        let is_among = |starts: &[&str]| starts.iter().any(|start| word.starts_with(start));
        if is_among(&OPAQUE) || word.contains('{') {
            return None;
        } else if NOT_BEARING_WITH_VALUE.contains(&word) {
            words.next();
        } else if word == "-D" || word == "-U" {
            kept.push(format!("{word}{}", words.next()??));
        } else if is_among(&BEARING_ON_CODE) {
            kept.push(word.to_owned());
        } else if !is_among(&NOT_BEARING) {
            return None;
        }
    }
    Some(kept)
}
