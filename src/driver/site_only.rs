//! The problems that cannot be judged away from LeetCode.

use super::names::snake_case;
use super::signature::{Method, Signature};
use super::types::{Type, Written};
use crate::syntax::outline::Outline;
use crate::text::words_of;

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

pub fn reason(name: &str) -> String {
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
pub fn interface_in(written: &str, outline: &Outline) -> Option<String> {
    if written.contains("=>") || words_of(written).any(|word| CALLABLE.contains(&word)) {
        return Some(written.trim_matches(['"', '\'']).to_owned());
    }
    let base = Written::parse(written).base;
    let is_class = base.len() > 1 && base.starts_with(char::is_uppercase);
    let is_known = outline.defines(&base) || STANDARD.contains(&&*base);
    (is_class && !is_known && !base.contains([' ', ','])).then_some(base)
}

/// Whether any of many answers to a call in a design problem may be right. LeetCode names the class
/// of such a problem `Solution`, unless only some of its methods are random.
pub fn is_random(signature: &Signature, method: &Method) -> bool {
    let name = snake_case(&method.name);
    let says_so = name.split('_').any(|word| word == "random" || word == "shuffle");
    let is_in_solution = signature.class() == Some("Solution") && name != "reset";
    method.result != Type::Nothing && (says_so || is_in_solution)
}
