//! What the ruling of a drafted checker or interactor comes to: it is shown, and decides nothing.

use super::ruling::Ruling;
use crate::files::shown;
use crate::model::{Cause, Problem, Role, Verdict};

const ACCEPTED_BY_DRAFT: &str = "the drafted checker accepts it; if several answers are right, add \
    --several-answers --save to `judge test`";

/// `ruling` is RAN or WA by the problem's own rules, and keeps that verdict.
pub fn of_checker(ruling: Ruling, drafts_own: &Ruling, problem: &Problem) -> Ruling {
    if ruling.verdict == Verdict::Wa {
        let may_help =
            drafts_own.verdict == Verdict::Ac && !problem.rules.comparison.several_answers;
        return if may_help { ruling.with_hint(ACCEPTED_BY_DRAFT) } else { ruling };
    }
    let said = &drafts_own.message;
    let (verdict, message) = match drafts_own.verdict {
        Verdict::Wa => (Verdict::Wa, format!("the drafted checker rejects it: {said}")),
        Verdict::Je => (Verdict::Je, said.replacen("the checker", "the drafted checker", 1)),
        Verdict::Ac => (Verdict::Ac, "the drafted checker accepts it".to_owned()),
        _ => (Verdict::Ran, "the drafted checker finds no fault, but needs an answer".to_owned()),
    };
    // A case with no answer keeps no solution from AC, unless something speaks against it.
    let cause = ruling.cause.filter(|_| !verdict.is_failure());
    unjudged(Ruling { verdict, message, cause, ..ruling }, problem, Role::Checker)
}

/// Even a crash or a timeout may come of what the draft has said.
pub fn of_interactor(ruling: Ruling, problem: &Problem) -> Ruling {
    let said = &ruling.message;
    let message = match ruling.verdict {
        Verdict::Ac | Verdict::Ran => "the drafted interactor accepts it".to_owned(),
        Verdict::Wa => format!("the drafted interactor rejects it: {said}"),
        Verdict::Je => said.replacen("the interactor", "the drafted interactor", 1),
        Verdict::Skip => return ruling,
        verdict => format!("{verdict} with the drafted interactor: {said}"),
    };
    let own_hint = ruling.hint.clone();
    let cause = ruling.cause.filter(|cause| *cause != Cause::NoAnswer);
    let unjudged = unjudged(Ruling { message, cause, ..ruling }, problem, Role::Interactor);
    Ruling { hint: own_hint.or(unjudged.hint), ..unjudged }
}

fn unjudged(ruling: Ruling, problem: &Problem, role: Role) -> Ruling {
    let path = problem.drafts.with_role(role).map(|source| shown(&source.path));
    let hint = path
        .filter(|_| ruling.verdict == Verdict::Ac)
        .map(|path| format!("a draft makes no AC; to trust it, delete `judge: draft` in {path}"));
    let drafts_verdict = Some(ruling.verdict);
    Ruling { verdict: Verdict::Ran, hint, drafts_verdict, credit: None, score: None, ..ruling }
}
