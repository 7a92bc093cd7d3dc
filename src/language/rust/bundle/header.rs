//! The types and traits that an impl is about.

use syn::{GenericArgument, Generics, ItemImpl, PathArguments, Type, TypeParamBound};

use super::tree::{NamePath, name_of, name_path};

/// For `impl<T> From<Row> for Vec<Cell<T>>`: `From`; `Row`; and `Vec` and `Cell`.
pub struct ImplHeader {
    pub trait_path: Option<NamePath>,
    pub trait_arguments: Vec<NamePath>,
    pub self_type: Vec<NamePath>,
}

impl ImplHeader {
    pub fn of(block: &ItemImpl) -> Self {
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let arguments = trait_path.into_iter().flat_map(type_arguments);
        Self {
            trait_path: trait_path.map(name_path),
            trait_arguments: arguments.flat_map(|ty| parts(ty, &block.generics)).collect(),
            self_type: parts(&block.self_ty, &block.generics),
        }
    }
}

/// Named types without which `ty` cannot exist. Leaving one out is safe: it only keeps more.
pub fn parts(ty: &Type, generics: &Generics) -> Vec<NamePath> {
    match ty {
        Type::Array(array) => parts(&array.elem, generics),
        Type::Group(group) => parts(&group.elem, generics),
        Type::Paren(paren) => parts(&paren.elem, generics),
        Type::Reference(reference) => parts(&reference.elem, generics),
        Type::Slice(slice) => parts(&slice.elem, generics),
        Type::Tuple(tuple) => tuple.elems.iter().flat_map(|ty| parts(ty, generics)).collect(),
        Type::TraitObject(object) => object.bounds.iter().filter_map(trait_of_bound).collect(),
        Type::Path(named) if named.qself.is_none() => {
            let path = name_path(&named.path);
            if generics.type_params().any(|parameter| name_of(&parameter.ident) == path[0]) {
                return Vec::new();
            }
            let mut found = vec![path];
            found.extend(type_arguments(&named.path).flat_map(|ty| parts(ty, generics)));
            found
        }
        _ => Vec::new(),
    }
}

fn trait_of_bound(bound: &TypeParamBound) -> Option<NamePath> {
    match bound {
        TypeParamBound::Trait(bound) => Some(name_path(&bound.path)),
        _ => None,
    }
}

fn type_arguments(path: &syn::Path) -> impl Iterator<Item = &Type> {
    let lists = path.segments.iter().filter_map(|segment| match &segment.arguments {
        PathArguments::AngleBracketed(list) => Some(&list.args),
        _ => None,
    });
    lists.flatten().filter_map(|argument| match argument {
        GenericArgument::Type(ty) => Some(ty),
        _ => None,
    })
}
