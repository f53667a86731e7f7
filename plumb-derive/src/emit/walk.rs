//! The `Plumb` impl. One body serves every phase, so that a type error shows once.

use proc_macro2::TokenStream;
use quote::{format_ident, quote};
use syn::parse_quote;

use super::rule::{self, Subject};
use super::{bounds, constructor, describe, spot};
use crate::model::{Input, Kind, Variant};

pub fn emit(input: &Input<'_>) -> TokenStream {
    let ident = &input.syntax.ident;
    let context = super::context(input);
    let mut generics = bounds::for_walk(input, &context);
    if input.context.is_none() {
        generics.params.push(parse_quote!(__Context: ?::core::marker::Sized));
    }
    let (parameters, _, predicates) = generics.split_for_impl();
    let (_, arguments, _) = input.syntax.generics.split_for_impl();

    let arms = input.variants.iter().map(|variant| arm(input, variant));
    let fields = (!input.variants.is_empty()).then(|| quote!(match self { #(#arms)* }));
    let whole = Subject { field: None, describe: quote!(__private::Outline::enter::<Self>) };
    let rules = input.rules.iter().map(|rule| rule::emit(input, rule, &whole));
    let first_phase = first_phase(input);
    // A body that runs once belongs in its caller, which need then set up less.
    let inline = match first_phase {
        "Judge" => quote!(#[cfg_attr(not(debug_assertions), inline(always))]),
        _ => quote!(#[inline]),
    };
    let first_phase = format_ident!("{first_phase}");
    quote! {
        #[automatically_derived]
        impl #parameters __plumb::Plumb<#context> for #ident #arguments #predicates {
            const FIRST_PHASE: __private::Phase = __private::Phase::#first_phase;

            #inline
            fn walk<'__run>(&mut self, __context: &'__run #context, __run: &mut __private::Run<'__run>) {
                let __is_judging = __run.is_judging();
                #fields
                #(#rules)*
            }
        }
    }
}

fn arm(input: &Input<'_>, variant: &Variant<'_>) -> TokenStream {
    let constructor = constructor(variant);
    let members = variant.fields.iter().map(|field| &field.member);
    let bindings =
        (0..variant.fields.len()).map(|index| rule::binding(index, proc_macro2::Span::call_site()));
    let fields = variant.fields.iter().enumerate().filter(|(_, field)| !field.rules.is_empty());
    let fields = fields.map(|(index, field)| {
        let (spot, subject) =
            (spot(field), Subject { field: Some(index), describe: describe(input, field) });
        let rules = field.rules.iter().map(|rule| rule::emit(input, rule, &subject));
        quote!(__run.field(#spot, |__run| { #(#rules)* });)
    });
    quote!(#constructor { #(#members: #bindings),* } => { #(#fields)* })
}

fn first_phase(input: &Input<'_>) -> &'static str {
    let kinds = || input.all_rules().map(|rule| &rule.kind);
    let readers = kinds().filter_map(Kind::reader).count();
    if readers > 1 || kinds().any(|kind| matches!(kind, Kind::Nested(_))) {
        "Survey"
    } else if readers > 0 || kinds().any(|kind| matches!(kind, Kind::Clamp(_) | Kind::Repair(_))) {
        "Repair"
    } else {
        "Judge"
    }
}
