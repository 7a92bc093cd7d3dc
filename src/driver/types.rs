//! The types that a case can hold, and how a source's written types map to them.

use std::fmt::Write;

use super::json::{Json, is_number};
use super::nodes::NodeClass;
use crate::text::words_of;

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
pub struct Written {
    /// How many lists lie around the base.
    pub depth: usize,
    /// The words that are left, like `long long`.
    pub base: String,
    pub is_wrapped: bool,
}

impl Written {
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

/// An integer of any length, as JSON has it.
fn integer(word: &str) -> Option<String> {
    let (sign, digits) = match word.strip_prefix('-') {
        Some(digits) => ("-", digits),
        None => ("", word.trim_start_matches('+')),
    };
    let is_integer = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_integer.then(|| format!("{sign}{:0>1}", digits.trim_start_matches('0')))
}
