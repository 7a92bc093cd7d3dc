//! Reads lists and strings.

use super::list_rules::{self, ListError};
use super::reader::{InvalidInput, Reader, not_within};
use crate::spec::error::SpecError;
use crate::spec::range::ValueRange;
use crate::spec::size::MOST_VALUES;
use crate::spec::syntax::{List, Node, Notation};
use crate::spec::value::Value;
use crate::text::escape;
use crate::text::words::count;

impl Reader<'_> {
    pub fn list(&mut self, node: &Node, owner: &Node, list: &List) -> Result<Value, InvalidInput> {
        let lengths = self.range(&list.length, node)?;
        let start = self.scanner.at;
        let mut item_starts = Vec::new();
        let items = if list.is_string {
            self.string(owner, list, lengths.high)?
        } else {
            self.items(owner, list, lengths.high, &mut item_starts)?
        };

        let unnamed = if list.is_string { "the string" } else { "the list" };
        let label = self.syntax.name_of(node).unwrap_or(unnamed);
        let checked = check_length(list, label, items.len(), lengths)
            .and_then(|()| list_rules::check(list, label, &items, &self.scope));
        if let Err(ListError { item, message }) = checked {
            let at = item.and_then(|item| item_starts.get(item)).copied().unwrap_or(start);
            return Err(InvalidInput { at, error: SpecError::new(&owner.span, message) });
        }
        Ok(Value::List(items))
    }

    /// Reads the items that are there, and notes in `starts` where each begins.
    fn items(
        &mut self,
        owner: &Node,
        list: &List,
        most: i64,
        starts: &mut Vec<usize>,
    ) -> Result<Vec<Value>, InvalidInput> {
        let items_are_lines = list.item.has_lines();
        let is_exact = list.length.is_exact();
        let mut items = Vec::new();
        self.json_mark(b'[', owner)?;
        loop {
            let is_over = if self.scanner.is_json {
                self.scanner.take(b']')
            } else if is_exact && items.len() as i64 >= most {
                true
            } else if items_are_lines {
                // A row may be empty, so those that are due are read even at the end of the input.
                !is_exact && self.scanner.is_at_end()
            } else {
                self.scanner.peek().is_none()
            };
            if is_over {
                return Ok(items);
            }
            if !items.is_empty() {
                self.json_mark(b',', owner)?;
            }
            self.scope.set_index(list, items.len());
            starts.push(self.scanner.at);
            items.push(self.node(&list.item, owner)?);
        }
    }

    fn string(&mut self, owner: &Node, list: &List, most: i64) -> Result<Vec<Value>, InvalidInput> {
        let start = self.scanner.at;
        let text = if self.scanner.is_json {
            self.scanner.text().ok_or_else(|| self.expected(&owner.span, "a string in quotes"))?
        } else if list.is_sentence() {
            String::from_utf8_lossy(self.scanner.rest_of_line())
        } else if most == 0 {
            // An empty string has no token, so the next one belongs to another value.
            "".into()
        } else {
            self.scanner.text().unwrap_or_default()
        };

        let allowed =
            list.item_interval().map(|positions| self.range(positions, owner)).transpose()?;
        let count = allowed.and_then(|range| usize::try_from(range.high + 1).ok()).unwrap_or(0);
        let alphabet = &list.alphabet()[..count];
        let mut letters = Vec::new();
        for letter in text.chars().take(MOST_VALUES as usize + 1) {
            let Some(position) = alphabet.iter().position(|&known| known == letter) else {
                let letter = escape::line(letter.to_string());
                let message = format!("`{letter}` is not one of the letters");
                let error = SpecError::new(&owner.span, message);
                return Err(InvalidInput { at: start + 1, error });
            };
            letters.push(Value::Number(position as i64));
        }
        Ok(letters)
    }
}

fn check_length(
    list: &List,
    label: &str,
    length: usize,
    allowed: ValueRange,
) -> Result<(), ListError> {
    if allowed.contains(length as i64) {
        return Ok(());
    }
    let noun = if list.is_string {
        "letter"
    } else if list.item.ends_line {
        "line"
    } else {
        "item"
    };
    let wanted = not_within(allowed, &Notation::Integer);
    Err(ListError { item: None, message: format!("{label} has {}, {wanted}", count(length, noun)) })
}
