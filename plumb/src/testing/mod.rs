//! Table tests for your own rules, in which a case declares its complete outcome.
//!
//! The fault worth testing for is a rule that fires when it should not. So any finding or change
//! that a case does not declare fails it, and nothing relaxes that.
//!
//! ```
//! use plumb::Plumb;
//! use plumb::testing::{self, Case, Expected};
//!
//! #[derive(Plumb, Clone, Debug, PartialEq)]
//! struct Disk {
//!     #[plumb(clamp(max = 1024))]
//!     gb: u32,
//! }
//!
//! let cases = [
//!     Case::new("a small disk passes", "a disk", Disk { gb: 8 }),
//!     Case::new("a huge disk is clamped", "a disk", Disk { gb: 4096 })
//!         .output(Disk { gb: 1024 })
//!         .finding(Expected::corrected("clamp.gb", "gb", 4096, 1024)),
//! ];
//! testing::run(&(), cases).assert_all_fired();
//! ```

mod case;
mod coverage;
mod difference;
mod expected;

use std::fmt::{Debug, Write};

pub use case::Case;
pub use coverage::Coverage;
pub use expected::Expected;

use crate::engine::plumb::Plumb;
use crate::rules::list::Rules;

/// Runs every case against the derived rules.
///
/// # Panics
///
/// If there is no case, or any fails. The message shows how each failed case differs.
#[track_caller]
pub fn run<'a, T, C>(context: &C, cases: impl IntoIterator<Item = Case<'a, T, C>>) -> Coverage
where
    T: Plumb<C> + Clone + Debug + PartialEq,
    C: ?Sized + 'a,
{
    run_with(&Rules::derived(), context, cases)
}

/// Like [`run`], for a rule set that was listed at run time.
#[track_caller]
pub fn run_with<'a, T, C>(
    rules: &Rules<T, C>,
    context: &C,
    cases: impl IntoIterator<Item = Case<'a, T, C>>,
) -> Coverage
where
    T: Clone + Debug + PartialEq,
    C: ?Sized + 'a,
{
    let mut coverage = Coverage::new(rules.names());
    let (mut count, mut failed, mut failures) = (0, 0, String::new());
    for case in cases {
        let problems = case.run(rules, context, &mut coverage);
        count += 1;
        if !problems.is_empty() {
            failed += 1;
            let problems = problems.join("\n").replace('\n', "\n  ");
            let _ = write!(failures, "\n\ncase {:?}:\n  {problems}", case.name);
        }
    }
    assert!(count > 0, "there are no cases, so nothing was tested");
    assert!(failed == 0, "{failed} of {count} cases failed{failures}\n");
    coverage
}
