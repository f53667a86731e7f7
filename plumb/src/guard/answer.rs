//! The forms in which an answer arrives.

use std::fmt;

use super::Failure;
use crate::{Abstention, Report};

/// A model's answer that a [`Guard`](super::Guard) can read as a `T`.
///
/// That is a [`Typed`] value or, with the feature `json`, a `str`, a `String`, a
/// `serde_json::Value` or a `Reply`; or a reference to one of them. The trait is sealed.
#[diagnostic::on_unimplemented(
    note = "text needs the feature `json` and `{T}: Deserialize`; a value goes in `Typed(…)`"
)]
pub trait Answer<T> {
    #[doc(hidden)]
    fn read(&self, settings: &Settings) -> Result<Reading<T>, Failure>;

    /// The answer as the model wrote it.
    #[doc(hidden)]
    fn payload(&self) -> Option<String>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Settings {
    #[cfg(feature = "json")]
    pub(super) parser: crate::Parser,
    #[cfg(feature = "json")]
    pub(super) allows_abstention: bool,
}

#[derive(Debug)]
pub enum Reading<T> {
    Value(T, Report),
    Abstention(Abstention),
}

/// An answer that a client library has already made into a value.
#[derive(Clone, PartialEq, Eq)]
pub struct Typed<T>(pub T);

impl<T> fmt::Debug for Typed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Typed").finish_non_exhaustive()
    }
}

impl<T: Clone> Answer<T> for Typed<T> {
    fn read(&self, _: &Settings) -> Result<Reading<T>, Failure> {
        Ok(Reading::Value(self.0.clone(), Report::default()))
    }

    fn payload(&self) -> Option<String> {
        None
    }
}

impl<T, A: Answer<T> + ?Sized> Answer<T> for &A {
    fn read(&self, settings: &Settings) -> Result<Reading<T>, Failure> {
        A::read(self, settings)
    }

    fn payload(&self) -> Option<String> {
        A::payload(self)
    }
}
