//! A short way to write a conversation that has no calls.

use plumb::{Message, Request};

/// Reads lines such as "user: hello".
pub fn conversation<'a>(lines: &[&'a str]) -> Request<'a> {
    Request::conversation(lines.iter().map(|line| match line.split_once(": ").unwrap() {
        ("user", text) => Message::user(text),
        ("assistant", text) => Message::assistant(text),
        ("tool", text) => Message::tool(text),
        ("system", text) => Message::system(text),
        (role, _) => panic!("{role} is no role"),
    }))
}
