//! The way of Codeforces and most others to give a shape: a sentence for each line.

mod values;

use regex_lite::Captures;

use super::queries;
use crate::statement::input::layout::Part;
use crate::statement::prose::{COUNT, Prose, Section, Sentence, Term, regex};

/// Words after which a sentence explains its values.
const EXPLAINS: &str = concat!(
    r" (—|\) :|, the (number|length|size|amount)|where|denoting|representing|describing|meaning",
    r"|indicating|specifying|showing|characterizing|which (is|are|means?|denotes?|represents?",
    r"|describes?|indicates?)|that (is|are|means?|denotes?|represents?|describes?)|such that|if) "
);

pub fn readings(prose: &Prose) -> Vec<Vec<Part>> {
    let mut reader = Reader {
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
            reader.read(&words[start..=found.start()], sentence, at);
            start = found.start() + 1;
        }
        reader.read(&words[start..], sentence, at);
    }
    reader.finish_pending();
    if reader.lines.is_empty() { Vec::new() } else { vec![reader.lines] }
}

struct Reader<'a> {
    prose: &'a Prose,
    lines: Vec<Part>,
    /// The number of lines that were announced but not yet described, and the sentence.
    pending_count: Option<(Term, usize)>,
    declared: Vec<String>,
    /// The last line was announced, and the next sentence may say what it holds.
    is_line_open: bool,
}

impl Reader<'_> {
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
}

fn is_bounded(name: &str, sentence: &Sentence) -> bool {
    let mut references =
        sentence.chains().flat_map(|chain| chain.terms()).flat_map(Term::references);
    !["i", "j"].contains(&name) && references.any(|reference| reference.name == name)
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
