//! The shape that a person would see in the samples, with no statement to go by.
//!
//! The likelier a shape that fits all samples, the less it costs. Rare lines add to the cost, and
//! counts that would seldom fit by chance take from it. `examples/survey` measures the figures.

use std::collections::BTreeMap;

use crate::statement::input::layout::{Field, Part};
use crate::statement::prose::{Op, Term};

/// A shape that costs more is less likely than one that is not known here.
const HIGHEST_COST: i32 = 28;
/// How much more any other shape must cost.
const MARGIN: i32 = 4;
const MOST_LINES: usize = 8;
/// The search goes on with so many shapes of each length.
const MOST_SHAPES: usize = 20;
/// So many samples and tests are weighed. The spec is then checked against all.
const MOST_SAMPLES: usize = 20;
const MOST_TESTS: usize = 200;
/// The single values that may count something.
const NAMES: [&str; 8] = ["n", "m", "k", "q", "x", "y", "z", "w"];

type Rows<'a> = &'a [Vec<&'a str>];
/// A single value's place, with a factor and an offset for it.
type Count = (usize, u32, i32);
/// A row, and how often it is repeated.
type Line = (Row, Option<Count>);

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Values(usize),
    Array(Count),
    /// An array after its own length.
    Sized,
    /// Its first word says how many values follow.
    Query,
}

/// A place in a sample, with the single values of its test so far.
#[derive(Clone, Copy, Default)]
struct Cursor<'a> {
    rest: Rows<'a>,
    values: [Option<u32>; NAMES.len()],
    known: usize,
}

impl<'a> Cursor<'a> {
    /// The number of tests, and the start of the first.
    fn start(sample: Rows<'a>, has_tests: bool) -> Option<(usize, Self)> {
        let (head, rest) = sample.split_at_checked(usize::from(has_tests))?;
        let tests = head.first().map_or(Ok(1), |line| line.join(" ").parse()).ok()?;
        (1..=rest.len()).contains(&tests).then_some((tests, Self { rest, ..Self::default() }))
    }

    fn count(&self, (place, factor, offset): Count) -> Option<usize> {
        Some(self.values[place]?.checked_mul(factor)?.checked_add_signed(offset)? as usize)
    }

    fn read(&mut self, (row, repeat): Line) -> Option<Rows<'a>> {
        let fits = |tokens: &[&str]| match (row, tokens) {
            (Row::Values(width), _) => tokens.len() == width,
            (Row::Array(length), _) => Some(tokens.len()) == self.count(length),
            (Row::Sized, [size, items @ ..]) => size.parse() == Ok(items.len()),
            (Row::Query, [kind, ..]) => is_word(kind) || matches!(kind.parse(), Ok(0..=4)),
            (_, []) => false,
        };
        // An empty last line has been trimmed away.
        let single = usize::from(!self.rest.is_empty() || !fits(&[]));
        let height = repeat.map_or(Some(single), |count| self.count(count))?;
        let (rows, rest) = self.rest.split_at_checked(height)?;
        self.rest = rows.iter().all(|tokens| fits(tokens)).then_some(rest)?;
        if let (Row::Values(_), None, [tokens]) = (row, repeat, rows) {
            for token in tokens.iter().take(NAMES.len() - self.known) {
                self.values[self.known] = token.parse().ok();
                self.known += 1;
            }
        }
        Some(rows)
    }

    fn next_lines(&self) -> Vec<Line> {
        let formulas = |place| [(place, 1, 0), (place, 1, -1), (place, 2, 0), (place, 1, 1)];
        let counts = (0..self.known).flat_map(formulas);
        let width = self.rest.first().map_or(0, Vec::len);
        let arrays = counts.clone().filter(|it| self.count(*it) == Some(width)).map(Row::Array);
        let repeats = counts.filter(|it| self.count(*it).is_some_and(|it| it <= self.rest.len()));
        let repeats: Vec<_> = repeats.map(Some).chain([None]).collect();
        // This test may have no edges, and then the next line is none.
        let widths = [2, 3].into_iter().filter(|it| *it != width).chain([width]);
        let rows = widths.map(Row::Values).chain(arrays).chain([Row::Sized, Row::Query]);
        rows.flat_map(|row| repeats.iter().map(move |repeat| (row, *repeat))).collect()
    }
}

/// `None` where no shape is likely, or another is nearly as likely.
pub fn guess(samples: &[Vec<Vec<&str>>]) -> Option<Part> {
    let samples = &samples[..samples.len().min(MOST_SAMPLES)];
    // A problem with tests mostly has one sample, and any other has several.
    let cost_of_tests = if samples.len() == 1 { -2 } else { 12 };
    let mut fitting = Vec::new();
    for (has_tests, cost) in [(false, 0), (true, cost_of_tests)] {
        let starts = samples.iter().map(|it| Some(Cursor::start(it, has_tests)?.1));
        let Some(starts) = starts.collect() else { continue };
        let mut shapes: Vec<(i32, Vec<Line>, Vec<Cursor>)> = vec![(cost, Vec::new(), starts)];
        for _ in 0..MOST_LINES {
            for (cost, lines, cursors) in std::mem::take(&mut shapes) {
                for line in cursors.first()?.next_lines() {
                    let after = cursors.iter().copied().map(|mut at| at.read(line).map(|_| at));
                    let Some(after) = after.collect() else { continue };
                    let longer = [&lines[..], &[line]].concat();
                    shapes.push((cost + rarity(line, &lines), longer, after));
                }
            }
            shapes.retain(|(cost, ..)| *cost < 2 * HIGHEST_COST);
            shapes.sort_by_key(|(cost, ..)| *cost);
            shapes.truncate(MOST_SHAPES);
            fitting.extend(shapes.iter().filter_map(|it| weigh(it.0, &it.1, samples, has_tests)));
        }
    }
    fitting.sort_by_key(|(cost, _)| *cost);
    let limit = fitting.get(1).map_or(HIGHEST_COST, |(cost, _)| HIGHEST_COST.min(cost - MARGIN));
    fitting.into_iter().next().filter(|(cost, _)| *cost <= limit).map(|(_, part)| part)
}

fn counts_of(&(row, repeat): &Line) -> impl Iterator<Item = Count> + use<> {
    repeat.into_iter().chain(if let Row::Array(length) = row { Some(length) } else { None })
}

/// The cost of a line after the earlier ones.
fn rarity(line: Line, earlier: &[Line]) -> i32 {
    let of_row = match line {
        (Row::Values(width), None) if earlier.is_empty() => width.min(8) as i32 / 2,
        (Row::Values(0), _) | (Row::Query, None) => 2 * HIGHEST_COST,
        (Row::Values(_), None) if earlier.last() == Some(&line) => 5,
        (Row::Values(1), None) => 5,
        (Row::Values(width), None) => 7 + width.min(8) as i32,
        (Row::Values(_), Some(_)) if earlier.last() == Some(&line) => 7,
        (Row::Values(width), Some(_)) => 3 + width.min(6) as i32,
        (Row::Array(_), None) => 2,
        (Row::Array(_), Some(_)) => 7,
        (Row::Sized, None) => 10,
        (Row::Sized, _) => 8,
        (Row::Query, _) => 12,
    };
    let is_used = |place| earlier.iter().flat_map(counts_of).any(|count| count.0 == place);
    // Edges and queries mostly have a later count than arrays and grids, and so the second cost.
    let is_late = matches!(line, (Row::Values(2..) | Row::Query, _));
    let of_count = |count: Count| match count {
        (place, 1, 0) if is_used(place) => [3, 6],
        (place, 1, 0) if is_used(place + 1) => [4, 5],
        (0, 1, 0) => [0, 1],
        (_, 1, 0) if is_used(0) || line.1.is_some_and(|rows| rows.0 == 0) => [0, 0],
        (_, 1, 0) => [7, 0],
        (0, 1, -1) => [7, 3],
        (0, 2, 0) => [12, 10],
        _ => [14, 14],
    };
    of_row + counts_of(&line).map(|count| of_count(count)[usize::from(is_late)]).sum::<i32>()
}

/// The whole cost of a shape and its layout, if it takes all of each sample.
fn weigh(
    mut cost: i32,
    lines: &[Line],
    samples: &[Vec<Vec<&str>>],
    has_tests: bool,
) -> Option<(i32, Part)> {
    // For each line: where it was read in each test, and its rows there.
    let mut visits = vec![Vec::new(); lines.len()];
    for sample in samples {
        let (tests, mut cursor) = Cursor::start(sample, has_tests)?;
        for _ in 0..tests.min(MOST_TESTS) {
            cursor = Cursor { rest: cursor.rest, ..Cursor::default() };
            for (line, visits) in lines.iter().zip(&mut visits) {
                visits.push((cursor, cursor.read(*line)?));
            }
        }
        (cursor.rest.is_empty() || tests > MOST_TESTS).then_some(())?;
        cost -= surprise([tests].into_iter());
    }
    let mut items = ('a'..='h').cycle().map(|name| Part::named(&name.to_string(), 0));
    let by = |count, item| Part::list(Some(Term::named(count)), 1, item);
    let mut parts = Vec::new();
    for (line, visits) in lines.iter().zip(&visits) {
        for count in counts_of(line) {
            cost -= surprise(visits.iter().filter_map(|(cursor, _)| cursor.count(count)));
        }
        let rows: Vec<_> = visits.iter().flat_map(|(_, rows)| *rows).collect();
        // A count that is always 0 would fit any line.
        rows.iter().any(|row| !row.is_empty() || line.0 == Row::Values(0)).then_some(())?;
        let single =
            |at: usize| Part::named(NAMES.get(visits[0].0.known + at).map_or("v", |it| it), 0);
        let string = (line.0 == Row::Values(1)).then(|| string(visits)).flatten();
        // A length that fits a string is evidence too, and strings often come in rows.
        cost -= if matches!(string, Some(Part::List(_))) { 4 } else { 0 };
        cost -= if string.is_some() && line.1.is_some() { 1 } else { 0 };
        let part = match *line {
            _ if string.is_some() => Part::Row(Vec::from_iter(string)),
            (Row::Values(width), None) => Part::Row((0..width).map(single).collect()),
            (Row::Values(width), _) => Part::Row(items.by_ref().take(width).collect()),
            (Row::Array(length), _) => Part::Row(vec![list(length, items.next()?)]),
            (Row::Sized, _) => Part::Row(vec![Part::named("size", 0), by("size", items.next()?)]),
            (Row::Query, _) => queries(&rows, items.clone())?,
        };
        parts.push(line.1.into_iter().fold(part, |part, count| list(count, part)));
    }
    if has_tests {
        parts = vec![Part::Row(vec![Part::named("t", 0)]), by("t", Part::Block(parts))];
    }
    Some((cost, Part::Block(parts)))
}

/// How unlikely it is that values equal these lengths by chance.
fn surprise(lengths: impl Iterator<Item = usize>) -> i32 {
    lengths.map(|length| length.max(1).ilog2() as i32).sum::<i32>().min(4)
}

fn is_word(token: &str) -> bool {
    !token.contains(|letter: char| letter.is_ascii_digit())
}

/// A line's only value, if it is a string. Digits are one if a value counts them, or they are bits.
fn string(visits: &[(Cursor, Rows)]) -> Option<Part> {
    let tokens = || visits.iter().flat_map(|(at, rows)| rows.iter().map(move |row| (at, row[0])));
    let is_length =
        |count: &Count| tokens().all(|(at, it)| at.count(*count) == Some(it.chars().count()));
    let length = (0..NAMES.len()).map(|place| (place, 1, 0)).rfind(is_length);
    // A single digit is no evidence.
    let digits: usize = tokens().map(|(_, token)| token.len() - 1).sum();
    let is_binary = tokens().all(|(_, token)| token.trim_matches(['0', '1']).is_empty());
    let has_word = tokens().any(|(_, token)| is_word(token));
    let is_string = has_word || length.is_some() && digits >= 4 || is_binary && digits >= 6;
    let string = Part::Value(Field { name: "s".to_owned(), is_text: true, ..Field::default() });
    let length = length.filter(|_| digits > 0);
    is_string.then(|| length.into_iter().fold(string, |letter, length| list(length, letter)))
}

/// A form for each first word, if each has a width of its own and not all have the same.
fn queries(rows: &[&Vec<&str>], items: impl Iterator<Item = Part> + Clone) -> Option<Part> {
    let widths: BTreeMap<_, _> = rows.iter().map(|row| (row[0], row.len())).collect();
    let form = |(kind, width): (&&str, &usize)| {
        let parts = [Part::Fixed(kind.to_string())].into_iter().chain(items.clone());
        Part::Row(parts.take(*width).collect())
    };
    let is_regular = widths.len() <= 5 && rows.iter().all(|row| widths[row[0]] == row.len());
    let has_two_widths = rows.iter().any(|row| row.len() != rows[0].len());
    (is_regular && has_two_widths).then(|| Part::Choice(widths.iter().map(form).collect()))
}

fn list((place, factor, offset): Count, item: Part) -> Part {
    let value = Term::named(NAMES[place]);
    let times = |value| Term::Number(factor.into()).with(Op::Multiply, value);
    Part::list(Some(if factor == 1 { value.plus(offset.into()) } else { times(value) }), 1, item)
}
