//! The shapes that a sample could have, with no statement to go by.

use crate::statement::input::layout::Part;
use crate::statement::prose::Term;

const MOST_GUESSES: usize = 400;
const MOST_STEPS: usize = 4000;
/// A shape has at most so many lines and repeats, and a line so many separate values.
const MOST_PARTS: usize = 7;
const MOST_VALUES: usize = 8;

const COUNT_NAMES: [&str; 8] = ["n", "m", "k", "q", "x", "y", "z", "w"];
const ITEM_NAMES: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];

/// Those with the fewest loose values come first, as a count that fits is seldom chance.
pub fn guesses(lines: &[Vec<&str>]) -> Vec<Part> {
    let mut whole = Search::new(true);
    whole.extend(lines, &Shape::default());
    let mut shapes = whole.found;
    if let [count, rest @ ..] = lines
        && let [count] = count[..]
        && count.parse::<usize>().is_ok_and(|count| (2..=rest.len()).contains(&count))
    {
        let mut first_test = Search::new(false);
        first_test.extend(rest, &Shape::default());
        let mut spaced = Search::new(false);
        if rest[0].is_empty() {
            spaced.extend(
                &rest[1..],
                &Shape { parts: vec![Part::Row(Vec::new())], ..Shape::default() },
            );
        }
        for test in first_test.found.into_iter().chain(spaced.found) {
            let tests = Part::list(Some(Term::named("t")), 1, Part::Block(test.parts));
            shapes.push(Shape { parts: vec![Part::Row(vec![Part::named("t", 0)]), tests], ..test });
        }
    }
    shapes.sort_by_key(|shape| shape.cost);
    shapes.into_iter().map(|shape| Part::Block(shape.parts)).collect()
}

#[derive(Clone, Default)]
struct Shape {
    parts: Vec<Part>,
    /// Each single value so far, by its name. It may count something if it is a number.
    values: Vec<(String, Option<i128>)>,
    items: usize,
    cost: usize,
}

impl Shape {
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
                    Term::Number(factor).with('*', Term::named(name))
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
            let mut shape = self.clone();
            let array = Part::list(Some(length), 1, shape.item());
            rows.push((shape, Part::Row(vec![array])));
        }
        if (1..=MOST_VALUES).contains(&line.len()) {
            let mut shape = Self { cost: self.cost + line.len(), ..self.clone() };
            let row = Part::Row(line.iter().map(|_| shape.item()).collect());
            rows.push((shape, row));
        }
        if line.first().and_then(|first| first.parse().ok()) == Some(line.len().saturating_sub(1)) {
            let mut shape = Self { cost: self.cost + 3, ..self.clone() };
            let array = Part::list(Some(Term::named("size")), 1, shape.item());
            rows.push((shape, Part::Row(vec![Part::named("size", 0), array])));
        }
        if !line.is_empty() {
            let mut shape = Self { cost: self.cost + 3 * MOST_VALUES, ..self.clone() };
            let array = Part::list(None, 1, shape.item());
            rows.push((shape, Part::Row(vec![array])));
        }
        rows
    }
}

struct Search {
    /// Whether a shape must take all the lines. One for a first test may end anywhere.
    takes_all: bool,
    found: Vec<Shape>,
    steps: usize,
}

impl Search {
    fn new(takes_all: bool) -> Self {
        Self { takes_all, found: Vec::new(), steps: 0 }
    }

    fn extend(&mut self, lines: &[Vec<&str>], shape: &Shape) {
        self.steps += 1;
        if self.found.len() == MOST_GUESSES || self.steps > MOST_STEPS {
            return;
        }
        if !shape.parts.is_empty() && (lines.is_empty() || !self.takes_all) {
            self.found.push(shape.clone());
        }
        let Some(line) = lines.first().filter(|_| shape.parts.len() < MOST_PARTS) else { return };
        let mut add = |mut shape: Shape, part: Part, taken: usize| {
            shape.parts.push(part);
            shape.cost += 1;
            self.extend(&lines[taken..], &shape);
        };
        for (length, count) in shape.counts(|count| count <= lines.len()) {
            for (mut shape, row) in shape.rows(line) {
                let is_of_one_width = matches!(
                    row.children(),
                    [Part::Value(_), .., Part::Value(_)] | [Part::Value(_)]
                );
                if !is_of_one_width || lines[..count].iter().all(|other| other.len() == line.len())
                {
                    shape.cost += usize::from(length.plain_name().is_none());
                    add(shape, Part::list(Some(length.clone()), 1, row), count);
                }
            }
        }
        for (shape, row) in shape.rows(line) {
            if matches!(row.children(), [Part::List(_)]) {
                add(shape, row, 1);
            }
        }
        if (1..=MOST_VALUES).contains(&line.len()) {
            let mut shape = Shape { cost: shape.cost + line.len(), ..shape.clone() };
            let mut row = Vec::new();
            for token in line {
                let number = token.parse().ok();
                let name = if number.is_some() {
                    COUNT_NAMES[shape.values.len() % COUNT_NAMES.len()]
                } else {
                    "s"
                };
                shape.values.retain(|(known, _)| known != name);
                shape.values.push((name.to_owned(), number));
                row.push(Part::named(name, 0));
            }
            add(shape, Part::Row(row), 1);
        }
    }
}
