//! An item of a list shares the doubt of what heads the list.

use crate::reading::Doubt;
use crate::reading::class::*;
use crate::reading::clause::is_fragment;
use crate::reading::language;
use crate::reading::progress::Limit;
use crate::reading::splitter::Splitter;
use crate::reading::window::Window;
use crate::reading::word::{Link, MAX_WORDS, Word, Words, classes};
use crate::text;

/// How many bytes above an item its heading is looked for.
const REACH: usize = 1024;
/// How many bytes at the end of a heading are read.
const LONG_HEADING: usize = 160;
/// A line no longer than this can be an item without a bullet.
const SHORT_LINE: usize = 32;

pub(super) fn inherited(window: &Window<'_>) -> Option<Doubt> {
    if !is_fragment(window.left()) {
        return None;
    }
    doubt_of(head_in_sentence(window)).or_else(|| doubt_of(heading(window)))
}

fn doubt_of(head: Class) -> Option<Doubt> {
    let doubts = [
        (REFUSAL | WITHOUT, Doubt::Negated),
        (COMPLAINT, Doubt::Rejected),
        (LEAVING, Doubt::Leaving),
        (COMPARISON, Doubt::Compared),
        (HEDGE | ELSE, Doubt::Alternative),
        (FORMER | PAST, Doubt::Background),
    ];
    doubts.into_iter().find(|(class, _)| head & class != 0).map(|(_, doubt)| doubt)
}

/// The classes of a label ("to avoid: Oslo"), or of the clause that a list runs on from ("skip
/// Bergen, Tromsø and Oslo").
fn head_in_sentence(window: &Window<'_>) -> Class {
    let is_item = classes(window.right()) & (WISH | APPROVAL | TENSED) == 0
        && window.left().first().is_none_or(|first| !first.is(BUT | JOINER | PREPOSITION));
    let mut link = window.opening();
    for clause in window.earlier() {
        let all = classes(clause);
        if link == Link::Colon {
            let is_please = |clause: &[Word]| classes(clause) & WISH != 0 && clause.len() == 1;
            let is_asked_for =
                classes(window.right()) & WISH != 0 || window.later().next().is_some_and(is_please);
            return if is_asked_for && all & SUBJECT != 0 { 0 } else { all };
        }
        if !is_item || clause[0].link == Link::Colon && all & NO != 0 {
            break;
        }
        let marker =
            clause.iter().rposition(|word| word.is(REFUSAL | WITHOUT | LEAVING | COMPARISON));
        if let Some(marker) = marker {
            let item = &clause[marker + 1..];
            let reach = if clause[marker].is(NO | WITHOUT) { 1 } else { 4 };
            let runs_on =
                (1..=reach).contains(&item.len()) && item.last().is_some_and(Word::is_content);
            // "Leaving Fresno, CA on Monday" does not leave Monday.
            let is_apart = clause[marker].is(LEAVING) && classes(window.left()) & PREPOSITION != 0;
            return if runs_on && !is_apart { clause[marker].class } else { 0 };
        }
        if clause.len() > 3 || !is_fragment(clause) {
            break;
        }
        link = clause[0].link;
    }
    0
}

/// The classes of the line that heads the list, if the mention's line is an item of one.
fn heading(window: &Window<'_>) -> Class {
    let text = window.text;
    let start = window.before().first().unwrap_or(window.mention()).start;
    let above = &text[text.ceil_char_boundary(start.saturating_sub(REACH))..start];
    let is_marker = |c: char| !is_line_break(c) && !text::is_alphabetic(c);
    let lines = above.trim_end_matches(is_marker);
    if !lines.ends_with(is_line_break) {
        return 0;
    }
    let is_bulleted = is_bullet(&text[start - above.len() + lines.len()..]);

    let mut lines = lines.rsplit(is_line_break).map(str::trim).filter(|line| !line.is_empty());
    let is_head = |line: &&str| line.trim_end_matches(['*', '_']).ends_with([':', '：']);
    let is_item = |line: &str| if is_bulleted { is_bullet(line) } else { line.len() <= SHORT_LINE };
    let head = lines.find(|line| is_head(line) || !is_item(line));
    let Some(head) = head.filter(|line| is_bulleted || is_head(line)) else { return 0 };

    let mut words = Words::new();
    let mut splitter = Splitter::new(head, window.table, &mut words);
    splitter.split(
        head.ceil_char_boundary(head.len().saturating_sub(LONG_HEADING))..head.len(),
        Limit::words(MAX_WORDS - 1),
    );
    splitter.finish();
    words.pop();
    language::settle(head, &mut words, window.table);
    let sentence = words.iter().rposition(|word| word.link >= Link::Stop).unwrap_or_default();
    classes(&words[sentence..])
}

fn is_line_break(c: char) -> bool {
    text::class(c) == text::Class::LineBreak
}

fn is_bullet(line: &str) -> bool {
    let line = line.trim_start_matches([' ', '\t']);
    let unnumbered = line.trim_start_matches(|c: char| c.is_ascii_digit());
    if unnumbered.len() < line.len() {
        return unnumbered.starts_with(['.', ')']);
    }
    line.starts_with(['-', '*', '+', '•', '–', '·', '・']) && !line.starts_with("**")
}
