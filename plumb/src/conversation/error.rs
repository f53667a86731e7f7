/// Why a conversation cannot be read. It names the place, and holds nothing that anyone wrote.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}{}{problem}", if place.is_empty() { "" } else { ": " })]
pub struct ConversationError {
    place: String,
    problem: Problem,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Problem {
    #[error("expected a list of messages, or a body with `messages`, `input` or `contents`")]
    NoMessages,
    #[error("the provider keeps the earlier messages, and Plumb needs the whole history")]
    KeptElsewhere,
    #[error("expected {0}")]
    Expected(&'static str),
    #[error("the {0} `{1}` is not one that Plumb knows")]
    Unknown(&'static str, String),
    #[error("this result answers no earlier call")]
    NoCall,
    #[error("this call has a result already")]
    SecondResult,
    #[error("no call with this id has a result")]
    NoResult,
    #[error("an earlier call has the same id")]
    RepeatedId,
}

impl Problem {
    /// A role or a type of part, whose name is shown only if it looks like one.
    pub(super) fn unknown(what: &'static str, name: &str) -> Self {
        let is_name = name.len() <= 48
            && name.bytes().all(|it| it.is_ascii_alphabetic() || b"_-".contains(&it));
        Self::Unknown(what, if is_name { name } else { "…" }.to_owned())
    }
}

impl ConversationError {
    /// Where in the JSON the fault is, such as `messages[3].content[0]`.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Says that the fault lies inside the member `key`, or in its item at `index`.
    pub(super) fn inside(mut self, key: &str, index: Option<usize>) -> Self {
        let index = index.map(|index| format!("[{index}]")).unwrap_or_default();
        let dot = if self.place.is_empty() { "" } else { "." };
        self.place = format!("{key}{index}{dot}{}", self.place);
        self
    }
}

impl From<Problem> for ConversationError {
    fn from(problem: Problem) -> Self {
        Self { place: String::new(), problem }
    }
}
