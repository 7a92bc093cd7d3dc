//! What a sentence says in words of lists: their order, their repeats, and what must be in them.

use super::facts::{Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::input::layout::{Field, Part, QuantityKind};
use crate::statement::prose::{Chain, Function, Id, Meaning, Phrase, Relation, Term, regex};

impl SentenceReader<'_> {
    /// The listed values that the subject is, if it is plain which those are.
    fn items(&self) -> Option<Vec<Id>> {
        let is_of_values = self.subject.measure.is_none() && !self.subject.is_summed;
        self.subjects(&|id| self.is_listed(id)).filter(|_| is_of_values)
    }

    /// Whether what is said of it holds within its list, and not across the rows of a table.
    fn is_flat(&self, id: Id) -> bool {
        let around = self.layout.lists_around(id);
        let outer = around.iter().rev().nth(1).map(|list| &self.layout.quantities[*list].kind);
        let is_in_rows = matches!(outer, Some(QuantityKind::ListLength { width, .. })
            if self.layout.is_leetcode() || width.is_some());
        let named = self.subject.phrase.iter().flat_map(|it| &it.names).flat_map(Term::references);
        let subscripts: Vec<_> = named.map(|reference| &reference.subscripts[..]).collect();
        let is_of_each_row = match subscripts[..] {
            _ if self.introduced().any(|field| field.id == id) && !self.layout.is_leetcode() => {
                true
            }
            [[first, _], .., [last, _]] => first == last,
            [[_]] => self.layout.is_leetcode() && !self.sentence.words.contains(" all "),
            _ => regex!(" (each|every|same) (row|line|list|sequence|set) ")
                .is_match(&self.sentence.words),
        };
        !is_in_rows || is_of_each_row
    }

    pub(super) fn permutation(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        // A permutation of another array is not one of the numbers from 1.
        let is_list = |term: &Term| {
            self.meaning(term)
                .is_some_and(|it| it.quantities().iter().any(|id| self.is_listed(*id)))
        };
        let items = self.items().filter(|_| !phrase.values.iter().any(is_list))?;
        let is_clear = items.len() == 1 || !self.subject.terms.is_empty();
        let mut facts = Vec::new();
        for id in items {
            facts.push((is_clear && self.is_flat(id)).then_some(Fact::Permutation(id))?);
            // Only an array can be written as a permutation.
            if !self.layout.is_item(id) {
                let length = self.layout.length_of(self.layout.list_around(id)?);
                facts.push(Fact::compare(Term::Number(1), Sign::AtMost, Term::Quantity(id)));
                facts.push(Fact::compare(Term::Quantity(id), Sign::AtMost, length));
            }
        }
        Some(facts)
    }

    /// "There is an i such that a_i = 0", or "such that a_i > 0".
    pub(super) fn of_some_item(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let Chain { groups, relations } = phrase.chains.last()?;
        let ([item], [value]) = (&groups[0][..], &groups[1][..]) else { return None };
        let [id] = self.names.values(item.reference()?, false, self.at)[..] else { return None };
        let (limit, greatest) = (self.meaning(value), Term::OfArray(Function::Max, id));
        Some(vec![match relations[..] {
            [Relation::Equal] => self.modifier_with(id, Meaning::Containing, value)?,
            [Relation::AtLeast] => Fact::compare(limit?, Sign::AtMost, greatest),
            [Relation::Greater] => Fact::compare(limit?, Sign::Less, greatest),
            _ => return None,
        }])
    }

    pub(super) fn order(&self, meaning: Meaning) -> Option<Vec<Fact>> {
        let is_rising = matches!(meaning, Meaning::Sorted | Meaning::Increasing);
        let is_strict = matches!(meaning, Meaning::Increasing | Meaning::Decreasing);
        let items = self.items()?;
        let fact = |&item: &Id| {
            let is_clear = items.len() == 1 || self.layout.is_item(item);
            (is_clear && self.is_flat(item)).then_some(Fact::Order { item, is_rising, is_strict })
        };
        items.iter().map(fact).collect()
    }

    pub(super) fn distinct(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let (layout, subject) = (self.layout, &self.subject);
        let words =
            format!("{}{}", subject.phrase.as_ref().map_or("", |it| &it.words), phrase.words);
        // A spec cannot keep whole arrays apart, nor each value of a row from those of the others.
        if regex!(" (arrays|sequences|lists) ").is_match(&words) && !phrase.is_of_values {
            return None;
        }
        let rows = regex!(
            " (points?|pairs?|positions?|edges|segments|cells?|coordinates|roads|locations?) "
        );
        let names_rows = (matches!(subject.terms[..], [Term::Tuple(_)])
            || rows.is_match(&words) && !subject.is(Meaning::Numbers))
            && !regex!(" (value|number|coordinate) $").is_match(&words);
        let is_within_row = !names_rows && subject.terms.len() > 1 && !words.contains(" all ")
            || subject.is(Meaning::Numbers);
        let named = self.subjects(&|id| !layout.is_item(id)).filter(|ids| ids.len() > 1);
        if let Some(ids) = named
            .filter(|ids| is_within_row || !subject.terms.is_empty() && !self.is_listed(ids[0]))
        {
            return self.all_unequal(&ids).filter(|_| !names_rows);
        }
        let Some(items) = self.items() else {
            let numbers = self.subjects(&|id| !self.is_text(id))?;
            return self.all_unequal(&numbers).filter(|_| !names_rows);
        };
        let lists: Vec<_> =
            items.chunk_by(|a, b| layout.list_around(*a) == layout.list_around(*b)).collect();
        let mut facts = Vec::new();
        for (at, ids) in lists.iter().enumerate() {
            let mut ids = ids.to_vec();
            // A row with more than a place may differ in the rest alone.
            let is_axis =
                |it: &Field| regex!("^[xyzXYZ]$").is_match(&it.name) && it.suffix.is_empty();
            let is_coordinate = |id: &Id| layout.field(*id).is_some_and(is_axis);
            if subject.terms.is_empty() && ids.len() > 2 && ids.iter().any(is_coordinate) {
                ids.retain(is_coordinate);
            }
            let is_clear = ids.len() == 1
                || names_rows && (ids.len() == 2 || !subject.terms.is_empty())
                || layout.is_leetcode() && !subject.terms.is_empty()
                || ids.iter().all(is_coordinate);
            (is_clear && self.is_flat(ids[0]) && (lists.len() == 1 || !subject.terms.is_empty()))
                .then_some(())?;
            // On LeetCode, "all values of a and b are unique" is about each of them.
            for earlier in lists[..at].iter().filter(|_| !layout.is_leetcode()) {
                let others = Term::Quantity(earlier[0]);
                facts.push(Fact::Modifier(ids[0], Meaning::Outside, Some(others)));
            }
            facts.push(Fact::Distinct(ids));
        }
        Some(facts)
    }

    fn all_unequal(&self, ids: &[Id]) -> Option<Vec<Fact>> {
        let pairs =
            (0..ids.len()).flat_map(|at| ids[..at].iter().map(move |earlier| [*earlier, ids[at]]));
        let unequal = |ids: [Id; 2]| {
            self.facts_for(&Term::Quantity(ids[0]), Sign::Unequal, &Term::Quantity(ids[1]))
        };
        let facts = pairs.map(unequal).collect::<Option<Vec<_>>>()?.concat();
        (!facts.is_empty()).then_some(facts)
    }

    /// "There is at least one query of the second type."
    pub(super) fn needed_kind(&self, phrase: &Phrase) -> Option<Vec<Fact>> {
        let ordinals = [" first ", " second ", " third ", " fourth "];
        let kind = match ordinals.iter().position(|ordinal| phrase.words.contains(ordinal)) {
            Some(place) => kinds_in(&self.layout.root).get(place)?.to_string(),
            None => phrase.values.first()?.spelling()?,
        };
        Some(vec![Fact::NeedsKind(kind)])
    }
}

fn kinds_in(part: &Part) -> Vec<&str> {
    match part {
        Part::Choice(forms) => forms.iter().filter_map(Part::kind).collect(),
        _ => part.children().iter().flat_map(kinds_in).collect(),
    }
}
