//! Decides whether a source is function-style, and what in it to call.

mod typing;
mod untyped;

use anyhow::{Context, Result, bail};

pub use untyped::Task;

use super::calls;
use super::case::{self, AnswerForm, Argument, Example, statement_of};
use super::dialect::{Dialect, is_unedited_starter};
use super::names::are_alike;
use super::nodes::{self, LIST_NODE, NodeClass};
use super::signature::{CaseForm, Method, Signature, Type};
use crate::model::Problem;
use crate::syntax::marked_part;
use crate::syntax::outline::{Class, Function, Outline, Visibility};
use crate::text::regex;
use crate::text::words::suggest;
use typing::{SiteOnly, Typing};

pub enum SolutionStyle {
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
) -> Result<SolutionStyle> {
    let Surroundings { problem, imported, variants } = *surroundings;
    if dialect.is_program(text) {
        return Ok(SolutionStyle::Program);
    }
    let mut outline = dialect.outline(text)?;
    let example = Example::all_of(problem).next();
    let imported = imported();
    let imports_program = imported.iter().any(|text| dialect.is_program(text));
    if !is_function_style(dialect, &outline, example.as_ref(), imports_program) {
        return Ok(SolutionStyle::Program);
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
        Ok(signature) => SolutionStyle::Callable(chooser.with_nodes(signature)),
        Err(error) if error.is::<SiteOnly>() => SolutionStyle::SiteOnly(error.to_string()),
        Err(error) => SolutionStyle::Uncallable(
            format!("{error:#}"),
            chooser.with_nodes(Signature::default()),
        ),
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

/// The pairs of methods of which the second undoes the first.
const ROUND_TRIPS: [[&str; 2]; 2] = [["serialize", "deserialize"], ["encode", "decode"]];

/// They return a length, and leave the answer at the start of an argument. An expected text shows
/// that too, but a stress test may have none.
const LENGTH_METHODS: [&str; 3] = ["removeDuplicates", "removeElement", "compress"];

pub struct Chooser<'a> {
    pub typing: Typing<'a>,
    /// The method that problem.toml names.
    pub entry: Option<&'a str>,
    pub example: Option<&'a Example>,
    /// A method's result in another solution, if one states it.
    pub typed_result: &'a dyn Fn(&Method) -> Option<Type>,
}

impl Chooser<'_> {
    pub fn signature(&self) -> Result<Signature> {
        let Typing { outline, text, .. } = self.typing;
        let solution = outline.class("Solution");
        if let Some(name) = typing::used_interface(outline, text) {
            bail!(SiteOnly(typing::lack_of(name)));
        }
        if self.example.is_some_and(Example::holds_code)
            || outline.words.contains("prototype") && outline.all_functions().next().is_none()
        {
            bail!(SiteOnly(
                "its cases are JavaScript code, which only LeetCode itself runs".to_owned()
            ));
        }
        if let Some(name) = self.example.and_then(Example::class) {
            if let Some(class) = outline.classes.iter().find(|class| are_alike(&class.name, &name))
            {
                return self.design(class);
            }
            if solution.is_none() && outline.functions.is_empty() {
                let names: Vec<_> = outline.classes.iter().map(|class| &class.name).collect();
                bail!("the case makes a `{name}`, which it lacks; {}", suggest(&name, &names));
            }
        }
        let owner = solution.or(outline.class("Codec"));
        let candidates = owner.map_or(&outline.functions, |class| &class.methods);
        if let Some(signature) = self.round_trip(owner, candidates) {
            return Ok(signature);
        }
        if solution.is_some() || owner.is_none() && !candidates.is_empty() {
            return self.function(owner, candidates);
        }
        let class = outline.classes.last().context("it has nothing to call")?;
        if self.example.is_none() {
            return self.design(class);
        }
        bail!(SiteOnly(format!(
            "only LeetCode itself knows how to call `{}` on a case",
            class.name
        )))
    }

    fn function(&self, owner: Option<&Class>, candidates: &[Function]) -> Result<Signature> {
        let arguments = self.example.map(Example::arguments).filter(|values| !values.is_empty());
        let function = choose_entry(&self.typing, candidates, self.entry, arguments.as_deref())?;
        let mut method =
            self.typing.method(function, arguments.map_or(0, |values| values.len()))?;
        // A case writes such a list as any other, so the method would run off its end.
        let takes_list = method.parameters.iter().any(|it| it.ty.node() == Some(LIST_NODE));
        if takes_list && regex!(r"(?i)circular\W+linked").is_match(self.typing.statement) {
            bail!(SiteOnly("its list is a ring, which only LeetCode itself sets up".to_owned()));
        }
        let expected = self.example.and_then(|example| example.expected.as_deref());
        let form = expected.map(AnswerForm::of);
        let mut doubt = None;
        // Only a list or a structure can be either returned or made in place.
        if function.result.is_empty() && form.is_none_or(|form| form == AnswerForm::Array) {
            let (typed, task) = ((self.typed_result)(&method), Task::of(self.typing.statement));
            doubt = untyped::settle(&mut method, self.typing.text, typed, task, self.example);
        }
        let may_change = method.parameters.iter().any(|parameter| parameter.may_change);
        if method.result == Type::Nothing && !may_change {
            let name = &method.name;
            bail!("cannot judge `{name}`: it neither returns an answer nor changes an argument");
        }
        let gives_length = LENGTH_METHODS.iter().any(|name| are_alike(name, &method.name))
            && !matches!(method.result, Type::List(_) | Type::Text | Type::Node(_));
        Ok(Signature {
            constructor: owner.map(plain_constructor),
            methods: vec![method],
            answer_form: form.or(gives_length.then_some(AnswerForm::Prefix)),
            doubt,
            ..Signature::default()
        })
    }

    fn round_trip(&self, owner: Option<&Class>, candidates: &[Function]) -> Option<Signature> {
        let method = |name: &str| {
            let is_it = |function: &&Function| {
                are_alike(&function.name, name) && function.parameters.len() == 1
            };
            self.typing.method(candidates.iter().find(is_it)?, 1).ok()
        };
        let (there, back) =
            ROUND_TRIPS.iter().find_map(|[there, back]| method(there).zip(method(back)))?;
        // Where another method calls both, they are its helpers.
        let are_helpers = candidates.iter().any(|function| {
            let reached = self.typing.outline.reached_from(&function.body);
            [&there, &back]
                .iter()
                .all(|half| half.name == function.name || reached.contains(half.name.as_str()))
        });
        let is_in_solution = owner.is_some_and(|class| class.name == "Solution");
        let is_asked = self.entry.is_none() && !(is_in_solution && are_helpers);
        (is_asked && matches!(there.result, Type::Text | Type::Any)).then(|| Signature {
            case_form: CaseForm::RoundTrip,
            constructor: owner.map(plain_constructor),
            methods: vec![there, back],
            ..Signature::default()
        })
    }

    /// Any method that a case could call is offered, but only those that the example calls must be.
    fn design(&self, class: &Class) -> Result<Signature> {
        let arguments = self.example.map(Example::arguments).unwrap_or_default();
        let calls = case::calls(&arguments).unwrap_or_default();
        let count = calls.first().map(|call| call.count());
        let fits = |function: &&Function| count.is_none_or(|count| function.takes(count));
        let mut constructor = plain_constructor(class);
        if let Some(function) = class.constructors.iter().find(fits).or(class.constructors.first())
        {
            constructor.parameters = self.typing.parameters(function, count.unwrap_or(0))?;
        }

        let mut methods = Vec::new();
        for function in &class.methods {
            let call = calls
                .iter()
                .skip(1)
                .find(|call| are_alike(call.name, &function.name) && function.takes(call.count()));
            let is_private = function.visibility == Visibility::Private;
            match call {
                Some(_) if is_private && has_public_namesake(class, function) => {}
                Some(call) => methods.push(self.typing.method(function, call.count())?),
                None if is_private => {}
                None => methods.extend(self.typing.method(function, 0).ok().filter(is_plain)),
            }
        }
        let constructor = Some(constructor);
        Ok(Signature { case_form: CaseForm::Design, constructor, methods, ..Signature::default() })
    }

    fn with_nodes(&self, mut signature: Signature) -> Signature {
        let Typing { outline, text, .. } = self.typing;

        let is_used = |class: &NodeClass| {
            signature.passes(*class)
                || outline.words.contains(class.name) && !outline.defines(class.name)
        };
        signature.nodes = nodes::classes_for(text).into_iter().filter(is_used).collect();
        signature.supplied = signature.nodes.clone();
        signature.supplied.retain(|class| !outline.defines(class.name));
        signature
    }
}

fn plain_constructor(class: &Class) -> Method {
    Method { name: class.name.clone(), parameters: Vec::new(), result: Type::Nothing }
}

fn has_public_namesake(class: &Class, function: &Function) -> bool {
    let is_it = |other: &Function| {
        are_alike(&other.name, &function.name) && other.visibility > Visibility::Private
    };
    class.methods.iter().any(is_it)
}

/// A helper that takes a `Node` most likely means a class of the solution's own.
fn is_plain(method: &Method) -> bool {
    method.types().all(|ty| ty.innermost().node().is_none_or(|node| node.is_universal()))
}

/// `setting` is the name that problem.toml gives, and `example` the values of one case.
fn choose_entry<'a>(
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
