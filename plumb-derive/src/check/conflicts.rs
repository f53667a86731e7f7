//! Mistakes that lie between rules, or between fields.

use quote::ToTokens;
use syn::{GenericArgument, LitStr, PathArguments, Type};

use crate::errors::Errors;
use crate::model::{Data, Field, Input, Kind, Reader, Rule, member_name};
use crate::syntax;

/// Each finding must say which rule it is from. Drops the repeats.
pub fn repeated_names(rules: &mut Vec<Rule>, errors: &mut Errors) {
    let (mut names, mut has_nested) = (Vec::new(), false);
    rules.retain(|rule| {
        let (key, name) = (&rule.key, &rule.name);
        if matches!(rule.kind, Kind::Nested(_)) && std::mem::replace(&mut has_nested, true) {
            errors.at(key, "`nested` is given twice: keep one");
        } else if names.contains(name) {
            errors.at(key, format!("a rule here is already named `{name}`: remove this one, or give it its own `name = \"…\"`"));
        } else {
            names.push(name.clone());
            return true;
        }
        false
    });
}

/// Two fields on one extractor would both be repaired to a value that is meant for one.
pub fn shared_extractors(fields: &[Field<'_>], errors: &mut Errors) {
    let mut earlier: Vec<(&Field<'_>, &Reader, String)> = Vec::new();
    for field in fields {
        for rule in &field.rules {
            let Kind::Fidelity { reader, .. } = &rule.kind else { continue };
            let extractor =
                reader.extractor.as_ref().map_or_else(|| innermost(&field.syntax.ty), Data::text);
            let rivals = earlier
                .iter()
                .filter(|(other, _, known)| *known == extractor && other.member != field.member);
            let clash = rivals.into_iter().find_map(|(other, theirs, _)| {
                cue_clash(rule, reader, theirs).map(|guilty| (guilty, member_name(&other.member)))
            });
            if let Some((guilty, other)) = clash {
                let own = member_name(&field.member);
                errors.at(
                    guilty,
                    format!(
                        "`{other}` and `{own}` share an extractor, and nothing tells them apart: \
                        give each its own `introduced_by = [\"…\"]`"
                    ),
                );
            }
            earlier.push((field, reader, extractor));
        }
    }
}

/// The token to blame if the two readers could claim one mention.
fn cue_clash<'a>(rule: &'a Rule, ours: &'a Reader, theirs: &Reader) -> Option<&'a dyn ToTokens> {
    match (&ours.cues, &theirs.cues) {
        (None, None) => Some(ours.extractor.as_ref().map_or(&rule.key, |extractor| extractor)),
        (Some(our), Some(their)) if our.text() == their.text() => Some(our),
        (Some(Data::Expr(our)), Some(Data::Expr(their))) => {
            let their: Vec<_> = syntax::as_strings(their)?.into_iter().map(plain).collect();
            Some(syntax::as_strings(our)?.into_iter().find(|word| their.contains(&plain(word)))?)
        }
        _ => None,
    }
}

/// The name inside all of a type's brackets. An alias escapes this, and the runtime flags it.
fn innermost(ty: &Type) -> String {
    let Type::Path(path) = ty else { return ty.to_token_stream().to_string() };
    let Some(last) = path.path.segments.last() else { return String::new() };
    match &last.arguments {
        PathArguments::AngleBracketed(brackets) => match brackets.args.last() {
            Some(GenericArgument::Type(inner)) => innermost(inner),
            _ => last.ident.to_string(),
        },
        _ => path.to_token_stream().to_string(),
    }
}

/// `once` finds an argument of an earlier call by its key.
pub fn unnamed_arguments(input: &Input<'_>, errors: &mut Errors) {
    for variant in &input.variants {
        for rule in variant.rules.iter().chain(&input.rules) {
            let Kind::Once { by, .. } = &rule.kind else { continue };
            for sibling in by.iter().filter(|it| variant.fields[it.index].key().is_none()) {
                let problem = "this field has no key of its own in the call: write just `once`";
                errors.at(syn::Ident::new("field", sibling.span), problem);
            }
        }
    }
}

/// The faults in an enum's terms that show without the runtime's folding.
pub fn terms(input: &Input<'_>, errors: &mut Errors) {
    let tags = input.variants.iter().filter_map(|variant| variant.tag.as_ref());
    let terms: Vec<_> =
        tags.clone().flat_map(|tag| tag.terms.iter().map(move |term| (term, tag.ident))).collect();
    // A term of a choice says which variant is meant, whereas two tools may share a verb.
    let is_choice = input.choices().is_some();
    for term in tags.filter(|tag| tag.is_skipped).filter_map(|tag| tag.terms.first()) {
        errors.at(term, "serde skips this variant, so no repair may write it: remove its `terms`");
    }
    for (index, &(term, variant)) in terms.iter().enumerate() {
        let mut rivals = terms[..index].iter().filter(|(_, other)| is_choice && *other != variant);
        if plain(term).is_empty() {
            errors.at(term, "this term is blank: write one, or remove it");
        } else if let Some((_, other)) = rivals.find(|(known, _)| plain(known) == plain(term)) {
            errors.at(term, format!("this is already a term of `{other}`: keep it on one variant"));
        }
    }
    for blocking in &input.blocking {
        if terms.is_empty() {
            errors.at(
                blocking,
                "there is nothing to block: give variants `#[plumb(terms = [\"…\"])]`",
            );
        } else if let Some((_, variant)) =
            terms.iter().find(|(term, _)| plain(term) == plain(blocking))
        {
            errors.at(
                blocking,
                format!("this is a term of `{variant}`: a blocking term is a longer name"),
            );
        }
    }
}

fn plain(words: &LitStr) -> String {
    words.value().to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
