//! Lists in a spec: arrays, grids, matrices and graphs, and the words after them.

use super::Printer;
use crate::statement::input::claims::{Fact, Sign};
use crate::statement::input::layout::{List, Part};
use crate::statement::prose::{Id, Meaning, Term};

impl Printer<'_> {
    pub(super) fn length(&self, list: &List) -> String {
        if self.hoisted.contains(&list.id) {
            self.names[list.id].clone()
        } else {
            self.range(list.id)
        }
    }

    /// The length as one term, unless the list may have any of several.
    fn fixed_length(&self, list: &List) -> Option<Term> {
        let named = self.hoisted.contains(&list.id).then_some(Term::Quantity(list.id));
        named.or_else(|| self.bounds[list.id].exact().cloned())
    }

    /// The length, with a name for the index if some range uses that.
    pub(super) fn repetition(&self, list: &List) -> String {
        if !self.is_index_used(list.id) {
            return self.length(list);
        }
        let end = self.fixed_length(list).unwrap_or(Term::Quantity(list.id)).plus(list.first);
        let (dots, end) = if list.first == 0 { ("..", end) } else { ("..=", end.plus(-1)) };
        format!("{} in {}{dots}{}", self.index_name(list.id), list.first, self.spell(&end))
    }

    pub(super) fn array(&self, list: &List) -> String {
        if let Some(whole) =
            self.graph(list).or_else(|| self.table(list)).or_else(|| self.parents(list))
        {
            return whole;
        }
        if list.is_rectangular && self.fixed_length(list).is_none() {
            self.guess("the rows' one length");
        }
        if let Some(letters) = self.joined_letters(list) {
            return self.of_letters("string", &self.length(list), letters) + &self.list_words(list);
        }
        let array = self.permutation(list).unwrap_or_else(|| {
            let (item, words) = (self.value(&list.item), self.list_words(list));
            if !list.is_tree {
                return format!("[{item}; {}]{words}", self.repetition(list));
            }
            self.use_tree_words();
            format!("binary_tree({}, {item}){words}", self.length(list))
        });
        let number = list.item.field().filter(|field| !self.observed.seen[field.id].is_text);
        array + &number.map(|field| self.modifiers(field.id)).unwrap_or_default()
    }

    /// The item of a list that is one word.
    fn joined_letters(&self, list: &List) -> Option<Id> {
        let id = list.item.field()?.id;
        let is_joined = self.observed.seen[list.id].is_joined;
        let is_one_letter =
            self.observed.seen[id].is_text && self.observed.seen[list.id].span == Some((1, 1));
        (is_joined || is_one_letter && !self.layout.is_leetcode()).then_some(id)
    }

    /// A list of rows of one length, each of which is an array or a word.
    pub(super) fn table(&self, list: &List) -> Option<String> {
        let row = match &list.item {
            Part::Row(values) if values.len() == 1 && !self.layout.is_leetcode() => &values[0],
            Part::List(inner) if inner.is_rectangular => &list.item,
            _ => return None,
        };
        let has_words = self.facts.iter().any(|fact| {
            list.item.fields().iter().any(|field| match fact {
                Fact::Distinct(ids) => ids.contains(&field.id),
                Fact::Order { item, .. } | Fact::Permutation(item) => *item == field.id,
                Fact::Total(term, _) => {
                    term.quantities().iter().any(|id| (field.id - 1..=field.id).contains(id))
                }
                _ => false,
            })
        });
        if has_words || self.is_index_used(list.id) {
            return None;
        }
        let (width, letters) = match row {
            Part::List(inner) if !self.is_index_used(inner.id) => {
                let id = inner.item.field()?.id;
                let is_letter = self.layout.is_leetcode()
                    && self.observed.seen[id].is_text
                    && self.observed.seen[id - 1].span == Some((1, 1));
                let Some(letters) = self.joined_letters(inner).or(is_letter.then_some(id)) else {
                    let (height, width) = (self.length(list), self.length(inner));
                    let (cell, words) = (self.value(&inner.item), self.modifiers(id));
                    return Some(format!("matrix({height}, {width}, {cell}){words}"));
                };
                (self.length(inner), letters)
            }
            Part::Value(field) if self.observed.seen[field.id].is_text => {
                self.bounds[field.id - 1].exact().filter(|it| **it != Term::Number(1))?;
                (self.text_length(field.id), field.id)
            }
            _ => return None,
        };
        Some(self.of_letters("grid", &format!("{}, {width}", self.length(list)), letters))
    }

    /// An array that is said to be one, or that has as many distinct items as its range has values.
    fn permutation(&self, list: &List) -> Option<String> {
        let id = list.item.field()?.id;
        let length = self.fixed_length(list)?;
        let first = self.observed.seen[id].span?.0;
        let range = &self.bounds[id];
        let last = length.clone().plus(first - 1);
        let is_stated = |fact: &Fact| *fact == Fact::Permutation(id);
        let is_distinct = |fact: &Fact| *fact == Fact::Distinct(vec![id]);
        let is_full = range.low == Some(Term::Number(first)) && range.high.as_ref() == Some(&last);
        let has_other_bounds = !is_full && (range.low.is_some() || range.high.is_some());
        let is_one = self.facts.iter().any(|fact| is_stated(fact) || is_full && is_distinct(fact));
        let is_ordered =
            self.facts.iter().any(|fact| matches!(fact, Fact::Order { item, .. } if *item == id));
        if !is_one || has_other_bounds || is_ordered || !(0..=1).contains(&first) {
            return None;
        }
        self.use_facts(|fact| (is_stated(fact) || is_distinct(fact)).then_some(()));
        let start = if first == 0 { " from 0" } else { "" };
        Some(format!("permutation({}){start}", self.spell(&length)))
    }

    /// `distinct`, `sorted` and the like, each with a space before it.
    pub(super) fn list_words(&self, list: &List) -> String {
        if let Part::Choice(forms) = &list.item {
            return self.needed_kinds(forms);
        }
        let columns: Vec<Id> = match &list.item {
            Part::Value(field) => vec![field.id],
            Part::Row(values) => {
                values.iter().map(|value| value.field().map_or(0, |field| field.id)).collect()
            }
            _ => Vec::new(),
        };
        let key = |ids: &[Id]| {
            let names: Vec<_> = ids.iter().map(|id| self.names[*id].as_str()).collect();
            let is_whole = ids.len() == columns.len();
            if is_whole { String::new() } else { format!("({})", names.join(", ")) }
        };
        let mut order = None;
        self.use_facts(|fact| match fact {
            Fact::Order { item, is_rising, is_strict }
                if columns.contains(item) && !self.is_index_used(list.id) =>
            {
                let (own, was_rising, was_strict) = order.unwrap_or((*item, *is_rising, false));
                ((own, was_rising) == (*item, *is_rising))
                    .then(|| order = Some((own, was_rising, was_strict || *is_strict)))
            }
            _ => None,
        });
        // To be distinct in some of the columns is to be so in any more of them.
        let keys = self.facts.iter().filter_map(|fact| match fact {
            Fact::Distinct(ids) if ids.iter().all(|id| columns.contains(id)) => Some(ids.clone()),
            Fact::Permutation(id) if columns.contains(id) && self.fills_its_range(*id, list) => {
                Some(vec![*id])
            }
            _ => None,
        });
        let strict = order.filter(|(.., is_strict)| *is_strict).map(|(item, ..)| vec![item]);
        let distinct = strict.or_else(|| keys.min_by_key(Vec::len));
        self.use_facts(|fact| match (fact, &distinct) {
            (Fact::Distinct(ids), Some(key)) if key.iter().all(|id| ids.contains(id)) => Some(()),
            (Fact::Permutation(id), Some(key))
                if key[..] == [*id] && self.fills_its_range(*id, list) =>
            {
                Some(())
            }
            _ => None,
        });
        let ordered = order.map(|(item, is_rising, _)| {
            let is_strict = distinct.as_deref() == Some(&[item]);
            let word = [["descending", "decreasing"], ["sorted", "increasing"]]
                [usize::from(is_rising)][usize::from(is_strict)];
            (format!(" {word}{}", key(&[item])), is_strict)
        });
        match (distinct, ordered) {
            (_, Some((words, true))) | (None, Some((words, _))) => words,
            (Some(ids), ordered) => {
                format!(" distinct{}{}", key(&ids), ordered.unwrap_or_default().0)
            }
            (None, None) => String::new(),
        }
    }

    fn needed_kinds(&self, forms: &[Part]) -> String {
        let is_needed = |form: &&Part| {
            form.kind().is_some_and(|kind| self.use_fact(&Fact::NeedsKind(kind.to_owned())))
        };
        let word = |form: &Part| format!(" containing {}", self.value(&form.children()[0]));
        forms.iter().filter(is_needed).map(word).collect()
    }

    fn fills_its_range(&self, id: Id, list: &List) -> bool {
        self.bounds[id].low == Some(Term::Number(1))
            && self.bounds[id].high == self.bounds[list.id].high
    }

    fn says(&self, word: Meaning) -> bool {
        self.facts.contains(&&Fact::Graph(word))
    }

    fn use_words(&self, words: &[Meaning]) {
        self.use_facts(|fact| {
            matches!(fact, Fact::Graph(word) if words.contains(word)).then_some(())
        });
    }

    /// All that is said of graphs holds for a tree.
    fn use_tree_words(&self) {
        self.use_facts(|fact| matches!(fact, Fact::Graph(_)).then_some(()));
    }

    fn ends(&self, list: &List) -> Option<Ends> {
        let Part::Row(values) = &list.item else { return None };
        let [Part::Value(from), Part::Value(to), ..] = &values[..] else { return None };
        let (first, second) = (&self.bounds[from.id], &self.bounds[to.id]);
        let Some(Term::Number(first_vertex @ (0 | 1))) = first.low else { return None };
        let last = second.high.clone().filter(|last| {
            !last.quantities().is_empty() && !last.quantities().contains(&from.id)
        })?;
        let is_ordered = second.low == Some(Term::Quantity(from.id).plus(1));
        let is_free = second.low == first.low && first.high == second.high;
        let vertices = last.plus(1 - first_vertex);
        let ends = Ends { ids: [from.id, to.id], first_vertex, vertices, is_ordered };
        (is_ordered || is_free).then_some(ends)
    }

    /// Only the first list of edges is the graph. Later ones are mostly queries.
    fn is_first_graph(&self, list: &List) -> bool {
        fn lists(part: &Part) -> Vec<&List> {
            let own = if let Part::List(list) = part { Some(&**list) } else { None };
            own.into_iter().chain(part.children().iter().flat_map(lists)).collect()
        }
        lists(&self.layout.root)
            .into_iter()
            .find(|each| self.ends(each).is_some())
            .is_some_and(|first| first.id == list.id)
    }

    pub(super) fn graph(&self, list: &List) -> Option<String> {
        use Meaning::{Acyclic, Connected, Directed, NoLoops, NoRepeats, Tree};
        let Ends { ids: [from, to], first_vertex, vertices, is_ordered } = self.ends(list)?;
        let weights = &list.item.children()[2..];
        let ends = weights.iter().flat_map(Part::fields).flat_map(|it| self.bounds[it.id].ends());
        if ends.flat_map(Term::quantities).any(|id| id >= from) || self.is_index_used(list.id) {
            return None;
        }
        let no_loop = Fact::compare(Term::Quantity(from), Sign::Unequal, Term::Quantity(to));
        let no_repeat = Fact::Distinct(vec![from, to]);
        let is_tree_sized = vertices == Term::Quantity(list.id).plus(1)
            || self.bounds[list.id].exact() == Some(&vertices.clone().plus(-1));
        let is_tree =
            is_tree_sized && (self.says(Tree) || self.says(Connected) || self.says(Acyclic));
        let is_special =
            [Connected, Acyclic, NoLoops, NoRepeats].iter().any(|word| self.says(*word));
        let is_distinct = self.facts.contains(&&no_repeat);
        let has_no_loop = is_ordered || self.facts.contains(&&no_loop);
        let is_simple = is_distinct && has_no_loop;
        if !is_tree && !(self.is_first_graph(list) && (is_special || is_simple)) {
            return None;
        }
        self.use_facts(|fact| (*fact == no_loop || *fact == no_repeat).then_some(()));

        let mut words = Vec::new();
        if is_tree {
            self.use_tree_words();
            words.push(format!("tree({})", self.spell(&vertices)));
        } else {
            words.push(format!("graph({}, {})", self.spell(&vertices), self.length(list)));
            // With no word of a graph, (1, 2) and (2, 1) are two pairs.
            let is_directed = !is_ordered && (self.says(Directed) || is_distinct && !is_special);
            let is_forest = self.says(Acyclic) && !is_directed;
            let flags = [
                ("directed", is_directed),
                ("connected", self.says(Connected)),
                ("acyclic", self.says(Acyclic) && !(is_ordered && self.says(Directed))),
                ("loops", !self.says(NoLoops) && !self.says(Acyclic) && !has_no_loop),
                ("multi", !self.says(NoRepeats) && !is_distinct && !is_forest),
            ];
            words.extend(flags.iter().filter(|flag| flag.1).map(|flag| flag.0.to_owned()));
            self.use_words(&[Acyclic, NoLoops, NoRepeats, Directed]);
            // Along one-way edges, to reach every vertex takes more than being connected.
            if !self.says(Directed) {
                self.use_words(&[Connected]);
            }
        }
        if is_ordered {
            words.push("ordered".to_owned());
        }
        if first_vertex == 0 {
            words.push("from 0".to_owned());
        }
        words.extend(weights.iter().map(|weight| format!("weights {}", self.value(weight))));
        Some(words.join(" "))
    }

    /// An array in which each vertex has an earlier one as its parent is a tree by its bounds.
    pub(super) fn parents(&self, list: &List) -> Option<String> {
        let range = &self.bounds[list.item.field()?.id];
        let (high, offset) = range.high.clone()?.split_offset();
        let length = self.bounds[list.id].high.clone()?;
        let is_earlier = high == Term::Index(list.id)
            && list.first + offset == 1
            && range.low == Some(Term::Number(1));
        if !is_earlier || !self.says(Meaning::Tree) || self.layout.is_leetcode() {
            return None;
        }
        self.use_tree_words();
        Some(format!("tree({}) parents", self.spell(&length.plus(1))))
    }
}

/// The first two values of a row, which both name a vertex.
struct Ends {
    ids: [Id; 2],
    first_vertex: i128,
    vertices: Term,
    /// The statement wants the lower vertex first.
    is_ordered: bool,
}
