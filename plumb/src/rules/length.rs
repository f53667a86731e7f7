//! `length`.

use std::cmp::Ordering::{Greater, Less};

use super::bounds::{BAD_BOUNDS, Bound, is_past, is_range};
use crate::engine::field::{Length, Number};
use crate::engine::run::{Label, Run};

/// Judges the characters of a text, or the items of a collection, against inclusive bounds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn length<F: Length<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    min: Bound<'_>,
    max: Bound<'_>,
) {
    if !is_range(min, max) {
        return run.fault(label, BAD_BOUNDS);
    }
    let Some(length) = field.length().map(|length| Number::Int(length as i128)) else { return };
    if is_past(length, min, Less) {
        run.violation(label, "is too short");
    } else if is_past(length, max, Greater) {
        run.violation(label, "is too long");
    }
}
