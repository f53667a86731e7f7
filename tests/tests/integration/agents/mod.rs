//! Tool calls, many turns into a conversation.

mod answers;
mod conversations;
mod corrections;
mod groups;
mod proposals;
mod provenance;
mod rules;
mod shop;
mod wishes;

use plumb::{Message, Request};

/// Reads lines such as "user: hello".
fn conversation<'a>(lines: &[&'a str]) -> Request<'a> {
    Request::conversation(lines.iter().map(|line| match line.split_once(": ").unwrap() {
        ("user", text) => Message::user(text),
        ("assistant", text) => Message::assistant(text),
        ("tool", text) => Message::tool(text),
        ("system", text) => Message::system(text),
        (role, _) => panic!("{role} is no role"),
    }))
}
