//! What a sentence says in words of numbers: their bounds, divisors and totals.

use super::facts::{Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::input::layout::Field;
use crate::statement::prose::{Function, Id, Meaning, Op, Phrase, Term};

impl SentenceReader<'_> {
    /// The numbers that the subject stands for.
    fn numbers(&self) -> Option<Vec<Term>> {
        let (subject, layout) = (&self.subject, self.layout);
        let is_length = subject.measure == Some(Meaning::Length);
        let mut numbers = Vec::new();
        if subject.is(Meaning::Nodes) {
            let is_node =
                |field: &&Field| field.alias.as_ref().is_some_and(|it| it.0 == "Node.val");
            let lists = layout.fields().filter(is_node).filter_map(|it| layout.list_around(it.id));
            numbers.extend(lists.map(Term::Quantity));
        } else if subject.is(Meaning::Calls) {
            numbers.extend(layout.calls().map(Term::Quantity));
        } else if is_length && (subject.terms.is_empty() || !layout.is_leetcode()) {
            let texts = self.subjects(&|id| self.is_text(id));
            let lengths =
                texts.map(|ids| ids.iter().map(|id| self.names.text_length(*id)).collect());
            let of_array = |id: &Id| Some(layout.length_of(layout.list_around(*id)?));
            let arrays = || self.subjects(&|id| layout.is_item(id))?.iter().map(of_array).collect();
            numbers = lengths.or_else(arrays)?;
        } else if subject.terms.is_empty() && !subject.is(Meaning::Things) {
            let is_number = |id| !self.is_text(id) || self.names.observed.seen[id].is_long_number;
            numbers.extend(self.subjects(&is_number)?.into_iter().map(Term::Quantity));
        }
        let unresolved = if numbers.is_empty() { &subject.terms[..] } else { &[] };
        for term in unresolved {
            let term =
                if is_length { Term::Length(term.reference()?.clone()) } else { term.clone() };
            let meant = self.names.resolve(&term, self.at);
            numbers.extend((!meant.is_empty()).then_some(meant)?);
        }
        if subject.measure == Some(Meaning::Absolute) {
            numbers = numbers.into_iter().map(|it| Term::Call(Function::Abs, vec![it])).collect();
        }
        (!numbers.is_empty()).then_some(numbers)
    }

    /// A rule like that for "positive" has the limit as its argument.
    pub(super) fn bounded(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let stated = phrase.argument.parse().ok().map(Term::Number);
        self.each_to(phrase.meaning, stated.as_ref().or(phrase.values.first())?)
    }

    pub(super) fn between(&self, ends: &[Term]) -> Option<Vec<Fact>> {
        let [low, .., high] = ends else { return None };
        Some([self.each_to(Meaning::AtLeast, low)?, self.each_to(Meaning::AtMost, high)?].concat())
    }

    fn each_to(&self, relation: Meaning, limit: &Term) -> Option<Vec<Fact>> {
        let sign = match relation {
            Meaning::AtMost | Meaning::AtLeast => Sign::AtMost,
            Meaning::Below | Meaning::Above => Sign::Less,
            Meaning::Equal => Sign::Equal,
            _ => Sign::Unequal,
        };
        let is_lower = matches!(relation, Meaning::AtLeast | Meaning::Above);
        let limit = self.meaning(limit)?;
        let mut facts = Vec::new();
        if let [Term::Call(Function::Sum, summed)] = &self.subject.terms[..] {
            return self.totals(summed, &limit, sign).filter(|_| !is_lower);
        }
        for number in self.numbers()? {
            facts.extend(match (self.subject.is_summed, is_lower) {
                (true, true) => return None,
                (true, false) => vec![self.total(number, &limit, sign)?],
                (false, true) => self.facts_for(&limit, sign, &number)?,
                (false, false) => self.facts_for(&number, sign, &limit)?,
            });
        }
        Some(facts)
    }

    pub(super) fn same_lengths(&mut self) -> Option<Vec<Fact>> {
        self.subject.measure = Some(Meaning::Length);
        let mut lengths = self.numbers()?;
        // "a string b of the same length" looks back to the string before.
        if let [Term::Quantity(own)] = lengths[..] {
            let is_earlier = |id: &Id| *id < own && self.is_text(*id) && !self.is_listed(own);
            let before = self.layout.fields().map(|field| field.id).filter(is_earlier).last()?;
            lengths.insert(0, self.names.text_length(before));
        }
        let equal = |pair: &[Term]| Fact::compare(pair[1].clone(), Sign::Equal, pair[0].clone());
        Some(lengths.windows(2).map(equal).collect())
    }

    pub(super) fn divisible(&self, divisor: Option<&Term>, is_odd: bool) -> Option<Vec<Fact>> {
        let divisor = self.meaning(divisor.unwrap_or(&Term::Number(2)))?;
        (!self.subject.is_summed || self.subject.terms.len() < 2).then_some(())?;
        let fact = |number: Term| {
            let number = if self.subject.is_summed { self.summed(number) } else { number };
            let left = number.with(Op::Remainder, divisor.clone());
            self.facts_for(&left, Sign::Equal, &Term::Number(is_odd.into()))
        };
        Some(self.numbers()?.into_iter().map(fact).collect::<Option<Vec<_>>>()?.concat())
    }

    pub(super) fn primes(&self, meaning: Meaning) -> Option<Vec<Fact>> {
        let numbers = self.numbers().filter(|_| !self.subject.is_summed)?;
        if meaning == Meaning::Prime {
            return numbers.iter().map(|number| number.quantity().map(Fact::Prime)).collect();
        }
        let divisor = (numbers.len() == 2).then_some(Term::Call(Function::Gcd, numbers))?;
        Some(vec![Fact::compare(divisor, Sign::Equal, Term::Number(1))])
    }

    pub(super) fn decimals(&self, places: &Term) -> Option<Vec<Fact>> {
        let places = places.spelling()?.parse().ok()?;
        let has_decimals = |id: &Id| self.names.observed.seen[*id].decimals > 0;
        let all = || Some(self.layout.fields().map(|field| field.id).collect());
        let ids = if self.subject.terms.is_empty() { all() } else { self.subjects(&|_| true) }?;
        Some(ids.into_iter().filter(has_decimals).map(|id| Fact::Decimals(id, places)).collect())
    }
}
