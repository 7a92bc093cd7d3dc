//! A source beside what LeetCode's editor would hold.

use std::cmp::Reverse;

use anyhow::Result;

use super::dialects::Dialect;
use super::outline::{Class, Function};
use super::signature::Signature;

/// Whether the source has methods to fill in, and nothing in any of them.
pub fn is_unedited_starter(dialect: &dyn Dialect, text: &str) -> bool {
    let is_empty = |function: &Function| {
        function.body.iter().all(|word| ["pass", "todo", "panic"].contains(&word.as_str()))
    };
    !dialect.is_program(text)
        && dialect.outline(text).is_ok_and(|outline| {
            outline.all_functions().any(|function| !function.parameters.is_empty())
                && outline.all_functions().all(is_empty)
                && !outline.prints_on_loading()
        })
}

/// A source without its definitions of the types that the site passes, and so defines too.
pub fn without_supplied(
    dialect: &dyn Dialect,
    text: &str,
    signature: &Signature,
) -> Result<String> {
    let is_passed = |class: &Class| {
        signature.nodes.iter().any(|node| node.name == class.name && signature.passes(*node))
    };
    let mut classes = dialect.outline(text)?.classes;
    classes.retain(is_passed);
    classes.sort_by_key(|class| Reverse(class.span.start));
    let mut kept = text.to_owned();
    for class in classes {
        kept.replace_range(class.span, "");
    }
    Ok(dialect.for_site(&kept))
}
