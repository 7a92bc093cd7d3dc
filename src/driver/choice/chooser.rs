//! Picks the class and the methods that a problem's cases call.

use anyhow::{Context, Result, bail};

use super::entry;
use super::typing::{SiteOnly, Typing};
use super::untyped::{self, Task};
use crate::driver::calls::AnswerForm;
use crate::driver::example::Example;
use crate::driver::names::are_alike;
use crate::driver::nodes::{self, LIST_NODE, NodeClass};
use crate::driver::signature::{Kind, Method, Signature};
use crate::driver::types::Type;
use crate::driver::{case, site_only};
use crate::syntax::outline::{Class, Function, Visibility};
use crate::text::regex;
use crate::text::words::suggest;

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
        if let Some(name) = site_only::used_interface(outline, text) {
            bail!(SiteOnly(site_only::reason(name)));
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
        let function = entry::choose(&self.typing, candidates, self.entry, arguments.as_deref())?;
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
            doubt = untyped::settle(&mut method, self.typing.text, typed, task);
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
            usual_form: form.or(gives_length.then_some(AnswerForm::Prefix)),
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
            kind: Kind::RoundTrip,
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
        Ok(Signature { kind: Kind::Design, constructor, methods, ..Signature::default() })
    }

    pub fn with_nodes(&self, mut signature: Signature) -> Signature {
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
