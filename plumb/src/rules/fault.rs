use std::borrow::Cow;
use std::ops::Range;

use crate::engine::field::{Field, Route};
use crate::report::{Path, Severity};

/// What your own `check` or `repair` function found wrong.
///
/// A string literal is the rule's own wording, and reaches errors and correction text. A `String`
/// may quote the output, so it reaches the report alone; and it is kept only if the type that the
/// function sees is known to hold no `sensitive` field.
///
/// ```
/// use plumb::{Fault, Plumb, Request};
///
/// #[derive(Plumb)]
/// #[plumb(check = fits)]
/// struct Disk {
///     used_gb: u32,
///     size_gb: u32,
/// }
///
/// fn fits(disk: &Disk, _: &Request, _: &()) -> Option<Fault> {
///     (disk.used_gb > disk.size_gb).then(|| {
///         Fault::block("is smaller than the data")
///             .at(Disk::FIELDS.size_gb)
///             .detail(format!("{} GB do not fit", disk.used_gb))
///     })
/// }
///
/// let report = Disk::plumb(&mut Disk { used_gb: 9, size_gb: 8 }, "", &());
/// assert_eq!(report.blocks().next().unwrap().to_string(), "block check.fits at size_gb: 9 GB do not fit");
/// ```
#[derive(Clone, Debug)]
#[must_use = "a fault does nothing until it is returned or reported"]
pub struct Fault {
    pub(super) severity: Severity,
    pub(super) wording: &'static str,
    pub(super) computed: Option<String>,
    pub(super) path: Path,
    pub(super) evidence: Option<Range<usize>>,
}

impl Fault {
    /// The output must not be acted on.
    pub fn block(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Severity::Block, message.into())
    }

    /// A person should look at the output first.
    pub fn flag(message: impl Into<Cow<'static, str>>) -> Self {
        Self::new(Severity::Flag, message.into())
    }

    fn new(severity: Severity, message: Cow<'static, str>) -> Self {
        let (wording, computed) = match message {
            Cow::Borrowed(wording) => (wording, None),
            Cow::Owned(computed) => ("does not pass this check", Some(computed)),
        };
        Self { severity, wording, computed, path: Path::default(), evidence: None }
    }

    /// Points at a field inside the value that the function was given.
    pub fn at<T, V, R: Route<T, V>>(self, field: Field<T, V, R>) -> Self {
        Self { path: field.locate(), ..self }
    }

    /// Gives operators a fuller message than errors and correction text may show.
    pub fn detail(self, message: impl Into<String>) -> Self {
        Self { computed: Some(message.into()), ..self }
    }

    /// Points at the bytes of the request's latest turn that show the fault. A range that does
    /// not slice that turn is dropped.
    pub fn evidence(self, bytes: Range<usize>) -> Self {
        Self { evidence: Some(bytes), ..self }
    }
}
