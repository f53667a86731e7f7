//! The tags and special tokens that models put around their reasoning and their answer.

use super::FENCE;

/// What a marker starts with.
pub(super) const STARTS: [char; 3] = ['<', '[', '◁'];

const THINK: &str = "think";
const REASONING: [&str; 6] =
    [THINK, "thought", "reasoning", "scratchpad", "analysis", "reflection"];
/// A block that is one channel of a chat format, and has no closing tag of its own name.
const CHANNEL: &str = "channel";

/// Markup that is known to hold a final answer, to end a turn or to lay out text.
#[rustfmt::skip]
const HARMLESS: &[&str] = &[
    "answer", "final", "final_answer", "json", "output", "response", "result", "solution",
    "tool_call", "tool_calls", "function_call", "python_tag", "action",
    "s", "eos", "start", "message", "constrain", "return", "call", "turn", "text", "assistant",
    "im_start", "im_end", "eot_id", "eom_id", "endoftext", "end▁of▁sentence",
    "br", "hr", "p", "pre", "code",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Marker<'t> {
    OpensReasoning(&'static str),
    ClosesReasoning(&'static str),
    /// The end of a channel, whether or not it held reasoning.
    EndsChannel,
    OpensToolCall,
    Harmless,
    /// A tag such as `<name>`, which may also be a placeholder in a sentence.
    OpensUnknown(&'t str),
    ClosesUnknown(&'t str),
    /// A special token such as `<|open|>`, which prose never has.
    UnknownToken,
}

/// The marker that `text` starts with, and what follows it.
pub(super) fn marker(text: &str) -> Option<(Marker<'_>, &str)> {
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
    let name = inside.split([' ', '\t', '=']).next()?;
    let is_name = name.starts_with(|c: char| c.is_alphabetic() || "/|｜".contains(c))
        && name.chars().all(|c| c.is_alphanumeric() || "_-./|｜:▁".contains(c))
        && !name.contains("://");
    let is_bare = name == inside.trim_end();
    let marker = match (is_name.then(|| named(name, rest))?, closer) {
        // Prose has words in square brackets too.
        (marker @ (Marker::OpensReasoning(THINK) | Marker::ClosesReasoning(THINK)), ']')
        | (marker @ Marker::ClosesUnknown(_), ']')
            if is_bare =>
        {
            marker
        }
        (_, ']') => return None,
        _ if inside.ends_with('/') => Marker::Harmless,
        (marker, _) => marker,
    };
    Some((marker, rest))
}

fn named<'t>(name: &'t str, rest: &str) -> Marker<'t> {
    match name {
        "|channel|" | "|channel" if names_reasoning(rest) => {
            return Marker::OpensReasoning(CHANNEL);
        }
        "|channel|" | "|end|" | "channel|" => return Marker::EndsChannel,
        "tool_call" => return Marker::OpensToolCall,
        _ => {}
    }
    let is_token = name.contains(['|', '｜']);
    let name = name.trim_matches(['|', '｜']);
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| {
            let (start, rest) = name.split_at_checked(prefix.len())?;
            start.eq_ignore_ascii_case(prefix).then_some(rest)
        })
    };
    let closed = after(&["/", "end_of_", "end_"]);
    let name = closed.or(after(&["begin_of_", "start_of_", "start_"])).unwrap_or(name);
    match (reasoning_block(name), closed) {
        (Some(block), Some(_)) => Marker::ClosesReasoning(block),
        (Some(block), None) => Marker::OpensReasoning(block),
        _ if HARMLESS.iter().any(|known| known.eq_ignore_ascii_case(name)) => Marker::Harmless,
        _ if is_token => Marker::UnknownToken,
        (None, Some(_)) => Marker::ClosesUnknown(name),
        (None, None) => Marker::OpensUnknown(name),
    }
}

/// The kind of reasoning block that `name` stands for, with or without a namespace.
fn reasoning_block(name: &str) -> Option<&'static str> {
    let name = name.rsplit(':').next()?;
    let name = if name.eq_ignore_ascii_case("thinking") { THINK } else { name };
    REASONING.into_iter().find(|known| known.eq_ignore_ascii_case(name))
}

/// Whether the first word of `text`, a channel or a fence's language, names reasoning.
pub(super) fn names_reasoning(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphabetic()).next().and_then(reasoning_block).is_some()
}

/// What follows the end of the block called `name`, which `text` is inside.
pub(super) fn after_block<'t>(name: &'static str, text: &'t str) -> Option<&'t str> {
    let end = if name == CHANNEL { Marker::EndsChannel } else { Marker::ClosesReasoning(name) };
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
