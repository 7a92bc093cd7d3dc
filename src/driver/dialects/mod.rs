//! All that a driver knows of each language: how to read its outline, how to write the program
//! around a solution, and what a new solution starts as.

pub mod cpp;
pub mod go;
pub mod java;
pub mod javascript;
pub mod python;
pub mod rust;

use std::ops::Range;

use anyhow::Result;

use super::signature::Signature;
use super::types::Type;
use crate::syntax::outline::Outline;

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
fn unreserved(name: &str, keywords: &str) -> String {
    let is_keyword = keywords.split_whitespace().any(|keyword| keyword == name);
    if is_keyword { format!("{name}_") } else { name.to_owned() }
}

/// A string as JSON writes it, which Python, Java, Go and JavaScript all read.
fn quoted(text: impl AsRef<str>) -> String {
    serde_json::Value::from(text.as_ref()).to_string()
}

fn joined(items: impl IntoIterator<Item = String>, separator: &str) -> String {
    items.into_iter().collect::<Vec<_>>().join(separator)
}

/// The definitions of a starter's node classes as a comment, in the manner of the site.
fn nodes_comment(
    signature: &Signature,
    mark: &str,
    define: impl Fn(super::nodes::NodeClass) -> String,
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
