//! How a spec writes names, formulas and ranges.

use super::{Bounds, Printer};
use crate::statement::input::layout::QuantityKind;
use crate::statement::prose::{Id, Op, Term};

const KEYWORDS: [&str; 13] = [
    "and", "blank", "choice", "false", "format", "in", "let", "null", "or", "repeat", "require",
    "sum", "true",
];

impl Printer<'_> {
    /// A `sum` line sees all names, and any other line those of the blocks around it.
    pub(super) fn unique_names(&self) -> Vec<String> {
        let layout = self.layout;
        let parameters: Vec<_> =
            layout.fields().map(|field| self.parameter_name(field.id)).collect();
        let mut names: Vec<String> = Vec::new();
        for (id, quantity) in layout.quantities.iter().enumerate() {
            let stated = self.length_names.iter().find(|(_, named)| *named == id);
            let stated = stated.map(|(name, _)| name.clone());
            let wanted = match &quantity.kind {
                QuantityKind::Value { field, .. } => {
                    format!("{}{}", field.name.trim_end_matches('_'), field.suffix)
                }
                _ if self.hoisted.contains(&id) => stated
                    .unwrap_or_else(|| if self.is_width(id) { "width" } else { "n" }.to_owned()),
                _ => String::new(),
            };
            let mut name: String =
                wanted.chars().filter(|c| c.is_ascii_alphanumeric() || *c == '_').collect();
            let is_parameter = layout.is_leetcode()
                && layout.field(id).is_some_and(|field| field.name == self.parameter_name(id));
            let own_scope = self.scope_of_name(id);
            let is_taken = |name: &String| {
                let is_visible = |(other, taken): (Id, &String)| {
                    taken == name && own_scope.starts_with(self.scope_of_name(other))
                };
                KEYWORDS.contains(&name.to_lowercase().as_str())
                    || names.iter().enumerate().any(is_visible)
                    || layout.is_leetcode() && parameters.contains(&name.as_str())
            };
            if !wanted.is_empty() && !is_parameter {
                let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic());
                let stem = if is_name { name } else { "x".to_owned() };
                let mut candidates =
                    [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}{number}")));
                name = candidates.find(|name| !is_taken(name)).unwrap_or(stem);
            }
            names.push(name);
        }
        names
    }

    /// An array has the name of its items.
    fn scope_of_name(&self, id: Id) -> &[Id] {
        let scope = &self.layout.quantities[id].scope;
        &scope[..scope.len() - usize::from(self.layout.is_item(id))]
    }

    /// In LeetCode's format, the parameter that a value belongs to.
    pub(super) fn parameter_name(&self, id: Id) -> &str {
        let Some(field) = self.layout.field(id) else { return "" };
        match &field.alias {
            Some((parameter, suffix)) if !suffix.is_empty() => parameter,
            _ => &field.name,
        }
    }

    pub(super) fn index_name(&self, list: Id) -> &'static str {
        let mut free = ["i", "j", "k", "ii", "jj", "kk"]
            .into_iter()
            .filter(|name| !self.names.iter().any(|taken| taken == name));
        let indexed_around =
            self.layout.lists_around(list).into_iter().filter(|outer| self.is_index_used(*outer));
        free.nth(indexed_around.count()).unwrap_or("index")
    }

    pub(super) fn is_index_used(&self, list: Id) -> bool {
        let ends = self.bounds.iter().flat_map(Bounds::ends);
        ends.flat_map(Term::parts).any(|part| match part {
            Term::Index(used) | Term::Item { list: used, .. } => *used == list,
            _ => false,
        })
    }

    pub(super) fn spell(&self, term: &Term) -> String {
        match term {
            Term::Number(number) => spell_number(*number),
            Term::Decimal(number) => number.to_string(),
            Term::Index(list) => self.index_name(*list).to_owned(),
            Term::Item { array, list } => {
                let first = i128::from(!self.layout.is_leetcode());
                let index = Term::Index(*list).plus(first - self.layout.first_index(*list));
                format!("{}[{}]", self.names[*array], self.spell(&index))
            }
            Term::OfArray(function, array) => {
                format!("{}({})", function.name(), self.names[*array])
            }
            Term::Quantity(id) => self.spell_quantity(*id),
            Term::Call(function, arguments) => {
                let arguments: Vec<_> =
                    arguments.iter().map(|argument| self.spell(argument)).collect();
                format!("{}({})", function.name(), arguments.join(", "))
            }
            Term::Binary(Op::Subtract, sides) if sides[0] == Term::Number(0) => {
                format!("-{}", self.operand(&sides[1], 3))
            }
            Term::Binary(Op::Power, sides) => {
                format!("{}^{}", self.operand(&sides[0], 4), self.operand(&sides[1], 4))
            }
            Term::Binary(operator, sides) => {
                let left = self.operand(&sides[0], rank(term));
                format!(
                    "{left} {} {}",
                    operator.sign().unwrap_or_default(),
                    self.operand(&sides[1], rank(term) + 1)
                )
            }
            // A fact has only resolved terms, and a spec with this in it would not parse.
            _ => "?".to_owned(),
        }
    }

    fn operand(&self, term: &Term, least_rank: u8) -> String {
        let spelt = self.spell(term);
        let own = if matches!(term, Term::Binary(..)) {
            rank(term)
        } else if spelt.contains(" - ") && !spelt.ends_with([')', ']']) {
            1
        } else if spelt.contains('^') {
            3
        } else {
            4
        };
        if own < least_rank { format!("({spelt})") } else { spelt }
    }

    fn spell_quantity(&self, id: Id) -> String {
        if !self.names[id].is_empty() {
            return self.names[id].clone();
        }
        if let Some(exact) = self.bounds[id].exact() {
            return self.operand(exact, 4);
        }
        format!("len({})", self.name_from(id, self.layout.is_list(id)))
    }

    /// The name of the first value from `id` on, or with `of_whole` that of its parameter.
    fn name_from(&self, id: Id, of_whole: bool) -> &str {
        match self.layout.fields().find(|field| field.id >= id) {
            Some(field) if of_whole && self.layout.is_leetcode() => self.parameter_name(field.id),
            Some(field) => &self.names[field.id],
            None => "",
        }
    }

    /// A missing end is taken from the samples, and noted as a guess.
    pub(super) fn range(&self, id: Id) -> String {
        let (least, most) = self.observed.seen[id].span.unwrap_or((1, 1));
        let range = &self.bounds[id];
        let is_length = self.layout.field(id).is_none();
        if range.high.is_none() || range.low.is_none() && !is_length {
            self.guess(self.name_from(id, is_length));
        }
        let lowest = |low: &Term| self.span(low).map_or(most, |(_, high)| high.max(most));
        let limit = i128::from(i64::MAX);
        // An input may have one test, however many the samples have.
        let least =
            if is_length || self.names[id] == "t" { least.min(1) } else { least.max(-limit) };
        let low = range.low.clone().unwrap_or(Term::Number(least));
        let high = range.high.clone().unwrap_or_else(|| Term::Number(lowest(&low).min(limit)));
        if low == high {
            return self.spell(&low);
        }
        let after = high.clone().plus(1);
        let (inclusive, exclusive) = (self.spell(&high), self.spell(&after));
        if exclusive.len() + 1 < inclusive.len()
            && self.span(&after).is_none_or(|(_, end)| end <= limit)
        {
            return format!("{}..{exclusive}", self.spell(&low));
        }
        format!("{}..={inclusive}", self.spell(&low))
    }
}

fn rank(term: &Term) -> u8 {
    match term {
        Term::Binary(Op::Add | Op::Subtract, _) => 1,
        Term::Binary(Op::Power, _) => 3,
        _ => 2,
    }
}

/// `2e5` and `2^30`, as a person writes them.
fn spell_number(number: i128) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let size = number.unsigned_abs();
    let digits = size.to_string();
    let leading = digits.trim_end_matches('0');
    let zeros = digits.len() - leading.len();
    if size >= 10_000 && leading.len() <= 2 && zeros >= 4 {
        return format!("{sign}{leading}e{zeros}");
    }
    if size >= 1 << 16 && size.is_power_of_two() {
        return format!("{sign}2^{}", size.ilog2());
    }
    number.to_string()
}
