//! The markers that models put around their reasoning.

use super::extract::FENCE;

/// What a marker starts with.
pub(super) const STARTS: [char; 3] = ['<', '[', '◁'];

const THINK: &str = "think";
const NAMES: [&str; 6] = [THINK, "thought", "reasoning", "scratchpad", "analysis", "reflection"];
/// A block that is one channel of a chat format, and has no closing tag of its own name.
const CHANNEL: &str = "channel";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker {
    Opens(&'static str),
    Closes(&'static str),
    /// The end of a channel, whether or not it held reasoning.
    EndsChannel,
    ToolCall,
    Other,
}

/// The marker that `text` starts with, and what follows it.
pub(super) fn marker(text: &str) -> Option<(Marker, &str)> {
    let mut chars = text.chars();
    let closer = match chars.next()? {
        '<' => '>',
        '[' => ']',
        '◁' => '▷',
        _ => return None,
    };
    let text = chars.as_str();
    let end = text.find(|c| c == closer || STARTS.contains(&c) || matches!(c, '{' | '\n'))?;
    let (inside, rest) = (&text[..end], text[end..].strip_prefix(closer)?);
    let name = inside.split([' ', '\t']).next()?;
    if !name.bytes().all(|byte| byte.is_ascii_alphabetic() || b"_/|:".contains(&byte)) {
        return None;
    }
    let is_bare = name == inside.trim_end();
    let marker = match (named(name, rest), closer) {
        // Prose has words in square brackets too.
        (marker @ (Marker::Opens(THINK) | Marker::Closes(THINK)), ']') if is_bare => marker,
        (_, ']') => return None,
        (Marker::Opens(_), _) if inside.ends_with('/') => Marker::Other,
        (Marker::Other, _) if !is_bare => return None,
        (marker, _) => marker,
    };
    Some((marker, rest))
}

fn named(name: &str, rest: &str) -> Marker {
    match name {
        "|channel|" | "|channel" if is_named_in(rest) => return Marker::Opens(CHANNEL),
        "|channel|" | "|end|" | "channel|" => return Marker::EndsChannel,
        "tool_call" => return Marker::ToolCall,
        _ => {}
    }
    let name = name.trim_matches('|');
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| {
            let (start, rest) = name.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        })
    };
    let marker = match after(&["/", "end_of_", "end_"]) {
        Some(name) => block(name).map(Marker::Closes),
        None => block(after(&["begin_of_", "start_"]).unwrap_or(name)).map(Marker::Opens),
    };
    marker.unwrap_or(Marker::Other)
}

/// The kind of reasoning block that `name` stands for, with or without a namespace.
fn block(name: &str) -> Option<&'static str> {
    let name = name.rsplit(':').next()?;
    let name = if name.eq_ignore_ascii_case("thinking") { THINK } else { name };
    NAMES.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// Whether the first word of `text`, a channel or a fence's language, names reasoning.
pub(super) fn is_named_in(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphabetic()).next().and_then(block).is_some()
}

/// What follows the end of the block called `name`, which `text` is inside.
pub(super) fn after_block<'t>(name: &'static str, text: &'t str) -> Option<&'t str> {
    let end = if name == CHANNEL { Marker::EndsChannel } else { Marker::Closes(name) };
    let mut markers = text.match_indices(STARTS).filter_map(|(at, _)| marker(&text[at..]));
    markers.find(|(marker, _)| *marker == end).map(|(_, rest)| rest)
}

/// What follows the end of the fenced block that `text` is inside, past any blocks that it quotes.
pub(super) fn after_fence(mut text: &str) -> Option<&str> {
    let mut open = 1_usize;
    while open > 0 {
        text = text.split_once(FENCE)?.1.trim_start_matches('`');
        let has_language = text.starts_with(|c: char| c.is_ascii_alphabetic());
        open = if has_language { open + 1 } else { open - 1 };
    }
    Some(text)
}
