//! What a sentence says in words of the lengths of strings.

use super::{Fact, Reading, Sign, Weight};
use crate::statement::input::expr::Expr;
use crate::statement::prose::{Term, regex};

impl Reading<'_> {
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
        let texts = |reading: &Self| reading.subjects(&|id| reading.names.is_text(id));
        if texts(self).is_empty() {
            return self.take_list_length();
        }
        let lengths = |reading: &Self| -> Vec<_> {
            texts(reading).into_iter().map(|id| reading.names.text_length(id)).collect()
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
            if let [only] = texts(self)[..] {
                let earlier = self.names.layout.fields().map(|field| field.id);
                let before = earlier.filter(|id| *id < only && self.names.is_text(*id)).last();
                lengths.splice(
                    ..0,
                    before.filter(|_| !self.is_listed(only)).map(|id| self.names.text_length(id)),
                );
            }
            let equal =
                |pair: &[Expr]| Fact::compare(pair[1].clone(), Sign::Equal, pair[0].clone());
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
            let expr = term.and_then(|term| self.names.exprs(term, self.at).pop());
            expr.filter(|expr| {
                expr.quantities()
                    .iter()
                    .all(|id| !self.names.is_text(*id) && !self.names.layout.is_item(*id))
            })
        };
        let is_declaring = self.weight != Weight::Description
            || reversed.is_match(&self.words)
            || texts(self).iter().any(|id| {
                self.names.layout.field(*id).is_some_and(|field| field.sentence == self.at)
            });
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
            let equal = |left: Expr| Fact::compare(left, Sign::Equal, length.clone());
            self.facts.extend(lengths(self).into_iter().filter(|own| *own != length).map(equal));
        }
    }

    /// The layout has the length of "a sequence of length 5" already.
    fn take_list_length(&mut self) {
        if self.weight == Weight::Constraint && !self.names.layout.is_leetcode {
            self.take(regex!(r" sequence of length @\d+ "));
        }
    }

    fn has_letter_range(&self) -> bool {
        let found = regex!(r" from (@\d+) to ").captures(&self.words);
        found.is_some_and(|found| {
            matches!(self.sentence.list(&found[1]), [Term::Text(_)] | [Term::Number(0)])
        })
    }
}
