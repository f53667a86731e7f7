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
            && (self.refuses() && !self.gives_reason(shape)
                || shape >= Shape::Wished && self.objects()
                || shape >= Shape::Named && self.complains()
                || shape >= Shape::Stated && self.wants_change())
    }

    /// Praise, a condition, a label, or a threat: "…or it won't arrive".
    fn is_harmless(&self) -> bool {
        is_praise(self.words)
            || self.has(CONDITION) && !self.is_contrast()
            || self.words[0].is(OR)
            || self.is_label()
            || self.refuses_the_rest()
            || self.waives()
    }

    /// "Not needed after: 30 June".
    fn is_label(&self) -> bool {
        let last = &self.words[self.words.len() - 1];
        let value = self.window.rest().iter().find(|word| word.start > last.start);
        self.words[0].link == Link::Line
            && value.is_some_and(|value| value.link == Link::Colon && self.window.is_number(value))
    }

    /// "It doesn't need wrapping".
    fn waives(&self) -> bool {
        matches!(lead(self.words), [it, not, need, _, ..]
            if it.is(REFERENCE) && not.is(NEGATION) && need.is(WISH))
            && !self.has(COMPLAINT | REJECTION | OTHER | ELSE | TO)
    }

    /// "I'm allergic to everything else".
    fn refuses_the_rest(&self) -> bool {
        matches!(self.words, [.., all, other] if all.is(ANY) && other.is(ELSE))
            && self.has(REFUSAL)
            && !self.has(BUT | HESITATION | WISH | REFERENCE)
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

    /// Whether it says why a firm request is made: "restart staging, it's not responding".
    fn gives_reason(&self, shape: Shape) -> bool {
        if shape > Shape::Wished || self.has(BUT | HESITATION | REJECTION) {
            return false;
        }
        let is_happening = |word: &Word| {
            word.is(VERB | PAST | REPORTING)
                && !word.is(AUXILIARY | WISH | LIKING | SOURCING | APPROVAL)
        };
        let has_it = self.words.iter().any(|word| word.is(REFERENCE) && word.is(OBJECT | BE));
        // "It" is the nearest thing: "refund $30 for the lamp, I don't need it".
        let has_nearer = shape == Shape::Action
            || shape == Shape::Ordered
                && self.between().chain(self.window.right()).any(|word| word.class == 0);
        let points_back = self.words[1..]
            .iter()
            .any(|word| word.is(REFERENCE) && (!word.is(OBJECT) || self.has(MODAL)));
        !self.has(SPEAKER) && !points_back && self.words.iter().any(is_happening)
            || has_it
                && has_nearer
                && (self.has(SPEAKER) || self.words[0].is(REFERENCE))
                && !self.is_order()
    }

    /// "…but I don't need breakfast".
    fn declines_extra(&self) -> bool {
        self.has(NEGATION)
            && self.has(WISH)
            && self.has(SPEAKER)
            && self.words.iter().all(|word| !word.is(DETERMINER) || word.is_indefinite())
            && self.has_own_noun()
            && !self.has(TO | REFERENCE | COMPLAINT | OTHER | ELSE | ANY | PAST)
    }

    /// "…but legal disagrees", and not "…but I need it by Friday".
    fn objects(&self) -> bool {
        let has_verb = !is_fragment(lead(self.words))
            || self.words.iter().any(|word| self.window.ends_in(word, "ed"));
        self.is_contrast()
            && (has_verb || self.has(REJECTION | COMPLAINT))
            && (!self.has(WISH) || self.has(AGAINST | OTHER | ELSE))
            && !self.declines_extra()
    }

    /// "Too slow", "it never works", "what else is there?"
    fn complains(&self) -> bool {
        let turns_down = |word: &Word| word.is(ELSE | REJECTION) && !word.is(BE);
        let hopes = matches!(self.words, [.., that, ok] if that.is(REFERENCE) && ok.is(APPROVAL));
        let is_remark = self.has(AGAINST) && self.has(REFERENCE) && !hopes
            || self.has(COMPLAINT) && self.words.len() <= 2
            || self.words.iter().any(turns_down);
        // "Send some other flavour".
        let wants_other = |pair: &[Word]| pair[0].is(ARTICLE) && pair[1].class == OTHER;
        is_remark && !self.is_order()
            || self.is_order() && self.words.windows(2).any(wants_other)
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
            is_alike(&pair[0])
                && pair[1].class == 0
                && self.window.may_be_name(&pair[1])
                && !is_same
        };
        // "They keep losing parcels".
        let keeps_on = |pair: &[Word]| pair[0].is(FINITE) && self.window.is_gerund(&pair[1]);
        self.words[0].is(BUT)
            || self.has(AGAINST | ELSE | OTHER | MOVING | LEAVING)
            || self.words.windows(2).any(|pair| is_rival(pair) || keeps_on(pair))
    }

    /// Whether it has nothing of its own to speak of, and so speaks of the mention.
    fn is_about_mention(&self) -> bool {
        // "Don't use it" is about the mention, and "don't save it" is not.
        let is_own_verb =
            |word: &Word| word.is(VERB | APPROVAL) && !word.is(TENSED | REFUSAL | WISH | SOURCING);
        let instructs = matches!(lead(self.words), [not, verb, ..] if not.is(AUXILIARY) && verb.is(VERB) && is_own_verb(verb));
        let is_about_speaker =
            self.all & (SUBJECT | REFERENCE) == SPEAKER && self.words.iter().any(is_own_verb);
        let is_purpose = matches!(self.words, [so, subject, ..] if so.is(JOINER) && so.is(FILLER) && subject.is(PRONOUN));
        // "She's not been well".
        let is_about_person = self.all & (PRONOUN | REFERENCE | WISH | LIKE | LIKING | REJECTION)
            == PRONOUN
            && self.words.iter().any(|word| word.is(PAST) && !word.is(NEGATION | AUXILIARY));
        !(instructs
            || is_about_person
            || is_about_speaker
            || is_purpose
            || self.has_own_noun()
            || self.window.is_other_value(self.words))
    }

    fn has_own_noun(&self) -> bool {
        // Another word used as a noun: "refunds aren't working", "no changes", "my wife".
        let has_noun = |pair: &[Word]| {
            let introduces =
                pair[0].is(NO | POSSESSIVE) || pair[0].is(ARTICLE) && !pair[0].is(REFERENCE);
            pair[0].is(VERB) && !pair[0].is(TENSED) && pair[1].is(TENSED)
                || introduces
                    && pair[1].is(VERB | ADDRESSING | LACKING | REPORTING)
                    && !pair[1].is(APPROVAL)
        };
        // "…, was not to our taste" goes on with the mention as its subject.
        let has_subject = !self.words[0].is(BE | PAST) || self.words[0].is(SUBJECT);
        self.words.iter().any(Word::is_content)
            || has_subject && self.words.windows(2).any(has_noun)
    }

    /// The words from the end of the mention's clause to this one.
    fn between(&self) -> impl Iterator<Item = &Word> {
        self.window.rest().iter().take_while(|word| word.start < self.words[0].start)
    }

    /// Whether it starts with "but", soon after the mention, and is no further order.
    fn is_contrast(&self) -> bool {
        self.words[0].is(BUT)
            && !self.is_order()
            && self.between().filter(|word| word.is_content()).count() < 2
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
