//! What the rules need to know about a field's type.

mod accessor;
mod container;
#[allow(missing_docs, reason = "public only for derived code")]
mod holds;
#[allow(missing_docs, reason = "public only for derived code")]
mod number;
mod reach;
mod route;
#[allow(missing_docs, reason = "public only for derived code")]
mod set;
mod text;

pub use accessor::Field;
pub use container::{Container, Required};
pub use holds::{Choice, Holds};
pub use number::{Number, Numeric};
pub use reach::{
    AllowedBy, CodeField, MemberField, NumberField, Reach, Slot, TermsField, TextField, TokenField,
    kind,
};
pub use route::{Location, Route};
pub use set::{Allows, ByText, ByValue, Lookup, Members, TextMembers, ValueMembers};
pub use text::{Quote, Text, Token};
