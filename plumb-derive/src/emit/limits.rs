//! The literal limits that a schema can state, and the way to each field in JSON.

use proc_macro2::TokenStream;
use quote::quote;
use syn::Expr;

use super::rule::option;
use crate::model::{Bound, Bounds, Data, Field, Input, Kind, Pattern, Severity, Step};
use crate::syntax;

/// Each field, with the hops that lead to it from its type.
pub fn routes<'a>(input: &'a Input<'a>) -> impl Iterator<Item = (&'a Field<'a>, TokenStream)> {
    let mut position = 0_usize;
    input.variants.iter().flat_map(move |variant| {
        let into_variant = variant.tag.as_ref().map(|tag| {
            let name = &tag.serde_name;
            let property = option(tag.property.as_ref().map(|property| quote!(#property)));
            quote!(__private::Hop::Variant { name: #name, tag: #property, position: #position },)
        });
        position += usize::from(variant.tag.as_ref().is_some_and(|tag| !tag.is_skipped));
        variant.fields.iter().map(move |field| {
            let hops = field.steps.iter().map(|step| match step {
                Step::Name(name) => quote!(__private::Hop::Name(#name)),
                Step::Index(index) => quote!(__private::Hop::Index(#index)),
            });
            (field, quote!(&[#into_variant #(#hops),*]))
        })
    })
}

pub fn of_field(field: &Field<'_>) -> TokenStream {
    let blocking = field.rules.iter().filter(|rule| !matches!(rule.severity, Some(Severity::Flag)));
    let constraints = blocking.filter_map(|rule| match &rule.kind {
        Kind::OneOf(Data::Expr(set)) if !field.sensitive => members(set),
        Kind::Bounded(bounds) => range(bounds).map(|range| quote!(Bounded #range)),
        Kind::Length(bounds) => range(bounds).map(|range| quote!(Length #range)),
        Kind::Pattern(Pattern::Literal(pattern)) => Some(quote!(Pattern(#pattern))),
        _ => None,
    });
    quote!(#(__outline.limit(__private::Constraint::#constraints);)*)
}

fn members(set: &Expr) -> Option<TokenStream> {
    if let Some(texts) = syntax::as_strings(set) {
        return Some(quote!(OneOfTexts(&[#(#texts),*])));
    }
    let Expr::Array(array) = set else { return None };
    let numbers = array.elems.iter().map(syntax::as_number).collect::<Option<Vec<_>>>()?;
    Some(quote!(OneOfNumbers(&[#(#numbers),*])))
}

fn range(bounds: &Bounds) -> Option<TokenStream> {
    let [min, max] = [&bounds.min, &bounds.max].map(|bound| match bound {
        Some(Bound::Literal(text)) => Some(quote!(#text)),
        Some(Bound::Data(_)) | None => None,
    });
    (min.is_some() || max.is_some()).then(|| {
        let (min, max) = (option(min), option(max));
        quote!({ min: #min, max: #max })
    })
}
