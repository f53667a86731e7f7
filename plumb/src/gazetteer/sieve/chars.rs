//! Sieves a block of any script, character by character.

use super::block::STRIDE;
use super::{Sieve, head};
use crate::text::{Class, Key, Kind, class, is_ideograph, tokens_in};

/// The places that pass in the block at `base`.
#[inline(never)]
pub(super) fn passing(sieve: &Sieve, text: &str, base: usize) -> u64 {
    let (filter, end) = (&sieve.filter, base + STRIDE);
    let (mut at, mut passed) = (text.ceil_char_boundary(base), 0);
    let mut in_word = text[..at].chars().next_back().map(class) == Some(Class::Letter);
    while let Some(c) = text[at..].chars().next().filter(|_| at < end) {
        if let Some(mut key) = ideograph_at(text, at) {
            while at < end
                && let Some(next) = ideograph_at(text, at + 3)
            {
                passed |= u64::from(filter.may_hold_either(key.0, next.0)) << (at - base);
                (key, at) = (next, at + 3);
            }
            if at >= end {
                break;
            }
        }
        let class = class(c);
        let passes = match class {
            Class::Unspaced => unspaced_passes(sieve, text, at),
            Class::Letter => !in_word && filter.may_hold(head::at(text, at), || None),
            Class::Digit | Class::Symbol => sieve.non_letters != 0,
            _ => false,
        };
        in_word = class == Class::Letter || in_word && class.is_attached();
        passed |= u64::from(passes) << (at - base);
        at += c.len_utf8();
    }
    passed
}

fn unspaced_passes(sieve: &Sieve, text: &str, at: usize) -> bool {
    let mut tokens = tokens_in(text, at..text.len());
    tokens.next().is_some_and(|first| {
        sieve.filter.may_hold(first.key.0, || {
            // A symbol may be a separator, which is no part of a pair.
            tokens
                .next()
                .filter(|next| !matches!(next.kind, Kind::Symbol(_)))
                .map(|next| next.key.0)
        })
    })
}

/// The key of the Chinese character at `at`, if one is there. Each takes three bytes.
#[inline(always)]
fn ideograph_at(text: &str, at: usize) -> Option<Key> {
    let [lead, second, third] = text.as_bytes().get(at..)?.first_chunk()?.map(u32::from);
    let c = char::from_u32((lead ^ 0xe0) << 12 | (second & 0x3f) << 6 | third & 0x3f)?;
    is_ideograph(c).then(|| Key::of_folded(c))
}
