//! From what a turn names to what it asks of one field.

use super::{Doubt, Naming};

/// What one turn asks of a field that holds one value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Conclusion<'a> {
    Nothing,
    One(&'a Naming),
    /// With the naming that raised the doubt.
    Doubtful(Doubt, &'a Naming),
}

/// Concludes for the field whose cues are at index `role`.
#[inline]
pub(crate) fn conclude(heard: &[Naming], role: usize) -> Conclusion<'_> {
    match heard {
        [] => Conclusion::Nothing,
        [only] if only.doubt.is_none() && only.is_for(role) => Conclusion::One(only),
        _ => match wanted(heard, role).map(|mut all| (all.next(), all.next())) {
            Ok((None, _)) => Conclusion::Nothing,
            Ok((Some(only), None)) => Conclusion::One(&heard[only]),
            Ok((_, Some(rival))) => Conclusion::Doubtful(Doubt::Several, &heard[rival]),
            Err((doubt, naming)) => Conclusion::Doubtful(doubt, naming),
        },
    }
}

/// The set that one turn asks of a list, as indexes into `heard` with no code twice, or the doubt
/// that leaves the set unsettled.
pub(crate) fn wanted(
    heard: &[Naming],
    role: usize,
) -> Result<impl Iterator<Item = usize> + Clone, (Doubt, &Naming)> {
    let own = heard.iter().enumerate().filter(move |(_, naming)| naming.is_for(role));
    let plain = own.clone().filter(|(_, naming)| naming.doubt.is_none());
    let is_asked_for = |code| plain.clone().any(|(_, naming)| naming.identity == code);
    let last_cued =
        plain.clone().filter(|(_, naming)| naming.is_cued).map(|(at, _)| at).next_back();

    for (at, naming) in own {
        let Some(doubt) = naming.doubt else { continue };
        let is_settled = if is_asked_for(naming.identity) {
            doubt.is_mild()
        } else {
            // Doubt about a rival does not remove it, unless it is ruled out, it is a name, or the field's own
            // cue goes on to introduce another.
            matches!(
                doubt,
                Doubt::Negated | Doubt::NegatedCount | Doubt::Replaced | Doubt::NamePart
            ) && plain.clone().next().is_some()
                || doubt == Doubt::Unassigned && last_cued.is_some_and(|cued| at < cued)
        };
        if !is_settled {
            return Err((doubt, naming));
        }
    }
    let all = plain.clone();
    Ok(plain.filter_map(move |(at, naming)| {
        let first = all.clone().find(|(_, other)| other.identity == naming.identity);
        first.is_some_and(|(first, _)| first == at).then_some(at)
    }))
}
