//! Finds where a value may be in a large text, without reading the text again for each value.

use crate::text::{Class, class};

/// How many bits of a key each of a run of words takes, from the highest bits down.
const WORD_BITS: [u32; 4] = [28, 12, 12, 12];

/// The offset of each word of a text, sorted by a key of that word and the next three. The places
/// where any one to four words stand in a row are then next to each other.
#[derive(Debug)]
pub(super) struct Index(Vec<Word>);

#[derive(Clone, Copy, Debug)]
struct Word {
    key: u64,
    offset: usize,
}

impl Index {
    pub(super) fn new(text: &str) -> Self {
        let mut words = words(text);
        for at in 0..words.len() {
            words[at].key = key(&words[at..]).0;
        }
        words.sort_unstable_by_key(|word| word.key);
        Self(words)
    }

    /// The offsets at which `value` may start, by its rarest run of words. `None` if it has no word.
    pub(super) fn candidates(&self, value: &str) -> Option<impl Iterator<Item = usize> + use<'_>> {
        let words = words(value);
        let mut rarest: Option<(usize, &[Word])> = None;
        for at in 0..words.len() {
            let places = self.places(&words[at..]);
            if rarest.is_none_or(|(_, known)| places.len() < known.len()) {
                rarest = Some((words[at].offset, places));
            }
            if places.len() <= 2 {
                break;
            }
        }
        let (lead, places) = rarest?;
        Some(places.iter().filter_map(move |word| word.offset.checked_sub(lead)))
    }

    fn places(&self, run: &[Word]) -> &[Word] {
        let (lowest, unused_bits) = key(run);
        let highest = lowest | ((1 << unused_bits) - 1);
        let rest = &self.0[self.0.partition_point(|word| word.key < lowest)..];
        // Most runs are rare, and a second search of the whole index would miss the cache.
        let reach = (1..)
            .map(|power| 1 << power)
            .find(|&reach| rest.get(reach).is_none_or(|word: &Word| word.key > highest));
        let near = &rest[..reach.unwrap_or(0).min(rest.len())];
        &near[..near.partition_point(|word| word.key <= highest)]
    }
}

/// The key of the first words of `run`, whose own keys are their hashes, and how many of its low
/// bits no word has filled.
fn key(run: &[Word]) -> (u64, u32) {
    run.iter().zip(WORD_BITS).fold((0, u64::BITS), |(key, unused), (word, bits)| {
        (key | (word.key >> (u64::BITS - bits)) << (unused - bits), unused - bits)
    })
}

/// Each run of letters and digits, and each letter of a script without spaces, with its hash.
fn words(text: &str) -> Vec<Word> {
    let mix =
        |hash: u64, c| (hash.rotate_left(23) ^ u64::from(c)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let (mut words, mut is_in_word) = (Vec::<Word>::new(), false);
    for (offset, c) in text.char_indices() {
        let class = class(c);
        let is_part = matches!(class, Class::Letter | Class::Digit);
        match words.last_mut() {
            Some(word) if is_part && is_in_word => word.key = mix(word.key, c),
            _ if is_part || class == Class::Unspaced => words.push(Word { key: mix(0, c), offset }),
            _ => {}
        }
        is_in_word = is_part;
    }
    words
}
