//! Parses Rust without overflowing the stack.
//!
//! `syn` recurses once for each link of a chain such as `1 + 1 + …` or `&&&…T`, when it parses,
//! prints and drops a tree. So `parse` refuses code past a limit, and `on_large_stack` gives the
//! room that code within the limit needs.

use std::{fmt, panic, thread};

use anyhow::{Context, Result};
use proc_macro2::{Delimiter, Spacing, TokenStream, TokenTree};

const DEEPEST_BRACKETS: usize = 256;

/// In tokens other than literals, counted together with the chains that enclose it.
const LONGEST_CHAIN: usize = 10_000;

/// The worst chain takes 350 MB in a debug build. Pages that are not used cost nothing.
const STACK_BYTES: usize = 512 << 20;

#[derive(Debug)]
pub enum SyntaxError {
    Invalid { line: usize, message: String },
    TooDeep { line: usize },
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Invalid { line, message } => write!(out, "line {line}: {message}"),
            Self::TooDeep { line } => write!(
                out,
                "line {line} nests too deeply: the limits are {DEEPEST_BRACKETS} levels of \
                 brackets and {LONGEST_CHAIN} tokens in one expression or type; split it up"
            ),
        }
    }
}

impl std::error::Error for SyntaxError {}

/// Runs `work` on a thread where it may parse, walk and drop any tree that `parse` accepts.
pub fn on_large_stack<T, E>(work: impl FnOnce() -> Result<T, E> + Send) -> Result<T, E>
where
    T: Send,
    E: Send + From<anyhow::Error>,
{
    thread::scope(|scope| {
        let parser = thread::Builder::new()
            .stack_size(STACK_BYTES)
            .spawn_scoped(scope, work)
            .context("cannot start a thread to parse Rust")?;
        parser.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
    })
}

/// Must be called within `on_large_stack`. The tree's spans are offsets into `text`.
pub fn parse(text: &str) -> Result<syn::File, SyntaxError> {
    let mut tokens: Vec<_> = tokenize(text)?.into_iter().collect();
    // LeetCode's editor ends a design problem with a doc comment, which the site's `main` follows.
    while let [.., TokenTree::Punct(mark), TokenTree::Group(attribute)] = &tokens[..]
        && mark.as_char() == '#'
        && attribute.stream().to_string().starts_with("doc")
    {
        tokens.truncate(tokens.len() - 2);
    }
    syn::parse2(TokenStream::from_iter(tokens)).map_err(|error| SyntaxError::Invalid {
        line: error.span().start().line,
        message: error.to_string(),
    })
}

/// The tokens of `text`, if they are within the limits.
pub fn tokenize(text: &str) -> Result<TokenStream, SyntaxError> {
    let has_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    let lexed = if has_shebang { text.replacen("#!", "//", 1).parse() } else { text.parse() };
    let tokens = lexed.map_err(|error: proc_macro2::LexError| SyntaxError::Invalid {
        line: error.span().start().line,
        message: "a bracket or a quote is not closed".to_owned(),
    })?;
    check_depth(&tokens)?;
    Ok(tokens)
}

pub fn check_depth(tokens: &TokenStream) -> Result<(), SyntaxError> {
    longest_chain(tokens.clone(), 0).map(drop)
}

/// A run of tokens that may form one branch of the tree.
#[derive(Clone, Copy, Default)]
struct Chain {
    tokens: usize,
    /// The longest chain within any of its brackets.
    longest_inner: usize,
}

/// An upper bound on the depth of the tree that `tokens` parse to.
fn longest_chain(tokens: TokenStream, brackets: usize) -> Result<usize, SyntaxError> {
    let mut longest = 0;
    let mut chain = Chain::default();
    // A comma between generic arguments or a closure's parameters does not end the chain around
    // them, so it only goes back to the last `<` or `|`.
    let mut before_list = Chain::default();
    let mut previous = None;
    for token in tokens {
        if starts_afresh(previous.as_ref(), &token) {
            chain = Chain::default();
            before_list = Chain::default();
        }
        let too_deep = || SyntaxError::TooDeep { line: token.span().start().line };
        match &token {
            TokenTree::Literal(_) => {}
            TokenTree::Group(_) if brackets == DEEPEST_BRACKETS => return Err(too_deep()),
            TokenTree::Group(group) => {
                let inner = longest_chain(group.stream(), brackets + 1)?;
                chain.longest_inner = chain.longest_inner.max(inner);
                chain.tokens += 1;
            }
            _ if is_mark(&token, ',') => chain = before_list,
            _ => chain.tokens += 1,
        }
        if may_open_list(previous.as_ref(), &token) {
            before_list = chain;
        }
        longest = longest.max(chain.tokens + chain.longest_inner);
        if longest > LONGEST_CHAIN {
            return Err(too_deep());
        }
        previous = Some(token);
    }
    Ok(longest)
}

/// Whether `token` begins another statement, item or match arm.
fn starts_afresh(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    match previous {
        Some(TokenTree::Group(block)) if block.delimiter() == Delimiter::Brace => match token {
            TokenTree::Ident(word) => word != "else" && word != "as" && word != "in",
            _ => is_mark(token, '#'),
        },
        Some(TokenTree::Punct(mark)) if mark.as_char() == '=' => {
            mark.spacing() == Spacing::Joint && is_mark(token, '>')
        }
        Some(previous) => is_mark(previous, ';'),
        None => false,
    }
}

/// `1 << 2` and `1 | 2` open no list, and a table may hold thousands of them.
fn may_open_list(previous: Option<&TokenTree>, token: &TokenTree) -> bool {
    match previous {
        Some(TokenTree::Literal(_)) => false,
        Some(previous) if is_mark(previous, '<') => is_mark(token, '|'),
        _ => is_mark(token, '<') || is_mark(token, '|'),
    }
}

pub fn is_mark(token: &TokenTree, wanted: char) -> bool {
    matches!(token, TokenTree::Punct(mark) if mark.as_char() == wanted)
}
