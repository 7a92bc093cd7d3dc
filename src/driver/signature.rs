//! Finds the method to call in `impl Solution`, and checks that a case can supply its types.

use anyhow::{Result, anyhow, bail, ensure};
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

const SUPPORTED: &str = "a case can hold integers, floats, bool, char, String, ListNode, TreeNode, and any Vec of those; \
                         write a `main` for anything else";

pub struct Signature {
    pub name: String,
    pub parameters: Vec<Parameter>,
    /// The `&mut` parameter that holds the answer, where nothing is returned.
    pub answer: Option<usize>,
    pub answers_in_floats: bool,
}

pub struct Parameter {
    pub name: String,
    pub owned_type: String,
    /// "", "&" or "&mut ".
    pub borrow: &'static str,
}

impl Signature {
    pub fn find(file: &File, text: &str, entry: Option<&str>) -> Result<Self> {
        let signature = &method(file, entry)?.sig;
        let name = signature.ident.to_string();
        let written = |ty: &Type| text.get(ty.span().byte_range()).unwrap_or_default().to_owned();
        let checked = |ty: &Type, part: &str| {
            let shape = shape(ty, file, 0).filter(|shape| is_supported(shape));
            shape.ok_or_else(|| {
                anyhow!(
                    "cannot call `{name}`: {part} has the type `{}`, but {SUPPORTED}",
                    written(ty)
                )
            })
        };
        ensure!(
            signature.generics.type_params().next().is_none(),
            "cannot call `{name}`: it is generic, but {SUPPORTED}"
        );

        let (mut parameters, mut shapes) = (Vec::new(), Vec::new());
        for input in &signature.inputs {
            let FnArg::Typed(input) = input else {
                bail!(
                    "cannot call `{name}`: it takes `self`, and there is no Solution to call it on; remove that"
                )
            };
            let name = if let Pat::Ident(pattern) = &*input.pat {
                pattern.ident.to_string()
            } else {
                "_".to_owned()
            };
            let (borrow, ty) = match &*input.ty {
                Type::Reference(reference) => {
                    (if reference.mutability.is_some() { "&mut " } else { "&" }, &*reference.elem)
                }
                ty => ("", ty),
            };
            shapes.push(checked(ty, &format!("`{name}`"))?);
            let owned_type = match ty {
                Type::Slice(slice) => format!("Vec<{}>", written(&slice.elem)),
                _ if written(ty) == "str" => "String".to_owned(),
                _ => written(ty),
            };
            parameters.push(Parameter { name, owned_type, borrow });
        }
        let (answer, shape) = match &signature.output {
            ReturnType::Type(_, ty) if written(ty) != "()" => (None, checked(ty, "its result")?),
            _ => {
                let changed = parameters.iter().position(|parameter| parameter.borrow == "&mut ");
                let changed = changed.ok_or_else(|| {
                    anyhow!("cannot judge `{name}`: it neither returns an answer nor changes a `&mut` argument")
                })?;
                (Some(changed), shapes.swap_remove(changed))
            }
        };
        Ok(Self {
            name,
            parameters,
            answer,
            answers_in_floats: shape.iter().any(|name| name == "f32" || name == "f64"),
        })
    }
}

fn method<'a>(file: &'a File, entry: Option<&str>) -> Result<&'a ImplItemFn> {
    let is_solution = |ty: &Type| matches!(ty, Type::Path(ty) if ty.path.is_ident("Solution"));
    let blocks = file
        .items
        .iter()
        .filter_map(|item| if let Item::Impl(block) = item { Some(block) } else { None });
    let members = blocks
        .filter(|block| block.trait_.is_none() && is_solution(&block.self_ty))
        .flat_map(|block| &block.items);
    let mut methods: Vec<_> = members
        .filter_map(|member| if let ImplItem::Fn(method) = member { Some(method) } else { None })
        .collect();
    let is_public = |method: &&ImplItemFn| !matches!(method.vis, Visibility::Inherited);
    if entry.is_none() && methods.iter().any(is_public) {
        methods.retain(is_public);
    }
    let names: Vec<_> = methods.iter().map(|method| method.sig.ident.to_string()).collect();
    // LeetCode's other languages call it twoSum.
    let plain = |name: &str| name.replace('_', "").to_lowercase();
    match (entry, &methods[..]) {
        (Some(entry), _) => match names
            .iter()
            .position(|name| name == entry)
            .or_else(|| names.iter().position(|name| plain(name) == plain(entry)))
        {
            Some(at) => Ok(methods[at]),
            None => {
                bail!(
                    "problem.toml names the entry `{entry}`, which `impl Solution` lacks; {}",
                    suggest(entry, &names)
                )
            }
        },
        (None, [only]) => Ok(only),
        (None, []) => bail!("`impl Solution` has no method to call"),
        (None, _) => bail!(
            "`impl Solution` has several methods to call ({}); choose one in problem.toml, like entry = \"{}\"",
            names.join(", "),
            names[0]
        ),
    }
}

/// The names in a type like `Vec<Option<Box<ListNode>>>`, outermost first, with aliases resolved.
fn shape(ty: &Type, file: &File, depth: usize) -> Option<Vec<String>> {
    let (name, inner) = match ty {
        _ if depth > 32 => return None,
        Type::Slice(slice) => ("Vec".to_owned(), Some(&*slice.elem)),
        Type::Path(ty) => {
            let last = ty.path.segments.last()?;
            let alias = file.items.iter().find_map(|item| {
                if let Item::Type(alias) = item {
                    (alias.ident == last.ident).then_some(alias)
                } else {
                    None
                }
            });
            let inner = match (&last.arguments, alias) {
                (_, Some(alias)) => return shape(&alias.ty, file, depth + 1),
                (PathArguments::AngleBracketed(generics), _) => match generics.args.first()? {
                    GenericArgument::Type(inner) => Some(inner),
                    _ => return None,
                },
                _ => None,
            };
            (if last.ident == "str" { "String".to_owned() } else { last.ident.to_string() }, inner)
        }
        _ => return None,
    };
    Some(
        [vec![name], inner.map_or(Some(Vec::new()), |inner| shape(inner, file, depth + 1))?]
            .concat(),
    )
}

fn is_supported(shape: &[String]) -> bool {
    let names: Vec<_> =
        shape.iter().map(String::as_str).skip_while(|name| *name == "Vec").collect();
    match names[..] {
        [scalar] => SCALARS.contains(&scalar),
        _ => {
            names == ["Option", "Box", "ListNode"]
                || names == ["Option", "Rc", "RefCell", "TreeNode"]
        }
    }
}
