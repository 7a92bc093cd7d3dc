//! A source beside what LeetCode's editor would hold.

use anyhow::Result;

use super::dialects::Dialect;
use super::signature::Signature;
use crate::syntax::outline::{Class, Function};
use crate::syntax::{SourceText, marked_part};

/// Whether the source has methods to fill in, and nothing in any of them.
pub fn is_unedited_starter(dialect: &dyn Dialect, text: &str) -> bool {
    let text = marked_part(text).unwrap_or(text);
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
    text: &SourceText,
    signature: &Signature,
) -> Result<SourceText> {
    let is_passed = |class: &Class| {
        signature.nodes.iter().any(|node| node.name == class.name && signature.passes(*node))
    };
    let classes = dialect.outline(text)?.classes.into_iter().filter(is_passed);
    let spans = classes.map(|class| class.span).chain([dialect.not_for_site(text)]);
    Ok(text.edited(spans.map(|span| (span, String::new()))))
}
