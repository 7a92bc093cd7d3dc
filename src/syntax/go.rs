//! Go: tokens, and the outline, in which a type with its methods counts as a class.

use std::ops::Range;

use super::outline::{Class, Function, Obstacle, Outline, Variable, Visibility};
use super::tokens::Token::{Mark, Word};
use super::tokens::{Code, Lexeme, Span};
use crate::text::words_of;

pub fn code(text: &str) -> Code<'_> {
    Code::scan(text, |rest, _| match rest.as_bytes()[0] {
        b'`' => Some(Lexeme::raw(rest, 1, "`")),
        b'"' | b'\'' => Some(Lexeme::quoted_on_line(rest)),
        _ => Lexeme::comment(rest),
    })
}

pub fn package_clause(code: &Code) -> Range<usize> {
    code.bytes(if code.word(0) == Some("package") { 0..2 } else { 0..0 })
}

pub fn outline(text: &str) -> Outline {
    let code = &code(text);
    let mut outline = Outline { words: code.words(code.all()), ..Outline::default() };
    outline.is_fragment = code.word(0).is_some_and(|word| word != "package");
    // A `func` elsewhere is part of a type or of a variable's value.
    let starts_line = |at: &usize| {
        *at == 0
            || code.gap_before(*at).contains('\n')
            || code.is(at - 1, ';')
            || code.is(at - 1, '}')
    };
    let starts: Vec<_> = code.outermost(code.all()).filter(starts_line).collect();
    for &at in &starts {
        if let [Word("type"), Word(name), rest @ ..] = code.from(at) {
            if let [Mark('='), ..] = rest {
                let end = starts.iter().find(|start| **start > at).copied();
                let meaning = code.written(at + 3..end.unwrap_or(code.tokens.len()));
                outline.aliases.push(((*name).to_owned(), meaning));
            } else {
                let span = code.bytes(at..code.after(at + 3));
                outline.classes.push(Class { name: (*name).to_owned(), span, ..Class::default() });
            }
        }
    }
    for at in starts.into_iter().filter(|at| code.word(*at) == Some("func")) {
        add_function(code, at, &mut outline);
    }
    outline
}

fn add_function(code: &Code, keyword: usize, outline: &mut Outline) {
    let is_method = code.is(keyword + 1, '(');
    let name_at = if is_method { code.after(keyword + 1) } else { keyword + 1 };
    let Some(function) = function(code, name_at) else { return };
    let owner = match (is_method, function.name.as_str()) {
        (true, _) => code.written(code.inside(keyword + 1)),
        (false, "Constructor") => function.result.clone(),
        (false, _) => return outline.functions.push(function),
    };
    let owner = words_of(owner.split('[').next().unwrap_or_default()).last();
    if let Some(class) = outline.classes.iter_mut().find(|class| Some(&*class.name) == owner) {
        if is_method { &mut class.methods } else { &mut class.constructors }.push(function);
    }
}

fn function(code: &Code, name_at: usize) -> Option<Function> {
    let name = code.word(name_at)?;
    let is_generic = code.is(name_at + 1, '[');
    let opener = if is_generic { code.after(name_at + 1) } else { name_at + 1 };
    let after = code.after(opener);
    let is_body = |at: &usize| {
        code.is(*at, '{') && !matches!(code.word(at - 1), Some("struct" | "interface"))
    };
    let body = code.outermost(after..code.tokens.len()).find(is_body)?;
    let result = match &variables(code, code.inside(after))[..] {
        _ if after == body => "void".to_owned(),
        [only] if code.is(after, '(') => only.written.clone(),
        _ => code.written(after..body),
    };
    Some(Function {
        name: name.to_owned(),
        parameters: variables(code, code.inside(opener)),
        result,
        visibility: if name == "init" { Visibility::Private } else { Visibility::Unstated },
        obstacle: is_generic.then_some(Obstacle::Generic),
        never_returns: false,
        body: code.words(code.inside(body)),
    })
}

/// In `a, b int`, a name with no type has that of the next.
fn variables(code: &Code, list: Span) -> Vec<Variable> {
    let mut variables: Vec<Variable> = Vec::new();
    for part in code.split_at_commas(list).into_iter().rev() {
        let (name, written) = match (code.word(part.start), variables.last()) {
            (Some(name), _) if part.len() > 1 => (name, code.written(part.start + 1..part.end)),
            (Some(name), Some(next)) => (name, next.written.clone()),
            _ => ("_", code.written(part)),
        };
        variables.push(Variable { name: name.to_owned(), written, has_default: false });
    }
    variables.reverse();
    variables
}
