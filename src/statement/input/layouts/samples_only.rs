//! The shapes that a sample could have, with no statement to go by.

use crate::statement::input::layout::Part;
use crate::statement::prose::{Operator, Term};

const MOST_GUESSES: usize = 400;
const MOST_STEPS: usize = 4000;
/// A shape has at most so many lines and repeats, and a line so many separate values.
const MOST_PARTS: usize = 7;
const MOST_VALUES: usize = 8;

const COUNT_NAMES: [&str; 8] = ["n", "m", "k", "q", "x", "y", "z", "w"];
const ITEM_NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// Those with the fewest loose values come first, as a count that fits is seldom chance.
pub fn guesses(lines: &[Vec<&str>]) -> Vec<Part> {
    let mut whole = Guesser::new(true);
    whole.extend(lines, &Guess::default());
    let mut guesses = whole.found;
    if let [count, rest @ ..] = lines
        && let [count] = count[..]
        && count.parse::<usize>().is_ok_and(|count| (2..=rest.len()).contains(&count))
    {
        let mut first_test = Guesser::new(false);
        first_test.extend(rest, &Guess::default());
        let mut spaced = Guesser::new(false);
        if rest[0].is_empty() {
            spaced.extend(
                &rest[1..],
                &Guess { parts: vec![Part::Row(Vec::new())], ..Guess::default() },
            );
        }
        for test in first_test.found.into_iter().chain(spaced.found) {
            let tests = Part::list(Some(Term::named("t")), 1, Part::Block(test.parts));
            guesses
                .push(Guess { parts: vec![Part::Row(vec![Part::named("t", 0)]), tests], ..test });
        }
    }
    guesses.sort_by_key(|guess| guess.cost);
    guesses.into_iter().map(|guess| Part::Block(guess.parts)).collect()
}

#[derive(Clone, Default)]
struct Guess {
    parts: Vec<Part>,
    /// Each single value so far, by its name. It may count something if it is a number.
    values: Vec<(String, Option<i128>)>,
    items: usize,
    cost: usize,
}

impl Guess {
    fn item(&mut self) -> Part {
        self.items += 1;
        Part::named(ITEM_NAMES[(self.items - 1) % ITEM_NAMES.len()], 0)
    }

    /// The ways to say this number by the values so far.
    fn counts(&self, fits: impl Fn(usize) -> bool) -> Vec<(Term, usize)> {
        let mut counts = Vec::new();
        for (factor, offset) in [(1, 0), (1, -1), (1, 1), (2, 0)] {
            for (name, value) in &self.values {
                let Some(count) = value
                    .and_then(|value| usize::try_from(value.checked_mul(factor)? + offset).ok())
                else {
                    continue;
                };
                let term = if factor == 1 {
                    Term::named(name)
                } else {
                    Term::Number(factor).with(Operator::Multiply, Term::named(name))
                };
                if count > 0 && fits(count) {
                    counts.push((term.plus(offset), count));
                }
            }
        }
        counts
    }

    /// Each way to read one line as an item of a repeat.
    fn rows(&self, line: &[&str]) -> Vec<(Self, Part)> {
        let mut rows = Vec::new();
        for (length, _) in self.counts(|count| count == line.len() && count > 1) {
            let mut guess = self.clone();
            let array = Part::list(Some(length), 1, guess.item());
            rows.push((guess, Part::Row(vec![array])));
        }
        if (1..=MOST_VALUES).contains(&line.len()) {
            let mut guess = Self { cost: self.cost + line.len(), ..self.clone() };
            let row = Part::Row(line.iter().map(|_| guess.item()).collect());
            rows.push((guess, row));
        }
        if line.first().and_then(|first| first.parse().ok()) == Some(line.len().saturating_sub(1)) {
            let mut guess = Self { cost: self.cost + 3, ..self.clone() };
            let array = Part::list(Some(Term::named("size")), 1, guess.item());
            rows.push((guess, Part::Row(vec![Part::named("size", 0), array])));
        }
        if !line.is_empty() {
            let mut guess = Self { cost: self.cost + 3 * MOST_VALUES, ..self.clone() };
            let array = Part::list(None, 1, guess.item());
            rows.push((guess, Part::Row(vec![array])));
        }
        rows
    }
}

struct Guesser {
    /// Whether a shape must take all the lines. One for a first test may end anywhere.
    takes_all: bool,
    found: Vec<Guess>,
    steps: usize,
}

impl Guesser {
    fn new(takes_all: bool) -> Self {
        Self { takes_all, found: Vec::new(), steps: 0 }
    }

    fn extend(&mut self, lines: &[Vec<&str>], guess: &Guess) {
        self.steps += 1;
        if self.found.len() == MOST_GUESSES || self.steps > MOST_STEPS {
            return;
        }
        if !guess.parts.is_empty() && (lines.is_empty() || !self.takes_all) {
            self.found.push(guess.clone());
        }
        let Some(line) = lines.first().filter(|_| guess.parts.len() < MOST_PARTS) else { return };
        let mut add = |mut guess: Guess, part: Part, taken: usize| {
            guess.parts.push(part);
            guess.cost += 1;
            self.extend(&lines[taken..], &guess);
        };
        for (length, count) in guess.counts(|count| count <= lines.len()) {
            for (mut guess, row) in guess.rows(line) {
                let is_of_one_width = matches!(
                    row.children(),
                    [Part::Value(_), .., Part::Value(_)] | [Part::Value(_)]
                );
                if !is_of_one_width || lines[..count].iter().all(|other| other.len() == line.len())
                {
                    guess.cost += usize::from(length.plain_name().is_none());
                    add(guess, Part::list(Some(length.clone()), 1, row), count);
                }
            }
        }
        for (guess, row) in guess.rows(line) {
            if matches!(row.children(), [Part::List(_)]) {
                add(guess, row, 1);
            }
        }
        if (1..=MOST_VALUES).contains(&line.len()) {
            let mut guess = Guess { cost: guess.cost + line.len(), ..guess.clone() };
            let mut row = Vec::new();
            for token in line {
                let number = token.parse().ok();
                let name = if number.is_some() {
                    COUNT_NAMES[guess.values.len() % COUNT_NAMES.len()]
                } else {
                    "s"
                };
                guess.values.retain(|(known, _)| known != name);
                guess.values.push((name.to_owned(), number));
                row.push(Part::named(name, 0));
            }
            add(guess, Part::Row(row), 1);
        }
    }
}
