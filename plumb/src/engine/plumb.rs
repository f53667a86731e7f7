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
///
/// # Rules
///
/// Each goes in `#[plumb(…)]` on a field, unless it says otherwise. Where a rule takes data, a
/// string names a field of the context, and anything else is a Rust expression.
///
/// | Rule | Passes when |
/// |---|---|
/// | `fidelity = "x"` | The field holds what extractor `x` reads in the request |
/// | `drift = "x"` | The field is empty, or the request names something that `x` knows |
/// | `verbatim` | The value is written in the request as a whole token |
/// | `subject = ["…"]`, `subject = "x"` | The yes or no agrees with what the user said of that thing |
/// | `terms = ["…"]` | On a variant: the user has not refused that action |
/// | `consent` | On a variant or the type: the user said yes to this call |
/// | `once`, `once = [a, b]` | On a variant or the type: no earlier call that succeeded had these arguments |
/// | `one_of = …` | The value is in an array, a `Vec`, a set or a map's keys |
/// | `bounded(min = …, max = …)` | The number or `Duration` is within inclusive bounds |
/// | `clamp(min = …, max = …)` | The same, and it is otherwise moved to the nearer bound |
/// | `length(min = …, max = …)` | The count of characters or of items is within inclusive bounds |
/// | `pattern = "…"`, `pattern(regex = "x")` | The regular expression matches (feature `regex`) |
/// | `required` | The `Option` is `Some`, and not blank text |
/// | `requires_citation(field = f, sources = "x")` | The claim is blank, or sibling `f` cites a source |
/// | `invariant(name = "…", holds = f)` | On the type or a variant: `f(&value)` is true |
/// | `check = f`, `repair = f` | On a field or the type, and `check` on a variant too: your function finds no [`Fault`](crate::Fault) |
/// | `nested`, `nested = "part"` | The rules of the field's own type pass |
///
/// # Options
///
/// | Option | On | Meaning |
/// |---|---|---|
/// | `name`, `message` | Every rule | Replace the rule's name and its wording |
/// | `severity` | Rules that only judge | `"flag"` or `"block"` |
/// | `on_mismatch`, `on_missing`, `on_ambiguous`, `on_unresolved`, `introduced_by`, `confirmed_by`, `correct_when` | `fidelity` | As on [`Rule`](crate::Rule) |
/// | `from = ["user", "tool"]` | `verbatim` | The [roles](crate::Role) that may have written the value: these, `"assistant"`, `"system"` and `"tool:name"`. The default is the user |
/// | `within = sibling` | `verbatim` | The value must be inside a tool's record of the sibling's value |
/// | `skip` | A field | The rules of its type do not run |
/// | `sensitive` | A field | Its values and keys are kept out of every finding |
/// | `context = Type` | The type | What strings name fields of |
/// | `crate = path` | The type | Where Plumb is, if it is reached through a re-export |
/// | `terms = […]`, `blocking = […]` | A variant of a unit enum, and the enum | What a bare `fidelity` or `drift` reads by |
///
/// # Field types
///
/// Rules work on text, numbers, `Duration`, `PathBuf`, IP and socket addresses, unit enums that
/// derive `Plumb`, and any [`Newtype`](crate::Newtype). They reach through `Option`, pointers,
/// tuples, lists, sets and maps. The features `uuid`, `url` and `indexmap` add those crates' types,
/// and `dates` and `chrono` add dates and times.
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
