//! Which field a mention is for, when fields have words that introduce them.

mod attachment;
mod implied;
mod search;

use search::Cue;

use super::Cues;
use super::class::*;
use super::window::Window;

/// A set of roles, one bit each.
pub(super) type Roles = u64;

/// What any field's cue would otherwise be read as: "leaving to Oslo" does not leave Oslo.
const MOVEMENT: Class = FROM | LEAVING | MOVING;
/// What a field's own cue would otherwise be read as.
const DOUBTS: Class =
    MOVEMENT | REFUSAL | WITHOUT | COMPARISON | FORMER | HEDGE | ELSE | NAMING | ADDRESSING;

pub(super) enum Introduced {
    No,
    /// For no role at all, if it is introduced by the opposite of the only field's cue.
    For(Roles),
    /// By different fields' cues, before and after.
    Twice,
}

/// Finds the cue that introduces the window's mention, and stops cues from casting doubt.
/// A cue before `floor` belongs to an earlier mention.
pub(super) fn introduce(
    window: &mut Window<'_>,
    roles: &[Cues<'_>],
    floor: usize,
    is_bare: bool,
) -> Introduced {
    let span = window.mention().span();
    let cues = search::around(window, roles);
    let is_within =
        |cue: &&Cue| span.start <= cue.span.start && cue.span.end <= span.end && cue.span != span;
    let is_before = |cue: &&Cue| floor <= cue.span.start && cue.span.end <= span.start;

    let leading =
        cues.iter().filter(is_before).filter(|cue| attachment::leads(window, cue, is_bare));
    let leading = leading.max_by_key(|cue| (cue.span.end, cue.span.len()));
    let trailing = cues
        .iter()
        .find(|cue| cue.span.start >= span.end)
        .filter(|cue| attachment::trails(window, cue));
    let owners = match (cues.iter().find(is_within), leading, trailing) {
        (None, Some(one), Some(other)) if one.roles != other.roles => return Introduced::Twice,
        (Some(cue), ..) | (_, Some(cue), _) | (.., Some(cue)) => Some(cue.roles),
        _ if is_bare => None,
        _ => implied::roles(window, &cues, roles),
    };
    let Some(owners) = owners else { return Introduced::No };

    for cue in &cues {
        // The "to" of "similar to" leaves the comparison standing.
        let ends_phrase = window
            .before()
            .iter()
            .any(|word| word.start < cue.span.start && cue.span.start < word.span().end);
        let is_own = cue.roles & owners != 0 && !ends_phrase;
        window.clear(cue.span.clone(), if is_own { DOUBTS } else { MOVEMENT });
    }
    Introduced::For(owners)
}
