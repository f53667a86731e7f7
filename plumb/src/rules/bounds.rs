//! `bounded` and `clamp`.

use std::cmp::Ordering::{self, Greater, Less};

use super::pins;
use crate::engine::field::{Access, Number, NumberField, Numeric, Slot};
use crate::engine::run::{Label, Phase, Run};
use crate::report::Finding;

pub(super) type Bound<'a> = Option<Number<'a>>;

pub(super) const BAD_BOUNDS: &str = "its bounds cross or are not numbers, so no value is allowed";

/// Judges a number, or each of many, against inclusive bounds.
#[cfg_attr(not(debug_assertions), inline(always))]
pub fn bounded<F: NumberField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    min: Bound<'_>,
    max: Bound<'_>,
) {
    if [min, max].into_iter().flatten().any(Number::is_moment) {
        return bounded_in_time(run, label, field, min, max);
    }
    if !is_range(min, max) {
        return run.fault(label, BAD_BOUNDS);
    }
    field.values(
        run,
        // Inlined, the comparisons fold to the field's own type.
        #[cfg_attr(not(debug_assertions), inline(always))]
        |run, value| {
            let number = value.number();
            // One test and one call keep a value that passes on a straight path.
            let (is_number, is_below) = (number.is_finite(), is_past(number, min, Less));
            if !is_number | is_below | is_past(number, max, Greater) {
                let wording = match (is_number, is_below) {
                    (false, _) => "is not a number",
                    (true, true) => "is below the minimum",
                    (true, false) => "is above the maximum",
                };
                run.violation(label, wording);
            }
        },
    );
}

/// A value or a bound with an offset from UTC is compared on the user's clock, if that is known.
fn bounded_in_time<F: NumberField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    min: Bound<'_>,
    max: Bound<'_>,
) {
    let [min, max] = [min, max].map(|bound| bound.map(|bound| bound.for_user(run.request)));
    if matches!(min, Some(Number::Today)) || matches!(max, Some(Number::Today)) {
        return run.fault(label, "is bounded by today's date, and `Request::today` is not set");
    }
    if !is_range(min, max) {
        return run.fault(label, BAD_BOUNDS);
    }
    field.values(run, |run, value| {
        let value = value.number().for_user(run.request);
        if [min, max].into_iter().flatten().any(|bound| value.compare(bound).is_none()) {
            run.violation(label, "is not a date or a time like its bounds");
        } else if is_past(value, min, Less) {
            run.violation(label, "is before the earliest that is allowed");
        } else if is_past(value, max, Greater) {
            run.violation(label, "is after the latest that is allowed");
        }
    });
}

/// Moves a number into its bounds. The judging phase blocks a number that is still outside them.
#[inline]
pub fn clamp<'b, F: NumberField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: Access<'_, F>,
    min: Bound<'b>,
    max: Bound<'b>,
) {
    let in_time =
        |bound: Number<'b>| if bound.is_moment() { bound.for_user(run.request) } else { bound };
    let [min, max] = [min, max].map(|bound| bound.map(in_time));
    if run.phase == Phase::Judge {
        bounded(run, label, &*field, min, max);
    } else if is_range(min, max) {
        field.slots(run, &mut |run, slot| match slot.value().map(Numeric::number) {
            Some(number) if is_past(number, min, Less) => {
                move_to(run, label, slot, min, "raised to the minimum");
            }
            Some(number) if is_past(number, max, Greater) => {
                move_to(run, label, slot, max, "lowered to the maximum");
            }
            _ => {}
        });
    }
}

/// Sets the value to `bound`, if the field can hold that exactly and no other rule forbids it.
#[cold]
fn move_to<N: Numeric>(
    run: &mut Run<'_>,
    label: &Label,
    slot: Slot<'_, N>,
    bound: Bound<'_>,
    wording: &'static str,
) {
    let Some(value) = slot.value().filter(|_| !run.is_full()) else { return };
    let Some(clamped) = bound.and_then(N::from_number) else { return };
    let (was, now) = (value.number().show(), clamped.number().show());
    if pins::may_move(run, &now) && slot.write(run, label, clamped) {
        run.record(label, Finding::correction(wording, was, now));
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_past(number: Number<'_>, bound: Bound<'_>, side: Ordering) -> bool {
    match bound {
        Some(bound) => number.compare(bound) == Some(side),
        None => false,
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn is_range(min: Bound<'_>, max: Bound<'_>) -> bool {
    match (min, max) {
        (Some(min), Some(max)) => matches!(min.compare(max), Some(Less | Ordering::Equal)),
        (Some(bound), None) | (None, Some(bound)) => bound.is_comparable(),
        (None, None) => true,
    }
}
