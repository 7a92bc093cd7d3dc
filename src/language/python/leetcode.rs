//! LeetCode's Python. Types come from annotations, or from a docstring as its Python 2 has them.

use std::path::Path;

use anyhow::Result;

use crate::driver::dialect::{Dialect, joined, nodes_comment, quoted, quoted_list, unreserved};
use crate::driver::nodes::{FieldType, NodeClass};
use crate::driver::signature::{Method, Parameter, Signature, Type};
use crate::syntax::Token::{Mark, Text, Word};
use crate::syntax::outline::Outline;
use crate::syntax::python::{self, outline, statements};

const RUNTIME: &str = include_str!("../../../assets/drivers/python/runtime.py");

pub const DRIVER_NAME: &str = "judge_driver.py";

/// The site imports them from sortedcontainers.
const SORTED_CLASSES: [&str; 4] = ["SortedList", "SortedKeyList", "SortedDict", "SortedSet"];

const KEYWORDS: &str = "and as class def del from global import in input is lambda not or pass";

pub struct PythonDialect;

impl Dialect for PythonDialect {
    fn is_program(&self, text: &str) -> bool {
        statements(text).iter().any(|statement| {
            let tokens = &statement.tokens;
            (0..tokens.len()).any(|at| match tokens[at..] {
                [Word("input" | "raw_input"), Mark('('), ..] => {
                    !matches!(tokens[..at], [.., Mark('.') | Word("def")])
                }
                [Word("open" | "read" | "fstat" | "FileIO"), Mark('('), Word("0"), ..]
                | [Word("import"), Word("input"), ..]
                | [Word("stdin" | "fileinput") | Text("/dev/stdin"), ..] => true,
                [Mark('='), Word("input")] => statement.indent == 0,
                // The lexer leaves the code in an f-string unread.
                [Word("print"), Mark('('), ..] => tokens
                    .iter()
                    .any(|token| matches!(token, Text(text) if text.contains("input()"))),
                _ => false,
            })
        })
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        Ok(outline(text))
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        Some(match name {
            "int" => Type::AnyInteger,
            "float" => Type::Float,
            "bool" => Type::Bool,
            "str" => Type::Text,
            "" => Type::Any,
            _ => return None,
        })
    }

    fn is_dynamic(&self) -> bool {
        true
    }

    fn starter(&self, signature: &Signature) -> String {
        let parameters = |method: &Method| {
            let typed = |Parameter { name, ty, .. }: &Parameter| {
                format!(", {}: {}", unreserved(name, KEYWORDS), spell(ty))
            };
            format!("self{}", joined(method.parameters.iter().map(typed), ""))
        };
        let mut members = Vec::new();
        if let Some(constructor) = signature.stateful_constructor() {
            members.push(format!("__init__({})", parameters(constructor)));
        }
        for method in &signature.methods {
            let name = unreserved(&method.camel_name(), KEYWORDS);
            members.push(format!("{name}({}) -> {}", parameters(method), spell(&method.result)));
        }
        let members = members.iter().map(|head| format!("    def {head}:\n        pass\n"));
        let class = signature.class().unwrap_or("Solution");
        format!(
            "{}class {class}:\n{}",
            nodes_comment(signature, "#", define),
            joined(members, "\n")
        )
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Nothing => "None",
        Type::Integer { .. } | Type::AnyInteger | Type::BigInt | Type::Number => "int",
        Type::Float => "float",
        Type::Bool => "bool",
        Type::Char | Type::Text => "str",
        Type::Any => "Any",
        Type::List(item) => return format!("List[{}]", spell(item)),
        Type::Node(class) => return format!("Optional[{}]", class.name),
    }
    .to_owned()
}

fn define(class: NodeClass) -> String {
    let mut parameters = String::new();
    let mut body = String::new();
    for (name, field) in class.fields() {
        let (default, value) = match field {
            FieldType::Integer => ("0", name.to_owned()),
            FieldType::Bool => ("False", name.to_owned()),
            FieldType::Link => ("None", name.to_owned()),
            FieldType::Integers | FieldType::Links => {
                ("None", format!("[] if {name} is None else {name}"))
            }
        };
        parameters += &format!(", {name}={default}");
        body += &format!("        self.{name} = {value}\n");
    }
    format!("class {}:\n    def __init__(self{parameters}):\n{body}", class.name)
}

/// The script that loads the solution at `path` from the file `code`, and calls it.
pub fn driver(signature: &Signature, path: &Path, code: &Path, text: &str) -> String {
    let methods = signature.methods.iter().map(|method| method.name.as_str());
    let callees = [signature.class().unwrap_or_default()].into_iter().chain(methods);
    let fields = |class: &NodeClass| {
        format!("{}: [{}]", quoted(class.name), quoted_list(class.field_names()))
    };
    let tokens = python::code(text);
    let is_needed = |name: &&str| {
        let follows = |keyword| tokens.has(&[Word(keyword), Word(name)]);
        tokens.has(&[Word(name)]) && !follows("class") && !follows("import")
    };
    format!(
        "{RUNTIME}\n\n{}\nserve({}, {}, [{}], {{{}}}, [{}], [{}])\n",
        joined(signature.supplied.iter().copied().map(define), "\n"),
        quoted(path.to_string_lossy()),
        quoted(code.to_string_lossy()),
        quoted_list(callees),
        joined(signature.nodes.iter().map(fields), ", "),
        joined(signature.supplied.iter().map(|class| class.name.to_owned()), ", "),
        quoted_list(SORTED_CLASSES.iter().any(is_needed).then_some("sortedcontainers")),
    )
}
