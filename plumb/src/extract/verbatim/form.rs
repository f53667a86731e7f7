//! Values that look alike: `ORD-123` and `ORD-77`, two email addresses, or two sums of money.

use std::ops::Range;

use super::Sought;
use super::amounts::{MONEY, amounts, form};

/// The places where `text` has a value of the same form as `sought`, but another one. A value with
/// no digit and no `@` has no form.
pub(crate) fn others_of_form(text: &str, sought: Sought<'_>) -> Vec<Range<usize>> {
    if let (Sought::Money(_), Some(own)) = (sought, sought.amount()) {
        let sums = amounts(text).filter(|(value, span)| form(text, *value, span) & MONEY != 0);
        return sums.filter(|(value, _)| *value != own.value).map(|(_, span)| span).collect();
    }
    let value = sought.text();
    let Some(own) = sole_token(&value) else { return Vec::new() };
    let others = tokens(text).filter(|(_, it)| is_alike(own, it) && !it.eq_ignore_ascii_case(own));
    others.map(|(start, token)| start..start + token.len()).collect()
}

/// The one run of `value` that could be an id or an address, which gives the value its form.
pub(super) fn sole_token(value: &str) -> Option<&str> {
    let mut tokens = tokens(value).map(|(_, token)| token);
    tokens.next().filter(|_| tokens.next().is_none())
}

/// The runs that could be an id or an address, each with where it starts.
pub(super) fn tokens(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let runs = text.split(|c: char| !c.is_ascii_alphanumeric() && !"-_@.+".contains(c));
    let tokens = runs.map(|run| run.trim_matches(|c: char| !c.is_ascii_alphanumeric()));
    let tokens = tokens.filter(|token| token.bytes().any(|it| it.is_ascii_digit() || it == b'@'));
    tokens.map(|token| (token.as_ptr().addr() - text.as_ptr().addr(), token))
}

fn is_alike(one: &str, other: &str) -> bool {
    if one.contains('@') || other.contains('@') {
        return one.contains('@') && other.contains('@');
    }
    let is_joint = |c: char| !c.is_ascii_alphanumeric();
    // Bare digits say what they are only by their count.
    let has_name = one.contains(|c: char| c.is_ascii_alphabetic());
    let is_like = |(one, other): (&str, &str)| match (shape(one), shape(other)) {
        (Shape::Digits, Shape::Digits) => has_name || one.len() == other.len(),
        (Shape::Letters, Shape::Letters) => one.eq_ignore_ascii_case(other),
        (Shape::Serial(one_name), Shape::Serial(other_name)) => {
            one_name.eq_ignore_ascii_case(other_name)
                || (one_name.len(), one.len()) == (other_name.len(), other.len())
        }
        (Shape::Code, Shape::Code) => one.len() == other.len(),
        _ => false,
    };
    one.matches(is_joint).eq(other.matches(is_joint))
        && one.split(is_joint).zip(other.split(is_joint)).all(is_like)
}

/// What one part of an id is made of.
enum Shape<'a> {
    Digits,
    Letters,
    /// Letters and then digits, as in `ABC123`.
    Serial(&'a str),
    /// Any other mixture, as in `4WQ150`.
    Code,
}

fn shape(part: &str) -> Shape<'_> {
    match part.trim_end_matches(|c: char| c.is_ascii_digit()) {
        "" => Shape::Digits,
        start if start.contains(|c: char| c.is_ascii_digit()) => Shape::Code,
        name if name == part => Shape::Letters,
        name => Shape::Serial(name),
    }
}
