//! Whether a refusing word governs a mention, in the manner of `NegEx`: each such word has a
//! direction, and reaches to the end of its clause or to a word that ends its scope.

use std::ops::Range;

use super::class::Class;
use super::lexicon::{Lexicon, Table};
use super::passage::{Break, Passage, Word, Words, ends_sentence};
use crate::text::{self, Key, Kind, Token};

/// How many bytes are read before a mention, after it, and above a list for its heading.
const BYTES_BEFORE: usize = 160;
const BYTES_AFTER: usize = 48;
const BYTES_ABOVE: usize = 1024;
/// How many words may lie between the two parts of a refusal: "any European region but".
const WORDS_BETWEEN: usize = 3;

/// The part of `text` that can bear on the mention at `span`.
#[inline]
pub(super) fn reach(text: &str, span: &Range<usize>, table: &Table) -> Range<usize> {
    let end_before = text[..span.start].trim_end().len();
    let limit = text.ceil_char_boundary(end_before.saturating_sub(BYTES_BEFORE));
    let mut dots =
        memchr::memrchr_iter(b'.', &text.as_bytes()[limit..end_before]).map(|at| limit + at);
    let start = match dots.find(|dot| ends_sentence(text, *dot, dot + 1, table)) {
        Some(dot) => dot + 1,
        None if limit == 0 => 0,
        // The limit may lie inside a word.
        None => text[limit..end_before].find(' ').map_or(limit, |space| limit + space),
    };
    let start_after = text.len() - text[span.end..].trim_start().len();
    let limit = text.ceil_char_boundary(start_after + BYTES_AFTER);
    let rest_of_word = text[limit..].bytes().take(BYTES_AFTER).take_while(u8::is_ascii_alphabetic);
    start..limit + rest_of_word.count()
}

/// Whether the words around `span` of `text` refuse what is written there.
pub(super) fn is_refused_in(text: &str, span: &Range<usize>, table: &Table) -> bool {
    let reach = reach(text, span, table);
    may_be_refused(text, &reach, span, table)
        && is_refused(&Passage::new(text, reach, span.clone(), table))
}

/// Whether a negation or a retraction governs what is written at `span`. A comparison or a change,
/// as in "move it from A to B", does not count.
pub(crate) fn is_negated(text: &str, span: &Range<usize>) -> bool {
    let table = Lexicon::STANDARD.table();
    let reach = reach(text, span, table);
    if !may_be_refused(text, &reach, span, table) {
        return false;
    }
    let mut passage = Passage::new(text, reach, span.clone(), table);
    for word in &mut passage.words {
        word.class -= Class::SWITCHING | Class::REFUSES_NARROW | Class::REFUSES_BACK_NARROW;
    }
    is_refused(&passage)
}

/// A quick test, which most turns fail, of whether [`is_negated`] can hold anywhere in `text`.
pub(crate) fn may_negate(text: &str) -> bool {
    let table = Lexicon::STANDARD.table();
    has_alert(Words::new(text, 0..text.len(), Break::Stop, table), table, |_, _| Class::MAY_REFUSE)
}

/// A quick test, which most mentions fail, of whether [`is_refused`] needs asking.
fn may_be_refused(text: &str, reach: &Range<usize>, span: &Range<usize>, table: &Table) -> bool {
    let before = Words::new(text, reach.start..span.start, Break::Stop, table);
    // Past the mention's clause, only the opening words of the next can take it back.
    let mut words_past = None;
    let after = Words::new(text, span.end..reach.end, Break::Joined, table);
    has_alert(before, table, |_, _| Class::MAY_REFUSE)
        || has_alert(after, table, |word, after| {
            let Some(count) = words_past.or((after >= Break::Comma).then_some(0)) else {
                return Class::MAY_REFUSE;
            };
            // A quotation mark may be left out of the passage, so symbols are not counted.
            words_past = Some(count + usize::from(!matches!(word.kind, Kind::Symbol(_))));
            if count < WORDS_BETWEEN { Class::RETRACTS | Class::NO } else { Class::empty() }
        })
}

/// Whether a phrase may start at some word that is of the classes that `matter` there. It stops at
/// the first word where none does.
#[inline]
fn has_alert(
    words: Words<'_>,
    table: &Table,
    mut matter: impl FnMut(Token, Break) -> Class,
) -> bool {
    let mut last: Option<(Key, Class)> = None;
    for (word, after) in words {
        if last.is_some_and(|(last, classes)| table.may_open(last.then(word.key), classes)) {
            return true;
        }
        let classes = matter(word, after);
        if classes.is_empty() || table.may_open(word.key, classes) {
            return !classes.is_empty();
        }
        last = Some((word.key, classes));
    }
    false
}

pub(super) fn is_refused(passage: &Passage<'_>) -> bool {
    is_refused_from_before(passage) || is_refused_from_after(passage) || is_taken_back(passage)
}

fn is_refused_from_before(passage: &Passage<'_>) -> bool {
    let words = &passage.words;
    if is_doubly_negated(passage) {
        return false;
    }
    // While only names lie between, the mention may be an item of a refused list.
    let mut is_in_list = true;
    let mut has_conjunction = passage
        .after()
        .first()
        .is_some_and(|next| next.is(Class::AND | Class::OR) && next.after <= Break::Comma);
    let (mut has_left_phrase, mut has_bound) = (false, false);
    for at in (0..passage.mention).rev() {
        let (word, next) = (&words[at], &words[at + 1]);
        match next.after {
            Break::Joined | Break::Space => {}
            Break::Comma if is_in_list && has_conjunction && !word.is(Class::NO) => {}
            Break::Comma => return follows_aside(&words[..=at]),
            Break::Colon if is_in_list => {}
            // A line that ends in such a word was wrapped.
            Break::Line if word.is(Class::PREPOSITION | Class::ARTICLE | Class::NEGATED_VERB) => {}
            _ => return false,
        }
        let follows = |class| last_in_clause(&words[..=at], WORDS_BETWEEN + 2, class);
        // In "no I'd like Oslo" it answers the turn before.
        let is_answer = word.is(Class::NO) && next.is(Class::ASKING | Class::CLAUSAL);
        // In "nothing over $250 in Oslo" the negation belongs to the bound.
        has_bound |= word.is(Class::BOUNDS)
            && words[at + 1..passage.mention].iter().take(2).any(|it| it.kind == Kind::Number);
        if (word.is(Class::REFUSES) && !is_answer && !has_bound)
            || (word.is(Class::REFUSES_NARROW) && !has_left_phrase)
            || (word.is(Class::BUT) && !has_left_phrase && follows(Class::ANY))
            || (word.is(Class::FROM) && is_in_list && follows(Class::SWITCHING) && goes_on(passage))
        {
            return true;
        }
        if word.is(Class::ENDS_SCOPE) || (word.is(Class::AND) && !is_in_list) {
            return false;
        }
        // "Without backups in Oslo" refuses backups, and "without going to Oslo" refuses Oslo.
        has_left_phrase |= next.is(Class::PREPOSITION)
            && word.is_content()
            && !["ing", "ING"].iter().any(|ending| passage.written(word).ends_with(ending));
        has_conjunction |= word.is(Class::AND | Class::OR);
        is_in_list &= word.is_content() || word.is(Class::AND | Class::OR | Class::ARTICLE);
    }
    false
}

/// "Nothing over $250" sets a bound, and "I won't go without breakfast" asks for breakfast.
fn is_doubly_negated(passage: &Passage<'_>) -> bool {
    let clause =
        &passage.words[passage.around(passage.mention, Break::Comma).start..passage.mention];
    let lead = clause.iter().rev().skip_while(|word| word.is(Class::ARTICLE));
    let mut lead = lead.take_while(|word| !word.is(Class::ENDS_SCOPE | Class::AND)).peekable();
    // The mention of an amount starts with its hedge.
    let written = passage.written(&passage.words[passage.mention]);
    let hedge = written.split_once(|c: char| !c.is_alphabetic() && c != ' ').unwrap_or_default().0;
    let is_bound = Lexicon::STANDARD.table().english_class(hedge).contains(Class::BOUNDS);
    (is_bound || lead.next_if(|word| word.is(Class::WITHOUT)).is_some())
        && lead.any(|word| word.is(Class::REFUSES))
}

/// Whether `words` end with an aside that interrupts a negated verb.
fn follows_aside(words: &[Word]) -> bool {
    let start = words.iter().rposition(Word::starts_clause).unwrap_or(0);
    words[start].after == Break::Comma && words[start - 1].is(Class::NEGATED_VERB)
}

/// Whether one of the last `count` words is of `class`, with no clause starting after it.
fn last_in_clause(words: &[Word], count: usize, class: Class) -> bool {
    let start = words.iter().rposition(Word::starts_clause).unwrap_or(0);
    words[start..].iter().rev().take(count).any(|word| word.is(class))
}

/// Whether "to" follows, without which "move the stock from Oslo" only says where it is.
fn goes_on(passage: &Passage<'_>) -> bool {
    passage.after().iter().take(WORDS_BETWEEN).any(|word| word.is(Class::TO))
}

fn is_refused_from_after(passage: &Passage<'_>) -> bool {
    let after = passage.after();
    if after
        .first()
        .is_some_and(|next| next.after == Break::Joined && next.is(Class::REFUSING_SUFFIX))
    {
        return true;
    }
    // A form's "child seat no".
    if passage.around(passage.mention, Break::Comma).end == passage.mention + 2
        && after[0].is(Class::NO)
    {
        return true;
    }
    // In "the printer in Oslo is not working" the subject is the printer.
    let leader = passage.before().iter().rfind(|word| !word.is(Class::ARTICLE));
    let mut may_be_subject = !leader.is_some_and(|word| word.is(Class::PREPOSITION));
    let clause = after.iter().take_while(|word| !word.starts_clause());
    for (distance, word) in clause.enumerate() {
        may_be_subject &= distance <= WORDS_BETWEEN;
        if word.is(Class::REFUSES_BACK) || (word.is(Class::REFUSES_BACK_NARROW) && may_be_subject) {
            return true;
        }
        if word.is(Class::ENDS_SCOPE | Class::AND) {
            break;
        }
        may_be_subject &= !word.is(Class::PREPOSITION | Class::CLAUSAL | Class::OWNER);
    }
    false
}

/// Whether a retraction follows in this clause or opens the next, or the next is a bare "no".
fn is_taken_back(passage: &Passage<'_>) -> bool {
    let words = &passage.words;
    let end = passage.around(passage.mention, Break::Comma).end;
    if retracts(&words[passage.mention..end]) {
        return true;
    }
    if end == words.len() {
        return false;
    }
    let next = &words[passage.around(end, Break::Comma)];
    next.iter().take(WORDS_BETWEEN).any(|word| word.is(Class::RETRACTS))
        || next.iter().all(|word| word.is(Class::NO))
}

/// Whether `words` take something back. After "is" or a preposition, "change of plan" is only a noun.
fn retracts(words: &[Word]) -> bool {
    let is_noun = |at: usize| {
        let leader = words[..at].iter().rfind(|word| !word.is(Class::ARTICLE));
        !words[at].starts_clause()
            && (leader.is_some_and(|word| word.is(Class::PREPOSITION))
                || words[..at].last().is_some_and(|word| word.is(Class::CLAUSAL | Class::RETRACTS)))
    };
    (0..words.len()).any(|at| words[at].is(Class::RETRACTS) && !is_noun(at))
}

/// Whether the mention starts a line of a list whose heading refuses: "Do not use:".
#[inline]
pub(super) fn is_under_refusing_heading(text: &str, span: &Range<usize>, table: &Table) -> bool {
    let is_line_end = |c| matches!(c, '\n'..='\r' | '\u{85}' | '\u{2028}');
    let is_letter = |c| matches!(text::class(c), text::Class::Letter | text::Class::Unspaced);
    let above = &text[text.ceil_char_boundary(span.start.saturating_sub(BYTES_ABOVE))..span.start];
    let bullet = above.trim_end_matches(|c: char| !is_letter(c) && !is_line_end(c));
    if !bullet.ends_with(is_line_end) {
        return false;
    }
    let is_heading = |line: &str| line.ends_with([':', '：']) || line.starts_with('#');
    let is_prose = |line: &str| line.contains(':') || line.ends_with(['.', '?', '!']);
    let mut lines = bullet.rsplit(is_line_end).map(|line| line.trim().trim_end_matches('*'));
    let heading = lines.find(|line| is_heading(line) || is_prose(line));
    heading.filter(|line| is_heading(line)).is_some_and(|line| {
        let heading = Passage::whole(line, table);
        last_in_clause(heading.before(), usize::MAX, Class::REFUSING)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_test_lets_every_refusal_through() {
        const PIECES: [&str; 16] = [
            "",
            " no",
            " wait",
            ",",
            ".",
            "\"",
            " is",
            " not",
            " I mean",
            " oh well",
            "-free",
            " scratch that",
            " thanks",
            "\n",
            " nicht",
            " any but",
        ];
        let table = Lexicon::STANDARD.table();
        let mut refusals = 0;
        for choice in 0..PIECES.len().pow(4) {
            let [a, b, c, d] = [0, 4, 8, 12].map(|shift| PIECES[choice >> shift & 15]);
            let (text, span) = (format!("use{a}Oslo{b}{c}{d}"), 3 + a.len()..7 + a.len());
            let whole = Passage::new(&text, reach(&text, &span, table), span.clone(), table);
            assert_eq!(is_refused_in(&text, &span, table), is_refused(&whole), "{text:?}");
            refusals += usize::from(is_refused(&whole));
        }
        assert!(refusals > 0);
    }
}
