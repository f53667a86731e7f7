//! Mentions that form a list.

use std::ops::Range;

use super::class::*;

use super::table::Table;
use crate::text::{Gap, Kind, tokens_in};

/// How two neighbours in a list are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Join {
    And,
    Or,
}

/// How the text between two matches joins them, if it does nothing else.
pub(super) fn join(
    text: &str,
    first: Range<usize>,
    second: Range<usize>,
    table: &Table,
) -> Option<Join> {
    const LONGEST: usize = 16;
    let gap = first.end..second.start;
    if gap.start > gap.end || text[gap.clone()].chars().nth(LONGEST).is_some() {
        return None;
    }
    if matches!(&text[gap.clone()], " " | "\u{3000}") {
        // "Show movies" and "the Big Game show" are no lists.
        let (first, second) = (&text[first], &text[second]);
        let is_verb = first.len() <= 3 * LONGEST && table.phrase(first).class & VERB != 0;
        let is_alike =
            first.starts_with(char::is_uppercase) == second.starts_with(char::is_uppercase);
        return (is_alike && !is_verb).then_some(Join::And);
    }
    let (mut join, mut is_new_line) = (Join::And, false);
    for token in tokens_in(text, gap) {
        is_new_line |= token.gap >= Gap::Line;
        match token.kind {
            Kind::Symbol('/') => join = Join::Or,
            Kind::Symbol(',' | '&' | '+' | '-' | '*' | '•' | '(' | '"' | '\'' | '`') => {}
            Kind::Symbol('.' | ')') | Kind::Number if is_new_line => {}
            Kind::Word => match table.get(token.key).class {
                class if class & OR != 0 && class & NEGATION == 0 => join = Join::Or,
                class if class & AND != 0 => {}
                _ => return None,
            },
            _ => return None,
        }
    }
    Some(join)
}
