use std::convert::identity;

use super::field::Access;
use super::run;
use super::walk::Walk;
use crate::report::{Report, Verdict};
use crate::request::Request;

/// An output with rules, which are checked against a request and a context of type `C`.
///
/// Derive it. It then holds for an `Option`, a `Box`, a collection or a tuple of the type too, so a
/// list of tool calls is checked in one pass.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no rules for a context of type `{C}`",
    label = "needs `#[derive(Plumb)]`, with `#[plumb(context = {C})]` or with no context",
    note = "a `Guard`, `Replay` or `Rules` names the context too, as in `Guard::<Output, Context>`",
    note = "`nested = \"part\"` hands a nested type one part of the context",
    note = "rules reach through `Option`, pointers, tuples, lists, sets, and maps whose keys are `Debug + Ord`"
)]
pub trait Plumb<C: ?Sized = ()>: Walk<C> {
    /// Repairs what is certain, then judges the result.
    ///
    /// A blocked output keeps its repairs, and must not be acted on.
    #[inline]
    fn plumb<'a>(&mut self, request: impl Into<Request<'a>>, context: &C) -> Report {
        evaluate(self, &request.into(), context, Report::announced)
    }

    /// Like [`plumb`](Self::plumb), but gives the output back only as far as the report allows.
    fn verify<'a>(mut self, request: impl Into<Request<'a>>, context: &C) -> Verdict<Self> {
        let report = self.plumb(request, context);
        Verdict::new(self, report)
    }

    /// Reports what [`plumb`](Self::plumb) would. It changes nothing, and emits no event.
    fn dry_run<'a>(&self, request: impl Into<Request<'a>>, context: &C) -> Report
    where
        Self: Clone,
    {
        evaluate(&mut self.clone(), &request.into(), context, identity)
    }
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn evaluate<T: Plumb<C>, C: ?Sized>(
    output: &mut T,
    request: &Request<'_>,
    context: &C,
    emit: fn(Report) -> Report,
) -> Report {
    run::evaluate(
        request,
        T::FIRST_PHASE,
        emit,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |run| T::walk(Access::Writable(&mut *output), context, run),
    )
}
