//! The facts in one comparison of two terms.

use super::clause::Clause;
use super::facts::{Fact, GraphWord, Sign};
use crate::statement::prose::{Chain, Function, Id, Operator, Reference, Relation, Term, regex};

impl Clause<'_> {
    pub(super) fn step(
        &self,
        chain: &Chain,
        [left, right]: [&Term; 2],
        relation: Relation,
        has_dots: bool,
    ) -> Option<Vec<Fact>> {
        let (left, right, sign) = match relation {
            Relation::In => return self.membership(left, right),
            Relation::Less => (left, right, Sign::Less),
            Relation::AtMost => (left, right, Sign::AtMost),
            Relation::Greater => (right, left, Sign::Less),
            Relation::AtLeast => (right, left, Sign::AtMost),
            Relation::Equal => (left, right, Sign::Equal),
            Relation::Unequal => (left, right, Sign::Unequal),
        };
        if let (Term::Tuple(lefts), Term::Tuple(rights), Sign::Unequal) = (left, right, sign) {
            return self.unequal_tuples(lefts, rights);
        }
        if let (Some(a), Some(b)) = (left.reference(), right.reference())
            && a.name == b.name
            && let [item] = self.values_or_items(a)[..]
            && self.values_or_items(b) == [item]
        {
            let is_forward = matches!(relation, Relation::Less | Relation::AtMost);
            return self.among_items(item, [a, b], sign, has_dots.then_some(is_forward));
        }
        if sign == Sign::Equal && (self.defines_name(left, right) || self.defines_name(right, left))
        {
            return Some(Vec::new());
        }
        let general = |term: &Term| if has_dots { without_subscripts(term) } else { term.clone() };
        self.compared(&general(left), sign, &general(right), chain)
    }

    /// `edges[i] = [u, v]` only names the values of a tuple.
    fn defines_name(&self, whole: &Term, parts: &Term) -> bool {
        let Term::Tuple(parts) = parts else { return false };
        whole.reference().is_some()
            && parts.iter().all(|part| {
                !self.names.resolve(part, self.at).is_empty() && part.reference().is_some()
            })
    }

    fn compared(&self, left: &Term, sign: Sign, right: &Term, chain: &Chain) -> Option<Vec<Fact>> {
        if let Term::Call(Function::Sum, inner) = left
            && let Some(totals) = self.totals(inner, right, sign)
        {
            return Some(totals);
        }
        if self.mixes_rows(left, right) {
            return None;
        }
        let index = |letter: &str| self.list_counted_by(letter, chain);
        let lefts = self.names.resolve_with(left, self.at, &index);
        let rights = self.names.resolve_with(right, self.at, &index);
        // The bound of an item may be the only fact in `1 ≤ i < p_i`.
        if self.is_index(left)
            && rights.iter().all(|right| {
                right.quantities().iter().all(|id| self.layout.list_around(*id).is_none())
            })
            || self.is_index(right) && left.references().is_empty()
        {
            return Some(Vec::new());
        }
        let mut facts = Vec::new();
        for (at, left) in lefts.iter().enumerate() {
            // Names with several meanings go in step: `l_i ≤ r_i` is `l_1 ≤ r_1` and `l_2 ≤ r_2`.
            let is_in_step = lefts.len() == rights.len()
                && rights.iter().all(|right| self.names.are_together(left, right));
            let partners = if is_in_step { &rights[at..=at] } else { &rights[..] };
            for right in partners.iter().filter(|right| self.names.are_together(left, right)) {
                facts.extend(self.facts_for(left, sign, right)?);
            }
        }
        (!lefts.is_empty() && !rights.is_empty()).then_some(facts)
    }

    fn facts_for(&self, left: &Term, sign: Sign, right: &Term) -> Option<Vec<Fact>> {
        let compare = |left: &Term, right: &Term| Fact::compare(left.clone(), sign, right.clone());
        if [left, right]
            .iter()
            .flat_map(|side| side.quantities())
            .any(|id| self.is_text(id) && self.layout.field(id).is_some())
        {
            return self.bound_on_digits(left, sign, right);
        }
        Some(match (left, sign) {
            _ if left == right && sign != Sign::Less && sign != Sign::Unequal => Vec::new(),
            (Term::Call(Function::Abs, inner), Sign::Less | Sign::AtMost)
                if inner[0].quantity().is_some() =>
            {
                vec![
                    compare(&inner[0], right),
                    compare(&Term::Number(0).with(Operator::Subtract, right.clone()), &inner[0]),
                ]
            }
            // Either order says the same, and is written one way.
            (_, Sign::Unequal)
                if right.quantity().is_some() && left.quantity() > right.quantity() =>
            {
                vec![compare(right, left)]
            }
            (Term::Number(0), Sign::AtMost) if matches!(right, Term::Call(Function::Abs, _)) => {
                Vec::new()
            }
            _ => vec![compare(left, right)],
        })
    }

    /// `r_i < l_{i+1}` is about two rows, and would be misread as about one.
    fn mixes_rows(&self, left: &Term, right: &Term) -> bool {
        let references = [left.references(), right.references()].concat();
        let row_of = |reference: &Reference| {
            let id = *self.values_or_items(reference).first()?;
            // The 1 of `x_1` may be a part of its name, and no row.
            let row = reference.subscripts.first()?;
            let is_suffix = row.spelling().as_ref() == Some(&self.layout.field(id)?.suffix);
            Some((self.layout.list_around(id).filter(|_| !is_suffix)?, row.clone()))
        };
        let rows: Vec<_> = references.iter().filter_map(|reference| row_of(reference)).collect();
        let has_step = |(_, subscript): &(Id, Term)| matches!(subscript, Term::Binary(..));
        let is_diagonal =
            |reference: &&Reference| matches!(&reference.subscripts[..], [a, b] if a == b);
        let is_of_one_item = |reference: &&Reference| {
            let last = reference.subscripts.last().filter(|last| {
                last.plain_name().is_some_and(|name| name.len() > 1 || name == "n" || name == "N")
            });
            let is_item = self.values_or_items(reference).iter().any(|id| self.layout.is_item(*id));
            last.is_some() && is_item
        };
        let is_length = matches!(left, Term::Length(_)) || matches!(right, Term::Length(_));
        !is_length
            && (rows.iter().any(has_step)
                || references.iter().any(|each| is_diagonal(each) || is_of_one_item(each))
                || rows.iter().any(|a| rows.iter().any(|b| a.0 == b.0 && a.1 != b.1)))
    }

    fn list_counted_by(&self, letter: &str, chain: &Chain) -> Option<Id> {
        chain.terms().flat_map(Term::references).find_map(|reference| {
            let depth =
                reference.subscripts.iter().position(|each| each.plain_name() == Some(letter))?;
            let lists = self.layout.lists_around(*self.values_or_items(reference).first()?);
            lists.get(lists.len().saturating_sub(reference.subscripts.len()) + depth).copied()
        })
    }

    /// A comparison of two items of one list. `is_forward` is set for a chain with dots.
    fn among_items(
        &self,
        item: Id,
        [a, b]: [&Reference; 2],
        sign: Sign,
        is_forward: Option<bool>,
    ) -> Option<Vec<Fact>> {
        let ([.., a], [.., b]) = (&a.subscripts[..], &b.subscripts[..]) else { return None };
        let ((a, a_offset), (b, b_offset)) = (a.split_offset(), b.split_offset());
        let is_rising = match (is_forward, sign) {
            (None, Sign::Unequal) if a != b => return Some(vec![Fact::Distinct(vec![item])]),
            (_, Sign::Equal | Sign::Unequal) => return None,
            (Some(is_forward), _) => is_forward,
            (None, _) if a == b && a_offset.abs_diff(b_offset) == 1 => a_offset < b_offset,
            // `x_i < x_j for i < j`
            (None, _)
                if (a.plain_name(), b.plain_name()) == (Some("i"), Some("j"))
                    && self.says_i_is_before_j() =>
            {
                true
            }
            (None, _) => return None,
        };
        Some(vec![Fact::Order { item, is_rising, is_strict: sign == Sign::Less }])
    }

    fn says_i_is_before_j(&self) -> bool {
        self.sentence.chains().any(|chain| {
            chain.steps().any(|(pair, relation)| {
                *relation == Relation::Less && pair == [[Term::named("i")], [Term::named("j")]]
            })
        })
    }

    fn unequal_tuples(&self, lefts: &[Term], rights: &[Term]) -> Option<Vec<Fact>> {
        let ids = |terms: &[Term]| -> Option<Vec<Id>> {
            terms.iter().map(|term| self.values(term.reference()?).first().copied()).collect()
        };
        let (Some(left_ids), Some(mut right_ids)) = (ids(lefts), ids(rights)) else {
            return self.unequal_somewhere(lefts, rights);
        };
        if left_ids == right_ids {
            return Some(vec![Fact::Distinct(left_ids)]);
        }
        right_ids.reverse();
        if left_ids == right_ids {
            return Some(vec![Fact::Graph(GraphWord::NoRepeats)]);
        }
        self.unequal_somewhere(lefts, rights)
    }

    fn membership(&self, element: &Term, set: &Term) -> Option<Vec<Fact>> {
        match set {
            Term::Set(terms) if !terms.contains(&Term::Dots) => {
                self.one_of(&self.values(element.reference()?), terms)
            }
            Term::Set(ends) | Term::Tuple(ends) => {
                self.within(element, &ends[0], &ends[ends.len() - 1])
            }
            _ => None,
        }
    }

    fn within(&self, subject: &Term, low: &Term, high: &Term) -> Option<Vec<Fact>> {
        Some([self.at_most(low, subject)?, self.at_most(subject, high)?].concat())
    }

    fn at_most(&self, left: &Term, right: &Term) -> Option<Vec<Fact>> {
        self.compared(left, Sign::AtMost, right, &Chain::of_two(left, Relation::AtMost, right))
    }

    pub(super) fn one_of(&self, subjects: &[Id], values: &[Term]) -> Option<Vec<Fact>> {
        // In `{L, R}`, a name is a letter if it means nothing, or is said of a string.
        let are_of_text = subjects.iter().all(|id| self.is_text(*id));
        let is_literal = |term: &Term| match term.plain_name() {
            Some(name) => {
                name.len() == 1 && (are_of_text || self.names.resolve(term, self.at).is_empty())
            }
            None => true,
        };
        let spelling = |term: &Term| term.spelling().filter(|_| is_literal(term));
        let values: Vec<_> = values.iter().map(spelling).collect::<Option<_>>()?;
        let fact = |id: &Id| {
            // Of a string, `s[i]` is one letter.
            if self.is_text(*id) && values.iter().all(|value| value.chars().count() == 1) {
                return Fact::Letters(*id, values.concat().chars().collect());
            }
            Fact::OneOf(*id, values.clone())
        };
        (!subjects.is_empty()).then(|| subjects.iter().map(fact).collect())
    }

    /// A limit on the sum of each term: over its array, or else over the whole input.
    pub(super) fn totals(&self, terms: &[Term], limit: &Term, sign: Sign) -> Option<Vec<Fact>> {
        let limit = self.meaning(limit)?;
        let is_over_tests = regex!("test|cases|input|テスト").is_match(&self.sentence.words);
        let is_of_lengths = regex!("length|size").is_match(&self.sentence.words);
        let mut facts = Vec::new();
        for term in terms {
            // In `n_r`, the subscript is a part of the name.
            let is_single =
                |meant: &Term| meant.quantity().is_some_and(|id| !self.layout.is_item(id));
            let as_written = self.meaning(term).filter(is_single);
            let mut summed = as_written.or_else(|| self.meaning(&without_subscripts(term)))?;
            if let Some(id) = summed.quantity().filter(|id| self.layout.field(*id).is_some()) {
                if self.is_text(id) {
                    summed = self.names.text_length(id);
                } else if self.layout.is_item(id) && is_of_lengths {
                    summed = self.layout.length_of(self.layout.list_around(id)?);
                } else if self.layout.is_item(id) {
                    summed = Term::OfArray(Function::Sum, id);
                }
            }
            facts.push(match (&summed, sign) {
                (Term::OfArray(..), _) if !is_over_tests => {
                    Fact::compare(summed, sign, limit.clone())
                }
                (_, Sign::AtMost) => Fact::Total(summed, limit.clone()),
                (_, Sign::Less) => Fact::Total(summed, limit.clone().plus(-1)),
                _ => return None,
            });
        }
        Some(facts)
    }
}

/// In a chain with dots, `a_1` and `a_n` stand for every item.
fn without_subscripts(term: &Term) -> Term {
    match term {
        Term::Variable(reference) if !reference.subscripts.is_empty() => {
            Term::Variable(Reference {
                name: reference.name.clone(),
                subscripts: vec![Term::named("i")],
            })
        }
        Term::Call(function, terms) => {
            Term::Call(*function, terms.iter().map(without_subscripts).collect())
        }
        other => other.clone(),
    }
}
