//! One file from a Java solution and its classes: in no package, and with the main class that the
//! site wants.

use super::merger::Merger;
use super::{clashes, sources};
use crate::files;
use crate::language::bundling::{BundleError, BundleRequest, Candidate};
use crate::process::Launcher;
use crate::syntax::java::JavaFile;

pub fn bundle(request: &BundleRequest, launcher: &mut Launcher) -> Result<Candidate, BundleError> {
    let path = &request.source.path;
    let mut paths = vec![path.clone()];
    paths.extend(sources::used_by(path, &request.project.shared_dirs(&request.source.language)));
    let mut texts = vec![request.text()?.to_utf8()];
    for path in &paths[1..] {
        texts.push(files::read_text(path)?);
    }
    let units: Vec<_> = texts.iter().map(|text| JavaFile::parse(text)).collect();

    let main = units[0].classes().main;
    let wanted = request.site.java_class.as_deref().filter(|_| units[0].has_main()).unwrap_or(main);
    if units.len() == 1 && units[0].package.is_empty() && wanted == main {
        return Ok(request.unchanged()?);
    }

    let merger = Merger { units: &units, public: wanted };
    clashes::among_classes(&units, &paths, (wanted != main).then_some(wanted))?;
    clashes::among_static_imports(&merger, &paths, request, launcher)?;
    let mut text: String = merger.kept_imports().into_iter().collect();
    if wanted != main {
        text += &forwarding_class(wanted, main);
    }
    for unit in &units {
        text += &format!("\n{}\n", merger.body(unit).trim());
    }
    request.within_size_limit(Candidate {
        text: text.trim_start().into(),
        sources: paths,
        fallback: None,
    })
}

/// Renaming the solution's own class could also hit an enum's constant, whose name may be printed.
fn forwarding_class(name: &str, target: &str) -> String {
    let method = "public static void main(String[] args) throws Throwable";
    format!("\npublic class {name} {{\n    {method} {{\n        {target}.main(args);\n    }}\n}}\n")
}
