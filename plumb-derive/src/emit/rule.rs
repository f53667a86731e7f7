//! The call into the runtime for one rule.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::Expr;

use super::walk::only_judges;
use super::{blaming, constructor, term_table};
use crate::model::{
    Bound, Bounds, Data, Input, Kind, Origin, Pattern, Reader, Rule, Severity, Sibling, Variant,
};
use crate::syntax;

/// What a rule is about.
pub struct Target<'a> {
    /// The struct or the variant, for a rule on the whole of one.
    pub variant: Option<&'a Variant<'a>>,
    /// `None` for the whole type.
    pub field: Option<usize>,
    pub describe: TokenStream,
}

pub fn binding(field: usize, span: Span) -> Ident {
    format_ident!("__field{}", field, span = span)
}

impl Target<'_> {
    /// A `&` to it, whose type errors point at `span`.
    fn value(&self, span: Span) -> TokenStream {
        let binding = self.binding(span);
        quote_spanned!(span=> &*#binding)
    }

    /// An `Access` to it, for a rule that may write.
    fn access(&self, span: Span) -> TokenStream {
        let binding = self.binding(span);
        quote_spanned!(span=> #binding.reborrow())
    }

    fn binding(&self, span: Span) -> Ident {
        self.field.map_or_else(|| Ident::new("__this", span), |field| binding(field, span))
    }
}

pub fn timing(rule: &Rule) -> TokenStream {
    let timing = format_ident!("{}", rule.kind.timing());
    quote!(__private::Timing::#timing)
}

pub fn emit(input: &Input<'_>, rule: &Rule, target: &Target<'_>) -> TokenStream {
    let name = &rule.name;
    let message = option(rule.message.as_ref().map(|message| quote!(#message)));
    let severity = option(rule.severity.map(severity));
    let call = call(input, rule, target);
    let timing = timing(rule);
    let method = if only_judges(rule) { quote!(judging_rule) } else { quote!(rule) };
    quote! {
        if #timing.is_due(__phase, __round) {
            let __label = const { &__private::Label::new(#name, #message, #severity) };
            __run.#method(__label, |__run, __label| { #call; });
        }
    }
}

fn call(input: &Input<'_>, rule: &Rule, target: &Target<'_>) -> TokenStream {
    let span = blaming(&rule.key);
    let (value, access, describe) = (target.value(span), target.access(span), &target.describe);
    let context = if input.context.is_some() { quote!(__context) } else { quote!(&()) };
    match &rule.kind {
        Kind::Fidelity { reader, outcomes, confirmed_by, corrects_named } => {
            let when = corrects_named.then(|| quote!(correct_when: __plumb::CorrectWhen::Named,));
            let outcomes = outcomes.iter().map(|(key, outcome)| {
                let key = Ident::new(&key.to_string(), Span::call_site());
                let outcome = outcome.map(severity);
                let outcome = if key == "on_unresolved" { Some(option(outcome)) } else { outcome };
                quote!(#key: #outcome,)
            });
            let quote = option(confirmed_by.as_ref().map(|field| {
                let (span, sibling) = sibling(field);
                quote_spanned!(span=> __private::Quote::quote(#sibling))
            }));
            let rest = quote!(&__private::Fidelity { #(#outcomes)* #when ..__private::Fidelity::DEFAULT }, #quote);
            read("fidelity", span, reader, target, &rest)
        }
        Kind::Drift(reader) => read("drift", span, reader, target, &TokenStream::new()),
        Kind::Verbatim { from, within } => {
            let from = from.iter().map(|Origin { role, tool }| {
                let tool = option(tool.as_ref().map(|tool| quote!(#tool)));
                quote!(__plumb::Origin::literal(__plumb::Role::#role, #tool))
            });
            let from = quote!(const { &[#(#from),*] });
            let Some((at, id)) = within.as_ref().map(sibling) else {
                return quote_spanned!(span=> __private::verbatim(__run, __label, #value, #from));
            };
            let ids = quote_spanned!(at=> __private::ids(__run, #id));
            quote_spanned! {span=>
                let __ids = #ids;
                __private::verbatim_within(__run, __label, #value, #from, &__ids)
            }
        }
        Kind::Consent => quote!(__private::consent(__run, __label, __round)),
        Kind::Once { names, by } => once(target, names, by),
        Kind::Action(terms) => {
            let terms = term_table(terms.iter().map(|term| (term, "")), &input.blocking);
            quote!(__private::action_by_terms(__run, __label, #terms))
        }
        Kind::Subject(Data::Expr(list)) if let Some(terms) = syntax::as_strings(list) => {
            let terms = term_table(terms.into_iter().map(|term| (term, "")), &[]);
            quote_spanned!(span=> __private::subject_by_terms(__run, __label, #value, #terms))
        }
        Kind::Subject(extractor) => {
            let (binding, source) = source(extractor);
            quote_spanned!(span=> #binding __private::subject(__run, __label, #value, #source))
        }
        Kind::Required => quote_spanned! {span=>
            __private::required(__run, __label, #value, |__value, __run| {
                (&&&__private::TypeProbe::of_value(__value)).plumb_is_blank(__value, __run)
            })
        },
        Kind::Length(limits) => {
            let limits = bounds(limits);
            quote_spanned!(span=> __private::length(__run, __label, #value, #limits))
        }
        Kind::Pattern(Pattern::Literal(pattern)) => quote_spanned! {span=>
            static __PATTERN: __private::LiteralPattern = __private::LiteralPattern::new(#pattern);
            let ::core::option::Option::Some(__regex) = __PATTERN.regex(__run, __label) else {
                return;
            };
            __private::pattern(__run, __label, #value, __regex)
        },
        Kind::Pattern(Pattern::Compiled(regex)) => {
            let regex = reference(regex);
            quote_spanned!(span=> __private::pattern(__run, __label, #value, #regex))
        }
        Kind::OneOf(members) => {
            let (span, set) = (blaming(members), set(members));
            let value = target.value(span);
            quote_spanned!(span=> __private::one_of(__run, __label, #value, #set))
        }
        Kind::Bounded(limits) => {
            let limits = bounds(limits);
            quote_spanned!(span=> __private::bounded(__run, __label, #value, #limits))
        }
        Kind::Clamp(limits) => {
            let limits = bounds(limits);
            quote_spanned!(span=> __private::clamp(__run, __label, #access, #limits))
        }
        Kind::RequiresCitation { citations, sources } => {
            let (at, citations) = sibling(citations);
            let support = match sources.as_ref().map(set) {
                Some(set) => {
                    quote_spanned!(at=> __private::retrieved_citations(__run, __label, #citations, #set))
                }
                None => quote_spanned!(at=> __private::citations(__run, #citations)),
            };
            quote_spanned! {span=>
                let __support = #support;
                __private::requires_citation(__run, __label, #value, __support)
            }
        }
        Kind::Invariant(holds) => {
            let holds = function(holds, &["__value"]);
            quote!(__private::invariant(__run, __label, #value, #holds))
        }
        Kind::Check(check) => {
            let (span, check) =
                (blaming(check), function(check, &["__value", "__request", "__context"]));
            quote_spanned!(span=> __private::check(__run, __label, &#describe, #value, #context, #check))
        }
        Kind::Repair(repair) => {
            let repair = function(repair, &["__editor", "__request", "__context"]);
            quote!(__private::repair(__run, __label, &#describe, #access, #context, #repair))
        }
        Kind::Nested(Some(part)) => {
            let part = reference(part);
            quote_spanned!(span=> __private::nested(__run, __label, #access, #part))
        }
        Kind::Nested(None) => {
            // Named, or a type with another context would blame the derive and not this key.
            let context = super::context(input);
            quote_spanned!(span=> __private::nested::<_, #context>(__run, __label, #access, __context))
        }
    }
}

fn once(target: &Target<'_>, names: &[String], by: &[Sibling]) -> TokenStream {
    let Some(variant) = target.variant else { return TokenStream::new() };
    let fields: Vec<_> = match by {
        [] => variant.fields.iter().filter(|field| !field.is_skipped_by_serde).collect(),
        _ => by.iter().map(|sibling| &variant.fields[sibling.index]).collect(),
    };
    let keys = fields.iter().take(by.len()).filter_map(|field| field.key());
    let constructor = constructor(variant);
    let arguments = fields.iter().map(|field| {
        let (member, key) = (&field.member, option(field.key().map(|key| quote!(#key))));
        quote!((#key, match &*__this {
            #constructor { #member: __value, .. } => (&__private::Argument(__value)).plumb_json(),
            #[allow(unreachable_patterns)]
            _ => ::core::option::Option::None,
        }))
    });
    quote!(__private::once(__run, __label, &[#(#names),*], &[#(#keys),*], || {
        __private::arguments([#(#arguments),*])
    }))
}

/// Calls the rule `function` with an extractor and its cues, and then `rest`.
fn read(
    function: &str,
    key: Span,
    reader: &Reader,
    target: &Target<'_>,
    rest: &TokenStream,
) -> TokenStream {
    let span = reader.extractor.as_ref().map_or(key, blaming);
    let value = if function == "drift" { target.value(span) } else { target.access(span) };
    let function = Ident::new(function, span);
    let cues = reader.cues.as_ref().map_or_else(
        || quote!(__private::Cues::NONE),
        |cues| {
            let words = reference(cues);
            quote_spanned!(blaming(cues)=> __private::AsCues::as_cues(#words))
        },
    );
    let field = &reader.field;
    let cues = quote!(#cues.named(#field));
    let Some(extractor) = &reader.extractor else {
        let function = format_ident!("{}_by_terms", function);
        return quote_spanned!(span=> __private::#function(__run, __label, #value, #cues, #rest));
    };
    let (binding, source) = source(extractor);
    quote_spanned!(span=> #binding __private::#function(__run, __label, #value, #source, #cues, #rest))
}

/// A statement that binds an extractor, and an expression that gives it with its id.
fn source(extractor: &Data) -> (TokenStream, TokenStream) {
    let holder = match extractor {
        Data::Context(..) => quote!(__private::address(__extractor)),
        Data::Expr(_) => {
            let hash =
                BuildHasherDefault::<DefaultHasher>::default().hash_one(extractor.text()) as u32;
            quote!(#hash as usize)
        }
    };
    let (span, extractor) = (blaming(extractor), reference(extractor));
    (
        quote_spanned!(span=> let __extractor = #extractor;),
        quote_spanned!(span=> __extractor.as_plumb_extractor(#holder)),
    )
}

fn reference(data: &Data) -> TokenStream {
    let span = blaming(data);
    match data {
        // The members keep the string's own span, without which the compiler suggests no name.
        Data::Context(_, members) => quote_spanned!(span=> &__context #(.#members)*),
        Data::Expr(expr) => quote_spanned!(span=> &(#expr)),
    }
}

fn set(data: &Data) -> TokenStream {
    let set = match data {
        Data::Expr(Expr::Array(array)) if array.elems.is_empty() => quote!(&[""; 0]),
        _ => reference(data),
    };
    quote_spanned!(blaming(data)=> (&__private::Members(#set)).plumb_set())
}

fn bounds(bounds: &Bounds) -> TokenStream {
    let [min, max] = [&bounds.min, &bounds.max].map(|bound| option(bound.as_ref().map(number)));
    quote!(#min, #max)
}

fn number(bound: &Bound) -> TokenStream {
    match bound {
        Bound::Literal(text) => match (text.parse::<i128>(), text.parse::<f64>()) {
            (Ok(int), _) => quote!(__private::Number::Int(#int)),
            (_, Ok(float)) if float.is_finite() => {
                let nearest = Literal::f64_suffixed(float);
                quote!(__private::Number::literal(#text, #nearest))
            }
            _ => quote!(__private::Number::Text(#text)),
        },
        Bound::Data(data) => {
            let number = reference(data);
            quote_spanned!(blaming(data)=> __private::AsBound::as_bound(#number))
        }
    }
}

/// A closure takes its parameter types from the runtime. Anything else is called inside one, so
/// that its arguments coerce: a function of `&str` suits a `String` field.
fn function(function: &Expr, parameters: &[&str]) -> TokenStream {
    let span = blaming(function);
    let parameters: Vec<_> = parameters.iter().map(|name| Ident::new(name, span)).collect();
    match function {
        Expr::Closure(closure) => quote!(#closure),
        _ => quote_spanned!(span=> |#(#parameters),*| (#function)(#(#parameters),*)),
    }
}

fn sibling(sibling: &Sibling) -> (Span, TokenStream) {
    let span = blaming(&sibling.span);
    let binding = binding(sibling.index, span);
    (span, quote_spanned!(span=> &*#binding))
}

fn severity(severity: Severity) -> TokenStream {
    match severity {
        Severity::Correct => quote!(__plumb::Severity::Correct),
        Severity::Flag => quote!(__plumb::Severity::Flag),
        Severity::Block => quote!(__plumb::Severity::Block),
    }
}

pub fn option(value: Option<TokenStream>) -> TokenStream {
    match value {
        Some(value) => quote!(::core::option::Option::Some(#value)),
        None => quote!(::core::option::Option::None),
    }
}
