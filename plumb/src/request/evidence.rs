//! Which message a finding's evidence lies in.

use std::ops::Range;

use super::Request;
use super::mention::Mention;
use crate::report::{Evidence, Finding};

impl Request<'_> {
    /// The evidence for `bytes` of the message at `index`. The user's latest turn needs no index.
    pub(crate) fn evidence(&self, index: usize, bytes: Range<usize>) -> Evidence {
        Evidence { message: Some(index).filter(|_| Some(index) != self.latest_index()), bytes }
    }
}

impl Mention {
    pub(crate) fn evidence(&self, request: &Request<'_>) -> Option<Evidence> {
        Some(request.evidence(self.message, self.span.clone()?))
    }
}

impl Finding {
    /// The index in `request.messages()` of the message that justified the finding, and the bytes
    /// of its text. `None` if there is no evidence, or it does not fit this request.
    ///
    /// ```
    /// use plumb::{Plumb, Request};
    ///
    /// #[derive(Plumb)]
    /// struct Booking {
    ///     #[plumb(subject = ["insurance"])]
    ///     insured: bool,
    /// }
    ///
    /// let request = Request::new("book it").earlier(["no insurance, please"]);
    /// let report = Booking::plumb(&mut Booking { insured: true }, &request, &());
    /// let (message, bytes) = report.flags().find_map(|flag| flag.evidence_in(&request)).unwrap();
    /// assert_eq!((message, &request.messages()[message].text()[bytes]), (0, "insurance"));
    /// ```
    pub fn evidence_in(&self, request: &Request<'_>) -> Option<(usize, Range<usize>)> {
        let Evidence { message, bytes } = self.evidence.as_deref()?.clone();
        let index = message.or(request.latest_index())?;
        let fits = request.messages().get(index)?.text().get(bytes.clone()).is_some();
        fits.then_some((index, bytes))
    }
}
