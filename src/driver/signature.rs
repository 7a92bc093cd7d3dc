//! Finds the method to call in `impl Solution`, and checks that a case can supply its types.

use anyhow::{Context, Result, bail, ensure};
use syn::spanned::Spanned;
use syn::{
    File, FnArg, GenericArgument, ImplItem, ImplItemFn, Item, Pat, PathArguments, ReturnType, Type,
    Visibility,
};

use crate::text::words::suggest;

const SCALARS: [&str; 17] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f32",
    "f64", "bool", "char", "String",
];

/// The shapes of LeetCode's linked list and binary tree.
const NODE_SHAPES: [&[&str]; 2] =
    [&["Option", "Box", "ListNode"], &["Option", "Rc", "RefCell", "TreeNode"]];

const SUPPORTED: &str = "a case can hold integers, floats, bool, char, String, ListNode, TreeNode, \
                         and any Vec of those; write a `main` for anything else";

/// A type is followed through so many layers and aliases, as aliases may go round in a circle.
const DEEPEST_TYPE: usize = 32;

pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The index of the `&mut` parameter that holds the answer, where nothing is returned.
    pub answer: Option<usize>,
    pub answers_in_floats: bool,
}

pub struct Parameter {
    pub name: String,
    /// The type of the variable that holds the argument: `Vec<i32>` for `&[i32]`.
    pub owned_type: String,
    /// What stands before that variable in the call: `""`, `"&"` or `"&mut "`.
    pub borrow: &'static str,
    shape: Shape,
}

impl Signature {
    /// `file` is `text` parsed, and `entry` is the method that problem.toml names.
    pub fn find(file: &File, text: &str, entry: Option<&str>) -> Result<Self> {
        let signature = &choose_method(file, entry)?.sig;
        let name = signature.ident.to_string();
        let is_generic = signature.generics.type_params().next().is_some();
        ensure!(!is_generic, "cannot call `{name}`: it is generic, but {SUPPORTED}");

        let reader = TypeReader { file, text, method: &name };
        let mut parameters = Vec::new();
        for input in &signature.inputs {
            parameters.push(reader.parameter(input)?);
        }
        let (answer, answers_in_floats) = match &signature.output {
            ReturnType::Type(_, ty) if reader.written(ty) != "()" => {
                (None, reader.supported_shape(ty, "its result")?.has_floats())
            }
            _ => {
                let index = changed_parameter(&name, &parameters)?;
                (Some(index), parameters[index].shape.has_floats())
            }
        };
        Ok(Self { name, parameters, answer, answers_in_floats })
    }
}

fn changed_parameter(method: &str, parameters: &[Parameter]) -> Result<usize> {
    parameters.iter().position(|parameter| parameter.borrow == "&mut ").with_context(|| {
        format!(
            "cannot judge `{method}`: it neither returns an answer nor changes a `&mut` argument"
        )
    })
}

/// The method that `entry` names, or else the only public one, or else the only one.
fn choose_method<'a>(file: &'a File, entry: Option<&str>) -> Result<&'a ImplItemFn> {
    let mut methods = solution_methods(file);
    if let Some(entry) = entry {
        return method_named(entry, &methods);
    }
    let is_public = |method: &&ImplItemFn| !matches!(method.vis, Visibility::Inherited);
    if methods.iter().any(is_public) {
        methods.retain(is_public);
    }
    match methods[..] {
        [] => bail!("`impl Solution` has no method to call"),
        [only] => Ok(only),
        [first, ..] => bail!(
            "`impl Solution` has several methods to call ({}); \
             choose one in problem.toml, like entry = \"{}\"",
            names_of(&methods).join(", "),
            first.sig.ident
        ),
    }
}

fn solution_methods(file: &File) -> Vec<&ImplItemFn> {
    let mut methods = Vec::new();
    for item in &file.items {
        let Item::Impl(block) = item else { continue };
        let is_solution = matches!(&*block.self_ty, Type::Path(ty) if ty.path.is_ident("Solution"));
        if !is_solution || block.trait_.is_some() {
            continue;
        }
        for member in &block.items {
            if let ImplItem::Fn(method) = member {
                methods.push(method);
            }
        }
    }
    methods
}

/// `twoSum`, as LeetCode's other languages spell it, finds `two_sum` too.
fn method_named<'a>(entry: &str, methods: &[&'a ImplItemFn]) -> Result<&'a ImplItemFn> {
    let names = names_of(methods);
    let letters = |name: &str| name.replace('_', "").to_lowercase();
    let exact = names.iter().position(|name| name == entry);
    let alike = names.iter().position(|name| letters(name) == letters(entry));
    let Some(index) = exact.or(alike) else {
        let mend = suggest(entry, &names);
        bail!("problem.toml names the entry `{entry}`, which `impl Solution` lacks; {mend}")
    };
    Ok(methods[index])
}

fn names_of(methods: &[&ImplItemFn]) -> Vec<String> {
    methods.iter().map(|method| method.sig.ident.to_string()).collect()
}

/// Reads the types in one method's signature.
struct TypeReader<'a> {
    file: &'a File,
    text: &'a str,
    method: &'a str,
}

impl TypeReader<'_> {
    fn parameter(&self, input: &FnArg) -> Result<Parameter> {
        let FnArg::Typed(input) = input else {
            bail!(
                "cannot call `{}`: it takes `self`, and there is no Solution to call it on; \
                 remove that",
                self.method
            )
        };
        let name = match &*input.pat {
            Pat::Ident(pattern) => pattern.ident.to_string(),
            _ => "_".to_owned(),
        };
        let (borrow, ty) = match &*input.ty {
            Type::Reference(to) if to.mutability.is_some() => ("&mut ", &*to.elem),
            Type::Reference(to) => ("&", &*to.elem),
            ty => ("", ty),
        };
        let shape = self.supported_shape(ty, &format!("`{name}`"))?;
        let owned_type = match ty {
            Type::Slice(slice) => format!("Vec<{}>", self.written(&slice.elem)),
            _ if self.written(ty) == "str" => "String".to_owned(),
            _ => self.written(ty).to_owned(),
        };
        Ok(Parameter { name, owned_type, borrow, shape })
    }

    /// `part` is what has the type, in the words of the error.
    fn supported_shape(&self, ty: &Type, part: &str) -> Result<Shape> {
        match Shape::of(ty, self.file) {
            Some(shape) if shape.is_supported() => Ok(shape),
            _ => bail!(
                "cannot call `{}`: {part} has the type `{}`, but {SUPPORTED}",
                self.method,
                self.written(ty)
            ),
        }
    }

    /// The type as the source spells it.
    fn written(&self, ty: &Type) -> &str {
        self.text.get(ty.span().byte_range()).unwrap_or_default()
    }
}

/// The names in a type like `Vec<Option<Box<ListNode>>>`, outermost first, with aliases resolved.
/// A slice counts as a `Vec`, and `str` as a `String`.
struct Shape(Vec<String>);

impl Shape {
    fn of<'a>(mut ty: &'a Type, file: &'a File) -> Option<Self> {
        let mut names = Vec::new();
        for _ in 0..=DEEPEST_TYPE {
            if let Type::Slice(slice) = ty {
                names.push("Vec".to_owned());
                ty = &slice.elem;
                continue;
            }
            let Type::Path(path) = ty else { return None };
            let segment = path.path.segments.last()?;
            let name = segment.ident.to_string();
            if let Some(aliased) = resolve_alias(&name, file) {
                ty = aliased;
                continue;
            }
            names.push(if name == "str" { "String".to_owned() } else { name });
            let PathArguments::AngleBracketed(generics) = &segment.arguments else {
                return Some(Self(names));
            };
            let GenericArgument::Type(inner) = generics.args.first()? else { return None };
            ty = inner;
        }
        None
    }

    fn is_supported(&self) -> bool {
        let names = self.0.iter().map(String::as_str);
        let element: Vec<_> = names.skip_while(|name| *name == "Vec").collect();
        match element[..] {
            [scalar] => SCALARS.contains(&scalar),
            _ => NODE_SHAPES.contains(&element.as_slice()),
        }
    }

    fn has_floats(&self) -> bool {
        self.0.iter().any(|name| name == "f32" || name == "f64")
    }
}

fn resolve_alias<'a>(name: &str, file: &'a File) -> Option<&'a Type> {
    file.items.iter().find_map(|item| match item {
        Item::Type(alias) if alias.ident == name => Some(&*alias.ty),
        _ => None,
    })
}
