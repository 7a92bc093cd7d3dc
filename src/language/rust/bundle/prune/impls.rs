//! When an impl can matter.
//!
//! No code names an impl, and dropping one may silently change which method is called, which type
//! is inferred or what happens at a drop. So an impl goes only when a type or a trait that it is
//! about goes too.

use crate::language::rust::bundle::header::ImplHeader;
use crate::language::rust::bundle::scopes::{Meaning, Scopes};
use crate::language::rust::bundle::tree::{NamePath, NodeId, Role, Tree};

/// Stops at aliases that lead to each other.
const DEEPEST_ALIAS: usize = 8;

/// The definitions that a name in an impl's header may mean. There are several only behind `cfg`
/// or when one shadows another.
pub type Subject = Vec<NodeId>;

pub struct ImplSubjects {
    /// The impl matters once the bundle has a definition of each.
    pub subjects: Vec<Subject>,
    /// Its trait is in the tree, so a member that nothing calls can go from both.
    pub has_own_trait: bool,
}

impl ImplSubjects {
    pub fn of(tree: &Tree, scopes: &Scopes, module: NodeId, header: &ImplHeader) -> Self {
        let resolve = |paths: &[NamePath]| subjects_of(tree, scopes, module, paths, 0);
        let mut subjects = resolve(&header.self_type);
        let Some(trait_path) = &header.trait_path else {
            return Self { subjects, has_own_trait: false };
        };
        let own_trait = resolve(std::slice::from_ref(trait_path));
        let has_own_trait = !own_trait.is_empty();
        // If a type has only one impl of a trait, rustc infers the trait's arguments from it, and
        // no code need name them. `From` always has a second impl, and so do the standard types.
        let is_from = trait_path.last().is_some_and(|name| name == "From" || name == "TryFrom");
        if !has_own_trait && (is_from || subjects.is_empty()) {
            subjects.extend(resolve(&header.trait_arguments));
        }
        subjects.extend(own_trait);
        Self { subjects, has_own_trait }
    }
}

/// A path that may mean something outside the tree gives no subject, since that is always there.
fn subjects_of(
    tree: &Tree,
    scopes: &Scopes,
    module: NodeId,
    paths: &[NamePath],
    alias_depth: usize,
) -> Vec<Subject> {
    let is_in_type_namespace =
        |node: &NodeId| !matches!(tree.nodes[*node].role, Role::Values(_) | Role::Macro(_));
    let is_definition =
        |node: &NodeId| matches!(tree.nodes[*node].role, Role::Type(_) | Role::Trait(_));
    let mut subjects = Vec::new();
    for path in paths {
        let found = scopes.resolve(tree, module, path);
        let candidates: Vec<_> = found.nodes().filter(is_in_type_namespace).collect();
        if candidates.is_empty() || found.meanings.contains(&Meaning::Foreign) {
            continue;
        }
        if candidates.iter().all(is_definition) {
            subjects.push(candidates);
        } else if let [only] = candidates[..]
            && let Role::Alias { parts, .. } = &tree.nodes[only].role
            && alias_depth < DEEPEST_ALIAS
        {
            let home = tree.nodes[only].module;
            subjects.extend(subjects_of(tree, scopes, home, parts, alias_depth + 1));
        }
    }
    subjects
}
