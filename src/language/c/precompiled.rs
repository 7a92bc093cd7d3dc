//! A precompiled `<bits/stdc++.h>`, for the sources and flags with which it changes nothing.
//!
//! It is put before the source, which then goes through its opening lines a second time. So those
//! must do nothing the second time, and the header is compiled under the ones that bear on it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::conditions::is_users_switch;
use super::{dependencies, flags};
use crate::build::{RECIPE_DEPS, Recipe, hash_of, read_depinfo};
use crate::files;
use crate::language::compilation::Attempt;
use crate::syntax::c::{self, Directive, HeaderName};
use crate::text::regex;

const HEADER: &str = "judge-precompiled.h";

const BITS: [&str; 2] = ["bits/stdc++.h", "bits/extc++.h"];

/// How many of the user's headers may stand between the source and that include.
const DEEPEST: usize = 4;

const WARM_UP: &str = include_str!("../../../assets/warm_up.h");

/// Flags that bear on what the header compiles to.
const BEARING_ON_CODE: [&str; 9] =
    ["-std=", "-stdlib=", "-O", "-g", "-D", "-U", "-f", "-m", "-pthread"];

/// Flags that do not. Those for the search are checked by what they would hide.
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
    pub hiding_paths: Vec<PathBuf>,
}

/// One that is not ready yet is made in the background, for the next compile.
pub fn find(
    attempt: &Attempt,
    args: &[OsString],
    stand_in_flags: &[OsString],
) -> Option<Precompiled> {
    let compilation = attempt.compilation;
    let compiler = &compilation.compiler;
    let name = files::name_of(&compiler.path);
    flags::compiler_position(&[name], &flags::CPP_COMPILERS)?;
    let compiled = attempt.placeholders.fill("{source}");
    let mut recipe_args = flags_for_header(args, &compiled)?;
    let search_dirs = flags::include_dirs(args);
    let source = header_source(compiled.as_ref(), &search_dirs, &recipe_args)?;
    // One header serves all sites and their proofs, as the library looks at none of these names.
    let toolchains = compilation.site.toolchains.values();
    let site_flags: Vec<_> = toolchains.flat_map(|it| it.flags.iter().flatten()).collect();
    let is_idle_define = |flag: &String| {
        let is_of_site = site_flags.contains(&flag) && regex!(r"^-D[A-Z]\w*$").is_match(flag);
        (is_of_site || regex!(r"^-D(?:ONLINE_JUDGE|\w*LOCAL\w*|DEBUG)(?:=1)?$").is_match(flag))
            && flag != "-DNDEBUG"
            && !flag.starts_with("-D_")
            && !source.contains(flag[2..].trim_end_matches("=1"))
    };
    recipe_args.retain(|flag| !is_idle_define(flag));
    // Otherwise Clang would instantiate the header's templates anew in every compile.
    if flags::is_clang(&compiler.path) {
        recipe_args.push("-fpch-instantiate-templates".to_owned());
    }
    recipe_args.extend(stand_in_flags.iter().map(|flag| flag.to_string_lossy().into_owned()));
    let output = format!("{{dir}}/{HEADER}.gch");
    recipe_args.extend(
        ["-x", "c++-header", "{source}", "-o", &output, "-MD", "-MF", "{deps}"].map(str::to_owned),
    );
    let dir = compilation.project.builder.prepared(Recipe {
        program: compiler.path.clone(),
        args: recipe_args,
        tools: hash_of(compiler),
        source_name: HEADER.to_owned(),
        source: source + WARM_UP,
    })?;

    let mut files = read_depinfo(&dir.join(RECIPE_DEPS))?.files;
    files.retain(|path| !path.ends_with(HEADER));
    let hiding_paths = dependencies::hiding_paths(&files, &search_dirs);
    let is_hidden = hiding_paths.iter().any(|path| path.is_file());
    (!is_hidden).then(|| Precompiled { header: dir.join(HEADER), files, hiding_paths })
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

/// What to precompile for a source. It is `None` if anything that could change the meaning of
/// `<bits/stdc++.h>` comes before that. `flags` are those of the compile.
fn header_source(source: &Path, search_dirs: &[PathBuf], flags: &[String]) -> Option<String> {
    let mut opening = Opening::default();
    let mut path = source.to_owned();
    'files: for _ in 0..=DEEPEST {
        let text = files::read_text(&path).ok()?;
        let lines = c::lines(&text).into_iter().filter(|line| !line.is_blank);
        let mut directives: Vec<_> = lines.map_while(|line| line.directive).collect();
        directives.retain(|directive| !directive.is_pragma_once() && directive.name != "line");
        let mut rest = without_guard(&directives, flags).iter();
        while let Some(directive) = rest.next() {
            let is_included = directive.name == "include" && opening.conditions.is_empty();
            let Some(header) = directive.header().filter(|_| is_included) else {
                opening.add_switch(directive)?;
                continue;
            };
            if let Some(users) = flags::find_header(&header, &path, search_dirs) {
                path = users;
                continue 'files;
            }
            if BITS.contains(&header.name) {
                let following = rest.map_while(Directive::header).take_while(is_systems);
                opening.headers.extend(following.map(|next| next.name.to_owned()));
                return Some(opening.ending_with(header.name));
            }
            opening.headers.push(is_systems(&header).then(|| header.name.to_owned())?);
        }
        break;
    }
    None
}

/// Of the lines before `<bits/stdc++.h>`, those that make a header of their own worth its size.
#[derive(Default)]
struct Opening {
    text: String,
    /// The headers since the last switch. They mean the same after `<bits/stdc++.h>`.
    headers: Vec<String>,
    /// Where in the text each open `#ifdef` starts.
    conditions: Vec<usize>,
}

impl Opening {
    /// It is `None` for a directive that is no switch.
    fn add_switch(&mut self, &Directive { name, argument }: &Directive) -> Option<()> {
        match name {
            _ if is_for_microsofts_compiler(argument) && !name.starts_with("if") => return Some(()),
            "pragma" if regex!(r"^GCC\s+(?:optimize|target)\b").is_match(argument) => {}
            "define" | "undef" if is_library_switch(argument) => {}
            "ifdef" | "ifndef" if is_users_switch(argument) => {}
            "else" | "endif" if !self.conditions.is_empty() => {}
            _ => return None,
        }
        // A header that came before a switch was read without it.
        self.text.extend(self.headers.drain(..).map(|name| format!("#include <{name}>\n")));
        if name.starts_with("if") {
            self.conditions.push(self.text.len());
        }
        self.text += &format!("#{name} {argument}\n");
        if name == "endif" {
            let start = self.conditions.pop()?;
            if !regex!("(?m)^#(?:pragma|define|undef)").is_match(&self.text[start..]) {
                self.text.truncate(start);
            }
        }
        Some(())
    }

    fn ending_with(mut self, bits: &str) -> String {
        self.headers.retain(|name| is_extension(name));
        self.headers.sort();
        self.headers.dedup();
        let names = [bits].into_iter().chain(self.headers.iter().map(String::as_str));
        self.text + &names.map(|name| format!("#include <{name}>\n")).collect::<String>()
    }
}

/// A header's guard is open the first time, unless a flag defines it.
fn without_guard<'a>(directives: &'a [Directive<'a>], flags: &[String]) -> &'a [Directive<'a>] {
    if let [test, definition, rest @ ..] = directives
        && let Some(name) = test.guard(definition)
        && name.contains("_H")
        && !name.starts_with('_')
        && !flags.iter().any(|flag| flag.contains(name))
    {
        return rest;
    }
    directives
}

/// Those of C++ itself have no extension and no folder, and do not lie among installed libraries.
fn is_systems(&HeaderName { name, is_quoted }: &HeaderName) -> bool {
    let is_installed = |dir: &&str| Path::new(dir).join(name).is_file();
    let is_of_cpp =
        !name.contains(['.', '/']) && !flags::SYSTEM_INCLUDE_DIRS.iter().any(is_installed);
    !is_quoted && (is_of_cpp || is_extension(name) || ["stdio.h", "stdlib.h"].contains(&name))
}

/// These are slow to compile, and must not be declared for a source that does not include them.
fn is_extension(name: &str) -> bool {
    let is_container = name.strip_prefix("ext/pb_ds/").is_some_and(|file| !file.contains('/'));
    is_container || ["ext/rope", "immintrin.h"].contains(&name)
}

/// MinGW's headers look at the last of these too.
fn is_for_microsofts_compiler(argument: &str) -> bool {
    regex!(r"^(?:comment\s*\(\s*linker|_CRT_SECURE_NO_)").is_match(argument)
        || argument.starts_with("_USE_MATH_DEFINES") && !cfg!(windows)
}

/// A macro that is there to be seen by the standard library.
fn is_library_switch(definition: &str) -> bool {
    let starts = ["_GLIBCXX_", "_USE_MATH_DEFINES", "NDEBUG"];
    starts.iter().any(|start| definition.starts_with(start))
}
