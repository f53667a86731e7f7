use std::fmt;

/// A model's way to say that it does not know: `{"abstained": true, "reason": "…"}`.
#[derive(Clone, PartialEq, Eq)]
pub struct Abstention {
    pub(crate) reason: Option<String>,
}

impl Abstention {
    /// The model's reason, if it gave one. No rule has checked it, and `Debug` leaves it out.
    pub fn reason(&self) -> Option<&str> {
        self.reason.as_deref()
    }
}

impl fmt::Debug for Abstention {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Abstention").finish_non_exhaustive()
    }
}
