//! From a model to code.

mod accessors;
mod bounds;
mod choice;
mod limits;
mod rule;
mod walk;

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Type, parse_quote};

use crate::model::{Field, Input, Kind, Step, Variant};

pub fn derive(input: &Input<'_>) -> TokenStream {
    let krate = &input.krate;
    let items = [walk::emit(input), outline(input), accessors::emit(input), choice::emit(input)];
    quote! {
        const _: () = {
            use #krate as __plumb;
            use __plumb::__private as __private;
            use __private::methods::*;

            #(#items)*
        };
    }
}

/// Points errors at the user's token, while lints and names still treat the code as generated.
fn blaming(token: &impl Spanned) -> Span {
    Span::call_site().located_at(token.span())
}

/// A type without a context is generic over it.
fn context(input: &Input<'_>) -> Type {
    input.context.clone().unwrap_or_else(|| parse_quote!(__Context))
}

/// `Self` or `Self::Variant`.
fn constructor(variant: &Variant<'_>) -> TokenStream {
    let tag = variant.tag.iter().map(|tag| tag.ident);
    quote!(Self #(::#tag)*)
}

fn spot(field: &Field<'_>) -> TokenStream {
    let steps = field.steps.iter().map(|step| match step {
        Step::Name(name) => quote!(__private::Step::Name(#name)),
        Step::Index(index) => quote!(__private::Step::Index(#index)),
    });
    let sensitive = field.sensitive;
    quote!(&__private::Spot { steps: &[#(#steps),*], sensitive: #sensitive })
}

/// A closure that describes the field's type.
fn describe(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let ty = &field.syntax.ty;
    if field.skip && !bounds::reached_parameters(input, ty).is_empty() {
        // Nothing is known of the parameter, so it may hold a secret.
        let spot = spot(field);
        quote!(|__outline| __outline.sensitive(#spot))
    } else if field.skip || field.is_nested() {
        quote!(|__outline| (&__private::Probe::<#ty>::NEW).plumb_describe(__outline))
    } else {
        quote!(|_| {})
    }
}

fn outline(input: &Input<'_>) -> TokenStream {
    let ident = &input.syntax.ident;
    let generics = bounds::for_outline(input);
    let (parameters, arguments, predicates) = generics.split_for_impl();
    let fields = limits::routes(input).map(|(field, hops)| {
        let (limits, field) = (limits::of_field(field), outline_field(input, field));
        quote!(__outline.at(#hops, |__outline| { #limits #field });)
    });
    let names = input.rules.iter().map(|rule| &rule.name);
    let has_rules =
        input.all_rules().next().is_some() || input.fields().any(|field| field.sensitive);
    let has_rules = has_rules.then(|| {
        let (parameters, arguments, predicates) = input.syntax.generics.split_for_impl();
        quote!(#[automatically_derived] impl #parameters __private::HasRules for #ident #arguments #predicates {})
    });
    quote! {
        #[automatically_derived]
        impl #parameters __private::Outlined for #ident #arguments #predicates {
            fn describe(__outline: &mut __private::Outline) {
                #(#fields)*
                #(__outline.rule(#names);)*
            }
        }

        #has_rules
    }
}

fn outline_field(input: &Input<'_>, field: &Field<'_>) -> TokenStream {
    let (ty, describe) = (&field.syntax.ty, describe(input, field));
    let mut tokens = TokenStream::new();
    for rule in &field.rules {
        let name = &rule.name;
        tokens.extend(match rule.kind {
            Kind::Nested(_) => quote!(__outline.nested(#describe);),
            _ => quote!(__outline.rule(#name);),
        });
    }
    if field.sensitive {
        let spot = spot(field);
        tokens.extend(quote!(__outline.sensitive(#spot);));
    }
    if field.skip {
        tokens.extend(quote!(__outline.skipped(#describe);));
    } else if !field.is_nested() && !field.is_faulty {
        let span = field.syntax.ident.as_ref().map_or_else(|| blaming(ty), blaming);
        tokens.extend(quote_spanned! {span=>
            __private::nested_or_skipped((&__private::Probe::<#ty>::NEW).plumb_rules());
        });
    }
    tokens
}
