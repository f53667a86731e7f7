//! The words by which the text around a mention is read.

use std::fmt;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::class::Class;
use crate::text::{Key, KeyMap, Kind, tokens};

macro_rules! tables {
    ($($language:literal)*) => { &[$(include_str!(concat!("words/", $language, ".txt"))),*] };
}

/// English comes first.
const TABLES: &[&str] = tables!(
    "en" "ar" "cs" "de" "el" "es" "fi" "fr" "he" "hi" "hu" "id" "it" "ja" "ko" "nl" "nordic" "pl"
    "pt" "ro" "ru" "sr" "th" "tr" "vi" "zh"
);

/// A set of languages, with one bit for each of the tables.
pub(super) type Languages = u32;

pub(super) const ENGLISH: Languages = 1;
/// Stands for the caller's own words, which count in every language.
pub(super) const CALLER: Languages = 1 << 31;

static STANDARD: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    // Most look-ups find nothing, which is seen soonest in a sparse map.
    table.alerts.reserve(1 << 12);
    table.add_language(ENGLISH, include_str!("words/en-shapes.txt"));
    for (index, text) in TABLES.iter().enumerate() {
        table.add_language(1 << index, text);
    }
    table
});

/// The words of a yes, in every language at once. They outrank the standard ones in a reply.
pub(super) static ANSWERS: LazyLock<Table> = LazyLock::new(|| {
    let mut table = Table::default();
    table.add_language(CALLER, include_str!("words/answers.txt"));
    table
});

/// What a word or phrase does to a value that is named near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordKind {
    /// Refuses the value, as "not", "except" and "avoid" do.
    Negation,
    /// Refuses the value by speaking against it, as "flaky" might.
    Complaint,
    /// Refuses the value after it as one that is being given up, as "move off" does.
    Leaving,
    /// Refuses the value after it as a yardstick, as "similar to" does.
    Comparison,
    /// Makes the value one of several, as "or" does, so that it is not asked for.
    Alternative,
    /// Makes the value depend on something, as "unless" does, so that it is not asked for.
    Condition,
    /// Takes back what came before, as "scratch that" does.
    Retraction,
    /// Asks for the value after it, as "use" does.
    Choice,
    /// Agrees to what the assistant proposed, as "sounds good" does.
    Approval,
    /// A phrase that refuses nothing, whatever words it holds, such as "no rush".
    Harmless,
    /// A phrase inside which a vocabulary's term is no mention, such as "feel free".
    Idiom,
    /// An everyday word that a code in capitals also spells, such as "try".
    Ordinary,
}

impl WordKind {
    fn class(self) -> Class {
        match self {
            Self::Negation | Self::Complaint => Class::REFUSES | Class::REFUSES_BACK_NARROW,
            Self::Leaving | Self::Comparison => Class::REFUSES_NARROW,
            Self::Alternative => Class::OR | Class::TURNING,
            Self::Condition => Class::TURNING,
            Self::Retraction => Class::RETRACTS,
            Self::Choice => Class::CHOOSING,
            Self::Approval => Class::YES,
            Self::Harmless => Class::COURTESY,
            Self::Idiom | Self::Ordinary => Class::COMMON,
        }
    }
}

/// The words by which the text around a mention is read. Clones share their table.
///
/// ```
/// use plumb::{Gazetteer, Lexicon, Resolution, WordKind};
///
/// let lexicon = Lexicon::default().with(WordKind::Negation, ["embargo", "steer around"]);
/// let regions = Gazetteer::builder().terms([("Oslo", "osl")]).lexicon(lexicon).build()?;
/// assert_eq!(regions.resolve("embargo hosting in Oslo"), Resolution::Ambiguous);
/// # Ok::<(), plumb::BuildError>(())
/// ```
#[derive(Clone)]
pub struct Lexicon {
    extended: Option<Arc<Table>>,
}

impl Lexicon {
    /// Plumb's own words, whose table is built when a request first needs it.
    pub(crate) const STANDARD: &'static Self = &Self { extended: None };

    /// Adds words or phrases of one kind. They count in every language, and match whatever their
    /// case and accents. List each form of a word that inflects.
    #[must_use]
    pub fn with(self, kind: WordKind, phrases: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut table = self.table().clone();
        for phrase in phrases {
            table.add(CALLER, kind.class(), phrase.as_ref());
            if kind == WordKind::Idiom {
                table.idioms.push(phrase.as_ref().to_owned());
            }
        }
        Self { extended: Some(Arc::new(table)) }
    }

    pub(crate) fn idioms(&self) -> &[String] {
        &self.table().idioms
    }

    /// Whether `term` is an everyday English word, or one of the caller's.
    pub(crate) fn is_everyday(&self, term: &str) -> bool {
        !self.table().english_class(term).is_empty()
    }

    /// Whether `term` is an English word of grammar, such as "all" or "on".
    pub(crate) fn is_grammar(&self, term: &str) -> bool {
        self.table().english_class(term).intersects(Class::GRAMMAR)
    }

    #[inline]
    pub(super) fn table(&self) -> &Table {
        self.extended.as_deref().unwrap_or_else(|| &STANDARD)
    }
}

impl Default for Lexicon {
    /// Plumb's own words.
    fn default() -> Self {
        // Built now, so that no request waits for it.
        LazyLock::force(&STANDARD);
        Self::STANDARD.clone()
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").finish_non_exhaustive()
    }
}

/// What is known of a word or a phrase.
#[derive(Clone, Default)]
pub(super) struct Entry {
    senses: SmallVec<[(Languages, Class); 2]>,
    /// The languages that list it. Empty if it only starts longer phrases.
    pub(super) languages: Languages,
    pub(super) starts_phrase: bool,
}

impl Entry {
    pub(super) fn class_in(&self, languages: Languages) -> Class {
        let senses = self.senses.iter().filter(|(language, _)| language & languages != 0);
        senses.map(|(_, class)| *class).collect()
    }
}

#[derive(Clone, Default)]
pub(super) struct Table {
    entries: KeyMap<Entry>,
    /// The classes, in any language, of the phrases that may refuse, by their first two words.
    alerts: KeyMap<Class>,
    idioms: Vec<String>,
}

impl Table {
    #[inline]
    pub(super) fn get(&self, key: Key) -> Option<&Entry> {
        self.entries.get(&key)
    }

    /// Whether a refusing phrase of `class` is the word `opening`, or starts with that pair of words.
    #[inline]
    pub(super) fn may_open(&self, opening: Key, class: Class) -> bool {
        self.alerts.get(&opening).is_some_and(|found| found.intersects(class))
    }

    pub(super) fn english_class(&self, phrase: &str) -> Class {
        let entry = keys(phrase).reduce(Key::then).and_then(|key| self.get(key));
        entry.map_or(Class::empty(), |entry| entry.class_in(ENGLISH | CALLER))
    }

    fn add_language(&mut self, language: Languages, text: &str) {
        let mut class = Class::empty();
        for line in text.lines().filter(|line| !line.starts_with('#')) {
            if let Some(heading) = line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
                class = Class::of_heading(heading);
                continue;
            }
            for phrase in line.split(',') {
                self.add(language, class, phrase);
                // People leave apostrophes out, but "we'll" without one is another word.
                if phrase.contains("n't") || phrase.trim().contains(' ') {
                    self.add(language, class, &phrase.replace('\'', ""));
                }
            }
        }
    }

    fn add(&mut self, language: Languages, class: Class, phrase: &str) {
        let whole = keys(phrase).reduce(|start, word| {
            self.entries.entry(start).or_default().starts_phrase = true;
            start.then(word)
        });
        let Some(whole) = whole else { return };
        let entry = self.entries.entry(whole).or_default();
        entry.languages |= language;
        if !entry.senses.contains(&(language, class)) {
            entry.senses.push((language, class));
        }
        if class.intersects(Class::MAY_REFUSE) {
            let opening = keys(phrase).take(2).reduce(Key::then).unwrap_or(whole);
            *self.alerts.entry(opening).or_default() |= class;
        }
    }
}

/// The keys of a phrase's words, without the marks that join them.
pub(super) fn keys(phrase: &str) -> impl Iterator<Item = Key> + Clone {
    let is_joint = |kind| matches!(kind, Kind::Symbol('\'' | '-' | '_'));
    tokens(phrase).filter(move |token| !is_joint(token.kind)).map(|token| token.key)
}
