//! The declarations of C++ and Java, which have one form: a type, a name, parameters and a body.

use super::outline::{Class, Function, Obstacle, Outline, Variable, Visibility};
use super::tokens::Token::{Mark, Word};
use super::tokens::{Code, Span};

const CLASS_WORDS: [&str; 5] = ["class", "struct", "interface", "enum", "record"];

const MODIFIERS: [&str; 12] = [
    "public",
    "private",
    "protected",
    "static",
    "final",
    "synchronized",
    "abstract",
    "inline",
    "virtual",
    "constexpr",
    "explicit",
    "friend",
];

/// A declaration that ends in one of these has no name.
const TYPE_WORDS: [&str; 6] = ["int", "long", "char", "bool", "double", "string"];

struct Declaration {
    /// What comes before its body or its semicolon.
    head: Span,
    /// All of it.
    whole: Span,
    has_body: bool,
}

/// `class_default` is the visibility of a `class`'s members until a label or a modifier is met.
pub fn outline(code: &Code, class_default: Visibility) -> Outline {
    let mut outline = Outline { words: code.words(code.all()), ..Outline::default() };
    for declaration in declarations(code, code.all()) {
        if let Some(class) = class(code, &declaration, class_default, &mut outline.aliases) {
            outline.classes.push(class);
        } else if declaration.has_body {
            outline.functions.extend(function(code, &declaration, Visibility::Unstated));
        } else {
            outline.aliases.extend(alias(code, declaration.head));
        }
    }
    outline
}

fn declarations(code: &Code, span: Span) -> Vec<Declaration> {
    let mut declarations = Vec::new();
    let mut start = span.start;
    for at in code.outermost(span) {
        let end = code.after(at);
        // Braces may also hold a member's first value, after which a constructor goes on.
        let has_body = code.is(at, '{') && !code.is(end, ',') && !code.is(end, '{');
        let is_label = code.is(at, ':') && at == start + 1 && visibility_at(code, start).is_some();
        if has_body || is_label || code.is(at, ';') {
            declarations.push(Declaration { head: start..at, whole: start..end, has_body });
            start = end;
        }
    }
    declarations
}

fn visibility_at(code: &Code, at: usize) -> Option<Visibility> {
    match code.word(at)? {
        "public" => Some(Visibility::Public),
        "private" | "protected" => Some(Visibility::Private),
        _ => None,
    }
}

fn class(
    code: &Code,
    declaration: &Declaration,
    class_default: Visibility,
    aliases: &mut Vec<(String, String)>,
) -> Option<Class> {
    let mut head =
        code.outside_generics(declaration.head.clone()).take_while(|at| !code.is(*at, '='));
    let keyword = head.find(|at| code.word(*at).is_some_and(|word| CLASS_WORDS.contains(&word)))?;
    let name =
        code.word(keyword + 1).filter(|_| declaration.has_body && !code.is(keyword + 2, '*'))?;
    let end = declaration.whole.end + usize::from(code.is(declaration.whole.end, ';'));
    let mut class = Class {
        name: name.to_owned(),
        span: code.bytes(declaration.whole.start..end),
        ..Class::default()
    };
    if let [Word("extends"), Word(base), ..] | [Mark(':'), Word("public"), Word(base), ..] =
        code.from(keyword + 2)
    {
        class.base = Some((*base).to_owned());
    }

    let is_struct = code.word(keyword) == Some("struct");
    let mut labelled = if is_struct { Visibility::Public } else { class_default };
    for member in declarations(code, code.inside(declaration.head.end)) {
        if member.head.len() == 1 {
            labelled = visibility_at(code, member.head.start).unwrap_or(labelled);
        } else if let Some(alias) = alias(code, member.head.clone()) {
            aliases.push(alias);
        } else if let Some(inner) = inner_class(code, &member) {
            aliases.push((inner.to_owned(), inner.to_owned()));
        } else if let Some(function) = function(code, &member, labelled) {
            let is_constructor = function.name == name;
            if is_constructor { &mut class.constructors } else { &mut class.methods }
                .push(function);
        }
    }
    Some(class)
}

fn inner_class<'a>(code: &Code<'a>, declaration: &Declaration) -> Option<&'a str> {
    let is_keyword = |at: &usize| code.word(*at).is_some_and(|word| CLASS_WORDS.contains(&word));
    let keyword = code.outside_generics(declaration.head.clone()).find(is_keyword)?;
    code.word(keyword + 1).filter(|_| !code.is(keyword + 2, '*'))
}

fn alias(code: &Code, head: Span) -> Option<(String, String)> {
    match code.tokens[head.clone()] {
        [Word("using"), Word(name), Mark('='), ..] => {
            Some((name.to_owned(), code.written(head.start + 3..head.end)))
        }
        [Word("typedef"), .., Word(name)] => {
            Some((name.to_owned(), code.written(head.start + 1..head.end - 1)))
        }
        _ => None,
    }
}

fn function(code: &Code, declaration: &Declaration, labelled: Visibility) -> Option<Function> {
    let mut function = Function { visibility: labelled, ..Function::default() };
    let mut start = declaration.head.start;
    while start < declaration.head.end {
        function.visibility = visibility_at(code, start).unwrap_or(function.visibility);
        start = match code.from(start) {
            [Word(word), ..] if MODIFIERS.contains(word) => start + 1,
            [Mark('@'), _, Mark('('), ..] => code.after(start + 2),
            [Mark('@'), ..] => start + 2,
            [Word("__attribute__"), ..] => code.after(start + 1),
            [Mark('['), ..] => code.after(start),
            [Word("template"), ..] => start + 1,
            [Mark('<'), ..] => {
                function.obstacle = Some(Obstacle::Generic);
                code.outside_generics(start..declaration.head.end).next()?
            }
            _ => break,
        };
    }
    let opener = code.find(start..declaration.head.end, '(').filter(|opener| *opener > start)?;
    let is_special = code.tokens[start..opener]
        .iter()
        .any(|token| matches!(token, Mark('=' | '~') | Word("operator")));
    function.name = code.word(opener - 1).filter(|_| !is_special)?.to_owned();

    let after = code.after(opener);
    let arrow = (after..declaration.head.end).find(|at| code.is(*at, '-') && code.is(at + 1, '>'));
    function.result = match arrow.filter(|_| code.word(start) == Some("auto")) {
        Some(arrow) => code.written(arrow + 2..declaration.head.end),
        None => code.written(start..opener - 1),
    };
    let parameters = code.split_at_commas(code.inside(opener));
    function.parameters = parameters.into_iter().map(|span| parameter(code, span)).collect();
    function.parameters.retain(|parameter| parameter.written != "void");
    function.body = code.words(after..declaration.whole.end);
    Some(function)
}

fn parameter(code: &Code, span: Span) -> Variable {
    let default = code.find(span.clone(), '=');
    let end = default.unwrap_or(span.end);
    // Java may put an array's brackets after the name.
    let last = (span.start..end).rfind(|at| !code.is(*at, '[') && !code.is(*at, ']'));
    let is_name = |at: &usize| {
        *at > span.start && code.word(*at).is_some_and(|word| !TYPE_WORDS.contains(&word))
    };
    let (name, written) = match last.filter(is_name) {
        Some(at) => {
            (code.written(at..at + 1), code.written(span.start..at) + &code.written(at + 1..end))
        }
        None => ("_".to_owned(), code.written(span.start..end)),
    };
    Variable { name, written, has_default: default.is_some() }
}
