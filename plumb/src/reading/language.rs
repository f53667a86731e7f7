//! Which language the words around a mention are in.

use super::table::{ENGLISH, HOST, Languages, Table};
use super::word::{MAX_WORDS, Word};

/// A word of this many bytes is no coincidence, whatever language surrounds it.
const DISTINCTIVE: u32 = 5;

/// Gives each word its classes in the language that knows most of them, so that Portuguese "no"
/// and English "no" stay apart. Returns whether that language is English.
#[inline]
pub(super) fn settle(text: &str, words: &mut [Word], table: &Table) -> bool {
    let (mut english, mut foreign) = (0, 0);
    for word in &*words {
        english += usize::from(word.class != 0);
        foreign |= word.languages * Languages::from(word.class == 0);
    }
    // English text has more English words than that.
    let is_unknown =
        english * 6 < words.len() && (words.len() > 6 || words.iter().any(has_foreign_letters));
    (foreign == 0 || translate(words, table))
        && !is_unknown
        && !(english * 2 < words.len() && is_accented(text, words))
}

/// Whether many words have accents, without which some look English: Vietnamese "cần".
#[inline]
fn is_accented(text: &str, words: &[Word]) -> bool {
    let Some((first, last)) = words.first().zip(words.last()) else { return false };
    let has_accent =
        |word: &&Word| text[word.span()].contains(|c| matches!(c, 'À'..='ɏ' | 'Ḁ'..='ỿ'));
    !text[first.start..last.start].is_ascii()
        && words.iter().filter(has_accent).count() >= (words.len() / 3).max(3)
}

fn translate(words: &mut [Word], table: &Table) -> bool {
    let leaders = leaders(words);
    let is_english = leaders & ENGLISH != 0;
    let leading = if is_english { ENGLISH } else { leaders };
    for word in words.iter_mut().filter(|word| word.languages & !(ENGLISH | HOST) != 0) {
        let is_distinctive = word.length >= DISTINCTIVE || has_foreign_letters(word);
        let borrowed = if is_distinctive { Languages::MAX } else { ENGLISH };
        let languages = if word.languages & leading != 0 { leading } else { borrowed };
        word.class = table.class_in(table.get(word.key), languages | HOST);
    }
    is_english
}

/// The languages that know the most words.
fn leaders(words: &[Word]) -> Languages {
    // Every language's count at once, as one set of languages for each binary digit.
    let mut digits = [0; MAX_WORDS.ilog2() as usize + 1];
    for word in words {
        let mut carry = word.languages & !HOST;
        for digit in &mut digits {
            (*digit, carry) = (*digit ^ carry, *digit & carry);
        }
    }
    let ahead = |leaders, digit| if leaders & digit != 0 { leaders & digit } else { leaders };
    digits.into_iter().rfold(Languages::MAX, ahead)
}

/// Only the key of a short word shows this, being its letters.
fn has_foreign_letters(word: &Word) -> bool {
    word.length <= 8 && !word.key.0.to_le_bytes().is_ascii()
}
