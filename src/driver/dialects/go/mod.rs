//! Go. The runtime calls functions and fills their arguments by reflection.

mod imports;

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

pub use imports::Module;

use super::{Dialect, joined, nodes_comment, quoted, unreserved};
use crate::driver::names::capitalised;
use crate::driver::nodes::NodeClass;
use crate::driver::signature::{Kind, Method, Parameter, Signature};
use crate::driver::types::{INT, LONG, Type, signed, unsigned};
use crate::syntax::Token::Word;
use crate::syntax::go::{code, outline, package_clause};
use crate::syntax::outline::Outline;

const RUNTIME: &str = include_str!("../../../../assets/drivers/go/runtime.go");

const KEYWORDS: &str = "case chan default func go import interface len map package range \
    select string struct type var";

pub struct Go;

impl Dialect for Go {
    fn is_program(&self, text: &str) -> bool {
        code(text).has(&[Word("func"), Word("main")])
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        Ok(outline(text))
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        Some(match name {
            "int8" => signed(8),
            "int16" => signed(16),
            "int32" | "rune" => INT,
            "int" | "int64" => LONG,
            "uint16" => unsigned(16),
            "uint32" => unsigned(32),
            "uint" | "uint64" => unsigned(64),
            "float32" | "float64" => Type::Float,
            "bool" => Type::Bool,
            "byte" | "uint8" => Type::Char,
            "string" => Type::Text,
            _ => return None,
        })
    }

    fn starter(&self, signature: &Signature) -> String {
        let parameter = |Parameter { name, ty, .. }: &Parameter| {
            format!("{} {}", unreserved(name, KEYWORDS), spell(ty))
        };
        let class = signature.class().unwrap_or_default();
        let mut parts = Vec::new();
        if let Some(constructor) = signature.stateful_constructor() {
            parts.push(format!("type {class} struct"));
            parts.push(format!("func Constructor({}) {class}", constructor.list(parameter)));
        }
        for method in &signature.methods {
            let name = match signature.kind {
                Kind::Function => unreserved(&method.camel_name(), KEYWORDS),
                _ => format!("(this *{class}) {}", capitalised(&method.camel_name())),
            };
            let head = format!("func {name}({}) {}", method.list(parameter), spell(&method.result));
            parts.push(head.trim_end().to_owned());
        }
        let parts = parts.iter().map(|head| format!("{head} {{\n\n}}\n"));
        nodes_comment(signature, "//", define) + &joined(parts, "\n")
    }

    fn not_for_site(&self, text: &str) -> Range<usize> {
        package_clause(&code(text))
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Nothing => "",
        Type::Integer { bits: 64.., .. } | Type::BigInt => "int64",
        Type::Integer { .. } | Type::AnyInteger | Type::Number | Type::Any => "int",
        Type::Float => "float64",
        Type::Bool => "bool",
        Type::Char => "byte",
        Type::Text => "string",
        Type::List(item) => return format!("[]{}", spell(item)),
        Type::Node(class) => return format!("*{}", class.name),
    }
    .to_owned()
}

fn define(class: NodeClass) -> String {
    let fields = class.fields().into_iter().map(|(name, field)| {
        format!("    {} {}\n", capitalised(name), spell(&field.as_type(class)))
    });
    format!("type {} struct {{\n{}}}\n", class.name, joined(fields, ""))
}

/// The two files of a program.
#[derive(Hash)]
pub struct Program {
    /// The solution in package `main`, with the imports that the site would add.
    pub solution: String,
    pub driver: String,
    /// The site's library, if the solution uses it.
    pub module: Option<Module>,
}

pub fn program(signature: &Signature, path: &Path, text: &str) -> Program {
    let code = code(text);
    let needs = imports::needs(&code, &outline(text));
    let mut body = text.to_owned();
    let clause = package_clause(&code);
    body.replace_range(clause.clone(), &" ".repeat(clause.len()));
    let place = path.to_string_lossy().replace(['\n', '\r'], " ");
    let solution =
        format!("package main\n{}//line {place}:1:1\n{body}\n{}", needs.imports, needs.uses);

    let callee = |method: &Method| match signature.class() {
        Some(class) => format!("(*{class}).{}", method.name),
        None => method.name.clone(),
    };
    let constructor = if signature.class().is_some() { "Constructor" } else { "nil" };
    let fields = signature.nodes.iter().map(|class| {
        let names = class.fields().into_iter().map(|(name, _)| quoted(capitalised(name)));
        format!("{}: {{{}}}", quoted(class.name), joined(names, ", "))
    });
    let driver = format!(
        "{RUNTIME}\n{}\nfunc main() {{\n\
         \tjudgeServe([]interface{{}}{{{constructor}, {}}}, map[string][]string{{{}}})\n}}\n",
        joined(signature.supplied.iter().copied().map(define), ""),
        joined(signature.methods.iter().map(callee), ", "),
        joined(fields, ", "),
    );
    Program { solution, driver, module: needs.module }
}
