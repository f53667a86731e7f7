//! What the rules need to know about a field's type.

mod accessor;
mod container;
#[allow(missing_docs, reason = "public only for derived code")]
mod holds;
#[allow(missing_docs, reason = "public only for derived code")]
mod number;
#[allow(missing_docs, reason = "public only for derived code")]
mod probe;
mod reach;
mod route;
#[allow(missing_docs, reason = "public only for derived code")]
mod set;
#[allow(missing_docs, reason = "public only for derived code")]
mod terms;
mod text;

pub use accessor::Field;
pub use container::{Container, Required};
pub use holds::{Choice, Holds};
pub use number::{Number, Numeric};
pub use probe::{HasRules, Probe, ProbeOther, ProbeOutlined, ProbeRules, nested_or_skipped};
pub use reach::{
    AllowedBy, CodeField, MemberField, NumberField, Reach, Slot, TermsField, TextField, TokenField,
    kind,
};
pub use route::Route;
pub use set::{Allows, ByText, ByValue, Lookup, Members, TextMembers, ValueMembers};
pub use terms::{OwnTerms, TermTable};
pub use text::{Quote, Text, Token};
