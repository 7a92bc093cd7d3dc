//! The Rust that reads an input, in two styles.

use crate::language::reading::{INDENT, Lines, Style, joined};
use crate::spec::reading::{Field, Kind};

pub enum InputStyle {
    /// A value named `input`, with the methods of cplib's `Input`.
    Input,
    Proconio,
}

fn item_type(field: &Field) -> &'static str {
    match field.kind {
        Kind::Size => "usize",
        Kind::Integer => "i64",
        Kind::Real => "f64",
        Kind::Word => "String",
    }
}

impl InputStyle {
    fn array_type(&self, item: &str, length: &str) -> String {
        match self {
            Self::Input => format!("Vec<{item}>"),
            Self::Proconio => format!("[{item}; {length}]"),
        }
    }

    fn type_of(&self, field: &Field) -> String {
        let item = item_type(field);
        field.length.as_ref().map_or(item.to_owned(), |length| self.array_type(item, length))
    }
}

fn call(field: &Field) -> String {
    field
        .length
        .as_ref()
        .map_or("input.read()".to_owned(), |length| format!("input.read_vec({length})"))
}

fn tuple(fields: &[Field], spell: impl Fn(&Field) -> String) -> String {
    let parts = joined(fields, ", ", spell);
    if fields.len() == 1 { parts } else { format!("({parts})") }
}

impl Style for InputStyle {
    fn line(&self, fields: &[Field]) -> Lines {
        let typed = |field: &Field| format!("{}: {}", field.name, self.type_of(field));
        match self {
            Self::Input => fields
                .iter()
                .map(|field| format!("let {} = {};", typed(field), call(field)))
                .collect(),
            Self::Proconio if fields.is_empty() => Vec::new(),
            Self::Proconio => vec![format!("input! {{ {} }}", joined(fields, ", ", typed))],
        }
    }

    fn rows(&self, name: &str, count: &str, _index: &str, fields: &[Field]) -> Lines {
        let rows = self.array_type(&tuple(fields, |field| self.type_of(field)), count);
        let value = match (self, fields) {
            (Self::Proconio, _) => return vec![format!("input! {{ {name}: {rows} }}")],
            (_, [Field { length: None, .. }]) => format!("input.read_vec({count});"),
            _ => format!("(0..{count}).map(|_| {}).collect();", tuple(fields, call)),
        };
        let declaration = format!("let {name}: {rows} =");
        if declaration.len() + value.len() < 90 {
            vec![format!("{declaration} {value}")]
        } else {
            vec![declaration, format!("{INDENT}{value}")]
        }
    }

    fn repeat(&self, count: &str, _index: &str) -> String {
        format!("for _ in 0..{count}")
    }

    fn condition(&self, first: &Field, literal: &str) -> String {
        format!("if {} == {literal}", first.name)
    }
}
