//! `one_of`.

use crate::engine::field::{AllowedBy, MemberField};
use crate::engine::run::{Label, Run};

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn one_of<F: MemberField<A, D>, A, D>(run: &mut Run<'_>, label: &Label, field: &F, set: A) {
    field.values(
        run,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |run, value| {
            if !F::Leaf::is_allowed_by(value, &set, run, label) {
                run.violation(label, "is not one of the allowed values");
            }
        },
    );
}
