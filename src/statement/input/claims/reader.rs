//! Goes through a sentence's phrases. Some say what it is about, and the others what holds for that.

use super::facts::{Fact, Sign};
use super::names::Names;
use crate::statement::input::layout::{Field, Layout, Part};
use crate::statement::prose::{Id, Meaning, Phrase, Sentence, Term, regex};

pub struct SentenceReader<'a> {
    pub names: &'a Names<'a>,
    pub layout: &'a Layout,
    pub sentence: &'a Sentence,
    pub at: usize,
    pub subject: Subject,
}

#[derive(Default)]
pub struct Subject {
    /// As the sentence has them. With none, it means values by their place in the statement.
    pub terms: Vec<Term>,
    /// The phrase that brought it in.
    pub phrase: Option<Phrase>,
    /// `Length` or `Absolute`, where the sentence is about that.
    pub measure: Option<Meaning>,
    pub is_summed: bool,
    /// Free text has come since, so that a bound may be of something in that.
    pub is_explained: bool,
}

impl Subject {
    pub fn is(&self, meaning: Meaning) -> bool {
        self.phrase.as_ref().is_some_and(|phrase| phrase.meaning == meaning)
    }
}

impl SentenceReader<'_> {
    /// `None` for a phrase that is not understood, or that fits none of the input's values.
    pub fn facts_in(&mut self, phrase: &Phrase) -> Option<Vec<Fact>> {
        use Meaning::*;
        let item = phrase.values.first().and_then(Term::reference);
        let names_item = item.is_some_and(|it| !it.subscripts.is_empty());
        match phrase.meaning {
            meaning if meaning.is_line() => self.subject = Subject::default(),
            meaning if meaning.is_subject() => return self.take_subject(phrase),
            Length | Absolute => self.subject.measure = Some(phrase.meaning),
            Sum => self.subject.is_summed = true,
            LooseGloss if self.introduced().any(|it| self.is_many(it)) => return None,
            Gloss | LooseGloss | Definition => self.subject.is_explained = true,
            Permission | Harmless | Guarantee | Assumption | Subtask => {}
            // "the i-th of which is a_i" only names them.
            Equal if self.subject.is_explained && names_item => {}
            meaning if meaning.is_bound() && self.subject.is_explained => return None,
            _ => return self.said_of_subject(phrase),
        }
        Some(Vec::new())
    }

    fn said_of_subject(&mut self, phrase: &Phrase) -> Option<Vec<Fact>> {
        use Meaning::*;
        match phrase.meaning {
            Compare => self.all_of(&phrase.chains),
            EitherOr => self.either_or(phrase),
            SomeItem => self.of_some_item(phrase),
            Where => phrase.chains.iter().all(|it| self.is_about_indexes(it)).then(Vec::new),
            AtMost | Below | AtLeast | Above | Equal | Unequal => self.bounded(phrase),
            Between => self.between(&phrase.values),
            OneOf => self.one_of(&self.subjects(&|_| true)?, &phrase.values),
            Even | Odd | Multiple => self.divisible(phrase.values.first(), phrase.meaning == Odd),
            Prime | Coprime => self.primes(phrase.meaning),
            Decimals => self.decimals(phrase.values.first()?),
            SameLength => self.same_lengths(),
            Letters | LetterRange | First => self.alphabet(phrase),
            Unpadded => self.unpadded(),
            Once | Containing | Starting | Ending | Balanced | Symmetric | Diagonal | Search => {
                self.modified(phrase.meaning, &phrase.values)
            }
            DistinctLetters => self.modified(Distinct, &[]),
            Distinct => self.distinct(phrase),
            Permutation => self.permutation(phrase),
            Sorted | Increasing | Descending | Decreasing => self.order(phrase.meaning),
            NeedsKind => self.needed_kind(phrase),
            Tree | Connected | Acyclic | NoLoops | NoRepeats | Directed => {
                Some(vec![Fact::Graph(phrase.meaning)])
            }
            _ => None,
        }
    }

    fn take_subject(&mut self, phrase: &Phrase) -> Option<Vec<Fact>> {
        // In "S is a string", the second noun only says what the subject is.
        let is_predicate = phrase.names.is_empty()
            && phrase.meaning.is_of_layout()
            && self.subject.phrase.is_some()
            && !self.unnamed_here().iter().any(|id| self.layout.is_item(*id));
        let is_next_of_several = !phrase.is_first && self.subject.is(Meaning::Named);
        if is_predicate {
            self.subject.measure = None;
        } else if !is_next_of_several || phrase.meaning != Meaning::Named {
            self.subject = Subject { phrase: Some(phrase.clone()), ..Subject::default() };
        }
        self.subject.terms.extend(Term::as_families(&phrase.names));

        match (phrase.meaning, &phrase.values[..]) {
            (Meaning::Characters, [count]) if phrase.names.len() < 2 => {
                let count = self.meaning(count)?;
                let texts = self.subjects(&|id| self.is_text(id)).unwrap_or_default();
                let lengths = texts.into_iter().map(|id| self.names.text_length(id));
                let equal = |length| Fact::compare(length, Sign::Equal, count.clone());
                Some(lengths.filter(|length| *length != count).map(equal).collect())
            }
            // "all 2n numbers" are more than one list has.
            (Meaning::Latest, [count]) => {
                let list = self.layout.list_around(self.subjects(&|id| self.is_listed(id))?[0])?;
                (self.layout.length_of(list) == self.meaning(count)?).then(Vec::new)
            }
            _ => Some(Vec::new()),
        }
    }

    /// The values that this sentence brings in and calls by no name.
    fn unnamed_here(&self) -> Vec<Id> {
        let named = self.sentence.phrases.iter().flat_map(|phrase| &phrase.names);
        let named: Vec<_> = named.flat_map(Term::references).map(|each| &each.name).collect();
        self.introduced()
            .filter(|field| !named.contains(&&field.name))
            .map(|field| field.id)
            .collect()
    }

    pub fn introduced(&self) -> impl Iterator<Item = &Field> {
        self.layout.fields().filter(|field| field.sentence == self.at)
    }

    /// Those of the subject's values that suit. It is `None` if there are none.
    pub fn subjects(&self, suits: &dyn Fn(Id) -> bool) -> Option<Vec<Id>> {
        let mut ids = Vec::new();
        for term in &self.subject.terms {
            let is_whole = term.reference().is_none_or(|each| !each.has_number_as_subscript());
            for reference in term.references() {
                let meant = self.names.values(reference, is_whole, self.at);
                ids.extend((!meant.is_empty()).then_some(meant)?);
            }
        }
        if self.subject.terms.is_empty() {
            ids = self.meant_by_place(suits);
        }
        ids.retain(|id| suits(*id));
        ids.sort();
        ids.dedup();
        (!ids.is_empty()).then_some(ids)
    }

    fn meant_by_place(&self, suits: &dyn Fn(Id) -> bool) -> Vec<Id> {
        let mut fields: Vec<_> = self.layout.fields().filter(|field| suits(field.id)).collect();
        let shares_noun = |field: &&Field| {
            let noun = self.subject.phrase.as_ref().and_then(|phrase| phrase.noun());
            let own = field.sentence.saturating_sub(1)..(field.sentence + 2).min(self.at);
            let near = self.names.prose.sentences.get(own).unwrap_or_default();
            noun.is_some_and(|noun| {
                ["point", "position", "coordinat"].contains(&noun)
                    || field.name.to_lowercase().contains(noun)
                    || !self.layout.is_leetcode() && near.iter().any(|it| it.words.contains(noun))
            })
        };
        // "Their lengths" and "both arrays" cannot be about the last one alone.
        let words = self.subject.phrase.as_ref().map_or(&self.sentence.words, |it| &it.words);
        let is_last_text =
            fields.last().is_some_and(|last| self.is_text(last.id) && !self.is_listed(last.id));
        let is_plural = is_last_text && regex!(" (their|strings|lines|words) ").is_match(words)
            || regex!(" (both|each (array|sequence|list)|arrays|sequences|lists) ").is_match(words);
        if self.subject.is(Meaning::Everything) || is_plural && self.introduced().next().is_none() {
            if fields.iter().any(|field| self.is_many(field)) {
                fields.retain(|field| self.is_many(field));
            }
            return fields.iter().map(|field| field.id).collect();
        }
        // "All cards differ" is about the lines that speak of cards.
        if self.subject.is(Meaning::Things) {
            fields.retain(shares_noun);
        }
        let is_new = self.subject.phrase.as_ref().is_some_and(|it| it.meaning.is_of_layout());
        let earlier = fields.iter().map(|field| field.sentence).filter(|at| *at <= self.at);
        let own = (is_new && self.introduced().next().is_some()).then_some(self.at);
        let latest = own.or(earlier.max());
        fields.retain(|field| latest.is_none_or(|latest| field.sentence == latest));
        // In "k, and then k integers that are each 0 or 1", k only counts.
        let unnamed = self.unnamed_here();
        if fields.iter().any(|field| unnamed.contains(&field.id)) {
            fields.retain(|field| unnamed.contains(&field.id));
        }
        fields.iter().map(|field| field.id).collect()
    }

    fn is_many(&self, field: &Field) -> bool {
        self.is_text(field.id) || self.is_listed(field.id)
    }

    pub fn is_text(&self, id: Id) -> bool {
        self.names.is_text(id)
    }

    /// The last of the things that a term may mean here.
    pub fn meaning(&self, term: &Term) -> Option<Term> {
        self.names.resolve(term, self.at).pop()
    }

    /// Whether one test has many of it.
    pub fn is_listed(&self, id: Id) -> bool {
        let is_test = |list| {
            matches!(self.layout.root.children(), [_, Part::List(tests)]
                if tests.id == list && matches!(tests.item, Part::Block(_)))
        };
        self.layout.list_around(id).is_some_and(|list| !is_test(list))
    }
}
