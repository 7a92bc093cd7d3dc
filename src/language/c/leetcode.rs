//! LeetCode's C++. The compiler deduces how each type is read and written.

use std::path::Path;

use anyhow::Result;

use crate::driver::dialect::{Dialect, joined, member_heads, nodes_comment};
use crate::driver::nodes::{FieldType, NodeClass};
use crate::driver::signature::{
    CaseForm, INT, LONG, Method, Parameter, Signature, Type, signed, unsigned,
};
use crate::syntax::outline::Outline;
use crate::syntax::{SourceText, c};

const RUNTIME: &str = include_str!("../../../assets/drivers/cpp/runtime.hpp");

/// The file that the compiler's messages name for the judge's own lines.
pub const DRIVER_NAME: &str = "<judge_driver>";

/// What every solution on the site starts with, unseen.
const OPENING: &str = "#include <bits/stdc++.h>\n";

const KEYWORDS: &str = "and auto bool case char class const default delete double float friend \
    int long new not operator or private public register short signed string switch template \
    this union vector xor";

pub struct CppDialect;

impl Dialect for CppDialect {
    fn is_program(&self, text: &str) -> bool {
        c::has_main(text)
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        Ok(c::outline(text))
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        let width = name.trim_start_matches('u').strip_prefix("int").and_then(|rest| {
            rest.strip_suffix("_t")?.parse().ok().filter(|bits| [16, 32, 64].contains(bits))
        });
        Some(match (name, width) {
            (_, Some(bits)) if name.starts_with('u') => unsigned(bits),
            (_, Some(bits)) => signed(bits),
            ("short", _) => signed(16),
            ("int" | "signed", _) => INT,
            ("long" | "long long" | "long int" | "long long int", _) => LONG,
            ("unsigned" | "unsigned int", _) => unsigned(32),
            ("size_t" | "unsigned long" | "unsigned long long", _) => unsigned(64),
            ("double" | "float" | "long double", _) => Type::Float,
            ("bool", _) => Type::Bool,
            ("char", _) => Type::Char,
            ("string", _) => Type::Text,
            // As a result, which the compiler deduces.
            ("auto", _) => Type::Any,
            _ => return None,
        })
    }

    fn may_change(&self, written: &str, is_container: bool) -> bool {
        (is_container || written.contains('&')) && !written.starts_with("const")
    }

    fn starter(&self, signature: &Signature) -> String {
        let by_reference =
            |ty: &Type| spell(ty) + if matches!(ty, Type::List(_)) { "&" } else { "" };
        let heads = member_heads(signature, KEYWORDS, spell, by_reference);
        let members = joined(heads.map(|head| format!("    {head} {{\n\n    }}\n")), "\n");
        let class = signature.class().unwrap_or("Solution");
        let nodes = nodes_comment(signature, "//", define);
        format!("{nodes}class {class} {{\npublic:\n{members}}};\n")
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Nothing => "void",
        Type::Integer { bits: 64.., .. } | Type::BigInt => "long long",
        Type::Integer { .. } | Type::AnyInteger | Type::Number | Type::Any => "int",
        Type::Float => "double",
        Type::Bool => "bool",
        Type::Char => "char",
        Type::Text => "string",
        Type::List(item) => return format!("vector<{}>", spell(item)),
        Type::Node(class) => return format!("{}*", class.name),
    }
    .to_owned()
}

/// With one constructor that takes as many of the fields as it is given.
fn define(class: NodeClass) -> String {
    let each = |line: &dyn Fn(&str, String) -> String, separator| {
        let spelt = |(name, field): (_, FieldType)| line(name, spell(&field.as_type(class)));
        joined(class.fields().into_iter().map(spelt), separator)
    };
    format!(
        "struct {0} {{\n{1}    {0}({2})\n        : {3} {{}}\n}};\n",
        class.name,
        each(&|name, ty| format!("    {ty} {name};\n"), ""),
        each(&|name, ty| format!("{ty} {name}_ = {{}}"), ", "),
        each(&|name, _| format!("{name}({name}_)"), ", "),
    )
}

/// The whole program, in which the solution's lines keep their file and their numbers.
pub fn program(signature: &Signature, path: &Path, text: &SourceText) -> Vec<u8> {
    let nodes = joined(signature.supplied.iter().copied().map(define), "");
    let fields = joined(signature.nodes.iter().copied().map(fields_of), "");
    let object = signature.class().map(|class| format!("{class}* judge_object = nullptr;"));
    let calls =
        joined(signature.numbered().map(|(number, method)| call(signature, number, method)), "");
    let own_lines = format!("#line 1 \"{DRIVER_NAME}\"");
    let path = path_literal(path);
    let before =
        format!("{OPENING}{own_lines}\n{RUNTIME}using namespace std;\n{nodes}#line 1 {path}\n");
    let after = format!(
        "\n\n#undef int\n{own_lines}\n{fields}\
         signed main() {{\n    {}\n    \
         for (;;) switch (judge_driver::driver.next_call()) {{\n{calls}    \
         default: return 0;\n    }}\n}}\n",
        object.unwrap_or_default(),
    );
    text.between(&before, &after)
}

pub fn path_literal(path: &Path) -> String {
    let escaped = path.as_os_str().as_encoded_bytes().iter().map(|&byte| match byte {
        b' '..=b'~' if !b"\"\\?".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    });
    format!("\"{}\"", joined(escaped, ""))
}

fn fields_of(class: NodeClass) -> String {
    let visits = class.field_names().map(|name| format!("visit(node.{name});"));
    format!(
        "template <> struct judge_driver::Fields<{0}> {{\n    \
         static constexpr const char* name = \"{0}\";\n    \
         template <class Visit> static void each({0}& node, Visit visit) {{ {1} }}\n}};\n",
        class.name,
        joined(visits, " ")
    )
}

fn call(signature: &Signature, number: usize, method: &Method) -> String {
    let mut reads = String::new();
    let mut passed = Vec::new();
    let mut kept = String::new();
    for (at, Parameter { written, .. }) in method.parameters.iter().enumerate() {
        reads +=
            &format!("        auto judge_{at} = judge_driver::driver.argument<{written}>();\n");
        let is_moved = written.ends_with("&&");
        passed.push(if is_moved {
            format!("std::move(judge_{at})")
        } else {
            format!("judge_{at}")
        });
        if signature.case_form == CaseForm::Function {
            kept += &format!(", judge_{at}");
        }
    }
    let call = format!("{}({})", method.name, passed.join(", "));
    let statement = match signature.class() {
        _ if number == 0 => format!("judge_object = new {call}"),
        Some(_) => format!("return judge_object->{call}"),
        None => format!("return ::{call}"),
    };
    format!(
        "    case {number}: {{\n{reads}        \
         judge_driver::driver.reply([&] {{ {statement}; }}{kept});\n        break;\n    }}\n"
    )
}
