//! What a sentence says in words of numbers: their bounds, signs, divisors and totals.

use super::clause::{Clause, Weight};
use super::facts::{Fact, Sign};
use crate::statement::prose::{Function, Id, Operator, Term, regex};

impl Clause<'_> {
    pub(super) fn take_totals(&mut self) {
        // "Σn" is a formula, where "the sum of n" is words.
        let with_sign = regex!(r" (@\d+)(?: [a-z]+)* atmost (@\d+) ");
        if let Some(found) = with_sign.captures(&self.words)
            && let [Term::Call(Function::Sum, terms)] = self.sentence.list(&found[1])
            && let [limit] = self.sentence.list(&found[2])
        {
            self.take(with_sign);
            self.add(self.totals(terms, limit, Sign::AtMost));
        }
        let pattern = regex!(
            r" (?:sums?|total)(?: of)?((?: (?:[a-z'-]+|@\d+|,|\(|\)))*?) (atmost|below",
            r"|equals) (@\d+) "
        );
        while let Some(found) = self.take(pattern) {
            let lists = found[1].split(' ').filter(|word| word.starts_with('@')).take(2);
            let mut terms: Vec<_> =
                lists.flat_map(|word| self.sentence.list(word)).cloned().collect();
            // "The sum of a equals that of b, and is at most 9" says more than the limit.
            self.has_failed |= found[1].contains(" equals ");
            // In "the sum of n over all t tests", t is not summed.
            terms.retain(|term| {
                !term.plain_name().is_some_and(|name| name.eq_ignore_ascii_case("t"))
                    || regex!("length").is_match(&found[1])
            });
            if terms.is_empty() {
                terms = self
                    .counted_by_words(&found[1])
                    .map_or_else(|| self.summed_by_words(&found[1]), |term| vec![term]);
            }
            let sign = match found[2].as_str() {
                "atmost" => Sign::AtMost,
                "below" => Sign::Less,
                _ => Sign::Equal,
            };
            let limit = self.sentence.list(&found[3]).first();
            self.add(limit.and_then(|limit| self.totals(&terms, limit, sign)));
        }
    }

    /// "the total length of all strings"
    fn summed_by_words(&self, words: &str) -> Vec<Term> {
        let texts = self.layout.fields().filter(|field| self.is_text(field.id));
        let terms: Vec<_> = texts.map(|field| Term::named(&field.name)).collect();
        let layout = self.layout;
        let arrays: Vec<_> = layout.fields().filter(|field| layout.is_item(field.id)).collect();
        match &terms[..] {
            [] if arrays.len() == 1 && regex!("length|size").is_match(words) => {
                vec![Term::named(&arrays[0].name)]
            }
            _ if !regex!("length|characters|letters").is_match(words) => Vec::new(),
            [a, b] if self.layout.fields().count() <= 3 => {
                let length = |term: &Term| Term::Call(Function::Abs, vec![term.clone()]);
                vec![length(a).with(Operator::Add, length(b))]
            }
            [_] => terms,
            _ => Vec::new(),
        }
    }

    /// "The number of nodes in the tree is in the range [1, 100]."
    pub(super) fn take_node_count(&mut self) {
        if !regex!(" number of nodes ").is_match(&self.words) || !self.layout.is_leetcode {
            return;
        }
        let layout = self.layout;
        let nodes = layout
            .fields()
            .filter(|field| field.alias.as_ref().is_some_and(|(name, _)| name == "Node.val"));
        let lengths: Vec<_> =
            nodes.filter_map(|field| layout.list_around(field.id)).map(Term::Quantity).collect();
        if let Some(bounds) = self.take_bounds() {
            self.add(self.bounded(&lengths, &bounds));
        }
    }

    /// The bounds that come next in the words, each with its sign and whether it is an upper one.
    pub(super) fn take_bounds(&mut self) -> Option<Vec<(Term, Sign, bool)>> {
        let both = regex!(
            r" (?:between|from|(?:in|within)(?: the)?(?: inclusive)? range(?: of| from)?",
            r"|in) (@\d+)(?: (?:to|through|and) (@\d+))? "
        );
        let has_two = |found: &regex_lite::Captures| {
            found.get(2).is_some() || self.sentence.list(&found[1]).len() == 2
        };
        if both.captures(&self.words).is_some_and(|found| {
            has_two(&found) && !found[0].starts_with(" in @")
                || matches!(self.sentence.list(&found[1]), [Term::Tuple(_)])
        }) {
            let found = self.take(both)?;
            let ends = [self.sentence.list(&found[1]), self.sentence.list(&found[2])].concat();
            let ends = if let [Term::Tuple(ends)] = &ends[..] { ends } else { &ends };
            let [low, high] = &ends[..] else { return Some(Vec::new()) };
            return Some(vec![
                (low.clone(), Sign::AtMost, false),
                (high.clone(), Sign::AtMost, true),
            ]);
        }
        let mut bounds = Vec::new();
        while let Some(found) = self.take(regex!(r" (atmost|below|atleast|above) (@\d+|one) ")) {
            let limit = self.sentence.list(&found[2]).first().cloned().unwrap_or(Term::Number(1));
            let sign = if found[1].starts_with("at") { Sign::AtMost } else { Sign::Less };
            bounds.push((limit, sign, ["atmost", "below"].contains(&found[1].as_str())));
        }
        (!bounds.is_empty()).then_some(bounds)
    }

    pub(super) fn bounded(
        &self,
        subjects: &[Term],
        bounds: &[(Term, Sign, bool)],
    ) -> Option<Vec<Fact>> {
        let mut facts = Vec::new();
        for (limit, sign, is_upper) in bounds {
            let limit = self.meaning(limit)?;
            for subject in subjects.iter().filter(|subject| **subject != limit) {
                let [left, right] = if *is_upper { [subject, &limit] } else { [&limit, subject] };
                facts.push(Fact::compare(left.clone(), *sign, right.clone()));
            }
        }
        Some(facts)
    }

    /// "is `AB`, `AC` or `BC`", and "is either 0 or 1".
    pub(super) fn take_values(&mut self) {
        let pattern = regex!(
            r"( @\d+)?(?: is| are| will be)? (?:is|are|be|either|equals|one of(?: the)?",
            r"(?: following)?|consists? (?:only )?of(?: only)?|contains? only)(?: :)? (@\d+) "
        );
        let Some(found) = pattern.captures(&self.words) else { return };
        let placeholder = found[2].to_owned();
        let named = found.get(1).map_or(&[][..], |name| self.sentence.list(name.as_str()));
        let references = named.iter().filter_map(Term::reference);
        let named: Vec<_> = references.flat_map(|each| self.values_or_items(each)).collect();
        let values = self.sentence.list(&placeholder).to_vec();
        let are_numbers = values.iter().all(|term| matches!(term, Term::Number(_)));
        let are_texts = values.iter().all(|term| matches!(term, Term::Text(_)));
        let are_integers = values
            .iter()
            .all(|term| term.spelling().is_some_and(|text| text.parse::<i64>().is_ok()));
        if values.len() < 2 && self.weight != Weight::Constraint || !are_numbers && !are_texts {
            return;
        }
        self.forget(&placeholder);
        let suits = |id: Id| if self.is_text(id) { are_texts } else { are_integers };
        let mut subjects = if named.is_empty() { self.subjects(&suits) } else { named };
        subjects.retain(|id| suits(*id));
        self.add(
            self.one_of(&subjects, &values)
                .filter(|_| subjects.len() == 1 || self.weight == Weight::Constraint),
        );
    }

    pub(super) fn take_decimals(&mut self) {
        let pattern = regex!(
            r" (?:atmost |exactly |with )?(@\d+|one|two|three|four|five|six) (?:decimal )?",
            r"(?:digits?|places?|decimals?)(?: after the decimal point| in input)? "
        );
        let Some(found) = self.take(pattern) else { return };
        let stated =
            self.sentence.count(&found[1]).and_then(|count| count.spelling()?.parse().ok());
        let reals = self.subjects(&|id| self.seen[id].decimals > 0);
        let facts = |places| reals.into_iter().map(|id| Fact::Decimals(id, places)).collect();
        self.add(stated.map(facts));
    }

    pub(super) fn take_ranges(&mut self) {
        // In a description, "numbered from 1 to n" and the like only explain.
        let is_about_values = regex!(
            r"(integers?|numbers|values?|elements|positive|all of them|each of them|is|are)( ,| \(",
            r"| each| which| that| is| are| will be| and| @\d+| in the (?:table|matrix|array",
            r"|input))*",
            r" (between|from|in the range|atmost|below|atleast|above) "
        );
        if self.weight == Weight::Description && !is_about_values.is_match(&self.words)
            || regex!(" (number of|calls|numbered|indexed|products?) ").is_match(&self.words)
        {
            return;
        }
        let is_absolute =
            self.take(regex!(" (in|by) absolute value | absolute values? ")).is_some();
        let Some(mut bounds) = self.take_bounds() else { return };
        if is_absolute && let [(limit, sign, true)] = &bounds[..] {
            bounds.push((Term::Number(0).with(Operator::Subtract, limit.clone()), *sign, false));
        }
        // "They are positive integers" speaks of the last line. Other words only name values.
        let is_of_last_line =
            regex!("^ (they|each number|each of the numbers|all (the )?numbers) ")
                .is_match(&self.words);
        let is_count = |id: Id| {
            self.weight == Weight::Description
                && !is_of_last_line
                && self.layout.field(id).is_some_and(|field| field.sentence < self.at)
                && !self.is_listed(id)
        };
        let subjects: Vec<_> = self
            .subjects(&|id| !self.is_text(id) && !is_count(id))
            .into_iter()
            .map(Term::Quantity)
            .collect();
        self.add(self.bounded(&subjects, &bounds));
    }

    pub(super) fn take_signs(&mut self) {
        let is_said_of_them =
            regex!(r"^ (they|all (the )?numbers( @\d+)?) are ").is_match(&self.words);
        for (pattern, least) in
            [(regex!(" (non-?negative) "), 0), (regex!(" (positive|natural) "), 1)]
        {
            if self.take(pattern).is_some() {
                let subjects = self.subjects(&|id| {
                    !self.is_text(id) && self.seen[id].span.is_some_and(|(low, _)| low >= least)
                });
                let is_here = |id: &Id| {
                    self.weight == Weight::Constraint || is_said_of_them || self.introduces(*id)
                };
                let subjects: Vec<_> =
                    subjects.into_iter().filter(is_here).map(Term::Quantity).collect();
                self.facts.extend(
                    self.bounded(&subjects, &[(Term::Number(least), Sign::AtMost, false)])
                        .into_iter()
                        .flatten(),
                );
            }
        }
    }

    /// "p is a prime", and "a and b are coprime".
    pub(super) fn take_primes(&mut self) {
        let pattern = regex!(
            r" (@\d+) (?:is|are|will be)(?: an?)? (prime|co-?prime|relatively prime)(?: numbers?)? "
        );
        let Some(found) = self.take(pattern) else { return };
        let meaning = |term: &Term| self.meaning(term);
        let subjects: Option<Vec<_>> = self.sentence.list(&found[1]).iter().map(meaning).collect();
        self.add(subjects.and_then(|subjects| match found[2].as_str() {
            "prime" => subjects.iter().map(|each| each.quantity().map(Fact::Prime)).collect(),
            _ if subjects.len() == 2 => Some(vec![Fact::compare(
                Term::Call(Function::Gcd, subjects),
                Sign::Equal,
                Term::Number(1),
            )]),
            _ => None,
        }));
    }

    /// "the number of monsters" is the value that an earlier sentence explains so.
    fn counted_by_words(&self, words: &str) -> Option<Term> {
        let counted = regex!(r"^ (?:the )?(number of \w+)").captures(words)?.get(1)?.as_str();
        let fields: Vec<_> = self.layout.fields().collect();
        let mut lines = fields.chunk_by(|a, b| a.sentence == b.sentence);
        lines.find_map(|line| {
            let words = &self.names.prose.sentences.get(line[0].sentence)?.words;
            let counts: Vec<_> = regex!(r"number of \w+").find_iter(words).collect();
            let place = counts.iter().position(|each| each.as_str() == counted)?;
            (counts.len() == line.len()).then(|| Term::named(&line[place].name))
        })
    }

    /// "n is even", "an odd integer n", and "a multiple of 3".
    pub(super) fn take_divisors(&mut self) {
        let after = regex!(
            r" (@\d+) (?:is|are|will be)(?: an?)? (even|odd|(?:divisible by|multiple of) (@\d+)) "
        );
        let before = regex!(r" (even|odd) (?:positive )?(?:integer |number )+(@\d+) ");
        let (subject, kind, divisor) = if let Some(found) = self.take(after) {
            (found[1].clone(), found[2].clone(), self.sentence.list(&found[3]).first().cloned())
        } else if let Some(found) = self.take(before) {
            (found[2].clone(), found[1].clone(), None)
        } else {
            return;
        };
        // In "the length of s is even", the name is not the subject.
        let is_of_other = regex!(" of ", r"(\w+ )?$");
        let start = self.sentence.words.split(&format!("{subject} ")).next().unwrap_or_default();
        let is_length = start.ends_with(" length of ");
        let fact = |term: &Term| {
            let term =
                if is_length { Term::Length(term.reference()?.clone()) } else { term.clone() };
            let left = self.meaning(&term)?;
            let divisor = self.names.resolve(&divisor.clone().unwrap_or(Term::Number(2)), self.at);
            let is_text = |id: &Id| self.is_text(*id);
            let is_clear = is_length || !is_of_other.is_match(start);
            (is_clear && !left.quantities().iter().any(is_text)).then_some(())?;
            let right = Term::Number(i128::from(kind == "odd"));
            let left = left.with(Operator::Remainder, divisor.into_iter().next()?);
            Some(Fact::compare(left, Sign::Equal, right))
        };
        self.add(self.sentence.list(&subject).iter().map(fact).collect());
    }
}
