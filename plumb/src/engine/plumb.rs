use std::convert::identity;

use crate::engine::field::Container;
use crate::engine::outline::Outlined;
use crate::engine::run::{self, Label, Phase, Run};
use crate::{Report, Request, Verdict};

/// An output with rules, which are checked against a request and a context of type `C`.
///
/// Derive it. It then holds for an `Option`, a `Box`, a list or a map of the type too, so a list
/// of tool calls is checked in one pass.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no rules for a context of type `{C}`",
    label = "needs `#[derive(Plumb)]`, with `#[plumb(context = {C})]` or with no context",
    note = "a `Guard`, `Replay` or `Rules` names the context too, as in `Guard::<Output, Context>`",
    note = "`nested = \"part\"` hands a nested type one part of the context",
    note = "rules reach through `Option`, `Box`, lists, and maps whose keys are `Debug + Ord`"
)]
pub trait Plumb<C: ?Sized = ()>: Outlined + Sized {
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

    /// The first phase that has work to do on this type alone.
    #[doc(hidden)]
    const FIRST_PHASE: Phase;

    #[doc(hidden)]
    fn walk<'r>(&mut self, context: &'r C, run: &mut Run<'r>);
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
        |run| output.walk(context, run),
    )
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, K: Container<Item: Plumb<C>>> Plumb<C> for K {
    const FIRST_PHASE: Phase = <K::Item as Plumb<C>>::FIRST_PHASE;

    #[inline]
    fn walk<'r>(&mut self, context: &'r C, run: &mut Run<'r>) {
        run.list(self.len(), |run| self.each(run, |run, item| item.walk(context, run)));
    }
}

/// The `nested` rule.
#[inline]
pub fn nested<'r, F: Plumb<C>, C: ?Sized>(
    run: &mut Run<'r>,
    label: &Label,
    field: &mut F,
    context: &'r C,
) {
    if F::FIRST_PHASE != Phase::Judge || run.phase == Phase::Judge {
        run.descend(label, |run| field.walk(context, run));
    }
}
