//! What a sentence says in words of lists: their order, their repeats, what must be in them, and
//! the graph that they are.

use super::clause::{Clause, Weight};
use super::facts::{Fact, Sign};
use super::vocabulary;
use crate::statement::input::layout::{Part, QuantityKind};
use crate::statement::prose::{Function, Id, Operator, Term, regex};

const ORDINALS: [&str; 4] = ["first", "second", "third", "fourth"];

impl Clause<'_> {
    pub(super) fn take_graph_words(&mut self) {
        for (pattern, words) in vocabulary::graph_phrases() {
            while self.take(pattern).is_some() {
                self.facts.extend(words.iter().map(|word| Fact::Graph(*word)));
            }
        }
    }

    pub(super) fn take_permutation(&mut self) {
        let pattern = regex!(
            r" (?:permutations?|obtained by permuting)(?: of)?(?: (?:the|all|first))*(?: @\d+)?",
            r"(?: (?:integers|numbers|natural numbers|positive integers))?(?: (?:from|between",
            r"|in the range))?(?: (?:\( )?@\d+(?: \))?)?(?: (?:to|through) @\d+)? "
        );
        let before = self.subjects(&|id| self.is_listed(id) && !self.is_text(id));
        // A story may be about another permutation, unless it gives the name.
        let is_named = before.iter().any(|id| {
            let terms = self.sentence.terms_in(&self.words);
            let mut references = terms.flat_map(Term::references);
            references.any(|each| self.values_or_items(each).contains(id))
        });
        if (is_named || self.weight != Weight::Story) && self.take(pattern).is_some() {
            let items: Vec<_> = before
                .into_iter()
                .filter(|id| self.layout.is_item(*id) || self.weight == Weight::Constraint)
                .collect();
            self.add(Some(items.into_iter().map(Fact::Permutation).collect()));
        }
    }

    /// "an array of even length"
    pub(super) fn take_even_length(&mut self) {
        if self.take(regex!(r" even length (@\d+ )?")).is_some() {
            let layout = self.layout;
            let lengths = self.subjects(&|id| layout.is_item(id)).into_iter().filter_map(|id| {
                let left = layout
                    .length_of(layout.list_around(id)?)
                    .with(Operator::Remainder, Term::Number(2));
                Some(Fact::compare(left, Sign::Equal, Term::Number(0)))
            });
            self.add(Some(lengths.collect()));
        }
    }

    pub(super) fn take_order(&mut self) {
        let pattern = regex!(
            r" (?:sorted )?(?:in )?(?:an? |the )?(strictly )?(non-?decreasing|non-?increasing",
            r"|non-?descending|ascending|descending|increasing|decreasing|sorted)(?: order)? "
        );
        let is_about_output =
            regex!(" (return|print|output|sort|make|becomes?) ").is_match(&self.words);
        let Some(found) = (!is_about_output).then(|| self.take(pattern)).flatten() else { return };
        while self.take(regex!(" sorted ")).is_some() {}
        let is_rising = regex!("^(non-?de|asc|inc|sorted)").is_match(&found[2]);
        let is_strict = !found[1].is_empty();
        let items = self.subjects(&|id| self.is_listed(id));
        let is_of_rows = regex!(r"(each|every) row|^`\w+\[i\]` is").is_match(&self.sentence.text);
        let is_single = |id: &Id| {
            self.layout.is_item(*id)
                && self.layout.lists_around(*id).len()
                    <= 1 + usize::from(!self.layout.is_leetcode || is_of_rows)
                || items.len() == 1 && !self.layout.is_item(*id)
        };
        let are_clear = items.iter().all(is_single);
        self.add(are_clear.then(|| {
            items.iter().map(|item| Fact::Order { item: *item, is_rising, is_strict }).collect()
        }));
    }

    pub(super) fn take_distinct(&mut self) {
        let Some(found) = self.take(vocabulary::distinct()) else { return };
        let layout = self.layout;
        let is_of_letters = regex!(" (characters|letters|digits) ").is_match(&self.sentence.words);
        let texts = self.texts();
        if let ([text], true) = (&texts[..], is_of_letters && layout.is_leetcode) {
            let has_strings = regex!(" (strings|words) ").is_match(&self.sentence.words);
            return self.add((!has_strings).then(|| vec![Fact::DistinctLetters(*text)]));
        }
        let items = self.subjects(&|id| self.is_listed(id));
        let singles = self.subjects(&|id| !self.is_listed(id) && !self.is_text(id));
        let named: Vec<_> = self.sentence.terms_in(&self.words).collect();
        let names_singles = named.len() > 1
            && named.iter().all(|term| term.plain_name().is_some())
            && singles.len() == named.len();
        let is_within_row = regex!(r"two distinct|two different|of (distinct|different)")
            .is_match(&self.sentence.words);
        let unequal =
            |a: Id, b: Id| Fact::compare(Term::Quantity(a), Sign::Unequal, Term::Quantity(b));
        let pairs = |ids: &[Id]| -> Vec<Fact> {
            (0..ids.len())
                .flat_map(|at| ids[..at].iter().map(move |earlier| unequal(*earlier, ids[at])))
                .collect()
        };
        if names_singles || items.is_empty() {
            return self.add(Some(pairs(&singles)));
        }
        if is_within_row && !items.iter().any(|id| layout.is_item(*id)) {
            return self.add(Some(pairs(&items[..items.len().min(2)])));
        }
        let mut lists: Vec<Vec<Id>> = Vec::new();
        for item in items {
            match lists
                .iter_mut()
                .find(|ids| layout.list_around(ids[0]) == layout.list_around(item))
            {
                Some(ids) => ids.push(item),
                None => lists.push(vec![item]),
            }
        }
        // The items of a matrix, or the letters of a string, are not those of one list.
        let is_flat = |ids: &Vec<Id>| {
            let around = layout.lists_around(ids[0]);
            let outer = around.iter().rev().nth(1).map(|list| &layout.quantities[*list].kind);
            let is_in_rows = matches!(outer, Some(QuantityKind::ListLength { width, .. })
                if layout.is_leetcode || *width == Some(1));
            let is_of_all_rows = around.len() > 1
                && named
                    .iter()
                    .filter_map(|term| term.reference())
                    .any(|each| each.subscripts.len() > 1)
                && self.weight == Weight::Constraint
                && !layout.is_leetcode;
            !is_in_rows && !is_of_all_rows
                || regex!(r" (each|every) |contains").is_match(&self.words) && layout.is_leetcode
        };
        // A row with more than a place may differ in the rest alone.
        let is_of_places =
            regex!("(same|identical|a) (\\w+ )?(point|position|coord)|coincide|pixel")
                .is_match(&found[0]);
        let is_coordinate = |id: &Id| {
            layout.field(*id).is_some_and(|field| {
                ["x", "y", "z"].contains(&&*field.name) && field.suffix.is_empty()
            })
        };
        for ids in lists.iter_mut().filter(|ids| is_of_places && ids.iter().any(is_coordinate)) {
            ids.retain(is_coordinate);
        }
        let is_clear = lists.iter().all(is_flat)
            && (lists.len() == 1
                || !named.is_empty() && named.iter().all(|term| !matches!(term, Term::Tuple(_))))
            && !regex!(" (adjacent|consecutive|neighbou?ring) ").is_match(&self.words)
            && !(is_of_letters && lists.iter().flatten().any(|id| self.is_text(*id)))
            && !(is_of_places
                && lists.iter().any(|ids| ids.len() > 2 && !ids.iter().all(is_coordinate)))
            && !(is_of_places
                && layout.fields().any(|field| field.name == "x" && !self.is_listed(field.id)));
        self.add(is_clear.then(|| lists.into_iter().map(Fact::Distinct).collect()));
    }

    /// "There is at least one query of the second type."
    pub(super) fn take_needed_kind(&mut self) {
        let pattern = regex!(
            r" atleast one (?:(?:query|operation|event|request)s? (?:is |will be )?of (?:the )?",
            r"(?:type (@\d+)|(@\d+|first|second|third|fourth) (?:type|kind))|(@\d+) query) "
        );
        let Some(found) = self.take(pattern) else { return };
        let said = found[1..].concat();
        let spelt = self.sentence.list(&said).first().and_then(|term| term.spelling());
        let kinds = kinds_in(&self.layout.root);
        let kind = match ORDINALS.iter().position(|ordinal| *ordinal == said) {
            Some(place) => kinds.get(place).map(|kind| kind.to_string()),
            None => spelt.map(|kind| kind.replace('`', "")),
        };
        self.add(kind.map(|kind| vec![Fact::NeedsKind(kind)]));
    }

    /// "At least one of the a_i is positive."
    pub(super) fn take_positive_item(&mut self) {
        let pattern = regex!(r" atleast one (?:of )?(?:the )?(@\d+) is positive ");
        let Some(found) = self.take(pattern) else { return };
        let array = self.sentence.list(&found[1]).first().and_then(|term| term.reference());
        let items = array.map(|array| self.values_or_items(array)).unwrap_or_default();
        let fact =
            |id| Fact::compare(Term::Number(0), Sign::Less, Term::OfArray(Function::Max, id));
        self.add(Some(items.into_iter().map(fact).collect()));
    }
}

fn kinds_in(part: &Part) -> Vec<&str> {
    match part {
        Part::Choice(forms) => forms.iter().filter_map(Part::kind).collect(),
        _ => part.children().iter().flat_map(kinds_in).collect(),
    }
}
