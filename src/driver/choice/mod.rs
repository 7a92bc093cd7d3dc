//! Decides whether a source is function-style, and what in it to call.

mod chooser;
mod entry;
mod typing;
mod untyped;

use anyhow::Result;

use super::dialects::Dialect;
use super::editor::is_unedited_starter;
use super::example::Example;
use super::example::statement_of;
use super::names::are_alike;
use super::signature::{Method, Signature};
use super::types::Type;
use crate::model::Problem;
use crate::syntax::marked_part;
use crate::syntax::outline::Outline;
use chooser::Chooser;
use typing::{SiteOnly, Typing};
pub use untyped::Task;

pub enum Finding {
    /// The source is an ordinary program.
    Program,
    Callable(Signature),
    /// It cannot be judged here, for this reason.
    SiteOnly(String),
    /// Nothing in it can be called, for this reason, unless a compile error is the real cause. The
    /// signature calls nothing, and serves to find that out.
    Uncallable(String, Signature),
}

/// What is known beside a source. Most sources are programs, so files are read only when asked for.
pub struct Surroundings<'a> {
    pub problem: &'a Problem,
    /// The texts of the user's other files that the source takes in.
    pub imported: &'a dyn Fn() -> Vec<String>,
    /// The problem's other solutions.
    pub variants: &'a dyn Fn() -> Vec<(&'static dyn Dialect, String)>,
}

pub fn find_signature(
    dialect: &dyn Dialect,
    text: &str,
    surroundings: &Surroundings,
) -> Result<Finding> {
    let Surroundings { problem, imported, variants } = *surroundings;
    if dialect.is_program(text) {
        return Ok(Finding::Program);
    }
    let mut outline = dialect.outline(text)?;
    let example = Example::all_of(problem).next();
    let imported = imported();
    let imports_program = imported.iter().any(|text| dialect.is_program(text));
    if !is_function_style(dialect, &outline, example.as_ref(), imports_program) {
        return Ok(Finding::Program);
    }
    // What the other files define counts as defined, but is never the entry.
    for text in &imported {
        let other = dialect.outline(text)?;
        outline.aliases.extend(other.aliases);
        let names = other.classes.into_iter().map(|class| class.name);
        outline.aliases.extend(names.map(|name| (name.clone(), name)));
    }

    let statement = statement_of(problem);
    let chooser = Chooser {
        typing: Typing { dialect, outline: &outline, text, statement: &statement },
        typed_result: &|method| {
            variants().iter().find_map(|(dialect, text)| typed_result(*dialect, text, method))
        },
        entry: problem.entry.as_deref(),
        example: example.as_ref(),
    };
    Ok(match chooser.signature() {
        Ok(signature) => Finding::Callable(chooser.with_nodes(signature)),
        Err(error) if error.is::<SiteOnly>() => Finding::SiteOnly(error.to_string()),
        Err(error) => {
            Finding::Uncallable(format!("{error:#}"), chooser.with_nodes(Signature::default()))
        }
    })
}

/// The result of this method in another solution, if that states it.
fn typed_result(dialect: &dyn Dialect, text: &str, method: &Method) -> Option<Type> {
    let text = marked_part(text).unwrap_or(text);
    // A starter's types are the judge's own guess.
    if dialect.is_program(text) || is_unedited_starter(dialect, text) {
        return None;
    }
    let outline = dialect.outline(text).ok()?;
    let count = method.parameters.len();
    let mut namesakes = outline.all_functions().filter(|it| are_alike(&it.name, &method.name));
    let function = namesakes.find(|it| it.takes(count) && !it.result.is_empty())?;
    let typing = Typing { dialect, outline: &outline, text, statement: "" };
    Some(typing.method(function, count).ok()?.result).filter(|result| *result != Type::Any)
}

/// For a source that has no `main` and does not read stdin.
fn is_function_style(
    dialect: &dyn Dialect,
    outline: &Outline,
    example: Option<&Example>,
    imports_program: bool,
) -> bool {
    let is_from_leetcode = example.is_some_and(Example::is_from_leetcode);
    let run_on_loading = outline.reached_from(&outline.top_level);
    let prints = outline.prints_on_loading();
    let runs_own_code = run_on_loading.iter().any(|word| outline.defines(word));
    if imports_program && (!dialect.is_dynamic() || prints || runs_own_code || !is_from_leetcode) {
        return false;
    }
    // Beside a case in LeetCode's form, code that prints without reading is the user's own test.
    if prints && !(is_from_leetcode && outline.all_functions().next().is_some()) {
        return false;
    }
    // With so little to go by, code that runs by itself is taken for a program.
    let has_something_to_call = !runs_own_code
        && (outline.class("Codec").is_some()
            || example.is_none() && !outline.classes.is_empty()
            || outline.functions.iter().any(|function| !function.parameters.is_empty()));
    // The cases of a problem for pandas are drawings of tables.
    let is_for_pandas = outline.words.contains("DataFrame");
    outline.class("Solution").is_some()
        || is_for_pandas
        || outline.is_fragment
        || is_from_leetcode
            && (outline.all_functions().next().is_some() || outline.words.contains("prototype"))
        || has_something_to_call && example.is_none_or(Example::has_a_value_a_line)
}
