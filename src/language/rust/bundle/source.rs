//! A Rust file as text and a flat list of tokens, for patching the text.

use std::cell::OnceCell;
use std::ops::Range;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

use crate::syntax::rust_parser::{self, is_mark};

/// A `::` after one of these starts a path, and does not go on with one.
pub const KEYWORDS_BEFORE_PATHS: [&str; 13] = [
    "use", "as", "impl", "for", "in", "dyn", "mut", "return", "match", "if", "let", "where",
    "while",
];

#[derive(Clone, Copy, PartialEq)]
pub enum TokenKind {
    Word,
    Literal,
    DocComment,
    Mark,
    Opener { closer: usize },
}

pub struct SourceToken {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// The opening bracket that it stands within.
    pub opener: Option<usize>,
}

/// Its methods take tokens by their indices.
pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    /// Made on first use, since a bundle takes nothing from most of a large library's files.
    tokens: OnceCell<Vec<SourceToken>>,
}

impl SourceFile {
    pub fn new(path: &Path, text: String) -> Self {
        Self { path: path.to_owned(), text, tokens: OnceCell::new() }
    }

    /// Empty if the text is not Rust, which parsing it reports.
    pub fn tokens(&self) -> &[SourceToken] {
        self.tokens.get_or_init(|| {
            let mut tokens = Vec::new();
            let stream = rust_parser::tokenize(&self.text).unwrap_or_default();
            flatten(&self.text, stream, None, &mut tokens);
            tokens
        })
    }

    /// Empty past the end.
    pub fn text_at(&self, at: usize) -> &str {
        self.tokens().get(at).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens().get(at).is_some_and(|token| token.kind == TokenKind::Word)
    }

    pub fn closer(&self, at: usize) -> Option<usize> {
        match self.tokens().get(at)?.kind {
            TokenKind::Opener { closer } => Some(closer),
            _ => None,
        }
    }

    /// Whether `texts` come right before the token.
    pub fn follows(&self, at: usize, texts: &[&str]) -> bool {
        at >= texts.len() && self.starts(at - texts.len(), texts)
    }

    /// Whether `texts` are the token and those after it.
    pub fn starts(&self, at: usize, texts: &[&str]) -> bool {
        (at..).zip(texts).all(|(at, text)| self.text_at(at) == *text)
    }

    /// The tokens that start in a range of the text.
    pub fn tokens_in(&self, range: &Range<usize>) -> Range<usize> {
        let first_from = |offset| self.tokens().partition_point(|token| token.range.start < offset);
        first_from(range.start)..first_from(range.end)
    }

    /// The range of the text from one token through another.
    pub fn range_of(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens()[first].range.start..self.tokens()[last].range.end
    }
}

fn flatten(text: &str, stream: TokenStream, opener: Option<usize>, out: &mut Vec<SourceToken>) {
    // A doc comment comes as the several tokens of `#[doc = …]`, all within its range.
    let mut comment_end = 0;
    for tree in stream {
        let range = tree.span().byte_range();
        if range.start < comment_end {
            continue;
        }
        let kind = match &tree {
            _ if is_mark(&tree, '#') && text[range.start..].starts_with('/') => {
                comment_end = range.end;
                TokenKind::DocComment
            }
            TokenTree::Punct(_) => TokenKind::Mark,
            TokenTree::Ident(_) => TokenKind::Word,
            TokenTree::Literal(_) => TokenKind::Literal,
            TokenTree::Group(group) => {
                let bracket = |at| SourceToken { kind: TokenKind::Mark, range: at..at + 1, opener };
                let open = out.len();
                out.push(bracket(range.start));
                flatten(text, group.stream(), Some(open), out);
                out[open].kind = TokenKind::Opener { closer: out.len() };
                out.push(bracket(range.end - 1));
                continue;
            }
        };
        out.push(SourceToken { kind, range, opener });
    }
}
