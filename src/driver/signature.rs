//! What a driver calls, and the types that a case can hold, in no language's terms.

use std::fmt::Write;

use super::case::AnswerForm;
use super::json::{Json, is_number};
use super::names::camel_case;
use super::nodes::{FieldType, NodeClass};
use crate::text::words_of;

#[derive(Clone, Debug, Default)]
pub struct Signature {
    pub case_form: CaseForm,
    /// It is named after its class. Functions outside any class have none.
    pub constructor: Option<Method>,
    /// A request names the first of them by 1, and the constructor by 0.
    pub methods: Vec<Method>,
    /// The site's types that the source uses.
    pub nodes: Vec<NodeClass>,
    /// Those of `nodes` that the source does not define.
    pub supplied: Vec<NodeClass>,
    /// How the problem's example writes its answer, for a case that has none.
    pub answer_form: Option<AnswerForm>,
    pub doubt: Option<Doubt>,
}

/// Why an untyped method's answer may be wrong on the site, though it reads as the expected one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Doubt {
    /// It returns nothing, and is only guessed to work in place.
    InPlace,
    /// It returns its answer, but the site may look at an argument instead.
    Returned,
    /// It takes nodes, so a plain list may stand where nodes are wanted.
    PlainList,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum CaseForm {
    /// A case is the arguments of the one method.
    #[default]
    Function,
    /// A case is a list of calls.
    Design,
    /// The first method makes a string of the case, and the second must make the case of that.
    RoundTrip,
}

#[derive(Clone, Debug)]
pub struct Method {
    pub name: String,
    pub parameters: Vec<Parameter>,
    pub result: Type,
}

#[derive(Clone, Debug)]
pub struct Parameter {
    pub name: String,
    pub ty: Type,
    /// The type in the source's language, with no alias in it.
    pub written: String,
    /// Whether the caller sees what the method does to it.
    pub may_change: bool,
}

impl Signature {
    pub fn class(&self) -> Option<&str> {
        self.constructor.as_ref().map(|constructor| constructor.name.as_str())
    }

    /// The constructor, unless the class only holds a function.
    pub fn stateful_constructor(&self) -> Option<&Method> {
        self.constructor.as_ref().filter(|_| self.case_form != CaseForm::Function)
    }

    /// Whether a parameter or a result holds nodes of this class.
    pub fn passes(&self, class: NodeClass) -> bool {
        let mut types = self.numbered().flat_map(|(_, method)| method.types());
        types.any(|ty| ty.innermost().node() == Some(class))
    }

    /// The constructor and the methods, each with its number in a request.
    pub fn numbered(&self) -> impl Iterator<Item = (usize, &Method)> {
        (0..).zip(&self.constructor).chain((1..).zip(&self.methods))
    }
}

impl Method {
    pub fn types(&self) -> impl Iterator<Item = &Type> {
        self.parameters.iter().map(|parameter| &parameter.ty).chain([&self.result])
    }

    pub fn has_nodes(&self) -> bool {
        self.types().any(|ty| ty.innermost().node().is_some())
    }

    pub fn camel_name(&self) -> String {
        camel_case(&self.name)
    }

    /// Each parameter as `spell` has it, with commas between.
    pub fn list(&self, spell: impl Fn(&Parameter) -> String) -> String {
        self.parameters.iter().map(spell).collect::<Vec<_>>().join(", ")
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    /// The result of a function that returns nothing.
    Nothing,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    /// Python's, which has no bounds.
    AnyInteger,
    /// JavaScript's `bigint`.
    BigInt,
    Float,
    /// JavaScript's, which may be either an integer or a float.
    Number,
    Bool,
    Char,
    Text,
    List(Box<Type>),
    Node(NodeClass),
    /// The source does not say, and its language need not know.
    Any,
}

pub const INT: Type = signed(32);
pub const LONG: Type = signed(64);

pub const fn signed(bits: u32) -> Type {
    Type::Integer { bits, is_signed: true }
}

pub const fn unsigned(bits: u32) -> Type {
    Type::Integer { bits, is_signed: false }
}

const LISTS: [&str; 7] = ["vector", "List", "list", "Vec", "Array", "ArrayList", "Sequence"];

/// They make a value optional or shared, which a case can express only for a node.
const WRAPPERS: [&str; 8] =
    ["Optional", "Option", "Box", "Rc", "RefCell", "null", "None", "undefined"];

/// Qualifiers, and the parts of a standard type's path.
const NOISE: [&str; 13] = [
    "const", "final", "readonly", "mut", "struct", "std", "rc", "cell", "vec", "boxed", "typing",
    "java", "util",
];

/// A written type in any of the languages, cut down to what they have in common.
pub struct WrittenType {
    /// How many lists lie around the base.
    pub depth: usize,
    /// The words that are left, like `long long`.
    pub base: String,
    pub is_wrapped: bool,
}

impl WrittenType {
    pub fn parse(text: &str) -> Self {
        let unspaced = text.replace(' ', "");
        let mut depth = unspaced.matches("[]").count() + unspaced.matches("...").count();
        let mut is_wrapped = text.contains('*');
        let mut base = Vec::new();
        for word in words_of(text).filter(|word| !NOISE.contains(word)) {
            if LISTS.contains(&word) {
                depth += 1;
            } else if WRAPPERS.contains(&word) {
                is_wrapped = true;
            } else {
                base.push(word);
            }
        }
        // A comma is a tuple's or a map's, even between two words that make a type together.
        Self { depth, base: base.join(if text.contains(',') { "," } else { " " }), is_wrapped }
    }
}

impl Type {
    pub fn in_lists(self, depth: usize) -> Self {
        (0..depth).fold(self, |item, _| Self::List(Box::new(item)))
    }

    /// The type inside all lists.
    pub fn innermost(&self) -> &Self {
        if let Self::List(item) = self { item.innermost() } else { self }
    }

    pub fn node(&self) -> Option<NodeClass> {
        if let Self::Node(class) = self { Some(*class) } else { None }
    }

    /// Adds a value as the runtimes read it. The error is the part of it that does not fit.
    pub fn write<'a>(&self, value: &'a Json<'a>, out: &mut String) -> Result<(), &'a Json<'a>> {
        if let (Self::List(item_type), Json::Array(items)) = (self, value) {
            out.push('[');
            for (at, item) in items.iter().enumerate() {
                out.push_str(if at == 0 { "" } else { "," });
                item_type.write(item, out)?;
            }
            out.push(']');
            return Ok(());
        }
        self.write_scalar(value, out).ok_or(value)
    }

    fn write_scalar(&self, value: &Json, out: &mut String) -> Option<()> {
        let written = match (self, value) {
            (&Self::Integer { bits, is_signed: true }, _) => {
                let number: i128 = value.number()?;
                matches!(number >> (bits - 1), 0 | -1).then(|| write!(out, "{number}"))?
            }
            (&Self::Integer { bits, .. }, _) => {
                let number: u128 = value.number()?;
                (number >> (bits - 1) <= 1).then(|| write!(out, "{number}"))?
            }
            (Self::AnyInteger, Json::Word(word)) => write!(out, "{}", integer(word)?),
            (Self::BigInt, Json::Word(word)) => write!(out, r#"{{"bigint":"{}"}}"#, integer(word)?),
            (Self::Number, Json::Word(word)) if is_number(word) => out.write_str(word),
            (Self::Float | Self::Number, _) => {
                write!(out, "{:?}", value.number::<f64>().filter(|number| number.is_finite())?)
            }
            (Self::Char, Json::Text(text)) if text.chars().count() == 1 => write!(out, "{value}"),
            (Self::Bool, Json::Word("true" | "false" | "True" | "False"))
            | (Self::Text, Json::Text(_))
            | (Self::Any, _) => write!(out, "{value}"),
            _ => return None,
        };
        written.ok()
    }
}

impl FieldType {
    /// `class` is the one that has the field.
    pub fn as_type(self, class: NodeClass) -> Type {
        match self {
            Self::Integer => INT,
            Self::Bool => Type::Bool,
            Self::Integers => INT.in_lists(1),
            Self::Link => Type::Node(class),
            Self::Links => Type::Node(class).in_lists(1),
        }
    }
}

/// An integer of any length, as JSON has it.
fn integer(word: &str) -> Option<String> {
    let (sign, digits) = match word.strip_prefix('-') {
        Some(digits) => ("-", digits),
        None => ("", word.trim_start_matches('+')),
    };
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| format!("{sign}{:0>1}", digits.trim_start_matches('0')))
}
