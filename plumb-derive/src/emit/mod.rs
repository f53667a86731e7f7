//! From a model to code.

mod accessors;
mod choice;
mod generics;
mod limits;
mod outline;
mod rule;
mod walk;

use proc_macro2::{Span, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{LitStr, Type, parse_quote};

use crate::model::{Field, Input, Step, Variant};

pub fn derive(input: &Input<'_>) -> TokenStream {
    let krate = &input.krate;
    let items =
        [walk::emit(input), outline::emit(input), accessors::emit(input), choice::emit(input)];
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

fn site(field: &Field<'_>) -> TokenStream {
    let steps = field.steps.iter().map(|step| match step {
        Step::Name(name) => quote!(__private::Step::Name(#name)),
        Step::Index(index) => quote!(__private::Step::Index(#index)),
    });
    let Field { sensitive, in_variant, .. } = field;
    quote!(&__private::Site { steps: &[#(#steps),*], sensitive: #sensitive, in_variant: #in_variant })
}

/// A reference to a static table of terms, each with its code.
fn term_table<'a>(
    terms: impl Iterator<Item = (&'a LitStr, &'a str)>,
    blocking: &[LitStr],
) -> TokenStream {
    let terms = terms.map(|(term, code)| quote!((#term, #code)));
    quote!({
        static __TERMS: __private::TermTable =
            __private::TermTable::new(&[#(#terms),*], &[#(#blocking),*]);
        &__TERMS
    })
}
