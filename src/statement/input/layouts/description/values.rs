//! The values that a sentence puts on one line.

use super::{COUNT, EXPLAINS, Reader, is_bounded};
use crate::statement::input::layout::{Field, Part};
use crate::statement::input::layouts::format;
use crate::statement::prose::{Sentence, Term, regex};

impl Reader<'_> {
    pub(super) fn values(&self, clause: &str, sentence: &Sentence, at: usize) -> Vec<Part> {
        // A dash right after "line" only stands for "contains".
        let clause = regex!(" lines? — ").replace(clause, " line contains ");
        let explanation =
            regex!(EXPLAINS).find(&clause).map_or(clause.len(), |found| found.start());
        const ADJECTIVES: &str = r"(?:\) )?(?:(?:\( [^()]* \)|[a-z-]+|,) ){0,4}?";
        let item = regex!(
            r"(?:",
            COUNT,
            " ",
            ADJECTIVES,
            r"(integers|numbers|values|elements|characters|letters|symbols|digits|chars|words",
            r"|strings)(?: (?:[a-z-]+ ){0,1}?(?:: |— |, )?(@\d+))?|(@\d+)|\b(string|word|letter",
            r"|character)\b)"
        );
        let mut values: Vec<Part> = Vec::new();
        for found in item.captures_iter(&clause) {
            let start = found.get(0).map_or(0, |whole| whole.start());
            let before = &clause[..start];
            let is_explaining = start > explanation && !values.is_empty();
            let context = Context { sentence, at, before, is_explaining };
            if let Some(noun) = found.get(2) {
                let names = found.get(3).map_or(&[][..], |names| sentence.list(names.as_str()));
                self.add_counted(&mut values, &found[1], noun.as_str(), names, &context);
            } else if let Some(list) = found.get(4) {
                self.add_named(&mut values, sentence.list(list.as_str()), &context);
            } else if values.is_empty()
                && (start < explanation || before.ends_with(" — a "))
                && !starts_with_name(&clause[start + found[5].len()..], sentence)
                && !regex!(r" (of|in|the ith) (the |a )?$").is_match(before)
            {
                values.push(text(&self.free_name(sentence, "s"), at));
            }
        }
        if values.is_empty() && regex!(" (contains?|consists?) ").is_match(&clause[..explanation]) {
            // "two integers" may be named only by their bounds.
            for name in self.bounded_names(sentence) {
                values.push(Part::named(&name, at));
            }
            if values.is_empty()
                && regex!(" line consists of (the )?(letters|characters) ").is_match(&clause)
            {
                values.push(text("s", at));
            }
        }
        values
    }

    /// `n integers a_1, …, a_n`, `two numbers` or `m characters`.
    fn add_counted(
        &self,
        values: &mut Vec<Part>,
        count: &str,
        noun: &str,
        names: &[Term],
        context: &Context,
    ) {
        let Some(length) = context.sentence.count(count) else {
            return self.add_named(values, context.sentence.list(count), context);
        };
        // In "n letters `U` and `R`", those are no names.
        let names =
            if matches!(names, [Term::Text(_) | Term::Number(_), ..]) { &[] } else { names };
        let is_text = regex!("^(ch|let|sym|dig|wor|str)").is_match(noun);
        // In "a string s of lowercase letters", s counts nothing.
        if regex!(" (string|word|integer|number) $").is_match(context.before) {
            return self.add_named(values, context.sentence.list(count), context);
        }
        // "two integers n (1 ≤ n ≤ 9) and m" names the second one later.
        let names_first = matches!(length, Term::Number(_))
            && !names.is_empty()
            && self.bounded_names(context.sentence).len() > 1;
        let names_each = (names.len() > 1 || names_first) && !names.contains(&Term::Dots);
        let is_announced = regex!(" (followed|proceeded) by $").is_match(context.before);
        if context.is_explaining && names.is_empty() && !is_announced {
            return;
        }
        if names_each || names.contains(&Term::Dots) && format::array(names).is_some() {
            let start = values.len();
            self.add_named(values, names, &Context { before: " integers ", ..*context });
            // The count is plainer than a last subscript like that of `f_{ik_i}`.
            if let [Part::List(array)] = &mut values[start..] {
                array.length = Some(length);
            }
            for value in values[start..].iter_mut().filter(|_| is_text) {
                if let Part::Value(field) = value {
                    field.is_text = true;
                }
            }
            return;
        }
        // "a string s of n letters" has named its value already.
        if is_text && values.last().and_then(Part::field).is_some_and(|field| field.is_text) {
            return;
        }
        let bounded = self.bounded_names(context.sentence);
        if length == Term::Number(bounded.len() as i128) && names.is_empty() {
            values.extend(bounded.iter().map(|name| Part::named(name, context.at)));
            return;
        }
        // In "integer k followed by k integers", the count is a value too.
        let name = match names.first().and_then(Term::reference) {
            Some(reference) => reference.name.clone(),
            None => self.free_name(self.naming(context), if is_text { "s" } else { "a" }),
        };
        let item = if is_text { text(&name, context.at) } else { Part::named(&name, context.at) };
        values.push(Part::list(Some(length), 1, item));
    }

    fn add_named(&self, values: &mut Vec<Part>, terms: &[Term], context: &Context) {
        let Context { sentence, at, before, is_explaining } = *context;
        let is_taken = |values: &[Part], name: &str, suffix: &str| {
            values.iter().flat_map(Part::fields).any(|field| {
                field.name == name && (field.suffix == suffix || field.suffix.is_empty())
            })
        };
        let follows_noun = regex!(
            r" (integers?|numbers?|strings?|words?|characters?|letters?|contains?|:|pairs?|values?",
            r"|form|format) (: )?$"
        )
        .is_match(before);
        let is_new = |name: &str| !self.declared.iter().any(|known| known == name);
        let is_length = regex!(r" (length|size|of|from|to|than|exceed|between|most|least|first) $")
            .is_match(before)
            && !regex!(r" consists? of $").is_match(before);
        let is_declared_here = |name: &str| match () {
            // "the rows of matrix a" is followed by what they hold.
            _ if regex!(" (array|matrix|table) $").is_match(before) => false,
            _ if is_explaining || is_length => is_new(name) && is_bounded(name, sentence),
            _ if before.ends_with(" contain ") || before.ends_with(" contains ") => {
                is_new(name) || is_bounded(name, sentence)
            }
            _ if self.pending_count.is_some()
                && is_bounded(name, sentence)
                && regex!(" (endpoints|vertices|ends) $").is_match(before) =>
            {
                true
            }
            _ => follows_noun || is_new(name) && !["i", "j"].contains(&name),
        };
        let is_text = regex!(r" (strings?|words?|characters?|letters?) (: )?$").is_match(before);
        let terms = match terms {
            [Term::Tuple(inner)] => inner,
            _ => terms,
        };
        let same_name = |a: &Term, b: &Term| match (a.reference(), b.reference()) {
            (Some(a), Some(b)) => a.name == b.name,
            _ => *a == Term::Dots || *b == Term::Dots,
        };
        for siblings in terms.chunk_by(same_name) {
            if let Some(dots) = siblings.iter().rposition(|term| *term == Term::Dots) {
                // In "a_1, …, a_n, a_i is", the last name starts an explanation.
                let mut array =
                    format::array(siblings).or_else(|| format::array(siblings.get(..dots + 2)?));
                if let Some(Part::List(list)) = &mut array
                    && let Part::Value(field) = &mut list.item
                    && !is_taken(values, &field.name, "")
                    && (!is_explaining || is_new(&field.name))
                {
                    field.sentence = at;
                    field.is_text = is_text;
                    values.extend(array);
                }
                continue;
            }
            for reference in siblings.iter().filter_map(Term::reference) {
                let suffix = reference.fixed_suffix();
                if is_declared_here(&reference.name) && !is_taken(values, &reference.name, &suffix)
                {
                    let name = reference.name.clone();
                    values.push(Part::Value(Field {
                        name,
                        suffix,
                        sentence: at,
                        is_text,
                        ..Field::default()
                    }));
                }
            }
        }
    }

    /// An array may get its name from the next sentence, like "The i-th of them is b_i".
    fn naming<'s>(&'s self, context: &Context<'s>) -> &'s Sentence {
        let next = self.prose.sentences.get(context.at + 1);
        let is_about_items = |next: &&Sentence| {
            regex!("^ ((the )?ith|each) (of|number|integer|element)").is_match(&next.words)
                && !next.words.contains(" line")
        };
        next.filter(is_about_items).unwrap_or(context.sentence)
    }

    /// The names that have bounds in this sentence and are not known yet.
    fn bounded_names(&self, sentence: &Sentence) -> Vec<String> {
        let mut names = Vec::new();
        for reference in
            sentence.chains().flat_map(|chain| chain.terms()).flat_map(Term::references)
        {
            let name = &reference.name;
            if !self.declared.contains(name)
                && !names.contains(name)
                && !["i", "j"].contains(&name.as_str())
            {
                names.push(name.clone());
            }
        }
        names
    }

    /// A name for a value that the sentence names only in its bounds, if at all.
    fn free_name(&self, sentence: &Sentence, usual: &str) -> String {
        let in_lists = sentence
            .words
            .split(' ')
            .flat_map(|word| sentence.list(word))
            .filter_map(Term::reference);
        let mut subscripted = in_lists
            .filter(|each| !each.subscripts.is_empty() && !self.declared.contains(&each.name));
        let named =
            self.bounded_names(sentence).pop().or_else(|| Some(subscripted.next()?.name.clone()));
        named.unwrap_or_else(|| usual.to_owned())
    }
}

/// Where a list of names stands in its sentence.
#[derive(Clone, Copy)]
struct Context<'a> {
    sentence: &'a Sentence,
    at: usize,
    /// The words before it.
    before: &'a str,
    is_explaining: bool,
}

/// In "a string s", the name is the value. "A string of 1 to 9 letters" has none.
fn starts_with_name(words: &str, sentence: &Sentence) -> bool {
    let found = regex!(r"^ (?:[a-z]+ )?(@\d+)").captures(words);
    found.is_some_and(|found| {
        sentence.list(&found[1]).iter().any(|term| !term.references().is_empty())
    })
}

fn text(name: &str, sentence: usize) -> Part {
    Part::Value(Field { name: name.to_owned(), sentence, is_text: true, ..Field::default() })
}
