//! From a function as the source writes it to a method with neutral types, unless it uses something
//! that only LeetCode has.

use std::fmt;

use anyhow::{Result, bail};

use crate::driver::dialect::Dialect;
use crate::driver::nodes::{self, LIST_NODE, NodeClass, Shape, TREE_NODE};
use crate::driver::signature::{Method, Parameter, Type, WrittenType};
use crate::syntax::outline::{Function, Obstacle, Outline, Variable};
use crate::text::{regex, words_of};

const SUPPORTED: &str = "a case can hold integers, floats, booleans, characters, strings, \
    LeetCode's nodes, and lists of those; write a `main` for anything else";

/// Types are read and written by recursion.
const DEEPEST_LIST: usize = 32;

/// The error for a solution that only LeetCode can judge, with the reason.
#[derive(Debug)]
pub struct SiteOnly(pub String);

impl fmt::Display for SiteOnly {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0)
    }
}

pub struct Typing<'a> {
    pub dialect: &'a dyn Dialect,
    pub outline: &'a Outline,
    pub text: &'a str,
    pub statement: &'a str,
}

impl Typing<'_> {
    /// Of the parameters with a default, it has those among the first `count`.
    pub fn method(&self, function: &Function, count: usize) -> Result<Method> {
        let parameters = self.parameters(function, count)?;
        let result = match function.result.as_str() {
            "void" => Type::Nothing,
            "" if function.never_returns => Type::Nothing,
            written => self.type_of(written, function, "its result")?,
        };
        Ok(Method { name: function.name.clone(), parameters, result })
    }

    pub fn parameters(&self, function: &Function, count: usize) -> Result<Vec<Parameter>> {
        if let Some(obstacle) = function.obstacle {
            bail!("cannot call `{}`: {}", function.name, in_words(obstacle));
        }
        let passed = function.parameters.iter().take(count.max(function.required()));
        passed.map(|variable| self.parameter(variable, function)).collect()
    }

    fn parameter(&self, variable: &Variable, function: &Function) -> Result<Parameter> {
        let name = variable.name.clone();
        let written = self.outline.without_aliases(&variable.written);
        let mut ty = self.type_of(&variable.written, function, &format!("`{name}`"))?;
        if written.is_empty() {
            ty = self.node_by_use(&name).map_or(ty, Type::Node);
        }
        let is_container = matches!(ty, Type::List(_) | Type::Node(_) | Type::Any);
        let may_change = self.dialect.may_change(&written, is_container);
        Ok(Parameter { name, ty, written, may_change })
    }

    /// `part` is what has the type, in the words of an error.
    fn type_of(&self, written: &str, function: &Function, part: &str) -> Result<Type> {
        let spelt = self.outline.without_aliases(written);
        if let Some(ty) = self.known_type(&spelt) {
            return Ok(ty);
        }
        if let Some(name) = interface_in(&spelt, self.outline) {
            bail!(SiteOnly(lack_of(&name)));
        }
        if self.dialect.is_dynamic() {
            return Ok(Type::Any);
        }
        bail!("cannot call `{}`: {part} has the type `{written}`, but {SUPPORTED}", function.name)
    }

    fn known_type(&self, spelt: &str) -> Option<Type> {
        let WrittenType { depth, base, is_wrapped } = WrittenType::parse(spelt);
        let node = nodes::classes_for(self.text).into_iter().find(|class| class.name == base);
        let item = match node {
            Some(class) => Type::Node(class),
            None if is_wrapped => return None,
            None => self.dialect.scalar(&base)?,
        };
        (depth <= DEEPEST_LIST).then(|| item.in_lists(depth))
    }

    /// With no type to go by, a parameter is a node if it is used like one, or named like those
    /// that the statement speaks of.
    fn node_by_use(&self, name: &str) -> Option<NodeClass> {
        let classes = nodes::classes_for(self.text);
        let named_like = nodes::class_by_name(name);
        let node = classes.iter().copied().find(|class| class.name == "Node");
        // Only the site's `Node` has fields that a plain list or tree lacks.
        let node = node.filter(|class| ![Shape::Tree, Shape::Ring].contains(&class.shape));
        let is_used_as = |class: &NodeClass, owner: &str| {
            class.links().iter().any(|link| self.text.contains(&format!("{owner}.{link}")))
        };
        let has_own_node = self.outline.defines("Node");
        let mut candidates = node
            .filter(|_| !has_own_node)
            .into_iter()
            .chain(named_like)
            .chain([TREE_NODE, LIST_NODE]);
        let is_used_itself = |class: &NodeClass| {
            [' ', '(', '!', '['].iter().any(|before| is_used_as(class, &format!("{before}{name}")))
        };
        candidates
            .find(|class| is_used_itself(class) || named_like.is_some() && is_used_as(class, ""))
            .or(named_like.filter(|class| name.len() > 1 && self.statement_has(*class)))
    }

    fn statement_has(&self, class: NodeClass) -> bool {
        let words = match class {
            LIST_NODE => regex!("(?i)linked.list"),
            _ => regex!("(?i)binary (?:search )?tree"),
        };
        words.is_match(self.statement)
    }
}

fn in_words(obstacle: Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Generic => "it is generic",
        Obstacle::HoldsReference => "a case cannot hold a reference; use types that own their data",
        Obstacle::OutsideImpl => "it is not in `impl Solution`",
        Obstacle::LacksSelf => "it does not take `&self` or `&mut self`",
        Obstacle::TakesSelf => {
            "it takes `self`, and there is no Solution to call it on; remove that"
        }
        Obstacle::ConsumesSelf => "it takes `self` by value",
    }
}

/// The functions with which LeetCode answers a solution's questions.
const FUNCTIONS: [&str; 8] = [
    "isBadVersion",
    "guess",
    "knows",
    "rand7",
    "read4",
    "commonSetBits",
    "commonBits",
    "common_set_bits",
];

/// The classes from which the site's starters inherit such functions.
const BASES: [&str; 7] =
    ["Iterator", "VersionControl", "GuessGame", "Relation", "SolBase", "Reader4", "Problem"];

/// A parameter of such a type is something to call, which no case can hold.
const CALLABLE: [&str; 6] = ["Callable", "function", "Function", "func", "Iterator", "DataFrame"];

/// Names of the languages' own types that could pass for one of the site's.
const STANDARD: [&str; 10] =
    ["Any", "Object", "Set", "Map", "Dict", "Tuple", "Deque", "Promise", "Date", "Self"];

pub fn lack_of(name: &str) -> String {
    format!("it needs `{name}`, which only LeetCode itself provides")
}

/// A function or a base class that the source uses and only the site defines.
pub fn used_interface<'a>(outline: &'a Outline, text: &str) -> Option<&'a str> {
    let (comments, code): (Vec<_>, Vec<_>) =
        text.lines().partition(|line| line.trim_start().starts_with(['#', '/', '*']));
    let has = |lines: &[&str], part: &str| lines.iter().any(|line| line.contains(part));
    let is_sites = |name: &&str| {
        let is_local = [format!("def {name}("), format!("function {name}("), format!("{name} = ")]
            .iter()
            .any(|definition| has(&code, definition));
        // Many a variable is called `guess`, but only the site's comment declares one.
        let is_declared = *name != "guess" || has(&comments, name);
        has(&code, &format!("{name}(")) && is_declared && !is_local && !outline.defines(name)
    };
    let function =
        FUNCTIONS.into_iter().filter(|name| outline.words.contains(*name)).find(is_sites);
    let mut bases = outline.classes.iter().filter_map(|class| class.base.as_deref());
    let base = bases.find(|base| BASES.contains(base) && !outline.defines(base));
    function.or(base)
}

/// The name in a written type that stands for one of the site's interfaces, if one does.
fn interface_in(written: &str, outline: &Outline) -> Option<String> {
    if written.contains("=>") || words_of(written).any(|word| CALLABLE.contains(&word)) {
        return Some(written.trim_matches(['"', '\'']).to_owned());
    }
    let base = WrittenType::parse(written).base;
    let is_class = base.len() > 1 && base.starts_with(char::is_uppercase);
    let is_known = outline.defines(&base) || STANDARD.contains(&&*base);
    (is_class && !is_known && !base.contains([' ', ','])).then_some(base)
}
