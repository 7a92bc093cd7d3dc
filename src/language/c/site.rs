//! C or C++ as an online judge has it.

use std::path::PathBuf;

use anyhow::Result;

use super::flags;
use crate::language::bundling::BundleRequest;
use crate::language::compilation::placeholders_of;
use crate::model::Language;

/// The built-in commands, with the user's compiler and standard, and the site's own libraries.
pub fn language(
    request: &BundleRequest,
    built_in: Language,
    compiler_names: &[&str],
) -> Result<Language> {
    let local = &request.source.language;
    let mut compile = built_in.compile;
    if let Some(at) = flags::compiler_position(&local.compile, compiler_names) {
        compile[0] = local.compile[at].clone();
    }
    let local_words = || local.compile.iter().chain(&local.flags);
    if let Some(standard) = local_words().rfind(|word| word.starts_with("-std=")) {
        compile.retain(|word| !word.starts_with("-std="));
        compile.insert(1, standard.clone());
    }
    let is_offered_library = |word: &&String| {
        word.strip_prefix("-l")
            .is_some_and(|name| request.site.headers.contains(&format!("{name}.h")))
    };
    compile.extend(local_words().filter(is_offered_library).cloned());

    let include = request.link_offered(&request.site.headers, &search_dirs(request)?)?;
    Ok(Language { compile, run: built_in.run, include, ..local.without_additions() })
}

/// The folders, other than the system's, where a local build looks for headers.
pub fn search_dirs(request: &BundleRequest) -> Result<Vec<PathBuf>> {
    let language = &request.source.language;
    let placeholders = placeholders_of(request.project, request.source)?;
    let words = language.compile.iter().chain(&language.flags);
    let mut args = flags::expanded(&words.map(|word| placeholders.fill(word)).collect::<Vec<_>>());
    for dir in request.project.shared_dirs(language) {
        args.extend(["-I".into(), dir.into()]);
    }
    Ok(flags::include_dirs(&args))
}
