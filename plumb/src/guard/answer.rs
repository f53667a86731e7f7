//! The forms in which an answer arrives.

use std::fmt;

use super::Failure;
#[cfg(feature = "schemars")]
use crate::engine::outline::Outline;
use crate::report::{Abstention, Report};
use crate::request::Quoted;

/// A model's answer that a [`Guard`](super::Guard) can read as a `T`.
///
/// That is a [`Typed`] value or, with the feature `json`, a `str`, a `String`, a
/// `serde_json::Value`, a `Reply` or a `ToolCall`; or a reference to one of them. The trait is
/// sealed.
#[diagnostic::on_unimplemented(
    note = "text needs the feature `json` and `{T}: Deserialize`; a value goes in `Typed(…)`"
)]
pub trait Answer<T> {
    /// Whether a correction goes back as a tool's result.
    #[doc(hidden)]
    const IS_CALL: bool = false;

    #[doc(hidden)]
    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure>;

    /// Whether the model wrote only a call's arguments, which `T` holds under a key of its own.
    #[doc(hidden)]
    fn is_wrapped(&self) -> bool {
        false
    }

    /// The name and the arguments, if the answer is a tool call.
    #[cfg(feature = "json")]
    #[doc(hidden)]
    fn call(&self) -> Option<(&str, &serde_json::Value)> {
        None
    }

    /// The answer as the model wrote it.
    #[doc(hidden)]
    fn payload(&self) -> Option<String>;
}

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub(super) attempts: usize,
    pub(super) allows_repairs: bool,
    #[cfg(feature = "json")]
    pub(crate) parser: crate::json::Parser,
    #[cfg(feature = "json")]
    pub(super) allows_abstention: bool,
}

impl Settings {
    pub(super) const DEFAULT: Self = Self {
        attempts: 3,
        allows_repairs: true,
        #[cfg(feature = "json")]
        parser: crate::json::Parser::new(),
        #[cfg(feature = "json")]
        allows_abstention: false,
    };

    /// Sets the limits of parsing, and keeps what the guard has told the parser.
    #[cfg(feature = "json")]
    pub(super) const fn set_parser(&mut self, mut parser: crate::json::Parser) {
        parser.takes_quotes = self.parser.takes_quotes;
        self.parser = parser;
    }

    /// What a schema says of the rules that `describe` lists.
    #[cfg(feature = "schemars")]
    pub(super) fn outline(&self, describe: impl FnOnce(&mut Outline)) -> Outline {
        let mut outline = Outline::with_limits(describe);
        outline.quoted.retain(|_| self.parser.takes_quotes);
        outline
    }
}

/// What an answer holds. The report has the findings of parsing.
#[derive(Debug)]
pub enum Content<T> {
    Value(T, Report, Vec<Quoted>),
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
    fn read(&self, _: &Settings) -> Result<Content<T>, Failure> {
        Ok(Content::Value(self.0.clone(), Report::default(), Vec::new()))
    }

    fn payload(&self) -> Option<String> {
        None
    }
}

impl<T, A: Answer<T> + ?Sized> Answer<T> for &A {
    const IS_CALL: bool = A::IS_CALL;

    fn read(&self, settings: &Settings) -> Result<Content<T>, Failure> {
        A::read(self, settings)
    }

    fn is_wrapped(&self) -> bool {
        A::is_wrapped(self)
    }

    #[cfg(feature = "json")]
    fn call(&self) -> Option<(&str, &serde_json::Value)> {
        A::call(self)
    }

    fn payload(&self) -> Option<String> {
        A::payload(self)
    }
}
