//! What is known of the type without running its rules, and the check that none are left out.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::parse_quote;

use super::{blaming, generics, limits};
use crate::model::{Field, Input, Kind, Rule, member_name};

pub fn emit(input: &Input<'_>) -> TokenStream {
    let ident = &input.syntax.ident;
    let generics = generics::for_outline(input);
    let (parameters, arguments, predicates) = generics.split_for_impl();
    let fields = limits::routes(input).map(|(field, hops)| {
        let (limits, field) = (limits::of_field(field), outline_field(input, field));
        quote!(__outline.at(#hops, |__outline| { #limits #field });)
    });
    let names = input.whole_rules().map(|rule| &rule.name);
    let sensitive = input.fields().filter(|field| field.sensitive);
    let sensitive = sensitive.map(|field| member_name(&field.member));
    let markers = markers(input);
    quote! {
        #[automatically_derived]
        impl #parameters __private::Outlined for #ident #arguments #predicates {
            const SENSITIVE_FIELDS: &'static [&'static ::core::primitive::str] = &[#(#sensitive),*];

            fn describe(__outline: &mut __private::Outline) {
                #(#fields)*
                #(__outline.rule(#names);)*
            }
        }

        #markers
    }
}

/// A closure that describes the field's type.
pub fn describe(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let ty = &field.syntax.ty;
    if field.skip && !generics::reached_parameters(input, ty).is_empty() {
        // The parameter may be filled by a type with rules, and so with secrets.
        let aliases = &field.aliases;
        return quote!(|__outline| __outline.sensitive(&[#(#aliases),*]));
    }
    // A skipped type may be inside a holder that Plumb does not know, such as a `Mutex`.
    let types = if field.skip { generics::named_types(ty) } else { vec![ty] };
    quote!(|__outline| { #((&&&__private::TypeProbe::<#types>::NEW).plumb_describe(__outline);)* })
}

fn outline_field(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let describe = describe(input, field);
    let mut tokens = TokenStream::new();
    for rule in &field.rules {
        let name = &rule.name;
        tokens.extend(match rule.kind {
            Kind::Nested(_) => quote!(__outline.at(&[], #describe);),
            Kind::Fidelity { .. } => quote!(__outline.rule(#name); __outline.quoted();),
            _ => quote!(__outline.rule(#name);),
        });
    }
    if field.sensitive {
        let aliases = &field.aliases;
        tokens.extend(quote!(__outline.sensitive(&[#(#aliases),*]);));
    }
    if !field.is_nested() {
        tokens.extend(quote!(__outline.skipped(#describe);));
    }
    if !(field.is_nested() || field.skip || field.is_faulty) {
        tokens.extend(assert_no_rules(field));
    }
    tokens
}

/// The whole type sees through aliases, and its parts see into holders that Plumb does not know.
fn assert_no_rules(field: &Field<'_>) -> TokenStream {
    let ty = &field.syntax.ty;
    let span = field.syntax.ident.as_ref().map_or_else(|| blaming(ty), blaming);
    let answers = generics::named_types(ty).into_iter().fold(quote_spanned!(span=> ()), |rest, ty| {
        quote_spanned!(span=> ((&&&__private::TypeProbe::<#ty>::NEW).plumb_rules(), #rest))
    });
    quote_spanned!(span=> __private::nested_or_skipped(#answers);)
}

/// Tells the types that hold this one whether they must say `nested` or `skip`.
fn markers(input: &Input<'_>) -> TokenStream {
    let (ident, generics) = (&input.syntax.ident, &input.syntax.generics);
    let (parameters, arguments, predicates) = generics.split_for_impl();
    // The terms of a choice are there for the `fidelity` of the field that holds it.
    let needs_nesting =
        |rule: &Rule| !matches!(rule.kind, Kind::Action(_)) || input.choices().is_none();
    if input.all_rules().any(needs_nesting) || input.fields().any(|field| field.sensitive) {
        return quote! {
            #[automatically_derived]
            impl #parameters __private::HasRules for #ident #arguments #predicates {}
        };
    }

    let mut without_rules = generics.clone();
    generics::forbid_rules(input, &mut without_rules);
    let predicates = &without_rules.where_clause;
    let unskipped = input.fields().filter(|field| !field.skip);
    let held = unskipped.flat_map(|field| generics::reached_parameters(input, &field.syntax.ty));
    let inherited = held.enumerate().map(|(index, parameter)| {
        let mut generics = generics.clone();
        generics.params.push(parse_quote!(__Where));
        let bound = parse_quote!(#parameter: __private::HasRules<__Where>);
        generics.make_where_clause().predicates.push(bound);
        let (parameters, _, predicates) = generics.split_for_impl();
        quote! {
            #[automatically_derived]
            impl #parameters __private::HasRules<__private::InPart<#index, __Where>>
                for #ident #arguments #predicates {}
        }
    });
    quote! {
        #[automatically_derived]
        impl #parameters __private::HasNoRules for #ident #arguments #predicates {}

        #(#inherited)*
    }
}
