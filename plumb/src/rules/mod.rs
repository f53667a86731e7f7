//! What each rule means. The derive and the run-time lists both call these functions.

mod bounds;
#[allow(missing_docs, reason = "public only for derived code")]
mod citation;
#[allow(missing_docs, reason = "public only for derived code")]
mod custom;
mod editor;
mod fault;
#[allow(missing_docs, reason = "public only for derived code")]
mod fidelity;
pub(crate) mod list;
#[allow(missing_docs, reason = "public only for derived code")]
mod presence;
#[allow(missing_docs, reason = "public only for derived code")]
mod terms;

pub use bounds::{bounded, clamp};
pub use citation::{Support, citations, requires_citation, retrieved_citations};
pub use custom::{check, invariant, repair};
pub use editor::Editor;
pub use fault::Fault;
pub use fidelity::{Fidelity, fidelity};
pub use presence::{drift, one_of, required, verbatim};
pub use terms::{drift_by_terms, fidelity_by_terms};
