//! What derived code calls. None of it is public interface.

pub use crate::engine::field::{
    Access, AsBound, Choice, HasRules, InPart, Members, Number, Numeric, OwnTerms, Quote,
    TermTable, Textual, Token, TypeProbe, YesOrNo, nested_or_skipped,
};
pub use crate::engine::limit::{Constraint, Hop};
pub use crate::engine::outline::{Outline, Outlined};
pub use crate::engine::plain::HasNoRules;
pub use crate::engine::run::{Label, Phase, Round, Run, Site, Step, Timing, address};
pub use crate::engine::walk::{Walk, nested};
pub use crate::request::Cues;
pub use crate::rules::*;

/// The traits whose methods derived code calls.
pub mod methods {
    pub use crate::engine::field::{
        ProbeFields as _, ProbeOutlined as _, ProbeRules as _, ProbeText as _, ProbeUnknown as _,
        ProbeValues as _,
    };
    pub use crate::engine::field::{TextMembers as _, ValueMembers as _};
    pub use crate::engine::run::AsSource as _;
    #[cfg(feature = "json")]
    pub use crate::rules::{OpaqueArgument as _, SerialisedArgument as _};
}

#[diagnostic::on_unimplemented(
    message = "`introduced_by` takes a list of words, and this is `{Self}`",
    label = "expected `[\"from\", …]` or a `Vec<String>` of the context"
)]
pub trait AsCues {
    fn as_cues(&self) -> Cues<'_>;
}

macro_rules! as_cues {
    ($([$($generics:tt)*] $words:ty => $constructor:ident;)*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($generics)*> AsCues for $words {
            #[inline]
            fn as_cues(&self) -> Cues<'_> {
                Cues::$constructor(&self[..])
            }
        }
    )*};
}

as_cues! {
    [const N: usize] [&str; N] => borrowed;
    [const N: usize] &[&str; N] => borrowed;
    [] &[&str] => borrowed;
    [] Vec<&str> => borrowed;
    [] &[String] => owned;
    [] Vec<String> => owned;
}

/// A field's name without its `r#`.
pub const fn unraw(name: &str) -> &str {
    match name.as_bytes() {
        [b'r', b'#', ..] => name.split_at(2).1,
        _ => name,
    }
}

/// As `names.contains(&name)`, which cannot be called in a constant.
pub const fn contains(mut names: &[&str], name: &str) -> bool {
    while let [first, rest @ ..] = names {
        if is_equal(first.as_bytes(), name.as_bytes()) {
            return true;
        }
        names = rest;
    }
    false
}

const fn is_equal(a: &[u8], b: &[u8]) -> bool {
    match (a, b) {
        ([x, a @ ..], [y, b @ ..]) => *x == *y && is_equal(a, b),
        _ => a.is_empty() && b.is_empty(),
    }
}
