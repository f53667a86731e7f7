//! `FIELDS`: a struct of accessors that mirrors the type's fields and their visibility.

use proc_macro2::{Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, format_ident, quote};
use syn::ext::IdentExt;
use syn::{Fields, Member};

use super::outline::describe;
use super::{constructor, site};
use crate::model::{Field, Input, Variant};

pub fn emit(input: &Input<'_>) -> TokenStream {
    let (ident, visibility) = (&input.syntax.ident, &input.syntax.vis);
    let (parameters, arguments, predicates) = input.syntax.generics.split_for_impl();
    let name = format_ident!("__{}Fields", ident.unraw(), span = Span::call_site());
    let mut mirrors = TokenStream::new();
    let value = match &input.variants[..] {
        _ if input.fields().next().is_none() => return mirrors,
        [only @ Variant { tag: None, .. }] => mirror_variant(input, &name, only, &mut mirrors),
        variants => {
            let variants = variants.iter().filter(|variant| !variant.fields.is_empty());
            let members = variants.filter_map(|variant| {
                let tag = variant.tag.as_ref()?.ident;
                let inner = format_ident!("{}{}", name, tag.unraw());
                let value = mirror_variant(input, &inner, variant, &mut mirrors);
                Some(Mirrored {
                    visibility: quote!(pub),
                    member: tag.clone().into(),
                    ty: quote!(#inner #arguments),
                    value,
                })
            });
            let members: Vec<_> = members.collect();
            mirror(input, &name, &members, true, &mut mirrors)
        }
    };
    quote! {
        #mirrors

        #[automatically_derived]
        impl #parameters #ident #arguments #predicates {
            /// A typed accessor for each field, which knows the field's path.
            #visibility const FIELDS: #name #arguments = #value;
        }
    }
}

/// One member of a mirror.
struct Mirrored {
    visibility: TokenStream,
    member: Member,
    ty: TokenStream,
    value: TokenStream,
}

fn mirror_variant(
    input: &Input<'_>,
    name: &Ident,
    variant: &Variant<'_>,
    mirrors: &mut TokenStream,
) -> TokenStream {
    let ident = &input.syntax.ident;
    let (_, arguments, _) = input.syntax.generics.split_for_impl();
    let whole = quote!(#ident #arguments);
    let members = variant.fields.iter().map(|field| {
        let ty = replace_self(field.syntax.ty.to_token_stream(), &whole);
        let own = &field.syntax.vis;
        Mirrored {
            visibility: if variant.tag.is_some() { quote!(pub) } else { quote!(#own) },
            member: field.member.clone(),
            ty: quote!(__plumb::Field<#whole, #ty>),
            value: accessor(input, variant, field),
        }
    });
    let is_named = matches!(variant.shape, Fields::Named(_));
    mirror(input, name, &members.collect::<Vec<_>>(), is_named, mirrors)
}

/// Declares the struct in `mirrors`, and returns its value.
fn mirror(
    input: &Input<'_>,
    name: &Ident,
    members: &[Mirrored],
    is_named: bool,
    mirrors: &mut TokenStream,
) -> TokenStream {
    let (generics, visibility) = (&input.syntax.generics, &input.syntax.vis);
    let predicates = &generics.where_clause;
    let declared = members.iter().map(|Mirrored { visibility, member, ty, .. }| match member {
        Member::Named(ident) => {
            // With the user's span, a variant's name would be linted as a field's.
            let mut ident = ident.clone();
            ident.set_span(Span::call_site());
            quote!(#visibility #ident: #ty)
        }
        Member::Unnamed(_) => quote!(#visibility #ty),
    });
    let body = match is_named {
        true => quote!(#predicates { #(#declared),* }),
        false => quote!((#(#declared),*) #predicates;),
    };
    mirrors.extend(quote!(#[doc(hidden)] #visibility struct #name #generics #body));
    let values = members.iter().map(|Mirrored { member, value, .. }| quote!(#member: #value));
    quote!(#name { #(#values),* })
}

fn accessor(input: &Input<'_>, variant: &Variant<'_>, field: &Field<'_>) -> TokenStream {
    let (constructor, member) = (constructor(variant), &field.member);
    let others = (input.variants.len() > 1).then(|| quote!(_ => ::core::option::Option::None));
    let get = quote! {
        |__whole| match __whole {
            #constructor { #member: __field, .. } => ::core::option::Option::Some(__field),
            #others
        }
    };
    let (site, describe) = (site(field), describe(input, field));
    quote!(__plumb::Field::<Self, _>::direct(#site, #get, #get, #describe))
}

/// In the mirror, `Self` would mean the mirror.
fn replace_self(tokens: TokenStream, whole: &TokenStream) -> TokenStream {
    let replace = |token| match token {
        TokenTree::Ident(ident) if ident == "Self" => whole.clone(),
        TokenTree::Group(group) => {
            Group::new(group.delimiter(), replace_self(group.stream(), whole)).into_token_stream()
        }
        other => other.into_token_stream(),
    };
    tokens.into_iter().map(replace).collect()
}
