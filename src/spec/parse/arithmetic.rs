//! Expressions, ranges and conditions.

use super::cursor::Parser;
use super::lexer::Token;
use crate::spec::expression::{Expr, Measure, Op, Slot};
use crate::spec::syntax::{Bounds, Flaw, Kind};
use crate::text::words::nearest;

const CALLS: [&str; 13] = [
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

/// `digits` times ten to `exponent`, if that is an integer that fits.
pub fn whole(digits: i128, exponent: i32) -> Option<i128> {
    let scale = 10i128.checked_pow(exponent.unsigned_abs())?;
    if exponent >= 0 {
        digits.checked_mul(scale)
    } else {
        (digits % scale == 0).then(|| digits / scale)
    }
}

impl Parser<'_> {
    /// A range, or a single value.
    pub fn bounds(&mut self) -> Result<Bounds, Flaw> {
        self.bounds_of(Self::expression)
    }

    pub fn bounds_of(
        &mut self,
        end: impl Fn(&mut Self) -> Result<Expr, Flaw>,
    ) -> Result<Bounds, Flaw> {
        let start = self.at;
        let low = end(self)?;
        let high = match () {
            () if self.take_mark("..=") => end(self)?,
            () if self.take_mark("..") => end(self)?.with(Op::Subtract, 1),
            () if matches!(self.peek(0), Token::Mark("<=" | "<")) => {
                return Err(self.expected("a range here; write `1 <= n <= 100` as `n: 1..=100`"));
            }
            () => low.clone(),
        };
        let is_unfit = |end: &Expr| {
            end.last_slot().is_none()
                && end.constant().is_none_or(|end| i64::try_from(end).is_err())
        };
        if is_unfit(&low) || is_unfit(&high) {
            return Err(Flaw::new(
                &self.since(start),
                "a bound must be a number from -2^63 to below 2^63",
            ));
        }
        Ok(Bounds { low, high })
    }

    pub fn expression(&mut self) -> Result<Expr, Flaw> {
        self.chain(&[("+", Op::Add), ("-", Op::Subtract)], |parser| {
            parser.chain(
                &[("*", Op::Multiply), ("/", Op::Divide), ("%", Op::Remainder)],
                Self::factor,
            )
        })
    }

    fn chain(
        &mut self,
        ops: &[(&'static str, Op)],
        side: fn(&mut Self) -> Result<Expr, Flaw>,
    ) -> Result<Expr, Flaw> {
        let mut left = side(self)?;
        while let Some((_, op)) =
            ops.iter().find(|(word, _)| self.take_mark(word) || self.take_keyword(word))
        {
            left = left.with(*op, side(self)?);
        }
        Ok(left)
    }

    fn factor(&mut self) -> Result<Expr, Flaw> {
        if self.take_mark("-") {
            return Ok(Expr::Number(0).with(Op::Subtract, self.nested(Self::factor)?));
        }
        let base = self.atom()?;
        Ok(if self.take_mark("^") {
            base.with(Op::Power, self.nested(Self::factor)?)
        } else {
            base
        })
    }

    fn atom(&mut self) -> Result<Expr, Flaw> {
        let span = self.span();
        if self.take_mark("(") {
            let inner = self.nested(Self::expression)?;
            return self.expect(")", "(n + 1)").map(|()| inner);
        }
        match (self.peek(0).clone(), self.peek(1)) {
            (Token::Number(digits, exponent), _) => {
                self.at += 1;
                let trouble = if exponent < 0 {
                    "is no integer; for decimals use real(0..=1, 6)"
                } else {
                    "is too large"
                };
                whole(digits, exponent)
                    .map(Expr::Number)
                    .ok_or_else(|| Flaw::new(&span, format!("this {trouble}")))
            }
            (Token::Name(name), Token::Mark("("))
                if self.slot_of(name).is_ok() && !CALLS.contains(&name) && name != "sum" =>
            {
                Err(Flaw::new(&span, format!("a product needs its sign, as in {name} * (…)")))
            }
            (Token::Name(_), Token::Mark("[")) => Err(Flaw::new(
                &span,
                "one item of a list cannot be used; name it in a tuple or a `repeat`, or add a validator",
            )),
            (Token::Name("if"), _) if self.slot_of("if").is_err() => {
                Err(Flaw::new(&span, "there is no `if`; list the kinds of line in choice { … }"))
            }
            (Token::Name("for"), _) if self.slot_of("for").is_err() => {
                Err(Flaw::new(&span, "there is no `for`; write repeat n { … }"))
            }
            (Token::Mark("|"), _) => {
                Err(Flaw::new(&span, "for a length write len(s), and for a size abs(x)"))
            }
            (Token::Name(function), Token::Mark("(")) => {
                self.nested(|parser| parser.call(function))
            }
            (Token::Name(name), _) => {
                let slot = self.slot_of(name)?;
                self.at += 1;
                match self.names[slot].kind {
                    Kind::Integer => Ok(Expr::Name(slot, Measure::Size)),
                    Kind::Integers if self.is_summing => Ok(Expr::Name(slot, Measure::Sum)),
                    Kind::OtherList if self.is_summing => Ok(Expr::Name(slot, Measure::Size)),
                    Kind::Other => Err(Flaw::new(
                        &span,
                        format!("`{name}` is no integer, so it cannot be used here"),
                    )),
                    _ => Err(Flaw::new(
                        &span,
                        format!(
                            "`{name}` is a list; use len({name}), or for integers sum, min or max of it"
                        ),
                    )),
                }
            }
            _ => Err(self.expected("a number or a name")),
        }
    }

    fn call(&mut self, function: &str) -> Result<Expr, Flaw> {
        let span = self.span();
        self.at += 2;
        let list = match (self.peek(0), self.peek(1)) {
            (Token::Name(name), Token::Mark(")")) => Some(self.slot_of(name)?),
            _ => None,
        };
        let measured = |parser: &mut Self, slot, measure| {
            parser.at += 1;
            Expr::Name(slot, measure)
        };
        let function = function.to_ascii_lowercase();
        let value = match (&*function, list.map(|slot| (slot, self.names[slot].kind))) {
            ("len", Some((slot, Kind::Integers | Kind::OtherList))) => {
                measured(self, slot, Measure::Size)
            }
            ("sum", Some((slot, Kind::Integers))) => measured(self, slot, Measure::Sum),
            ("min", Some((slot, Kind::Integers))) => measured(self, slot, Measure::Min),
            ("max", Some((slot, Kind::Integers))) => measured(self, slot, Measure::Max),
            ("len", _) => return Err(self.expected("the name of an array or a string")),
            ("sum", _) => return Err(self.expected("the name of an array of integers")),
            ("abs", _) => self.expression()?.with(Op::Distance, 0),
            ("gcd", _) => self.chain(&[(",", Op::Gcd)], Self::expression)?,
            ("min", _) => self.chain(&[(",", Op::Min)], Self::expression)?,
            ("max", _) => self.chain(&[(",", Op::Max)], Self::expression)?,
            _ if CALLS.contains(&&*function) => {
                return Err(Flaw::new(&span, "expected an integer here"));
            }
            _ => {
                let mend = crate::text::words::suggest(&function, &CALLS);
                return Err(Flaw::new(&span, format!("`{function}` is not known; {mend}")));
            }
        };
        self.expect(")", "min(n, 100)").map(|()| value)
    }

    fn slot_of(&self, name: &str) -> Result<Slot, Flaw> {
        let mut slots = self.visible.iter().copied().filter(|&slot| self.names[slot].text == name);
        let known = self.visible.iter().map(|&slot| self.names[slot].text.as_str());
        let message = match (slots.next(), slots.next()) {
            (Some(slot), None) => return Ok(slot),
            (Some(_), Some(_)) => format!("several values are named `{name}`; rename all but one"),
            _ if self.names.iter().any(|known| known.text == name) => {
                format!("`{name}` has a value only inside its own block")
            }
            _ => match nearest(name, known.chain(["repeat", "choice", "require"])) {
                Some(meant) => format!("`{name}` names no earlier value; did you mean `{meant}`?"),
                None => format!(
                    "`{name}` names no earlier value; give it a range first, as in {name}: 1..=100"
                ),
            },
        };
        Err(Flaw::new(&self.span(), message))
    }

    pub fn condition(&mut self) -> Result<Expr, Flaw> {
        self.chain(&[("or", Op::Or)], |parser| parser.chain(&[("and", Op::And)], Self::comparisons))
    }

    /// `a < b`, and `a < b <= c`.
    fn comparisons(&mut self) -> Result<Expr, Flaw> {
        const SIGNS: [(&str, Op); 7] = [
            ("<", Op::Less),
            ("<=", Op::AtMost),
            (">", Op::Less),
            (">=", Op::AtMost),
            ("==", Op::Equal),
            ("=", Op::Equal),
            ("!=", Op::Unequal),
        ];
        let (mut left, mut links) = (self.expression()?, Vec::new());
        while let Some((sign, op)) = SIGNS.iter().find(|(sign, _)| self.take_mark(sign)) {
            let right = self.expression()?;
            links.push(if sign.starts_with('>') {
                right.clone().with(*op, left)
            } else {
                left.with(*op, right.clone())
            });
            left = right;
        }
        links
            .into_iter()
            .reduce(|all, link| all.with(Op::And, link))
            .ok_or_else(|| self.expected("a comparison, as in require u != v"))
    }
}
