//! The bounds that rules put on type parameters. Bounding a field's whole type would overflow on
//! a recursive one.

use proc_macro2::TokenStream;
use quote::quote;
use syn::{GenericArgument, Generics, PathArguments, Type, parse_quote};

use crate::model::{Input, Kind};

pub fn for_walk(input: &Input<'_>, context: &Type) -> Generics {
    bounded(input, |kind| match kind {
        Kind::Nested(None) => Some(quote!(__plumb::Plumb<#context>)),
        // The type of the part cannot be named here, so the user's own bound says it.
        Kind::Nested(Some(_)) => Some(quote!(__private::Outlined)),
        Kind::Bounded(_) | Kind::Clamp(_) => Some(quote!(__private::Numeric)),
        Kind::Verbatim => Some(quote!(__private::Token)),
        _ => None,
    })
}

pub fn for_outline(input: &Input<'_>) -> Generics {
    bounded(input, |kind| matches!(kind, Kind::Nested(_)).then(|| quote!(__private::Outlined)))
}

fn bounded(input: &Input<'_>, bound_of: impl Fn(&Kind) -> Option<TokenStream>) -> Generics {
    let mut generics = input.syntax.generics.clone();
    for field in input.fields() {
        for bound in field.rules.iter().filter_map(|rule| bound_of(&rule.kind)) {
            for parameter in reached_parameters(input, &field.syntax.ty) {
                generics.make_where_clause().predicates.push(parse_quote!(#parameter: #bound));
            }
        }
    }
    generics
}

/// The parameters that a rule on a field of this type may reach: not a map's key, and none inside
/// the derived type itself, whose own fields say what they need.
pub fn reached_parameters<'a>(input: &Input<'_>, ty: &'a Type) -> Vec<&'a Type> {
    let path = match ty {
        Type::Path(path) => &path.path,
        Type::Array(array) => return reached_parameters(input, &array.elem),
        Type::Slice(slice) => return reached_parameters(input, &slice.elem),
        Type::Group(group) => return reached_parameters(input, &group.elem),
        _ => return Vec::new(),
    };
    let (Some(first), Some(last)) = (path.segments.first(), path.segments.last()) else {
        return Vec::new();
    };
    if input.syntax.generics.type_params().any(|parameter| parameter.ident == first.ident) {
        return vec![ty];
    }
    let (PathArguments::AngleBracketed(brackets), false) =
        (&last.arguments, last.ident == input.syntax.ident)
    else {
        return Vec::new();
    };
    let is_map = last.ident.to_string().ends_with("Map") && brackets.args.len() > 1;
    let arguments = brackets.args.iter().enumerate().filter(|&(index, _)| !is_map || index == 1);
    arguments
        .flat_map(|(_, argument)| match argument {
            GenericArgument::Type(inner) => reached_parameters(input, inner),
            _ => Vec::new(),
        })
        .collect()
}
