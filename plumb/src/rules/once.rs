//! `once`: no earlier call of this tool had these arguments, unless it failed.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rust_decimal::Decimal;
use serde::Serialize;
use serde_json::Value;

use crate::engine::run::{Label, Run};
use crate::report::{Finding, Severity};
use crate::request::{
    Call, NOT_RUN, QUOTES_KEY, Request, Role, asks, is_same_tool, letters, read_arguments,
};

const ADVICE: &str = "Tell the user how the earlier call ended. Call again only if you then ask \
    whether to repeat it, as a question, and they say yes.";

/// `names` are the tool's name and its aliases, and `keys` are the arguments that identify a call,
/// or none for all. `arguments` is asked only if no guard has the call as the model wrote it.
pub fn once(
    run: &mut Run<'_>,
    label: &Label,
    names: &[&str],
    keys: &[&str],
    arguments: impl FnOnce() -> Option<Value>,
) {
    let request = run.request;
    let called = request.checked_call.map(|(name, _)| name);
    let is_this_tool = |call: &&Call| {
        called == Some(call.name()) || names.iter().any(|name| is_same_tool(call.name(), name))
    };
    let mut earlier = request.calls().iter().rev().filter(is_this_tool).peekable();
    if earlier.peek().is_none() {
        return;
    }
    let written = request.checked_call.map(|(_, written)| read_arguments(written));
    let Some(own) = written.or_else(arguments).map(|it| fingerprint(&it)) else {
        let wording = "cannot compare the arguments: check a `ToolCall`, or give them `Serialize`";
        return run.fault(label, wording);
    };
    let keys: Vec<u64> = keys.iter().map(|key| hash_of_key(key)).collect();
    let is_key = |(key, _): &&(u64, u64)| keys.is_empty() || keys.contains(key);
    let is_same = |call: &&Call| {
        let theirs = call.fingerprint.get_or_init(|| fingerprint(call.arguments()));
        theirs.iter().filter(is_key).eq(own.iter().filter(is_key))
    };
    for call in earlier.filter(is_same) {
        let wording = match request.result_of(call) {
            Some(_) if is_repeat_agreed(request, call) => return,
            Some(result) if result.has_failed() => continue,
            Some(_) => "repeats a call that has already run",
            None => "repeats an earlier call that has no result yet",
        };
        let finding = Finding::new(label.severity.unwrap_or(Severity::Flag), wording);
        return run.record(label, finding.advising(ADVICE));
    }
}

/// Whether this rule stopped `call`, the assistant then asked a question, and the user's very next
/// turn says yes. "Great!" after a report, or a later yes to something else, asks for no repeat.
fn is_repeat_agreed(request: &Request<'_>, call: &Call) -> bool {
    let was_stopped = |text: &str| text.contains(NOT_RUN) && text.contains(ADVICE);
    let Some((stop, exchange)) = call.result.zip(request.agreement()) else { return false };
    let Some([result, since @ ..]) = request.messages().get(stop..exchange.end) else {
        return false;
    };
    let (reply, rest) =
        since.split_at(since.iter().take_while(|it| it.role() != Role::User).count());
    was_stopped(result.text())
        && reply.iter().any(|it| it.role() == Role::Assistant && asks(it.text()))
        && rest.iter().all(|it| it.role() == Role::User)
}

/// A hash of each argument's name and value. An argument that is empty is as good as left out.
fn fingerprint(arguments: &Value) -> Vec<(u64, u64)> {
    let members = arguments.as_object().into_iter().flatten().filter(|(key, _)| *key != QUOTES_KEY);
    let mut hashes: Vec<_> = members
        .filter_map(|(key, value)| Some((hash_of_key(key), hash_of_value(value)?)))
        .collect();
    hashes.sort_unstable();
    hashes
}

/// Two values have one hash if a guard would read them alike, but for the order of their lists.
fn hash_of_value(value: &Value) -> Option<u64> {
    let of_text = |text: &str| match text.trim().to_lowercase() {
        text if text.is_empty() || text == "false" => None,
        text if let Ok(number) = Decimal::from_str_exact(&text) => {
            Some(hash(number.normalize().to_string()))
        }
        text => Some(hash(text)),
    };
    match value {
        Value::Null => None,
        Value::String(text) => of_text(text),
        Value::Bool(_) | Value::Number(_) => of_text(&value.to_string()),
        Value::Array(items) => items.iter().filter_map(hash_of_value).reduce(u64::wrapping_add),
        Value::Object(_) => Some(fingerprint(value)).filter(|it| !it.is_empty()).map(hash),
    }
}

fn hash_of_key(key: &str) -> u64 {
    hash(letters(key).collect::<Vec<_>>())
}

fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

/// An argument of a derived type, which may or may not be `Serialize`. Called on a reference, the
/// method of [`SerialisedArgument`] is found first wherever it applies.
#[derive(Debug)]
pub struct Argument<'a, T>(pub &'a T);

pub trait SerialisedArgument {
    fn plumb_json(&self) -> Option<Value>;
}

impl<T: Serialize> SerialisedArgument for Argument<'_, T> {
    fn plumb_json(&self) -> Option<Value> {
        serde_json::to_value(self.0).ok()
    }
}

pub trait OpaqueArgument {
    fn plumb_json(&self) -> Option<Value> {
        None
    }
}

impl<T> OpaqueArgument for &Argument<'_, T> {}

/// The object of these arguments. One with no name is flattened into it.
pub fn arguments<'a>(
    named: impl IntoIterator<Item = (Option<&'a str>, Option<Value>)>,
) -> Option<Value> {
    let mut object = serde_json::Map::new();
    for argument in named {
        match argument {
            (Some(name), Some(value)) => object.extend([(name.to_owned(), value)]),
            (None, Some(Value::Object(members))) => object.extend(members),
            _ => return None,
        }
    }
    Some(object.into())
}
