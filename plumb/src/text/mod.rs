//! What a word is, and when two words are the same.
//!
//! Everything that reads a request splits it with [`tokens`] and compares words by [`Key`] or by
//! [`fold`]. Nothing here allocates.

mod class;
mod fold;
mod key;
mod mask;
mod token;

pub(crate) use class::{Class, class, digit, is_ideograph, is_unspaced};
pub(crate) use fold::{fold, same_word};
pub(crate) use key::{Key, mix};
pub(crate) use mask::{mask, mask_of_range, positions};
pub(crate) use token::{Gap, Kind, Token, Tokens, tokens, tokens_in};
