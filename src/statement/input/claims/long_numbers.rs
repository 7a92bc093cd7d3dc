//! Numbers that do not fit in 64 bits, which a spec has as strings of digits.

use super::facts::{Fact, Sign};
use super::reader::SentenceReader;
use crate::statement::input::layout::{Field, Layout};
use crate::statement::input::observe::Observed;
use crate::statement::prose::{Id, Op, Prose, Section, Sentence, Term, regex};

/// 10 to this power is the first that does not fit.
const FEWEST_DIGITS: i128 = 19;

/// Marks the numbers that are bounded by a large power of ten, or by their count of digits.
pub fn mark(prose: &Prose, layout: &Layout, observed: &mut Observed) {
    if layout.is_leetcode() {
        return;
    }
    let sections = [Section::Input, Section::Constraints];
    let sentences: Vec<_> = sections.into_iter().flat_map(|each| prose.section(each)).collect();
    for field in layout.fields() {
        let seen = &mut observed.seen[field.id];
        let bounds: Vec<_> =
            sentences.iter().flat_map(|(_, sentence)| terms_after(field, sentence)).collect();
        let is_long = |bound: &&Term| {
            let exponent = bound.resolved(&|_| None).as_ref().and_then(exponent_of_ten);
            exponent.is_some_and(|exponent| exponent >= FEWEST_DIGITS)
        };
        let counts_digits = |(at, sentence): &(usize, &Sentence)| {
            (field.sentence..=field.sentence + 1).contains(at)
                && regex!(r"@\d+ digits | number of digits ").is_match(&sentence.words)
        };
        let has_only_digits = seen.letters.iter().all(char::is_ascii_digit) && !field.is_text;
        if has_only_digits
            && (bounds.iter().any(is_long)
                || bounds.is_empty() && sentences.iter().any(counts_digits))
        {
            seen.is_text = true;
            seen.is_long_number = true;
        }
    }
}

/// In each chain that has the field itself, the field and all that follows it.
fn terms_after<'a>(field: &'a Field, sentence: &'a Sentence) -> impl Iterator<Item = &'a Term> {
    let is_other = move |term: &&Term| term.reference().is_none_or(|each| each.name != field.name);
    sentence.chains().flat_map(move |chain| chain.terms().skip_while(is_other))
}

fn exponent_of_ten(term: &Term) -> Option<i128> {
    match term {
        Term::Number(number) => {
            let exponent = number.checked_ilog10()?;
            (10i128.pow(exponent) == *number).then_some(exponent.into())
        }
        Term::Binary(Op::Power, sides) => match **sides {
            [Term::Number(10), Term::Number(exponent)] => Some(exponent),
            _ => None,
        },
        _ => None,
    }
}

impl SentenceReader<'_> {
    fn long_number(&self, term: &Term) -> Option<Id> {
        term.quantity().filter(|id| self.names.observed.seen[*id].is_long_number)
    }

    /// `n ≤ 10^k` as a bound on the length. That leaves out the power itself, and 0.
    pub(super) fn bound_on_digits(
        &self,
        left: &Term,
        sign: Sign,
        right: &Term,
    ) -> Option<Vec<Fact>> {
        let length = |id| self.names.text_length(id);
        match (self.long_number(left), sign, self.long_number(right)) {
            (Some(id), Sign::Less | Sign::AtMost, None) => {
                let most = Term::Number(exponent_of_ten(right)?);
                Some(vec![Fact::compare(length(id), Sign::AtMost, most)])
            }
            (None, Sign::AtMost, Some(_)) if matches!(left, Term::Number(0 | 1)) => {
                Some(Vec::new())
            }
            (None, Sign::Less, Some(_)) if *left == Term::Number(0) => Some(Vec::new()),
            (None, Sign::AtMost, Some(id)) => {
                let least = Term::Number(exponent_of_ten(left)? + 1);
                Some(vec![Fact::compare(least, Sign::AtMost, length(id))])
            }
            _ => None,
        }
    }
}
