//! Whether a field that differs from the one value named may be repaired, and on what ground.

use super::{Check, CorrectWhen, Quote};
use crate::engine::field::{Holds, Needle};
use crate::extract::verbatim::{self, Sought};
use crate::report::Value;
use crate::request::{Extractor, Form, Owner, Reader, Reading, Resolution, Role};

/// Why a field that differs is left as it is.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Caution {
    OnlyNamed,
    /// The value is plainly put, but in a conversation, where it may answer some other question.
    InConversation,
    /// A date or a time, which the model may have worked out from the one that is named.
    WorkedOut,
    EarlierTurn,
    Choice,
    OtherField,
    Unconfirmed,
    /// The conversation has the field's own value too.
    Conflict,
}

impl Caution {
    pub(super) fn wording(self) -> &'static str {
        match self {
            Self::OnlyNamed => {
                "differs from a value that the request names but does not plainly ask for"
            }
            Self::InConversation => "differs from a value that the user's latest turn names",
            Self::WorkedOut => "differs from the date or the time that the request names",
            Self::EarlierTurn => "differs from what an earlier turn names",
            Self::Choice => "is none of the values that the request's words can stand for",
            Self::OtherField => {
                "differs from what the request names, which may be meant for another field"
            }
            Self::Unconfirmed => {
                "differs from what the request names, but the model's quote does not confirm it"
            }
            Self::Conflict => "the request names another value, but has this one in it too",
        }
    }
}

impl<E: Extractor + ?Sized> Check<'_, '_, E> {
    /// The wording of the ground on which the mention at `index` replaces `value`.
    pub(super) fn ground<L: Holds<E::Code>>(
        &self,
        (reading, reader): (&mut Reading, &Reader<'_, E>),
        index: usize,
        value: Option<&L>,
    ) -> Result<&'static str, Caution> {
        let mention = reading.mention(index);
        let (Some(code), text) = (reader.code(mention), reader.text(mention)) else {
            return Err(Caution::OnlyNamed);
        };
        let holds = |code: &E::Code| value.is_some_and(|value| value.holds(code));
        let shown = value.map(L::show);
        let written = mention.span.clone().and_then(|span| text.get(span));
        let slip = || {
            let slips = self.extractor.slips(written?, reader.request);
            let slip =
                slips.into_iter().find_map(|(slip, wording)| holds(&slip).then_some(wording));
            slip.or_else(|| value?.garbles(code))
        };
        let holds_term = || {
            shown.as_ref().is_some_and(|shown| asks_for(reader, shown.as_str(), code))
                && !self.extractor.codes().iter().any(holds)
        };
        let (form, request, is_closure) = (mention.form, reader.request, mention.span.is_none());
        let is_confirmed = self.quote.is_some_and(|quote| quote.confirms(reader, text, code));
        let is_plain = form != Form::Moment && reading.is_asked(reader, index);
        let ground = match (form, self.quote) {
            (Form::Choice, _) => return Err(Caution::Choice),
            _ if mention.owner == Owner::Unknown || self.is_contested => {
                return Err(Caution::OtherField);
            }
            (Form::Relative, _) => return Err(Caution::OnlyNamed),
            (_, Some(Quote::Required(_))) if !is_confirmed => return Err(Caution::Unconfirmed),
            (Form::Asked | Form::Name, _) if is_confirmed && !request.has_moved_on() => {
                "the model's quote confirms what the request names"
            }
            _ if is_plain && (is_closure || !request.is_conversation()) => {
                "the request plainly asks for it"
            }
            _ if let Some(slip) = slip() => slip,
            _ if holds_term() => "held the request's term in place of its code",
            _ if self.options.correct_when == CorrectWhen::Named && form != Form::Approximate => {
                "it is the only value that the request names"
            }
            (Form::Moment, _) => return Err(Caution::WorkedOut),
            _ if is_plain => return Err(Caution::InConversation),
            _ => return Err(Caution::OnlyNamed),
        };
        // The field's own value, written in the request, forbids a repair unless it is a part of
        // the mention. A closure gives no span, so it is asked again with that value taken out.
        let mut spellings: Vec<_> = shown.iter().flat_map(spellings).collect();
        spellings.retain(|it| !is_closure || asks_for(reader, &without(text, it), code));
        if reading.was_ever_named(reader, holds)
            || spellings.iter().any(|it| is_written_apart(reading, reader, it))
        {
            return Err(Caution::Conflict);
        }
        Ok(ground)
    }
}

/// Whether `text`, read by itself, asks for `code`.
pub(super) fn asks_for<E: Extractor + ?Sized>(
    reader: &Reader<'_, E>,
    text: &str,
    code: &E::Code,
) -> bool {
    let request = reader.request.with_text(text);
    Reading::new(&request).resolve(&reader.of(&request), |asked| asked == code)
        == Resolution::Resolved(true)
}

/// Whether the user wrote the field's value outside any mention and did not refuse it, or it has
/// come up since their latest turn, where the model may have learnt something.
fn is_written_apart<E: Extractor + ?Sized>(
    reading: &Reading,
    reader: &Reader<'_, E>,
    value: &str,
) -> bool {
    let latest = reader.request.latest_index().unwrap_or_default();
    reader.request.messages().iter().enumerate().any(|(index, message)| {
        let text = message.text();
        let places = || verbatim::occurrences(text, Sought::Text(value));
        match message.role() {
            Role::User => {
                places().any(|span| !reading.covers(index, &span) && !reader.refuses(text, span))
            }
            Role::Assistant | Role::Tool if index > latest => {
                let request = reader.request.with_text(text);
                places().next().is_some() || Needle(Sought::Text(value)).is_moment_in(&request)
            }
            _ => false,
        }
    })
}

/// The text with a gap wherever `value` is written.
fn without(text: &str, value: &str) -> String {
    let (mut rest, mut end) = (String::new(), 0);
    for place in verbatim::occurrences(text, Sought::Text(value)) {
        rest.push_str(text.get(end..place.start).unwrap_or_default());
        rest.push('…');
        end = place.end.max(end);
    }
    rest + &text[end..]
}

/// The ways in which a user may write a value, which for an enum or a newtype is known only by its
/// `Debug` form: `EuNorth1` is `eu-north-1` too, and `Sku("a-1")` is `a-1`.
fn spellings(value: &Value) -> Vec<String> {
    let shown = value.as_str();
    if let Value::Composite(_) = value {
        let inner = shown.split_once('(').and_then(|(_, inner)| inner.strip_suffix(')'));
        return inner.map(|inner| inner.trim_matches('"').to_owned()).into_iter().collect();
    }
    // A `Url` prints a final slash that people seldom type.
    let mut spellings = vec![shown.strip_suffix('/').unwrap_or(shown).to_owned()];
    if shown.starts_with(char::is_uppercase) && shown.chars().all(char::is_alphanumeric) {
        let starts_word = |(before, c): (char, char)| {
            c.is_uppercase() && !before.is_uppercase() || c.is_numeric() && !before.is_numeric()
        };
        spellings.extend(['-', '_', ' '].map(|separator| {
            let pairs = shown.chars().zip(shown.chars().skip(1));
            let rest = pairs.flat_map(|pair| {
                starts_word(pair).then_some(separator).into_iter().chain([pair.1])
            });
            shown.chars().take(1).chain(rest).collect()
        }));
        spellings.dedup();
    }
    spellings
}
