//! What the words after a list promise of its items together. `check` is for reading, and
//! `establish` mends the items that the generator drew or the shrinker edited.

mod binary_tree;
mod brackets;
mod letters;
pub mod numbers;
pub mod pool;
mod square;

use super::error::ListError;
use super::scope::Scope;
use super::syntax::{Guarantee, List};
use super::value::Value;

/// `label` is what messages call the list.
pub fn check(list: &List, label: &str, items: &[Value], scope: &Scope) -> Result<(), ListError> {
    match &list.guarantee {
        None => Ok(()),
        Some(Guarantee::Letters(wanted)) => letters::check(wanted, list, label, items),
        Some(Guarantee::Numbers(wanted)) => numbers::check(wanted, label, items, scope),
        Some(Guarantee::Square(wanted)) => square::check(wanted, list, label, items, scope),
        Some(Guarantee::Balanced) => brackets::check(list, label, items),
        Some(Guarantee::DistinctNodes) => binary_tree::check_distinct(label, items),
        Some(Guarantee::SearchTree) => binary_tree::check_search(label, items),
    }
}

/// Changes items until the guarantee holds, or says why it cannot at this length. `pick(n)`
/// chooses one of n ways to go on.
pub fn establish(
    list: &List,
    items: &mut [Value],
    scope: &Scope,
    pick: &mut dyn FnMut(usize) -> usize,
) -> Result<(), String> {
    match &list.guarantee {
        None => Ok(()),
        Some(Guarantee::Letters(wanted)) => letters::establish(wanted, list, items, pick),
        Some(Guarantee::Numbers(_)) => numbers::establish(list, items, scope, pick),
        Some(Guarantee::Square(wanted)) => square::establish(wanted, items, scope),
        Some(Guarantee::Balanced) => brackets::establish(items),
        Some(Guarantee::DistinctNodes | Guarantee::SearchTree) => {
            binary_tree::establish(list, items, scope)
        }
    }
}
