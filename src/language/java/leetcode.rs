//! LeetCode's Java. The runtime finds the methods and their types by reflection.

use anyhow::Result;

use crate::driver::dialect::{Dialect, joined, member_heads, nodes_comment, quoted_list};
use crate::driver::nodes::{FieldType, NodeClass};
use crate::driver::signature::{INT, LONG, Method, Signature, Type, signed};
use crate::syntax::Token::Word;
use crate::syntax::java::{JavaFile, code, outline};
use crate::syntax::outline::Outline;

const RUNTIME: &str = include_str!("../../../assets/drivers/java/JudgeDriver.java");
const PAIR: &str = include_str!("../../../assets/drivers/java/Pair.java");

pub const DRIVER_FILE: &str = "JudgeDriver.java";
pub const MAIN_CLASS: &str = "JudgeMain";

/// What the site imports for every solution. It has no newline, so that no line moves.
const IMPORTS: &str = "import java.io.*; import java.math.*; import java.util.*; \
    import java.util.concurrent.*; import java.util.concurrent.atomic.*; \
    import java.util.concurrent.locks.*; import java.util.function.*; \
    import java.util.regex.*; import java.util.stream.*; import java.text.*; ";

const KEYWORDS: &str = "boolean byte case char class default double final float import int long \
    native new package private public short switch this";

pub struct JavaDialect;

impl Dialect for JavaDialect {
    fn is_program(&self, text: &str) -> bool {
        JavaFile::parse(text).has_main()
    }

    fn outline(&self, text: &str) -> Result<Outline> {
        Ok(outline(text))
    }

    fn scalar(&self, name: &str) -> Option<Type> {
        Some(match name {
            "byte" | "Byte" => signed(8),
            "short" | "Short" => signed(16),
            "int" | "Integer" => INT,
            "long" | "Long" => LONG,
            "double" | "Double" | "float" | "Float" => Type::Float,
            "boolean" | "Boolean" => Type::Bool,
            "char" | "Character" => Type::Char,
            "String" => Type::Text,
            _ => return None,
        })
    }

    fn starter(&self, signature: &Signature) -> String {
        let heads = member_heads(signature, KEYWORDS, spell, spell);
        let members = heads.map(|head| format!("    public {head} {{\n\n    }}\n"));
        let class = signature.class().unwrap_or("Solution");
        let nodes = nodes_comment(signature, "//", define);
        format!("{nodes}class {class} {{\n{}}}\n", joined(members, "\n"))
    }
}

fn spell(ty: &Type) -> String {
    match ty {
        Type::Nothing => "void",
        Type::Integer { bits: 64.., .. } | Type::BigInt => "long",
        Type::Integer { .. } | Type::AnyInteger | Type::Number | Type::Any => "int",
        Type::Float => "double",
        Type::Bool => "boolean",
        Type::Char => "char",
        Type::Text => "String",
        Type::List(item) => return format!("{}[]", spell(item)),
        Type::Node(class) => class.name,
    }
    .to_owned()
}

/// With a constructor for each number of fields.
fn define(class: NodeClass) -> String {
    let mut lines = Vec::new();
    let mut parameters = Vec::new();
    let mut assignments = String::new();
    let mut constructors = vec![format!("public {}() {{}}", class.name)];
    for (name, field) in class.fields() {
        let (ty, first_value) = match field {
            FieldType::Integers => ("List<Integer>".to_owned(), " = new ArrayList<>()"),
            FieldType::Links => (format!("List<{}>", class.name), " = new ArrayList<>()"),
            _ => (spell(&field.as_type(class)), ""),
        };
        lines.push(format!("public {ty} {name}{first_value};"));
        parameters.push(format!("{ty} {name}"));
        assignments += &format!(" this.{name} = {name};");
        constructors.push(format!(
            "public {}({}) {{{assignments} }}",
            class.name,
            parameters.join(", ")
        ));
    }
    lines.extend(constructors);
    format!("class {} {{\n    {}\n}}\n", class.name, lines.join("\n    "))
}

/// The solution with the site's imports, in no package, and with each line where it was.
pub fn with_imports(text: &str) -> String {
    let code = code(text);
    let mut plain = text.to_owned();
    for at in code.outermost(code.all()) {
        if let [Word("package"), ..] | [Word("import"), Word("javafx"), ..] = code.from(at) {
            let end = code.find(at..code.tokens.len(), ';').unwrap_or(at);
            let bytes = code.bytes(at..end + 1);
            plain.replace_range(bytes.clone(), &" ".repeat(bytes.len()));
        }
    }
    IMPORTS.to_owned() + &plain.replace("javafx.util.Pair", "Pair")
}

/// The file with `main`. `defines` tells whether one of the user's other files has a class.
pub fn driver(signature: &Signature, text: &str, defines: impl Fn(&str) -> bool) -> String {
    let callee = |(_, method): (_, &Method)| {
        let types = method.parameters.iter().map(|parameter| erased(&parameter.written));
        format!("{{{}}}", quoted_list([method.name.clone()].into_iter().chain(types)))
    };
    let node = |class: &NodeClass| {
        format!("{{{}}}", quoted_list([class.name].into_iter().chain(class.field_names())))
    };
    let code = code(text);
    let has_own_pair =
        ["class", "record", "interface"].iter().any(|word| code.has(&[Word(word), Word("Pair")]));
    let needs_pair = code.has(&[Word("Pair")]) && !has_own_pair && !defines("Pair");
    format!(
        "{RUNTIME}{}{}final class {MAIN_CLASS} {{\n    \
         public static void main(String[] args) throws Throwable {{\n        \
         JudgeDriver.serve(new String[][] {{{}}}, new String[][] {{{}}});\n    }}\n}}\n",
        joined(signature.supplied.iter().copied().map(define), ""),
        if needs_pair { PAIR } else { "" },
        joined(signature.numbered().map(callee), ", "),
        joined(signature.nodes.iter().map(node), ", "),
    )
}

/// `List` for `final List<String>`, as reflection names it.
fn erased(written: &str) -> String {
    let unqualified = written.trim_start_matches("final ").replace(' ', "");
    unqualified.split('<').next().unwrap_or_default().to_owned()
}
