//! From a spec's text to its syntax, by recursive descent. `parser` has the state, and each other
//! file adds the methods for one part of the language. Lines and blocks are here, and call
//! `values`, which calls `lists`, `guarantees`, `graphs` and `arithmetic`.

mod alphabet;
mod arithmetic;
mod graphs;
mod guarantees;
mod lexer;
mod lists;
mod parser;
mod values;

use super::error::SpecError;
use super::expression::Op;
use super::syntax::{Format, MOST_SUMS, Node, Requirement, Shape, SumLimit, Syntax};
use super::unwritten::ShownLength;
use lexer::Token;
use parser::{Parsed, Parser};

pub fn parse(text: &str) -> Result<Syntax, SpecError> {
    let mut parser = Parser { tokens: lexer::tokens(text)?, ..Parser::default() };
    parser.skip_line_ends();
    if parser.take_keyword("format") {
        parser.format = if parser.take_keyword("leetcode") {
            Format::LeetCode
        } else if parser.take_keyword("calls") {
            Format::Calls
        } else {
            return Err(parser.expected("`leetcode` or `calls`"));
        };
    }
    let start = parser.at;
    let lines = parser.lines()?;
    if *parser.peek(0) != Token::End {
        return Err(parser.error_here("this closes no block; remove it"));
    }
    if lines.is_empty() {
        return Err(parser.expected("a line of the input, like n: 1..=100"));
    }
    if let Some(unseen) =
        lines.iter().find(|line| line.is_unwritten && ShownLength::find(&lines, line).is_none())
    {
        let message = "no later list has this as its length, so an input would not show it";
        return Err(SpecError::new(&unseen.span, message));
    }
    if parser.format == Format::Calls && !lines[0].ends_line {
        let message = "the first call makes the object; start with a line like \"Stack\"";
        return Err(SpecError::new(&lines[0].span, message));
    }
    let root = parser.node(Shape::Group(lines), start);
    let Parser { names, sum_limits, node_count, format, .. } = parser;
    Ok(Syntax { root, names, sum_limits, node_count, format })
}

impl Parser<'_> {
    /// The lines up to a closing brace or the end of the spec.
    pub fn lines(&mut self) -> Parsed<Vec<Node>> {
        let mut lines = Vec::new();
        while self.has_line() {
            lines.extend(self.line()?);
        }
        Ok(lines)
    }

    fn has_line(&mut self) -> bool {
        self.skip_line_ends();
        !matches!(self.peek(0), Token::Mark("}") | Token::End)
    }

    /// A constraint makes no node, and in LeetCode's format each value makes one.
    fn line(&mut self) -> Parsed<Vec<Node>> {
        let start = self.at;
        let mut nodes = Vec::new();
        if self.take_keyword("require") {
            self.requirement(start)?;
        } else if self.take_keyword("sum") {
            self.sum_limit(start)?;
        } else if self.format == Format::LeetCode && self.take_keyword("let") {
            nodes = self.unwritten_lengths()?;
        } else if self.format == Format::LeetCode {
            nodes = self.parameters()?;
        } else if self.take_keyword("repeat") {
            nodes.push(self.repeat(start)?);
        } else if self.take_keyword("choice") {
            nodes.push(self.choice(start)?);
        } else if *self.peek(0) == Token::Mark("{") {
            nodes.push(self.nested(Self::block)?);
        } else if self.format == Format::Calls {
            nodes.push(self.method_call(start)?);
        } else if !self.is_declared("blank") && self.take_keyword("blank") {
            nodes.push(Node { ends_line: true, ..self.node(Shape::Group(Vec::new()), start) });
        } else {
            nodes.push(self.line_of_values(start)?);
        }
        match self.peek(0) {
            Token::LineEnd | Token::End | Token::Mark("}") => Ok(nodes),
            _ => Err(self.expected("the end of the line, or a comma before the next value")),
        }
    }

    fn line_of_values(&mut self, start: usize) -> Parsed<Node> {
        let values = self.fields()?;
        if values.len() > 1 {
            self.check_shared_line(&values)?;
        }
        let mut line = self.group(values, start);
        self.make_row(&mut line);
        Ok(line)
    }

    /// A line of `format calls`.
    fn method_call(&mut self, start: usize) -> Parsed<Node> {
        if self.peek_keyword() == Some("let") {
            let message = "`format calls` has no `let`; give the array a range as its length, \
                           and use len(a)";
            return Err(self.error_here(message));
        }
        if !matches!(self.peek(0), Token::Text(_)) || *self.peek(1) == Token::Mark("|") {
            return Err(self.expected("one call's name in quotes, as in \"push\", x: 1..=9"));
        }
        let values = self.fields()?;
        Ok(Node { ends_line: true, ..self.node(Shape::Group(values), start) })
    }

    /// One node needs no group around it.
    fn group(&mut self, mut nodes: Vec<Node>, start: usize) -> Node {
        if nodes.len() == 1 { nodes.remove(0) } else { self.node(Shape::Group(nodes), start) }
    }

    /// A line in LeetCode's format.
    fn parameters(&mut self) -> Parsed<Vec<Node>> {
        let start = self.at;
        if self.take_keyword("repeat") || self.take_keyword("choice") {
            let message =
                "`format leetcode` has no blocks; use an array, as in [(1..=n, 1..=n); k]";
            return Err(self.error_since(start, message));
        }
        let values = self.fields()?;
        if let Some(unnamed) = values.iter().find(|value| value.slot.is_none()) {
            let message = "this needs its parameter's name, as in n: 1..=100";
            return Err(SpecError::new(&unnamed.span, message));
        }
        Ok(values)
    }

    /// What follows `let`.
    fn unwritten_lengths(&mut self) -> Parsed<Vec<Node>> {
        let mut values = self.parameters()?;
        for value in &mut values {
            if !value.is_integer() {
                return Err(SpecError::new(
                    &value.span,
                    "`let` names a length, as in let n: 1..=9",
                ));
            }
            value.is_unwritten = true;
        }
        Ok(values)
    }

    /// What `parse` finds between braces, which must be something.
    fn braced(&mut self, parse: fn(&mut Self) -> Parsed<Vec<Node>>) -> Parsed<Vec<Node>> {
        let opening = self.span();
        self.expect("{", "repeat n { x: 1..=9 }")?;
        let nodes = parse(self)?;
        if !self.take_mark("}") {
            return Err(SpecError::new(&opening, "this block is not closed; add a `}`"));
        }
        if nodes.is_empty() {
            return Err(SpecError::new(&opening, "this block has no line of the input"));
        }
        Ok(nodes)
    }

    fn block(&mut self) -> Parsed<Node> {
        let start = self.at;
        let lines = self.braced(Self::lines)?;
        Ok(self.group(lines, start))
    }

    /// The node's span is only what comes before the block, so that messages quote one line.
    fn repeat(&mut self, start: usize) -> Parsed<Node> {
        let mut header = self.span();
        let mut list = self.repetition(|parser| {
            header = parser.span_since(start);
            parser.block()
        })?;
        self.list_modifiers(&mut list)?;
        Ok(Node { span: header, ..self.node(Shape::List(Box::new(list)), start) })
    }

    fn choice(&mut self, start: usize) -> Parsed<Node> {
        let header = self.span_since(start);
        let options = self.braced(Self::options)?;
        Ok(Node { span: header, ..self.node(Shape::Choice(options), start) })
    }

    fn options(&mut self) -> Parsed<Vec<Node>> {
        let mut options = Vec::new();
        while self.has_line() {
            options.extend(self.scoped(Self::option)?);
        }
        Ok(options)
    }

    /// A line of a choice, with the `require` lines that follow it.
    fn option(&mut self) -> Parsed<Vec<Node>> {
        let option = self.line()?;
        while self.has_line() && self.peek_keyword() == Some("require") {
            self.line()?;
        }
        Ok(option)
    }

    pub fn requirement(&mut self, start: usize) -> Parsed<()> {
        let condition = self.condition()?;
        // An index is never drawn, so nothing could be done about a condition that ends in one.
        let is_drawn_here =
            |slot: &usize| *slot >= self.first_local_slot && !self.indices.contains(slot);
        let Some(last) = condition.last_slot().filter(is_drawn_here) else {
            let message = "this must use a value of its own block; move it to where that is";
            return Err(self.error_since(start, message));
        };
        self.steer_by(&condition);
        let span = self.span_since(start);
        self.names[last].requirements.push(Requirement { condition, span });
        Ok(())
    }

    fn sum_limit(&mut self, start: usize) -> Parsed<()> {
        const EXAMPLE: &str = "sum n <= 2e5";
        // The term may use the names of blocks that have ended.
        let all_drawn = (0..self.names.len()).filter(|slot| !self.indices.contains(slot)).collect();
        let visible = std::mem::replace(&mut self.visible, all_drawn);
        self.is_in_sum = true;
        let term = self.expression()?;
        self.is_in_sum = false;
        self.visible = visible;

        let limit = if self.take_mark("<") {
            self.expression()?.with(Op::Subtract, 1)
        } else {
            self.expect("<=", EXAMPLE)?;
            self.expression()?
        };
        if self.sum_limits.len() == MOST_SUMS {
            return Err(self.error_since(start, format!("a spec may have {MOST_SUMS} sums")));
        }
        let limit_is_earlier =
            limit.last_slot().is_none_or(|last| term.slots().iter().all(|&slot| last < slot));
        let Some(trigger) = term.last_slot().filter(|_| limit_is_earlier) else {
            let message = format!(
                "expected values on the left and an earlier limit on the right, as in {EXAMPLE}"
            );
            return Err(self.error_since(start, message));
        };
        self.sum_limits.push(SumLimit { term, limit, trigger, span: self.span_since(start) });
        Ok(())
    }
}
