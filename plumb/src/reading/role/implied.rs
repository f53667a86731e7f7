//! Roles that "from" and "to" imply, though no cue is written.

use super::Roles;
use super::search::Cue;
use crate::reading::Cues;
use crate::reading::class::*;
use crate::reading::clause::without_determiners;
use crate::reading::window::Window;

pub(super) fn roles(window: &Window<'_>, cues: &[Cue], roles: &[Cues<'_>]) -> Option<Roles> {
    let with_cue = |class: Class| {
        let has_class = |cue: &str| window.table.phrase(cue).class & class != 0;
        roles.iter().position(|cues| cues.iter().any(has_class)).map(|role| 1 << role)
    };
    let previous = without_determiners(window.left()).last().map_or(0, |word| word.class);
    // What a lone field's cue points away from is for no field.
    let opposed = |class| with_cue(class).filter(|_| roles.len() == 1).map(|_| 0);
    if previous & TO != 0 {
        // "Towards" and "bound for" do for "to".
        with_cue(TO).or_else(|| opposed(FROM))
    } else if previous & FROM != 0 {
        opposed(TO).filter(|_| with_cue(FROM).is_none())
    } else if roles.iter().any(|cues| cues.is_empty()) {
        None
    } else {
        let end = range_end(window, cues, previous & PREPOSITION != 0)?;
        with_cue(FROM).filter(|start| end.roles & start == 0)
    }
}

/// The cue that ends a range which the mention starts: "Oslo to Bergen", "on Monday until Friday".
fn range_end<'a>(window: &Window<'_>, cues: &'a [Cue], is_placed: bool) -> Option<&'a Cue> {
    let mut right = window.right().iter().skip_while(|word| word.is(FILLER));
    let (link, next) = (right.next()?, right.next()?);
    let is_range = match link.is(TO) {
        true => window.may_be_name(next) && !is_placed,
        false => link.is(PREPOSITION) && !link.is(FROM | PLACE | FOR | OF),
    };
    cues.iter().find(|cue| is_range && cue.span == link.span())
}
