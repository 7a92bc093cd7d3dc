//! The facts that a sentence states in words. A rule matches only what is said of the values; which
//! values those are comes from the rest of the sentence, or from its place.

use super::{Reading, Weight};
use crate::statement::input::layout::{Field, Id, Part};
use crate::statement::prose::{Term, regex};

impl Reading<'_> {
    pub(super) fn take_phrases(&mut self) {
        let has_bounds = self.weight.has_bounds();
        let is_story = self.weight == Weight::Story;
        self.take_graph_words();
        self.take_permutation();
        if has_bounds {
            self.take_needed_kind();
            self.take_positive_item();
            self.take_primes();
            self.take_divisors();
            self.take_totals();
            self.take_node_count();
            self.take_needed_letters();
            self.take_unpadded();
        }
        if !is_story {
            self.take_even_length();
            self.take_lengths();
        }
        self.take_alphabet();
        if has_bounds {
            self.take_values();
            self.take_decimals();
            self.take_ranges();
            self.take_signs();
        }
        if !is_story {
            self.take_order();
            self.take_distinct();
        }
    }

    /// The values that the remaining words name, of those that suit. If they name none, it is those
    /// that this sentence or the last one before it has introduced.
    pub(super) fn subjects(&self, suits: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let layout = self.names.layout;
        let terms = self.words.split(' ').flat_map(|word| self.sentence.list(word));
        let mut named = Vec::new();
        for reference in terms.flat_map(Term::references) {
            named.extend(self.names.values(reference, true, self.at));
        }
        // In "the next line has n integers, each 0 or 1", n only counts.
        if self.weight == Weight::Description
            && layout.fields().any(|field| field.sentence == self.at)
        {
            named.retain(|id| {
                self.is_listed(*id)
                    || self.names.is_text(*id)
                    || layout.field(*id).is_none_or(|field| field.sentence >= self.at)
            });
        }
        if layout.is_leetcode {
            let is_word = |name: &str| self.sentence.words.contains(&format!(" {name} "));
            named.extend(
                layout
                    .fields()
                    .filter(|field| is_word(&field.name) && field.name.len() > 1)
                    .map(|field| field.id),
            );
        }
        let has_subject = !named.is_empty()
            && (self.weight == Weight::Giving
                || self.weight == Weight::Constraint && self.words.starts_with(" @"));
        let mut subjects = Vec::new();
        for id in named.into_iter().filter(|id| suits(*id)) {
            if !subjects.contains(&id) {
                subjects.push(id);
            }
        }
        if !subjects.is_empty() || has_subject {
            return subjects;
        }
        let mut fields: Vec<_> = layout.fields().filter(|field| suits(field.id)).collect();
        // "Both strings" are those of earlier sentences too, and so are "all the integers".
        let is_of_all = regex!(
            "^ (both |their |the (given )?strings |all (the )?integers |each string )| both "
        );
        let is_meant = |field: &&Field| self.names.is_text(field.id) || self.is_listed(field.id);
        if is_of_all.is_match(&self.sentence.words) && fields.iter().any(is_meant) {
            return fields.into_iter().filter(is_meant).map(|field| field.id).collect();
        }
        let latest =
            fields.iter().map(|field| field.sentence).filter(|place| *place <= self.at).max();
        fields.retain(|field| latest.is_none_or(|latest| field.sentence == latest));
        fields.iter().map(|field| field.id).collect()
    }

    pub(super) fn is_integer(&self, id: Id) -> bool {
        !self.names.is_text(id)
    }

    pub(super) fn is_listed(&self, id: Id) -> bool {
        let Some(list) = self.names.layout.list_around(id) else { return false };
        let root = self.names.layout.root.children();
        let is_test = matches!(root, [_, Part::List(tests)]
            if tests.id == list && matches!(tests.item, Part::Block(_)));
        !is_test
    }

    pub(super) fn forget(&mut self, placeholder: &str) {
        self.words = self.words.replace(&format!(" {placeholder} "), " ");
    }
}
