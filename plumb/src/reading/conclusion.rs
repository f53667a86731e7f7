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
pub(crate) fn conclude(heard: &[Naming], _role: usize) -> Conclusion<'_> {
    if let Some((doubt, naming)) = heard.iter().find_map(|naming| Some((naming.doubt?, naming))) {
        return Conclusion::Doubtful(doubt, naming);
    }
    match heard {
        [] => Conclusion::Nothing,
        [only] => Conclusion::One(only),
        [_, rival, ..] => Conclusion::Doubtful(Doubt::Several, rival),
    }
}

/// The set that one turn asks of a list, as indexes into `heard` with no code twice, or the doubt
/// that leaves the set unsettled.
pub(crate) fn wanted(
    heard: &[Naming],
    _role: usize,
) -> Result<impl Iterator<Item = usize> + Clone, (Doubt, &Naming)> {
    match heard.iter().find_map(|naming| Some((naming.doubt?, naming))) {
        Some(doubted) => Err(doubted),
        None => Ok(0..heard.len()),
    }
}
