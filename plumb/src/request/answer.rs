//! Whether the user said yes to what the assistant put to them.
//!
//! A yes is known by a table, and anything else is not a yes. So a sigh, a delay and a question
//! all fail with no rule for them.

use std::ops::Range;

use super::class::Class;
use super::lexicon::{ANSWERS, Lexicon, Table};
use super::passage::{Break, Passage, QUESTION_MARKS, Word};
use super::{Message, Request, Role};

/// A longer reply is no yes, since anything in it could take the yes back.
const MAX_BYTES: usize = 4096;
/// An offer is looked for in this much of the end of the assistant's message.
const MAX_OFFER_BYTES: usize = 512;
/// A longer reply says more than no.
const MAX_BARE_BYTES: usize = 160;

const YES: Class = Class::YES.union(Class::AGREES).union(Class::ASSENTS).union(Class::APPROVES);
const TAKES_BACK: Class = Class::NO.union(Class::HALTS).union(Class::RETRACTS).union(Class::AMENDS);
const EMPTY: Class = Class::FILLER.union(Class::COURTESY).union(Class::ARTICLE);

/// What a turn of the user's says to the assistant's message before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Answer {
    Yes,
    No,
    Neither,
    /// The turn is too long to be read to its end, where a no might stand.
    Unread,
}

impl Request<'_> {
    /// The indexes of the messages from the assistant's proposal to the user's yes, if the user's
    /// latest turn is a yes and the assistant has asked nothing since.
    pub(crate) fn agreement(&self) -> Option<Range<usize>> {
        let (messages, latest) = (self.messages(), self.latest_index()?);
        let proposal = self.proposal_before(latest)?;
        let mut later = messages[latest..].iter().filter(|it| it.role() == Role::Assistant);
        let is_agreed = !later.any(|message| asks(message.text())) && self.says_yes(latest);
        is_agreed.then_some(proposal..latest + 1)
    }

    /// Whether the user said yes to the assistant's message at `index`.
    pub(crate) fn is_agreed(&self, index: usize) -> bool {
        let is_users = |at: &usize| self.messages()[*at].role() == Role::User;
        let later = (index..self.messages().len()).skip_while(|at| !is_users(at));
        // Of several turns in a row, the last one is the answer.
        later.take_while(is_users).last().is_some_and(|turn| self.says_yes(turn))
    }

    /// Whether the user's turn at `turn` is a yes by the table, or echoes the offer before it.
    fn says_yes(&self, turn: usize) -> bool {
        let (message, table) = (&self.messages()[turn], Lexicon::STANDARD.table());
        let read = || {
            let said = self.messages()[..turn].iter().rev().find(|it| it.role() != Role::User);
            let offer = said.filter(|it| it.role() == Role::Assistant);
            let echoes = || offer.is_some_and(|it| echoes(message.text(), it.text(), table));
            (message.answer(table) == Answer::Yes || echoes())
                && !offer.is_some_and(|it| only_asks_for_more(it.text(), table))
        };
        message.mark.unwrap_or_else(|| *message.says_yes.get_or_init(read))
    }

    /// The index of the first message of what the assistant said before the user's turn at `turn`.
    fn proposal_before(&self, turn: usize) -> Option<usize> {
        let earlier = self.messages()[..turn].iter().enumerate().rev();
        let since_last_turn = earlier
            .skip_while(|(_, message)| message.role() == Role::User)
            .take_while(|(_, message)| message.role() != Role::User);
        let said = since_last_turn.filter(|(_, message)| message.role() == Role::Assistant);
        said.last().map(|(index, _)| index)
    }

    /// Whether the user's latest turn calls a halt and says nothing else. A bare no counts unless
    /// it answers a question about something else, such as "Anything else?".
    pub(crate) fn is_halted(&self, lexicon: &Lexicon) -> bool {
        let Some(latest) = self.latest_index().filter(|_| self.latest().len() <= MAX_BARE_BYTES)
        else {
            return false;
        };
        let passage = Passage::whole(self.latest(), lexicon.table());
        let words = passage.before();
        let says_more = |word: &Word| {
            let more = Class::YES | Class::VERB | Class::ASKING | Class::SWITCHING;
            word.is_content() || (word.is(more) && !word.is(Class::HALTS))
        };
        let asks_for_yes = |question: &Message<'_>| {
            let passage = read_end(question.text(), MAX_BARE_BYTES, lexicon.table());
            let sentence = passage.before().chunk_by(|_, next| !next.starts_sentence()).next_back();
            sentence.is_some_and(|sentence| has(sentence, YES))
        };
        let question = self.messages()[..latest].last().filter(|it| it.role() == Role::Assistant);
        !words.iter().any(says_more)
            && (has(words, Class::HALTS | Class::RETRACTS | Class::NEGATED_VERB)
                || (has(words, Class::REFUSING) && question.is_none_or(asks_for_yes)))
    }
}

impl Message<'_> {
    /// Whether this turn is one sentence that starts no new subject. The words of a turn that the
    /// caller has marked are not read.
    pub(crate) fn has_one_subject(&self) -> bool {
        self.mark.is_none() && {
            let passage = read(self.text(), Lexicon::STANDARD.table());
            let words = passage.before();
            before_new_subject(words).len() == words.len()
                && !words.iter().skip(1).any(Word::starts_sentence)
        }
    }

    pub(super) fn answer(&self, table: &Table) -> Answer {
        if let Some(is_yes) = self.mark {
            return if is_yes { Answer::Yes } else { Answer::No };
        }
        let text = self.text();
        let passage = read(&text[..text.floor_char_boundary(MAX_BYTES)], table);
        if text.len() <= MAX_BYTES && says_yes(&passage) {
            return Answer::Yes;
        }
        if (0..passage.mention).any(|at| is_no_at(&passage, at)) {
            Answer::No
        } else if text.len() > MAX_BYTES {
            Answer::Unread
        } else {
            Answer::Neither
        }
    }
}

fn read<'a>(text: &'a str, table: &Table) -> Passage<'a> {
    let mut passage = Passage::whole(text, table);
    passage.reclassify(&ANSWERS);
    passage
}

fn read_end<'a>(text: &'a str, bytes: usize, table: &Table) -> Passage<'a> {
    read(&text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..], table)
}

fn has_one_question(text: &str) -> bool {
    text.matches(QUESTION_MARKS).count() == 1
}

/// Whether the assistant's one question is "Anything else?", to which a yes agrees to nothing.
fn only_asks_for_more(message: &str, table: &Table) -> bool {
    has_one_question(message) && {
        let end = read_end(message, MAX_OFFER_BYTES, table);
        let is_more = |at: &usize| end.words[*at].is(Class::MORE) && end.is_question(*at);
        let question = (0..end.mention).rfind(is_more).map(|at| end.around(at, Break::Line));
        question.is_some_and(|question| !has(&end.words[question], YES | Class::OR))
    }
}

/// Whether `reply` takes up the verb of the one question in `proposal`, as "Send it over" does after
/// "Shall I send that?". The verb then counts as "fine" does.
fn echoes(reply: &str, proposal: &str, table: &Table) -> bool {
    if reply.len() > MAX_BYTES || !has_one_question(proposal) {
        return false;
    }
    let offer = read_end(proposal, MAX_OFFER_BYTES, table);
    let verb = offer.before().iter().rposition(|word| word.is(Class::OFFERS)).map(|at| at + 1);
    // A question with "or" or "which" in it has more than one answer.
    let is_only = |at: &usize| {
        let (words, sentence) = (offer.before(), offer.around(*at - 1, Break::Line));
        let is_open = |it: &Word| it.is(Class::OR | Class::QUESTION) && !it.is(Class::OFFERS);
        words.get(*at).is_some_and(|verb| !verb.is(Class::REFUSING | TAKES_BACK))
            && offer.is_question(*at)
            && !words[sentence.start..sentence.end.min(words.len())].iter().any(is_open)
    };
    let Some(verb) = verb.filter(is_only) else {
        return false;
    };
    let mut reply = read(reply, table);
    for word in reply.words.iter_mut().filter(|word| word.key == offer.words[verb].key) {
        word.class = Class::APPROVES;
    }
    says_yes(&reply)
}

fn says_yes(passage: &Passage<'_>) -> bool {
    let words = passage.before();
    let is_undoubted = |at: &usize| {
        let sentence = passage.around(*at, Break::Line);
        !has(&words[sentence.start..*at], Class::REFUSING | Class::DOUBTS | Class::AMENDS)
    };
    let yes = (0..words.len()).filter(|at| is_yes_at(passage, *at)).find(is_undoubted);
    let opens_with_no = |at: usize| opening(&words[..at]).is_some_and(|word| word.is(TAKES_BACK));
    yes.is_some_and(|at| !opens_with_no(at) && !turns_away(&words[at..]))
}

fn is_no_at(passage: &Passage<'_>, at: usize) -> bool {
    let (words, word) = (passage.before(), &passage.words[at]);
    let rest = &words[at + 1..passage.around(at, Break::Comma).end.min(words.len())];
    // "Without breakfast" refuses breakfast, and not what the assistant proposed.
    let has_own_object = word.is(Class::REFUSES_NARROW) && rest.iter().any(Word::is_content);
    // A question such as "no refund?" refuses nothing yet.
    word.is(Class::REFUSING | TAKES_BACK) && !has_own_object && !passage.is_question(at)
}

fn is_yes_at(passage: &Passage<'_>, at: usize) -> bool {
    let (words, word) = (passage.before(), &passage.words[at]);
    if !word.is(YES) {
        return false;
    }
    let clause = passage.around(at, Break::Comma);
    let is_plain = |word: &Word| is_empty(word) || word.is(YES);
    let opens_clause = words[clause.start..at].iter().all(is_plain);
    let rest = &words[at..clause.end.min(words.len())];
    let own = before_new_subject(rest);
    let stands = word.is(Class::AGREES | Class::YES)
        || (opens_clause && (word.is(Class::ASSENTS) || own.iter().all(is_plain)));
    stands && (!passage.is_question(at) || (opens_clause && own.len() < rest.len()))
}

/// Whether `words`, which start with a yes, go on to qualify it or to take it back. The further a
/// sentence is from the yes, the more plainly it must do so.
fn turns_away(words: &[Word]) -> bool {
    // "Make it" takes nothing back unless a new value follows.
    let opens_with = |words: &[Word], class| {
        let is_idle = |word: &Word| {
            word.is(Class::MAKING) && words.last().is_some_and(|it| it.is(Class::MAKING))
        };
        opening(words).is_some_and(|word| word.is(class) && !is_idle(word))
    };
    let mut sentences = words.chunk_by(|_, next| !next.starts_sentence());
    let own = sentences.next().unwrap_or_default();
    let turns = |clause: &[Word]| {
        opens_with(clause, TAKES_BACK | Class::REFUSING | Class::DOUBTS)
            || (has(clause, YES) && has(before_new_subject(clause), Class::DOUBTS))
    };
    let only_takes_back = |sentence: &[Word]| {
        let clause = sentence.chunk_by(|_, next| !next.starts_clause()).next().unwrap_or_default();
        has(clause, TAKES_BACK) && clause.iter().all(|word| word.is(TAKES_BACK) || is_empty(word))
    };
    let contrast = TAKES_BACK | Class::QUALIFIES | Class::NEGATED_VERB;
    let ends_in_contrast = |sentence: &[Word]| {
        let last = sentence.iter().rfind(|word| !is_empty(word));
        last.is_some_and(|word| word.is(Class::QUALIFIES)) && !has(sentence, Class::QUESTION)
    };
    has(before_new_subject(own), Class::QUALIFIES)
        || own.chunk_by(|_, next| !next.starts_clause()).any(turns)
        || sentences.next().is_some_and(|next| opens_with(next, contrast) || ends_in_contrast(next))
        || sentences.any(only_takes_back)
}

/// The words before the first "and" or word of a question.
fn before_new_subject(words: &[Word]) -> &[Word] {
    words.split(|word| word.is(Class::AND | Class::QUESTION)).next().unwrap_or_default()
}

/// The first word that is no filler, no yes and no start of a wish, as "can you" is.
fn opening(words: &[Word]) -> Option<&Word> {
    words.iter().find(|word| !is_empty(word) && !word.is(YES | Class::OPENING))
}

/// Whether the word adds nothing to a reply, as a courtesy or an emoji that no table has.
fn is_empty(word: &Word) -> bool {
    let is_sign = matches!(word.kind, crate::text::Kind::Symbol(_)) && word.class.is_empty();
    is_sign || (word.is(EMPTY) && !word.is(YES))
}

fn has(words: &[Word], class: Class) -> bool {
    words.iter().any(|word| word.is(class))
}

/// Whether the text has a question mark that is no part of a web address.
pub(crate) fn asks(text: &str) -> bool {
    let is_query = |rest: &str| rest.starts_with(|c: char| c.is_ascii_alphanumeric());
    text.split(QUESTION_MARKS).skip(1).any(|rest| !is_query(rest))
}
