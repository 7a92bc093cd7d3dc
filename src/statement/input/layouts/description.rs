//! The way of Codeforces and most others to give a shape: a sentence for each line.

use regex_lite::Captures;

use super::{format, queries};
use crate::statement::input::layout::{Field, Part};
use crate::statement::prose::{COUNT, Prose, Section, Sentence, Term, regex};

/// Words after which a sentence explains its values.
const EXPLAINS: &str = concat!(
    r" (—|\) :|, the (number|length|size|amount)|where|denoting|representing|describing|meaning",
    r"|indicating|specifying|showing|characterizing|which (is|are|means?|denotes?|represents?",
    r"|describes?|indicates?)|that (is|are|means?|denotes?|represents?|describes?)|such that|if) "
);

pub fn readings(prose: &Prose) -> Vec<Vec<Part>> {
    let mut description = Description {
        prose,
        lines: Vec::new(),
        pending_count: None,
        declared: Vec::new(),
        is_line_open: false,
    };
    for (at, sentence) in prose.section(Section::Input) {
        // One sentence may speak of several lines.
        let next_line = regex!(
            r"(;|,|\)| and) (and |then |while )?(on |in )?(the |each of the )?(second|third|next",
            r"|following|last)( @\d+)? lines? "
        );
        let words =
            regex!("^( the)? (first|second|third|next|only|single|last) (string|one contains) ")
                .replace(&sentence.words, |found: &Captures| {
                    found[0].replace(" string ", " line ").replace(" one ", " line ")
                });
        let words = regex!(r" string (containing \w+ integers) ").replace(&words, " line $1 ");
        let words =
            regex!(r" contains (@\d+) integer @").replace(&words, " contains $1 integers @");
        let words = regex!("^ for each test ?case , ").replace(&words, " ");
        let mut start = 0;
        for found in next_line.find_iter(&words) {
            description.read(&words[start..=found.start()], sentence, at);
            start = found.start() + 1;
        }
        description.read(&words[start..], sentence, at);
    }
    description.finish_pending();
    if description.lines.is_empty() { Vec::new() } else { vec![description.lines] }
}

struct Description<'a> {
    prose: &'a Prose,
    lines: Vec<Part>,
    /// The number of lines that were announced but not yet described, and the sentence.
    pending_count: Option<(Term, usize)>,
    declared: Vec<String>,
    /// The last line was announced, and the next sentence may say what it holds.
    is_line_open: bool,
}

impl Description<'_> {
    fn read(&mut self, clause: &str, sentence: &Sentence, at: usize) {
        let counted = regex!(
            " ",
            COUNT,
            r" (?:\) )?(?:(?:following|next|more|subsequent|last|other) )?(?:lines?|rows|strings?",
            r"|queries|edges)(?: |$)"
        );
        let counted = counted.captures_iter(clause).find(|found| is_count_of_lines(clause, found));
        let count = counted.as_ref().and_then(|found| sentence.count(&found[1]));
        let speaks_of_line = regex!(
            r" (lines?|row|input|(test ?)?cases?|them|query|each|you are given|followed by",
            r"|then (there )?follows?|is (described|given) (by|as)|first one) ",
            r"|^ (you've got (a )?|a )?single integer "
        )
        .is_match(clause);
        let introduces = regex!(
            r" (contains?|containing|consists?|consisting|has|have|given|is|are|follows?|gives?",
            r"|holds?|includes?|with|of|described?s?|starts|single|:|—) "
        );
        let is_remark =
            regex!(r"^ (it is |it's )?(also )?(guaranteed|note|if|where|here|the sum|all|for) ")
                .is_match(clause);
        if is_remark && count.is_none()
            || !(speaks_of_line || count.is_some())
            || !introduces.is_match(clause) && count.is_none()
        {
            return;
        }

        let announces_tests = regex!(
            r" lines (contain|describe) (the )?(descriptions? of )?(@\d+ )?test ?cases (: )?$"
        );
        if announces_tests.is_match(clause) {
            return;
        }

        let without_count = counted
            .as_ref()
            .filter(|_| count.is_some())
            .map(|found| clause.replacen(&found[1], "several", 1));
        let mut values = self.values(without_count.as_deref().unwrap_or(clause), sentence, at);
        let is_new_line = regex!(
            r" (first|second|third|fourth|fifth|last|next|following|only|single) ",
            r"(input )?(line|row) |^ then |^ (this|it) is followed by ",
            r"|^ each of the (following|next) lines "
        )
        .is_match(clause);
        let starts_test = self.lines.len() == 1 && regex!("^ each test ?case ").is_match(clause);
        let was_line_open = self.is_line_open || starts_test;
        self.is_line_open = is_new_line && values.is_empty() && count.is_none();
        if count.is_some()
            || is_new_line && !values.is_empty() && !regex!(" (each|every|ith) ").is_match(clause)
        {
            self.finish_pending_unless(count.as_ref());
        }
        if let Some(count) = count {
            self.pending_count = Some((count, at));
        } else if self.pending_count.is_none()
            && !is_new_line
            && !was_line_open
            && !self.lines.is_empty()
        {
            // It only explains a line that is known, unless it brings a name with bounds.
            if self.name_last_row(&values, sentence) {
                return;
            }
            values.retain(|value| {
                value.fields().iter().all(|field| {
                    is_bounded(&field.name, sentence) && !self.declared.contains(&field.name)
                })
            });
        }
        if values.is_empty() {
            return;
        }
        self.declared.extend(values.iter().flat_map(Part::fields).map(|field| field.name.clone()));
        let row = Part::Row(values);
        let line = match self.pending_count.take() {
            Some((count, _))
                if regex!(" (type|types|kinds?|formats?|forms?|either) ").is_match(clause)
                    && self.has_kinds(&row) =>
            {
                Part::list(Some(count), 1, queries::choice(self.prose).unwrap_or(row))
            }
            Some((count, _)) => Part::list(Some(count), 1, row),
            None => row,
        };
        self.lines.push(line);
    }

    /// After "each line has two integers", the next sentence may give them names and bounds.
    fn name_last_row(&mut self, values: &[Part], sentence: &Sentence) -> bool {
        let Some(Part::List(rows)) = self.lines.last_mut() else { return false };
        let [Part::List(unnamed)] = rows.item.children() else { return false };
        let is_named =
            |value: &Part| value.field().is_some_and(|field| is_bounded(&field.name, sentence));
        let fits = unnamed.length == Some(Term::Number(values.len() as i128))
            && values.iter().all(is_named);
        if fits {
            rows.item = Part::Row(values.to_vec());
        }
        fits
    }

    /// Whether a row only starts the description of several kinds of queries.
    fn has_kinds(&self, row: &Part) -> bool {
        let longest =
            |choice: Part| choice.children().iter().map(|form| form.children().len()).max();
        queries::choice(self.prose)
            .and_then(longest)
            .is_some_and(|longest| longest >= row.children().len())
    }

    fn finish_pending_unless(&mut self, count: Option<&Term>) {
        if self.pending_count.as_ref().is_some_and(|(pending, _)| Some(pending) != count) {
            self.finish_pending();
        }
    }

    /// Lines that were never described are queries, or else one word each.
    fn finish_pending(&mut self) {
        let Some((count, at)) = self.pending_count.take() else { return };
        let is_tests = self.lines.len() == 1
            && regex!(" (test|cases|sets)").is_match(&self.prose.sentences[at].words);
        if !is_tests {
            let word = || Part::Row(vec![Part::named("s", at)]);
            self.lines.push(Part::list(
                Some(count),
                1,
                queries::choice(self.prose).unwrap_or_else(word),
            ));
        }
    }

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
            let context = ListPlace { sentence, at, before, is_explaining };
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
        context: &ListPlace,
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
            self.add_named(values, names, &ListPlace { before: " integers ", ..*context });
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

    fn add_named(&self, values: &mut Vec<Part>, terms: &[Term], context: &ListPlace) {
        let ListPlace { sentence, at, before, is_explaining } = *context;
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
    fn naming<'s>(&'s self, context: &ListPlace<'s>) -> &'s Sentence {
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
        for reference in sentence.compared() {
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
        let in_lists = sentence.terms_in(&sentence.words).filter_map(Term::reference);
        let mut subscripted = in_lists
            .filter(|each| !each.subscripts.is_empty() && !self.declared.contains(&each.name));
        let named =
            self.bounded_names(sentence).pop().or_else(|| Some(subscripted.next()?.name.clone()));
        named.unwrap_or_else(|| usual.to_owned())
    }
}

fn is_bounded(name: &str, sentence: &Sentence) -> bool {
    !["i", "j"].contains(&name) && sentence.compared().any(|each| each.name == name)
}

/// "Each test consists of two lines" is followed by a sentence for each, and repeats nothing.
fn is_count_of_lines(clause: &str, found: &Captures) -> bool {
    let before = &clause[..found.get(0).map_or(0, |whole| whole.start())];
    let is_spelt_out = !found[1].starts_with('@');
    let is_line_noun = regex!("(lines?|rows) ?$").is_match(&found[0]);
    let repeats = regex!(" (each|follow|follows|next|following|then)( |$)").is_match(clause)
        && !regex!(" each (test|case|query)").is_match(before)
        || regex!("^(, )?each ").is_match(&clause[before.len() + found[0].len()..]);
    let is_explanation =
        regex!(EXPLAINS).is_match(before) || regex!(" line .*contains").is_match(before);
    !is_explanation && (repeats || is_line_noun && !is_spelt_out)
}

/// Where a list of names stands in its sentence.
#[derive(Clone, Copy)]
struct ListPlace<'a> {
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
