//! What a C or C++ build depends on: the user's headers, those that the compiler would have taken
//! had they existed, libraries, and variables.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::flags;
use crate::build::{Dependencies, read_depinfo};
use crate::files;
use crate::language::compilation::Attempt;
use crate::language::folder::follow_imports;
use crate::syntax::c;

const OTHER_VARIABLES: [&str; 6] = [
    "CCC_OVERRIDE_OPTIONS",
    "LIBRARY_PATH",
    "COMPILER_PATH",
    "GCC_EXEC_PREFIX",
    "SOURCE_DATE_EPOCH",
    "SDKROOT",
];

const SOURCE_EXTENSIONS: [&str; 4] = ["c", "cc", "cpp", "cxx"];

/// The user's headers that a source includes, directly or not, or would if they existed.
pub fn headers(source: &Path, shared_dirs: &[PathBuf]) -> Vec<PathBuf> {
    follow_imports(source, |path, text| {
        let mut paths = Vec::new();
        for header in c::directives(text).filter_map(|directive| directive.header()) {
            paths.extend(header.is_quoted.then(|| path.with_file_name(header.name)));
            paths.extend(shared_dirs.iter().map(|dir| dir.join(header.name)));
        }
        paths
    })
}

/// `knows_all_flags` is false for a script, which may add search paths of its own.
pub fn add(attempt: &mut Attempt, args: &[OsString], knows_all_flags: bool) {
    let source = &*attempt.compilation.source.path;
    let compiled = attempt.placeholders.fill("{source}");
    let listed = read_depinfo(&attempt.deps_file());
    let args = flags::expanded(args);
    let dependencies = &mut attempt.step.dependencies;
    dependencies.add_variables(flags::INCLUDE_VARIABLES.iter().chain(&OTHER_VARIABLES));
    // With several sources, the list is only that of the last.
    let is_other_source = |arg: &OsString| {
        SOURCE_EXTENSIONS.contains(&&*files::extension_of(arg.as_ref())) && *arg != compiled
    };
    let Some(listed) = listed.filter(|_| !args.iter().any(is_other_source)) else {
        return dependencies.mark_incomplete();
    };

    let mut own_files = vec![source.to_owned()];
    own_files.extend(listed.files.iter().filter(|path| !files::is_systems(path)).cloned());
    let mut search_dirs = flags::include_dirs(&args);
    if !knows_all_flags {
        search_dirs.extend(attempt.compilation.shared_dirs());
        search_dirs.extend(own_files.iter().map(|path| path.with_file_name("")));
    }
    for path in hiding_paths(&listed.files, &search_dirs) {
        dependencies.add_candidate(&path);
    }

    search_dirs.extend(flags::SYSTEM_INCLUDE_DIRS.map(PathBuf::from));
    for path in &own_files {
        add_named_headers(dependencies, path, &search_dirs);
    }
    for forced in flags::values_of(&args, "-include") {
        add_header_in(dependencies, &search_dirs, &forced);
    }
    add_libraries(dependencies, &args);
}

/// A file in one of the user's search folders would hide any header of its name, even one that
/// only the standard library includes.
pub fn hiding_paths(listed: &[PathBuf], dirs: &[PathBuf]) -> Vec<PathBuf> {
    let mut names = BTreeSet::new();
    for header in listed {
        let folders_above = header.ancestors().skip(1).take(3);
        names.extend(folders_above.filter_map(|above| header.strip_prefix(above).ok()));
    }
    let mut hiding_paths = Vec::new();
    for dir in dirs {
        let entries: BTreeSet<_> =
            files::entries_of(dir).map(|entry| files::name_of(&entry).to_lowercase()).collect();
        // A folder that is not there stands for all the names below it.
        let mut places = BTreeSet::new();
        for name in &names {
            let first = name.iter().next().map_or(*name, Path::new);
            let is_there = entries.contains(&first.to_string_lossy().to_lowercase());
            places.insert(if is_there { name } else { first });
        }
        hiding_paths.extend(places.iter().map(|place| dir.join(place)));
    }
    hiding_paths
}

/// Every place where a header that this file includes, or asks about, could be.
fn add_named_headers(dependencies: &mut Dependencies, path: &Path, search_dirs: &[PathBuf]) {
    let text = files::read_text(path).unwrap_or_default();
    let mut headers = Vec::new();
    for directive in c::directives(&text) {
        headers.extend(directive.questions().into_iter().map(|(_, header)| header));
        if directive.name == "include" || directive.header().is_some() {
            headers.push(directive.header());
        }
    }
    // A macro gives the name, which only the compiler knows.
    if headers.iter().any(Option::is_none) {
        dependencies.mark_incomplete();
    }

    let own_dir = [path.with_file_name("")];
    for header in headers.into_iter().flatten() {
        add_header_in(dependencies, search_dirs, header.name.as_ref());
        if header.is_quoted {
            add_header_in(dependencies, &own_dir, header.name.as_ref());
        }
    }
}

/// GCC takes a precompiled `NAME.gch` before the header itself, and does not list it.
fn add_header_in(dependencies: &mut Dependencies, dirs: &[PathBuf], name: &Path) {
    for dir in dirs {
        let header = dir.join(name);
        let mut precompiled = header.clone().into_os_string();
        precompiled.push(".gch");
        dependencies.add_candidate(&header);
        dependencies.add_candidate(precompiled.as_ref());
        // It may be a folder with one file for each set of flags.
        for path in files::entries_of(precompiled.as_ref()) {
            dependencies.add_candidate(&path);
        }
    }
}

fn add_libraries(dependencies: &mut Dependencies, args: &[OsString]) {
    let dirs = [flags::values_of(args, "-L"), flags::dirs_in("LIBRARY_PATH")].concat();
    for name in flags::values_of(args, "-l") {
        for dir in &dirs {
            for extension in ["a", "so"] {
                dependencies.add_candidate(&dir.join(format!("lib{}.{extension}", name.display())));
            }
        }
    }
}
