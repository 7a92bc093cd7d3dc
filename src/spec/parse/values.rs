//! The values that stand on a line.

use super::lexer::{Literal, Token};
use super::parser::{Parsed, Parser};
use crate::spec::error::SpecError;
use crate::spec::expression::{Expr, Op};
use crate::spec::syntax::{Interval, List, NameKind, Node, Notation, Shape};

const MOST_DECIMALS: u32 = 15;
/// The words that JSON has without quotes.
const JSON_WORDS: [&str; 3] = ["true", "false", "null"];

impl Parser<'_> {
    /// Values with commas between them, each of which may have a name.
    pub fn fields(&mut self) -> Parsed<Vec<Node>> {
        let mut fields = vec![self.field()?];
        while self.take_mark(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Parsed<Node> {
        let Token::Name(name) = *self.peek(0) else { return self.value() };
        let is_new = !JSON_WORDS.contains(&name) && !self.is_declared(name);
        match self.peek(1) {
            Token::Mark(":") => self.named_value(name),
            Token::Mark("=" | ",") | Token::LineEnd if is_new => {
                let message = format!("`{name}` needs a colon and a range, as in {name}: 1..=100");
                Err(self.error_here(message))
            }
            _ => self.value(),
        }
    }

    fn named_value(&mut self, name: &str) -> Parsed<Node> {
        let start = self.at;
        let name_span = self.span();
        self.at += 2;
        let node = self.value()?;
        let interval = node.size_interval().cloned();
        let slot = self.declare(name, &name_span, name_kind(&node), interval)?;
        self.names[slot].demand = node.as_list().and_then(List::demand);
        Ok(Node { slot: Some(slot), span: self.span_since(start), ..node })
    }

    /// One term, or a choice of several with `|` between them.
    pub fn value(&mut self) -> Parsed<Node> {
        let start = self.at;
        if self.find_ahead("|", &[",", ";"]).is_none() {
            return self.nested(Self::term);
        }
        let mut options = vec![self.scoped(Self::term)?];
        while self.take_mark("|") {
            options.push(self.scoped(Self::term)?);
        }
        Ok(self.node(Shape::Choice(options), start))
    }

    /// A value that is repeated along a line, like a cell of a matrix.
    pub fn cell(&mut self) -> Parsed<Node> {
        let cell = self.scoped(Self::value)?;
        self.check_shared_line(std::slice::from_ref(&cell))?;
        Ok(cell)
    }

    fn term(&mut self) -> Parsed<Node> {
        let start = self.at;
        let shape = if let Some(word) = self.word()? {
            word
        } else if self.take_tuple_opening() {
            self.tuple()?
        } else if self.take_call("real") {
            self.real()?
        } else if let Some(list) = self.list()? {
            Shape::List(Box::new(list))
        } else {
            let interval = self.interval()?;
            self.require_not_empty(&interval, start)?;
            Shape::Number(interval, Notation::Integer)
        };
        Ok(self.node(shape, start))
    }

    /// A fixed word, if one comes next.
    fn word(&mut self) -> Parsed<Option<Shape>> {
        let starts_range = matches!(self.peek(1), Token::Mark(".." | "..="));
        let word = match self.peek(0) {
            Token::Text(text) if starts_range || looks_like_alphabet(text) => {
                let message = "this would be a fixed word; \
                               for one letter of several, write string(1, \"a-z\")";
                return Err(self.error_here(message));
            }
            // Only in quotes can a blank word be read back.
            Token::Text(text) if self.format.is_json() || !text.trim().is_empty() => {
                Shape::Word { text: text.clone(), is_quoted: true }
            }
            Token::Name(word) if JSON_WORDS.contains(word) => {
                Shape::Word { text: word.to_string(), is_quoted: false }
            }
            _ => return Ok(None),
        };
        self.at += 1;
        Ok(Some(word))
    }

    /// Takes a bracket with a comma in it. One without opens an expression, and is left.
    fn take_tuple_opening(&mut self) -> bool {
        let start = self.at;
        if self.take_mark("(") && self.find_ahead(",", &[]).is_some() {
            return true;
        }
        self.at = start;
        false
    }

    fn tuple(&mut self) -> Parsed<Shape> {
        let fields = self.scoped(|parser| {
            let fields = parser.fields()?;
            if parser.take_keyword("where") {
                parser.requirement(parser.at)?;
            }
            Ok(fields)
        })?;
        self.expect(")", "(1..=n, 1..=n)")?;
        self.check_shared_line(&fields)?;
        Ok(Shape::Group(fields))
    }

    fn require_not_empty(&mut self, interval: &Interval, start: usize) -> Parsed<()> {
        self.require_at_most(&interval.low, &interval.high, start, "this range is empty")
    }

    fn real(&mut self) -> Parsed<Shape> {
        const EXAMPLE: &str = "real(0..=1, 6)";
        let start = self.at;
        // The ends are read in units of the last decimal, which is named after them.
        let Some(decimals) = self.decimals_ahead() else {
            let wanted = format!("a range and up to {MOST_DECIMALS} decimals, as in {EXAMPLE}");
            return Err(self.expected(&wanted));
        };
        let interval = self.interval_of(|parser| parser.real_end(decimals))?;
        self.require_not_empty(&interval, start)?;
        self.expect(",", EXAMPLE)?;
        if !self.take(&Token::integer(decimals.into())) {
            return Err(self.expected(&format!("the number of decimals, as in {EXAMPLE}")));
        }
        self.expect(")", EXAMPLE)?;
        Ok(Shape::Number(interval, Notation::Decimals(decimals)))
    }

    /// The number after the range, if that is an allowed number of decimals.
    fn decimals_ahead(&self) -> Option<u32> {
        let comma = self.find_ahead(",", &[])?;
        let Token::Number(Literal { digits: decimals, exponent: 0 }) =
            *self.peek(comma + 1 - self.at)
        else {
            return None;
        };
        u32::try_from(decimals).ok().filter(|&decimals| decimals <= MOST_DECIMALS)
    }

    /// An end of a real's range, in units of its last decimal.
    pub fn real_end(&mut self, decimals: u32) -> Parsed<Expr> {
        let is_negative = *self.peek(0) == Token::Mark("-");
        let sign_tokens = usize::from(is_negative);
        match *self.peek(sign_tokens) {
            Token::Number(literal) if literal.exponent < 0 => {
                let Some(units) = literal.in_units(decimals) else {
                    return Err(self.expected(&format!("at most {decimals} decimals")));
                };
                self.at += sign_tokens + 1;
                Ok(Expr::Number(if is_negative { -units } else { units }))
            }
            _ => Ok(self.expression()?.with(Op::Multiply, 10i128.pow(decimals))),
        }
    }

    /// Makes a node end its line, unless it has lines of its own or the format has none.
    pub fn make_row(&self, node: &mut Node) {
        if !self.format.is_json() && !node.has_lines() {
            node.ends_line = true;
        }
    }

    /// Refuses values that could not be told apart from others on their line.
    pub fn check_shared_line(&self, values: &[Node]) -> Parsed<()> {
        if self.format.is_json() {
            return Ok(());
        }
        for (at, value) in values.iter().enumerate() {
            let list = value.as_list();
            if value.has_lines() || list.is_some_and(List::is_sentence) {
                let message = "this takes whole lines; put it on a line of its own";
                return Err(SpecError::new(&value.span, message));
            }
            let has_open_end = list.is_some_and(|list| !list.is_string && !list.length.is_exact());
            if has_open_end && at + 1 < values.len() {
                let message = "an array of no fixed length must end its line";
                return Err(SpecError::new(&value.span, message));
            }
        }
        Ok(())
    }
}

fn name_kind(node: &Node) -> NameKind {
    match node.as_list() {
        Some(list) if list.item.is_integer() => NameKind::IntegerList,
        Some(_) => NameKind::OtherList,
        None if node.is_integer() => NameKind::Integer,
        None => NameKind::Other,
    }
}

/// Whether a text is nothing but ranges of letters, like `a-z0-9`.
fn looks_like_alphabet(text: &str) -> bool {
    let is_range = |bytes: &[u8]| matches!(bytes, [first, b'-', last] if first < last);
    !text.is_empty() && text.as_bytes().chunks(3).all(is_range)
}
