//! The types that JSON holds as text and Rust holds parsed. Two spellings that parse to the same
//! value are the same to every rule.

use std::fmt::{Display, Write};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::path::PathBuf;
use std::str::FromStr;

use arrayvec::ArrayString;

use super::{Holds, Textual};
use crate::extract::verbatim::Canonical;
use crate::report::Value;

macro_rules! holds_text_codes {
    ($field:ty: $($code:ty),*) => {$(
        impl Holds<$code> for $field {
            fn holds(&self, code: &$code) -> bool {
                code.parse::<Self>().is_ok_and(|parsed| parsed == *self)
            }

            fn from_code(code: &$code) -> Option<Self> {
                code.parse().ok()
            }

            fn show(&self) -> Value {
                self.with_text(Value::display)
            }
        }
    )*};
}

macro_rules! parsed {
    ($($parsed:ty => $with_text:expr),*) => {$(
        impl Textual for $parsed {
            const CANONICAL: Option<Canonical> = Some(canonical::<Self>);

            fn with_text<R>(&self, read: impl FnOnce(&str) -> R) -> R {
                $with_text(self, read)
            }
        }

        holds_text_codes!($parsed: &str, String);
    )*};
}

parsed!(IpAddr => displayed, Ipv4Addr => displayed, Ipv6Addr => displayed, SocketAddr => displayed);
#[cfg(feature = "uuid")]
parsed!(uuid::Uuid => displayed);
#[cfg(feature = "url")]
parsed!(url::Url => borrowed);

fn canonical<T: FromStr + Display>(spelling: &str) -> Option<String> {
    Some(spelling.parse::<T>().ok()?.to_string())
}

fn displayed<R>(value: &impl Display, read: impl FnOnce(&str) -> R) -> R {
    // The longest is an IPv6 socket address with a scope, at 58 bytes.
    let mut text = ArrayString::<64>::new();
    let _ = write!(text, "{value}");
    read(&text)
}

#[cfg(feature = "url")]
fn borrowed<R>(url: &url::Url, read: impl FnOnce(&str) -> R) -> R {
    read(url.as_str())
}

impl Textual for PathBuf {
    const IS_PATH: bool = true;

    /// A path from JSON is always UTF-8. Any other reads as blank.
    fn with_text<R>(&self, read: impl FnOnce(&str) -> R) -> R {
        read(self.to_str().unwrap_or_default())
    }
}

holds_text_codes!(PathBuf: &str, String);
