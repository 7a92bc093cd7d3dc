//! The types and the trait that an impl is about.

use syn::{GenericArgument, Generics, ItemImpl, PathArguments, Type, TypeParamBound};

use super::tree::{NamePath, name_of, name_path};

/// For `impl<T> From<&Row<T>> for Grid<Cell>`: `From`, `Row` and `Grid`.
pub struct ImplHeader {
    pub trait_path: Option<NamePath>,
    pub trait_arguments: Vec<NamePath>,
    pub self_type: Option<NamePath>,
}

impl ImplHeader {
    pub fn of(block: &ItemImpl) -> Self {
        let trait_path = block.trait_.as_ref().map(|(path, _)| path);
        let arguments = trait_path.into_iter().flat_map(type_arguments);
        Self {
            trait_path: trait_path.map(name_path),
            trait_arguments: arguments.filter_map(|ty| outer_type(ty, &block.generics)).collect(),
            self_type: outer_type(&block.self_ty, &block.generics),
        }
    }
}

/// The outermost named type, unless it is a generic parameter.
///
/// Its arguments are left out, since code can use them without naming them: beside a lone
/// `impl Grid<Cell>`, rustc infers `Cell` for `Grid::new()`.
pub fn outer_type(ty: &Type, generics: &Generics) -> Option<NamePath> {
    match ty {
        Type::Group(group) => outer_type(&group.elem, generics),
        Type::Paren(paren) => outer_type(&paren.elem, generics),
        Type::Reference(reference) => outer_type(&reference.elem, generics),
        Type::TraitObject(object) => object.bounds.iter().find_map(trait_of_bound),
        Type::Path(named) if named.qself.is_none() => {
            let path = name_path(&named.path);
            let is_parameter = generics.type_params().any(|each| name_of(&each.ident) == path[0]);
            (!is_parameter).then_some(path)
        }
        _ => None,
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
