//! What each rule means. The derive and the run-time lists both call these functions.

#![allow(missing_docs, reason = "most of it is public only for derived code")]

mod bounds;
mod citation;
mod consent;
mod custom;
mod editor;
mod fault;
mod fidelity;
mod length;
pub(crate) mod list;
#[cfg(feature = "json")]
mod once;
mod one_of;
#[cfg(feature = "regex")]
mod pattern;
mod pins;
mod required;
mod terms;
mod verbatim;
mod wish;
mod within;

pub use bounds::{bounded, clamp};
pub use citation::{Support, citations, requires_citation, retrieved_citations};
pub use consent::consent;
pub use custom::{check, invariant, repair};
pub use editor::Editor;
pub use fault::Fault;
pub use fidelity::{CorrectWhen, Fidelity, drift, fidelity};
pub use length::length;
#[cfg(feature = "json")]
pub use once::{Argument, OpaqueArgument, SerialisedArgument, arguments, once};
pub use one_of::one_of;
#[cfg(feature = "regex")]
pub use pattern::{LiteralPattern, pattern};
pub use required::required;
pub use terms::{drift_by_terms, fidelity_by_terms};
pub use verbatim::verbatim;
pub use wish::{action, action_by_terms, subject, subject_by_terms};
pub use within::{ids, verbatim_within};
