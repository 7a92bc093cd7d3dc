//! Which units the solution can reach. A unit lives once live code mentions its name from a place
//! that can see it; an impl lives once all that it joins does.

use std::collections::{HashMap, HashSet};

use super::macros::Products;
use super::source::Kind as TokenKind;
use super::units::{Kind, Link, Program, Unit, Visibility};

#[derive(Clone, Copy, PartialEq)]
pub enum Keep {
    Items,
    /// All of each module that is reached.
    Modules,
    /// All of each crate that is reached.
    Everything,
}

/// The standard library's traits that are imported for their methods alone.
const STANDARD_TRAITS: &str = "Any AsFd AsRawFd Borrow BorrowMut BufRead BuildHasher Debug Display Error FromIterator FromRawFd \
    FromStr Future Hash Hasher IntoRawFd IsTerminal Product Read Seek Sum TryFrom TryInto Write";

/// For each unit, whether it is kept.
pub fn live_units(program: &Program, keep: Keep) -> Vec<bool> {
    let mut reach = Reach::new(program, keep);
    reach.revive(program.crates[0].root);
    loop {
        let found: Vec<_> = (0..program.units.len())
            .filter(|&unit| !reach.live[unit] && reach.is_needed(unit))
            .collect();
        if found.is_empty() {
            return reach.live;
        }
        found.into_iter().for_each(|unit| reach.revive(unit));
    }
}

#[derive(Default)]
struct Definitions<'a> {
    /// Modules, structs, enums, unions and traits.
    names: HashSet<&'a str>,
    /// A trait, and one of its methods that has a body.
    provided: HashSet<(&'a str, &'a str)>,
    inherent_members: HashSet<&'a str>,
    /// A module, and a name that it imports from the standard library.
    standard: HashSet<(usize, &'a str)>,
    products: HashMap<usize, Products>,
}

struct Reach<'a> {
    program: &'a Program,
    keep: Keep,
    defined: Definitions<'a>,
    live: Vec<bool>,
    /// Of `defined.names`.
    live_names: HashSet<&'a str>,
    live_traits: HashSet<&'a str>,
    /// The live units that mention each name as an item's.
    mentions: HashMap<&'a str, Vec<usize>>,
    /// The names that live code mentions as a method's or an associated item's.
    member_mentions: HashSet<&'a str>,
}

impl<'a> Reach<'a> {
    fn new(program: &'a Program, keep: Keep) -> Self {
        let mut defined = Definitions::default();
        for (index, unit) in program.units.iter().enumerate() {
            match (&unit.kind, unit.parent.map(|parent| &program.units[parent].kind)) {
                (Kind::Module(name) | Kind::Type(name) | Kind::Trait(name), _) => {
                    _ = defined.names.insert(name)
                }
                (
                    Kind::Member { name: Some(name), is_provided: true, .. },
                    Some(Kind::Trait(owner)),
                ) => _ = defined.provided.insert((owner, name)),
                (
                    Kind::Member { name: Some(name), .. },
                    Some(Kind::Impl { trait_name: None, .. }),
                ) => _ = defined.inherent_members.insert(name),
                (Kind::Use { path, bound: Some(name) }, _) if is_standard(path) => {
                    _ = defined.standard.insert((unit.module, name))
                }
                (Kind::MacroCall, _) => {
                    _ = defined.products.insert(index, Products::of_call(program, index))
                }
                _ => {}
            }
        }
        let live = vec![false; program.units.len()];
        Self {
            program,
            keep,
            defined,
            live,
            live_names: HashSet::new(),
            live_traits: HashSet::new(),
            mentions: HashMap::new(),
            member_mentions: HashSet::new(),
        }
    }

    fn revive(&mut self, unit: usize) {
        for index in self.program.lineage(unit) {
            if std::mem::replace(&mut self.live[index], true) {
                return;
            }
            let kind = &self.program.units[index].kind;
            if let Kind::Module(name) | Kind::Type(name) | Kind::Trait(name) = kind {
                self.live_names.insert(name);
                self.live_traits.extend(matches!(kind, Kind::Trait(_)).then_some(name.as_str()));
            }
            self.note_mentions(index);
        }
    }

    fn note_mentions(&mut self, index: usize) {
        let unit = &self.program.units[index];
        let file = &self.program.files[unit.file];
        for at in self.program.own_ranges(index).iter().flat_map(|range| file.within(range)) {
            let word = file.word(at);
            match file.tokens[at].kind {
                TokenKind::Word => {
                    let is_only_member = (file.follows(at, &["."])
                        && !file.follows(at, &[".", "."]))
                        || file.follows(at, &["fn"]);
                    // In `a::b::c`, only the last name can be a member's.
                    let ends_path = !file.starts(at + 1, &[":", ":"]) || file.word(at + 3) == "<";
                    let may_be_member = match unit.kind {
                        Kind::Use { .. } | Kind::UseGroup => false,
                        Kind::MacroCall => true,
                        _ => is_only_member || (file.follows(at, &[":", ":"]) && ends_path),
                    };
                    if may_be_member {
                        self.member_mentions.insert(word);
                    }
                    if !is_only_member {
                        self.mentions.entry(word).or_default().push(index);
                    }
                }
                // A format string may name a constant.
                TokenKind::Literal => {
                    let captured =
                        word.split('{').skip(1).filter_map(|rest| rest.split(['}', ':']).next());
                    captured.for_each(|name| self.mentions.entry(name).or_default().push(index));
                }
                _ => {}
            }
        }
    }

    fn is_mentioned(&self, name: &str, unit: &Unit) -> bool {
        let can_see = |&from: &usize| {
            let mentioner = &self.program.units[from];
            match unit.seen_from {
                Visibility::Anywhere => true,
                _ if mentioner.krate != unit.krate => false,
                // A macro's names are looked up where it is called.
                Visibility::Module => {
                    matches!(mentioner.kind, Kind::MacroDefinition(_))
                        || self.program.lineage(from).any(|outer| outer == unit.module)
                }
                Visibility::Crate => true,
            }
        };
        self.mentions.get(name).is_some_and(|mentioners| mentioners.iter().any(can_see))
    }

    fn is_crate_mentioned(&self, krate: usize) -> bool {
        let names_it = |(user, name): (usize, &String)| {
            self.mentions
                .get(name.as_str())
                .is_some_and(|from| from.iter().any(|&from| self.program.units[from].krate == user))
        };
        self.program.crates.iter().enumerate().any(|(user, other)| {
            other.links.iter().any(|(name, link)| {
                matches!(link, Link::Inlined(linked) if *linked == krate) && names_it((user, name))
            })
        })
    }

    fn is_needed(&self, index: usize) -> bool {
        let unit = &self.program.units[index];
        let Some(parent) = unit.parent else { return self.is_crate_mentioned(unit.krate) };
        let is_solutions = unit.krate == 0;
        let is_whole = match self.keep {
            _ if is_solutions => !self.program.for_leetcode || self.keep != Keep::Items,
            Keep::Items => false,
            Keep::Modules => self.live[unit.module] && !matches!(unit.kind, Kind::Module(_)),
            Keep::Everything => true,
        };
        match &unit.kind {
            Kind::Off => false,
            _ if !self.live[self.program.crates[unit.krate].root] => false,
            Kind::File => self.live[parent],
            // An import that nothing uses could only drag in what cannot be inlined.
            Kind::Use { path, bound } if !(is_solutions && is_whole) => {
                self.is_import_needed(unit, path, bound.as_deref())
            }
            Kind::UseGroup => is_solutions && is_whole,
            _ if is_whole => true,
            Kind::Always => true,
            Kind::ExternCrate { name, alias } => {
                let may_bring_macros =
                    self.program.files[unit.file].text[unit.range.clone()].contains("macro_use");
                let is_refused = matches!(
                    self.program.crates[unit.krate].links.get(name),
                    Some(Link::Refused(..))
                );
                self.is_mentioned(alias, unit) || (may_bring_macros && !is_refused)
            }
            Kind::Module(name) | Kind::Type(name) | Kind::MacroDefinition(name) => {
                self.is_mentioned(name, unit)
            }
            Kind::Value(names) => {
                names.iter().any(|name| name != "_" && self.is_mentioned(name, unit))
            }
            Kind::Trait(name) => {
                self.is_mentioned(name, unit)
                    || unit.children.iter().any(|&member| self.calls_for_its_trait(member))
            }
            Kind::Impl { trait_name, header } => {
                (trait_name.is_some() || is_solutions) && self.are_live(header, unit)
            }
            Kind::Member { name, .. } => {
                self.is_member_needed(name.as_deref(), parent, is_solutions)
            }
            Kind::MacroCall => {
                let Products { names, subjects, .. } = &self.defined.products[&index];
                names.iter().any(|name| self.is_mentioned(name, unit))
                    || subjects.iter().any(|name| {
                        name.starts_with(char::is_uppercase)
                            && self.live_names.contains(name.as_str())
                    })
            }
            Kind::Use { .. } => false,
        }
    }

    /// Whether every type and trait among these names that could have been dropped is kept.
    fn are_live(&self, names: &[String], unit: &Unit) -> bool {
        let could_be_dropped = |name: &&str| {
            name.starts_with(char::is_uppercase)
                && self.defined.names.contains(name)
                && !self.defined.standard.contains(&(unit.module, name))
        };
        names
            .iter()
            .map(String::as_str)
            .filter(could_be_dropped)
            .all(|name| self.live_names.contains(name))
    }

    /// A trait that comes in by a glob is never named. But `::new` is hardly ever a trait's.
    fn calls_for_its_trait(&self, member: usize) -> bool {
        let Kind::Member { name: Some(name), takes_self, .. } = &self.program.units[member].kind
        else {
            return false;
        };
        self.member_mentions.contains(name.as_str())
            && (*takes_self || !self.defined.inherent_members.contains(name.as_str()))
    }

    fn is_member_needed(&self, name: Option<&str>, owner: usize, is_solutions: bool) -> bool {
        let is_called = name.is_none_or(|name| self.member_mentions.contains(name));
        match &self.program.units[owner].kind {
            _ if is_solutions => self.live[owner],
            Kind::Impl { trait_name: None, header } => {
                is_called && self.are_live(header, &self.program.units[owner])
            }
            Kind::Trait(owner_name) | Kind::Impl { trait_name: Some(owner_name), .. } => {
                self.live[owner]
                    && (is_called
                        || !self.defined.provided.contains(&(owner_name, name.unwrap_or_default())))
            }
            _ => false,
        }
    }

    fn is_import_needed(&self, unit: &Unit, path: &[String], bound: Option<&str>) -> bool {
        let (Some(first), Some(last)) = (path.first(), path.last().map(String::as_str)) else {
            return false;
        };
        let has_effect = unit.seen_from != Visibility::Module || self.live[unit.module];
        match (bound, self.program.crates[unit.krate].links.get(first)) {
            (Some(name), _) if name != "_" && self.is_mentioned(name, unit) => true,
            (None, Some(Link::Refused(_, macros))) => {
                macros.iter().any(|name| self.is_mentioned(name, unit))
            }
            (_, Some(Link::Refused(..))) => false,
            (Some(_), _) if is_standard(path) => {
                has_effect
                    && (path.iter().any(|step| step == "ops")
                        || last.ends_with("Ext")
                        || STANDARD_TRAITS.split(' ').any(|name| name == last))
            }
            (None, _) => {
                has_effect
                    && (is_standard(path)
                        || !self.defined.names.contains(last)
                        || self.live_names.contains(last))
            }
            // What a site's own crate calls by a capital may be a trait.
            (Some(_), link) => {
                let is_sites = link.is_none()
                    && !["crate", "self", "super"].contains(&first.as_str())
                    && !self.defined.names.contains(first.as_str());
                has_effect
                    && (self.live_traits.contains(last)
                        || (is_sites && last.starts_with(char::is_uppercase)))
            }
        }
    }
}

fn is_standard(path: &[String]) -> bool {
    path.first().is_some_and(|first| ["std", "core", "alloc"].contains(&first.as_str()))
}
