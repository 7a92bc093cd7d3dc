//! Rewrites Java files so that they can stand together in no package.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use crate::syntax::Token::{Mark, Word};
use crate::syntax::java::{Import, JavaFile};

pub struct Merger<'a> {
    pub units: &'a [JavaFile<'a>],
    /// The one class that may stay public.
    pub public: &'a str,
}

impl<'a> Merger<'a> {
    pub fn kept_imports(&self) -> BTreeSet<String> {
        let is_inlined = |import: &&Import| {
            let package = &import.path[..import.path.len().saturating_sub(1)];
            self.home_of(&import.path).is_some()
                || self.units.iter().any(|unit| unit.package == package)
        };
        let imports =
            self.units.iter().flat_map(|unit| &unit.imports).filter(|import| !is_inlined(import));
        let line = |import: &Import| {
            format!(
                "import {}{};\n",
                if import.is_static { "static " } else { "" },
                import.path.join(".")
            )
        };
        imports.map(line).collect()
    }

    /// The inlined file whose package and class a dotted name starts with.
    pub fn home_of(&self, name: &[&str]) -> Option<&'a JavaFile<'a>> {
        self.units.iter().filter(|unit| !unit.package.is_empty()).find(|unit| {
            let class = name.strip_prefix(&unit.package[..]).and_then(<[_]>::first);
            class.is_some_and(|class| unit.top_level_types().contains(class))
        })
    }

    /// All that follows a file's imports, as it must read in the bundle.
    pub fn body(&self, unit: &JavaFile<'a>) -> String {
        let owners = self.imported_members(unit);
        let mut text = String::new();
        let mut copied = unit.body.checked_sub(1).map_or(0, |last| unit.code.places[last].end);
        for (at, depth) in unit.depths().skip(unit.body) {
            if unit.code.places[at].start >= copied
                && let Some((place, replacement)) = self.edit(unit, at, depth, &owners)
            {
                text += &unit.code.text[copied..place.start];
                text += &replacement;
                copied = place.end;
            }
        }
        text + &unit.code.text[copied..]
    }

    /// The part of the text to replace, starting at this token, and what takes its place.
    fn edit(
        &self,
        unit: &JavaFile,
        at: usize,
        depth: i32,
        owners: &HashMap<&str, String>,
    ) -> Option<(Range<usize>, String)> {
        let Word(word) = unit.code.tokens[at] else { return None };
        let place = unit.code.places[at].clone();
        if word == "public" && depth == 0 {
            let mut header = unit.code.tokens[at..]
                .iter()
                .take_while(|token| !matches!(token, Word("extends" | "implements") | Mark('{')));
            let next = unit.code.places.get(at + 1)?.start;
            return (!header.any(|token| *token == Word(self.public)))
                .then(|| (place.start..next, String::new()));
        }
        let name = unit.name_at(at);
        if let Some(home) = self.home_of(&name) {
            return Some((
                place.start..unit.code.places[at + 2 * home.package.len()].start,
                String::new(),
            ));
        }
        let owner = owners.get(word).filter(|_| !name.is_empty())?;
        Some((place, format!("{owner}.{word}")))
    }

    /// Nothing can be imported from a class without a package, so these need their class's name.
    pub fn imported_members(&self, unit: &JavaFile<'a>) -> HashMap<&'a str, String> {
        let mut owners = HashMap::new();
        for import in &unit.imports {
            let Some(home) = self.home_of(&import.path) else { continue };
            let [owner @ .., member] = &import.path[home.package.len()..] else { continue };
            let mut members = vec![*member];
            if *member == "*" {
                members = if import.is_static { home.static_members() } else { Vec::new() };
                members.extend(
                    home.types().iter().filter(|(_, depth)| *depth == 1).map(|(name, _)| name),
                );
            }
            if !owner.is_empty() {
                owners.extend(members.into_iter().map(|member| (member, owner.join("."))));
            }
        }
        // The file's own declarations hide imported ones.
        for (at, token) in unit.code.tokens.iter().enumerate().skip(unit.body) {
            if let Word(word) = token
                && unit.is_declaration(at, false)
            {
                owners.remove(word);
            }
        }
        for (name, _) in unit.types() {
            owners.remove(name);
        }
        owners
    }
}
