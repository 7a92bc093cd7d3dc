//! A program as Kattis has it, which is a file or a folder: the output validator, and the files
//! that are included with every submission.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::files;
use crate::import::package::Package;
use crate::import::paths::{bad_links, children, is_header};
use crate::import::readers::programs::{ProgramReader, SupportFile, leave_out_helper};
use crate::language::folder::{files_of, has_main};
use crate::language::is_python_2;
use crate::language::main_among;
use crate::model::{Role, Source};

/// Why a program cannot be built here, in words that follow "left out, as".
pub type Obstacle = &'static str;

pub struct PackagedProgram {
    pub main: Source,
    pub support: Vec<SupportFile>,
}

impl PackagedProgram {
    /// `entry` is the name of its main source or class, where the package gives that.
    pub fn at(path: &Path, entry: Option<&str>, reader: &ProgramReader) -> Result<Self, Obstacle> {
        let paths =
            if path.is_dir() { files_of(path).unwrap_or_default() } else { vec![path.to_owned()] };
        if has_scripts(path) {
            return Err("it has a build or run script");
        }
        if paths.iter().any(|path| is_python_2(path)) {
            return Err("it is in Python 2");
        }
        let sources: Vec<_> = paths.iter().filter_map(|path| reader.source(path)).collect();
        let is_entry = |source: &&Source| {
            [files::name_of(&source.path), files::stem_of(&source.path)]
                .iter()
                .any(|name| Some(&**name) == entry)
        };
        let main = match sources.iter().find(is_entry).or(main_among(&sources)) {
            Some(main) => main.clone(),
            None if sources.is_empty() => return Err("its language is not known"),
            None => return Err("nothing tells which of its sources is the main one"),
        };
        let folder = main.path.with_file_name("");
        let others = paths.iter().filter(|path| **path != main.path && path.starts_with(&folder));
        Ok(Self { support: others.map(|path| support_file(path, &folder)).collect(), main })
    }
}

fn has_scripts(dir: &Path) -> bool {
    dir.join("build").is_file() || dir.join("run").is_file()
}

fn support_file(path: &Path, folder: &Path) -> SupportFile {
    SupportFile { name: files::name_below(path, folder), path: path.to_owned() }
}

fn all_files(dir: &Path) -> Result<Vec<SupportFile>> {
    Ok(files_of(dir)?.iter().map(|path| support_file(path, dir)).collect())
}

/// Adds the output validator as the checker or the interactor. `paths` may hold its headers too.
pub fn add_validator(
    package: &mut Package,
    reader: &ProgramReader,
    role: Role,
    paths: &[PathBuf],
) -> Result<()> {
    let (headers, programs): (Vec<_>, Vec<_>) = paths.iter().partition(|path| is_header(path));
    let [path] = programs[..] else {
        let obstacle =
            if programs.is_empty() { "the package lacks it" } else { "the package has several" };
        leave_out_helper(package, role, obstacle);
        return Ok(());
    };
    let mut dangling = bad_links(reader.root);
    dangling.retain(|link| link.starts_with(path) && !link.exists());
    package.note_bad_links(&dangling, reader.root);

    let mut folders = [path.clone()].into_iter().chain(children(path));
    if let Some(dir) = folders.find(|dir| has_scripts(dir)) {
        return add_folder(package, reader, role, &all_files(&dir)?);
    }
    let PackagedProgram { main, mut support } = match PackagedProgram::at(path, None, reader) {
        Ok(program) => program,
        Err(obstacle) => {
            leave_out_helper(package, role, obstacle);
            return Ok(());
        }
    };
    support.extend(headers.into_iter().map(|path| SupportFile::beside_source(path)));
    if support.iter().all(|file| is_header(&file.path)) {
        return reader.add_helper(package, role, &main, &support);
    }
    support.push(SupportFile::beside_source(&main.path));
    add_folder(package, reader, role, &support)
}

/// The setting keeps a data file like `words.in` from being taken for a case.
fn add_folder(
    package: &mut Package,
    reader: &ProgramReader,
    role: Role,
    files: &[SupportFile],
) -> Result<()> {
    package.set(role.name(), role.name());
    reader.add_files(package, &format!("{role}/"), files)
}

/// Copies `include/`, with each language's folder under that language's extension. Gives the
/// extensions whose folder has a main program that cannot start a solution here.
pub fn add_included(package: &mut Package, reader: &ProgramReader) -> Result<Vec<String>> {
    let mut undriven = Vec::new();
    for dir in children(&reader.root.join("include")).iter().filter(|dir| dir.is_dir()) {
        let code = files::name_of(dir);
        let language = reader.config.language_named(Some(code.trim_end_matches('3'))).ok();
        let folder = match language {
            Some(language) => &language.extensions[0],
            None if code == "default" => &code,
            None => continue,
        };
        let included = all_files(dir)?;
        let is_driver =
            |file: &SupportFile| reader.source(&file.path).is_some() && has_main(&file.path);
        if !["c", "cpp", "default"].contains(&&**folder) && included.iter().any(is_driver) {
            package.note(format!(
                "include/{code} has a main program, which only a solution in C or C++ can leave \
                 to another file"
            ));
            undriven.push(folder.clone());
        }
        if !included.is_empty() {
            package.set("include", "include");
            reader.add_files(package, &format!("include/{folder}/"), &included)?;
        }
    }
    Ok(undriven)
}
