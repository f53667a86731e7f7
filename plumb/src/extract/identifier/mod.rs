//! Whether some text is only a part of an identifier: an id, a path, an address or a longer number.
//!
//! Every extractor asks here. What counts as a part depends on what the text would be by itself:
//!
//! | The text would be | It stands by itself in | It is a part in | Ask |
//! |---|---|---|---|
//! | A number or a date | `2/ORD` | `ORD-2` | [`continues_before`], [`continues_after`] |
//! | A name | `Oslo-based` | `db-oslo-04` | [`is_name_in_identifier`] |
//! | A value that is copied | `https://x.example/db` | `prod/db` | [`is_whole_value`] |

pub(super) mod groups;
mod joint;
mod name;
mod value;

pub(super) use joint::{continues_after, continues_before, is_minus, is_whole_word};
pub(super) use name::is_name_in_identifier;
pub(super) use value::is_whole_value;

/// How far back the start of an address is looked for, in bytes.
const LONGEST_ADDRESS: usize = 256;

/// Whether byte `at` lies in a URL of any scheme, or in a web address that has none.
pub(super) fn is_in_url(text: &str, at: usize) -> bool {
    let lead = attached_before(text, at);
    lead.contains("://") || lead.contains("www")
}

/// The ASCII that leads up to byte `at` with no space in it.
fn attached_before(text: &str, at: usize) -> &str {
    let bytes = text.as_bytes()[..at].iter().rev().take(LONGEST_ADDRESS);
    &text[at - bytes.take_while(|byte| byte.is_ascii_graphic()).count()..at]
}
