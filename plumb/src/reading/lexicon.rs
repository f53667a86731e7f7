use std::fmt;
use std::sync::{Arc, LazyLock};

use super::class::{self, Class};
use super::table::{HOST, Table, TableBuilder};

/// The word table of each language, English first.
const LANGUAGES: [&str; 15] = [
    include_str!("words/en.txt"),
    include_str!("words/de.txt"),
    include_str!("words/es.txt"),
    include_str!("words/fr.txt"),
    include_str!("words/id.txt"),
    include_str!("words/it.txt"),
    include_str!("words/ja.txt"),
    // No word of one of these scripts can be taken for a word of another.
    concat!(
        include_str!("words/ar.txt"),
        include_str!("words/hi.txt"),
        include_str!("words/ko.txt")
    ),
    include_str!("words/nl.txt"),
    include_str!("words/nordic.txt"),
    include_str!("words/pl.txt"),
    include_str!("words/pt.txt"),
    include_str!("words/ru.txt"),
    include_str!("words/tr.txt"),
    include_str!("words/zh.txt"),
];

static STANDARD: LazyLock<Table> = LazyLock::new(|| standard_words().build());

fn standard_words() -> TableBuilder {
    let mut words = TableBuilder::default();
    for (bit, table) in LANGUAGES.iter().enumerate() {
        words.add_table(1 << bit, table);
    }
    words
}

/// What a word or phrase does to a value that is named near it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordKind {
    /// Rules the value out, as "not", "except" and "avoid" do.
    Negation,
    /// Speaks against the value, as "flaky" does.
    Complaint,
    /// Says that the value is being given up, as "cancel" does.
    Leaving,
    /// Makes the value a yardstick, as "similar to" does.
    Comparison,
    /// Makes the value one of several, as "or" does.
    Alternative,
    /// Makes the value depend on something, as "unless" does.
    Condition,
    /// Takes back what came before, as "scratch that" does.
    Retraction,
    /// Asks for the value, as "we want" does.
    Choice,
    /// Accepts the value, as "is fine" does.
    Approval,
    /// A phrase that casts no doubt, whatever words it holds, such as "no rush".
    Harmless,
    /// A phrase whose words name no value, such as "feel free".
    Idiom,
    /// An everyday word that a code in capitals also spells, such as "try".
    Ordinary,
}

impl WordKind {
    fn class(self) -> Class {
        match self {
            Self::Negation => class::REJECTION,
            Self::Complaint => class::COMPLAINT,
            Self::Leaving => class::LEAVING,
            Self::Comparison => class::COMPARISON,
            Self::Alternative => class::OR,
            Self::Condition => class::CONDITION,
            Self::Retraction => class::RETRACTION,
            Self::Choice => class::WISH,
            Self::Approval => class::APPROVAL,
            Self::Harmless => class::FILLER,
            Self::Idiom => class::IDIOM,
            Self::Ordinary => class::ORDINARY,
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
/// assert_eq!(regions.resolve("please steer around Oslo"), Resolution::Ambiguous);
/// # Ok::<(), plumb::BuildError>(())
/// ```
#[derive(Clone)]
pub struct Lexicon {
    extended: Option<Arc<(TableBuilder, Table)>>,
}

impl Lexicon {
    /// Adds words or phrases of one kind. They count in every language, and match whatever their
    /// case and accents. List each form of a word that inflects.
    #[must_use]
    pub fn with(self, kind: WordKind, phrases: impl IntoIterator<Item: AsRef<str>>) -> Self {
        let mut words = self.extended.map_or_else(standard_words, |extended| extended.0.clone());
        for phrase in phrases {
            words.add(HOST, kind.class(), phrase.as_ref());
        }
        let table = words.build();
        Self { extended: Some(Arc::new((words, table))) }
    }

    /// Plumb's own words, whose table is built when a request first needs it.
    pub(crate) const LAZY: &'static Self = &Self { extended: None };

    /// Plumb's own words, with their table built now, so that no request waits for it.
    #[inline]
    pub(crate) fn standard() -> &'static Self {
        LazyLock::force(&STANDARD);
        Self::LAZY
    }

    #[inline]
    pub(super) fn table(&self) -> &Table {
        self.extended.as_ref().map_or_else(|| &*STANDARD, |extended| &extended.1)
    }
}

impl Default for Lexicon {
    /// Plumb's own words.
    fn default() -> Self {
        Self::standard().clone()
    }
}

impl fmt::Debug for Lexicon {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lexicon").finish_non_exhaustive()
    }
}
