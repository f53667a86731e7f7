//! `required`.

use crate::engine::field::Optional;
use crate::engine::run::{Label, Run};

/// The caller passes `is_blank`, since only it knows whether the `Option` holds text.
#[inline]
pub fn required<F: Optional<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    is_blank: impl Fn(&F::Value, &mut Run<'_>) -> bool,
) {
    field.options(run, &|run, option| match option {
        Some(value) if !is_blank(value, run) => {}
        _ => run.violation(label, "is required"),
    });
}
