//! What a word is, and when two words are the same.
//!
//! Everything that reads a request splits it with [`tokens`] and compares words by [`Key`] or by
//! [`fold`]. Nothing here allocates.

mod chunk;
mod class;
mod find;
mod fold;
mod key;
mod mask;
mod token;

pub(crate) use chunk::{first_word, last_word};
pub(crate) use class::{Class, class, digit, is_alphabetic, is_blank, is_numeric, is_unspaced};
pub(crate) use find::{find, rfind};
pub(crate) use fold::{fold, same_word};
pub(crate) use key::{Key, mix};
pub(crate) use mask::{first_or_padded, is_ascii_letter, mask, mask_of_range, positions};
pub(crate) use token::{Gap, Kind, Token, Tokens, tokens, tokens_in};
