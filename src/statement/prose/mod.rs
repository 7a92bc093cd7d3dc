//! A statement as sentences, in which formulas are parsed and the words are ready to be matched.

mod lexer;
mod parser;
mod term;

pub use parser::atoms;
pub use term::{Chain, Formula, Function, Id, Operator, Reference, Relation, Term, ValueSpan};

use super::fences;
pub(crate) use crate::text::regex;

/// A pattern for what [`Sentence::count`] reads, from two on.
pub const COUNT: &str = r"(@\d+|two|three|four|five|six|seven|eight|nine|ten)";

/// A longer sentence is not parsed, and sentences after so many are not read.
const LONGEST_SENTENCE: usize = 2000;
const MOST_SENTENCES: usize = 1000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Section {
    Legend,
    Input,
    Constraints,
    Output,
    Interaction,
    /// Examples, notes and scores.
    Other,
}

pub struct Sentence {
    /// As the statement has it.
    pub text: String,
    /// Its words in lower case, with one space around each word and mark. `@3` stands for the list
    /// that is formula 3, `#3` for a chain of comparisons, and `?` for what could not be read.
    pub words: String,
    pub formulas: Vec<Formula>,
    pub section: Section,
}

/// The lines that show an input's form, like `$N$ $M$`.
pub struct FormatBlock {
    pub lines: Vec<String>,
    pub section: Section,
}

#[derive(Default)]
pub struct Prose {
    pub sentences: Vec<Sentence>,
    pub format_blocks: Vec<FormatBlock>,
    /// It has more sentences than were read.
    pub is_cut: bool,
}

impl Prose {
    /// `parameters` are the names in a LeetCode problem's examples. Where there are any, text in
    /// backticks is a formula and not a string.
    pub fn read(markdown: &str, parameters: &[&str]) -> Self {
        let mut prose = Self::default();
        let mut section = Section::Legend;
        let mut is_in_fence = false;
        let mut is_in_block = false;
        for line in markdown.lines().map(str::trim).filter(|line| !line.is_empty()) {
            if fences::is_fence(line) {
                is_in_fence = !is_in_fence;
                is_in_block = false;
                if regex!(r"^```(input|output)\d").is_match(line) {
                    section = Section::Other;
                }
            } else if is_in_fence || line.starts_with('>') {
                if !is_in_block {
                    prose.format_blocks.push(FormatBlock { lines: Vec::new(), section });
                }
                is_in_block = true;
                prose.add_format_line(line.trim_start_matches('>').trim());
            } else if let Some(next) = heading(line, section) {
                section = next;
                is_in_block = false;
            } else {
                prose.add_paragraph(line, section, parameters);
                is_in_block = false;
            }
        }
        prose
    }

    fn add_format_line(&mut self, line: &str) {
        if let Some(block) = self.format_blocks.last_mut()
            && (1..LONGEST_SENTENCE).contains(&line.len())
            && block.section != Section::Other
        {
            block.lines.push(line.to_owned());
        }
    }

    fn add_paragraph(&mut self, line: &str, section: Section, parameters: &[&str]) {
        let line = regex!(r"^([-*•]|\d+\.) +|\*\*").replace_all(line, "");
        let line = line.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
        let line = line.replace(|c: char| c.is_whitespace() || c.is_control(), " ");
        for text in split_sentences(&line) {
            if self.sentences.len() == MOST_SENTENCES {
                self.is_cut = true;
                return;
            }
            let (words, formulas) = if text.len() > LONGEST_SENTENCE {
                (" ? ".to_owned(), Vec::new())
            } else {
                parser::sentence(&lexer::tokens(text, parameters))
            };
            self.sentences.push(Sentence { text: text.to_owned(), words, formulas, section });
        }
    }

    /// The sentences of a section, each with its place among all.
    pub fn section(&self, section: Section) -> impl Iterator<Item = (usize, &Sentence)> {
        self.sentences.iter().enumerate().filter(move |(_, sentence)| sentence.section == section)
    }
}

impl Sentence {
    /// The terms of a placeholder like `@3`.
    pub fn list(&self, placeholder: &str) -> &[Term] {
        match self.formula(placeholder) {
            Some(Formula::List(terms)) => terms,
            _ => &[],
        }
    }

    /// The terms of all the lists that these words have placeholders for.
    pub fn terms_in(&self, words: &str) -> impl Iterator<Item = &Term> {
        words.split(' ').flat_map(|word| self.list(word))
    }

    /// The variables in its chains.
    pub fn compared(&self) -> impl Iterator<Item = &Reference> {
        self.chains().flat_map(Chain::terms).flat_map(Term::references)
    }

    /// What a placeholder or a word like "three" counts.
    pub fn count(&self, word: &str) -> Option<Term> {
        const WORDS: [&str; 10] =
            ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        match (self.list(word), WORDS.iter().position(|known| *known == word)) {
            ([term], _) if !matches!(term, Term::Text(_)) => Some(term.clone()),
            (_, position) => position.map(|at| Term::Number(at as i128 + 1)),
        }
    }

    pub fn formula(&self, placeholder: &str) -> Option<&Formula> {
        let number = placeholder.trim().strip_prefix(['@', '#'])?;
        self.formulas.get(number.parse::<usize>().ok()?)
    }

    pub fn chains(&self) -> impl Iterator<Item = &Chain> {
        self.formulas.iter().filter_map(|formula| match formula {
            Formula::Chain(chain) => Some(chain),
            Formula::List(_) => None,
        })
    }
}

/// The section that a line opens, if it is a heading. Plain text has no `#` before one.
fn heading(line: &str, current: Section) -> Option<Section> {
    let title = line.trim_matches(['#', '*', ' ', ':', '：']).to_lowercase();
    let is_marked = line.starts_with('#');
    if regex!(r"^(follow[ -]?up|进阶)").is_match(&title) {
        return Some(Section::Other);
    }
    let is_among_examples = current == Section::Other && !is_marked;
    Some(match title.as_str() {
        "constraints" | "constraint" | "limits" | "制約" | "提示" => Section::Constraints,
        "input" | "input format" | "input specification" | "入力" if !is_among_examples => {
            Section::Input
        }
        "output" | "output format" | "output specification" | "出力" if !is_among_examples => {
            Section::Output
        }
        "interaction" | "interaction protocol" | "input and output" | "入出力" => {
            Section::Interaction
        }
        "problem statement" | "description" | "problem" | "statement" | "問題文" => {
            Section::Legend
        }
        _ if regex!(r"^((examples?|sample( input| output)?s?|示例) ?\d*|notes?)$")
            .is_match(&title) =>
        {
            Section::Other
        }
        _ if is_marked && current == Section::Legend => Section::Legend,
        _ if is_marked => Section::Other,
        _ => return None,
    })
}

/// A full stop ends a sentence unless it is in a formula, in quotes, or part of something else.
fn split_sentences(paragraph: &str) -> Vec<&str> {
    let mut sentences = Vec::new();
    let mut start = 0;
    let mut open_mark = None;
    for (at, c) in paragraph.char_indices() {
        if c == '$' || c == '`' {
            open_mark = match open_mark {
                None => Some(c),
                Some(open) => (open != c).then_some(open),
            };
        }
        let end = at + c.len_utf8();
        let is_stop = c == '。'
            || matches!(c, '.' | '!')
                && paragraph[end..].starts_with(' ')
                && !["..", "i.e.", "e.g.", "i. e.", " i.", "(i.", " e."]
                    .iter()
                    .any(|abbreviation| paragraph[..end].ends_with(abbreviation));
        if is_stop && open_mark.is_none() {
            sentences.push(paragraph[start..end].trim());
            start = end;
        }
    }
    sentences.push(paragraph[start..].trim());
    sentences.retain(|sentence| !sentence.is_empty());
    sentences
}
