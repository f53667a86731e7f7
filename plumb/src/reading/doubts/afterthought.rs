//! A later clause that counts against a mention: "Oslo? No thanks", "I'd love Oslo, but we can't".
//!
//! The weaker the shape of the mention's clause, the more counts against it.

use crate::reading::class::*;
use crate::reading::clause::{is_command, is_fragment, is_praise, lead, without_determiners};
use crate::reading::shape::Shape;
use crate::reading::window::Window;
use crate::reading::word::{Link, Word, classes};
use crate::text::same_word;

pub(super) fn counts_against(window: &Window<'_>, shape: Shape) -> bool {
    if shape < Shape::Stated && !window.holds(AGAINST | BUT | ELSE) {
        return false;
    }
    window.later().any(|words| Later { window, words, all: classes(words) }.counts_against(shape))
}

/// A clause after the mention's.
struct Later<'a> {
    window: &'a Window<'a>,
    words: &'a [Word],
    all: Class,
}

impl Later<'_> {
    fn counts_against(&self, shape: Shape) -> bool {
        !self.is_harmless()
            && (self.refuses()
                || shape >= Shape::Wished && self.objects()
                || shape >= Shape::Named && self.complains()
                || shape >= Shape::Stated && self.wants_change())
    }

    /// Praise, a condition, or a threat: "…or it won't arrive".
    fn is_harmless(&self) -> bool {
        is_praise(self.words) || self.has(CONDITION) && !self.is_contrast() || self.words[0].is(OR)
    }

    /// "No, we can't", "Oslo: not for this team".
    fn refuses(&self) -> bool {
        let first = &self.words[0];
        let is_next = first.start == self.window.rest()[0].start;
        let is_verdict = is_next
            && first.link == Link::Colon
            && first.is(AGAINST)
            && !first.is(NO | VERB | AUXILIARY);
        // "They've never lost anything" is no refusal.
        let is_mild =
            self.has(NEGATION) && self.has(COMPLAINT | ANY | PAST) && !self.has(HESITATION);
        is_verdict || self.has(NEGATION | REJECTION) && !is_mild && self.is_about_mention()
    }

    /// "…but legal disagrees", and not "…but I need it by Friday".
    fn objects(&self) -> bool {
        let has_verb = !is_fragment(lead(self.words))
            || self.words.iter().any(|word| self.window.ends_in(word, "ed"));
        self.is_contrast()
            && (has_verb || self.has(REJECTION | COMPLAINT))
            && (!self.has(WISH) || self.has(AGAINST | OTHER | ELSE))
    }

    /// "Too slow", "it never works", "what else is there?"
    fn complains(&self) -> bool {
        let turns_down = |word: &Word| word.is(ELSE | REJECTION) && !word.is(BE);
        let is_remark = self.has(AGAINST) && self.has(REFERENCE)
            || self.has(COMPLAINT) && self.words.len() <= 2
            || self.words.iter().any(turns_down);
        is_remark && !self.is_order()
            || self.has(AGAINST) && (self.is_contrast() || self.is_about_mention())
    }

    /// "We're in Oslo. Move us", or "Host it in Bergen" where Bergen is no term.
    fn wants_change(&self) -> bool {
        let own =
            without_determiners(self.window.left()).last().filter(|word| word.is(PREPOSITION));
        let is_alike = |word: &Word| word.is(TO) || own.is_some_and(|own| own.key == word.key);
        let is_rival = |pair: &[Word]| {
            let is_same = same_word(
                self.window.written(&pair[1]),
                self.window.written(self.window.mention()),
            );
            is_alike(&pair[0]) && pair[1].class == 0 && self.window.is_name(&pair[1]) && !is_same
        };
        self.words[0].is(BUT)
            || self.has(AGAINST | ELSE | OTHER | MOVING | LEAVING)
            || self.words.windows(2).any(is_rival)
    }

    /// Whether it has nothing of its own to speak of, and so speaks of the mention.
    fn is_about_mention(&self) -> bool {
        // "Don't use it" is about the mention, and "don't save it" is not.
        let is_own_verb =
            |word: &Word| word.is(VERB | APPROVAL) && !word.is(TENSED | REFUSAL | WISH | SOURCING);
        let instructs = matches!(lead(self.words), [not, verb, ..] if not.is(AUXILIARY) && verb.is(VERB) && is_own_verb(verb));
        let is_about_speaker =
            self.all & (SUBJECT | REFERENCE) == SPEAKER && self.words.iter().any(is_own_verb);
        // A verb used as a noun: "refunds aren't working", "no changes".
        let has_noun = |pair: &[Word]| {
            pair[0].is(VERB) && !pair[0].is(TENSED) && pair[1].is(TENSED)
                || pair[0].is(NO) && pair[1].is(VERB)
        };
        let is_purpose = matches!(self.words, [so, subject, ..] if so.is(JOINER) && so.is(FILLER) && subject.is(PRONOUN));
        !(instructs
            || is_about_speaker
            || is_purpose
            || self.words.iter().any(Word::is_content)
            || self.words.windows(2).any(has_noun)
            || self.window.is_other_value(self.words))
    }

    /// Whether it starts with "but", soon after the mention, and is no further order.
    fn is_contrast(&self) -> bool {
        let between = self.window.rest().iter().take_while(|word| word.start < self.words[0].start);
        self.words[0].is(BUT)
            && !self.is_order()
            && between.filter(|word| word.is_content()).count() < 2
    }

    fn is_order(&self) -> bool {
        let body = lead(self.words);
        let orders = |word: &Word| word.is(WISH | WITHOUT | NEGATION) && !word.is(SUBJECT | MODAL);
        is_command(body) || body.first().is_some_and(orders)
    }

    fn has(&self, class: Class) -> bool {
        self.all & class != 0
    }
}
