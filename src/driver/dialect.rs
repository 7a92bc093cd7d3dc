//! What a language must say of its function-style solutions: how to read one, and what a new one
//! starts as. Each language's `leetcode.rs` says it, and writes the program around a solution.

use std::ops::Range;

use anyhow::Result;

use super::nodes::NodeClass;
use super::signature::{Parameter, Signature, Type};
use crate::syntax::outline::{Class, Function, Outline};
use crate::syntax::{SourceText, marked_part};

pub const ONLY_FOR_LEETCODE: &str =
    "it has no `main`, which only LeetCode supplies; bundle it with --for leetcode, or write one";

pub trait Dialect: Sync {
    /// Whether the source has a `main`, or else reads stdin. Most do, so this must be quick.
    fn is_program(&self, text: &str) -> bool;

    /// Reads what it can of a source that has mistakes.
    fn outline(&self, text: &str) -> Result<Outline>;

    /// The type of this name, which has no lists around it.
    fn scalar(&self, name: &str) -> Option<Type>;

    /// Whether values carry their types, and code may stand outside any function.
    fn is_dynamic(&self) -> bool {
        false
    }

    /// Whether a caller would see a change to a parameter of this type.
    fn may_change(&self, _written: &str, is_container: bool) -> bool {
        is_container
    }

    /// A solution as the site's editor would start it.
    fn starter(&self, signature: &Signature) -> String;

    /// The part of a solution that only a compiler here wants.
    fn not_for_site(&self, _text: &str) -> Range<usize> {
        0..0
    }
}

/// A name that is none of a language's keywords. Cases still match it, as they ignore underscores.
pub fn unreserved(name: &str, keywords: &str) -> String {
    let is_keyword = keywords.split_whitespace().any(|keyword| keyword == name);
    if is_keyword { format!("{name}_") } else { name.to_owned() }
}

/// A string as JSON writes it, which Python, Java, Go and JavaScript all read.
pub fn quoted(text: impl AsRef<str>) -> String {
    serde_json::Value::from(text.as_ref()).to_string()
}

pub fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// The definitions of a starter's node classes as a comment, in the manner of the site.
pub fn nodes_comment(
    signature: &Signature,
    mark: &str,
    define: impl Fn(NodeClass) -> String,
) -> String {
    let mut comment = String::new();
    for (at, class) in signature.nodes.iter().enumerate() {
        if signature.nodes[..at].contains(class) {
            continue;
        }
        comment += &format!("{mark} Already defined:\n");
        for line in define(*class).trim().lines() {
            comment += format!("{mark} {line}").trim_end();
            comment.push('\n');
        }
        comment.push('\n');
    }
    comment
}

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

/// The heads of the members of a starter's class in C++ and Java, which have one form.
pub fn member_heads(
    signature: &Signature,
    keywords: &str,
    spell_result: fn(&Type) -> String,
    spell_parameter: fn(&Type) -> String,
) -> impl Iterator<Item = String> {
    let parameter = move |Parameter { name, ty, .. }: &Parameter| {
        format!("{} {}", spell_parameter(ty), unreserved(name, keywords))
    };
    let constructor = signature.stateful_constructor();
    let constructor = constructor.map(|made| format!("{}({})", made.name, made.list(parameter)));
    constructor.into_iter().chain(signature.methods.iter().map(move |method| {
        let name = unreserved(&method.camel_name(), keywords);
        format!("{} {name}({})", spell_result(&method.result), method.list(parameter))
    }))
}

/// Strings with commas between, as Python, Java, Go and JavaScript all read them.
pub fn quoted_list(names: impl IntoIterator<Item: AsRef<str>>) -> String {
    joined(names.into_iter().map(quoted), ", ")
}
