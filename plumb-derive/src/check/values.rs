//! The values that options take.

use quote::{ToTokens, format_ident};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::{Expr, Ident, Member, Token};

use super::rule::Scope;
use crate::errors::{self, Errors};
use crate::model::{Bound, Data, Origin, Severity, Sibling, member_name};
use crate::syntax::{self, Entry};

/// A string names a field of the context, and anything else is Rust.
pub fn data(expr: &Expr, scope: &Scope<'_>, errors: &mut Errors) -> Option<Data> {
    let Some(string) = syntax::as_string(expr) else { return Some(Data::Expr(expr.clone())) };
    let text = string.value();
    let members = string.parse_with(Punctuated::<Member, Token![.]>::parse_separated_nonempty);
    let problem = match members {
        _ if text.contains(|c: char| c.is_ascii_digit()) && text.parse::<f64>().is_ok() => {
            format!("a string names a field of the context: for a number, write `{text}`")
        }
        Err(_) => {
            "a string names a field of the context, as in \"limits.max_gb\", and this is none: \
            write other data as Rust, as in `[\"a\", \"b\"]`"
                .to_owned()
        }
        Ok(_) if !scope.has_context && !scope.context_is_lost => format!(
            "\"{text}\" names a field of the context, and this type has none: \
            add `#[plumb(context = …)]` to the type"
        ),
        Ok(members) => return Some(Data::Context(string.clone(), members.into_iter().collect())),
    };
    errors.at(string, problem);
    None
}

pub fn bound(entry: &Entry, scope: &Scope<'_>, errors: &mut Errors) -> Option<Bound> {
    let expr = entry.expr("100", errors)?;
    syntax::as_number(expr)
        .map(Bound::Literal)
        .or_else(|| data(expr, scope, errors).map(Bound::Data))
}

/// Parses the pattern as the regex crate will.
#[cfg(feature = "regex")]
pub fn regex(pattern: &syn::LitStr, errors: &mut Errors) {
    let (problem, span) = match regex_syntax::parse(&pattern.value()) {
        Ok(_) => return,
        Err(regex_syntax::Error::Parse(error)) => (error.kind().to_string(), *error.span()),
        Err(regex_syntax::Error::Translate(error)) => (error.kind().to_string(), *error.span()),
        Err(other) => return errors.at(pattern, format!("this pattern is invalid: {other}")),
    };
    let place = pattern.value()[..span.start.offset].chars().count() + 1;
    errors.at(pattern, format!("this pattern is invalid at character {place}: {problem}"));
}

/// Literals too close for this to tell apart are left to the runtime, which is exact.
pub fn is_above(low: &str, high: &str) -> bool {
    match (low.parse::<i128>(), high.parse::<i128>()) {
        (Ok(low), Ok(high)) => low > high,
        _ => matches!((low.parse::<f64>(), high.parse::<f64>()), (Ok(low), Ok(high)) if low > high),
    }
}

/// The value of `severity` or of an `on_…` option. `Some(None)` is `"silent"`.
pub fn outcome(entry: &Entry, errors: &mut Errors) -> Option<Option<Severity>> {
    let (option, string) = (entry.key.to_string(), entry.string(errors)?);
    let allowed: &[&str] = match option.as_str() {
        "on_mismatch" | "on_missing" => &["correct", "flag", "block"],
        "on_unresolved" => &["silent", "flag", "block"],
        _ => &["flag", "block"],
    };
    let written = string.value();
    let is_allowed = allowed.contains(&written.as_str());
    let reason = match written.as_str() {
        "correct" if is_allowed => return Some(Some(Severity::Correct)),
        "silent" if is_allowed => return Some(None),
        "flag" => return Some(Some(Severity::Flag)),
        "block" => return Some(Some(Severity::Block)),
        "correct" => ", since there is no certain value to write",
        "silent" => ", since that would hide a problem that was found",
        _ => "",
    };
    let meant = errors::closest(&written, allowed.iter().copied());
    let choices = meant.as_ref().map_or(allowed, std::slice::from_ref);
    let choices = errors::alternatives(choices.iter().map(|choice| format!("\"{choice}\"")));
    errors.at(string, format!("`{option}` cannot be \"{written}\"{reason}: write {choices}"));
    None
}

/// The value of `from`.
pub fn origins(entry: Option<&Entry>, errors: &mut Errors) -> Vec<Origin> {
    const ROLES: [&str; 4] = ["user", "tool", "assistant", "system"];
    let Some(entry) = entry else {
        return vec![Origin { role: format_ident!("User"), tool: None }];
    };
    let strings = entry.strings(errors);
    if strings.as_ref().is_some_and(Vec::is_empty) {
        errors.at(&entry.key, "`from` needs a role, as in `[\"user\", \"tool\"]`");
    }
    let origin = |string: &syn::LitStr| {
        let written = string.value();
        if let Some(tool) = written.strip_prefix("tool:").map(str::trim).filter(|it| !it.is_empty())
        {
            return Some(Origin { role: format_ident!("Tool"), tool: Some(tool.to_owned()) });
        }
        if ROLES.contains(&written.as_str()) {
            let role = format_ident!("{}{}", written[..1].to_uppercase(), written[1..]);
            return Some(Origin { role, tool: None });
        }
        let choices = ROLES.into_iter().chain(["tool:<name>"]).map(|role| format!("\"{role}\""));
        errors.at(
            string,
            format!("\"{written}\" is no role: write {}", errors::alternatives(choices)),
        );
        None
    };
    strings.into_iter().flatten().filter_map(origin).collect()
}

/// The value of `once = [a, b]`.
pub fn siblings(entry: &Entry, scope: &Scope<'_>, errors: &mut Errors) -> Vec<Sibling> {
    match entry.expr("[a_field]", errors) {
        Some(Expr::Array(list)) if !list.elems.is_empty() => {
            let named = |expr| named_sibling(&entry.key, expr, scope, errors);
            return list.elems.iter().filter_map(named).collect();
        }
        Some(other) => {
            let problem = "`once` takes a list of fields: write `once = [a_field]`, or just `once`";
            errors.at(other, problem);
        }
        None => {}
    }
    Vec::new()
}

pub fn sibling(entry: &Entry, scope: &Scope<'_>, errors: &mut Errors) -> Option<Sibling> {
    named_sibling(&entry.key, entry.expr("sibling_field", errors)?, scope, errors)
}

fn named_sibling(
    key: &Ident,
    expr: &Expr,
    scope: &Scope<'_>,
    errors: &mut Errors,
) -> Option<Sibling> {
    if let Some(string) = syntax::as_string(expr) {
        let name = if key == "once" { format!("[{}]", string.value()) } else { string.value() };
        errors.at(expr, format!("a sibling field is named without quotes: write `{key} = {name}`"));
        return None;
    }
    let written = expr.to_token_stream().to_string();
    let written = written.trim_start_matches("r#");
    let names: Vec<_> = scope.siblings.iter().map(member_name).collect();
    let index = names.iter().position(|name| name == written);
    let others = names.iter().enumerate().filter(|(index, _)| Some(*index) != scope.own);
    let others: Vec<_> = others.map(|(_, name)| name.as_str()).collect();
    let problem = match (index, errors::closest(written, others.iter().copied())) {
        (Some(index), _) if Some(index) != scope.own => {
            return Some(Sibling { index, span: expr.span() });
        }
        (Some(_), _) => format!("`{key}` names this field itself: name a sibling"),
        (None, Some(meant)) => format!("no sibling field `{written}`: did you mean `{meant}`?"),
        (None, None) if others.is_empty() => format!("no sibling field `{written}`: add one"),
        (None, None) => {
            format!("no sibling field `{written}`: write {}", errors::alternatives(others))
        }
    };
    errors.at(expr, problem);
    None
}
