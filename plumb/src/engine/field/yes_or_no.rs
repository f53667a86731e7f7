use super::Text;

/// A value that answers a yes-or-no question: a `bool`, or text such as a unit enum's serde name.
pub trait YesOrNo {
    /// `None` if it is neither.
    fn is_yes(&self) -> Option<bool>;
}

impl YesOrNo for bool {
    fn is_yes(&self) -> Option<bool> {
        Some(*self)
    }
}

impl<T: Text> YesOrNo for T {
    fn is_yes(&self) -> Option<bool> {
        const ANSWERS: [(&str, bool); 4] =
            [("yes", true), ("true", true), ("no", false), ("false", false)];
        let mut names = std::iter::once(self.text()).chain(self.aliases().iter().copied());
        names.find_map(|name| {
            let known = ANSWERS.iter().find(|(word, _)| name.trim().eq_ignore_ascii_case(word));
            known.map(|(_, is_yes)| *is_yes)
        })
    }
}
