//! The bounds that rules put on type parameters. Bounding a field's whole type would overflow on
//! a recursive one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, Generics, PathArguments, Type, parse_quote};

use crate::model::{Field, Input, Kind};

pub fn for_walk(input: &Input<'_>, context: &Type) -> Generics {
    let mut generics = bounded(input, |kind| match kind {
        Kind::Nested(None) => Some(quote!(__plumb::Plumb<#context>)),
        // The type of the part cannot be named here, so the user's own bound says it.
        Kind::Nested(Some(_)) => Some(quote!(__private::Outlined)),
        Kind::Bounded(_) | Kind::Clamp(_) => Some(quote!(__private::Numeric)),
        Kind::Verbatim { .. } => Some(quote!(__private::Token)),
        Kind::Subject(_) => Some(quote!(__private::YesOrNo)),
        Kind::Pattern(_) => Some(quote!(__private::Textual)),
        _ => None,
    });
    forbid_rules(input, &mut generics);
    generics
}

pub fn for_outline(input: &Input<'_>) -> Generics {
    bounded(input, |kind| matches!(kind, Kind::Nested(_)).then(|| quote!(__private::Outlined)))
}

/// Where a field says neither `nested` nor `skip`, only a type without rules may fill it.
pub fn forbid_rules(input: &Input<'_>, generics: &mut Generics) {
    let is_unmarked = |field: &&Field<'_>| {
        !(field.is_nested() || field.skip || field.is_faulty || field.has_value_rule())
    };
    for field in input.fields().filter(is_unmarked) {
        add_bound(input, field, &quote!(__private::HasNoRules), generics);
    }
}

fn bounded(input: &Input<'_>, bound_of: impl Fn(&Kind) -> Option<TokenStream>) -> Generics {
    let mut generics = input.syntax.generics.clone();
    for field in input.fields() {
        for bound in field.rules.iter().filter_map(|rule| bound_of(&rule.kind)) {
            add_bound(input, field, &bound, &mut generics);
        }
    }
    generics
}

fn add_bound(input: &Input<'_>, field: &Field<'_>, bound: &TokenStream, generics: &mut Generics) {
    for parameter in reached_parameters(input, &field.syntax.ty) {
        generics.make_where_clause().predicates.push(parse_quote!(#parameter: #bound));
    }
}

/// The type, and each type that is written inside it, whatever holds it.
pub fn named_types(ty: &Type) -> Vec<&Type> {
    let mut types = vec![ty];
    let is_object = |part: &Type| matches!(part, Type::Paren(_) | Type::TraitObject(_));
    let parts = parts(ty).into_iter().filter(|part| !may_be_constant(part) && !is_object(part));
    types.extend(parts.flat_map(named_types));
    types
}

/// In `Buffer<N>` or `Buffer<MAX_LEN>`, only the capitals tell a constant from a type.
fn may_be_constant(ty: &Type) -> bool {
    let Type::Path(path) = ty else { return false };
    path.path
        .segments
        .last()
        .is_some_and(|last| !last.ident.to_string().contains(char::is_lowercase))
}

/// The types that are written directly inside `ty`, of which it may hold values.
fn parts(ty: &Type) -> Vec<&Type> {
    let last = match ty {
        Type::Array(array) => return vec![&array.elem],
        Type::Slice(slice) => return vec![&slice.elem],
        Type::Group(group) => return vec![&group.elem],
        Type::Paren(paren) => return vec![&paren.elem],
        Type::Reference(reference) => return vec![&reference.elem],
        Type::Tuple(tuple) => return tuple.elems.iter().collect(),
        Type::Path(path) => path.path.segments.last(),
        _ => None,
    };
    match last.filter(|last| last.ident != "PhantomData").map(|last| &last.arguments) {
        Some(PathArguments::AngleBracketed(brackets)) => {
            let types = brackets.args.iter().filter_map(|argument| match argument {
                GenericArgument::Type(ty) => Some(ty),
                _ => None,
            });
            types.collect()
        }
        _ => Vec::new(),
    }
}

/// The parameters that a rule on a field of this type may reach: not a map's key, and none inside
/// the derived type itself, whose own fields say what they need.
pub fn reached_parameters<'a>(input: &Input<'_>, ty: &'a Type) -> Vec<&'a Type> {
    let mut parts = parts(ty);
    if let Type::Path(path) = ty
        && let (Some(first), Some(last)) = (path.path.segments.first(), path.path.segments.last())
    {
        if input.syntax.generics.type_params().any(|parameter| parameter.ident == first.ident) {
            return vec![ty];
        }
        match last.ident.to_string() {
            name if input.syntax.ident == name => parts.clear(),
            name if name.ends_with("Map") && parts.len() > 1 => parts = vec![parts[1]],
            name if name.ends_with("Set") => parts.truncate(1),
            _ => {}
        }
    }
    parts.into_iter().flat_map(|part| reached_parameters(input, part)).collect()
}
