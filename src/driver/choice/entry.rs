//! Tells the method to call from the helpers beside it.

use anyhow::{Result, bail};

use super::typing::Typing;
use crate::driver::calls;
use crate::driver::case::Argument;
use crate::driver::names::are_alike;
use crate::syntax::outline::Function;
use crate::text::words::suggest;

/// `setting` is the name that problem.toml gives, and `example` the values of one case.
pub fn choose<'a>(
    typing: &Typing,
    functions: &'a [Function],
    setting: Option<&str>,
    example: Option<&[Argument]>,
) -> Result<&'a Function> {
    let mut candidates: Vec<_> = functions.iter().collect();
    if let Some(name) = setting {
        if !functions.iter().any(|function| are_alike(&function.name, name)) {
            let mend = suggest(name, &names_of(&candidates));
            bail!("problem.toml names the entry `{name}`, which it lacks; {mend}");
        }
        prefer(&mut candidates, |function| are_alike(&function.name, name));
        prefer(&mut candidates, |function| function.name == name);
    }
    let most_visible = candidates.iter().map(|function| function.visibility).max();
    prefer(&mut candidates, |function| Some(function.visibility) == most_visible);

    let suits = |function: &Function, values: &[Argument]| {
        let method = typing.method(function, values.len());
        method.is_ok_and(|method| calls::suits(&method, values))
    };
    // A helper may suit the example better by chance, so who calls whom counts for more.
    if let Some(values) = example {
        prefer(&mut candidates, |function| function.takes(values.len()) || suits(function, values));
    }
    drop_helpers(typing, &mut candidates);
    if let Some(values) = example {
        prefer(&mut candidates, |function| has_names_of(function, values));
        prefer(&mut candidates, |function| suits(function, values));
    }

    match candidates[..] {
        [] => bail!("`Solution` has no method to call"),
        [first, ..] if candidates.iter().all(|other| other.name == first.name) => Ok(first),
        [first, ..] => bail!(
            "it has several methods to call ({}); choose one in problem.toml, like entry = \"{}\"",
            names_of(&candidates).join(", "),
            first.name
        ),
    }
}

/// Keeps the candidates that pass a test, unless none does.
fn prefer(candidates: &mut Vec<&Function>, passes: impl Fn(&Function) -> bool) {
    if candidates.len() > 1 && candidates.iter().any(|function| passes(function)) {
        candidates.retain(|function| passes(function));
    }
}

/// A helper is one that another candidate calls, directly or not, and that does not call back.
fn drop_helpers(typing: &Typing, candidates: &mut Vec<&Function>) {
    let reach: Vec<_> = candidates
        .iter()
        .map(|function| (function.name.as_str(), typing.outline.reached_from(&function.body)))
        .collect();
    let calls = |caller: &str, callee: &str| {
        reach.iter().any(|(name, reached)| *name == caller && reached.contains(callee))
    };
    let is_helper =
        |name: &str| reach.iter().any(|(other, _)| calls(other, name) && !calls(name, other));
    prefer(candidates, |function| !is_helper(&function.name));
}

fn has_names_of(function: &Function, values: &[Argument]) -> bool {
    let is_named = |name: &str| {
        values.iter().any(|value| value.name.is_some_and(|given| are_alike(given, name)))
    };
    function.parameters[..function.required()].iter().all(|parameter| is_named(&parameter.name))
}

fn names_of<'a>(functions: &[&'a Function]) -> Vec<&'a str> {
    functions.iter().map(|function| function.name.as_str()).collect()
}
