/// The words by which the text around a mention is read.
#[derive(Clone, Debug, Default)]
pub struct Lexicon {}

impl Lexicon {
    pub(crate) fn standard() -> &'static Self {
        &Self {}
    }
}
