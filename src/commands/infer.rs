//! `judge infer`: the spec that a stored problem's statement and cases imply.

use std::path::PathBuf;

use anyhow::{Result, ensure};

use crate::files::{self, shown};
use crate::model::{Case, Problem};
use crate::spec::Spec;
use crate::statement::input::{Inferred, LARGEST_TEXT, infer};

const MOST_CASES: usize = 50;
/// Fewer than this may be the user's own experiments.
const LEAST_COUNTEREXAMPLES: usize = 5;

pub fn spec_of(problem: &Problem) -> Result<Option<Inferred>> {
    let statement = problem.statement.as_deref().map(files::read_text);
    let statement = statement.transpose()?.unwrap_or_default();
    let is_small =
        |case: &&Case| case.input.metadata().is_ok_and(|file| file.len() <= LARGEST_TEXT as u64);
    let (samples, others): (Vec<_>, Vec<_>) =
        problem.cases.iter().filter(is_small).partition(|case| case.is_sample());
    let (samples, others) = (some_inputs(&samples)?, some_inputs(&others)?);
    let infer_from = |inputs: &[&[String]]| {
        infer(&statement, &Vec::from_iter(inputs.iter().copied().flatten().map(String::as_str)))
    };
    // A case of the user's own may break the constraints, but with no statement it is all there is.
    if !statement.is_empty() && !samples.is_empty() {
        let spec = infer_from(&[&samples]);
        if spec.as_ref().is_none_or(|spec| !is_contradicted(&spec.text, &others)) {
            return Ok(spec);
        }
    }
    Ok(infer_from(&[&samples, &others]))
}

/// They are spread over all of the cases, as a package has its small ones first.
fn some_inputs(cases: &[&Case]) -> Result<Vec<String>> {
    let step = cases.len().div_ceil(MOST_CASES).max(1);
    cases.iter().step_by(step).map(|case| files::read_text(&case.input)).collect()
}

fn is_contradicted(spec: &str, inputs: &[String]) -> bool {
    let Ok(spec) = Spec::parse_only("input.spec", spec) else { return false };
    let rejected = inputs.iter().filter(|input| spec.check(input.as_bytes()).is_err());
    rejected.count() >= LEAST_COUNTEREXAMPLES
}

pub fn save(problem: &Problem, spec: &str) -> Result<PathBuf> {
    let path = problem.spec.clone().unwrap_or_else(|| problem.dir.join("input.spec"));
    ensure!(
        files::create(&path, spec.as_bytes())?
            || files::read_text(&path).is_ok_and(|own| own == spec),
        "{} is there already, and --save never replaces a file; remove it first",
        shown(&path)
    );
    Ok(path)
}
