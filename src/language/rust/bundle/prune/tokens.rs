//! Questions about the tokens before and after a word.

use proc_macro2::TokenTree;

use crate::syntax::rust_parser::is_mark;

pub fn starts_with(tokens: &[TokenTree], marks: &str) -> bool {
    tokens.len() >= marks.len()
        && tokens.iter().zip(marks.chars()).all(|(token, mark)| is_mark(token, mark))
}

pub fn ends_with(tokens: &[TokenTree], marks: &str) -> bool {
    starts_with(&tokens[tokens.len().saturating_sub(marks.len())..], marks)
}

pub fn ends_with_word(tokens: &[TokenTree], words: &[&str]) -> bool {
    matches!(tokens.last(), Some(TokenTree::Ident(last)) if words.iter().any(|word| last == word))
}
