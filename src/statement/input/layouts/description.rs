//! The way of Codeforces and most others to give a shape: a sentence for each line.

use super::{format, queries};
use crate::statement::input::layout::{Field, Part};
use crate::statement::prose::{Meaning, Phrase, Prose, Relation, Section, Sentence, Term, regex};

pub fn reading(prose: &Prose) -> Option<Vec<Part>> {
    let mut description = Description { prose, lines: Vec::new(), row: None, count: None, at: 0 };
    for (at, sentence) in prose.section(Section::Input) {
        description.at = at;
        description.read(sentence);
    }
    description.end_undescribed_lines();
    (!description.lines.is_empty()).then_some(description.lines)
}

struct Description<'a> {
    prose: &'a Prose,
    lines: Vec<Part>,
    /// The line that is being described, and whether it is surely a new one.
    row: Option<(Vec<Part>, bool)>,
    /// The number of lines that were announced but not yet described, and the sentence.
    count: Option<(Term, usize)>,
    /// The current sentence.
    at: usize,
}

impl Description<'_> {
    fn read(&mut self, sentence: &Sentence) {
        // After a gloss or an unknown word, a name may only be mentioned.
        let mut is_explaining = false;
        for (place, phrase) in sentence.phrases.iter().enumerate() {
            let is_empty = self.is_row_empty();
            match phrase.meaning {
                meaning if meaning.is_line() => {
                    self.start_row(phrase);
                    is_explaining = false;
                }
                Meaning::Gloss | Meaning::LooseGloss | Meaning::Definition | Meaning::Unknown => {
                    is_explaining |= !is_empty
                }
                Meaning::Guarantee => self.end_row(),
                Meaning::Harmless if phrase.words.ends_with(" followed by ") => {
                    is_explaining = false
                }
                Meaning::Numbers | Meaning::Strings | Meaning::Characters | Meaning::Named => {
                    if phrase.meaning != Meaning::Named
                        && (self.lines.is_empty() || self.count.is_some())
                    {
                        self.row.get_or_insert_default();
                    }
                    is_explaining |=
                        !is_empty && regex!("^[ ),]*(—|:|the) ").is_match(&phrase.words);
                    self.add_values(phrase, &sentence.phrases[place..], is_explaining);
                }
                Meaning::Permutation if is_empty && self.row.is_some() => {
                    let values = phrase.values.last().cloned().into_iter().collect();
                    let array = Phrase { values, ..phrase.clone() };
                    self.add_values(&array, &sentence.phrases[place..], false);
                }
                Meaning::Letters if is_empty && self.row.is_some() => {
                    self.add(self.value("s", "", true));
                }
                Meaning::Compare if is_empty || is_explaining => {
                    for name in self.new_names_in(&sentence.phrases[place..=place]) {
                        self.add(self.value(&name, "", false));
                    }
                }
                _ => {}
            }
        }
        // The sentence after "The next line is a query" may say what that line holds.
        if !self.is_row_empty() || self.count.is_some() {
            self.end_row();
        }
    }

    fn start_row(&mut self, phrase: &Phrase) {
        self.end_row();
        let count = phrase.values.first().filter(|_| phrase.meaning == Meaning::Lines);
        if phrase.meaning != Meaning::Row && self.count.as_ref().map(|(own, _)| own) != count {
            self.end_undescribed_lines();
        }
        if let Some(count) = count {
            self.count = Some((count.clone(), self.at));
        }
        self.row = Some((Vec::new(), phrase.meaning != Meaning::Row));
    }

    fn end_row(&mut self) {
        let Some((values, is_new_line)) = self.row.take().filter(|row| !row.0.is_empty()) else {
            return;
        };
        let has_new_name =
            values.iter().flat_map(Part::fields).any(|it| !self.is_declared(&it.name));
        let width = values.len();
        let row = Part::Row(values);
        if let Some((count, _)) = self.count.take() {
            // The row may only be the start of the first of several kinds of query.
            let is_longer = |form: &Part| form.children().len() >= width;
            let speaks_of_kinds = regex!(" (types?|kinds?|formats?|forms?|either) ")
                .is_match(&self.prose.sentences[self.at].words);
            let kinds = speaks_of_kinds.then(|| queries::choice(self.prose)).flatten();
            let item = kinds.filter(|kinds| kinds.children().iter().any(is_longer));
            self.lines.push(Part::list(Some(count), 1, item.unwrap_or(row)));
        } else if let Some(Part::List(rows)) = self.lines.last_mut().filter(|_| !is_new_line)
            && let [Part::List(unnamed)] = rows.item.children()
            && unnamed.length == Some(Term::Number(width as i128))
        {
            // After "each line has two integers", the next sentence may give them names.
            rows.item = row;
        } else if is_new_line || has_new_name {
            self.lines.push(row);
        }
    }

    /// Lines that were never described are queries, or else one word each.
    fn end_undescribed_lines(&mut self) {
        let Some((count, at)) = self.count.take() else { return };
        let are_tests = self.lines.len() == 1
            && regex!(" (test|cases|sets)").is_match(&self.prose.sentences[at].words);
        if !are_tests {
            let item = queries::choice(self.prose).unwrap_or(Part::Row(vec![Part::named("s", at)]));
            self.lines.push(Part::list(Some(count), 1, item));
        }
    }

    /// `rest` is the sentence from this phrase on.
    fn add_values(&mut self, phrase: &Phrase, rest: &[Phrase], is_explaining: bool) {
        let are_digits = phrase.words.contains(" digits ") && phrase.names.contains(&Term::Dots);
        let is_text =
            matches!(phrase.meaning, Meaning::Strings | Meaning::Characters) && !are_digits;
        let names = match &phrase.names[..] {
            [Term::Tuple(inner)] => inner,
            names => names,
        };
        let count = phrase.values.first().filter(|count| **count != Term::Number(1));
        let mut bounded = self.new_names_in(rest);
        // In "a string of length n", the bounds are not those of the string.
        bounded.retain(|name| !rest.iter().any(|it| it.values == [Term::named(name)] && is_text));
        let is_each_named = |count: &Term| {
            let names_more = bounded
                .iter()
                .any(|name| names.iter().flat_map(Term::references).all(|it| it.name != *name));
            let is_followed = rest.get(1).is_some_and(|next| next.meaning == Meaning::Named);
            matches!(count, Term::Number(_)) && (names_more || is_followed) || names.len() > 1
        };
        if !names.is_empty()
            && count.is_none_or(|count| names.contains(&Term::Dots) || is_each_named(count))
        {
            let is_mentioned = is_explaining && !is_text
                || phrase.meaning == Meaning::Named
                    && (!self.is_row_empty()
                        || names[0].plain_name().is_some_and(|name| self.is_declared(name))
                            && self.count.is_none());
            return self.add_named(names, count, is_text, is_mentioned);
        }
        let last = self.row.as_ref().and_then(|(values, _)| values.last()?.fields().pop());
        // "a string s of n letters" has named its value already.
        if names.is_empty() && (is_explaining || last.is_some_and(|last| last.is_text && is_text)) {
            return;
        }
        let is_plural = phrase.meaning == Meaning::Numbers
            && regex!("(integer|number)s ").is_match(&phrase.words)
            && !(bounded.is_empty() && regex!(" (sequence|array) ").is_match(&phrase.words));
        if names.is_empty()
            && count.map_or(is_plural, |count| *count == Term::Number(bounded.len() as i128))
        {
            return bounded.iter().for_each(|name| self.add(self.value(name, "", is_text)));
        }
        let own = names.iter().flat_map(Term::references).next().map(|each| each.name.clone());
        let name = own.or(bounded.first().cloned()).or_else(|| self.name_in_next_sentence());
        let value =
            self.value(name.as_deref().unwrap_or(if is_text { "s" } else { "a" }), "", is_text);
        self.add(if count.is_some() { Part::list(count.cloned(), 1, value) } else { value });
    }

    /// A name that may only be mentioned counts if it is new, and has bounds or dots.
    fn add_named(
        &mut self,
        names: &[Term],
        count: Option<&Term>,
        is_text: bool,
        is_mentioned: bool,
    ) {
        let is_sibling = |a: &Term, b: &Term| match (a.reference(), b.reference()) {
            (Some(a), Some(b)) => a.name == b.name,
            _ => *a == Term::Dots || *b == Term::Dots,
        };
        let bounded: Vec<_> = self.prose.sentences[self.at].compared().map(|it| &it.name).collect();
        for siblings in names.chunk_by(is_sibling) {
            let Some(first) = siblings.iter().find_map(Term::reference) else { continue };
            if let Some(dots) = siblings.iter().rposition(|term| *term == Term::Dots) {
                // In "a_1, …, a_n, a_i is", the last name starts an explanation.
                let array = siblings.get(..dots + 2).and_then(format::array);
                if let Some(Part::List(array)) =
                    array.filter(|_| !is_mentioned || !self.is_declared(&first.name))
                {
                    // The count is plainer than a last subscript like that of `f_{ik_i}`.
                    let length = count.cloned().or(array.length);
                    self.add(Part::list(length, array.first, self.value(&first.name, "", is_text)));
                }
            } else if !is_mentioned
                || bounded.contains(&&first.name) && !self.is_declared(&first.name)
            {
                for reference in siblings.iter().filter_map(Term::reference) {
                    self.add(self.value(&reference.name, &reference.fixed_suffix(), is_text));
                }
            }
        }
    }

    fn value(&self, name: &str, suffix: &str, is_text: bool) -> Part {
        let (name, suffix) = (name.to_owned(), suffix.to_owned());
        Part::Value(Field { name, suffix, sentence: self.at, is_text, ..Field::default() })
    }

    /// A row has each name once.
    fn add(&mut self, part: Part) {
        let Some((values, _)) = &mut self.row else { return };
        let new = part.fields()[0];
        let is_same = |old: &Field| {
            old.name == new.name && (old.suffix == new.suffix || old.suffix.is_empty())
        };
        if !values.iter().flat_map(Part::fields).any(is_same) {
            values.push(part);
        }
    }

    fn is_row_empty(&self) -> bool {
        self.row.as_ref().is_none_or(|(values, _)| values.is_empty())
    }

    /// An index counts as declared.
    fn is_declared(&self, name: &str) -> bool {
        ["i", "j"].contains(&name)
            || self.lines.iter().flat_map(Part::fields).any(|it| it.name == name)
    }

    /// The names that these phrases give bounds to, and that no value has yet.
    fn new_names_in(&self, phrases: &[Phrase]) -> Vec<String> {
        let in_row: Vec<_> =
            self.row.iter().flat_map(|row| &row.0).flat_map(Part::fields).collect();
        let chains = phrases.iter().flat_map(|phrase| &phrase.chains);
        let chains = chains.filter(|chain| chain.relations != [Relation::Equal]);
        let mut names = Vec::new();
        for name in
            chains.flat_map(|chain| chain.terms()).flat_map(Term::references).map(|it| &it.name)
        {
            let is_known = self.is_declared(name) || in_row.iter().any(|field| field.name == *name);
            if !is_known && !names.contains(name) {
                names.push(name.clone());
            }
        }
        names
    }

    /// An array may get its name later, from words like "the i-th of them is b_i".
    fn name_in_next_sentence(&self) -> Option<String> {
        let is_about_items = |next: &&Sentence| !next.phrases.iter().any(|it| it.meaning.is_line());
        let next = self.prose.sentences.get(self.at + 1).filter(is_about_items);
        let sentences = [&self.prose.sentences[self.at]].into_iter().chain(next);
        let mut references = sentences
            .flat_map(|each| each.listed().filter_map(Term::reference).chain(each.compared()));
        let item =
            references.find(|each| !each.subscripts.is_empty() && !self.is_declared(&each.name));
        item.map(|each| each.name.clone())
    }
}
