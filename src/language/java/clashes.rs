//! Refuses to merge Java files where a name would come to mean something else.

use std::collections::HashMap;
use std::path::PathBuf;

use super::merger::Merger;
use super::sources::refers_to;
use crate::files::shown;
use crate::language::bundling::{BundleError, BundleRequest};
use crate::process::Launcher;
use crate::syntax::Token::Word;
use crate::syntax::java::JavaFile;

/// `added` is a class that the bundle will have besides those of `units`.
pub fn among_classes(
    units: &[JavaFile],
    paths: &[PathBuf],
    added: Option<&str>,
) -> Result<(), BundleError> {
    let mut homes = HashMap::new();
    for (unit, path) in units.iter().zip(paths) {
        for name in unit.top_level_types() {
            let mut users = units.iter().zip(paths);
            let other = homes.insert(name, path).or_else(|| {
                users.find(|(user, _)| means_another_class(user, unit, name)).map(|(_, path)| path)
            });
            let owner = shown(path);
            if let Some(other) = other {
                let other = shown(other);
                return Err(BundleError::CannotInline(format!(
                    "`{name}` is a class of {owner}, and another class in {other}; rename it"
                )));
            }
            if added == Some(name) {
                return Err(BundleError::CannotInline(format!(
                    "the site wants `main` in a class `{name}`, which in {owner} has none; \
                     rename it"
                )));
            }
        }
    }
    Ok(())
}

/// Whether a file has a class's name for something of the JDK's, which that class would hide.
fn means_another_class(user: &JavaFile, home: &JavaFile, name: &str) -> bool {
    // A name in capitals is a constant or a type's parameter.
    name.contains(char::is_lowercase)
        && user.types().iter().all(|(declared, _)| *declared != name)
        && (user.body..user.code.tokens.len()).any(|at| user.name_at(at).first() == Some(&name))
        && !refers_to(user, &home.package, name)
}

/// A statically imported method gets its class's name, which would shut out an overload of the JDK.
pub fn among_static_imports(
    merger: &Merger,
    paths: &[PathBuf],
    request: &BundleRequest,
    launcher: &mut Launcher,
) -> Result<(), BundleError> {
    for (unit, path) in merger.units.iter().zip(paths) {
        let mut used: Vec<_> = merger.imported_members(unit).into_keys().collect();
        used.retain(|member| unit.code.tokens[unit.body..].contains(&Word(member)));
        used.sort();
        let imports = unit.imports.iter().filter(|import| import.is_static && !used.is_empty());
        for import in imports.filter(|import| merger.home_of(&import.path).is_none()) {
            let Some((imported, class)) = import.path.split_last() else { continue };
            let class = class.join(".");
            let methods = request.ask("javap", &["-public", &class], launcher)?.unwrap_or_default();
            let is_overloaded = |member: &&&str| {
                ["*", **member].contains(imported) && methods.contains(&format!(" {member}("))
            };
            if let Some(member) = used.iter().find(is_overloaded) {
                return Err(BundleError::CannotInline(format!(
                    "{} imports `{member}` from both {class} and a class of yours; call one of \
                     them by its class's name, and drop that import",
                    shown(path)
                )));
            }
        }
    }
    Ok(())
}
