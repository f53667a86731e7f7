//! The `Plumb` impl. One body serves every phase, so that a type error shows once.

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::parse_quote;

use super::outline::describe;
use super::rule::{self, Target};
use super::{constructor, generics, site};
use crate::model::{Field, Input, Kind, Rule, Variant};

pub fn emit(input: &Input<'_>) -> TokenStream {
    let ident = &input.syntax.ident;
    let context = super::context(input);
    let mut generics = generics::for_walk(input, &context);
    if input.context.is_none() {
        generics.params.push(parse_quote!(__Context: ?::core::marker::Sized));
    }
    let (parameters, _, predicates) = generics.split_for_impl();
    let (_, arguments, _) = input.syntax.generics.split_for_impl();

    let variants = input.variants.iter().map(|variant| variant_rules(input, variant));
    let opening = whole_rules(input, |rule| rule.kind.timing() == "Encloses");
    let closing = whole_rules(input, |_| true);
    let timings = input.all_rules().map(rule::timing);
    // A body that runs once belongs in its caller, which need then set up less.
    let inline = match input.all_rules().all(only_judges) {
        true => quote!(#[cfg_attr(not(debug_assertions), inline(always))]),
        false => quote!(#[inline]),
    };
    quote! {
        #[automatically_derived]
        impl #parameters __plumb::Plumb<#context> for #ident #arguments #predicates {}

        #[automatically_derived]
        impl #parameters __private::Walk<#context> for #ident #arguments #predicates {
            const FIRST_PHASE: __private::Phase = __private::Phase::first(&[#(#timings),*]);

            #inline
            fn walk<'__run>(
                mut __this: __private::Access<'_, Self>,
                __context: &'__run #context,
                __run: &mut __private::Run<'__run>,
            ) {
                let (__phase, __round) = (__run.phase(), __private::Round::Opening);
                #opening
                let __round = __private::Round::Main;
                #(#variants)*
                #closing
            }
        }
    }
}

/// The rules of each variant and then those of the type, as far as `is_wanted` holds of them.
fn whole_rules(input: &Input<'_>, is_wanted: fn(&Rule) -> bool) -> TokenStream {
    let emit = |rules: &[Rule], variant| {
        let describe = quote!(__private::Outline::enter::<Self>);
        let target = Target { variant, field: None, describe };
        let rules = rules.iter().filter(|rule| is_wanted(rule));
        rules.map(|rule| rule::emit(input, rule, &target)).collect::<TokenStream>()
    };
    let on_variants = input.variants.iter().filter(|it| it.rules.iter().any(is_wanted));
    let on_variants = on_variants.map(|variant| {
        let (constructor, rules) = (constructor(variant), emit(&variant.rules, Some(variant)));
        quote!(if ::core::matches!(&*__this, #constructor { .. }) {
            __run.field(&__private::Site::VARIANT, |__run| { #rules });
        })
    });
    let on_type = emit(&input.rules, input.variants.first());
    quote!(#(#on_variants)* #on_type)
}

pub fn only_judges(rule: &Rule) -> bool {
    matches!(rule.kind.timing(), "Judges" | "Encloses")
}

/// Binds every field at once, since a rule may read a sibling while it writes its own field.
fn variant_rules(input: &Input<'_>, variant: &Variant<'_>) -> TokenStream {
    if variant.fields.is_empty() {
        return TokenStream::new();
    }
    let constructor = constructor(variant);
    let members = variant.fields.iter().map(|field| &field.member);
    let bindings: Vec<_> =
        (0..variant.fields.len()).map(|index| rule::binding(index, Span::call_site())).collect();
    let pattern = quote!(#constructor { #(#members: #bindings),* });
    let arms = [quote!(Writable), quote!(ReadOnly)].map(|access| {
        quote! {
            __private::Access::#access(#pattern) => {
                ::core::option::Option::Some((#(__private::Access::#access(#bindings),)*))
            }
        }
    });
    let others = (input.variants.len() > 1).then(|| quote!(_ => ::core::option::Option::None));
    let fields = variant.fields.iter().enumerate().filter(|(_, field)| !field.rules.is_empty());
    let fields = fields.map(|(index, field)| field_rules(input, index, field));
    quote! {
        let __fields = match __this.reborrow() { #(#arms)* #others };
        if let ::core::option::Option::Some((#(mut #bindings,)*)) = __fields {
            #(#fields)*
        }
    }
}

fn field_rules(input: &Input<'_>, index: usize, field: &Field<'_>) -> TokenStream {
    let target = Target { variant: None, field: Some(index), describe: describe(input, field) };
    let rules = field.rules.iter().map(|rule| rule::emit(input, rule, &target));
    let mut rules = quote!(#(#rules)*);
    if field.rules.iter().any(|rule| matches!(rule.kind, Kind::Clamp(_))) {
        rules = quote!(for __round in __phase.rounds() { #rules });
    }
    let site = site(field);
    match field.rules.iter().all(only_judges) {
        true => quote!(__run.field(#site, |__run| { #rules });),
        false => quote!(__run.identified_field(#site, |__run| { #rules });),
    }
}
