//! Reads a TOML file so that every complaint has a file, a line and a mend.

use std::ops::Range;
use std::path::Path;

use anyhow::{Error, Result, anyhow};
use toml_edit::{Document, Item, TableLike};

use crate::files;
use crate::text::words::suggest;

pub struct TomlFile {
    name: String,
    document: Document<String>,
}

/// A key with its value.
#[derive(Clone)]
pub struct Field<'a> {
    file: &'a TomlFile,
    pub key: &'a str,
    item: &'a Item,
    span: Option<Range<usize>>,
}

fn located(name: &str, text: &str, span: Option<Range<usize>>, complaint: &str) -> Error {
    let before =
        &text.as_bytes()[..span.map_or(0, |span| span.start).min(text.len().saturating_sub(1))];
    anyhow!("{name}:{}: {complaint}", 1 + memchr::memchr_iter(b'\n', before).count())
}

impl TomlFile {
    /// `None` where there is no such file.
    pub fn read(path: &Path) -> Result<Option<Self>> {
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        Self::parse(files::shown(path), files::read_text(path)?).map(Some)
    }

    pub fn parse(name: String, text: String) -> Result<Self> {
        match Document::parse(text.clone()) {
            Ok(document) => Ok(Self { name, document }),
            Err(error) => Err(located(
                &name,
                &text,
                error.span(),
                &format!("not valid TOML: {}", error.message().trim()),
            )),
        }
    }

    pub fn fields(&self) -> Vec<Field<'_>> {
        self.fields_of(self.document.as_table())
    }

    fn fields_of<'a>(&'a self, table: &'a dyn TableLike) -> Vec<Field<'a>> {
        let span = |key, item: &Item| {
            table.key(key).and_then(toml_edit::Key::span).or_else(|| item.span())
        };
        table
            .iter()
            .map(|(key, item)| Field { file: self, key, item, span: span(key, item) })
            .collect()
    }
}

impl<'a> Field<'a> {
    pub fn error(&self, complaint: &str) -> Error {
        located(&self.file.name, self.file.document.raw(), self.span.clone(), complaint)
    }

    pub fn unknown(&self, known: &[&str]) -> Error {
        self.error(&format!("unknown setting `{}`; {}", self.key, suggest(self.key, known)))
    }

    fn must_be(&self, what: &str) -> Error {
        self.error(&format!("`{}` must be {what}", self.key))
    }

    pub fn table(&self) -> Result<Vec<Field<'a>>> {
        let table = self
            .item
            .as_table_like()
            .ok_or_else(|| self.must_be("a table, with a [header] of its own"))?;
        Ok(self.file.fields_of(table))
    }

    pub fn string(&self) -> Result<String> {
        self.item.as_str().map(str::to_owned).ok_or_else(|| self.must_be("text in quotes"))
    }

    pub fn boolean(&self) -> Result<bool> {
        self.item.as_bool().ok_or_else(|| self.must_be("true or false, without quotes"))
    }

    /// A text or a number, read as the same value is read from a flag.
    pub fn parsed<T>(&self, parse: impl Fn(&str) -> Result<T, String>) -> Result<T> {
        let text = self
            .item
            .as_value()
            .and_then(|value| self.scalar(value))
            .ok_or_else(|| self.must_be("a number or text in quotes"))?;
        parse(&text).map_err(|flaw| self.error(&format!("{}: {flaw}", self.key)))
    }

    /// A list of words, or one text that is split as a shell would split it.
    pub fn words(&self) -> Result<Vec<String>> {
        let words = match self.item.as_array() {
            Some(array) => array.iter().map(|value| self.scalar(value)).collect(),
            None => self.item.as_str().and_then(shlex::split),
        };
        words.ok_or_else(|| {
            self.must_be("a list like [\"a\", \"b\"], or one text whose quotes are closed")
        })
    }

    fn scalar(&self, value: &toml_edit::Value) -> Option<String> {
        let is_number = value.is_integer() || value.is_float();
        let written = || {
            Some(
                self.file.document.raw().get(value.span().filter(|_| is_number)?)?.replace('_', ""),
            )
        };
        value.as_str().map(str::to_owned).or_else(written)
    }
}
