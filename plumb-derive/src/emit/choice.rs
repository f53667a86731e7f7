//! A unit enum as a field: its serde names, and the terms on its variants.

use proc_macro2::TokenStream;
use quote::quote;

use super::term_table;
use crate::model::Input;

pub fn emit(input: &Input<'_>) -> TokenStream {
    let Some(tags) = input.choices() else { return TokenStream::new() };
    let ident = &input.syntax.ident;
    let (parameters, arguments, predicates) = input.syntax.generics.split_for_impl();
    let variants: Vec<_> = tags.iter().map(|tag| tag.ident).collect();
    let names: Vec<_> = tags.iter().map(|tag| &tag.serde_name).collect();
    let aliases = tags.iter().map(|tag| &tag.aliases).map(|aliases| quote!(&[#(#aliases),*]));
    // No answer can hold a variant that serde skips, so no repair writes one.
    let readable = tags.iter().filter(|tag| !tag.is_skipped).map(|tag| {
        let (variant, name, aliases) = (tag.ident, &tag.serde_name, &tag.aliases);
        quote!(#name #(| #aliases)* => ::core::option::Option::Some(Self::#variant {}),)
    });

    let terms = tags.iter().flat_map(|tag| tag.terms.iter().map(|term| (term, &*tag.serde_name)));
    let own_terms = tags.iter().any(|tag| !tag.terms.is_empty()).then(|| {
        let table = term_table(terms, &input.blocking);
        quote! {
            #[automatically_derived]
            impl #parameters __private::OwnTerms for #ident #arguments #predicates {
                fn table() -> &'static __private::TermTable #table
            }
        }
    });
    quote! {
        #[automatically_derived]
        impl #parameters __plumb::Text for #ident #arguments #predicates {
            #[inline]
            fn text(&self) -> &::core::primitive::str {
                match self {
                    #(Self::#variants {} => #names,)*
                }
            }

            fn aliases(&self) -> &'static [&'static ::core::primitive::str] {
                match self {
                    #(Self::#variants {} => #aliases,)*
                }
            }
        }

        #[automatically_derived]
        impl #parameters __private::Choice for #ident #arguments #predicates {
            fn from_text(__text: &::core::primitive::str) -> ::core::option::Option<Self> {
                match __text {
                    #(#readable)*
                    _ => ::core::option::Option::None,
                }
            }
        }

        #own_terms
    }
}
