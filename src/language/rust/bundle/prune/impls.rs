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
        let resolve = |path: &NamePath| subject_of(tree, scopes, module, path, 0);
        let own_type = header.self_type.as_ref().and_then(resolve);
        let own_trait = header.trait_path.as_ref().and_then(resolve);
        let has_own_trait = own_trait.is_some();
        let mut subjects = Vec::new();
        // If a type has only one impl of a trait, rustc infers the trait's arguments from it, and
        // no code need name them. `From` always has a second impl, and so do the standard types.
        let trait_name = header.trait_path.iter().flatten().last();
        let is_from = trait_name.is_some_and(|name| name == "From" || name == "TryFrom");
        if !has_own_trait && (is_from || own_type.is_none()) {
            subjects.extend(header.trait_arguments.iter().filter_map(resolve));
        }
        subjects.extend([own_trait, own_type].into_iter().flatten());
        Self { subjects, has_own_trait }
    }
}

/// A path that may mean something outside the tree is no subject, since that is always there.
fn subject_of(
    tree: &Tree,
    scopes: &Scopes,
    module: NodeId,
    path: &NamePath,
    alias_depth: usize,
) -> Option<Subject> {
    let is_in_type_namespace =
        |node: &NodeId| !matches!(tree.nodes[*node].role, Role::Values(_) | Role::Macro(_));
    let is_definition =
        |node: &NodeId| matches!(tree.nodes[*node].role, Role::Type(_) | Role::Trait(_));
    let found = scopes.resolve(tree, module, path);
    let candidates: Vec<_> = found.nodes().filter(is_in_type_namespace).collect();
    if candidates.is_empty() || found.meanings.contains(&Meaning::Foreign) {
        return None;
    }
    if let [only] = candidates[..]
        && let Role::Alias { target, .. } = &tree.nodes[only].role
        && alias_depth < DEEPEST_ALIAS
    {
        let home = tree.nodes[only].module;
        return subject_of(tree, scopes, home, target.as_ref()?, alias_depth + 1);
    }
    candidates.iter().all(is_definition).then_some(candidates)
}
