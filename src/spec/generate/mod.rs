//! Draws an input. A draw that breaks a constraint is made again, then the draws around it, and at
//! last the whole input, at another size if that may help.

mod guidance;
mod guided;
mod lists;
mod numbers;

use fastrand::Rng;
use xxhash_rust::xxh3::xxh3_64;

use super::analysis::Analysis;
use super::error::SpecError;
use super::ideas::Guide;
use super::random::Distribution;
use super::scope::Scope;
use super::size::{Extent, Size, WorstCase};
use super::syntax::{Node, Shape, Syntax};
use super::value::{Value, ValueRange};
use super::{read, write};
use guidance::Guidance;

/// So many values may be drawn in vain before a spec counts as unsatisfiable.
pub const MOST_WASTED: u64 = 3_000_000;
pub const LITTLE_WASTED: u64 = 10_000;
/// The same for inputs that come out too large, each of which wastes many values.
const MOST_WASTED_ON_SIZE: u64 = 20 * MOST_WASTED;
/// What starting over counts as, so that attempts which fail at once come to an end too.
const WASTED_BY_ATTEMPT: u64 = 100;

/// How often one node is drawn before the one around it is.
const TRIES: u32 = 6;
/// An attempt may waste so many values, and so many more for each that it keeps.
const WASTE_ALLOWED: u64 = 100_000;
const WASTE_ALLOWED_PER_VALUE: u64 = 50;

#[derive(Clone, Default)]
pub struct Generated {
    pub text: Vec<u8>,
    pub extent: Extent,
    /// How many tests it has, if it has tests. They are no part of its extent.
    pub tests: u64,
    /// The input's largest count among those that [`Size::Scaled`] scales.
    pub scale: u64,
}

pub fn generate(
    syntax: &Syntax,
    analysis: &Analysis,
    seed: u64,
    mut size: Size,
    guide: Option<Guide>,
    most_wasted: u64,
) -> Result<(Value, Generated), SpecError> {
    let mut rng = Rng::with_seed(xxh3_64(&seed.to_le_bytes()));
    let mut wasted = 0;
    loop {
        let mut generator = Generator::new(syntax, analysis, &mut rng, size);
        generator.guidance = guide.map(|it| Guidance::new(it, syntax.node_count, generator.rng));
        generator.haste = MOST_WASTED / most_wasted;
        let attempt = generator.node(&syntax.root).and_then(|input| {
            let text = write_checked(syntax, analysis, &input)?;
            Ok((input, text))
        });
        let (extent, tests) = (generator.reached, generator.tests);
        wasted += generator.wasted + generator.kept + WASTED_BY_ATTEMPT + syntax.node_count as u64;
        match attempt {
            Ok((input, text)) => {
                let scale = generator.largest_scaled.unsigned_abs();
                return Ok((input, Generated { text, extent, tests, scale }));
            }
            Err(DrawError::TooLarge(error)) => {
                let longest = extent.length.max(tests);
                if !size.is_biased() || longest <= 1 || wasted >= MOST_WASTED_ON_SIZE {
                    return Err(error);
                }
                let magnitude = size.extent().map_or(u64::MAX, |asked| asked.magnitude);
                size = Size::UpTo(Extent { length: longest / 2, magnitude });
            }
            Err(DrawError::Unsatisfied(error)) => {
                if wasted > most_wasted {
                    return Err(error.as_cause_of("no input was found that satisfies the spec"));
                }
                size = loosened(size);
            }
        }
    }
}

/// The input's text, unless that would be read as a different and invalid input.
fn write_checked(
    syntax: &Syntax,
    analysis: &Analysis,
    input: &Value,
) -> Result<Vec<u8>, SpecError> {
    let text = write::write(syntax, input);
    if analysis.may_be_ambiguous
        && let Err(invalid) = read::read(syntax, &text)
    {
        return Err(invalid.error.as_cause_of("what it writes reads back wrongly"));
    }
    Ok(text)
}

/// The size to try next, as the constraints may have no solution of this one.
fn loosened(size: Size) -> Size {
    match size {
        Size::UpTo(Extent { length, magnitude }) => Size::UpTo(Extent {
            length: length.saturating_add(length / 4 + 1),
            magnitude: magnitude.saturating_mul(2).saturating_add(1),
        }),
        Size::Reaching(extent) => Size::UpTo(extent),
        other => other,
    }
}

pub enum DrawError {
    /// A constraint is broken, but other draws may meet it.
    Unsatisfied(SpecError),
    TooLarge(SpecError),
}

impl From<SpecError> for DrawError {
    fn from(error: SpecError) -> Self {
        Self::Unsatisfied(error)
    }
}

pub struct Generator<'a> {
    syntax: &'a Syntax,
    analysis: &'a Analysis,
    scope: Scope<'a>,
    rng: &'a mut Rng,
    size: Size,
    guidance: Option<Guidance<'a>>,
    /// One for each node.
    distributions: Vec<Distribution>,
    /// Whether tests share a `sum` evenly. Otherwise the first takes all that it may.
    shares_sums: bool,
    /// Set while drawing again, when a biased distribution would only repeat the failure.
    is_retrying: bool,
    /// How many more items the lists around the current node will have.
    items_to_come: i128,
    /// The length that the next list must have, as a row like the one before.
    row_length: Option<i64>,
    /// How many values the input has so far.
    kept: u64,
    /// How many values were drawn in vain.
    wasted: u64,
    /// How many times less than usual it may waste.
    haste: u64,
    /// How large the lengths and the numbers have come out.
    reached: Extent,
    tests: u64,
    /// The largest value drawn for a number that is scaled.
    largest_scaled: i64,
}

impl<'a> Generator<'a> {
    pub fn new(syntax: &'a Syntax, analysis: &'a Analysis, rng: &'a mut Rng, size: Size) -> Self {
        let shares_sums = match size {
            Size::Largest => false,
            Size::Worst(case) => case == WorstCase::ManyTests,
            _ => rng.bool(),
        };
        let distributions = (0..syntax.node_count).map(|_| pick_distribution(rng, size)).collect();
        Self {
            syntax,
            analysis,
            scope: Scope::new(syntax),
            rng,
            size,
            guidance: None,
            distributions,
            shares_sums,
            is_retrying: false,
            items_to_come: 0,
            row_length: None,
            kept: 0,
            wasted: 0,
            haste: 1,
            reached: Extent::default(),
            tests: 0,
            largest_scaled: 0,
        }
    }

    /// Draws a node's value, and draws it again a few times if it breaks a constraint.
    pub fn node(&mut self, node: &Node) -> Result<Value, DrawError> {
        // A number with no name is in no constraint.
        if node.slot.is_none() && matches!(node.shape, Shape::Number(..)) {
            return self.draw(node);
        }
        let Self { kept, items_to_come, row_length, is_retrying, .. } = *self;
        let sums = self.scope.sums;
        let mut tries = 0;
        loop {
            let drawn = self.draw_and_bind(node);
            self.is_retrying = is_retrying;
            if !matches!(drawn, Err(DrawError::Unsatisfied(_))) {
                return drawn;
            }
            self.wasted += self.kept - kept + 1;
            self.kept = kept;
            self.items_to_come = items_to_come;
            self.row_length = row_length;
            self.scope.sums = sums;
            tries += 1;
            let allowed = (WASTE_ALLOWED + WASTE_ALLOWED_PER_VALUE * kept) / self.haste;
            if tries == TRIES || self.wasted >= allowed {
                return drawn;
            }
            self.is_retrying = true;
        }
    }

    fn draw_and_bind(&mut self, node: &Node) -> Result<Value, DrawError> {
        let value = self.draw(node)?;
        self.scope.bind(node, &value)?;
        Ok(value)
    }

    fn draw(&mut self, node: &Node) -> Result<Value, DrawError> {
        Ok(match &node.shape {
            Shape::Number(interval, notation) => {
                self.kept += 1;
                let range = self.scope.range(interval, &node.span)?;
                let range = self.steer(node, range)?;
                let number = self.number(node, interval, notation, range);
                let number = self.scope.evened(node, number, range);
                Value::Number(self.prime_near(node, number, range).unwrap_or(number))
            }
            Shape::Word { .. } => {
                self.kept += 1;
                Value::WORD
            }
            Shape::List(list) => Value::List(self.list(node, list)?),
            Shape::Group(parts) => self.group(Vec::with_capacity(parts.len()), parts)?,
            Shape::Choice(options) => {
                let distribution =
                    if self.rng.bool() { self.distribution(node) } else { Distribution::Uniform };
                let positions = ValueRange::new(0, options.len() as i64 - 1);
                let position = distribution.draw(self.rng, positions) as usize;
                Value::chosen(position, self.node(&options[position])?)
            }
        })
    }

    /// A group that starts with `values`, and goes on with one for each of `parts`.
    fn group(&mut self, mut values: Vec<Value>, parts: &[Node]) -> Result<Value, DrawError> {
        for part in parts {
            values.push(self.node(part)?);
        }
        Ok(Value::List(values))
    }

    fn distribution(&self, node: &Node) -> Distribution {
        if self.is_retrying { Distribution::Uniform } else { self.distributions[node.id] }
    }

    /// Where each vertex names an earlier one as its parent, the latest makes a path.
    fn lean_to_tree_shape(&mut self, parent: &Node) {
        match self.size.worst_case() {
            Some(WorstCase::Path) => self.distributions[parent.id] = Distribution::NearHigh(0),
            Some(WorstCase::Star) => self.distributions[parent.id] = Distribution::NearLow(0),
            _ => {}
        }
    }

    fn change_distribution(&mut self, node: &Node) {
        self.distributions[node.id] = pick_distribution(self.rng, self.size);
    }
}

fn pick_distribution(rng: &mut Rng, size: Size) -> Distribution {
    match size {
        Size::Worst(WorstCase::Highest) => Distribution::NearHigh(0),
        Size::Worst(WorstCase::Lowest) => Distribution::NearLow(0),
        Size::Worst(WorstCase::BothEnds) => Distribution::BothEnds,
        Size::Worst(WorstCase::Mixed) => Distribution::pick(rng),
        _ if size.is_biased() => Distribution::pick(rng),
        _ => Distribution::Uniform,
    }
}
