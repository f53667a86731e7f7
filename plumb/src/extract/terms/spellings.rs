/// Terms as they were given, in one buffer.
#[derive(Clone, Debug, Default)]
pub(super) struct Spellings {
    text: String,
    ends: Vec<usize>,
}

impl Spellings {
    pub(super) fn push(&mut self, spelling: &str) {
        self.text.push_str(spelling);
        self.ends.push(self.text.len());
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.text.shrink_to_fit();
        self.ends.shrink_to_fit();
    }

    pub(super) fn len(&self) -> usize {
        self.ends.len()
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> &str {
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        &self.text[start..self.ends[index]]
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.get(index))
    }
}
