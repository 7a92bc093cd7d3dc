//! The facts in one comparison of two terms.

use super::facts::{Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::prose::{Chain, Function, Id, Meaning, Op, Reference, Relation, Term, regex};

impl SentenceReader<'_> {
    fn values_or_items(&self, reference: &Reference) -> Vec<Id> {
        self.names.values(reference, true, self.at)
    }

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
        let of_items =
            || self.of_places(left, sign, right).or_else(|| self.of_places(right, sign, left));
        if let Some(fact) = of_items() {
            // In `0 = a_1 < a_2 < …`, the first item is also the least.
            let is_rising = chain
                .relations
                .iter()
                .all(|it| ![Relation::Greater, Relation::AtLeast].contains(it));
            let [low, high] =
                if is_rising { [left, right] } else { [right, left] }.map(Term::of_any_item);
            let bound = if has_dots { self.at_most(&low, &high)? } else { Vec::new() };
            return Some([vec![fact], bound].concat());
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
        let general = |term: &Term| if has_dots { term.of_any_item() } else { term.clone() };
        self.compared(&general(left), sign, &general(right), chain)
            .filter(|_| !has_dots || sign != Sign::Equal)
    }

    /// `a_1 = 0`, `a_{i,i} = 0`, `a_{i,j} = a_{j,i}` or `b_j ≠ a_i`.
    fn of_places(&self, own: &Term, sign: Sign, other: &Term) -> Option<Fact> {
        let (layout, own) = (self.layout, own.reference()?);
        let [id] = self.values_or_items(own)[..] else { return None };
        let lists = layout.lists_around(id);
        let mut lengths: Vec<_> =
            lists.iter().map(|list| (layout.first_index(*list), layout.length_of(*list))).collect();
        if self.is_text(id) && self.names.text_length(id) == Term::Quantity(id - 1) {
            lengths.push((i128::from(!layout.is_leetcode()), Term::Quantity(id - 1)));
        } else if !layout.is_item(id) {
            return None;
        }
        let places = || own.subscripts.iter().rev().zip(lengths.iter().rev());
        let is_first = places().all(|(place, (first, _))| *place == Term::Number(*first));
        // The length of a string is not known here, so that only a name for it tells.
        let is_last = places().all(|(place, (first, length))| {
            self.meaning(place).is_some_and(|place| {
                place == length.clone().plus(first - 1)
                    || self.is_text(id) && place.clone().plus(1 - first).quantity().is_some()
            })
        });
        let others = other.reference().map_or(&[][..], |other| &other.subscripts);
        let word = match (sign, &own.subscripts[..], others) {
            (Sign::Equal, [a, b], [c, d]) if a != b && (a, b) == (d, c) && self.is_index(a) => {
                let is_same = other.reference()?.name == own.name;
                return is_same.then_some(Fact::Modifier(id, Meaning::Symmetric, None));
            }
            (Sign::Equal, [a, b], []) if a == b && self.is_index(a) => Meaning::Diagonal,
            (Sign::Equal, [_, ..], []) if is_first => Meaning::Starting,
            (Sign::Equal, [_, ..], []) if is_last => Meaning::Ending,
            (Sign::Unequal, [a], [b]) if a != b && self.is_index(a) && self.is_index(b) => {
                let is_earlier = self.meaning(other)?.quantities().iter().all(|other| *other < id);
                is_earlier.then_some(Meaning::Outside)?
            }
            _ => return None,
        };
        self.modifier_with(id, word, other)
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
            && let Some(totals) = self.meaning(right).and_then(|it| self.totals(inner, &it, sign))
        {
            return Some(totals);
        }
        // `a[i].length == a[j].length` would mean one length on both sides.
        let is_of_two_rows = matches!((left, right), (Term::Length(a), Term::Length(b))
            if a.name == b.name && a.subscripts.len() == b.subscripts.len());
        if is_of_two_rows || self.mixes_rows(left, right) {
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

    pub(super) fn facts_for(&self, left: &Term, sign: Sign, right: &Term) -> Option<Vec<Fact>> {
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
                    compare(&Term::Number(0).with(Op::Subtract, right.clone()), &inner[0]),
                ]
            }
            (Term::Quantity(item), Sign::Unequal)
                if self.layout.is_item(*item)
                    && !right.quantities().iter().any(|id| self.is_listed(*id)) =>
            {
                vec![Fact::Modifier(*item, Meaning::Outside, Some(right.clone()))]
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
            (None, _) => return None,
        };
        Some(vec![Fact::Order { item, is_rising, is_strict: sign == Sign::Less }])
    }

    fn unequal_tuples(&self, lefts: &[Term], rights: &[Term]) -> Option<Vec<Fact>> {
        let ids = |terms: &[Term]| -> Option<Vec<Id>> {
            terms
                .iter()
                .map(|term| self.values_or_items(term.reference()?).first().copied())
                .collect()
        };
        let (Some(left_ids), Some(mut right_ids)) = (ids(lefts), ids(rights)) else {
            return self.unequal_somewhere(lefts, rights);
        };
        if left_ids == right_ids {
            return Some(vec![Fact::Distinct(left_ids)]);
        }
        right_ids.reverse();
        if left_ids == right_ids {
            return Some(vec![Fact::Graph(Meaning::NoRepeats)]);
        }
        self.unequal_somewhere(lefts, rights)
    }

    fn membership(&self, element: &Term, set: &Term) -> Option<Vec<Fact>> {
        match set {
            Term::Set(terms) if !terms.contains(&Term::Dots) => {
                self.one_of(&self.names.values(element.reference()?, false, self.at), terms)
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

    /// A limit on the sum of each term.
    pub(super) fn totals(&self, terms: &[Term], limit: &Term, sign: Sign) -> Option<Vec<Fact>> {
        let total = |term: &Term| {
            // In `n_r`, the subscript is a part of the name.
            let is_single = |it: &Term| it.quantity().is_some_and(|id| !self.layout.is_item(id));
            let as_written = self.meaning(term).filter(is_single);
            self.total(as_written.or_else(|| self.meaning(&term.of_any_item()))?, limit, sign)
        };
        terms.iter().map(total).collect()
    }

    /// It is over one array, or else over the whole input.
    pub(super) fn total(&self, term: Term, limit: &Term, sign: Sign) -> Option<Fact> {
        let words = &self.sentence.words;
        let is_over_tests = regex!("test|cases|input|quer|テ ス ト").is_match(words);
        let is_of_each_test = regex!(" (each|every|one|single|a) test ?case ").is_match(words);
        Some(match (self.summed(term), sign) {
            (sum @ Term::OfArray(..), _) if !is_over_tests || is_of_each_test => {
                Fact::compare(sum, sign, limit.clone())
            }
            // "The sum of n and k" is n + k.
            _ if !is_over_tests && self.subject.terms.len() > 1 => return None,
            (term, Sign::AtMost) => Fact::Total(term, limit.clone()),
            (term, Sign::Less) => Fact::Total(term, limit.clone().plus(-1)),
            _ => return None,
        })
    }

    /// What one line adds to a sum over this term.
    pub(super) fn summed(&self, term: Term) -> Term {
        match term.quantity().filter(|id| self.layout.field(*id).is_some()) {
            Some(id) if self.is_text(id) => self.names.text_length(id),
            Some(id) if self.layout.is_item(id) => Term::OfArray(Function::Sum, id),
            _ => term,
        }
    }
}
