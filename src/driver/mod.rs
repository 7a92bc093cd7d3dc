//! Makes a program of a file that holds only `impl Solution`, by a driver put after its last line.

mod signature;

use std::ffi::OsString;
use std::fs;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use anyhow::Result;
use syn::Item;

use crate::build::rust::joined;
use crate::files;
use crate::text::rust_syntax::{self, SyntaxError};
use signature::Signature;

/// The exit code with which runtime.rs refuses a case.
pub const BAD_CASE: i32 = 78;

/// The types that LeetCode defines, each with its definition and its way to and from JSON.
pub const NODES: [(&str, &str); 2] = [
    ("ListNode", include_str!("../../assets/drivers/rust/list_node.rs.in")),
    ("TreeNode", include_str!("../../assets/drivers/rust/tree_node.rs.in")),
];

pub struct Driver {
    pub source: String,
    pub answers_in_floats: bool,
}

/// The error says why the method cannot be called, or which to choose.
pub fn driver(text: &str, entry: Option<&str>) -> Result<Driver> {
    rust_syntax::on_large_stack(|| write_driver(text, entry))
}

fn write_driver(text: &str, entry: Option<&str>) -> Result<Driver> {
    let parsed = rust_syntax::parse(text);
    if let Err(error @ SyntaxError::TooDeep { .. }) = parsed {
        return Err(error.into());
    }
    let Ok(file) = parsed else {
        // rustc explains a syntax error better, and stops before it gets here.
        let source = "\nstruct Solution;\nfn main() { compile_error!(\"judge cannot read the signature in `impl Solution`\") }\n";
        return Ok(Driver { source: source.to_owned(), answers_in_floats: false });
    };
    let Signature { name, parameters, answer, answers_in_floats } =
        Signature::find(&file, text, entry)?;
    let defines = |name: &str| {
        file.items.iter().any(|item| matches!(item, Item::Struct(defined) if defined.ident == name))
    };
    let mut source =
        String::from(if defines("Solution") { "\n" } else { "\npub struct Solution;\n" });
    for (node, parts) in NODES.iter().filter(|(node, _)| {
        crate::text::lexer::scan(text).contains(&crate::text::lexer::Token::Word(node))
    }) {
        let (definition, conversions) = parts.split_once("\n// ---\n").unwrap_or_default();
        source.extend([if defines(node) { "" } else { definition }, "\n", conversions]);
    }

    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.as_str()).collect();
    source +=
        &format!("\nfn main() {{\n    let mut case = judge_runtime::Case::read(&{names:?});\n");
    let mut arguments = Vec::new();
    for (number, parameter) in parameters.iter().enumerate() {
        source +=
            &format!("    let mut argument{number}: {} = case.take();\n", parameter.owned_type);
        arguments.push(format!("{}argument{number}", parameter.borrow));
    }
    let answer = answer.map_or("returned".to_owned(), |number| format!("argument{number}"));
    source += &format!(
        "    let stdout = judge_runtime::divert_stdout();\n    let returned = Solution::{name}({});\n    judge_runtime::answer(stdout, &{answer});\n}}\n\n\
         mod judge_runtime {{\n{}}}\n",
        arguments.join(", "),
        include_str!("../../assets/drivers/rust/runtime.rs")
    );
    Ok(Driver { source, answers_in_floats })
}

/// Writes the source with its driver into `home`, and adds the flag that makes messages name the original.
pub fn stage(
    original: &Path,
    driver: &str,
    home: &Path,
    flags: &mut Vec<OsString>,
) -> Result<PathBuf> {
    let (dir, original_dir) = (home.join("with-driver"), original.parent().unwrap_or(original));
    let _ = fs::remove_dir_all(&dir);
    fs::create_dir(&dir)?;
    let copy = dir.join(original.file_name().unwrap_or_default());
    fs::write(&copy, files::read_text(original)? + driver)?;
    // Its modules must be found beside the copy too.
    for sibling in
        fs::read_dir(original_dir)?.flatten().filter(|sibling| sibling.path() != original)
    {
        symlink(sibling.path(), dir.join(sibling.file_name()))?;
    }
    flags.push(OsString::from_iter([
        joined("--remap-path-prefix=", &dir),
        joined("=", original_dir),
    ]));
    Ok(copy)
}
