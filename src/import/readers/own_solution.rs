//! A solution that the user wrote elsewhere, with the modules and headers that it takes in.

use std::path::Path;

use anyhow::Result;

use super::programs::ProgramReader;
use super::requirement::Requirement;
use crate::files;
use crate::import::package::{NewFile, Package};
use crate::import::paths::is_inside;
use crate::language::support;

/// It keeps its name, so that a `main` which is there already cannot displace it.
pub fn add(package: &mut Package, reader: &ProgramReader, path: &Path) -> Result<()> {
    let Some(source) = reader.source(path) else {
        let name = files::name_below(path, reader.root);
        package.note(format!("{name} is left out, as it is missing or its language is not known"));
        return Ok(());
    };
    reader.add_solution(package, &files::stem_of(path), &source, &[], &Requirement::PASS)?;
    let folder = path.with_file_name("");
    for part in support(&source.language).imports(&source, &[]).iter().filter(|part| part.is_file())
    {
        let name = files::name_below(part, &folder);
        if name.contains("..") || !part.starts_with(&folder) || !is_inside(part, reader.root) {
            package.note(format!(
                "its solution takes in {name}, which is not copied; shared code goes into \
                 solutions/lib"
            ));
        } else if package.solutions.iter().all(|file| file.name != name) {
            package.solutions.push(NewFile { name, content: reader.content(part)? });
        }
    }
    Ok(())
}
