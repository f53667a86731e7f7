//! What a word is, and when two words are the same.
//!
//! Everything that reads a request splits it with [`tokens`] and compares words by [`Key`] or by
//! [`fold`]. Nothing here allocates.

mod chunk;
mod class;
mod fold;
mod key;
mod mask;
mod token;

pub(crate) use class::{Class, class, digit, is_blank};
pub(crate) use fold::{fold, same_word};
pub(crate) use key::{Key, KeyMap, Mixer};
pub(crate) use mask::{first_or_padded, is_ascii_letter, mask, positions};
pub(crate) use token::{Gap, Kind, Token, Tokens, run_after, run_before, tokens, tokens_in};
