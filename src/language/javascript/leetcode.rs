//! LeetCode's JavaScript and TypeScript. The first has its types in JSDoc comments.

use std::path::Path;

use anyhow::Result;

use crate::driver::dialect::{Dialect, joined, nodes_comment, quoted, quoted_list, unreserved};
use crate::driver::nodes::{FieldType, NodeClass};
use crate::driver::signature::{CaseForm, Method, Parameter, Signature, Type};
use crate::syntax::Token::{Mark, Text, Word};
use crate::syntax::javascript::{code, outline};
use crate::syntax::outline::Outline;

const RUNTIME: &str = include_str!("../../../assets/drivers/javascript/runtime.js");

/// The names that the site defines, by the package that each comes from.
const LIBRARIES: [(&str, &[&str]); 8] = [
    ("lodash", &["_"]),
    (
        "@datastructures-js/priority-queue",
        &["PriorityQueue", "MinPriorityQueue", "MaxPriorityQueue"],
    ),
    ("@datastructures-js/queue", &["Queue"]),
    ("@datastructures-js/deque", &["Deque"]),
    ("@datastructures-js/stack", &["Stack"]),
    ("@datastructures-js/heap", &["Heap", "MinHeap", "MaxHeap"]),
    ("@datastructures-js/binary-search-tree", &["BinarySearchTree", "AvlTree"]),
    ("@datastructures-js/linked-list", &["LinkedList", "DoublyLinkedList"]),
];

const KEYWORDS: &str =
    "arguments case class const default delete function in let new package switch this var";

pub struct Script {
    has_types: bool,
}

pub const JAVASCRIPT: Script = Script { has_types: false };
pub const TYPESCRIPT: Script = Script { has_types: true };

impl Dialect for Script {
    fn is_program(&self, text: &str) -> bool {
        code(text).tokens.iter().any(|token| {
            matches!(
                token,
                Word("stdin" | "readFile" | "readFileSync" | "readSync" | "readline")
                    | Text("/dev/stdin")
            )
        })
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        Ok(outline(text))
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        Some(match name {
            "number" | "integer" => Type::Number,
            "bigint" => Type::BigInt,
            "boolean" => Type::Bool,
            "string" | "character" => Type::Text,
            "" | "any" => Type::Any,
            _ => return None,
        })
    }

    fn is_dynamic(&self) -> bool {
        true
    }

    fn starter(&self, signature: &Signature) -> String {
        let nodes = nodes_comment(signature, "//", define);
        if signature.case_form == CaseForm::Function {
            let method = &signature.methods[0];
            let name = unreserved(&method.camel_name(), KEYWORDS);
            let (comment, rest) = self.head(method, true);
            if self.has_types {
                return format!("{nodes}function {name}{rest} {{\n\n}}\n");
            }
            return format!("{nodes}{comment}var {name} = function {rest} {{\n\n}};\n");
        }
        let members = signature.numbered().map(|(number, method)| {
            let name = if number == 0 { "constructor".to_owned() } else { method.camel_name() };
            let (comment, rest) = self.head(method, number > 0);
            let comment = joined(comment.lines().map(|line| format!("    {line}\n")), "");
            format!("{comment}    {name}{rest} {{\n\n    }}\n")
        });
        let class = signature.class().unwrap_or("Codec");
        format!("{nodes}class {class} {{\n{}}}\n", joined(members, "\n"))
    }
}

impl Script {
    /// The comment before a function, and what follows its name.
    fn head(&self, method: &Method, has_result: bool) -> (String, String) {
        let name = |parameter: &Parameter| unreserved(&parameter.name, KEYWORDS);
        let result = self.spell(&method.result);
        if self.has_types {
            let list = method.list(|each| format!("{}: {}", name(each), self.spell(&each.ty)));
            let result = if has_result { format!(": {result}") } else { String::new() };
            return (String::new(), format!("({list}){result}"));
        }
        let mut comment = String::new();
        for parameter in &method.parameters {
            comment +=
                &format!(" * @param {{{}}} {}\n", self.spell(&parameter.ty), name(parameter));
        }
        if has_result {
            comment += &format!(" * @return {{{result}}}\n");
        }
        if !comment.is_empty() {
            comment = format!("/**\n{comment} */\n");
        }
        (comment, format!("({})", method.list(name)))
    }

    fn spell(&self, ty: &Type) -> String {
        match ty {
            Type::Nothing => "void",
            Type::Integer { .. } | Type::AnyInteger | Type::Float | Type::Number => "number",
            Type::BigInt => "bigint",
            Type::Bool => "boolean",
            Type::Char | Type::Text => "string",
            Type::Any => "any",
            Type::List(item) if self.has_types && item.node().is_some() => {
                return format!("Array<{}>", self.spell(item));
            }
            Type::List(item) => return format!("{}[]", self.spell(item)),
            Type::Node(class) if self.has_types => return format!("{} | null", class.name),
            Type::Node(class) => class.name,
        }
        .to_owned()
    }
}

fn define(class: NodeClass) -> String {
    let fields = class.fields();
    let parameters = fields.iter().map(|(name, field)| match field {
        FieldType::Integer => format!("{name} = 0"),
        FieldType::Bool => format!("{name} = false"),
        FieldType::Link => format!("{name} = null"),
        FieldType::Integers | FieldType::Links => format!("{name} = []"),
    });
    let body = fields.iter().map(|(name, _)| format!("    this.{name} = {name};\n"));
    format!("function {}({}) {{\n{}}}\n", class.name, joined(parameters, ", "), joined(body, ""))
}

/// The script that loads the solution at `source` from `file`, and calls it.
pub fn driver(signature: &Signature, source: &Path, file: &Path, text: &str) -> String {
    let fields =
        |class: &NodeClass| format!("{}: [{}]", class.name, quoted_list(class.field_names()));
    format!(
        "{RUNTIME}\n{}\nserve({{\n    source: {},\n    code: {},\n    owner: {},\n    \
         methods: [{}],\n    fields: {{ {} }},\n    supplied: {{ {} }},\n    \
         libraries: [{}],\n}});\n",
        joined(signature.supplied.iter().copied().map(define), ""),
        quoted(source.to_string_lossy()),
        quoted(file.to_string_lossy()),
        quoted(signature.class().unwrap_or_default()),
        quoted_list(signature.methods.iter().map(|method| &method.name)),
        joined(signature.nodes.iter().map(fields), ", "),
        joined(signature.supplied.iter().map(|class| class.name.to_owned()), ", "),
        joined(
            libraries_used(text).into_iter().map(|pair| format!("[{}]", quoted_list(pair))),
            ", "
        ),
    )
}

/// Each of the site's names that the source uses and does not define, with its package.
fn libraries_used(text: &str) -> Vec<[&'static str; 2]> {
    let tokens = code(text).tokens;
    let is_needed = |name: &str| {
        let is_used = tokens.windows(3).any(|three| match three {
            [Word("new" | "extends"), Word(word), _] => *word == name,
            [before, Word(word), Mark('.')] => *word == name && *before != Mark('.'),
            _ => false,
        });
        // A name in braces is taken from a module, and `_` as a parameter is mostly unused.
        let is_defined = tokens.windows(2).any(|pair| match pair {
            [Word("class" | "function"), Word(word)] => *word == name,
            [Word("const" | "let" | "var"), Word(word)] | [Word(word), Mark('}')] => {
                *word == name && name != "_"
            }
            _ => false,
        });
        is_used && !is_defined
    };
    let pairs =
        LIBRARIES.iter().flat_map(|(library, names)| names.iter().map(|name| [*name, *library]));
    pairs.filter(|[name, _]| is_needed(name)).collect()
}
