//! What a sentence says in words of strings: their lengths and their letters.

use std::collections::BTreeSet;

use super::clause::{Clause, Weight};
use super::facts::{Fact, Sign};
use super::vocabulary;
use crate::statement::prose::{COUNT, Id, Term, regex};

impl Clause<'_> {
    pub(super) fn take_lengths(&mut self) {
        let counted_letters = regex!(
            r" (?:(@\d+)|a single|one) ((?:[a-z-]+ ){0,3}(?:characters?|letters?|digits?",
            r"|symbols?)) "
        );
        let stated = regex!(r" (?:lengths?|size)(?: (?:is|of|equals|exactly))* (@\d+) ");
        let speaks_of_length =
            regex!(" (lengths?|long|characters|letters|symbols|digits) ").is_match(&self.words);
        let has_range = regex!(" (between|from|range|atmost|below|atleast|above) @")
            .is_match(&self.words)
            && !regex!(r" from @\d+ to @")
                .captures_iter(&self.words)
                .any(|_| self.has_letter_range());
        if self.texts().is_empty() {
            return self.take_list_length();
        }
        let lengths = |clause: &Self| -> Vec<_> {
            clause.texts().into_iter().map(|id| clause.names.text_length(id)).collect()
        };
        // A product of lengths bounds none of them as it stands.
        if regex!(" products? ").is_match(&self.words) {
            return;
        }
        if speaks_of_length && has_range && self.weight.has_bounds() {
            let bounds = self.take_bounds().unwrap_or_default();
            return self.add(self.bounded(&lengths(self), &bounds));
        }
        if self.take(regex!(r" (?:same|equal) lengths? ")).is_some() {
            let mut lengths = lengths(self);
            // "a string b of the same length" looks back to the string before.
            if let [only] = self.texts()[..] {
                let earlier = self.layout.fields().map(|field| field.id);
                let before = earlier.filter(|id| *id < only && self.is_text(*id)).last();
                lengths.splice(
                    ..0,
                    before.filter(|_| !self.is_listed(only)).map(|id| self.names.text_length(id)),
                );
            }
            let equal =
                |pair: &[Term]| Fact::compare(pair[1].clone(), Sign::Equal, pair[0].clone());
            self.add(Some(lengths.windows(2).map(equal).collect()));
        }
        // "the length of s is n", and "n — the length of s".
        let reversed = regex!(
            r" (?:length of (?:[a-z]+ ){0,2}@\d+|line length) (?:is|equals) (?:exactly )?(@\d+) "
        );
        let is_length = |found: &regex_lite::Captures| {
            // "of lengths n and m" only names them.
            let term = match found.get(1).map(|count| self.sentence.list(count.as_str())) {
                Some([term]) => Some(term),
                Some(_) => None,
                None => Some(&Term::Number(1)),
            };
            let meant = term.and_then(|term| self.meaning(term));
            meant.filter(|meant| {
                meant.quantities().iter().all(|id| !self.is_text(*id) && !self.layout.is_item(*id))
            })
        };
        let is_declaring = self.weight != Weight::Description
            || reversed.is_match(&self.words)
            || self.texts().iter().any(|id| self.introduces(*id));
        let patterns = [reversed, stated, counted_letters];
        let found = patterns.iter().filter(|_| is_declaring).find_map(|pattern| {
            pattern.captures_iter(&self.words).find_map(|found| {
                let place = found.get(1).map(|count| count.range());
                // "the first k letters" counts those of the alphabet.
                let is_alphabet =
                    place.clone().is_some_and(|at| self.words[..at.start].ends_with(" first "));
                Some((is_length(&found).filter(|_| !is_alphabet)?, place))
            })
        });
        if let Some((length, place)) = found {
            if let Some(place) = place {
                self.words.replace_range(place, "that");
            }
            let equal = |left: Term| Fact::compare(left, Sign::Equal, length.clone());
            self.facts.extend(lengths(self).into_iter().filter(|own| *own != length).map(equal));
        }
    }

    /// The layout has the length of "a sequence of length 5" already.
    fn take_list_length(&mut self) {
        if self.weight == Weight::Constraint && !self.layout.is_leetcode {
            self.take(regex!(r" sequence of length @\d+ "));
        }
    }

    fn has_letter_range(&self) -> bool {
        let found = regex!(r" from (@\d+) to ").captures(&self.words);
        found.is_some_and(|found| {
            matches!(self.sentence.list(&found[1]), [Term::Text(_)] | [Term::Number(0)])
        })
    }

    fn literals(&self, takes_numbers: bool) -> Vec<Literals> {
        let spelling = |term: &Term| match term {
            Term::Text(text) => Some(text.clone()),
            Term::Number(number) if takes_numbers => Some(number.to_string()),
            _ => None,
        };
        let placeholders =
            self.words.split(' ').filter(|word| !self.sentence.list(word).is_empty());
        let literals = |word: &str| {
            let spellings = self.sentence.list(word).iter().map(spelling).collect::<Option<_>>()?;
            Some(Literals { placeholder: word.to_owned(), spellings })
        };
        placeholders.filter_map(literals).collect()
    }

    /// "There is exactly one `S`."
    pub(super) fn take_needed_letters(&mut self) {
        let is_only_once = regex!(" exactly (one|once) | unique ").is_match(&self.words);
        let is_of_each_row = regex!(" (each|every) (row|column|line|of the)| (rows?|columns?) ")
            .is_match(&self.words);
        let literals = self.literals(false);
        let [text] = self.texts()[..] else { return };
        if literals.is_empty()
            || is_of_each_row
            || !literals.iter().all(Literals::are_letters)
            || self.take(regex!(" (exactly|atleast) (one|once) ")).is_none()
        {
            return;
        }
        while self.take(regex!(" exactly (one|once) ")).is_some() {}
        for each in literals {
            self.forget(&each.placeholder);
            self.facts.extend(each.letters().map(|letter| Fact::NeedsLetter {
                text,
                letter,
                is_only_once,
            }));
        }
    }

    pub(super) fn take_alphabet(&mut self) {
        let texts = self.texts();
        let is_denial = self.weight == Weight::Constraint
            && regex!(" (not|no|without|except|never) ").is_match(&self.words);
        if texts.is_empty() || is_denial {
            return;
        }
        let first_letters = self.take_first_letters();
        let Some(mut letters) = self.take_letter_ranges() else {
            self.has_failed = true;
            return;
        };
        let names_class_of_list =
            regex!(r" (lowercase|uppercase) (\w+ )?letters @").is_match(&self.words);
        letters.extend(self.take_listed_letters(&texts));
        self.take_classes(&mut letters, names_class_of_list);
        if let Some(count) = first_letters {
            if regex!(" (english|latin|alphabet) ").is_match(&self.sentence.words)
                && letters.len() == vocabulary::LETTERS.len()
            {
                let seen = |id: &Id| self.seen[*id].letters.iter().any(char::is_ascii_lowercase);
                letters.retain(|letter| letter.is_ascii_lowercase() == texts.iter().any(seen));
            }
            self.has_failed |= letters.len() != 26;
            self.facts.extend(texts.iter().map(|id| Fact::FirstLetters(*id, count.clone())));
        }
        if !letters.is_empty() {
            self.facts.extend(texts.into_iter().map(|id| Fact::Letters(id, letters.clone())));
        }
    }

    /// The k of "the first k letters".
    fn take_first_letters(&mut self) -> Option<Term> {
        let pattern = regex!(" first ", COUNT, r" (?:\w+ ){0,2}(?:letters|symbols) ");
        let said = pattern.captures(&self.words)?[1].to_owned();
        let count = self.sentence.count(&said).and_then(|term| self.meaning(&term));
        self.words = self.words.replacen(&format!(" first {said} "), " ", 1);
        self.has_failed |= count.is_none();
        count
    }

    /// "from `a` to `f`". It is `None` if an end is no letter.
    fn take_letter_ranges(&mut self) -> Option<BTreeSet<char>> {
        let range = regex!(r" (?:from|between|range) (@\d+) (?:(?:to|through) (@\d+) )?");
        let letter = |term: &Term| term.spelling()?.parse::<char>().ok();
        let mut letters = BTreeSet::new();
        while let Some(found) = self.take(range) {
            let ends = [self.sentence.list(&found[1]), self.sentence.list(&found[2])].concat();
            let ends = if let [Term::Tuple(ends)] = &ends[..] { ends } else { &ends };
            let [first, last] = &ends[..] else { return None };
            letters.extend(letter(first)?..=letter(last)?);
            // The range says which letters or digits.
            while self.take(regex!(" (lowercase|uppercase|letters?|digits?) ")).is_some() {}
        }
        Some(letters)
    }

    /// Letters in quotes count where the sentence says what a string is, or explains one.
    fn take_listed_letters(&mut self, texts: &[Id]) -> Vec<char> {
        let says_what_it_is = self.weight.has_bounds()
            && regex!(
                " (consists?|consisting|composed|contains?|containing|only|either|is|are|be|of) "
            )
            .is_match(&self.words);
        let is_introduced = |id: &Id| {
            self.layout.field(*id).is_some_and(|field| (1..=self.at).contains(&field.sentence))
        };
        if !says_what_it_is && !texts.iter().all(is_introduced) {
            return Vec::new();
        }
        let takes_numbers = self.weight == Weight::Constraint
            || regex!(r"(characters|digits|only|either|consists? of|consisting of) @")
                .is_match(&self.words);
        let mut letters = Vec::new();
        for listed in self.literals(takes_numbers).into_iter().filter(Literals::are_letters) {
            letters.extend(listed.letters());
            self.forget(&listed.placeholder);
        }
        letters
    }

    /// Adds "lowercase letters" and the like, unless that only names the letters so far, as in
    /// "the digits `4` and `7`".
    fn take_classes(&mut self, letters: &mut BTreeSet<char>, names_class_of_list: bool) {
        let listed = letters.clone();
        for (pattern, class) in vocabulary::letter_classes() {
            let is_already_narrowed = match *class {
                vocabulary::DIGITS => listed.iter().any(char::is_ascii_digit),
                vocabulary::LETTERS => letters.iter().any(char::is_ascii_alphabetic),
                _ => names_class_of_list && class.chars().any(|letter| listed.contains(&letter)),
            };
            while self.take(pattern).is_some() {
                if !is_already_narrowed {
                    letters.extend(class.chars());
                }
            }
        }
    }
}

/// A placeholder that holds only strings or numbers.
struct Literals {
    placeholder: String,
    spellings: Vec<String>,
}

impl Literals {
    fn are_letters(&self) -> bool {
        self.spellings.iter().all(|spelling| spelling.chars().count() == 1)
    }

    fn letters(&self) -> impl Iterator<Item = char> {
        self.spellings.iter().flat_map(|spelling| spelling.chars())
    }
}
