//! A Rust file as text and a flat list of tokens, with its `include!`s already in place.

use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use proc_macro2::{Literal, TokenStream, TokenTree};

use crate::files::{self, LARGEST_TEXT, shown};
use crate::text::rust_syntax;

/// Of brackets, of modules and of includes. Parsing recurses, so there has to be a limit.
pub const DEEPEST: usize = 128;

pub const INCLUDES: [&str; 3] = ["include", "include_str", "include_bytes"];

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Word,
    Literal,
    DocComment,
    Mark,
    /// With the index of its closing bracket.
    Open(usize),
}

pub struct Token {
    pub kind: Kind,
    pub range: Range<usize>,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub tokens: Vec<Token>,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<(Self, syn::File)> {
        let (file, _) = Self::scan(path, Self::with_includes(path, 0)?)?;
        let syntax = rust_syntax::parse(&file.text).with_context(|| shown(path))?;
        Ok((file, syntax))
    }

    pub fn scan(path: &Path, text: String) -> Result<(Self, TokenStream)> {
        let stream = rust_syntax::tokenize(&text).with_context(|| shown(path))?;
        let mut file = Self { path: path.to_owned(), text, tokens: Vec::new() };
        file.flatten(stream.clone(), 0)?;
        Ok((file, stream))
    }

    fn flatten(&mut self, stream: TokenStream, depth: usize) -> Result<()> {
        ensure!(
            depth <= DEEPEST,
            "{} nests brackets deeper than {DEEPEST} levels",
            shown(&self.path)
        );
        for tree in stream {
            let range = tree.span().byte_range();
            // A doc comment comes as the several tokens of `#[doc = …]`, all within its range.
            if self
                .tokens
                .last()
                .is_some_and(|last| last.kind == Kind::DocComment && range.start < last.range.end)
            {
                continue;
            }
            let kind = match tree {
                TokenTree::Punct(mark)
                    if mark.as_char() == '#' && self.text[range.start..].starts_with('/') =>
                {
                    Kind::DocComment
                }
                TokenTree::Punct(_) => Kind::Mark,
                TokenTree::Ident(_) => Kind::Word,
                TokenTree::Literal(_) => Kind::Literal,
                TokenTree::Group(group) => {
                    let open = self.tokens.len();
                    self.tokens
                        .push(Token { kind: Kind::Mark, range: range.start..range.start + 1 });
                    self.flatten(group.stream(), depth + 1)?;
                    self.tokens[open].kind = Kind::Open(self.tokens.len());
                    self.tokens.push(Token { kind: Kind::Mark, range: range.end - 1..range.end });
                    continue;
                }
            };
            self.tokens.push(Token { kind, range });
        }
        Ok(())
    }

    /// An include that cannot be followed stays, and is an error only if the bundle needs it.
    fn with_includes(path: &Path, depth: usize) -> Result<String> {
        ensure!(depth <= DEEPEST, "{} includes itself", shown(path));
        let text = files::read_text(path)?;
        if !text.contains("include") {
            return Ok(text);
        }
        let (file, _) = Self::scan(path, text)?;
        let (mut out, mut done) = (String::new(), 0);
        for at in (0..file.tokens.len())
            .filter(|&at| INCLUDES.contains(&file.word(at)) && file.word(at + 1) == "!")
        {
            let Some(mut last) =
                file.closer(at + 2).filter(|last| *last == at + 4 || file.word(at + 4) == ",")
            else {
                continue;
            };
            let Ok(name) = syn::parse_str::<syn::LitStr>(file.word(at + 3)) else { continue };
            let included = path.with_file_name(name.value());
            if !fs::metadata(&included)
                .is_ok_and(|found| found.is_file() && found.len() <= LARGEST_TEXT)
            {
                continue;
            }
            let content = match file.word(at) {
                "include_str" => Literal::string(&fs::read_to_string(&included)?).to_string(),
                "include_bytes" => Literal::byte_string(&fs::read(&included)?).to_string(),
                _ => {
                    let code = Self::with_includes(&included, depth + 1)?;
                    let is_items = rust_syntax::parse(&code).is_ok();
                    last += usize::from(is_items && file.word(last + 1) == ";");
                    if is_items { code } else { format!("({code})") }
                }
            };
            let first =
                if file.follows(at, &["std", ":", ":"]) || file.follows(at, &["core", ":", ":"]) {
                    at - 3
                } else {
                    at
                };
            out.extend([&file.text[done..file.tokens[first].range.start], &content]);
            done = file.tokens[last].range.end;
            ensure!(
                out.len() as u64 <= 4 * LARGEST_TEXT,
                "{} includes too much to bundle",
                shown(path)
            );
        }
        Ok(out + &file.text[done..])
    }

    /// The text of a token; empty past the end.
    pub fn word(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |token| &self.text[token.range.clone()])
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.tokens.get(at).is_some_and(|token| token.kind == Kind::Word)
    }

    pub fn closer(&self, at: usize) -> Option<usize> {
        if let Kind::Open(closer) = self.tokens.get(at)?.kind { Some(closer) } else { None }
    }

    pub fn follows(&self, at: usize, words: &[&str]) -> bool {
        at >= words.len() && self.starts(at - words.len(), words)
    }

    pub fn starts(&self, at: usize, words: &[&str]) -> bool {
        (at..).zip(words).all(|(at, word)| self.word(at) == *word)
    }

    /// The indices of the tokens in a range of the text.
    pub fn within(&self, range: &Range<usize>) -> Range<usize> {
        let first_from = |offset| self.tokens.partition_point(|token| token.range.start < offset);
        first_from(range.start)..first_from(range.end)
    }

    /// The text's range from one token through another.
    pub fn through(&self, first: usize, last: usize) -> Range<usize> {
        self.tokens[first].range.start..self.tokens[last].range.end
    }
}
