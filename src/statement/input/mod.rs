//! Infers an `input.spec` from a statement and its samples.
//!
//! 1. `layouts` proposes shapes for the input, and `observe` takes the first that fits the samples.
//! 2. `claims` turns the statement's sentences into facts about that shape's values.
//! 3. `print` writes the spec. A fact that makes it reject a sample is dropped again, and each
//!    sentence whose facts are not all in the spec stays as an `# unmet:` line.

mod claims;
mod layout;
mod layouts;
mod observe;
mod print;

use std::collections::BTreeSet;

use super::prose::{Prose, Topic};
use crate::spec::{Spec, Unmet};
use crate::text::escape;
use claims::{Claims, Fact};
use layout::{Layout, Notation, Part};
use layouts::parameters::Examples;
use observe::Observed;
use print::Printed;

/// A longer statement or sample is not read.
pub const LARGEST_TEXT: usize = 256 << 10;
/// The search tries at most so many shapes of each kind, goes on with so many of those that fit,
/// and tries so many sets of facts for each.
const MOST_LAYOUTS: usize = 400;
const MOST_SEARCHES: usize = 10;
const MOST_ATTEMPTS: usize = 60;

/// The columns that a quoted sentence may take.
const SENTENCE_WIDTH: usize = 300;

pub struct Inferred {
    /// The whole spec, which ends in a line for each of `unmet`.
    pub text: String,
    pub unmet: Vec<Unmet>,
}

/// The spec accepts every one of the samples.
pub fn infer(statement: &str, samples: &[&str]) -> Option<Inferred> {
    let samples: Vec<_> =
        samples.iter().copied().filter(|sample| sample.len() <= LARGEST_TEXT).collect();
    samples.iter().find(|sample| !sample.trim().is_empty())?;
    let statement = if statement.len() <= LARGEST_TEXT { statement } else { "" };
    match Examples::read(&samples) {
        Some(examples) => infer_parameters(statement, &examples, &samples),
        None if samples[0].starts_with('[') => infer_calls(statement, &samples),
        None => infer_lines(statement, &samples),
    }
}

fn infer_parameters(statement: &str, examples: &Examples, samples: &[&str]) -> Option<Inferred> {
    let names: Vec<_> = examples.names.iter().map(String::as_str).collect();
    let prose = Prose::read(statement, &names, Topic::Input);
    let layout = Layout::new(examples.reading(&prose)?, Notation::Parameters)?;
    let observed = observe::json(&layout, &examples.values);
    FactSearch::new(&prose, &layout, observed, samples).spec()
}

fn infer_calls(statement: &str, samples: &[&str]) -> Option<Inferred> {
    let calls = layouts::calls::read(samples)?;
    // Any name makes backticks hold formulas.
    let prose = Prose::read(statement, &["_"], Topic::Input);
    let layout = Layout::new(layouts::calls::reading(&calls, statement, &prose)?, Notation::Calls)?;
    let observed = observe::calls(&layout, &calls);
    FactSearch::new(&prose, &layout, observed, samples).spec()
}

fn infer_lines(statement: &str, samples: &[&str]) -> Option<Inferred> {
    let lines: Vec<Vec<Vec<&str>>> = samples
        .iter()
        .map(|sample| {
            sample.trim_end().lines().map(|line| line.split_whitespace().collect()).collect()
        })
        .collect();
    let first_fitting = |readings: Vec<Part>, prose: &Prose| {
        let fitting = readings.into_iter().take(MOST_LAYOUTS).filter_map(|reading| {
            let layout = Layout::new(reading, Notation::Lines)?;
            let observed = observe::plain(&layout, &lines)?;
            Some((layout, observed))
        });
        fitting.take(MOST_SEARCHES).find_map(|(layout, observed)| {
            FactSearch::new(prose, &layout, observed, samples).spec()
        })
    };
    let prose = Prose::read(statement, &[], Topic::Input);
    first_fitting(layouts::readings(&prose), &prose)
        .or_else(|| first_fitting(vec![layouts::guess(&lines)?], &Prose::default()))
}

/// Looks for the most facts with which a layout's spec accepts the samples.
struct FactSearch<'a> {
    prose: &'a Prose,
    layout: &'a Layout,
    observed: Observed,
    claims: Claims,
    samples: &'a [&'a str],
}

impl<'a> FactSearch<'a> {
    fn new(
        prose: &'a Prose,
        layout: &'a Layout,
        mut observed: Observed,
        samples: &'a [&'a str],
    ) -> Self {
        let claims = claims::read(prose, layout, &mut observed);
        Self { prose, layout, observed, claims, samples }
    }

    fn spec(&self) -> Option<Inferred> {
        let all: Vec<_> = (0..self.claims.claims.len()).collect();
        if let Some(printed) = self.attempt(&all) {
            return Some(self.with_unmet_lines(&all, printed));
        }
        let mut kept = Vec::new();
        let mut best = self.attempt(&kept)?;
        // Halving finds the few facts at fault in few attempts.
        let (firm, tentative) = all.iter().partition(|at| !self.claims.claims[**at].is_tentative);
        let mut pending: Vec<Vec<usize>> = vec![tentative, firm];
        for _ in 0..MOST_ATTEMPTS {
            let Some(group) = pending.pop() else { break };
            let with_group = [&kept[..], &group].concat();
            if let Some(printed) = self.attempt(&with_group) {
                (kept, best) = (with_group, printed);
            } else if group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                pending.extend([second.to_vec(), first.to_vec()]);
            }
        }
        Some(self.with_unmet_lines(&kept, best))
    }

    /// `chosen` are places among the claims.
    fn attempt(&self, chosen: &[usize]) -> Option<Printed> {
        let facts: Vec<&Fact> = chosen.iter().map(|at| &self.claims.claims[*at].fact).collect();
        let printed = print::print(self.layout, &self.observed, &facts, &self.claims.length_names);
        let spec = Spec::parse_only("input.spec", &printed.text).ok()?;
        let accepts_all = self.samples.iter().all(|sample| spec.check(sample.as_bytes()).is_ok());
        (accepts_all && spec.is_easy_to_satisfy()).then_some(printed)
    }

    fn with_unmet_lines(&self, chosen: &[usize], printed: Printed) -> Inferred {
        let claims = &self.claims.claims;
        let expressed: Vec<_> = printed.used.iter().map(|at| &claims[chosen[*at]].fact).collect();
        let left_out =
            claims.iter().filter(|claim| !claim.is_tentative && !expressed.contains(&&claim.fact));
        let mut unmet: BTreeSet<_> = left_out.map(|claim| claim.sentence).collect();
        unmet.extend(&self.claims.not_understood);

        let mut sentences: Vec<_> = unmet
            .into_iter()
            .map(|at| escape::clip(&self.prose.sentences[at].text, SENTENCE_WIDTH))
            .collect();
        sentences.dedup();
        if self.prose.is_cut {
            sentences.push("the statement is too long to be read to its end".to_owned());
        }
        let mut unmet: Vec<_> = sentences.into_iter().map(Unmet::constraint).collect();
        if self.prose.sentences.is_empty() {
            unmet.push(Unmet::all_bounds_guessed());
        } else if !printed.guessed.is_empty() {
            unmet.push(Unmet::bounds_guessed(&printed.guessed));
        }
        let mut text = printed.text;
        for sentence in self.claims.of_subtasks.iter().map(|at| &self.prose.sentences[*at]) {
            text += &format!("# subtask: {}\n", escape::clip(&sentence.text, SENTENCE_WIDTH));
        }
        text.extend(unmet.iter().map(|line| format!("{line}\n")));
        Inferred { text, unmet }
    }
}
