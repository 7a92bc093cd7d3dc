//! Holds a stored input against the spec and the validator.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use super::workers::Session;
use crate::build::Program;
use crate::files;
use crate::model::{Case, Problem, SuspectInput};
use crate::outcome::{Complaint, InvalidInput};
use crate::spec::{Guessed, Spec};
use crate::text::decode;

/// A spec that is guessed from the samples has no say beside a validator.
pub fn check_input(
    session: &Session,
    problem: &Problem,
    spec: Option<&Spec>,
    validator: Option<&Program>,
    case: &Case,
) -> Result<Option<InvalidInput>> {
    let is_guessed = spec.is_some_and(|spec| spec.guessed() != Guessed::Nothing);
    let mut complaint = None;
    if let Some(spec) = spec.filter(|_| !is_guessed || validator.is_none()) {
        let of_spec = if is_guessed { Complaint::OfGuessedSpec } else { Complaint::OfSpec };
        complaint = spec.check(&read_clean(&case.input)?).err().map(of_spec);
    }
    if let Some(validator) = validator.filter(|_| complaint.is_none()) {
        complaint = session.validate(problem, validator, case)?.map(Complaint::OfValidator);
    }
    let (case, path) = (case.name.clone(), case.input.clone());
    Ok(complaint.map(|complaint| InvalidInput { case, path, complaint }))
}

/// For a case that has failed: why its input may be to blame, and not the solution. A spec or a
/// validator that is itself broken is `judge validate`'s to report.
pub fn suspect_input(session: &Session, problem: &Problem, case: &Case) -> Option<SuspectInput> {
    if case.rules.is_transcript || case.is_one_test {
        return None;
    }
    let text = problem.spec.as_deref().and_then(|path| files::read_text(path).ok());
    let spec = text.and_then(|text| Spec::parse_only("input.spec", &text).ok());
    let validator = session.helper(problem.helpers.validator.as_ref()).ok().flatten();
    // A spec holds the whole input, which is not worth any amount of memory here.
    let fits = case.input.metadata().is_ok_and(|file| file.len() <= files::LARGEST_TEXT);
    let checked =
        check_input(session, problem, spec.as_ref().filter(|_| fits), validator.as_ref(), case);
    let mut unmet = Vec::new();
    let reason = match checked.ok().flatten().map(|invalid| invalid.complaint) {
        Some(Complaint::OfSpec(violation)) => format!(
            "input.spec:{} rejects line {} of this input: {}",
            violation.spec_line, violation.line, violation.message
        ),
        Some(Complaint::OfValidator(message)) => {
            format!("the validator rejects this input: {}", message.lines().last().unwrap_or(""))
        }
        _ if case.is_unconfirmed => "this is an unconfirmed finding, and no case".to_owned(),
        _ if case.was_generated() && validator.is_none() && problem.helpers.generator.is_none() => {
            unmet.extend(spec?.unmet().into_iter().map(str::to_owned));
            if unmet.is_empty() {
                return None;
            }
            "this input may be invalid, as the judge made it from an incomplete spec".to_owned()
        }
        _ => return None,
    };
    // A sample is more likely right than what rejects it.
    let is_removable = !case.is_sample() && !case.is_unconfirmed;
    let paths = [&case.input].into_iter().chain(&case.expected).filter(|_| is_removable);
    Some(SuspectInput { reason, unmet, files: paths.cloned().collect() })
}

fn read_clean(path: &Path) -> Result<Vec<u8>> {
    let mut text = Vec::new();
    let read = decode::clean(files::open(path)?).and_then(|mut file| file.read_to_end(&mut text));
    read.with_context(|| files::cannot_read(path))?;
    Ok(text)
}
