//! Expressions, ranges and conditions.

use super::lexer::{Literal, Token};
use super::parser::{Parsed, Parser};
use crate::spec::error::{Span, SpecError};
use crate::spec::expression::{Expr, Measure, Op};
use crate::spec::syntax::{Interval, NameKind};
use crate::text::words::suggest;

/// The words that may come before `(`, other than `sum`.
const FUNCTIONS: [&str; 13] = [
    "permutation",
    "string",
    "grid",
    "matrix",
    "real",
    "tree",
    "graph",
    "binary_tree",
    "gcd",
    "len",
    "min",
    "max",
    "abs",
];

/// `>` and `>=` are `<` and `<=` with their sides swapped.
const COMPARISONS: [(&str, Op); 7] = [
    ("<", Op::Less),
    ("<=", Op::AtMost),
    (">", Op::Less),
    (">=", Op::AtMost),
    ("==", Op::Equal),
    ("=", Op::Equal),
    ("!=", Op::Unequal),
];

impl Parser<'_> {
    /// A range, or a single value.
    pub fn interval(&mut self) -> Parsed<Interval> {
        self.interval_of(Self::expression)
    }

    /// The same, with ends that `end` parses.
    pub fn interval_of(&mut self, end: impl Fn(&mut Self) -> Parsed<Expr>) -> Parsed<Interval> {
        let start = self.at;
        let low = end(self)?;
        let high = if self.take_mark("..=") {
            end(self)?
        } else if self.take_mark("..") {
            end(self)?.with(Op::Subtract, 1)
        } else if matches!(self.peek(0), Token::Mark("<=" | "<")) {
            return Err(self.expected("a range here; write `1 <= n <= 100` as `n: 1..=100`"));
        } else {
            low.clone()
        };
        if never_fits_64_bits(&low) || never_fits_64_bits(&high) {
            return Err(
                self.error_since(start, "a bound must be a number from -2^63 to below 2^63")
            );
        }
        Ok(Interval { low, high })
    }

    pub fn expression(&mut self) -> Parsed<Expr> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], Self::product)
    }

    fn product(&mut self) -> Parsed<Expr> {
        self.chain(&[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)], Self::factor)
    }

    /// Operands with any of these operators between them, joined from the left.
    fn chain(
        &mut self,
        operators: &[(&'static str, Op)],
        operand: fn(&mut Self) -> Parsed<Expr>,
    ) -> Parsed<Expr> {
        let mut left = operand(self)?;
        while let Some((_, op)) = self.take_operator(operators) {
            left = left.with(op, operand(self)?);
        }
        Ok(left)
    }

    fn take_operator(&mut self, operators: &[(&'static str, Op)]) -> Option<(&'static str, Op)> {
        operators.iter().copied().find(|(text, _)| self.take_mark(text) || self.take_keyword(text))
    }

    fn factor(&mut self) -> Parsed<Expr> {
        if self.take_mark("-") {
            return Ok(Expr::Number(0).with(Op::Subtract, self.nested(Self::factor)?));
        }
        let base = self.atom()?;
        if self.take_mark("^") {
            return Ok(base.with(Op::Power, self.nested(Self::factor)?));
        }
        Ok(base)
    }

    fn atom(&mut self) -> Parsed<Expr> {
        if self.take_mark("(") {
            let inner = self.nested(Self::expression)?;
            self.expect(")", "(n + 1)")?;
            return Ok(inner);
        }
        if let Some(message) = self.foreign_syntax() {
            return Err(self.error_here(message));
        }
        match *self.peek(0) {
            Token::Number(literal) => self.integer(literal),
            Token::Name(function) if *self.peek(1) == Token::Mark("(") => {
                self.nested(|parser| parser.call(function))
            }
            Token::Name(name) if *self.peek(1) == Token::Mark("[") => self.item(name),
            Token::Name(name) => self.name(name),
            _ => Err(self.expected("a number or a name")),
        }
    }

    /// The mend, if what comes next is how a statement or a program would put it.
    fn foreign_syntax(&self) -> Option<String> {
        let name = match *self.peek(0) {
            Token::Name(name) => name,
            Token::Mark("|") => {
                return Some("for a length write len(s), and for a size abs(x)".into());
            }
            _ => return None,
        };
        let is_value = self.is_usable(name);
        let is_function = FUNCTIONS.contains(&name) || name == "sum";
        if *self.peek(1) == Token::Mark("(") && is_value && !is_function {
            return Some(format!("a product needs its sign, as in {name} * (…)"));
        }
        let message = match name {
            "if" if !is_value => "there is no `if`; list the kinds of line in choice { … }",
            "for" if !is_value => "there is no `for`; write repeat n { … }",
            _ => return None,
        };
        Some(message.to_owned())
    }

    fn integer(&mut self, literal: Literal) -> Parsed<Expr> {
        let Some(integer) = literal.in_units(0) else {
            return Err(self.error_here(if literal.exponent < 0 {
                "this is no integer; for decimals use real(0..=1, 6)"
            } else {
                "this is too large"
            }));
        };
        self.at += 1;
        Ok(Expr::Number(integer))
    }

    fn name(&mut self, name: &str) -> Parsed<Expr> {
        let slot = self.slot_of(name)?;
        let measure = match self.names[slot].kind {
            NameKind::Integer => Measure::Size,
            NameKind::IntegerList if self.is_in_sum => Measure::Sum,
            NameKind::OtherList if self.is_in_sum => Measure::Size,
            NameKind::IntegerList | NameKind::OtherList => {
                return Err(self.error_here(format!(
                    "`{name}` is a list; use len({name}), or for integers sum, min or max of it"
                )));
            }
            NameKind::Other => {
                let message = format!("`{name}` is no integer, so it cannot be used here");
                return Err(self.error_here(message));
            }
        };
        self.at += 1;
        Ok(Expr::Name(slot, measure))
    }

    /// `a[i]`, which counts as statements do: from 1, but from 0 in LeetCode's format.
    fn item(&mut self, name: &str) -> Parsed<Expr> {
        let slot = self.slot_of(name)?;
        if self.names[slot].kind != NameKind::IntegerList {
            return Err(self.error_here("only an array of integers has items to use"));
        }
        self.names[slot].is_indexed = true;
        self.at += 2;
        let position =
            self.nested(Self::expression)?.with(Op::Subtract, i128::from(!self.format.is_json()));
        self.expect("]", "a[i]")?;
        Ok(Expr::Item(slot, Box::new(position)))
    }

    fn call(&mut self, function: &str) -> Parsed<Expr> {
        let span = self.span();
        self.at += 2;
        let function = function.to_ascii_lowercase();
        let value = match self.measure_of_list(&function)? {
            Some(measure) => measure,
            None => self.function_of_integers(&function, &span)?,
        };
        self.expect(")", "min(n, 100)")?;
        Ok(value)
    }

    /// Takes the argument of a call like `len(a)`, if it is a list that has this measure.
    fn measure_of_list(&mut self, function: &str) -> Parsed<Option<Expr>> {
        let (Token::Name(name), Token::Mark(")")) = (self.peek(0), self.peek(1)) else {
            return Ok(None);
        };
        let slot = self.slot_of(name)?;
        let measures: &[Measure] = match self.names[slot].kind {
            NameKind::IntegerList => &Measure::ALL,
            NameKind::OtherList => &[Measure::Size],
            NameKind::Integer | NameKind::Other => &[],
        };
        let Some(&measure) = measures.iter().find(|measure| measure.function_name() == function)
        else {
            return Ok(None);
        };
        self.at += 1;
        Ok(Some(Expr::Name(slot, measure)))
    }

    /// Takes the arguments of any other call. `span` is that of the function's name.
    fn function_of_integers(&mut self, function: &str, span: &Span) -> Parsed<Expr> {
        match function {
            "abs" => Ok(self.expression()?.with(Op::Distance, 0)),
            "gcd" => self.chain(&[(",", Op::Gcd)], Self::expression),
            "min" => self.chain(&[(",", Op::Min)], Self::expression),
            "max" => self.chain(&[(",", Op::Max)], Self::expression),
            "len" => Err(self.expected("the name of an array or a string")),
            "sum" => Err(self.expected("the name of an array of integers")),
            _ if FUNCTIONS.contains(&function) => {
                Err(SpecError::new(span, "expected an integer here"))
            }
            _ => {
                let mend = suggest(function, &FUNCTIONS);
                Err(SpecError::new(span, format!("`{function}` is not known; {mend}")))
            }
        }
    }

    pub fn condition(&mut self) -> Parsed<Expr> {
        self.chain(&[("or", Op::Or)], Self::conjunction)
    }

    fn conjunction(&mut self) -> Parsed<Expr> {
        self.chain(&[("and", Op::And)], Self::comparisons)
    }

    /// `prime(p)`, `a < b`, or several comparisons in a row like `a < b <= c`.
    fn comparisons(&mut self) -> Parsed<Expr> {
        if self.take_call("prime") {
            let number = self.nested(Self::expression)?;
            self.expect(")", "prime(p)")?;
            return Ok(number.with(Op::IsPrime, 0));
        }
        let mut comparisons = Vec::new();
        let mut left = self.expression()?;
        while let Some((sign, op)) = self.take_operator(&COMPARISONS) {
            let right = self.expression()?;
            if sign.starts_with('>') {
                comparisons.push(right.clone().with(op, left));
            } else {
                comparisons.push(left.with(op, right.clone()));
            }
            left = right;
        }
        let all = comparisons.into_iter().reduce(|all, next| all.with(Op::And, next));
        all.ok_or_else(|| self.expected("a comparison, as in require u != v"))
    }
}

/// An expression with names is checked only once they have their values.
fn never_fits_64_bits(expr: &Expr) -> bool {
    let has_names = expr.last_slot().is_some();
    !has_names && expr.constant().is_none_or(|value| i64::try_from(value).is_err())
}
