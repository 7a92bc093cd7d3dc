//! Errors that point into a spec, and how they are shown.

use std::ops::Range;

use anyhow::anyhow;
use unicode_width::UnicodeWidthStr;

use crate::text::escape;

/// So many characters are shown on each side of an error.
const CONTEXT: usize = 50;

/// Bytes of the spec's text.
pub type Span = Range<usize>;

/// What is wrong, and the place in the spec that it concerns.
#[derive(Clone, Debug)]
pub struct SpecError {
    pub span: Span,
    pub message: String,
}

impl SpecError {
    pub fn new(span: &Span, message: impl Into<String>) -> Self {
        Self { span: span.clone(), message: message.into() }
    }

    /// The same error, as the reason for a larger failure.
    pub fn as_cause_of(&self, failure: &str) -> Self {
        Self::new(&self.span, format!("{failure}: {}", self.message))
    }
}

/// A broken constraint, and the byte of the input at which it shows.
pub struct ReadError {
    pub at: usize,
    pub error: SpecError,
}

/// What a list's items break when they are taken together.
pub struct ListError {
    /// The position of the item at fault, if it is one item's fault.
    pub item: Option<usize>,
    pub message: String,
}

impl ListError {
    pub fn of_item(item: usize, message: impl Into<String>) -> Self {
        Self { item: Some(item), message: message.into() }
    }

    pub fn of_whole(message: impl Into<String>) -> Self {
        Self { item: None, message: message.into() }
    }
}

/// A spec's name and text, kept for messages.
pub struct SpecText {
    name: String,
    text: String,
}

/// The line on which a span starts, in three parts.
pub struct MarkedLine<'a> {
    pub number: usize,
    before: &'a str,
    pub marked: &'a str,
    after: &'a str,
}

impl SpecText {
    pub fn new(name: &str, text: &str) -> Self {
        Self { name: name.to_owned(), text: text.to_owned() }
    }

    pub fn line_at(&self, span: &Span) -> MarkedLine<'_> {
        let (earlier, later) = self.text.split_at(span.start);
        let before = earlier.rsplit('\n').next().unwrap_or_default();
        let rest_of_line = later.split('\n').next().unwrap_or_default();
        let (marked, after) = rest_of_line.split_at(span.len().min(rest_of_line.len()));
        MarkedLine { number: 1 + earlier.matches('\n').count(), before, marked, after }
    }

    /// The error with its line of the spec, and carets under the place.
    pub fn report(&self, error: &SpecError) -> anyhow::Error {
        let MarkedLine { number, before, marked, after } = self.line_at(&error.span);
        let characters_before = before.chars().count();
        let hidden = characters_before.saturating_sub(CONTEXT);
        let before: String = before.chars().skip(hidden).collect();
        let [before, marked, after] =
            [&before, marked, after].map(|part| escape::clip(part.replace('\t', " "), CONTEXT + 1));

        let place = format!("{}:{number}:{}", self.name, characters_before + 1);
        let margin = " ".repeat(number.to_string().len());
        let indent = " ".repeat(before.width());
        let carets = "^".repeat(marked.width().max(1));
        anyhow!(
            "{place}: {}\n  {number} | {before}{marked}{after}\n  {margin} | {indent}{carets}",
            error.message
        )
    }
}
