use std::fmt;
use std::ops::Deref;

use super::{Blocked, Report};

/// What may be done with an output.
///
/// ```
/// use plumb::{Plumb, Verdict};
///
/// #[derive(Plumb)]
/// struct Disk {
///     #[plumb(clamp(max = 1024))]
///     gb: u32,
/// }
///
/// let Verdict::Proceed(disk) = Disk::verify(Disk { gb: 4096 }, "a big disk", &()) else {
///     panic!("a repair alone needs no review");
/// };
/// assert_eq!(disk.gb, 1024);
/// ```
#[derive(Debug)]
#[must_use = "the output is in the verdict: match on it"]
pub enum Verdict<T> {
    /// No Flag and no Block. The output may have been repaired.
    Proceed(Verified<T>),
    /// A Flag and no Block.
    Review(Review<T>),
    /// A Block. The output is gone.
    Blocked(Blocked),
}

impl<T> Verdict<T> {
    pub(crate) fn new(value: T, report: Report) -> Self {
        if report.is_blocked() {
            Self::Blocked(Blocked::new(report))
        } else if report.flags().next().is_some() {
            Self::Review(Review(Verified { value, report }))
        } else {
            Self::Proceed(Verified { value, report })
        }
    }

    /// The report that led to the verdict.
    pub fn report(&self) -> &Report {
        match self {
            Self::Proceed(verified) => verified.report(),
            Self::Review(review) => review.report(),
            Self::Blocked(blocked) => blocked.report(),
        }
    }
}

/// An output that passed its rules, or whose review was approved.
///
/// Nothing else makes one and nothing changes one, so a function that takes a `Verified<T>` cannot
/// be called with an unchecked value. It derefs to the output.
///
/// `Debug` leaves the output out, since it may have a `sensitive` field.
#[derive(Clone)]
pub struct Verified<T> {
    value: T,
    report: Report,
}

impl<T> Verified<T> {
    /// The repairs that were made, and the flags that were approved.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// Gives up the proof for the output.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T> fmt::Debug for Verified<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Verified").field("report", &self.report).finish_non_exhaustive()
    }
}

impl<T> Deref for Verified<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

/// A flagged output that waits for a person. To refuse it, drop it.
#[derive(Clone, Debug)]
#[must_use = "a review holds the output until it is approved"]
pub struct Review<T>(Verified<T>);

impl<T> Review<T> {
    /// The repaired output, to show to the person who decides.
    pub fn value(&self) -> &T {
        &self.0
    }

    /// The flags to decide on, and the repairs that were made.
    pub fn report(&self) -> &Report {
        self.0.report()
    }

    /// Accepts the output with its flags.
    pub fn approve(self) -> Verified<T> {
        self.0
    }
}
