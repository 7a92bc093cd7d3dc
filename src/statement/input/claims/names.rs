//! Which quantity a name in a sentence means.

use crate::statement::input::layout::{Field, Layout, QuantityKind};
use crate::statement::input::observe::Observed;
use crate::statement::prose::{
    Chain, Function, Id, Meaning, Prose, Reference, Section, Sentence, Term, regex,
};

pub struct Names<'a> {
    pub prose: &'a Prose,
    pub layout: &'a Layout,
    pub observed: &'a Observed,
    /// Names that stand for a formula, like the `n` of `n == nums.length`.
    aliases: Vec<(String, Term)>,
}

/// A string of digits looks like a number, so the statement must say which it is.
pub fn mark_texts(prose: &Prose, layout: &Layout, observed: &mut Observed) {
    for (_, sentence) in prose.section(Section::Constraints).filter(|_| !layout.is_leetcode()) {
        let is_of_strings = sentence.says(Meaning::Strings)
            || regex!(" consists? ").is_match(&sentence.words) && !sentence.says(Meaning::Numbers);
        let named = sentence.phrases.iter().find(|phrase| !phrase.names.is_empty());
        for term in named.iter().flat_map(|phrase| &phrase.names).filter(|_| is_of_strings) {
            for id in term.reference().map(|each| layout.named(each, true)).unwrap_or_default() {
                observed.seen[id].is_text = true;
            }
        }
    }
}

impl<'a> Names<'a> {
    pub fn new(prose: &'a Prose, layout: &'a Layout, observed: &'a Observed) -> Self {
        let mut names = Self { prose, layout, observed, aliases: Vec::new() };
        let sections = [Section::Constraints, Section::Input];
        for (at, sentence) in sections.into_iter().flat_map(|section| prose.section(section)) {
            for (name, meaning) in sentence.chains().flat_map(Chain::equalities) {
                names.add_alias(name, meaning, at);
            }
        }
        let section = if layout.is_leetcode() { Section::Legend } else { Section::Input };
        for (at, sentence) in prose.section(section) {
            names.add_named_lengths(sentence, at);
        }
        if layout.is_leetcode() {
            names.add_aliases_of_legend(prose);
        }
        names
    }

    fn is_free(&self, term: &Term) -> Option<String> {
        let name = term.plain_name().filter(|name| !["i", "j"].contains(name))?;
        let is_taken = self.aliases.iter().any(|(alias, _)| alias == name)
            || self.layout.fields().any(|field| field.name == name);
        (!is_taken).then(|| name.to_owned())
    }

    fn add_alias(&mut self, name: &Term, meaning: &Term, at: usize) {
        let (name, offset) = name.split_offset();
        let has_length =
            |meant: &Term| meant.quantities().iter().any(|id| self.layout.field(*id).is_none());
        if let Some(name) = self.is_free(&name)
            && let Some(meaning) = self.resolve(meaning, at).into_iter().next().filter(has_length)
        {
            self.aliases.push((name, meaning.plus(-offset)));
        }
    }

    /// "an array `nums` of length `n`", or "of `n` integers"
    fn add_named_lengths(&mut self, sentence: &Sentence, at: usize) {
        let mut lists: &[Term] = &[];
        for phrase in &sentence.phrases {
            if !phrase.names.is_empty() {
                lists = &phrase.names;
            }
            let is_length = phrase.meaning == Meaning::Equal && sentence.says(Meaning::Length);
            if is_length || phrase.meaning.is_of_layout() {
                for (list, name) in lists.iter().filter_map(Term::reference).zip(&phrase.values) {
                    self.add_alias(name, &Term::Length(list.clone()), at);
                }
            }
        }
    }

    /// "an `m x n` matrix `grid`"
    fn add_aliases_of_legend(&mut self, prose: &Prose) {
        for (at, sentence) in prose.section(Section::Legend) {
            let Some(found) = regex!(r"`(\w) ?[x×*] ?(\w)`").captures(&sentence.text) else {
                continue;
            };
            let Some(matrix) =
                self.layout.fields().find(|field| self.layout.lists_around(field.id).len() == 2)
            else {
                continue;
            };
            for (name, subscripts) in [(&found[1], vec![]), (&found[2], vec![Term::named("i")])] {
                let length = Term::Length(Reference { name: matrix.name.clone(), subscripts });
                self.add_alias(&Term::named(name), &length, at);
            }
        }
        // Where there is one list, an `n` that nothing defines is its length.
        let outermost =
            |id: &Id| self.layout.quantities[*id].scope.is_empty() && self.is_length(*id);
        let lengths: Vec<_> = (0..self.layout.quantities.len()).filter(outermost).collect();
        if let ([only], Some(name)) = (&lengths[..], self.is_free(&Term::named("n"))) {
            self.aliases.push((name, Term::Quantity(*only)));
        }
    }

    pub fn length_names(&self) -> Vec<(String, Id)> {
        let plain = |(name, meaning): &(String, Term)| Some((name.clone(), meaning.quantity()?));
        self.aliases.iter().filter_map(plain).collect()
    }

    fn is_length(&self, id: Id) -> bool {
        match self.layout.quantities[id].kind {
            QuantityKind::ListLength { .. } => true,
            QuantityKind::TextLength => self.is_text(id + 1),
            _ => false,
        }
    }

    pub fn is_text(&self, id: Id) -> bool {
        self.observed.seen[id].is_text
    }

    /// Where a name is used twice, a sentence means the one that came last before it.
    pub fn values(&self, reference: &Reference, takes_lists: bool, at: usize) -> Vec<Id> {
        let mut ids = self.layout.named(reference, takes_lists);
        let place = |id: &Id| self.layout.field(*id).map_or(0, |field| field.sentence);
        let is_one_name = |a: &Id, b: &Id| {
            self.layout.field(*a).map(|field| &field.suffix)
                == self.layout.field(*b).map(|field| &field.suffix)
        };
        let all = ids.clone();
        ids.retain(|id| {
            let is_nearer =
                |other: &Id| place(other) <= at && (place(other) > place(id) || place(id) > at);
            !all.iter().any(|other| is_one_name(id, other) && is_nearer(other))
        });
        ids
    }

    /// The length of a string, or of the letters that a list is made of.
    pub fn text_length(&self, id: Id) -> Term {
        match self.layout.list_around(id).filter(|list| self.observed.seen[*list].is_joined) {
            Some(list) => self.layout.length_of(list),
            None => Term::Quantity(id - 1),
        }
    }

    fn lengths(&self, reference: &Reference, at: usize) -> Vec<Term> {
        let mut lengths = Vec::new();
        for id in self.values(reference, true, at) {
            let lists = self.layout.lists_around(id);
            let is_column = !self.layout.is_item(id)
                && self.layout.field(id).is_some_and(|field| field.alias.is_some());
            let is_by_own_name = self.layout.field(id).is_some_and(|field| {
                field.name == reference.name
                    && field.alias.as_ref().is_none_or(|(whole, _)| *whole != field.name)
            });
            let depth = reference.subscripts.len();
            let length = if self.layout.is_leetcode()
                && depth < lists.len()
                && !(is_column && is_by_own_name)
            {
                self.layout.length_of(lists[depth])
            } else if is_column && depth == lists.len() && !is_by_own_name {
                let is_sibling = |field: &&Field| {
                    field.alias.as_ref().is_some_and(|(name, _)| *name == reference.name)
                };
                Term::Number(self.layout.fields().filter(is_sibling).count() as i128)
            } else if self.is_text(id) {
                self.text_length(id)
            } else {
                continue;
            };
            if !lengths.contains(&length) {
                lengths.push(length);
            }
        }
        lengths
    }

    /// What a name, a length or a total means. It is several things for a name like `x_i`, where
    /// there are an `x_1` and an `x_2`.
    fn meanings(&self, term: &Term, at: usize) -> Vec<Term> {
        match term {
            Term::Length(reference) => self.lengths(reference, at),
            Term::Call(Function::Abs, inner) => match &inner[..] {
                [Term::Variable(reference)] if !self.layout.is_leetcode() => {
                    self.lengths(reference, at)
                }
                _ => Vec::new(),
            },
            Term::Call(function @ (Function::Sum | Function::Min | Function::Max), inner)
                if inner.len() == 1 =>
            {
                let items = inner[0].reference().map(|array| self.values(array, true, at));
                let items = items.into_iter().flatten().filter(|id| self.layout.is_item(*id));
                items.map(|id| Term::OfArray(*function, id)).collect()
            }
            Term::Variable(reference) => {
                let alias =
                    self.aliases.iter().find(|(name, _)| Some(name.as_str()) == term.plain_name());
                match alias {
                    Some((_, meaning)) => vec![meaning.clone()],
                    None => {
                        self.values(reference, false, at).into_iter().map(Term::Quantity).collect()
                    }
                }
            }
            _ => Vec::new(),
        }
    }

    /// Each thing that a term may mean.
    pub fn resolve(&self, term: &Term, at: usize) -> Vec<Term> {
        self.resolve_with(term, at, &|_| None)
    }

    /// `index` gives the list that a letter like `i` counts, if it counts one.
    pub fn resolve_with(
        &self,
        term: &Term,
        at: usize,
        index: &dyn Fn(&str) -> Option<Id>,
    ) -> Vec<Term> {
        /// No statement has more values with one name.
        const MOST_MEANINGS: usize = 12;
        let mut resolved = Vec::new();
        for choice in 0..MOST_MEANINGS {
            let resolve = |part: &Term| match &self.meanings(part, at)[..] {
                [] => part.plain_name().and_then(index).map(Term::Index),
                meanings => Some(meanings[choice.min(meanings.len() - 1)].clone()),
            };
            match term.resolved(&resolve) {
                Some(meant) if !resolved.contains(&meant) => resolved.push(meant),
                _ => break,
            }
        }
        resolved
    }

    /// Whether an input can have both of these at once, which it cannot from two kinds of query.
    pub fn are_together(&self, a: &Term, b: &Term) -> bool {
        let options = |meant: &Term| -> Vec<Id> {
            let scopes = meant
                .quantities()
                .into_iter()
                .flat_map(|id| self.layout.quantities[id].scope.clone());
            scopes
                .filter(|id| matches!(self.layout.quantities[*id].kind, QuantityKind::Option))
                .collect()
        };
        let all = [options(a), options(b)].concat();
        all.iter().all(|option| *option == all[0])
    }
}
