//! JavaScript and TypeScript: tokens, and the outline, in which a function with a prototype counts
//! as a class.

use std::mem::take;

use super::outline::{Class, Function, Outline, Variable, Visibility};
use super::tokens::Token::{self, Mark, Text, Word};
use super::tokens::{Code, Lexeme, Span, unescaped};
use crate::text::words_of;

const DECLARING_WORDS: [&str; 8] =
    ["function", "class", "var", "let", "const", "type", "interface", "import"];

const MODIFIERS: [&str; 9] = [
    "export",
    "default",
    "async",
    "abstract",
    "public",
    "private",
    "protected",
    "static",
    "override",
];

/// A template is a `Text` for each part around its `${…}`, whose code is read as any other.
pub fn code(text: &str) -> Code<'_> {
    // For each open brace, whether a template goes on after its partner.
    let mut braces = Vec::new();
    let (mut is_before_hole, mut is_after_hole) = (false, false);
    Code::scan(text, |rest, before| match rest.as_bytes()[0] {
        first if first == b'`' || is_after_hole => {
            let start = usize::from(!take(&mut is_after_hole));
            let end = unescaped(rest, start, |it| it.starts_with('`') || it.starts_with("${"));
            is_before_hole = rest[end..].starts_with('$');
            Some(Lexeme::literal(rest, start..end, 1))
        }
        b'{' => {
            braces.push(take(&mut is_before_hole));
            None
        }
        b'}' => {
            is_after_hole = braces.pop() == Some(true);
            None
        }
        b'"' | b'\'' => Some(Lexeme::quoted_on_line(rest)),
        b'/' if !ends_with_value(before) => {
            Lexeme::comment(rest).or_else(|| Some(regular_expression(rest)))
        }
        _ => Lexeme::comment(rest),
    })
}

/// After a value a slash divides, and anywhere else it opens a regular expression.
fn ends_with_value(tokens: &[Token]) -> bool {
    match tokens {
        [.., Word("return" | "typeof" | "case" | "in" | "of" | "else" | "yield")] => false,
        // TypeScript's `!` follows a value, and JavaScript's precedes one.
        [.., last, Mark('!')] => ends_with_value(&[*last]),
        [.., Word(_) | Text(_) | Mark(')' | ']')] => true,
        _ => matches!(tokens, [.., Mark('+'), Mark('+')] | [.., Mark('-'), Mark('-')]),
    }
}

fn regular_expression(rest: &str) -> Lexeme<'_> {
    let mut is_in_class = false;
    let end = unescaped(rest, 1, |after| {
        is_in_class = after.starts_with('[') || is_in_class && !after.starts_with(']');
        after.starts_with('\n') || after.starts_with('/') && !is_in_class
    });
    Lexeme::literal(rest, 1..end, 1)
}

pub fn outline(text: &str) -> Outline {
    let code = &code(text);
    let mut outline = Outline { words: code.words(code.all()), ..Outline::default() };
    let mut prototype_methods = Vec::new();
    for whole in statements(code, code.all()) {
        let comment = code.gap_before(whole.start);
        let start = after_modifiers(code, whole.start);
        let function = |name: &str, at| function(code, name, at..whole.end, comment);
        let named = match code.from(start) {
            [Word("function"), Word(name), ..] => function(name, start + 2),
            [Word("var" | "let" | "const"), Word(name), ..] => {
                code.find(start..whole.end, '=').and_then(|equals| function(name, equals + 1))
            }
            _ => None,
        };
        if let Some(named) = named {
            outline.functions.push(named);
            continue;
        }
        match code.from(start) {
            [Word("class"), Word(name), ..] => outline.classes.push(class(code, name, whole)),
            [Word(class), Mark('.'), Word("prototype"), Mark('.'), Word(name), Mark('='), ..] => {
                prototype_methods.extend(function(name, start + 6).map(|method| (*class, method)));
            }
            [Word("type"), Word(name), Mark('='), ..] => {
                let meaning = code.written(start + 3..whole.end);
                outline
                    .aliases
                    .push(((*name).to_owned(), meaning.trim_end_matches(';').to_owned()));
            }
            [Word("interface" | "enum" | "type"), Word(name), ..] => {
                outline.aliases.push(((*name).to_owned(), (*name).to_owned()));
            }
            [Word("import"), ..] => {}
            _ => outline.top_level.extend(code.words(whole)),
        }
    }
    add_prototype_classes(code, &mut outline, prototype_methods);
    outline
}

fn add_prototype_classes(code: &Code, outline: &mut Outline, methods: Vec<(&str, Function)>) {
    let is_constructor = |function: &Function| {
        methods.iter().any(|(class, _)| *class == function.name)
            || function.name.trim_start_matches('_').starts_with(char::is_uppercase)
                && function.body.contains("this")
    };
    for constructor in outline.functions.extract_if(.., |function| is_constructor(function)) {
        let name = constructor.name.clone();
        let declares =
            |span: &Span| code.word(after_modifiers(code, span.start) + 1) == Some(&name);
        let span = statements(code, code.all()).into_iter().find(declares).unwrap_or_default();
        let span = code.bytes(span);
        outline.classes.push(Class {
            name,
            span,
            constructors: vec![constructor],
            ..Class::default()
        });
    }
    for (name, method) in methods {
        if let Some(class) = outline.classes.iter_mut().find(|class| class.name == name) {
            class.methods.push(method);
        }
    }
}

/// A statement or a member need not end in a semicolon, so a word on a new line starts one too.
fn statements(code: &Code, span: Span) -> Vec<Span> {
    let is_start = |at: &usize| {
        let Some(before) = at.checked_sub(1).filter(|_| *at > span.start) else { return true };
        let ends_something = match code.tokens[before] {
            Mark(';') => return true,
            Mark(mark) => ")]}>".contains(mark) && !code.is(before.saturating_sub(1), '='),
            Word(word) => !MODIFIERS.contains(&word) && !DECLARING_WORDS.contains(&word),
            _ => true,
        };
        let is_apart = code.gap_before(*at).contains('\n') || code.is(before, '}');
        ends_something && is_apart && (code.word(*at).is_some() || code.is(*at, '#'))
    };
    let mut starts: Vec<_> = code.outermost(span.clone()).filter(is_start).collect();
    starts.push(span.end);
    starts.windows(2).map(|pair| pair[0]..pair[1]).collect()
}

fn after_modifiers(code: &Code, mut at: usize) -> usize {
    while code.word(at).is_some_and(|word| MODIFIERS.contains(&word)) && !code.is(at + 1, '(') {
        at += 1;
    }
    at
}

fn class(code: &Code, name: &str, whole: Span) -> Class {
    let mut class =
        Class { name: name.to_owned(), span: code.bytes(whole.clone()), ..Class::default() };
    let Some(opener) = code.find(whole, '{') else { return class };
    for member in statements(code, code.inside(opener)) {
        let start = after_modifiers(code, member.start);
        let Some(name) = code.word(start) else { continue };
        let after_name = start + 1 + usize::from(code.is(start + 1, '='));
        let comment = code.gap_before(member.start);
        let Some(mut method) = function(code, name, after_name..member.end, comment) else {
            continue;
        };
        let modifiers = code.words(member.start..start);
        if ["private", "protected", "static"].iter().any(|word| modifiers.contains(*word)) {
            method.visibility = Visibility::Private;
        }
        if name == "constructor" { &mut class.constructors } else { &mut class.methods }
            .push(method);
    }
    class
}

/// `span` is what follows the name or its `=`, and `comment` what stands before the declaration.
fn function(code: &Code, name: &str, span: Span, comment: &str) -> Option<Function> {
    let mut start = after_modifiers(code, span.start);
    let is_assigned = code.is(span.start - 1, '=');
    let has_keyword = code.word(start) == Some("function");
    if has_keyword {
        start += 1 + usize::from(code.word(start + 1).is_some());
    }
    let opener = code.outside_generics(start..span.end).next()?;
    let after = code.after(opener);
    let is_arrow = |at: &usize| code.is(*at, '=') && code.is(at + 1, '>');
    let (list, body) = if is_assigned && !has_keyword {
        let arrow = code.outermost(after..span.end).find(is_arrow);
        let arrow = arrow.filter(|arrow| *arrow == after || code.is(after, ':'))?;
        (if code.is(opener, '(') { code.inside(opener) } else { opener..after }, arrow)
    } else {
        let body = code.outermost(after..span.end).filter(|at| code.is(*at, '{')).last();
        (code.inside(opener), body.filter(|_| code.is(opener, '('))?)
    };

    let documentation = comment.rsplit("/**").next().unwrap_or_default();
    let parameters = code.split_at_commas(list).into_iter().enumerate();
    let parameters =
        parameters.map(|(at, part)| parameter(code, part, documentation, at)).collect();
    let result = if code.is(after, ':') {
        code.written(after + 1..body)
    } else {
        tagged(documentation, "@return").next().map_or("", |(ty, _)| ty).to_owned()
    };
    let has_block = code.is(body, '{') || code.is(body + 2, '{');
    let returns_value =
        |at| code.word(at) == Some("return") && !code.is(at + 1, ';') && !code.is(at + 1, '}');
    Some(Function {
        name: name.to_owned(),
        parameters,
        result,
        never_returns: has_block && !(body..span.end).any(returns_value),
        body: code.words(body..span.end),
        ..Function::default()
    })
}

/// A parameter that was renamed takes the comment's type in its place.
fn parameter(code: &Code, span: Span, documentation: &str, index: usize) -> Variable {
    let start = after_modifiers(code, span.start);
    let start = start + usize::from(code.word(start) == Some("readonly"));
    let name = code.word(start).unwrap_or("_");
    let is_default = |at: &usize| code.is(*at, '=') && !code.is(at + 1, '>');
    let default = code.outermost(span.clone()).find(is_default);
    let end = default.unwrap_or(span.end);
    let written = match code.find(start..end, ':') {
        Some(colon) => code.written(colon + 1..end),
        None => {
            let named = tagged(documentation, "@param").find(|(_, documented)| *documented == name);
            let found = named.or_else(|| tagged(documentation, "@param").nth(index));
            found.map_or("", |(ty, _)| ty).to_owned()
        }
    };
    Variable {
        name: name.to_owned(),
        written,
        has_default: default.is_some() || code.is(start + 1, '?'),
    }
}

/// The type and the next word of each `@tag {type} word` in a comment.
fn tagged<'a>(comment: &'a str, tag: &'a str) -> impl Iterator<Item = (&'a str, &'a str)> {
    comment.split(tag).skip(1).filter_map(|after| {
        let (ty, rest) = after.lines().next()?.split_once('{')?.1.split_once('}')?;
        Some((ty.trim(), words_of(rest).next().unwrap_or_default()))
    })
}
