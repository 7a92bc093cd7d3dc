//! An input's text as values, with every constraint checked on the way.

mod calls;
mod lists;
mod scanner;

use super::error::{ReadError, Span, SpecError};
use super::scope::Scope;
use super::size::MOST_VALUES;
use super::syntax::{Format, Interval, Node, Notation, Shape, Syntax};
use super::unwritten::ShownLength;
use super::value::{Value, ValueRange};
use super::write;
use crate::text::escape;
use crate::text::words::count;
use calls::{Calls, END_OF_CALL};
use scanner::{QUOTE_WIDTH, Scanner};

/// Lists and groups count too, so an input may have more nodes than values.
const MOST_NODES: u64 = 2 * MOST_VALUES;

pub fn read(syntax: &Syntax, text: &[u8]) -> Result<Value, ReadError> {
    if syntax.format != Format::Calls {
        return read_in_order(syntax, text);
    }
    let calls = Calls::join(text, &syntax.root.children()[0].span)?;
    read_in_order(syntax, &calls.text).map_err(|invalid| calls.locate(invalid))
}

/// Reads a text that has its values in the order of the spec.
fn read_in_order(syntax: &Syntax, text: &[u8]) -> Result<Value, ReadError> {
    let scanner = Scanner::new(text, syntax.format.is_json());
    let scope = Scope::new(syntax);
    let mut reader = InputReader { syntax, scope, scanner, diagonal_column: None, nodes_read: 0 };
    let root = &syntax.root;
    let input = if syntax.format == Format::LeetCode {
        reader.parameters(root.children())?
    } else {
        reader.node(root, root)?
    };
    reader.scanner.skip_space();
    if !reader.scanner.is_at_end() {
        let last_line = root.children().last().unwrap_or(root);
        return Err(reader.expected(&last_line.span, "the end of the input"));
    }
    Ok(input)
}

/// Its methods take an `owner`, which is the node that a complaint points at: the nearest one
/// with a name, from the current node outwards, or else the current node.
pub struct InputReader<'a> {
    pub syntax: &'a Syntax,
    pub scope: Scope<'a>,
    pub scanner: Scanner<'a>,
    /// Where the next list has its cell of a diagonal, if it is a row that has one.
    pub diagonal_column: Option<usize>,
    nodes_read: u64,
}

impl InputReader<'_> {
    fn invalid(&self, span: &Span, message: String) -> ReadError {
        ReadError { at: self.scanner.at, error: SpecError::new(span, message) }
    }

    pub fn expected(&self, span: &Span, what: &str) -> ReadError {
        self.invalid(span, format!("expected {what}, found {}", self.scanner.describe_next()))
    }

    /// What a message calls a node's value.
    fn label(&self, node: &Node, owner: &Node) -> String {
        if let Some(name) = self.syntax.name_of(node) {
            return name.to_owned();
        }
        match self.syntax.name_of(owner) {
            Some(name) => format!("a value of {name}"),
            None => "a value".to_owned(),
        }
    }

    /// LeetCode's format: `a = 1, b = 2`, or the values alone.
    fn parameters(&mut self, nodes: &[Node]) -> Result<Value, ReadError> {
        let mut values = Vec::new();
        for node in nodes {
            if node.is_unwritten {
                values.push(self.unwritten(nodes, node)?);
                continue;
            }
            let mut ahead = self.scanner;
            let written_name = ahead.token();
            if ahead.take(b'=') {
                let name = self.label(node, node);
                if written_name != name.as_bytes() {
                    return Err(self.expected(&node.span, &format!("`{name} =`")));
                }
                self.scanner = ahead;
            }
            values.push(self.node(node, node)?);
            self.scanner.take(b',');
        }
        Ok(Value::List(values))
    }

    /// Looks ahead for a length. Where none shows, reading that list will say what is wrong.
    fn unwritten(&mut self, parameters: &[Node], node: &Node) -> Result<Value, ReadError> {
        let shown = ShownLength::find(parameters, node).and_then(|evidence| {
            let mut ahead = self.scanner;
            let json = std::iter::from_fn(|| ahead.parameter()).nth(evidence.parameter)?;
            i64::try_from(evidence.value_in(json)?).ok()
        });
        let range = node.size_interval().map(|interval| self.range(interval, node)).transpose()?;
        let number = shown.or(range.map(|range| range.low)).unwrap_or(0);
        if let Some(range) = range.filter(|range| !range.contains(number)) {
            let wanted = not_within(range, &Notation::Integer);
            let message = format!("the length {} is {number}, {wanted}", self.label(node, node));
            return Err(self.invalid(&node.span, message));
        }
        let value = Value::Number(number);
        let at = self.scanner.at;
        self.scope.bind(node, &value).map_err(|error| ReadError { at, error })?;
        Ok(value)
    }

    pub fn node(&mut self, node: &Node, owner: &Node) -> Result<Value, ReadError> {
        let owner = if node.slot.is_some() || owner.slot.is_none() { node } else { owner };
        let start = self.scanner.at;
        self.nodes_read += 1;
        if self.nodes_read > MOST_NODES {
            let message = format!("the input is over the limit of {MOST_VALUES} values");
            return Err(self.invalid(&owner.span, message));
        }
        let value = match &node.shape {
            Shape::Number(interval, notation) => self.number(node, owner, interval, notation)?,
            Shape::Word { text, is_quoted } => self.word(owner, text, *is_quoted)?,
            Shape::List(list) => self.list(node, owner, list)?,
            Shape::Group(parts) if node.ends_line && self.scanner.is_json => {
                self.call(owner, parts)?
            }
            Shape::Group(parts) => self.group(node, owner, parts)?,
            Shape::Choice(options) => self.choice(owner, options)?,
        };
        if let Err(error) = self.scope.bind(node, &value) {
            // The scanner may have passed the end of the value's last line.
            let at = self.scanner.at.saturating_sub(1).max(start);
            return Err(ReadError { at, error });
        }
        if node.ends_line && !self.scanner.is_json && !self.scanner.end_line() {
            return Err(self.expected(&owner.span, "the end of the line"));
        }
        Ok(value)
    }

    /// Takes a bracket or a comma, which only LeetCode's format has.
    pub fn json_mark(&mut self, mark: u8, owner: &Node) -> Result<(), ReadError> {
        if self.scanner.is_json && !self.scanner.take(mark) {
            return Err(self.expected(&owner.span, &format!("`{}`", char::from(mark))));
        }
        Ok(())
    }

    pub fn range(&self, interval: &Interval, node: &Node) -> Result<ValueRange, ReadError> {
        let at = self.scanner.at;
        self.scope.range(interval, &node.span).map_err(|error| ReadError { at, error })
    }

    fn number(
        &mut self,
        node: &Node,
        owner: &Node,
        interval: &Interval,
        notation: &Notation,
    ) -> Result<Value, ReadError> {
        self.scanner.skip_to_token();
        let mut before = self.scanner;
        let number = self.scanner.number(notation);
        let range = self.range(interval, node)?;
        if let Some(number) = number
            && let Ok(number) = i64::try_from(number)
            && range.contains(number)
        {
            return Ok(Value::Number(number));
        }

        self.scanner = before;
        let label = self.label(node, owner);
        if number.is_none() {
            return Err(self.expected(&owner.span, &format!("{label} ({})", describe(notation))));
        }
        let found = escape::clip(before.token(), QUOTE_WIDTH);
        let message = format!("{label} is {found}, {}", not_within(range, notation));
        Err(self.invalid(&owner.span, message))
    }

    /// A cell of a diagonal need not be in the range of `cell`. The list's guarantee checks it.
    pub fn diagonal_cell(&mut self, cell: &Node, owner: &Node) -> Result<Value, ReadError> {
        self.scanner.skip_to_token();
        let before = self.scanner;
        if let Some(Ok(number)) = self.scanner.number(cell.notation()).map(i64::try_from) {
            return Ok(Value::Number(number));
        }
        self.scanner = before;
        Err(self.expected(&owner.span, "the diagonal's value"))
    }

    fn word(&mut self, owner: &Node, word: &str, is_quoted: bool) -> Result<Value, ReadError> {
        self.scanner.skip_to_token();
        let before = self.scanner;
        let is_there = if is_quoted && self.scanner.is_json {
            self.scanner.text().is_some_and(|text| text == word)
        } else {
            let mut parts = word.split(' ').filter(|part| !part.is_empty());
            parts.all(|part| self.scanner.token() == part.as_bytes())
        };
        if !is_there {
            self.scanner = before;
            return Err(self.expected(&owner.span, &format!("`{word}`")));
        }
        Ok(Value::WORD)
    }

    fn group(&mut self, node: &Node, owner: &Node, parts: &[Node]) -> Result<Value, ReadError> {
        let is_tuple = self.scanner.is_json && !node.has_lines();
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            if is_tuple {
                self.json_mark(if values.is_empty() { b'[' } else { b',' }, owner)?;
            }
            values.push(self.node(part, owner)?);
        }
        if is_tuple {
            self.json_mark(b']', owner)?;
        }
        Ok(Value::List(values))
    }

    /// `parts` are the call's name and its arguments.
    fn call(&mut self, owner: &Node, parts: &[Node]) -> Result<Value, ReadError> {
        let miscounted = |reader: &Self| {
            reader.invalid(&owner.span, format!("expected {}", count(parts.len() - 1, "argument")))
        };
        let mut values = Vec::with_capacity(parts.len());
        for part in parts {
            if !values.is_empty() && !self.scanner.take(b',') {
                return Err(miscounted(self));
            }
            values.push(self.node(part, owner)?);
        }
        if !self.scanner.take(END_OF_CALL) {
            return Err(miscounted(self));
        }
        Ok(Value::List(values))
    }

    /// The first option that fits. If none does, the complaint of the one that got furthest.
    fn choice(&mut self, owner: &Node, options: &[Node]) -> Result<Value, ReadError> {
        self.scanner.skip_to_token();
        let start = self.scanner;
        let sums = self.scope.sums;
        let mut furthest: Option<ReadError> = None;
        for (position, option) in options.iter().enumerate() {
            let invalid = match self.node(option, owner) {
                Ok(value) => return Ok(Value::chosen(position, value)),
                Err(invalid) => invalid,
            };
            if invalid.at > furthest.as_ref().map_or(start.at, |furthest| furthest.at) {
                furthest = Some(invalid);
            }
            self.scanner = start;
            self.scope.sums = sums;
        }
        Err(furthest.unwrap_or_else(|| self.expected(&owner.span, "one of the choices")))
    }
}

fn describe(notation: &Notation) -> &'static str {
    match notation {
        Notation::Integer => "an integer",
        Notation::Decimals(_) => "a number with no more decimals than the spec's",
        Notation::Letter(_) => "one of the letters",
    }
}

/// How a message says that a number is not in a range: `not 5`, or `outside 1..=5`.
pub fn not_within(range: ValueRange, notation: &Notation) -> String {
    let [low, high] = [range.low, range.high].map(|end| {
        let mut text = Vec::new();
        write::number(notation, end, &mut text);
        escape::line(text)
    });
    if low == high { format!("not {low}") } else { format!("outside {low}..={high}") }
}
