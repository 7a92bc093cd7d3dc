//! LeetCode's Go. The runtime calls functions and fills their arguments by reflection.

use std::ops::Range;
use std::path::Path;

use anyhow::Result;

use crate::driver::dialect::{Dialect, joined, nodes_comment, quoted, quoted_list, unreserved};
use crate::driver::names::capitalised;
use crate::driver::nodes::NodeClass;
use crate::driver::signature::{
    CaseForm, INT, LONG, Method, Parameter, Signature, Type, signed, unsigned,
};
use crate::syntax::Code;
use crate::syntax::Token::{Mark, Text, Word};
use crate::syntax::go::{code, outline, package_clause};
use crate::syntax::outline::Outline;

const RUNTIME: &str = include_str!("../../../assets/drivers/go/runtime.go");

const KEYWORDS: &str = "case chan default func go import interface len map package range \
    select string struct type var";

pub struct GoDialect;

impl Dialect for GoDialect {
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
            let name = match signature.case_form {
                CaseForm::Function => unreserved(&method.camel_name(), KEYWORDS),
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
pub struct DrivenSolution {
    /// The solution in package `main`, with the imports that the site would add.
    pub solution: String,
    pub driver: String,
    /// The site's library, if the solution uses it.
    pub module: Option<Module>,
}

pub fn program(signature: &Signature, path: &Path, text: &str) -> DrivenSolution {
    let code = code(text);
    let needs = implied_imports(&code, &outline(text));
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
        format!("{}: {{{}}}", quoted(class.name), quoted_list(class.field_names().map(capitalised)))
    });
    let driver = format!(
        "{RUNTIME}\n{}\nfunc main() {{\n\
         \tjudgeServe([]interface{{}}{{{constructor}, {}}}, map[string][]string{{{}}})\n}}\n",
        joined(signature.supplied.iter().copied().map(define), ""),
        joined(signature.methods.iter().map(callee), ", "),
        joined(fields, ", "),
    );
    DrivenSolution { solution, driver, module: needs.module }
}

/// Each package with one of its names, by which an import counts as used. The solution's `heap.Top`
/// may be a field of its own variable, and an import that is not used is an error.
const STANDARD: [(&str, &str); 28] = [
    ("bufio", "NewReader"),
    ("bytes", "Equal"),
    ("cmp", "Less[int]"),
    ("container/heap", "Init"),
    ("container/list", "New"),
    ("container/ring", "New"),
    ("errors", "New"),
    ("fmt", "Sprint"),
    ("index/suffixarray", "New"),
    ("maps", "Clone[map[int]int]"),
    ("math", "Abs"),
    ("math/big", "NewInt"),
    ("math/bits", "Len"),
    ("math/rand", "Int"),
    ("os", "Exit"),
    ("reflect", "DeepEqual"),
    ("regexp", "Compile"),
    ("runtime", "GC"),
    ("runtime/debug", "SetGCPercent"),
    ("slices", "Sort[[]int]"),
    ("sort", "Ints"),
    ("strconv", "Itoa"),
    ("strings", "Join"),
    ("sync", "NewCond"),
    ("time", "Now"),
    ("unicode", "IsLetter"),
    ("unicode/utf8", "RuneLen"),
    ("unicode/utf16", "Encode"),
];

/// The packages of the library "gods".
const GODS: [&str; 22] = [
    "lists/arraylist",
    "lists/doublylinkedlist",
    "lists/singlylinkedlist",
    "maps/hashmap",
    "maps/linkedhashmap",
    "maps/treebidimap",
    "maps/treemap",
    "maps/hashbidimap",
    "queues/arrayqueue",
    "queues/circularbuffer",
    "queues/linkedlistqueue",
    "queues/priorityqueue",
    "sets/hashset",
    "sets/linkedhashset",
    "sets/treeset",
    "stacks/arraystack",
    "stacks/linkedliststack",
    "trees/avltree",
    "trees/binaryheap",
    "trees/btree",
    "trees/redblacktree",
    "utils",
];

#[derive(Clone, Copy, Hash)]
pub struct Module {
    pub path: &'static str,
    pub version: &'static str,
}

const GODS_1: Module = Module { path: "github.com/emirpasic/gods", version: "v1.18.1" };
const GODS_2: Module = Module { path: "github.com/emirpasic/gods/v2", version: "v2.0.0-alpha" };

#[derive(Default)]
pub struct ImpliedImports {
    /// The lines that go before the solution.
    pub imports: String,
    /// The lines that go after it.
    pub uses: String,
    pub module: Option<Module>,
}

/// The imports that LeetCode adds to a solution by itself.
fn implied_imports(code: &Code, outline: &Outline) -> ImpliedImports {
    let last_part = |path: &'static str| path.rsplit('/').next().unwrap_or(path);
    let is_missing = |path: &'static str| {
        let name = last_part(path);
        is_selected_from(code, name)
            && !is_imported(code, name)
            && !is_declared(code, outline, name)
    };
    let mut needs = ImpliedImports::default();
    for (path, member) in STANDARD.into_iter().filter(|(path, _)| is_missing(path)) {
        needs.imports += &format!("import \"{path}\"\n");
        needs.uses += &format!("var _ = {}.{member}\n", last_part(path));
    }

    // Only the second version has generics.
    let is_generic = code.tokens.windows(4).any(|tokens| match tokens {
        [Word(package), Mark('.'), Word(_), Mark('[')] => GODS.map(last_part).contains(package),
        _ => false,
    });
    let module = if is_generic { GODS_2 } else { GODS_1 };
    let is_variable = |name| code.has(&[Word(name), Mark(':')]);
    for path in GODS.into_iter().filter(|path| is_missing(path) && !is_variable(last_part(path))) {
        needs.imports += &format!("import \"{}/{path}\"\n", module.path);
        needs.module = Some(module);
    }
    let is_named = |module: &Module| {
        code.tokens.iter().any(|token| matches!(token, Text(path) if path.starts_with(module.path)))
    };
    needs.module = [GODS_2, GODS_1].into_iter().find(is_named).or(needs.module);
    needs
}

/// Whether the code has `name.Exported`, where `name` is no field.
fn is_selected_from(code: &Code, name: &str) -> bool {
    code.tokens.windows(4).any(|tokens| match tokens {
        [before, Word(word), Mark('.'), Word(member)] => {
            *word == name && *before != Mark('.') && member.starts_with(char::is_uppercase)
        }
        _ => false,
    })
}

fn is_imported(code: &Code, name: &str) -> bool {
    let imports = code.outermost(code.all()).filter(|at| code.word(*at) == Some("import"));
    imports.flat_map(|at| at + 1..code.after(at + 1)).any(|at| match code.tokens[at] {
        Text(path) => path.trim_end_matches("/v2").rsplit('/').next() == Some(name),
        token => token == Word(name),
    })
}

fn is_declared(code: &Code, outline: &Outline, name: &str) -> bool {
    let declares = |at: usize| match code.from(at) {
        [Word("var" | "const"), Word(declared), ..] => *declared == name,
        _ => false,
    };
    outline.class(name).is_some()
        || outline.functions.iter().any(|function| function.name == name)
        || code.outermost(code.all()).any(declares)
}
