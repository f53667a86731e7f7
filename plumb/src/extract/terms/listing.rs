//! Matches that are no mention, by the kind of term that they spell.

use std::ops::Range;

use crate::extract::identifier::is_name_in_identifier;
use crate::request::{Found, Lexicon};
use crate::text::{Kind, tokens};

/// How many bytes on each side of a code are searched for a small letter.
const CASE_REACH: usize = 40;

/// What a match needs to count as a mention, from least to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Listing {
    Plain,
    /// A word of grammar or a bare number, which must stand as a value: "scope: all".
    Common,
    /// A code in capitals that spells an everyday word, such as `IN`.
    NeedsCapitals,
}

impl Listing {
    pub(super) fn of(term: &str, lexicon: &Lexicon) -> Self {
        if is_in_capitals(term) && lexicon.is_everyday(term) {
            Self::NeedsCapitals
        } else if tokens(term).all(|token| token.kind == Kind::Number) || lexicon.is_grammar(term) {
            Self::Common
        } else {
            Self::Plain
        }
    }

    #[inline]
    pub(super) fn is_mention<V: PartialEq + 'static>(
        self,
        text: &str,
        span: &Range<usize>,
        found: &Found<'_, V>,
    ) -> bool {
        let is_value = || found.stands_as_value(span) || found.stands_alone(span);
        !is_name_in_identifier(text, span)
            && match self {
                Self::Plain => true,
                Self::Common => is_value(),
                Self::NeedsCapitals => {
                    is_in_capitals(&text[span.clone()])
                        && (has_small_letters_near(text, span) || is_value())
                }
            }
    }
}

fn is_in_capitals(word: &str) -> bool {
    word.starts_with(char::is_uppercase) && !word.contains(char::is_lowercase)
}

/// `IN` is taken for a code only if the text around it is not all in capitals too.
fn has_small_letters_near(text: &str, span: &Range<usize>) -> bool {
    let start = text.ceil_char_boundary(span.start.saturating_sub(CASE_REACH));
    text[start..text.floor_char_boundary(span.end + CASE_REACH)].contains(char::is_lowercase)
}
