//! What the rules need to know about a field's type.

mod access;
mod accessor;
mod container;
#[cfg_attr(not(feature = "dates"), path = "undated.rs")]
pub(crate) mod dates;
mod holds;
mod newtype;
mod number;
mod parsed;
mod presence;
mod probe;
mod reach;
mod route;
mod set;
mod terms;
mod text;
mod yes_or_no;

pub use access::Access;
pub use accessor::Field;
pub(crate) use container::for_each_tuple;
pub use container::{Collection, Container, Wrapper};
pub use holds::{Choice, Holds};
pub use newtype::Newtype;
pub use number::{AsBound, Number, Numeric};
pub use presence::{Length, Optional};
pub use probe::{
    HasRules, InPart, ProbeFields, ProbeOutlined, ProbeRules, ProbeText, ProbeUnknown, ProbeValues,
    TypeProbe, nested_or_skipped,
};
pub use reach::{
    AllowedBy, AnswerField, CodeField, MemberField, NumberField, Reach, Slot, TermsField,
    TextField, TokenField, kind,
};
pub use route::Route;
pub use set::{Allows, ByText, ByValue, Lookup, Members, TextMembers, ValueMembers};
pub use terms::{OwnTerms, TermTable};
pub(crate) use text::{Needle, is_blank_text};
pub use text::{Quote, Text, Textual, Token};
pub use yes_or_no::YesOrNo;

/// Why a repair was not written through [`Access::ReadOnly`].
pub(crate) const READ_ONLY: &str =
    "needs a repair, which cannot be written in a set or behind an `Arc` or an `Rc`";
