//! The parts that a word can play, as the bits of one set.

/// A set of the constants in this module. It is empty for a word that the lexicon does not know.
pub(super) type Class = u64;

macro_rules! classes {
    ($($(#[$doc:meta])* $name:ident)*) => {
        #[allow(non_camel_case_types, clippy::upper_case_acronyms)]
        enum Bit { $($name),* }

        $($(#[$doc])* pub(super) const $name: Class = 1 << Bit::$name as u32;)*

        /// The class that a section of a word table names.
        pub(super) fn named(name: &str) -> Option<Class> {
            let all = [$((stringify!($name), $name)),*];
            all.into_iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, class)| class)
        }
    };
}

classes! {
    ARTICLE
    POSSESSIVE
    /// I, we
    SPEAKER
    /// Any other pronoun that can be a subject.
    PRONOUN
    /// me, us, them
    OBJECT
    /// Points back at something: it, that, there.
    REFERENCE
    PREPOSITION
    TO
    FROM
    /// A "from" that leaves: off, out of.
    OFF
    OF
    /// in, at, near
    PLACE
    FOR
    AS
    LIKE
    BE
    AUXILIARY
    MODAL
    /// Another verb that follows a subject: keeps, costs.
    FINITE
    PAST
    /// what, how
    ASKING
    RELATIVE
    AND
    OR
    BUT
    /// Starts a clause: so, because.
    JOINER
    /// Says nothing about a choice.
    FILLER
    /// An action, which can start a command.
    VERB
    /// A verb's -ed form.
    PARTICIPLE
    /// A verb's -ing form.
    GERUND
    /// A noun that follows a value without changing it: plan, region.
    NOUN
    /// A noun for people, whom a value describes: "the Mumbai team".
    PARTY
    /// A noun that gives the word before it its everyday sense: "a basic question".
    TOPIC
    /// An everyday word with no other part to play.
    ORDINARY
    /// A phrase whose words name no value.
    IDIOM
    /// Comes before a person's name.
    ADDRESSING
    /// Comes before a title or a label: named, called.
    NAMING
    WISH
    LIKING
    APPROVAL
    NEGATION
    /// A negation that can be a whole answer.
    NO
    /// A negation that reaches only the next noun.
    WITHOUT
    /// Follows what is absent: "gluten-free".
    LACKING
    EXCLUSION
    /// Makes a "but" exclude: anywhere, every.
    ANY
    REJECTION
    COMPLAINT
    LEAVING
    MOVING
    /// Moving from one choice to another: switch, upgrade.
    SWITCHING
    /// Taking from a source: play, buy.
    SOURCING
    COMPARISON
    /// Follows what is only a model: "Rust-style".
    LIKENESS
    CONDITION
    HEDGE
    MAYBE
    RETRACTION
    /// Retracts when it stands alone: wait, sorry.
    HESITATION
    /// Turns to something else: instead, otherwise.
    ELSE
    /// Leaves the choice open: another, cheaper.
    OTHER
    /// Speaks of how things are or were: currently, last time.
    FORMER
    REPORTING
    /// Asks about a value: why, explain.
    INQUIRY
}

pub(super) const DETERMINER: Class = ARTICLE | POSSESSIVE;
pub(super) const SUBJECT: Class = SPEAKER | PRONOUN;
/// A verb that has a subject.
pub(super) const TENSED: Class = BE | AUXILIARY | MODAL | FINITE | PAST;
pub(super) const CONJUNCTION: Class = AND | OR | BUT | JOINER;
/// Words that hold a sentence together.
pub(super) const GRAMMAR: Class =
    DETERMINER | SUBJECT | OBJECT | PREPOSITION | BE | AUXILIARY | MODAL | ASKING | CONJUNCTION;
/// Words that say no.
pub(super) const REFUSAL: Class = NEGATION | EXCLUSION | REJECTION;
pub(super) const AGAINST: Class = REFUSAL | COMPLAINT;
