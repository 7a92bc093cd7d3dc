//! The steps by which a program reads an input, in no language. `language` writes them as code.

use super::expression::{Expr, Measure, Slot};
use super::scope::Scope;
use super::syntax::{IntervalEnd, List, Node, Notation, Shape};
use super::{Op, Spec};

/// Words that mean something in a language that is written for, or in the templates.
const RESERVED: &str = "\
    and answer args argv as assert at auto best bool box break byte case catch char cin class \
    const continue cout crate def default del delete do double dyn else enum except exit extra \
    false final float fn for friend from global goto hear if impl import in input int is lambda \
    len let list long loop main map match mod move mut native new not null operator or out output \
    package pass print private pub public raise range ref register reject require return say self \
    short signed solution static str string struct super switch sys template test this throw \
    trait true try tuple type union unsigned unwritten use value var vector void where while with \
    words yield";

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// A count or an index, which is not negative and fits in 31 bits.
    Size,
    /// Any other integer. It gets 64 bits, so that sums and products of a few fit too.
    Integer,
    Real,
    Word,
}

#[derive(Clone)]
pub struct Field {
    pub name: String,
    pub kind: Kind,
    /// It is an array if it has one. Like any count here, it is a formula in C's notation.
    pub length: Option<String>,
}

#[derive(Clone)]
pub enum Step {
    Line(Vec<Field>),
    /// So many lines, which are kept. Each has single values, or else one array.
    Rows {
        name: String,
        count: String,
        index: String,
        fields: Vec<Field>,
    },
    Repeat {
        count: String,
        index: String,
        steps: Vec<Step>,
    },
    /// One line, whose first value says which of the forms it has.
    Choice {
        first: Field,
        forms: Vec<(String, Vec<Field>)>,
    },
    /// What this line of the spec describes is beyond these steps.
    Unread(usize),
}

#[derive(Default)]
pub struct Reading {
    pub steps: Vec<Step>,
    /// Whether the last step repeats a test.
    pub has_tests: bool,
}

impl Reading {
    /// The steps of one test, which is all of an input that does not have several.
    pub fn of_one_test(&self) -> &[Step] {
        match self.steps.last() {
            Some(Step::Repeat { steps, .. }) if self.has_tests => steps,
            _ => &self.steps,
        }
    }
}

impl Spec {
    /// `None` in LeetCode's formats, which no solution reads itself.
    pub fn reading(&self, has_tests: bool) -> Option<Reading> {
        let mut writer = StepWriter {
            spec: self,
            lowest: Scope::at_end(&self.syntax, IntervalEnd::Low),
            highest: Scope::at_end(&self.syntax, IntervalEnd::High),
            has_tests,
            names: Vec::new(),
        };
        (!self.syntax.format.is_json()).then(|| {
            let steps = writer.steps(&self.syntax.root);
            let has_tests = has_tests && matches!(steps.last(), Some(Step::Repeat { .. }));
            Reading { steps, has_tests }
        })
    }
}

struct StepWriter<'a> {
    spec: &'a Spec,
    lowest: Scope<'a>,
    highest: Scope<'a>,
    has_tests: bool,
    /// The names that are in use here. Those that a count may use have their slot.
    names: Vec<(String, Option<Slot>)>,
}

impl StepWriter<'_> {
    fn steps(&mut self, node: &Node) -> Vec<Step> {
        let step = match &node.shape {
            Shape::Group(parts) if !node.ends_line => {
                return parts.iter().flat_map(|part| self.steps(part)).collect();
            }
            _ if node.ends_line => self.fields(values_of(node), &[]).map(Step::Line),
            Shape::List(list) => self.lines(node, list),
            _ => self.choice(node.children()),
        };
        vec![step.unwrap_or_else(|| Step::Unread(self.spec.text.line_at(&node.span).number))]
    }

    fn lines(&mut self, node: &Node, list: &List) -> Option<Step> {
        let count = self.count(list)?;
        let is_tests = std::mem::take(&mut self.has_tests);
        let values = values_of(&list.item);
        let is_single = |value: &Node| value.as_list().is_none_or(|list| list.is_string);
        let is_row = list.item.ends_line && (values.len() == 1 || values.iter().all(is_single));
        if is_tests || !is_row || values.is_empty() {
            return Some(self.scoped(|writer| {
                let index = writer.claim(if is_tests { "tc" } else { "i" }, None);
                Step::Repeat { count, index, steps: writer.steps(&list.item) }
            }));
        }
        let own_name = self.spec.syntax.name_of(node);
        let usual: &[&str] = match own_name {
            _ if list.graph.is_some() => &["u", "v", "w"],
            Some(name) if values.len() == 1 => &[name],
            None if list.is_rectangular => &["grid"],
            _ => &[],
        };
        let mut fields = self.fields(values, usual)?;
        // The diagonal need not be in the cells' range.
        if list.has_diagonal() && fields[0].kind == Kind::Size {
            fields[0].kind = Kind::Integer;
        }
        let name = match &fields[..] {
            [only] => only.name.clone(),
            _ => {
                let joined: String = fields.iter().map(|field| field.name.as_str()).collect();
                let usual = if list.graph.is_some() { "edges" } else { &joined };
                self.claim(own_name.unwrap_or(usual), None)
            }
        };
        let index = self.scoped(|writer| writer.claim("i", None));
        Some(Step::Rows { name, count, index, fields })
    }

    fn choice(&mut self, options: &[Node]) -> Option<Step> {
        let name = self.claim("kind", None);
        let mut kind = Kind::Integer;
        let mut forms = Vec::new();
        for option in options {
            let (first, rest) = values_of(option).split_first().filter(|_| option.ends_line)?;
            let word = match &first.shape {
                Shape::Number(interval, Notation::Integer) if interval.is_exact() => {
                    interval.low.constant()?.to_string()
                }
                Shape::Word { text, .. } if text.chars().all(is_plain_in_quotes) => {
                    kind = Kind::Word;
                    text.clone()
                }
                _ => return None,
            };
            forms.push((word, self.scoped(|writer| writer.fields(rest, &[]))?));
        }
        Some(Step::Choice { first: Field { name, kind, length: None }, forms })
    }

    /// `usual` are the names of the first values, where the spec gives none.
    fn fields(&mut self, values: &[Node], usual: &[&str]) -> Option<Vec<Field>> {
        let mut fields = Vec::new();
        for (at, value) in values.iter().enumerate() {
            let (kind, length) = match value.as_list() {
                Some(list) if !list.is_string => (self.kind(&list.item)?, Some(self.count(list)?)),
                _ => (self.kind(value)?, None),
            };
            let by_kind = match kind {
                Kind::Word => "s",
                _ if length.is_some() => "a",
                _ => "x",
            };
            let name = self.spec.syntax.name_of(value).or(usual.get(at).copied());
            let slot = value.slot.filter(|_| kind == Kind::Size && length.is_none());
            fields.push(Field { name: self.claim(name.unwrap_or(by_kind), slot), kind, length });
        }
        Some(fields)
    }

    /// `None` for what is not one token.
    fn kind(&self, node: &Node) -> Option<Kind> {
        Some(match &node.shape {
            Shape::Number(_, Notation::Decimals(_)) => Kind::Real,
            Shape::Number(interval, _) => {
                let counts = |slot: &Slot| self.spec.analysis.is_count(*slot);
                let is_size = node.slot.iter().chain(&interval.high.slots()).any(counts)
                    && self.lowest.value(&interval.low).is_some_and(|low| low >= 0)
                    && self.highest.value(&interval.high).is_some_and(|high| high < 1 << 31);
                if is_size { Kind::Size } else { Kind::Integer }
            }
            Shape::Word { text, .. } if !text.contains(' ') => Kind::Word,
            Shape::List(list) if list.is_string && !list.is_sentence() => Kind::Word,
            Shape::Choice(options) => {
                let kinds: Vec<_> =
                    options.iter().map(|each| self.kind(each)).collect::<Option<_>>()?;
                let widest = [Kind::Word, Kind::Real].into_iter().find(|kind| kinds.contains(kind));
                widest.unwrap_or(Kind::Integer)
            }
            _ => return None,
        })
    }

    fn count(&self, list: &List) -> Option<String> {
        list.length.is_exact().then(|| self.formula(&list.length.low))?
    }

    fn formula(&self, expr: &Expr) -> Option<String> {
        let (base, offset) = without_offset(expr);
        let operand = |side: &Expr| {
            let text = self.formula(side)?;
            Some(if text.contains(' ') { format!("({text})") } else { text })
        };
        let text = match base {
            Expr::Number(number) => number.to_string(),
            Expr::Name(slot, Measure::Size) => {
                self.names.iter().find(|(_, known)| *known == Some(*slot))?.0.clone()
            }
            Expr::Binary(Op::Power, sides) if sides[0] == Expr::Number(2) => {
                let power = format!("1 << {}", operand(&sides[1])?);
                if offset == 0 { power } else { format!("({power})") }
            }
            Expr::Binary(op @ (Op::Add | Op::Subtract | Op::Multiply | Op::Divide), sides) => {
                let sign = op.sign()?;
                format!("{} {sign} {}", operand(&sides[0])?, operand(&sides[1])?)
            }
            _ => return None,
        };
        Some(match offset {
            0 => text,
            1.. => format!("{text} + {offset}"),
            _ => format!("{text} - {}", offset.unsigned_abs()),
        })
    }

    /// A name like `wanted` that is free and is plain in every language.
    fn claim(&mut self, wanted: &str, slot: Option<Slot>) -> String {
        let mut plain = wanted.to_ascii_lowercase();
        plain.retain(|c| c.is_ascii_alphanumeric() || c == '_');
        if !plain.starts_with(|c: char| c.is_ascii_alphabetic()) {
            plain.insert(0, 'x');
        }
        if RESERVED.split_whitespace().any(|word| word == plain) {
            plain.push('_');
        }
        let mut name = plain.clone();
        let mut number = 1;
        while self.names.iter().any(|(taken, _)| *taken == name) {
            number += 1;
            name = format!("{plain}{number}");
        }
        self.names.push((name.clone(), slot));
        name
    }

    fn scoped<T>(&mut self, plan: impl FnOnce(&mut Self) -> T) -> T {
        let outside = self.names.len();
        let planned = plan(self);
        self.names.truncate(outside);
        planned
    }
}

fn values_of(line: &Node) -> &[Node] {
    match &line.shape {
        Shape::Group(values) => values,
        _ => std::slice::from_ref(line),
    }
}

fn is_plain_in_quotes(letter: char) -> bool {
    letter.is_ascii_graphic() && !matches!(letter, '"' | '\\')
}

/// `n - 2 + 1` as `n` and −1. The count of an index's range also has a floor of 0, which goes.
fn without_offset(expr: &Expr) -> (&Expr, i128) {
    let Expr::Binary(op, sides) = expr else { return (expr, 0) };
    let (base, offset) = without_offset(&sides[0]);
    match (op, &sides[1]) {
        (Op::Add, Expr::Number(number)) => (base, offset.saturating_add(*number)),
        (Op::Subtract, Expr::Number(number)) => (base, offset.saturating_sub(*number)),
        (Op::Max, Expr::Number(0)) => (base, offset),
        _ => (expr, 0),
    }
}
