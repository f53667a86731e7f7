//! Comments outside a JSON value, which may put it out of force or say that it is abridged.

use crate::json::syntax::tells_of_omission;

const BLOCKS: [(&str, &str); 2] = [("/*", "*/"), ("<!--", "-->")];

/// Whether a comment is still open at the end of `text`.
pub(super) fn is_open_after(text: &str) -> bool {
    let line = text.rsplit('\n').next().unwrap_or(text).trim();
    let is_open = |(opener, closer): &(&str, &str)| {
        // The `/*` of a pattern such as `src/*` opens nothing.
        text.rsplit_once(opener).is_some_and(|(before, inside)| {
            !before.ends_with(char::is_alphanumeric) && !inside.contains(closer)
        })
    };
    line.starts_with("//") || line == "#" || BLOCKS.iter().any(is_open)
}

/// Whether `text` starts with a comment such as `// ... 40 more`.
pub(super) fn starts_with_omission(text: &str) -> bool {
    let line = text.trim_start().lines().next().unwrap_or_default();
    line.starts_with('/') && tells_of_omission(line)
}
