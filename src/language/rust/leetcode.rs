//! LeetCode's Rust. The driver goes after the solution's last line, in the same file.

use anyhow::Result;

use crate::driver::case::AnswerForm;
use crate::driver::dialect::{Dialect, ONLY_FOR_LEETCODE, joined, nodes_comment, unreserved};
use crate::driver::names::snake_case;
use crate::driver::nodes::{LIST_NODE, NodeClass, TREE_NODE};
use crate::driver::signature::{CaseForm, Method, Signature, Type, signed, unsigned};
use crate::syntax::Token::{Mark, Word};
use crate::syntax::outline::Outline;
use crate::syntax::rust::{code, has_impl_solution, outline};

macro_rules! asset {
    ($name:literal) => {
        include_str!(concat!("../../../assets/drivers/rust/", $name))
    };
}

/// The types that LeetCode defines in Rust.
pub const NODE_NAMES: [&str; 2] = [LIST_NODE.name, TREE_NODE.name];

const KEYWORDS: &str = "as box fn gen impl in let loop match mod move mut ref type use where";

pub struct RustDialect;

impl Dialect for RustDialect {
    fn is_program(&self, text: &str) -> bool {
        let code = code(text);
        let is_macro_for_it = |four: &[_]| matches!(four, [Mark('!'), _, Word("main"), Mark(')')]);
        !code.has(&[Word("impl")])
            || code.has(&[Word("fn"), Word("main")])
            || code.tokens.windows(4).any(is_macro_for_it)
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        outline(text)
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        let bits = |digits: &str| match digits {
            "8" | "16" | "32" | "64" | "128" => digits.parse().ok(),
            _ => (digits == "size").then_some(usize::BITS),
        };
        match name {
            "f32" | "f64" => Some(Type::Float),
            "bool" => Some(Type::Bool),
            "char" => Some(Type::Char),
            "String" => Some(Type::Text),
            _ => match name.split_at_checked(1)? {
                ("i", digits) => bits(digits).map(signed),
                ("u", digits) => bits(digits).map(unsigned),
                _ => None,
            },
        }
    }

    fn may_change(&self, written: &str, _is_container: bool) -> bool {
        written.starts_with("&mut ")
    }

    fn starter(&self, signature: &Signature) -> String {
        let mut text = nodes_comment(signature, "//", |class| definition(class).to_owned());
        if signature.nodes.contains(&TREE_NODE) {
            text += "use std::cell::RefCell;\nuse std::rc::Rc;\n\n";
        }
        let class = signature.stateful_constructor().map_or("Solution", |made| &made.name);
        let mut heads = Vec::new();
        if let Some(constructor) = signature.stateful_constructor() {
            text += &format!("struct {class} {{}}\n\n");
            heads
                .push(format!("fn new({}) -> Self", parameters(signature, constructor).join(", ")));
        }
        for method in &signature.methods {
            let mut list = parameters(signature, method);
            let mut opening = "pub fn";
            if signature.case_form != CaseForm::Function {
                list.insert(0, "&mut self".to_owned());
                opening = "fn";
            }
            let name = unreserved(&snake_case(&method.name), KEYWORDS);
            let head =
                format!("{opening} {name}({}) -> {}", list.join(", "), spell(&method.result));
            heads.push(head.trim_end_matches(" -> ()").to_owned());
        }
        let members = heads.iter().map(|head| format!("    {head} {{\n        todo!()\n    }}\n"));
        text + &format!("impl {class} {{\n{}}}\n", joined(members, "\n"))
    }
}

fn parameters(signature: &Signature, method: &Method) -> Vec<String> {
    let is_in_place = signature.case_form == CaseForm::Function
        && (method.result == Type::Nothing || signature.answer_form == Some(AnswerForm::Prefix));
    let changed = method.parameters.iter().position(|each| is_in_place && each.may_change);
    let spelt = method.parameters.iter().enumerate().map(|(at, parameter)| {
        let borrow = if changed == Some(at) { "&mut " } else { "" };
        let name = unreserved(&snake_case(&parameter.name), KEYWORDS);
        format!("{name}: {borrow}{}", spell(&parameter.ty))
    });
    spelt.collect()
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Nothing => "()",
        Type::Integer { bits: 64.., .. } | Type::BigInt => "i64",
        Type::Integer { .. } | Type::AnyInteger | Type::Number | Type::Any => "i32",
        Type::Float => "f64",
        Type::Bool => "bool",
        Type::Char => "char",
        Type::Text => "String",
        Type::List(item) => return format!("Vec<{}>", spell(item)),
        Type::Node(class) if *class == LIST_NODE => "Option<Box<ListNode>>",
        Type::Node(class) => return format!("Option<Rc<RefCell<{}>>>", class.name),
    }
    .to_owned()
}

fn definition(class: NodeClass) -> &'static str {
    of_node(class, asset!("list_node.rs"), asset!("tree_node.rs"))
}

/// The site has no other nodes in Rust.
fn of_node(class: NodeClass, list: &'static str, tree: &'static str) -> &'static str {
    match class {
        LIST_NODE => list,
        TREE_NODE => tree,
        _ => "",
    }
}

/// What the site would define, unless the solution does so itself.
fn definitions(signature: &Signature, text: &str) -> String {
    let lacks_struct =
        has_impl_solution(text) && !code(text).has(&[Word("struct"), Word("Solution")]);
    let nodes = joined(signature.supplied.iter().map(|class| definition(*class).to_owned()), "");
    let solution = if lacks_struct { "pub struct Solution;\n" } else { "" };
    format!("\n{solution}{nodes}")
}

/// A parameter's `&` or `&mut `, and the type of the variable that it borrows.
fn split_borrow(written: &str) -> (&str, &str) {
    let borrow = ["&mut ", "&"].into_iter().find(|start| written.starts_with(start));
    written.split_at(borrow.map_or(0, str::len))
}

/// What makes a program of the solution.
pub fn driver(signature: &Signature, text: &str) -> String {
    let passed = |class: &&NodeClass| signature.passes(**class);
    let values =
        signature.nodes.iter().filter(passed).map(|class| {
            of_node(*class, asset!("list_value.rs"), asset!("tree_value.rs")).to_owned()
        });
    let arms = signature.numbered().map(|(number, method)| arm(signature, number, method));
    let object = if signature.stateful_constructor().is_some() { "None" } else { "()" };
    format!(
        "{}#[allow(warnings)]\nfn main() {{\n    \
         let mut driver = judge_runtime::Driver::start();\n    let mut object = {object};\n    \
         while let Some(number) = driver.next_call() {{\n        match number {{\n{}            \
         _ => {{}}\n        }}\n    }}\n}}\n#[allow(warnings)]\nmod judge_runtime {{\n{}{}}}\n",
        definitions(signature, text),
        joined(arms, ""),
        asset!("runtime.rs"),
        joined(values, ""),
    )
}

fn arm(signature: &Signature, number: usize, method: &Method) -> String {
    let mut before = String::new();
    let mut after = String::new();
    let mut arguments = Vec::new();
    for (at, parameter) in method.parameters.iter().enumerate() {
        let (borrow, owned) = split_borrow(&parameter.written);
        before += &format!("let mut argument{at}: {owned} = driver.argument(); ");
        arguments.push(format!("{borrow}argument{at}"));
        if parameter.may_change {
            after += &format!(" driver.send_back_if_asked({at}, &argument{at});");
        }
    }
    let Method { name, .. } = method;
    let arguments = arguments.join(", ");
    let call = match (signature.stateful_constructor(), number) {
        (Some(_), 0) => format!("{{ object = Some({name}::new({arguments})); }}"),
        (Some(_), _) => format!("object.as_mut().unwrap().{name}({arguments})"),
        (None, 0) => "()".to_owned(),
        (None, _) => format!("Solution::{name}({arguments})"),
    };
    format!(
        "            {number} => {{ {before}let result = {call}; driver.reply(&result);{after} }}\n"
    )
}

/// What makes a program that reads a case as it is written, for a site that wants a `main`.
pub fn standalone_driver(signature: &Signature, text: &str) -> Result<String, String> {
    let (CaseForm::Function, [method]) = (signature.case_form, &signature.methods[..]) else {
        return Err(ONLY_FOR_LEETCODE.to_owned());
    };
    let names: Vec<_> = method.parameters.iter().map(|parameter| &parameter.name).collect();
    let mut statements = vec![format!("let mut case = judge_runtime::Case::read(&{names:?});")];
    let mut arguments = Vec::new();
    for (at, parameter) in method.parameters.iter().enumerate() {
        let (borrow, owned) = split_borrow(&parameter.written);
        statements.push(format!("let mut argument{at}: {owned} = case.take();"));
        arguments.push(format!("{borrow}argument{at}"));
    }
    let answer = match method.parameters.iter().position(|parameter| parameter.may_change) {
        Some(at) if method.result == Type::Nothing => format!("argument{at}"),
        _ => "returned".to_owned(),
    };
    statements.extend([
        "let stdout = judge_runtime::divert_stdout();".to_owned(),
        format!("let returned = Solution::{}({});", method.name, arguments.join(", ")),
        format!("judge_runtime::answer(stdout, &{answer});"),
    ]);
    let values = signature.nodes.iter().map(|class| {
        of_node(*class, asset!("standalone/list_value.rs"), asset!("standalone/tree_value.rs"))
    });
    Ok(format!(
        "{}{}\nfn main() {{\n    {}\n}}\n\nmod judge_runtime {{\n{}}}\n",
        definitions(signature, text),
        values.collect::<String>(),
        statements.join("\n    "),
        asset!("standalone/runtime.rs"),
    ))
}
