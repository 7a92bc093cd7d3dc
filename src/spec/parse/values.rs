//! The values that stand on a line.

use super::arithmetic::whole;
use super::cursor::Parser;
use super::lexer::Token;
use crate::spec::expression::{Expr, Op};
use crate::spec::syntax::{Flaw, Kind, Node, Notation, Shape};

const MOST_DECIMALS: i128 = 15;

impl Parser<'_> {
    /// Values with commas between them.
    pub fn fields(&mut self) -> Result<Vec<Node>, Flaw> {
        let mut fields = vec![self.field()?];
        while self.take_mark(",") {
            fields.push(self.field()?);
        }
        Ok(fields)
    }

    fn field(&mut self) -> Result<Node, Flaw> {
        let (start, span) = (self.at, self.span());
        let name = match (self.peek(0), self.peek(1)) {
            (Token::Name(name), Token::Mark(":")) => *name,
            (Token::Name(name), Token::Mark("=" | ",") | Token::LineEnd)
                if !self.is_known(name) =>
            {
                return Err(Flaw::new(
                    &span,
                    format!("`{name}` needs a colon and a range, as in {name}: 1..=100"),
                ));
            }
            _ => return self.value(),
        };
        self.at += 2;
        let node = self.value()?;
        let is_integer = |node: &Node| matches!(node.shape, Shape::Number(_, Notation::Integer));
        let (kind, bounds) = match &node.shape {
            Shape::Number(bounds, Notation::Integer) => (Kind::Integer, Some(bounds.clone())),
            Shape::List(list) if is_integer(&list.item) => {
                (Kind::Integers, Some(list.length.clone()))
            }
            Shape::List(list) => (Kind::OtherList, Some(list.length.clone())),
            _ => (Kind::Other, None),
        };
        Ok(Node {
            slot: Some(self.declare(name, &span, kind, bounds)?),
            span: self.since(start),
            ..node
        })
    }

    fn is_known(&self, name: &str) -> bool {
        ["true", "false", "null"].contains(&name)
            || self.names.iter().any(|known| known.text == name)
    }

    pub fn value(&mut self) -> Result<Node, Flaw> {
        let start = self.at;
        if !self.has_ahead("|", &[",", ";"]) {
            return self.nested(Self::term);
        }
        let mut options = vec![self.enclosed(Self::term)?];
        while self.take_mark("|") {
            options.push(self.enclosed(Self::term)?);
        }
        Ok(self.node(Shape::Choice(options), start))
    }

    /// Whether `mark` comes, outside any brackets, before the line or the enclosing bracket ends.
    pub fn has_ahead(&self, mark: &str, stops: &[&str]) -> bool {
        let mut depth = 0;
        for (token, _) in &self.tokens[self.at..] {
            match token {
                Token::Mark(found) if depth == 0 && *found == mark => return true,
                Token::Mark(found)
                    if depth == 0 && (stops.contains(found) || ")]}".contains(found)) =>
                {
                    break;
                }
                Token::Mark("(" | "[") => depth += 1,
                Token::Mark(")" | "]") => depth -= 1,
                Token::LineEnd => break,
                _ => {}
            }
        }
        false
    }

    fn term(&mut self) -> Result<Node, Flaw> {
        let start = self.at;
        let shape = match self.peek(0).clone() {
            Token::Text(text)
                if is_like_alphabet(&text) || matches!(self.peek(1), Token::Mark(".." | "..=")) =>
            {
                return Err(Flaw::new(
                    &self.span(),
                    "this would be a fixed word; for one letter of several, write string(1, \"a-z\")",
                ));
            }
            Token::Text(text) if self.is_leetcode || !text.trim().is_empty() => {
                self.at += 1;
                Shape::Word(text, true)
            }
            Token::Name(word @ ("true" | "false" | "null")) => {
                self.at += 1;
                Shape::Word(word.to_owned(), false)
            }
            _ if self.take_tuple_opening() => {
                let fields = self.enclosed(Self::fields)?;
                self.expect(")", "(1..=n, 1..=n)")?;
                self.check_line(&fields, false)?;
                Shape::Group(fields)
            }
            _ if self.take_call("real") => self.real()?,
            _ => match self.list()? {
                Some(list) => Shape::List(Box::new(list)),
                None => {
                    let bounds = self.bounds()?;
                    self.must_hold(
                        bounds.low.clone(),
                        bounds.high.clone(),
                        start,
                        "this range is empty",
                    )?;
                    Shape::Number(bounds, Notation::Integer)
                }
            },
        };
        Ok(self.node(shape, start))
    }

    fn take_tuple_opening(&mut self) -> bool {
        let is_bracket = self.take_mark("(");
        let is_tuple = is_bracket && self.has_ahead(",", &[]);
        self.at -= usize::from(is_bracket && !is_tuple);
        is_tuple
    }

    /// Refuses `low <= high` if it never holds, and else steers the names in it.
    pub fn must_hold(
        &mut self,
        low: Expr,
        high: Expr,
        start: usize,
        complaint: &str,
    ) -> Result<(), Flaw> {
        match low.with(Op::AtMost, high) {
            Expr::Number(0) => Err(Flaw::new(&self.since(start), complaint)),
            condition => {
                self.guide(&condition);
                Ok(())
            }
        }
    }

    fn real(&mut self) -> Result<Shape, Flaw> {
        const FORM: &str = "real(0..=1, 6)";
        let start = self.at;
        // The bounds are read in units of the last decimal, which is named after them.
        let closing = self.tokens[start..].windows(3).find_map(|next| {
            match [&next[0].0, &next[1].0, &next[2].0] {
                [Token::Mark(","), Token::Number(count, 0), Token::Mark(")")] => Some(*count),
                _ => None,
            }
        });
        let decimals = closing.filter(|count| *count <= MOST_DECIMALS);
        let decimals = decimals.ok_or_else(|| {
            self.expected(&format!("a range and up to {MOST_DECIMALS} decimals, as in {FORM}"))
        })? as u32;
        let bounds = self.bounds_of(|parser| {
            let is_negative = *parser.peek(0) == Token::Mark("-");
            match *parser.peek(is_negative.into()) {
                Token::Number(digits, exponent @ ..0) => {
                    let units = whole(digits, exponent + decimals as i32)
                        .ok_or_else(|| parser.expected(&format!("at most {decimals} decimals")))?;
                    parser.at += 1 + usize::from(is_negative);
                    Ok(Expr::Number(if is_negative { -units } else { units }))
                }
                _ => Ok(parser.expression()?.with(Op::Multiply, 10i128.pow(decimals))),
            }
        })?;
        self.must_hold(bounds.low.clone(), bounds.high.clone(), start, "this range is empty")?;
        self.expect(",", FORM)?;
        if !self.take(&Token::Number(decimals.into(), 0)) {
            return Err(self.expected(&format!("the number of decimals, as in {FORM}")));
        }
        self.expect(")", FORM)?;
        Ok(Shape::Number(bounds, Notation::Decimals(decimals)))
    }

    /// Refuses values that could not be told apart on one line. More follow them unless `is_whole`.
    pub fn check_line(&self, values: &[Node], is_whole: bool) -> Result<(), Flaw> {
        for (at, value) in values.iter().enumerate().filter(|_| !self.is_leetcode) {
            let list = if let Shape::List(list) = &value.shape { Some(list) } else { None };
            if (value.has_lines() || list.is_some_and(|list| list.is_sentence()))
                && !(is_whole && values.len() == 1)
            {
                return Err(Flaw::new(
                    &value.span,
                    "this takes whole lines; put it on a line of its own",
                ));
            }
            if list.is_some_and(|list| !list.is_string && !list.length.is_exact())
                && at + 1 < values.len()
            {
                return Err(Flaw::new(
                    &value.span,
                    "an array of no fixed length must end its line",
                ));
            }
        }
        Ok(())
    }
}

fn is_like_alphabet(text: &str) -> bool {
    !text.is_empty()
        && text
            .as_bytes()
            .chunks(3)
            .all(|range| matches!(range, [first, b'-', last] if first < last))
}
