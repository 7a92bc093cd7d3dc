//! Writes a layout with its facts as a spec, and notes which facts it could not express.
//!
//! `bounds` decides each quantity's range, `lists` the words after a list, and `spelling` how
//! names and formulas are written.

mod bounds;
mod lists;
mod spelling;
mod values;

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::claims::{Condition, Fact, Sign};
use super::layout::{Layout, List, Notation, Part};
use super::observe::Observed;
use crate::statement::prose::{Id, Term, ValueSpan};

pub struct Printed {
    pub text: String,
    /// The places of the facts that the spec expresses.
    pub used: BTreeSet<usize>,
    /// The names whose bounds or letters are only those of the samples.
    pub guessed: Vec<String>,
}

/// An end is `None` where the statement gives none that a spec can have.
#[derive(Clone, Default)]
struct Bounds {
    low: Option<Term>,
    high: Option<Term>,
}

impl Bounds {
    /// The one value that both ends have.
    fn exact(&self) -> Option<&Term> {
        self.high.as_ref().filter(|_| self.low == self.high)
    }

    fn ends(&self) -> impl Iterator<Item = &Term> {
        self.low.iter().chain(&self.high)
    }
}

struct Printer<'a> {
    layout: &'a Layout,
    observed: &'a Observed,
    facts: &'a [&'a Fact],
    length_names: &'a [(String, Id)],
    /// For each quantity.
    names: Vec<String>,
    bounds: Vec<Bounds>,
    spans: Vec<Option<ValueSpan>>,
    /// The lengths that a `let` names.
    hoisted: Vec<Id>,
    used: RefCell<BTreeSet<usize>>,
    guessed: RefCell<Vec<String>>,
}

pub fn print(
    layout: &Layout,
    observed: &Observed,
    facts: &[&Fact],
    length_names: &[(String, Id)],
) -> Printed {
    let mut printer = Printer {
        layout,
        observed,
        facts,
        length_names,
        names: Vec::new(),
        bounds: Vec::new(),
        spans: vec![None; layout.quantities.len()],
        hoisted: Vec::new(),
        used: RefCell::default(),
        guessed: RefCell::default(),
    };
    printer.hoisted = printer.lengths_to_hoist();
    printer.names = printer.unique_names();
    printer.settle_ranges();
    let mut lines = match layout.notation {
        Notation::Lines => printer.lines(&layout.root),
        Notation::Parameters => printer.parameters(),
        Notation::Calls => [vec!["format calls".to_owned()], printer.lines(&layout.root)].concat(),
    };
    lines.extend(printer.totals());
    let text = lines.join("\n") + "\n";
    Printed { text, used: printer.used.into_inner(), guessed: printer.guessed.into_inner() }
}

impl Printer<'_> {
    /// What `pick` makes of each fact that it takes. Those facts then count as expressed.
    fn use_facts<T>(&self, mut pick: impl FnMut(&Fact) -> Option<T>) -> Vec<T> {
        let mut picked = Vec::new();
        for (at, fact) in self.facts.iter().enumerate() {
            if let Some(value) = pick(fact) {
                self.used.borrow_mut().insert(at);
                picked.push(value);
            }
        }
        picked
    }

    /// Whether it is one of the facts. It then counts as expressed.
    fn use_fact(&self, wanted: &Fact) -> bool {
        !self.use_facts(|fact| (fact == wanted).then_some(())).is_empty()
    }

    fn guess(&self, name: &str) {
        let mut guessed = self.guessed.borrow_mut();
        if !guessed.iter().any(|known| known == name) {
            guessed.push(name.to_owned());
        }
    }

    fn lines(&self, part: &Part) -> Vec<String> {
        match part {
            Part::Block(parts) => parts.iter().flat_map(|part| self.lines(part)).collect(),
            Part::Row(values) if values.is_empty() => vec!["blank".to_owned()],
            Part::Row(values) => {
                let values: Vec<_> = values.iter().map(|value| self.named(value)).collect();
                [values.join(", ")].into_iter().chain(required(self.conditions(part))).collect()
            }
            Part::Choice(options) => {
                block("choice", options.iter().flat_map(|option| self.lines(option)).collect(), "")
            }
            Part::List(list) => self.repeated_lines(list),
            Part::Value(_) | Part::Fixed(_) => vec![self.named(part)],
        }
    }

    fn repeated_lines(&self, list: &List) -> Vec<String> {
        if let Some(whole) = self.graph(list).or_else(|| self.table(list)) {
            return vec![whole];
        }
        let body = self.lines(&list.item);
        block(&format!("repeat {}", self.repetition(list)), body, &self.list_words(list))
    }

    fn parameters(&self) -> Vec<String> {
        let mut lines = vec!["format leetcode".to_owned()];
        let mut hoisted = self.hoisted.iter().copied().peekable();
        for parameter in self.layout.root.children() {
            let last = parameter.fields().last().map_or(0, |field| field.id);
            let lengths: Vec<_> =
                std::iter::from_fn(|| hoisted.next_if(|id| *id <= last)).collect();
            if !lengths.is_empty() {
                let declared: Vec<_> = lengths
                    .iter()
                    .map(|id| format!("{}: {}", self.names[*id], self.range(*id)))
                    .collect();
                lines.push(format!("let {}", declared.join(", ")));
                lines.extend(required(lengths.iter().flat_map(|id| self.conditions_on(*id))));
            }
            lines.push(self.named(parameter));
            if !matches!(parameter, Part::Row(_)) {
                lines.extend(required(self.conditions(parameter)));
            }
        }
        lines
    }

    /// The conditions that no range expresses and that the values of this row complete.
    fn conditions(&self, part: &Part) -> Vec<String> {
        let values =
            if let Part::Row(values) = part { &values[..] } else { std::slice::from_ref(part) };
        let ids = values.iter().flat_map(|value| match value {
            Part::Value(field) => vec![field.id - 1, field.id],
            Part::List(list) => {
                [list.id].into_iter().chain(list.item.field().map(|field| field.id)).collect()
            }
            _ => Vec::new(),
        });
        ids.filter(|id| !self.hoisted.contains(id)).flat_map(|id| self.conditions_on(id)).collect()
    }

    fn conditions_on(&self, id: Id) -> Vec<String> {
        // An array has its items only after it is whole, and so is seen from outside.
        let place = self.layout.list_around(id).filter(|_| self.layout.is_item(id)).unwrap_or(id);
        let written = |comparison: &Condition| {
            let is_unfit = |part: &&Term| match part {
                Term::Decimal(_) => self.observed.seen[id].decimals == 0,
                _ => part.quantity().is_some_and(|id| self.layout.is_item(id)),
            };
            let sides = [&comparison.left, &comparison.right];
            if sides.iter().any(|side| side.parts().iter().any(is_unfit)) {
                return None;
            }
            let [left, right] =
                sides.map(|side| self.seen_from(side, place, None).map(|side| self.spell(&side)));
            let is_turned = matches!(comparison.left, Term::Number(_));
            let [left, right] = if is_turned { [right, left] } else { [left, right] };
            let sign = match comparison.sign {
                Sign::Less if is_turned => ">",
                Sign::AtMost if is_turned => ">=",
                Sign::Less => "<",
                Sign::AtMost => "<=",
                Sign::Equal => "==",
                Sign::Unequal => "!=",
            };
            Some(format!("{} {sign} {}", left?, right?))
        };
        let mut conditions = Vec::new();
        if !self.layout.is_item(id) && self.use_fact(&Fact::Prime(id)) {
            conditions.push(format!("prime({})", self.names[id]));
        }
        for (at, fact) in self.facts.iter().enumerate() {
            let comparisons = match fact {
                Fact::Compare(comparison) if !self.used.borrow().contains(&at) => vec![comparison],
                Fact::Either(first, second) => vec![first, second],
                _ => continue,
            };
            let mentioned = comparisons
                .iter()
                .flat_map(|each| [each.left.quantities(), each.right.quantities()])
                .flatten();
            if mentioned.max() == Some(id)
                && let Some(parts) =
                    comparisons.into_iter().map(written).collect::<Option<Vec<_>>>()
            {
                self.used.borrow_mut().insert(at);
                conditions.push(parts.join(" or "));
            }
        }
        conditions.dedup();
        conditions
    }

    fn totals(&self) -> Vec<String> {
        let mut lines = self.use_facts(|fact| {
            let Fact::Total(term, limit) = fact else { return None };
            let is_named = |id: &Id| {
                !self.layout.is_leetcode() || self.layout.quantities[*id].scope.is_empty()
            };
            let has_names = !term.quantities().is_empty() && term.quantities().iter().all(is_named);
            has_names.then(|| format!("sum {} <= {}", self.spell(term), self.spell(limit)))
        });
        lines.dedup();
        lines
    }
}

fn required(conditions: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    conditions.into_iter().map(|condition| format!("require {condition}"))
}

fn block(header: &str, body: Vec<String>, ending: &str) -> Vec<String> {
    if let [only] = &body[..]
        && header.len() + only.len() + ending.len() < 70
    {
        return vec![format!("{header} {{ {only} }}{ending}")];
    }
    let indented = body.into_iter().map(|line| format!("  {line}"));
    [format!("{header} {{")].into_iter().chain(indented).chain([format!("}}{ending}")]).collect()
}
