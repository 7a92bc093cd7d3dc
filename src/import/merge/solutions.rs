//! Keeps the authors' solutions apart from the user's own of the same name. One of the authors'
//! gives the answers and the time limit, so the user's must never be taken for it.

use std::path::Path;

use anyhow::Result;
use toml_edit::{DocumentMut, Item};

use super::settings;
use crate::files::digest;
use crate::import::package::{Package, first_part, names_like};

/// `own` is the user's problem.toml, and `dir` holds the user's solutions.
pub fn avoid_own_names(package: &mut Package, own: &DocumentMut, dir: &Path) -> Result<()> {
    let Some(reference) = package.text_setting("reference") else { return Ok(()) };
    let was_imported = own
        .get("reference")
        .and_then(Item::as_str)
        .is_some_and(|own| names_like(reference).take(10).any(|name| name == own));
    let mains = package.solutions.iter().filter(|file| file.is_main_source());
    let mains: Vec<_> = mains
        .map(|file| Ok((first_part(&file.name).to_owned(), file.content.digest()?)))
        .collect::<Result<_>>()?;

    for (name, content) in &mains {
        let is_own = |name: &String| dir.join(name).symlink_metadata().is_ok();
        let holds_it = |name: &String| {
            let places = [dir.join(name), dir.join(name).join(name)];
            places.iter().any(|path| digest(path).ok() == Some(*content))
        };
        let is_free = |other: &String| {
            !is_own(other) && package.solutions.iter().all(|file| first_part(&file.name) != other)
        };
        let place = match names_like(name).take_while(is_own).find(holds_it) {
            Some(earlier) => Some(earlier),
            // After an earlier import, the difference is the user's edit.
            None if was_imported || !is_own(name) => None,
            None => names_like(name).find(is_free),
        };
        if let Some(place) = place.filter(|place| place != name) {
            if !is_own(&place) {
                package.note(format!("its {name} is saved as {place}, beside yours"));
            }
            rename(package, name, &place);
        }
    }
    Ok(())
}

fn rename(package: &mut Package, from: &str, to: &str) {
    for file in package.solutions.iter_mut().filter(|file| first_part(&file.name) == from) {
        let count = if file.is_main_source() { 2 } else { 1 };
        file.name = file.name.replacen(from, to, count);
    }
    settings::rename_solution(&mut package.settings, from, to);
}
