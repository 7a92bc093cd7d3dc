//! The solution and its libraries as a tree of units: the pieces that are kept or dropped whole.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::cfg::Conditions;
use super::source::SourceFile;
use crate::build::rust::Package;

/// Files, crates and units refer to each other by their indices here.
#[derive(Default)]
pub struct Program {
    pub files: Vec<SourceFile>,
    /// The first is the solution.
    pub crates: Vec<Crate>,
    pub units: Vec<Unit>,
    /// Only `impl Solution` and what it reaches are wanted of the solution.
    pub for_leetcode: bool,
}

#[derive(Default)]
pub struct Crate {
    /// The module that it becomes.
    pub name: String,
    pub package: Option<Package>,
    pub conditions: Conditions,
    pub is_edition_2015: bool,
    /// By the names that its code knows them by. A crate that stays an import has no link.
    pub links: BTreeMap<String, Link>,
    /// Its `#[macro_export]` macros.
    pub exported: BTreeSet<String>,
    /// The crates whose macros it takes in by `#[macro_use]`.
    pub macros_from: Vec<usize>,
    pub root: usize,
}

#[derive(Clone)]
pub enum Link {
    Inlined(usize),
    /// With the reason, and the names of its procedural macros.
    Refused(String, Vec<String>),
}

pub struct Unit {
    pub krate: usize,
    pub file: usize,
    pub range: Range<usize>,
    pub parent: Option<usize>,
    /// In the order of their text.
    pub children: Vec<usize>,
    /// The unit of the module that it stands in.
    pub module: usize,
    pub seen_from: Visibility,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Module,
    Crate,
    Anywhere,
}

pub enum Kind {
    /// Switched off by `cfg`, or a test.
    Off,
    /// Matters without being named, as `#[global_allocator]` does.
    Always,
    /// A whole file: a crate's root, or the only child of a `mod name;`.
    File,
    Module(String),
    /// A function, constant, static or type alias; an `extern` block has several names.
    Value(Vec<String>),
    /// A struct, enum or union.
    Type(String),
    Trait(String),
    /// With the names in its trait and its type, but for its own generic parameters.
    Impl {
        trait_name: Option<String>,
        header: Vec<String>,
    },
    /// Of a trait or an impl. `is_provided` is for a trait's method that has a body.
    Member {
        name: Option<String>,
        takes_self: bool,
        is_provided: bool,
    },
    MacroDefinition(String),
    MacroCall,
    /// A `use` with braces, or a branch of one that has braces itself.
    UseGroup,
    /// `bound` is the name that it brings in; a glob has none.
    Use {
        path: Vec<String>,
        bound: Option<String>,
    },
    ExternCrate {
        name: String,
        alias: String,
    },
}

impl Program {
    /// The parts of a unit's text that none of its children has.
    pub fn own_ranges(&self, unit: usize) -> Vec<Range<usize>> {
        let Unit { range, file, children, .. } = &self.units[unit];
        let inner =
            children.iter().map(|&child| &self.units[child]).filter(|child| child.file == *file);
        let starts = std::iter::once(range.start).chain(inner.clone().map(|child| child.range.end));
        starts
            .zip(inner.map(|child| child.range.start).chain([range.end]))
            .map(|(start, end)| start..end)
            .collect()
    }

    /// The unit itself, then each that holds it.
    pub fn lineage(&self, unit: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(unit), |&unit| self.units[unit].parent)
    }

    /// The crate whose exported macro a bare name means in `krate`.
    pub fn macro_owner(&self, krate: usize, name: &str) -> Option<usize> {
        let own = (krate > 0).then_some(krate);
        own.into_iter()
            .chain(self.crates[krate].macros_from.iter().copied())
            .find(|&owner| self.crates[owner].exported.contains(name))
    }
}
