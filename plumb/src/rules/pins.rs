//! Moves that `fidelity` forbids `clamp` to make, so that a second pass finds nothing to repair.
//!
//! Say that the request names "2 TB" and the field holds 5, which is only flagged. If a clamp
//! lowered it to 2, a second pass would take that 2 for a slip of the unit, and repair it.

use crate::engine::run::{FieldId, Run};
use crate::report::Value;

#[derive(Default)]
struct Pins(Vec<(FieldId, Option<Value>)>);

/// Keeps the current field from being moved onto `value`, or with `None` from being moved at all.
pub(super) fn pin(run: &mut Run<'_>, value: Option<Value>) {
    let field = run.field_id();
    run.memory().state::<Pins>().0.push((field, value));
}

pub(super) fn may_move(run: &mut Run<'_>, onto: &Value) -> bool {
    let own = run.field_id();
    let forbids = |(field, value): &(FieldId, Option<Value>)| {
        *field == own && value.as_ref().is_none_or(|value| value == onto)
    };
    run.memory().known_state::<Pins>().is_none_or(|pins| !pins.0.iter().any(forbids))
}
