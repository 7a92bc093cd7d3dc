//! `input.spec`: one description of a problem's input that generates, validates and shrinks.
//! docs/spec.md has the language. Nothing here opens a file or runs a program.

mod dice;
mod expression;
mod generate;
mod graph;
mod parse;
#[cfg(test)]
mod properties;
mod read;
mod refit;
mod roles;
mod scan;
mod scope;
mod shrink;
mod size;
mod syntax;
mod write;

use std::time::Instant;

use anyhow::{Error, Result, anyhow, ensure};
use fastrand::Rng;
use unicode_width::UnicodeWidthStr;

pub use shrink::CandidateResult;
pub use size::{Extent, Size};

use crate::model::units::{KB, show_size};
use crate::text::escape;
use generate::{Generator, Stuck};
use roles::Roles;
use syntax::{Flaw, Shape, Span, Syntax, Value};

const LARGEST_SPEC: u64 = 64 * KB;
/// So many values may be drawn in vain before a spec counts as unsatisfiable.
const PATIENCE: u64 = 3_000_000;

pub struct Spec {
    source: Source,
    syntax: Syntax,
    roles: Roles,
    /// Whether some inputs might read back as other values than were written.
    may_be_ambiguous: bool,
}

pub struct Generated {
    pub text: Vec<u8>,
    pub extent: Extent,
    /// Its largest count among those that [`Size::Scaled`] scales.
    pub scale: u64,
}

/// How an input breaks its spec.
#[derive(Clone, Debug)]
pub struct Violation {
    /// In the input.
    pub line: usize,
    pub message: String,
    /// As the spec has it, with its line there.
    pub constraint: String,
    pub spec_line: usize,
}

impl Spec {
    /// `name` is for messages. A spec that nothing satisfies is an error too.
    pub fn parse(name: &str, text: &str) -> Result<Self> {
        ensure!(
            text.len() as u64 <= LARGEST_SPEC,
            "{name} is over the limit of {}; describe repeats with `repeat`",
            show_size(LARGEST_SPEC)
        );
        let source = Source { name: name.to_owned(), text: text.to_owned() };
        let syntax = parse::parse(text).map_err(|flaw| source.error(&flaw))?;
        let may_be_ambiguous = syntax.root.descendants().iter().any(|node| match &node.shape {
            Shape::List(list) => {
                !syntax.is_leetcode
                    && (list.is_string || !list.length.is_exact())
                    && !node.ends_line
            }
            shape => matches!(shape, Shape::Choice(_)),
        });
        let spec = Self { roles: Roles::of(&syntax), source, syntax, may_be_ambiguous };
        spec.draw(0, Size::UpTo(Extent::default()))?;
        Ok(spec)
    }

    /// The same seed and size give the same input.
    pub fn generate(&self, seed: u64, size: Size) -> Result<Generated> {
        self.draw(seed, size).map(|(_, generated)| generated)
    }

    fn draw(&self, seed: u64, mut size: Size) -> Result<(Value, Generated)> {
        let (mut rng, mut wasted) =
            (Rng::with_seed(xxhash_rust::xxh3::xxh3_64(&seed.to_le_bytes())), 0);
        loop {
            let mut generator = Generator::new(&self.syntax, &self.roles, &mut rng, size);
            let drawn = generator.node(&self.syntax.root).and_then(|input| {
                let text = write::write(&self.syntax, &input);
                match self.may_be_ambiguous.then(|| read::read(&self.syntax, &text)) {
                    Some(Err(breach)) => Err(Flaw {
                        message: format!(
                            "what it writes reads back wrongly: {}",
                            breach.flaw.message
                        ),
                        ..breach.flaw
                    }
                    .into()),
                    _ => Ok((input, text)),
                }
            });
            let (extent, scale) = (generator.reached, generator.on_axis.unsigned_abs());
            wasted += generator.wasted + generator.kept + 100 + self.syntax.node_count as u64;
            size = match (drawn, size) {
                (Ok((input, text)), _) => return Ok((input, Generated { text, extent, scale })),
                (
                    Err(Stuck::TooLarge(_)),
                    Size::UpTo(_) | Size::Reaching(_) | Size::LargeAndOdd,
                ) if extent.length > 1 && wasted < PATIENCE * 20 => {
                    let magnitude = size.extent().map_or(u64::MAX, |asked| asked.magnitude);
                    Size::UpTo(Extent { length: extent.length / 2, magnitude })
                }
                (Err(Stuck::TooLarge(flaw)), _) => return Err(self.source.error(&flaw)),
                (Err(Stuck::Unlucky(flaw)), _) if wasted > PATIENCE => {
                    let message =
                        format!("no input was found that satisfies the spec: {}", flaw.message);
                    return Err(self.source.error(&Flaw { message, ..flaw }));
                }
                // The constraints may have no solution so small.
                (Err(_), Size::UpTo(Extent { length, magnitude })) => Size::UpTo(Extent {
                    length: length.saturating_add(length / 4 + 1),
                    magnitude: magnitude.saturating_mul(2).saturating_add(1),
                }),
                (Err(_), Size::Reaching(extent)) => Size::UpTo(extent),
                (Err(_), _) => size,
            };
        }
    }

    pub fn check(&self, input: &[u8]) -> Result<(), Violation> {
        read::read(&self.syntax, input).map(drop).map_err(|breach| {
            let (spec_line, _, constraint) = self.source.place(&breach.flaw.span);
            Violation {
                line: 1 + memchr::memchr_iter(b'\n', &input[..breach.at.min(input.len())]).count(),
                message: breach.flaw.message,
                constraint: escape::clip(constraint, 200),
                spec_line,
            }
        })
    }

    /// Offers `judge` valid inputs, each simpler than the last that failed. An invalid one is left alone.
    /// False if it was stopped, or reached the deadline.
    pub fn shrink(
        &self,
        input: &[u8],
        deadline: Instant,
        judge: &mut dyn FnMut(&[u8]) -> CandidateResult,
    ) -> bool {
        read::read(&self.syntax, input)
            .map_or(true, |input| shrink::Shrinker::new(self, input, deadline, judge).run().is_ok())
    }

    /// Whether its largest input is small enough to be tried again and again.
    pub fn is_modest(&self) -> bool {
        self.roles.most_values <= generate::AMPLE_VALUES * 2
    }

    /// The name and the limit of what [`Size::Scaled`] scales, if anything can grow.
    pub fn axis(&self) -> Option<(&str, u64)> {
        let axis = &self.roles.axis;
        (!axis.nodes.is_empty()).then_some((axis.label.as_str(), axis.limit as u64))
    }
}

/// A spec's text, for messages that point into it.
struct Source {
    name: String,
    text: String,
}

impl Source {
    /// A span's line number, what comes before it on that line, and its own text there.
    fn place(&self, span: &Span) -> (usize, &str, &str) {
        let before = &self.text[..span.start];
        let marked = self.text[span.clone()].split('\n').next().unwrap_or_default();
        (1 + before.matches('\n').count(), before.rsplit('\n').next().unwrap_or_default(), marked)
    }

    fn error(&self, flaw: &Flaw) -> Error {
        const CONTEXT: usize = 50;
        let (number, before, marked) = self.place(&flaw.span);
        let after =
            self.text[flaw.span.start + marked.len()..].split('\n').next().unwrap_or_default();
        let column = before.chars().count();
        let before: String = before.chars().skip(column.saturating_sub(CONTEXT)).collect();
        let [before, marked, after] =
            [&before, marked, after].map(|part| escape::clip(part.replace('\t', " "), CONTEXT + 1));
        let (margin, carets) =
            (" ".repeat(number.to_string().len()), "^".repeat(marked.width().max(1)));
        anyhow!(
            "{}:{number}:{}: {}\n  {number} | {before}{marked}{after}\n  {margin} | {}{carets}",
            self.name,
            column + 1,
            flaw.message,
            " ".repeat(before.width())
        )
    }
}
