//! The last step: makes a case's result from the ruling and the evidence.

use super::case_files::head_of;
use super::file_habits;
use super::ruling::Ruling;
use super::run::{Produced, Ran};
use super::stage::Staged;
use super::trial::Trial;
use crate::driver::BadCase;
use crate::language::without_runtime_frames;
use crate::model::{CaseResult, Evidence, Verdict};

pub fn score(trial: Trial, staged: &Staged, ran: Ran, mut ruling: Ruling) -> CaseResult {
    let may_have_lost_its_streams =
        matches!(ruling.verdict, Verdict::Wa | Verdict::Re | Verdict::Tle)
            && trial.programs.interactor.is_none()
            && staged.calls.is_none();
    if may_have_lost_its_streams {
        ruling.hint = file_habits::hint(trial, staged, &ran).or(ruling.hint);
    }
    let mut evidence = Evidence {
        input: staged.input.head.clone(),
        output: ran.solution.stdout,
        stderr: ran.solution.stderr,
        difference: ruling.difference.map(|difference| *difference),
        ..Evidence::default()
    };
    if let Some(source) = &trial.programs.solution.source
        && ruling.verdict == Verdict::Re
    {
        let stderr = &mut evidence.stderr;
        // The size tells whether the start is missing, which dropped frames must not suggest.
        let missing = stderr.size.saturating_sub(stderr.bytes.len() as u64);
        stderr.bytes = without_runtime_frames(&source.language, &stderr.bytes);
        stderr.size = missing + stderr.bytes.len() as u64;
    }
    if let Produced::Interaction(interaction) = ran.output {
        evidence.dialogue = interaction.dialogue;
    } else if ruling.verdict != Verdict::Ac && ruling.mismatch.is_none() {
        evidence.expected = trial.case.expected.as_deref().and_then(|path| head_of(path).ok());
    }
    CaseResult {
        name: trial.case.name.clone(),
        verdict: ruling.verdict,
        usage: ran.solution.usage,
        message: ruling.message,
        hint: ruling.hint,
        mismatch: ruling.mismatch,
        score: ruling.score,
        cause: ruling.cause,
        pypy: None,
        drafts_verdict: ruling.drafts_verdict,
        evidence,
        trace: ran.solution.trace,
        suspect: None,
    }
}

/// The result of a case that the judge could not take through all the steps.
pub fn judge_error(trial: Trial, error: &anyhow::Error) -> CaseResult {
    let mut result = CaseResult::new(&trial.case.name, Verdict::Je, format!("{error:#}"));
    result.hint = error.downcast_ref::<BadCase>().map(|bad| bad.hint.to_owned());
    result.evidence.input = head_of(&trial.case.input).unwrap_or_default();
    result
}
