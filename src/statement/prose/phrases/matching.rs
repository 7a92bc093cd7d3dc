//! Matches the rules' patterns against a sentence's words, in every way that they can.

use std::rc::Rc;

use super::table::{Pattern, RULES, Slot, bit_of};
use crate::statement::prose::sentence::Sentence;
use crate::statement::prose::term::{Formula, Relation, Term};

/// A pattern passes over these, unless it asks for them.
const SOFT: [&str; 9] = [",", "(", ")", ":", ";", "—", "the", "a", "an"];

/// After so many steps nothing more matches, so that a sentence is then not understood.
const MOST_STEPS: usize = 200_000;

/// One way to match the words up to `end`.
#[derive(Clone, Default)]
pub struct Path {
    pub end: usize,
    /// How many of the words a `~` has taken.
    pub unread: usize,
    /// The places of the formulas that no rule has claimed yet.
    slots: Vec<(Slot, usize)>,
    /// Each rule with a meaning that has matched, with its formulas. An outer one comes first.
    pub rules: Vec<(usize, Vec<(Slot, usize)>)>,
}

impl Path {
    pub fn up_to(end: usize) -> Self {
        Self { end, ..Self::default() }
    }
}

pub struct Matcher<'a> {
    sentence: &'a Sentence,
    pub words: Vec<&'a str>,
    /// For each place, where the next word is that is not soft, and the bits of the words up to it.
    ahead: Vec<(usize, u128)>,
    /// What each rule matches from each place, once that is known.
    known: Vec<Option<Rc<[Path]>>>,
    none: Rc<[Path]>,
    steps: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(sentence: &'a Sentence) -> Self {
        let words: Vec<_> = sentence.words.split_whitespace().collect();
        let mut ahead = vec![(words.len(), 1); words.len() + 1];
        for (at, word) in words.iter().enumerate().rev() {
            let (firm, bits) = if SOFT.contains(word) { ahead[at + 1] } else { (at, 0) };
            let as_formula = if sentence.terms(word).is_empty() { 0 } else { bit_of("@") };
            ahead[at] = (firm, bits | bit_of(word) | as_formula);
        }
        let known = vec![None; RULES.len() * ahead.len()];
        Self { sentence, known, ahead, words, none: Rc::default(), steps: 0 }
    }

    pub fn is_soft(&self, at: usize) -> bool {
        self.ahead[at].0 > at
    }

    pub fn rule(&mut self, rule: usize, start: usize) -> Rc<[Path]> {
        let key = start * RULES.len() + rule;
        if self.known[key].is_none() {
            let mut paths = Vec::new();
            self.step(&RULES[rule].pattern, &Path::up_to(start), &mut paths);
            for path in paths.iter_mut().filter(|_| !RULES[rule].meanings.is_empty()) {
                path.rules.insert(0, (rule, std::mem::take(&mut path.slots)));
            }
            self.known[key] =
                Some(if paths.is_empty() { Rc::clone(&self.none) } else { paths.into() });
        }
        self.known[key].clone().unwrap_or_default()
    }

    /// Adds to `found` each way in which the pattern continues the path.
    fn step(&mut self, pattern: &Pattern, path: &Path, found: &mut Vec<Path>) {
        let at = path.end;
        let (first_firm, bits) = self.ahead[at];
        self.steps += 1;
        match pattern {
            _ if self.steps > MOST_STEPS => {}
            Pattern::Word(word) => {
                if let Some(at) = (at..=first_firm).find(|at| self.is_word(*at, word)) {
                    keep(found, Path { end: at + 1, ..path.clone() });
                }
            }
            Pattern::Slot(slot) if self.fills(*slot, first_firm) => {
                let slots = [&path.slots[..], &[(*slot, first_firm)]].concat();
                keep(found, Path { end: first_firm + 1, slots, ..path.clone() });
            }
            Pattern::Rule(rule) => {
                for more in self.rule(*rule, at).iter() {
                    let (slots, rules) = (&path.slots[..], &path.rules[..]);
                    let (slots, rules) =
                        ([slots, &more.slots].concat(), [rules, &more.rules].concat());
                    keep(
                        found,
                        Path { end: more.end, unread: path.unread + more.unread, slots, rules },
                    );
                }
            }
            Pattern::Not(class) if self.rule(*class, at).is_empty() && self.steps <= MOST_STEPS => {
                keep(found, path.clone())
            }
            Pattern::AnyWord if at < self.words.len() => {
                keep(found, Path { end: at + 1, unread: path.unread + 1, ..path.clone() });
            }
            Pattern::Start if at <= self.ahead[0].0 => keep(found, path.clone()),
            Pattern::End if first_firm >= self.words.len() => keep(found, path.clone()),
            Pattern::Sequence(items) => self.sequence(items, path, found),
            Pattern::Either(options) => {
                for (_, option) in options.iter().filter(|(first, _)| first & bits != 0) {
                    self.step(option, path, found);
                }
            }
            Pattern::Repeated(item) => {
                let mut reached = Vec::new();
                self.step(item, path, &mut reached);
                let mut done = at;
                while let Some(next) = reached
                    .iter()
                    .filter(|next| next.end > done)
                    .min_by_key(|next| next.end)
                    .cloned()
                {
                    done = next.end;
                    self.step(item, &next, &mut reached);
                    keep(found, next);
                }
            }
            _ => {}
        }
    }

    fn sequence(&mut self, items: &[Pattern], path: &Path, found: &mut Vec<Path>) {
        let Some((first, rest)) = items.split_first() else { return keep(found, path.clone()) };
        if rest.is_empty() {
            return self.step(first, path, found);
        }
        let mut reached = Vec::new();
        self.step(first, path, &mut reached);
        for item in rest {
            for path in std::mem::take(&mut reached) {
                self.step(item, &path, &mut reached);
            }
        }
        reached.into_iter().for_each(|path| keep(found, path));
    }

    /// A pattern has a number as its digits.
    fn is_word(&self, at: usize, wanted: &str) -> bool {
        match self.words.get(at) {
            Some(word)
                if word.starts_with('@') && wanted.starts_with(|c: char| c.is_ascii_digit()) =>
            {
                matches!(self.sentence.list(word), [Term::Number(number)] if number.to_string() == wanted)
            }
            word => word == Some(&wanted),
        }
    }

    fn fills(&self, slot: Slot, at: usize) -> bool {
        let Some(word) = self.words.get(at) else { return false };
        let terms = self.sentence.terms(word);
        let is_literal = |term: &Term| matches!(term, Term::Text(_) | Term::Number(_));
        let is_name = |term: &Term| *term == Term::Dots || !term.references().is_empty();
        match (slot, &terms[..]) {
            (Slot::Chain, _) => word.starts_with('#'),
            (Slot::Equation, _) => {
                matches!(self.sentence.formula(word), Some(Formula::Chain(chain))
                if chain.relations.iter().all(|relation| *relation == Relation::Equal))
            }
            (_, [])
            | (Slot::Value | Slot::Count, [Term::Text(_) | Term::Dots | Term::Tuple(_)]) => false,
            (Slot::Names, _) => terms.iter().all(is_name),
            (Slot::Pair, [Term::Tuple(ends)]) => ends.len() == 2,
            (Slot::Pair, [_, Term::Dots, _]) => true,
            (Slot::Pair, _) => terms.len() == 2,
            (Slot::Value, _) => terms.len() == 1,
            (Slot::Count, _) => {
                terms.len() == 1 && (!self.is_soft(at + 1) || self.words[at + 1] == ")")
            }
            (Slot::Literals, _) => word.starts_with('@') && terms.iter().all(is_literal),
            (Slot::List, _) => word.starts_with('@'),
        }
    }
}

/// Of the paths with one end, only the one that has read the most is of use.
fn keep(paths: &mut Vec<Path>, new: Path) {
    match paths.iter_mut().find(|path| path.end == new.end) {
        Some(path) if new.unread < path.unread => *path = new,
        Some(_) => {}
        None => paths.push(new),
    }
}
