//! The types that are known to have no rules and no sensitive field.

use std::borrow::Cow;
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::NonZero;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use rust_decimal::Decimal;

use super::field::{Container, for_each_tuple};

/// What a type parameter must be where its field says neither `nested` nor `skip`. The comment on
/// the trait's own line is for method calls, whose errors quote that line and nothing else.
#[diagnostic::on_unimplemented(
    message = "`{Self}` may have rules of its own, which would never run",
    label = "it fills a type parameter whose field says neither `nested` nor `skip`",
    note = "add `#[plumb(nested)]` to that field to run them, or `#[plumb(skip)]` to leave them out"
)]
pub trait HasNoRules {} // Add `#[plumb(nested)]` or `#[plumb(skip)]` to the generic field.

#[diagnostic::do_not_recommend]
impl<C: Container<Item: HasNoRules>> HasNoRules for C {}

macro_rules! tuple_has_no_rules {
    ($($position:tt $element:ident $depth:ident),*) => {
        #[diagnostic::do_not_recommend]
        impl<$($element: HasNoRules),*> HasNoRules for ($($element,)*) {}
    };
}

for_each_tuple!(tuple_has_no_rules);

/// They can be walked, with nothing to do, so that `nested` works on a tuple like `(String, Disk)`.
macro_rules! plain {
    ($([$($parameter:ident)?] $plain:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl<$($parameter)?> $crate::engine::plain::HasNoRules for $plain {}

        #[diagnostic::do_not_recommend]
        impl<$($parameter)?> $crate::engine::outline::Outlined for $plain {
            fn describe(_: &mut $crate::engine::outline::Outline) {}
        }

        #[diagnostic::do_not_recommend]
        impl<C: ?Sized, $($parameter)?> $crate::engine::walk::Walk<C> for $plain {
            const FIRST_PHASE: $crate::engine::run::Phase = $crate::engine::run::Phase::Judge;

            fn walk<'r>(
                _: $crate::engine::field::Access<'_, Self>,
                _: &'r C,
                _: &mut $crate::engine::run::Run<'r>,
            ) {
            }
        }
    )*};
}

#[cfg(feature = "dates")]
pub(super) use plain;

macro_rules! plain_types {
    ($($plain:ty),* $(,)?) => { plain!($([] $plain),*); };
}

macro_rules! integers {
    ($($integer:ty),*) => { plain_types!($($integer, NonZero<$integer>),*); };
}

integers!(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize);
plain_types!((), bool, char, f32, f64, Decimal, Duration, SystemTime);
plain_types!(String, &str, Box<str>, Cow<'_, str>, Arc<str>, Rc<str>, PathBuf);
plain_types!(IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr);
plain!([T] PhantomData<T>);
#[cfg(feature = "json")]
plain_types!(serde_json::Value, serde_json::Number, serde_json::Map<String, serde_json::Value>);
#[cfg(feature = "url")]
plain_types!(url::Url);
#[cfg(feature = "uuid")]
plain_types!(uuid::Uuid);
