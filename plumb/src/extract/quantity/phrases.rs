use crate::extract::piece::{Kind, Piece};

/// The caller's phrases, each with a meaning, matched piece by piece in one direction.
#[derive(Clone, Debug)]
pub(super) struct Phrases<T> {
    /// In order of their pieces.
    entries: Vec<(Vec<String>, T)>,
    direction: Direction,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Direction {
    Forward,
    Backward,
}

impl<T> Phrases<T> {
    /// Takes phrases as [`split`] gives them.
    pub(super) fn new(mut entries: Vec<(Vec<String>, T)>, direction: Direction) -> Self {
        if direction == Direction::Backward {
            entries.iter_mut().for_each(|(words, _)| words.reverse());
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        Self { entries, direction }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The piece of each phrase that stands nearest to the number.
    pub(super) fn nearest(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|(words, _)| words[0].as_str())
    }

    /// The far piece of the longest phrase that starts at `near`, and that phrase's meanings.
    pub(super) fn longest<'a>(
        &self,
        near: Piece<'a>,
    ) -> Option<(Piece<'a>, impl Iterator<Item = &T> + Clone)> {
        let (mut entries, mut piece, mut longest) = (&self.entries[..], near, None);
        for depth in 0.. {
            let word = piece.word();
            entries = &entries[entries.partition_point(|entry| *entry.0[depth] < *word)..];
            entries = &entries[..entries.partition_point(|entry| entry.0[depth] == word)];
            let (complete, longer) =
                entries.split_at(entries.partition_point(|entry| entry.0.len() == depth + 1));
            if !complete.is_empty() {
                longest = Some((piece, complete.iter().map(|entry| &entry.1)));
            }
            if longer.is_empty() {
                break;
            }
            (entries, piece) = (longer, step(piece, self.direction));
        }
        longest
    }
}

/// The folded pieces of a phrase.
pub(super) fn split(phrase: &str) -> Vec<String> {
    std::iter::successors(Some(Piece::after(phrase, 0)), |&at| Some(step(at, Direction::Forward)))
        .take_while(|piece| piece.kind != Kind::Edge)
        .map(|piece| piece.word().to_owned())
        .collect()
}

/// Moves on by a piece. A hyphen between two words counts as a space.
fn step(piece: Piece<'_>, direction: Direction) -> Piece<'_> {
    let step = if direction == Direction::Forward { Piece::next } else { Piece::previous };
    let next = step(&piece);
    if piece.kind == Kind::Letters && next.is_glued("-") {
        return Some(step(&next)).filter(|word| word.kind == Kind::Letters).unwrap_or(next);
    }
    next
}
