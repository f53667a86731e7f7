//! Finds the newest message that holds a value.

use std::any::Any;
use std::ops::Range;
use std::ptr::fn_addr_eq;

use memchr::memmem::Finder;

use super::amounts::SoughtAmount;
use super::corpus::{Corpora, Corpus, Holders};
use super::letters::LONG_DASH;
use super::plain::Plain;
use super::refusal::LongTurns;
use super::spelling::{Case, compare_case, is_tidy, starts, starts_in_any_case};
use super::{Canonical, Presence, Sought, parsed};
use crate::extract::identifier::is_whole_value;
use crate::request::{Message, Request, Role, Roles};
use crate::text::is_blank;

/// The work after which a pass gives up, which takes up to two seconds. A unit is one byte compared,
/// or sixteen bytes searched.
const MAX_WORK: usize = 1 << 29;
/// The work of starting on a message, or of looking at the two ends of a match.
const STEP: usize = 48;
/// The work of reading the numbers around a match.
pub(super) const AMOUNT_STEP: usize = 512;
/// Messages up to this size are searched in any case without being copied.
pub(super) const SMALL: usize = 4096;
/// A path with more parts than this is not tried as a directory and a file.
const MAX_SPLITS: usize = 32;

/// The messages that a search is in.
pub(crate) struct Scope<'a> {
    pub(crate) messages: Range<usize>,
    pub(crate) roles: Roles,
    /// Whether the message at an index counts. It is asked only of those that seem to hold the value.
    pub(crate) counts: &'a dyn Fn(usize) -> bool,
}

/// How the messages hold a value, with the index of the newest that holds it so.
pub(crate) type Hit = (Presence, usize);

const NO_HIT: Hit = (Presence::Absent, 0);

/// The look-ups of one pass. Every call on one `Search` must pass the same request.
#[derive(Debug, Default)]
pub(crate) struct Search {
    work: usize,
    /// For a request that has none of its own.
    corpora: Option<Box<Corpora>>,
    parsed: Vec<(Canonical, Role, Holders)>,
    pub(super) long_turns: LongTurns,
}

impl<'a> Scope<'a> {
    pub(crate) fn all_of(request: &Request<'_>, roles: &[Role]) -> Self {
        Self { messages: 0..request.messages().len(), roles: Roles::of(roles), counts: &|_| true }
    }

    pub(crate) fn has(&self, index: usize) -> bool {
        self.messages.contains(&index) && (self.counts)(index)
    }
}

impl Search {
    pub(crate) fn find(
        &mut self,
        request: &Request<'_>,
        scope: &Scope<'_>,
        sought: Sought<'_>,
    ) -> Hit {
        let hit = self.find_whole(request, scope, sought);
        match sought {
            Sought::Text(path) | Sought::Path(path) if hit.0 == Presence::Absent => {
                self.find_joined_path(request, scope, path)
            }
            _ => hit,
        }
    }

    /// Counts work that was done for a look-up elsewhere, and returns whether more is allowed.
    pub(crate) fn charge(&mut self, work: usize) -> bool {
        self.work += work;
        self.work <= MAX_WORK
    }

    fn find_whole(&mut self, request: &Request<'_>, scope: &Scope<'_>, sought: Sought<'_>) -> Hit {
        let amount = sought.amount();
        let value = match (&amount, sought) {
            (Some(amount), _) => &amount.digits,
            (None, Sought::Text(text) | Sought::Path(text) | Sought::Parsed(text, _)) => text,
            (None, _) => "",
        };
        let trimmed = value.trim_matches(is_blank);
        if trimmed.is_empty() {
            return NO_HIT;
        }
        let case = if let Sought::Path(_) = sought { Case::Exact } else { Case::ByShape };
        // An index costs about as much as reading the messages this often.
        let has_read_often = self.work > 8 * request.bytes + 128 * STEP;
        if trimmed == value && !(has_read_often && is_tidy(value)) {
            let hit = self.find_as_typed(request, scope, (value, case), amount.as_ref());
            if hit != NO_HIT {
                return hit;
            }
        }

        if !has_read_often
            && let Some(hit) = self.find_in_newest(request, scope, sought, amount.as_ref())
        {
            return hit;
        }

        let Self { work, corpora, parsed, .. } = self;
        let shared =
            request.whole.and_then(|(all, cache)| Some((all, (cache as &dyn Any).downcast_ref()?)));
        let (messages, corpora): (&[Message<'_>], &Corpora) =
            shared.unwrap_or_else(|| (request.messages(), &**corpora.get_or_insert_default()));
        let roles = [Role::User, Role::Assistant, Role::System, Role::Tool];
        let hits = roles.into_iter().filter(|role| scope.roles.contains(*role)).map(|role| {
            let corpus = corpora.of(messages, role);
            let mut hit = match &amount {
                Some(amount) => {
                    let holders = corpus.amount(amount.value).iter().rev();
                    let holders = holders.filter(|(_, forms)| forms & amount.forms != 0);
                    newest(holders.map(|(index, _)| *index), scope, work)
                }
                None => find_spelt(corpus, scope, (value, case), has_read_often, work),
            };
            if hit.0 == Presence::Written {
                return hit;
            }
            let respelt = match sought {
                Sought::Parsed(_, canonical) => {
                    values_of(parsed, corpus, (canonical, role)).of(value)
                }
                Sought::Text(_) if let Some(joined) = as_joined(value) => {
                    corpus.joined().of(&joined)
                }
                _ => &[],
            };
            hit = hit.max(newest(respelt.iter().rev().copied(), scope, work));
            hit
        });
        hits.max().unwrap_or(NO_HIT)
    }

    /// Settles a look-up by the newest few messages if it can, which spares reading all the others.
    fn find_in_newest(
        &mut self,
        request: &Request<'_>,
        scope: &Scope<'_>,
        sought: Sought<'_>,
        amount: Option<&SoughtAmount>,
    ) -> Option<Hit> {
        let (messages, mut bytes) = (request.messages(), 0);
        let newest = scope.messages.clone().rev().take_while(|index| {
            bytes += STEP + messages[*index].text().len();
            bytes <= SMALL
        });
        let newest = newest.last()?..scope.messages.end;
        self.charge(bytes.min(SMALL));
        if let Some(amount) = amount {
            let found = newest.clone().rev().find(|index| {
                let message = &messages[*index];
                scope.roles.contains(message.role())
                    && amount.is_in(message.values())
                    && scope.has(*index)
            });
            if let Some(index) = found {
                return Some((Presence::Written, index));
            }
        }
        if newest != scope.messages || newest.start == 0 {
            return None;
        }
        let part = Request::conversation(messages[newest.clone()].iter().map(Message::from));
        let counts = |index| scope.has(newest.start + index);
        let inside = Scope { messages: 0..newest.len(), roles: scope.roles, counts: &counts };
        let (presence, index) = Self::default().find_whole(&part, &inside, sought);
        Some(match presence {
            Presence::Absent => NO_HIT,
            _ => (presence, newest.start + index),
        })
    }

    /// Looks in the messages as they are, newest first. A miss settles nothing.
    fn find_as_typed(
        &mut self,
        request: &Request<'_>,
        scope: &Scope<'_>,
        (value, case): (&str, Case),
        amount: Option<&SoughtAmount>,
    ) -> Hit {
        let finder = Finder::new(value);
        let has_letters = value.is_ascii() && value.bytes().any(|byte| byte.is_ascii_alphabetic());
        // Past this many, reading every number once costs less than reading those around each match.
        let mut readings_left = 32 + request.bytes / 1024;
        for index in scope.messages.clone().rev() {
            let message = &request.messages()[index];
            let is_searched = scope.roles.contains(message.role());
            if !self.charge(if is_searched { STEP + message.text().len() / 16 } else { 1 }) {
                return (Presence::Unsearched, index);
            }
            let in_any_case =
                has_letters && message.role() == Role::User && message.text().len() <= SMALL;
            // A result is parsed only if its JSON has the value somewhere.
            let may_hold = || in_any_case || finder.find(message.text().as_bytes()).is_some();
            if !(is_searched && may_hold() && (scope.counts)(index)) {
                continue;
            }
            let text = message.values();
            let exact = starts(&finder, text).take(if in_any_case { 0 } else { usize::MAX });
            let loose = starts_in_any_case(value, if in_any_case { text } else { "" });
            for start in exact.chain(loose) {
                if !self.charge(value.len() + if amount.is_some() { AMOUNT_STEP } else { STEP }) {
                    return (Presence::Unsearched, index);
                }
                let span = start..start + value.len();
                let is_written = match amount {
                    Some(amount) if amount.is_among_digits(text, start) => false,
                    Some(_) if readings_left == 0 => return NO_HIT,
                    Some(amount) => {
                        readings_left -= 1;
                        amount.is_at(text, start)
                    }
                    None => {
                        compare_case(&text[span.clone()], value, case) == Presence::Written
                            && is_whole_value(text, &span)
                    }
                };
                if is_written {
                    return (Presence::Written, index);
                }
            }
        }
        NO_HIT
    }

    /// An absolute path is written if a directory is, and the rest of it is as a relative path.
    fn find_joined_path(&mut self, request: &Request<'_>, scope: &Scope<'_>, path: &str) -> Hit {
        let is_absolute = path.starts_with(['/', '~']) || path.get(1..3) == Some(":\\");
        if !is_absolute || path.contains("..") {
            return NO_HIT;
        }
        for (at, _) in path.match_indices(['/', '\\']).filter(|(at, _)| *at > 1).take(MAX_SPLITS) {
            let (directory, relative) = (&path[..at], &path[at + 1..]);
            let mut find = |part: &str| {
                let hit = self.find_whole(request, scope, Sought::Path(part));
                Some(hit).filter(|hit| hit.0 == Presence::Written)
            };
            // A bare word is no path, or "the logs in /data" would hold `/data/logs`.
            if relative.contains(['/', '\\', '.'])
                && let Some(first) = find(directory).or_else(|| find(&path[..=at]))
                && let Some(second) = find(relative).or_else(|| find(&format!(".{}", &path[at..])))
            {
                return first.max(second);
            }
        }
        NO_HIT
    }
}

/// The first of the messages at `indexes`, which are newest first, that is in scope.
fn newest(mut indexes: impl Iterator<Item = usize>, scope: &Scope<'_>, work: &mut usize) -> Hit {
    let found = indexes.find(|index| {
        *work += 1;
        *work > MAX_WORK || scope.has(*index)
    });
    let presence = if *work > MAX_WORK { Presence::Unsearched } else { Presence::Written };
    found.map_or(NO_HIT, |index| (presence, index))
}

/// Looks for text in the normalised copy of a corpus.
fn find_spelt(
    corpus: Corpus<'_>,
    scope: &Scope<'_>,
    (value, case): (&str, Case),
    uses_index: bool,
    work: &mut usize,
) -> Hit {
    let (plain, owners) = corpus.plain();
    let (wanted, is_tidy) =
        (Plain::new([value.trim_matches(is_blank)].into_iter()), is_tidy(value));
    let (text, needle) = (&plain.caseless, &wanted.caseless);
    let finder = Finder::new(needle);
    let candidates = uses_index.then(|| corpus.index().candidates(needle)).flatten();
    *work += if candidates.is_some() { STEP } else { text.len() / 16 };
    let searched = starts(&finder, if candidates.is_some() { "" } else { text });

    let mut best = NO_HIT;
    for start in candidates.into_iter().flatten().chain(searched) {
        *work += needle.len() + STEP;
        if *work > MAX_WORK {
            return (Presence::Unsearched, 0);
        }
        let span = start..start + needle.len();
        let index = owners[plain.ends.partition_point(|end| *end < start)];
        let is_there = text.as_bytes()[start..].starts_with(needle.as_bytes());
        if is_there
            && best < (Presence::Written, index)
            && is_whole_value(&plain.cased, &span)
            && scope.has(index)
        {
            let presence = match is_tidy {
                true => {
                    compare_case(&plain.cased[span].replace(LONG_DASH, "-"), &wanted.cased, case)
                }
                false => Presence::OtherCharacters,
            };
            best = best.max((presence, index));
            if !is_tidy || (presence == Presence::Written && owners.last() == Some(&index)) {
                break;
            }
        }
    }
    best
}

/// The value as a grouped number is kept, if it could be one that was joined.
fn as_joined(value: &str) -> Option<String> {
    let rest = value.strip_prefix('+').unwrap_or(value);
    let is_plain = rest.bytes().all(|byte| byte.is_ascii_alphanumeric());
    (is_plain && rest.contains(|c: char| c.is_ascii_digit())).then(|| value.to_ascii_uppercase())
}

fn values_of<'a>(
    known: &'a mut Vec<(Canonical, Role, Holders)>,
    corpus: Corpus<'_>,
    (canonical, role): (Canonical, Role),
) -> &'a Holders {
    let index = known.iter().position(|it| fn_addr_eq(it.0, canonical) && it.1 == role);
    let index = index.unwrap_or_else(|| {
        known.push((canonical, role, parsed::values(corpus.texts(), canonical)));
        known.len() - 1
    });
    &known[index].2
}
