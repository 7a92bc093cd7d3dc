//! Arrays, permutations, strings, grids and matrices.

use std::cmp::Ordering;

use super::cursor::Parser;
use super::lexer::Token;
use crate::spec::expression::{Expr, Op};
use crate::spec::syntax::{Bounds, Flaw, Kind, List, Node, Notation, Shape};

impl Parser<'_> {
    pub fn list(&mut self) -> Result<Option<List>, Flaw> {
        let start = self.at;
        let mut list = match () {
            () if self.take_mark("[") => self.array()?,
            () if self.take_call("permutation") => self.permutation()?,
            () if self.take_call("string") => {
                let length = self.length()?;
                self.letters(length, true, "string(n, \"a-z\")")?
            }
            () if self.take_call("grid") => self.table(true)?,
            () if self.take_call("matrix") => self.table(false)?,
            () if self.take_call("binary_tree") => return self.binary_tree().map(Some),
            () if self.take_call("tree") => return self.tree().map(Some),
            () if self.take_call("graph") => return self.graph().map(Some),
            () => return Ok(None),
        };
        while let Some(word) =
            self.modifier(&["distinct", "sorted", "descending", "increasing", "decreasing"])?
        {
            match word {
                "distinct" => list.is_distinct = true,
                _ if list.index.is_some()
                    || list
                        .item
                        .descendants()
                        .iter()
                        .any(|node| matches!(node.shape, Shape::Choice(_))) =>
                {
                    return Err(Flaw::new(
                        &self.since(self.at - 1),
                        "items with an index or a `|` cannot be sorted",
                    ));
                }
                _ => {
                    list.is_distinct |= word.ends_with("creasing");
                    list.forbidden_step = Some(if word.starts_with("de") {
                        Ordering::Greater
                    } else {
                        Ordering::Less
                    });
                }
            }
        }
        if let Some(Bounds { low, high }) =
            list.common_bounds().filter(|_| list.is_distinct).cloned()
        {
            let choices = high.with(Op::Subtract, low).with(Op::Add, 1).with(Op::Max, 0);
            self.must_hold(
                list.length.low.clone(),
                choices,
                start,
                "the range has too few values for all to be distinct",
            )?;
        }
        Ok(Some(list))
    }

    /// The next word, which must be one of `known`.
    pub fn modifier(&mut self, known: &[&'static str]) -> Result<Option<&'static str>, Flaw> {
        match *self.peek(0) {
            Token::Name(word) if *self.peek(1) != Token::Mark(":") => {
                let found = known.iter().copied().find(|known| self.take_keyword(known));
                let mend = || crate::text::words::suggest(word, known);
                found.map(Some).ok_or_else(|| {
                    Flaw::new(&self.span(), format!("`{word}` does not apply here; {}", mend()))
                })
            }
            _ => Ok(None),
        }
    }

    pub fn length(&mut self) -> Result<Bounds, Flaw> {
        let start = self.at;
        let length = self.bounds()?;
        self.must_hold(
            length.low.clone().with(Op::Max, 0),
            length.high.clone(),
            start,
            "no length fits this",
        )?;
        Ok(length)
    }

    /// A length, or `i in 1..=n`; and then whatever `item` parses, which may use that index.
    pub fn repetition(
        &mut self,
        item: impl FnOnce(&mut Self) -> Result<Node, Flaw>,
    ) -> Result<List, Flaw> {
        let (span, &Token::Name(index), Token::Name("in")) =
            (self.span(), self.peek(0), self.peek(1))
        else {
            let length = self.length()?;
            return Ok(List::new(self.enclosed(item)?, length));
        };
        self.at += 2;
        let range = self.bounds()?;
        let count = range
            .high
            .clone()
            .with(Op::Subtract, range.low.clone())
            .with(Op::Add, 1)
            .with(Op::Max, 0);
        let (slot, item) = self.enclosed(|parser| {
            let slot = parser.declare(index, &span, Kind::Integer, Some(range.clone()))?;
            parser.indices.push(slot);
            Ok((slot, item(parser)?))
        })?;
        Ok(List { index: Some((slot, range.low)), ..List::new(item, Bounds::exactly(count)) })
    }

    fn array(&mut self) -> Result<List, Flaw> {
        const FORM: &str = "[1..=100; n]";
        let item_start = self.at;
        if !self.has_ahead(";", &[]) {
            self.enclosed(Self::value)?;
            return Err(self.expected(&format!("`;` and a length, as in {FORM}")));
        }
        // The length comes last, but is read first, for the index that it may name.
        while !self.take_mark(";") {
            let is_opening = matches!(self.peek(0), Token::Mark("(" | "["));
            self.at += 1;
            if is_opening {
                self.skip_to_closing();
            }
        }
        let mut closing = 0;
        let mut list = self.repetition(|parser| {
            parser.expect("]", FORM)?;
            closing = std::mem::replace(&mut parser.at, item_start);
            let item = parser.value()?;
            parser.expect(";", FORM).map(|()| item)
        })?;
        self.at = closing;
        let is_row = match &list.item.shape {
            Shape::List(inner) => !inner.is_string || inner.is_sentence(),
            shape => matches!(shape, Shape::Group(_)),
        };
        if is_row {
            self.make_row(&mut list.item);
        } else {
            self.check_line(std::slice::from_ref(&list.item), false)?;
        }
        Ok(list)
    }

    fn skip_to_closing(&mut self) {
        let mut depth = 1;
        while depth > 0 {
            match self.peek(0) {
                Token::Mark("(" | "[") => depth += 1,
                Token::Mark(")" | "]") => depth -= 1,
                _ => {}
            }
            self.at += 1;
        }
    }

    pub fn make_row(&self, node: &mut Node) {
        node.ends_line |= !self.is_leetcode && !node.has_lines();
    }

    fn permutation(&mut self) -> Result<List, Flaw> {
        let start = self.at - 2;
        let count = self.expression()?;
        self.expect(")", "permutation(n)")?;
        let first = if self.take_keyword("from") { self.first_label()? } else { 1 };
        let item = self.label(&count, first, start);
        Ok(List { is_distinct: true, ..List::new(item, Bounds::exactly(count)) })
    }

    /// What follows `from`.
    pub fn first_label(&mut self) -> Result<i64, Flaw> {
        (0..=1)
            .find(|&first| self.take(&Token::Number(first.into(), 0)))
            .ok_or_else(|| self.expected("0 or 1"))
    }

    /// One of `count` things that are numbered from `first`.
    pub fn label(&mut self, count: &Expr, first: i64, start: usize) -> Node {
        let first = i128::from(first);
        let bounds = Bounds { low: first.into(), high: count.clone().with(Op::Add, first - 1) };
        self.node(Shape::Number(bounds, Notation::Integer), start)
    }

    /// From the comma before an alphabet to the closing bracket.
    fn letters(&mut self, length: Bounds, is_string: bool, form: &str) -> Result<List, Flaw> {
        self.expect(",", form)?;
        let start = self.at;
        let Token::Text(text) = self.peek(0) else {
            return Err(self.expected(&format!("letters in quotes, as in {form}")));
        };
        let letters = alphabet(text).map_err(|complaint| Flaw::new(&self.span(), complaint))?;
        self.at += 1;
        let bounds = Bounds { low: 0.into(), high: (letters.len() as i128 - 1).into() };
        let item = self.node(Shape::Number(bounds, Notation::Letter(letters)), start);
        self.expect(")", form)?;
        Ok(List { is_string, ..List::new(item, length) })
    }

    fn table(&mut self, is_of_letters: bool) -> Result<List, Flaw> {
        let form = if is_of_letters { "grid(h, w, \".#\")" } else { "matrix(h, w, 0..=9)" };
        let start = self.at - 2;
        let height = self.length()?;
        self.expect(",", form)?;
        let width = self.length()?;
        let row = if is_of_letters {
            self.letters(width, !self.is_leetcode, form)?
        } else {
            self.expect(",", form)?;
            let cell = self.enclosed(Self::value)?;
            self.check_line(std::slice::from_ref(&cell), false)?;
            self.expect(")", form)?;
            List::new(cell, width)
        };
        let mut row = self.node(Shape::List(Box::new(row)), start);
        self.make_row(&mut row);
        Ok(List { is_rectangular: true, ..List::new(row, height) })
    }
}

/// `a-z` is a range, and a dash at either end is itself.
fn alphabet(text: &str) -> Result<Vec<char>, &'static str> {
    const MOST_LETTERS: usize = 1000;
    let (mut letters, chars) = (Vec::new(), text.chars().collect::<Vec<_>>());
    let mut rest = &chars[..];
    while let [first, after @ ..] = rest {
        let (last, after) =
            if let ['-', last, after @ ..] = after { (last, after) } else { (first, after) };
        if last < first {
            return Err("a range of letters goes backwards; for a dash itself, put it last");
        }
        for letter in (*first..=*last)
            .filter(|&letter| letter == ' ' || !(letter.is_control() || letter.is_whitespace()))
        {
            letters.extend((!letters.contains(&letter)).then_some(letter));
            if letters.len() > MOST_LETTERS {
                return Err("an alphabet may have 1000 letters");
            }
        }
        rest = after;
    }
    if letters.is_empty() { Err("name at least one letter, as in \"a-z\"") } else { Ok(letters) }
}
