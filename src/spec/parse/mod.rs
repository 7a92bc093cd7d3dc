//! From a spec's text to its syntax. This file has the lines and blocks.

mod arithmetic;
mod cursor;
mod graphs;
mod lexer;
mod lists;
mod values;

use super::expression::{Expr, Op};
use super::scope::MOST_TOTALS;
use super::syntax::{Flaw, Node, Shape, Syntax, Total};
use cursor::Parser;
use lexer::Token;

pub fn parse(text: &str) -> Result<Syntax, Flaw> {
    let mut parser = Parser { tokens: lexer::tokens(text)?, ..Parser::default() };
    while parser.take(&Token::LineEnd) {}
    if parser.take_keyword("format") {
        parser.is_leetcode = parser.take_keyword("leetcode");
        if !parser.is_leetcode {
            return Err(parser.expected("`leetcode`, the only other format"));
        }
    }
    let start = parser.at;
    let lines = parser.lines()?;
    if *parser.peek(0) != Token::End {
        return Err(Flaw::new(&parser.span(), "this closes no block; remove it"));
    }
    if lines.is_empty() {
        return Err(parser.expected("a line of the input, like n: 1..=100"));
    }
    let root = parser.node(Shape::Group(lines), start);
    let Parser { names, totals, node_count, is_leetcode, .. } = parser;
    Ok(Syntax { root, names, totals, node_count, is_leetcode })
}

impl Parser<'_> {
    /// Up to a closing brace or the end.
    fn lines(&mut self) -> Result<Vec<Node>, Flaw> {
        let mut lines = Vec::new();
        while self.has_line() {
            lines.append(&mut self.line()?);
        }
        Ok(lines)
    }

    fn has_line(&mut self) -> bool {
        while self.take(&Token::LineEnd) {}
        !matches!(self.peek(0), Token::Mark("}") | Token::End)
    }

    /// A constraint makes no node, and in LeetCode's format each value is one.
    fn line(&mut self) -> Result<Vec<Node>, Flaw> {
        let start = self.at;
        let nodes = match () {
            () if self.take_keyword("require") => self.requirement(start).map(|()| Vec::new())?,
            () if self.take_keyword("sum") => self.total(start).map(|()| Vec::new())?,
            () if self.is_leetcode => self.parameters()?,
            () if self.take_keyword("repeat") => {
                let mut header = self.span();
                let list = self.repetition(|parser| {
                    header = parser.since(start);
                    parser.block()
                })?;
                vec![Node { span: header, ..self.node(Shape::List(Box::new(list)), start) }]
            }
            () if self.take_keyword("choice") => vec![self.choice(start)?],
            () if *self.peek(0) == Token::Mark("{") => vec![self.nested(Self::block)?],
            () => {
                let mut values = self.fields()?;
                self.check_line(&values, true)?;
                let mut line = if values.len() == 1 {
                    values.remove(0)
                } else {
                    self.node(Shape::Group(values), start)
                };
                self.make_row(&mut line);
                vec![line]
            }
        };
        match self.peek(0) {
            Token::LineEnd | Token::End | Token::Mark("}") => Ok(nodes),
            _ => Err(self.expected("the end of the line, or a comma before the next value")),
        }
    }

    fn parameters(&mut self) -> Result<Vec<Node>, Flaw> {
        let span = self.span();
        if self.take_keyword("repeat") || self.take_keyword("choice") {
            return Err(Flaw::new(
                &span,
                "`format leetcode` has no blocks; use an array, as in [(1..=n, 1..=n); k]",
            ));
        }
        let values = self.fields()?;
        match values.iter().find(|value| value.slot.is_none()) {
            Some(value) => {
                Err(Flaw::new(&value.span, "this needs its parameter's name, as in n: 1..=100"))
            }
            None => Ok(values),
        }
    }

    /// What `parse` finds between braces, which must be something.
    fn braced(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<Vec<Node>, Flaw>,
    ) -> Result<Vec<Node>, Flaw> {
        let opening = self.span();
        self.expect("{", "repeat n { x: 1..=9 }")?;
        let nodes = parse(self)?;
        match () {
            () if !self.take_mark("}") => {
                Err(Flaw::new(&opening, "this block is not closed; add a `}`"))
            }
            () if nodes.is_empty() => {
                Err(Flaw::new(&opening, "this block has no line of the input"))
            }
            () => Ok(nodes),
        }
    }

    fn block(&mut self) -> Result<Node, Flaw> {
        let start = self.at;
        let mut lines = self.braced(Self::lines)?;
        Ok(if lines.len() == 1 { lines.remove(0) } else { self.node(Shape::Group(lines), start) })
    }

    fn choice(&mut self, start: usize) -> Result<Node, Flaw> {
        let header = self.since(start);
        let options = self.braced(|parser| {
            let mut options = Vec::new();
            while parser.has_line() {
                options.append(&mut parser.enclosed(|parser| {
                    let option = parser.line()?;
                    while parser.has_line()
                        && *parser.peek(0) == Token::Name("require")
                        && *parser.peek(1) != Token::Mark(":")
                    {
                        parser.line()?;
                    }
                    Ok(option)
                })?);
            }
            Ok(options)
        })?;
        Ok(Node { span: header, ..self.node(Shape::Choice(options), start) })
    }

    fn requirement(&mut self, start: usize) -> Result<(), Flaw> {
        let condition = self.condition()?;
        let span = self.since(start);
        // An index is never drawn, so nothing could be done about a condition that ends in one.
        let is_drawn = |slot: &usize| *slot >= self.region && !self.indices.contains(slot);
        let Some(last) = condition.last_slot().filter(is_drawn) else {
            return Err(Flaw::new(
                &span,
                "this must use a value of its own block; move it to where that is",
            ));
        };
        self.guide(&condition);
        self.names[last].checks.push((condition, span));
        Ok(())
    }

    fn total(&mut self, start: usize) -> Result<(), Flaw> {
        const FORM: &str = "sum n <= 2e5";
        let everything =
            (0..self.names.len()).filter(|slot| !self.indices.contains(slot)).collect();
        let visible = std::mem::replace(&mut self.visible, everything);
        self.is_summing = true;
        let term = self.expression()?;
        (self.visible, self.is_summing) = (visible, false);
        let limit: Expr = match self.take_mark("<") {
            true => self.expression()?.with(Op::Subtract, 1),
            false => self.expect("<=", FORM).and_then(|()| self.expression())?,
        };
        let span = self.since(start);
        match term.last_slot() {
            _ if self.totals.len() == MOST_TOTALS => {
                Err(Flaw::new(&span, format!("a spec may have {MOST_TOTALS} sums")))
            }
            Some(trigger)
                if limit
                    .last_slot()
                    .is_none_or(|last| term.slots().iter().all(|&slot| last < slot)) =>
            {
                self.totals.push(Total { term, limit, trigger, span });
                Ok(())
            }
            _ => Err(Flaw::new(
                &span,
                format!(
                    "expected values on the left and an earlier limit on the right, as in {FORM}"
                ),
            )),
        }
    }
}
