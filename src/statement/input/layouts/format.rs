//! AtCoder's way to give a shape: the input itself, with names for its values and dots for more.

use super::queries;
use crate::statement::input::layout::{Field, Part};
use crate::statement::prose::{Op, Prose, Reference, Section, Term, atoms, regex};

type Atoms = Vec<Term>;

pub fn readings(prose: &Prose) -> Vec<Vec<Part>> {
    let blocks = prose.format_blocks.iter().filter(|block| block.section == Section::Input);
    let lines_of =
        |lines: &[String]| lines.iter().map(|line| atoms(line)).collect::<Option<Vec<_>>>();
    let mut blocks: Vec<_> = blocks.filter_map(|block| lines_of(&block.lines)).collect();
    blocks.retain(|lines| !lines.is_empty());
    for lines in &mut blocks {
        lines.dedup_by(|a, b| is_dots(a) && is_dots(b));
    }
    let mut format = Format { prose, blocks: &blocks };
    let mut readings: Vec<Vec<Part>> = Vec::new();
    // A later block may be the format of one test, or only show the first again.
    while let Some(lines) = format.next_block() {
        readings.insert(0, [readings.first().cloned().unwrap_or_default(), lines].concat());
    }
    readings
}

struct Format<'a> {
    prose: &'a Prose,
    blocks: &'a [Vec<Atoms>],
}

impl Format<'_> {
    fn next_block(&mut self) -> Option<Vec<Part>> {
        let lines = self.blocks.split_off_first()?;
        let mut parts = Vec::new();
        let mut done = 0;
        while let Some(dots) = (done..lines.len()).find(|at| is_dots(&lines[*at])) {
            let run = DottedRun::around(&lines[done..dots], &lines[dots + 1..])?;
            for line in &lines[done..dots - run.before] {
                parts.push(row(line, None)?);
            }
            parts.push(self.repeated(&run)?);
            done = dots + 1 + run.after;
        }
        for line in &lines[done..] {
            parts.push(row(line, None)?);
        }
        Some(parts)
    }

    fn repeated(&mut self, run: &DottedRun) -> Option<Part> {
        let (first, last) =
            differing(references(&run.first[0]).next()?, references(&run.last[0]).next()?)?;
        let Term::Number(first) = *first else { return None };
        let mut lines = Vec::new();
        for (first_line, last_line) in run.first.iter().zip(run.last) {
            lines.push(match self.placeholder(last_line) {
                Some(meant) => meant,
                None => repeated_row(first_line, last_line, first, last)?,
            });
        }
        let item = if lines.len() == 1 { lines.remove(0) } else { Part::Block(lines) };
        Some(Part::list(Some(last.clone().plus(1 - first)), first, item))
    }

    /// What a line like `case_i` or `query_i` stands for.
    fn placeholder(&mut self, line: &Atoms) -> Option<Part> {
        let [Term::Variable(Reference { name, .. })] = &line[..] else { return None };
        if regex!("(?i)case|test|テスト").is_match(name) {
            return self.next_block().map(Part::Block);
        }
        if !regex!("(?i)quer|event|operation|action|クエリ").is_match(name) {
            return None;
        }
        let forms: Vec<_> =
            self.blocks.iter().flatten().filter_map(|line| row(line, None)).collect();
        let is_kind = |form: &Part| form.kind().is_some();
        if forms.iter().any(is_kind) {
            self.blocks = &[];
            return Some(Part::Choice(forms.into_iter().filter(is_kind).collect()));
        }
        queries::choice(self.prose).or_else(|| self.next_block().map(Part::Block))
    }
}

fn is_dots(line: &Atoms) -> bool {
    line.iter().all(|atom| *atom == Term::Dots)
}

fn references(line: &Atoms) -> impl Iterator<Item = &Reference> {
    line.iter().filter_map(Term::reference)
}

/// The lines that a line of dots stands between.
struct DottedRun<'a> {
    /// The lines of the first item, and of the last.
    first: &'a [Atoms],
    last: &'a [Atoms],
    /// How many lines belong to it on each side of the dots.
    before: usize,
    after: usize,
}

impl<'a> DottedRun<'a> {
    fn around(above: &'a [Atoms], below: &'a [Atoms]) -> Option<Self> {
        let names = |line: &Atoms| {
            let mut names: Vec<_> = references(line)
                .map(|each| (each.name.clone(), each.subscripts.is_empty()))
                .collect();
            names.dedup();
            names
        };
        let is_alike = |a: &[Atoms], b: &[Atoms]| {
            a.len() == b.len() && a.iter().map(names).eq(b.iter().map(names))
        };
        let period = (1..=above.len().min(below.len()))
            .find(|period| is_alike(&above[above.len() - period..], &below[..*period]))?;
        let model = &below[..period];
        let before =
            period * above.rchunks(period).take_while(|item| is_alike(item, model)).count();
        let after = period * below.chunks(period).take_while(|item| is_alike(item, model)).count();
        let first = &above[above.len() - before..][..period];
        Some(Self { first, last: &below[after - period..after], before, after })
    }
}

/// The first subscripts in which two references differ.
fn differing<'a>(a: &'a Reference, b: &'a Reference) -> Option<(&'a Term, &'a Term)> {
    a.subscripts.iter().zip(&b.subscripts).find(|(a, b)| a != b)
}

/// The rows of a triangle differ in length, by one from each to the next.
fn repeated_row(first_line: &Atoms, last_line: &Atoms, first: i128, last: &Term) -> Option<Part> {
    let first_row = row(first_line, Some(&Term::Number(first)))?;
    let last_row = row(last_line, Some(last))?;
    let length = |row: &Part| match row.children() {
        [Part::List(list)] => list.length.clone(),
        [Part::Value(field)] if !field.suffix.is_empty() => Some(Term::Number(1)),
        values => Some(Term::Number(values.len() as i128)),
    };
    let array = |row: &Part, length: Term| match row.children() {
        [Part::List(list)] => {
            Some(Part::Row(vec![Part::list(Some(length), list.first, list.item.clone())]))
        }
        _ => None,
    };
    let index = Term::named("i");
    match (length(&first_row)?, length(&last_row)?) {
        (Term::Number(a), Term::Number(b)) if a == b => Some(last_row),
        (Term::Number(shortest), _) => array(&last_row, index.plus(shortest - first)),
        (longest, Term::Number(_)) => {
            array(&first_row, longest.plus(first).with(Op::Subtract, index))
        }
        _ => Some(last_row),
    }
}

/// `index` is the subscript that only counts the rows, if the row is repeated.
pub fn row(line: &Atoms, index: Option<&Term>) -> Option<Part> {
    let mut parts = Vec::new();
    let mut rest = &line[..];
    while let Some(first) = rest.first() {
        let Term::Variable(reference) = first else {
            parts.push(Part::Fixed(first.spelling()?));
            rest = &rest[1..];
            continue;
        };
        let is_sibling = |atom: &&Term| {
            **atom == Term::Dots
                || atom.reference().is_some_and(|other| other.name == reference.name)
        };
        let siblings = &rest[..rest.iter().take_while(is_sibling).count()];
        match array(siblings) {
            Some(array) => {
                parts.push(array);
                rest = &rest[siblings.len()..];
            }
            None => {
                parts.push(value(reference, index));
                rest = &rest[1..];
            }
        }
    }
    Some(Part::Row(parts))
}

fn value(reference: &Reference, index: Option<&Term>) -> Part {
    let mut subscripts = reference.subscripts.clone();
    if let Some(at) =
        subscripts.iter().position(|each| Some(each) == index || each.plain_name() == Some("i"))
    {
        subscripts.remove(at);
    }
    let suffix = subscripts.iter().filter_map(Term::spelling).collect();
    Part::Value(Field { name: reference.name.clone(), suffix, ..Field::default() })
}

/// `a_1 a_2 … a_n`, or three or more items with no dots.
pub fn array(siblings: &[Term]) -> Option<Part> {
    if siblings.len() < 3 {
        return None;
    }
    let (start, end) = (siblings[0].reference()?, siblings[siblings.len() - 1].reference()?);
    let (first, last) = start.subscripts.iter().zip(&end.subscripts).rfind(|(a, b)| a != b)?;
    let (length, first) = match first {
        Term::Number(first) => (last.clone().plus(1 - first), *first),
        other => (last.clone().with(Op::Subtract, other.clone()).plus(1), 1),
    };
    Some(Part::list(Some(length), first, Part::named(&start.name, 0)))
}
