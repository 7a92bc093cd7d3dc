//! The parser's state: its place in the tokens, and the names that it has seen.

use super::lexer::Token;
use crate::spec::expression::{Expr, Slot};
use crate::spec::syntax::{Bounds, Flaw, Kind, Name, Node, Shape, Span, Total};

const DEEPEST: usize = 32;

#[derive(Default)]
pub struct Parser<'a> {
    /// It ends in [`Token::End`].
    pub tokens: Vec<(Token<'a>, Span)>,
    pub at: usize,
    pub is_leetcode: bool,
    pub names: Vec<Name>,
    /// The names that an expression may use here.
    pub visible: Vec<Slot>,
    /// The names that count a list's items.
    pub indices: Vec<Slot>,
    /// The first slot of the innermost part of the input that is repeated or may be absent.
    pub region: Slot,
    /// Set in a `sum` line, where a list's bare name stands for its sum or its length.
    pub is_summing: bool,
    pub totals: Vec<Total>,
    pub node_count: usize,
    pub depth: usize,
}

impl<'a> Parser<'a> {
    pub fn peek(&self, ahead: usize) -> &Token<'a> {
        &self.tokens[(self.at + ahead).min(self.tokens.len() - 1)].0
    }

    /// Of the next token.
    pub fn span(&self) -> Span {
        self.tokens[self.at].1.clone()
    }

    /// From the token at `start` to the last one taken.
    pub fn since(&self, start: usize) -> Span {
        self.tokens[start].1.start..self.tokens[self.at.saturating_sub(1).max(start)].1.end
    }

    pub fn take(&mut self, token: &Token) -> bool {
        let is_next = self.peek(0) == token;
        self.at += usize::from(is_next);
        is_next
    }

    pub fn take_mark(&mut self, mark: &'static str) -> bool {
        self.take(&Token::Mark(mark))
    }

    /// Before a colon, any word is a name.
    pub fn take_keyword(&mut self, word: &str) -> bool {
        let is_next = matches!(self.peek(0), Token::Name(name) if name.eq_ignore_ascii_case(word))
            && *self.peek(1) != Token::Mark(":");
        self.at += usize::from(is_next);
        is_next
    }

    /// Takes `word(`.
    pub fn take_call(&mut self, word: &str) -> bool {
        *self.peek(1) == Token::Mark("(") && self.take_keyword(word) && self.take_mark("(")
    }

    pub fn expected(&self, what: &str) -> Flaw {
        Flaw::new(&self.span(), format!("expected {what}"))
    }

    /// `form` shows the construct in which it belongs.
    pub fn expect(&mut self, mark: &'static str, form: &str) -> Result<(), Flaw> {
        if self.take_mark(mark) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{mark}`, as in {form}")))
        }
    }

    pub fn nested<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Flaw>,
    ) -> Result<T, Flaw> {
        if self.depth == DEEPEST {
            return Err(Flaw::new(
                &self.span(),
                format!("this is nested more than {DEEPEST} deep; flatten it"),
            ));
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    /// Parses a part that is repeated or may be absent, whose names mean nothing after it.
    pub fn enclosed<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T, Flaw>,
    ) -> Result<T, Flaw> {
        let (visible, region) =
            (self.visible.len(), std::mem::replace(&mut self.region, self.names.len()));
        let parsed = self.nested(parse);
        self.visible.truncate(visible);
        self.region = region;
        parsed
    }

    pub fn node(&mut self, shape: Shape, start: usize) -> Node {
        self.node_count += 1;
        Node {
            shape,
            id: self.node_count - 1,
            slot: None,
            span: self.since(start),
            ends_line: false,
        }
    }

    pub fn declare(
        &mut self,
        text: &str,
        span: &Span,
        kind: Kind,
        bounds: Option<Bounds>,
    ) -> Result<Slot, Flaw> {
        if self.visible.iter().any(|&slot| self.names[slot].text == text) {
            return Err(Flaw::new(
                span,
                format!("`{text}` already names an earlier value; choose another name"),
            ));
        }
        self.names.push(Name {
            text: text.to_owned(),
            kind,
            bounds,
            checks: Vec::new(),
            guides: Vec::new(),
        });
        self.visible.push(self.names.len() - 1);
        Ok(self.names.len() - 1)
    }

    /// Notes a condition that must hold wherever this region is, so that its names are drawn to suit.
    pub fn guide(&mut self, condition: &Expr) {
        for inequality in condition.inequalities().into_iter().filter(Expr::uses_only_sizes) {
            for &slot in self
                .visible
                .iter()
                .filter(|&&slot| slot >= self.region && inequality.mentions(slot))
            {
                self.names[slot].guides.push(inequality.clone());
            }
        }
    }
}
