//! The outline of a Rust source. A type with its `impl` blocks counts as a class.

use anyhow::Result;
use syn::spanned::Spanned;
use syn::{File, FnArg, ImplItem, Item, ItemImpl, Pat, ReturnType, Type};

use super::has_impl_solution;
use crate::driver::outline::{Class, Function, Outline, Variable, Visibility, Words};
use crate::text::lexer::{Token, scan};
use crate::text::rust_syntax::{self, SyntaxError};

pub fn outline(text: &str) -> Result<Outline> {
    let mut outline = rust_syntax::on_large_stack(|| match rust_syntax::parse(text) {
        Ok(file) => Ok(outline_of(&file, text)),
        Err(error @ SyntaxError::TooDeep { .. }) => Err(anyhow::Error::from(error)),
        // rustc will explain the mistake better.
        Err(_) => Ok(Outline::default()),
    })?;
    if has_impl_solution(text) {
        class_named(&mut outline, "Solution");
    }
    outline.words = words(text);
    Ok(outline)
}

fn words(text: &str) -> Words {
    let word = |token| if let Token::Word(word) = token { Some(str::to_owned(word)) } else { None };
    scan(text).into_iter().filter_map(word).collect()
}

fn written<'a>(text: &'a str, syntax: &impl Spanned) -> &'a str {
    text.get(syntax.span().byte_range()).unwrap_or_default()
}

fn class_named<'a>(outline: &'a mut Outline, name: &str) -> &'a mut Class {
    let known = outline.classes.iter().position(|class| class.name == name);
    if known.is_none() {
        outline.classes.push(Class { name: name.to_owned(), ..Class::default() });
    }
    let last = outline.classes.len() - 1;
    &mut outline.classes[known.unwrap_or(last)]
}

fn outline_of(file: &File, text: &str) -> Outline {
    let mut outline = Outline::default();
    for item in &file.items {
        match item {
            Item::Struct(defined) => drop(class_named(&mut outline, &defined.ident.to_string())),
            Item::Enum(defined) => drop(class_named(&mut outline, &defined.ident.to_string())),
            Item::Type(alias) => {
                outline.aliases.push((alias.ident.to_string(), owned(text, &alias.ty)))
            }
            Item::Fn(free) => outline.functions.push(Function {
                obstacle: Some("it is not in `impl Solution`"),
                ..function(text, &free.sig, written(text, &free.block))
            }),
            _ => {}
        }
    }
    for item in &file.items {
        if let Item::Impl(block) = item
            && block.trait_.is_none()
        {
            add_impl(text, block, &mut outline);
        }
    }
    for class in &mut outline.classes {
        let is_made = !class.constructors.is_empty();
        for method in &mut class.methods {
            method.obstacle =
                method.obstacle.filter(|obstacle| *obstacle != receiver_fault(!is_made));
        }
    }
    outline
}

/// What is wrong with a method that lacks `self` where an object is made, or the reverse.
fn receiver_fault(is_object_made: bool) -> &'static str {
    if is_object_made {
        "it does not take `&self` or `&mut self`"
    } else {
        "it takes `self`, and there is no Solution to call it on; remove that"
    }
}

fn add_impl(text: &str, block: &ItemImpl, outline: &mut Outline) {
    let name = written(text, &block.self_ty);
    // The solution may add methods to a type that the site defines.
    if name != "Solution" && outline.class(name).is_none() {
        return;
    }
    let class = class_named(outline, name);
    for member in &block.items {
        let ImplItem::Fn(method) = member else { continue };
        let mut function = function(text, &method.sig, written(text, &method.block));
        if !matches!(method.vis, syn::Visibility::Inherited) {
            function.visibility = Visibility::Public;
        }
        if function.name == "new" {
            class.constructors.push(function);
            continue;
        }
        let receiver = method.sig.receiver().map(|receiver| written(text, receiver));
        let fault = match receiver {
            Some(receiver) if !receiver.starts_with('&') => "it takes `self` by value",
            _ => receiver_fault(receiver.is_none()),
        };
        function.obstacle = function.obstacle.or(Some(fault));
        class.methods.push(function);
    }
}

fn function(text: &str, signature: &syn::Signature, body: &str) -> Function {
    let mut parameters = Vec::new();
    for input in &signature.inputs {
        let FnArg::Typed(input) = input else { continue };
        let name = match &*input.pat {
            Pat::Ident(pattern) => pattern.ident.to_string(),
            _ => "_".to_owned(),
        };
        let written = match &*input.ty {
            Type::Reference(to) if to.mutability.is_some() => {
                format!("&mut {}", owned(text, &to.elem))
            }
            Type::Reference(to) => format!("&{}", owned(text, &to.elem)),
            ty => owned(text, ty),
        };
        parameters.push(Variable { name, written, has_default: false });
    }
    let result = match &signature.output {
        ReturnType::Type(_, ty) if written(text, ty) != "()" => written(text, ty),
        _ => "void",
    };
    let mut obstacle = signature.generics.type_params().next().map(|_| "it is generic");
    let holds_reference = |each: &Variable| each.written.chars().skip(1).any(|c| c == '&');
    if result.contains('&') || parameters.iter().any(holds_reference) {
        obstacle = Some("a case cannot hold a reference; use types that own their data");
    }
    Function {
        name: signature.ident.to_string(),
        parameters,
        result: result.to_owned(),
        obstacle,
        body: words(body),
        ..Function::default()
    }
}

/// The type of a variable that can be borrowed as this one: `Vec<i32>` for `[i32]`.
fn owned(text: &str, ty: &Type) -> String {
    match ty {
        Type::Slice(slice) => format!("Vec<{}>", written(text, &slice.elem)),
        _ if written(text, ty) == "str" => "String".to_owned(),
        _ => written(text, ty).to_owned(),
    }
}
