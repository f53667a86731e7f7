//! Sieves a block of any script, character by character.

use super::block::STRIDE;
use super::candidates::Passed;
use super::filter::pair;
use super::{Sieve, head};
use crate::text::{Class, Key, Kind, class, tokens_in};

/// The places that pass in the block at `base`.
pub(super) fn passing(sieve: &Sieve, text: &str, base: usize) -> Passed {
    let (anchors, end) = (&sieve.anchors, base + STRIDE);
    let (mut at, mut passed, mut words) = (base, 0, 0);
    let mut in_word = text[..at].chars().next_back().map(class) == Some(Class::Letter);
    let ideograph_at = |at| Key::of_ideograph(text.as_bytes().get(at..)?);
    while let Some(c) = text[at..].chars().next().filter(|_| at < end) {
        if let Some(mut key) = ideograph_at(at) {
            while at < end
                && let Some(next) = ideograph_at(at + 3)
            {
                if anchors.may_hold(pair(key.0, next.0)) || sieve.has_lone_letters {
                    passed |= u64::from(sieve.may_start(key.0, Some(next.0))) << (at - base);
                }
                (key, at) = (next, at + 3);
            }
            if at >= end {
                break;
            }
        }
        let class = class(c);
        let passes = match class {
            Class::Unspaced => unspaced_passes(sieve, text, at),
            Class::Letter => !in_word && anchors.may_hold(head::at(text, at)),
            Class::Digit | Class::Symbol => sieve.non_letters != 0,
            _ => false,
        };
        in_word = class == Class::Letter || in_word && class.is_attached();
        passed |= u64::from(passes) << (at - base);
        words |= u64::from(class == Class::Letter) << (at - base);
        at += c.len_utf8();
    }
    Passed { base, firsts: passed, seconds: passed & words, end }
}

fn unspaced_passes(sieve: &Sieve, text: &str, at: usize) -> bool {
    let mut tokens = tokens_in(text, at..text.len());
    tokens.next().filter(|first| sieve.anchors.may_hold(first.key.0)).is_some_and(|first| {
        // A symbol may be a separator, which is no part of a pair.
        let next = tokens.next().filter(|next| !matches!(next.kind, Kind::Symbol(_)));
        sieve.may_start(first.key.0, next.map(|next| next.key.0))
    })
}
