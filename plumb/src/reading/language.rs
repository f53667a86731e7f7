//! Which language the words around a mention are in.

use super::table::{ENGLISH, HOST, Languages, Table, each};
use super::word::Word;

/// A word of this many bytes is no coincidence, whatever language surrounds it.
const DISTINCTIVE: u32 = 5;

/// Gives each word its classes in the language that knows most of them, so that Portuguese "no"
/// and English "no" stay apart. Returns whether that language is English.
#[inline]
pub(super) fn settle(words: &mut [Word], table: &Table) -> bool {
    let (mut english, mut foreign) = (0, 0);
    for word in &*words {
        english += usize::from(word.class != 0);
        foreign += usize::from(word.class == 0 && word.languages != 0);
    }
    let is_unknown = words.len() > 6 && english * 6 < words.len();
    (foreign == 0 || translate(words, table)) && !is_unknown
}

fn translate(words: &mut [Word], table: &Table) -> bool {
    let mut votes = [0u8; Languages::BITS as usize];
    let index = |language: Languages| language.trailing_zeros() as usize;
    for word in &*words {
        each(word.languages & !HOST).for_each(|language| votes[index(language)] += 1);
    }
    let most = votes.into_iter().max().unwrap_or_default();
    let is_english = votes[index(ENGLISH)] == most;
    let leaders = each(!HOST).filter(|language| votes[index(*language)] == most);
    let leading = if is_english { ENGLISH } else { leaders.sum() };
    for word in words.iter_mut().filter(|word| word.languages & !(ENGLISH | HOST) != 0) {
        let is_distinctive = word.length >= DISTINCTIVE || !word.key.0.to_le_bytes().is_ascii();
        let borrowed = if is_distinctive { Languages::MAX } else { ENGLISH };
        let languages = if word.languages & leading != 0 { leading } else { borrowed };
        word.class = table.class_in(table.get(word.key), languages | HOST);
    }
    is_english
}
