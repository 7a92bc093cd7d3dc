//! Cuts a sentence into phrases, each of which is one match of a rule from the `table`.
//!
//! Of all ways to cover the sentence, the one counts that leaves out the fewest words, and then
//! weighs the least. It is understood whole if it leaves out none.

mod matching;
mod table;

use std::rc::Rc;

pub use table::Topic;

use super::meaning::Meaning;
use super::sentence::{Phrase, Section, Sentence};
use super::term::{Formula, Term};
use crate::text::regex;
use matching::{Matcher, Path};
use table::{RULES, Slot};

/// A longer sentence is not understood. The time goes by the square of this.
const MOST_WORDS: usize = 150;
/// What a phrase weighs, beside 1 for each word that it takes as free text.
const PHRASE: usize = 4;
const LAST_RESORT: usize = 20;

/// The best way to cover the words up to some place.
#[derive(Clone, Default)]
struct Cover {
    /// The words left out, and the weight of the phrases.
    cost: (usize, usize),
    /// Each with its start. A word that is left out is a path with no rule.
    paths: Vec<(usize, Rc<Path>)>,
}

pub fn of(sentence: &Sentence, topic: Topic) -> Vec<Phrase> {
    let mut matcher = Matcher::new(sentence);
    let is_long = matcher.words.len() > MOST_WORDS;
    let paths =
        if is_long { vec![(0, Rc::default())] } else { best_cover(&mut matcher, topic).paths };
    let phrases =
        paths.iter().flat_map(|(start, path)| phrases_of(path, *start, &matcher, sentence));
    let mut phrases: Vec<_> = phrases.collect();
    for at in 0..phrases.len() {
        if !is_in_place(&phrases, at, sentence.section) {
            phrases[at].meaning = Meaning::Unknown;
        }
    }
    phrases
}

/// Known phrases may still make a sentence that says more than they do.
fn is_in_place(phrases: &[Phrase], at: usize, section: Section) -> bool {
    let says = |is_it: &dyn Fn(Meaning) -> bool| phrases.iter().any(|phrase| is_it(phrase.meaning));
    let next = phrases[at + 1..].iter().map(|it| it.meaning).find(|it| *it != Meaning::Harmless);
    match phrases[at].meaning {
        // Any two words pass for this subject, so something must be said of just those.
        Meaning::Things => next.is_some_and(|next| {
            next.is_of_layout() || (Meaning::Length..=Meaning::Permission).contains(&next)
        }),
        // In "k is the sum of a", nothing says what holds for that.
        Meaning::Named | Meaning::Latest | Meaning::Everything | Meaning::Length | Meaning::Sum => {
            next.is_some() || says(&Meaning::is_line)
        }
        // Among constraints, only an aside explains.
        Meaning::Definition
            if section == Section::Constraints || says(&|it| it == Meaning::Guarantee) =>
        {
            regex!(r"^ (\) )?(, )?(\(|where|here|ie|that|it|in other|which|た|こ) ")
                .is_match(&phrases[at].words)
        }
        Meaning::Permission => at == 0 || phrases[at - 1].meaning != Meaning::Guarantee,
        _ => true,
    }
}

/// How far a sentence has come with describing a line of the input.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    NoLine,
    Line,
    /// Only here may a gloss follow.
    Values,
}

impl Stage {
    fn after(self, path: &Path) -> Self {
        meanings_in(path).fold(self, |stage, meaning| match meaning {
            _ if meaning.is_line() => Self::Line,
            _ if stage == Self::Line && meaning < Meaning::Harmless => Self::Values,
            _ => stage,
        })
    }
}

fn meanings_in(path: &Path) -> impl Iterator<Item = Meaning> {
    path.rules.iter().flat_map(|(rule, _)| &RULES[*rule].meanings).copied()
}

fn best_cover(matcher: &mut Matcher, topic: Topic) -> Cover {
    let stages = [Stage::NoLine, Stage::Line, Stage::Values];
    let mut best: Vec<[Option<Cover>; 3]> = vec![Default::default(); matcher.words.len() + 1];
    best[0][0] = Some(Cover::default());
    for (at, stage) in (0..matcher.words.len()).flat_map(|at| stages.map(|stage| (at, stage))) {
        let Some(cover) = best[at][stage as usize].take() else { continue };
        let mut offer = |path: &Path, is_soft: bool| {
            let (left_out, weight) = cover.cost;
            let cost = match path.rules.len() {
                0 => (left_out + usize::from(!is_soft), weight),
                _ if meanings_in(path).any(Meaning::is_last_resort) => {
                    (left_out, weight + LAST_RESORT + path.unread)
                }
                _ => (left_out, weight + PHRASE + path.unread),
            };
            let place = &mut best[path.end][stage.after(path) as usize];
            if path.end > at && place.as_ref().is_none_or(|other| cost < other.cost) {
                let paths = cover
                    .paths
                    .iter()
                    .cloned()
                    .chain((!is_soft).then(|| (at, Rc::new(path.clone()))));
                *place = Some(Cover { cost, paths: paths.collect() });
            }
        };
        for (number, rule) in RULES.iter().enumerate().filter(|(_, rule)| rule.topic == topic) {
            if rule.meanings.first().is_some_and(|it| {
                stage == Stage::Values || ![Meaning::Gloss, Meaning::LooseGloss].contains(it)
            }) {
                matcher.rule(number, at).iter().for_each(|path| offer(path, false));
            }
        }
        offer(&Path::up_to(at + 1), matcher.is_soft(at));
    }
    best.pop().into_iter().flatten().flatten().min_by_key(|cover| cover.cost).unwrap_or_default()
}

fn phrases_of(path: &Path, start: usize, matcher: &Matcher, sentence: &Sentence) -> Vec<Phrase> {
    let unknown = Phrase {
        meaning: Meaning::Unknown,
        argument: "",
        names: Vec::new(),
        values: Vec::new(),
        chains: Vec::new(),
        words: format!(" {} ", matcher.words[start..path.end].join(" ")),
        is_first: false,
        is_of_values: meanings_in(path).any(Meaning::is_of_layout),
    };
    let mut phrases = Vec::new();
    for (rule, slots) in &path.rules {
        let rule = &RULES[*rule];
        let mut phrase = Phrase { argument: rule.argument, ..unknown.clone() };
        for (slot, at) in slots {
            let terms = sentence.terms(matcher.words[*at]);
            match (slot, &terms[..], sentence.formula(matcher.words[*at])) {
                (_, _, Some(Formula::Chain(chain))) => phrase.chains.push(chain.clone()),
                (Slot::Pair, [Term::Tuple(ends)], _) => phrase.values.extend_from_slice(ends),
                (Slot::Names, ..) => phrase.names.extend_from_slice(&terms),
                _ => phrase.values.extend_from_slice(&terms),
            }
        }
        phrases.extend(rule.meanings.iter().map(|&meaning| Phrase { meaning, ..phrase.clone() }));
    }
    if phrases.is_empty() {
        phrases.push(unknown);
    }
    phrases.sort_by_key(|phrase| phrase.meaning);
    phrases[0].is_first = true;
    phrases
}

#[cfg(test)]
#[test]
fn every_rule_reads_its_examples_and_not_its_near_misses() {
    let mut faults = Vec::new();
    for rule in RULES.iter().filter(|rule| !rule.meanings.is_empty()) {
        for (mark, is_example) in [('+', true), ('-', false)] {
            let texts: Vec<_> =
                rule.lines.iter().filter_map(|line| line.strip_prefix(mark)).collect();
            if texts.is_empty() {
                faults.push(format!("{} has no line with {mark}", rule.name));
            }
            for text in texts {
                let section = if rule.topic == Topic::Input { "Input" } else { "Output" };
                let prose = super::Prose::read(&format!("## {section}\n{text}"), &[], rule.topic);
                let sentence = &prose.sentences[0];
                let cover = best_cover(&mut Matcher::new(sentence), rule.topic);
                let used = cover.paths.iter().flat_map(|(_, path)| &path.rules);
                let cut: Vec<_> = used.map(|(used, _)| RULES[*used].name).collect();
                if is_example != (sentence.is_whole() && cut.contains(&rule.name)) {
                    faults.push(format!("{}: {mark}{text}\n  {cut:?}", rule.name));
                }
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}
