//! The edits that let code mean the same once its crate has become a module.

use std::ops::Range;

use super::cfg::Attribute;
use super::modules::INCLUDE_MACROS;
use super::source::{KEYWORDS_BEFORE_PATHS, SourceFile, TokenKind};
use super::tree::{Crate, ItemKind, ItemNode, NodeId, SOLUTION, Tree};

/// A range of text and what takes its place.
pub struct Edit {
    pub range: Range<usize>,
    pub text: String,
}

/// An exported macro lands in the bundle's root, where the solution may import it by its old name.
pub fn exported_name(krate: &Crate, name: &str) -> String {
    format!("__{}_{name}", krate.name)
}

/// The name of an include in a range of a file. Those that could be followed are gone by now.
pub fn include_left_in<'a>(file: &'a SourceFile, range: &Range<usize>) -> Option<&'a str> {
    let mut calls = file.tokens_in(range).filter(|&at| is_macro_call(file, at));
    calls.find_map(|at| Some(file.text_at(at)).filter(|name| INCLUDE_MACROS.contains(name)))
}

/// For a range that is the node's own and none of its children's. The edits are in order.
pub fn edits(tree: &Tree, node: NodeId, file: &SourceFile, range: &Range<usize>) -> Vec<Edit> {
    let rewriter = Rewriter { tree, node: &tree.nodes[node], krate: tree.crate_of(node), file };
    let mut edits: Vec<Edit> = Vec::new();
    for at in file.tokens_in(range) {
        let is_covered = edits.last().is_some_and(|e| e.range.end > file.tokens()[at].range.start);
        if !is_covered && let Some(edit) = rewriter.edit_at(at) {
            edits.push(edit);
        }
    }
    edits
}

struct Rewriter<'a> {
    tree: &'a Tree,
    node: &'a ItemNode,
    krate: &'a Crate,
    file: &'a SourceFile,
}

impl Rewriter<'_> {
    fn edit_at(&self, at: usize) -> Option<Edit> {
        let file = self.file;
        if file.tokens()[at].kind == TokenKind::DocComment {
            return self.doc_comment(at);
        }
        if file.text_at(at) == "#" {
            return self.attribute(at);
        }
        if !file.is_word(at) {
            return None;
        }
        let in_library = if self.is_library() { self.library_word(at) } else { None };
        in_library.or_else(|| self.first_word_of_path(at))
    }

    fn is_library(&self) -> bool {
        self.node.krate != SOLUTION
    }

    fn is_crate_root(&self) -> bool {
        self.node.parent.is_none()
    }

    /// LeetCode puts code of its own first, and nothing may come before an inner attribute.
    fn is_leetcode_root(&self) -> bool {
        self.tree.for_leetcode && self.is_crate_root() && !self.is_library()
    }

    fn replace(&self, first: usize, last: usize, text: impl Into<String>) -> Option<Edit> {
        Some(Edit { range: self.file.range_of(first, last), text: text.into() })
    }

    fn prefix(&self, at: usize, prefix: &str) -> Option<Edit> {
        self.replace(at, at, format!("{prefix}{}", self.file.text_at(at)))
    }

    fn doc_comment(&self, at: usize) -> Option<Edit> {
        if self.is_library() {
            return self.replace(at, at, "");
        }
        if self.is_leetcode_root() {
            return self.replace(at, at, self.file.text_at(at).replacen('!', "", 1));
        }
        None
    }

    fn attribute(&self, at: usize) -> Option<Edit> {
        let file = self.file;
        let opener = if file.text_at(at + 1) == "!" { at + 2 } else { at + 1 };
        let closer = file.closer(opener).filter(|_| file.text_at(opener) == "[")?;
        let has_macro_variable = (opener..closer).any(|inner| file.text_at(inner) == "$");
        let holds = || {
            let code = file.text[file.range_of(at, closer)].parse().ok()?;
            self.krate.conditions.holds(Attribute::leading(&code).first()?)
        };
        let is_needless = match file.text_at(opener + 1) {
            "path" => matches!(self.node.kind, ItemKind::Module(_)),
            _ if !self.is_library() => self.is_leetcode_root(),
            _ if has_macro_variable => false,
            // `local_inner_macros` would look for the other macros under their old names.
            "macro_export" => return self.replace(at, closer, "#[macro_export]"),
            "doc" => true,
            "cfg" => holds() == Some(true),
            "cfg_attr" if holds() == Some(false) => true,
            name => self.is_crate_root() && name != "allow",
        };
        if is_needless { self.replace(at, closer, "") } else { None }
    }

    fn library_word(&self, at: usize) -> Option<Edit> {
        let file = self.file;
        let word = file.text_at(at);
        let own_root = format!("crate::{}", self.krate.name);
        match word {
            "feature" if file.text_at(at + 1) == "=" && is_in_condition(file, at) => {
                let feature = file.text_at(at + 2).trim_matches('"');
                let is_on = self.krate.conditions.has_feature(feature)?;
                self.replace(at, at + 2, if is_on { "all()" } else { "any()" })
            }
            "crate" if file.follows(at, &["extern"]) => None,
            "crate" if file.follows(at, &["pub", "("]) && file.text_at(at + 1) == ")" => None,
            "crate" => self.replace(at, at, own_root),
            "std" | "core" | "self" | "super" => None,
            _ if file.follows(at, &["macro_rules", "!"]) => {
                self.krate.exported_macros.get(word)?;
                self.replace(at, at, exported_name(self.krate, word))
            }
            // In the 2015 edition, an import starts at the crate's root.
            _ if self.krate.is_edition_2015
                && file.follows(at, &["use"])
                && !self.krate.dependencies.contains_key(word) =>
            {
                self.prefix(at, &format!("{own_root}::"))
            }
            _ => None,
        }
    }

    /// Points a path at the module that its crate, or its macro's crate, has become.
    fn first_word_of_path(&self, at: usize) -> Option<Edit> {
        let file = self.file;
        let word = file.text_at(at);
        let is_absolute = follows_leading_colons(file, at);
        let is_member = file.follows(at, &["."]) && !file.follows(at, &[".", "."]);
        let continues_path =
            (file.follows(at, &[":", ":"]) && !is_absolute) || is_in_import_group(file, at);
        if is_member || continues_path || file.follows(at, &["$"]) {
            return None;
        }
        let is_whole_import =
            file.follows(at, &["use"]) && [";", "as"].contains(&file.text_at(at + 1));
        if (is_whole_import || is_macro_call(file, at))
            && let Some(exporter) = self.tree.macro_exporter(self.node.krate, word)
        {
            return self.prefix(at, &format!("crate::{}::", self.tree.crates[exporter].name));
        }
        if !is_whole_import && !file.starts(at + 1, &[":", ":"]) {
            return None;
        }
        let module = &self.tree.crates[*self.krate.dependencies.get(word)?].name;
        if is_absolute {
            return self.replace(at - 2, at, format!("crate::{module}"));
        }
        if module != word || !self.is_beside_libraries() {
            return self.replace(at, at, format!("crate::{module}"));
        }
        // `use cplib;` would clash with the module of that name.
        if file.text_at(at + 1) == ";" {
            return self.replace(at, at, format!("{word} as _"));
        }
        None
    }

    /// In the solution's root, a library's module stands where its crate stood.
    fn is_beside_libraries(&self) -> bool {
        !self.is_library()
            && self.node.module == self.krate.root
            && !matches!(self.node.kind, ItemKind::Macro(_) | ItemKind::Module(_))
    }
}

fn is_macro_call(file: &SourceFile, at: usize) -> bool {
    file.is_word(at) && file.text_at(at + 1) == "!" && file.closer(at + 2).is_some()
}

/// Whether a token stands within `cfg(…)`, `cfg!(…)` or `cfg_attr(…)`.
fn is_in_condition(file: &SourceFile, at: usize) -> bool {
    let starts: [&[&str]; 3] = [&["cfg"], &["cfg", "!"], &["cfg_attr"]];
    let mut openers =
        std::iter::successors(file.tokens()[at].opener, |&at| file.tokens()[at].opener);
    openers.any(|opener| starts.iter().any(|start| file.follows(opener, start)))
}

/// Whether a word is the first of a path like `::name::item`.
fn follows_leading_colons(file: &SourceFile, at: usize) -> bool {
    if !file.follows(at, &[":", ":"]) {
        return false;
    }
    let Some(before) = at.checked_sub(3) else { return true };
    match file.text_at(before) {
        ">" => file.follows(before, &["-"]) || file.follows(before, &["="]),
        text => !file.is_word(before) || KEYWORDS_BEFORE_PATHS.contains(&text),
    }
}

/// Whether a word continues a path from outside its braces, as in `use a::{word::b}`.
fn is_in_import_group(file: &SourceFile, at: usize) -> bool {
    let starts_branch = file.follows(at, &["{"]) || file.follows(at, &[","]);
    starts_branch
        && file.tokens()[at].opener.is_some_and(|opener| file.follows(opener, &[":", ":"]))
}
