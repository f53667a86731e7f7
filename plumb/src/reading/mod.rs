//! From the places where values are written to what the request asks for.
//!
//! 1. `found` takes an extractor's matches, and `join`s those that form a list.
//! 2. `reach`, `splitter` and `progress` gather the words around each into a `window`, with the
//!    `class`es that the `lexicon` gives them in the text's `language`, and `boundary` marks its
//!    clauses. `punctuation` and `dot` say where sentences end, and `narrow` copies full-width
//!    text to ASCII.
//! 3. `judge` drops what is no mention (`identifier`, `sense`), finds its `role` and the `shape`
//!    of its clause, and asks each of the `doubts` in turn.
//! 4. `conclusion` weighs the resulting `naming`s for one field.

mod boundary;
mod casing;
mod class;
mod clause;
mod code;
mod conclusion;
mod cues;
mod dot;
mod doubt;
mod doubts;
mod extractor;
mod found;
mod identifier;
mod join;
mod judge;
mod language;
mod lexicon;
mod listing;
mod naming;
mod narrow;
mod progress;
mod punctuation;
mod reach;
mod role;
mod sense;
mod shape;
mod splitter;
mod subject;
mod table;
mod theme;
mod window;
mod word;

pub(crate) use casing::Casing;
pub(crate) use conclusion::{Conclusion, conclude, wanted};
pub use cues::Cues;
pub(crate) use doubt::Doubt;
pub use extractor::{Extractor, Resolution};
pub use found::Found;
pub use lexicon::{Lexicon, WordKind};
pub(crate) use listing::Listing;
pub(crate) use naming::{Heard, MAX_HEARD, Naming};
pub(crate) use theme::Theme;

/// Appends to `heard` what `text` names. `roles` holds the cues of each field that shares the
/// extractor.
pub(crate) fn read<E: Extractor + ?Sized>(
    extractor: &E,
    text: &str,
    roles: &[Cues<'_>],
    heard: &mut Heard,
) {
    let mut found = Found::new(text, roles, extractor.lexicon(), extractor.table(), heard);
    extractor.extract(text, &mut found);
    found.finish();
}

fn resolve<E>(extractor: &E, text: &str) -> Resolution<E::Code>
where
    E: Extractor<Code: Clone> + ?Sized,
{
    let mut heard = Heard::new();
    read(extractor, text, &[Cues::NONE], &mut heard);
    match conclude(&heard, 0) {
        Conclusion::Nothing => Resolution::Unresolved,
        Conclusion::Doubtful(..) => Resolution::Ambiguous,
        Conclusion::One(naming) => naming
            .code(extractor.table())
            .cloned()
            .map_or(Resolution::Ambiguous, Resolution::Resolved),
    }
}
