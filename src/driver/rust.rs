//! The driver for a Rust file that holds only `impl Solution`.

use anyhow::Result;
use syn::Item;

use super::Driver;
use super::signature::Signature;
use crate::text::lexer::Token::{self, Word};
use crate::text::lexer::scan;
use crate::text::rust_syntax::{self, SyntaxError};

const RUNTIME: &str = include_str!("../../assets/drivers/rust/runtime.rs");

/// The types that LeetCode defines, each with its definition and its way to and from JSON.
pub const NODES: [(&str, &str); 2] = [
    ("ListNode", include_str!("../../assets/drivers/rust/list_node.rs.in")),
    ("TreeNode", include_str!("../../assets/drivers/rust/tree_node.rs.in")),
];

/// rustc explains a syntax error better, and stops before it gets to this.
const AFTER_SYNTAX_ERROR: &str = r#"
struct Solution;
fn main() { compile_error!("judge cannot read the signature in `impl Solution`") }
"#;

/// Whether the source is as LeetCode's editor has it: `impl Solution`, and no `main`.
pub fn is_function_style(text: &str) -> bool {
    if !text.contains("Solution") {
        return false;
    }
    let tokens = scan(text);
    has_impl_solution(&tokens) && !has_words(&tokens, "fn", "main")
}

pub fn has_impl_solution(tokens: &[Token]) -> bool {
    has_words(tokens, "impl", "Solution")
}

fn has_words(tokens: &[Token], first: &str, second: &str) -> bool {
    tokens.windows(2).any(|pair| pair == [Word(first), Word(second)])
}

/// The error says why the method cannot be called, or which to choose.
pub fn driver(text: &str, entry: Option<&str>) -> Result<Driver> {
    rust_syntax::on_large_stack(|| {
        let file = match rust_syntax::parse(text) {
            Ok(file) => file,
            Err(error @ SyntaxError::TooDeep { .. }) => return Err(error.into()),
            Err(_) => {
                return Ok(Driver {
                    source: AFTER_SYNTAX_ERROR.to_owned(),
                    answers_in_floats: false,
                });
            }
        };
        let signature = Signature::find(&file, text, entry)?;
        let types = supplied_types(&file, text);
        let main = main_function(&signature);
        Ok(Driver {
            source: format!("\n{types}\n{main}\nmod judge_runtime {{\n{RUNTIME}}}\n"),
            answers_in_floats: signature.answers_in_floats,
        })
    })
}

/// What the site would define, unless the solution does so itself.
fn supplied_types(file: &syn::File, text: &str) -> String {
    let is_defined = |name: &str| {
        file.items.iter().any(|item| matches!(item, Item::Struct(defined) if defined.ident == name))
    };
    let mut source = String::new();
    if !is_defined("Solution") {
        source += "pub struct Solution;\n";
    }
    let tokens = scan(text);
    for (node, parts) in NODES.iter().filter(|(node, _)| tokens.contains(&Word(node))) {
        let (definition, conversions) = parts.split_once("// ---\n").unwrap_or_default();
        if !is_defined(node) {
            source += definition;
        }
        source += conversions;
    }
    source
}

fn main_function(signature: &Signature) -> String {
    let names: Vec<_> = signature.parameters.iter().map(|parameter| &parameter.name).collect();
    let mut statements = vec![format!("let mut case = judge_runtime::Case::read(&{names:?});")];
    let mut arguments = Vec::new();
    for (number, parameter) in signature.parameters.iter().enumerate() {
        statements
            .push(format!("let mut argument{number}: {} = case.take();", parameter.owned_type));
        arguments.push(format!("{}argument{number}", parameter.borrow));
    }
    let answer =
        signature.answer.map_or("returned".to_owned(), |number| format!("argument{number}"));
    statements.extend([
        "let stdout = judge_runtime::divert_stdout();".to_owned(),
        format!("let returned = Solution::{}({});", signature.name, arguments.join(", ")),
        format!("judge_runtime::answer(stdout, &{answer});"),
    ]);
    format!("fn main() {{\n    {}\n}}\n", statements.join("\n    "))
}
