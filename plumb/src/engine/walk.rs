//! How a pass gets from a value to the values inside it that have rules.

use super::field::{Access, Container, for_each_tuple};
use super::limit::Hop;
use super::outline::{Outline, Outlined};
use super::plumb::Plumb;
use super::run::{Label, Phase, Run, Site, Step};

/// Runs the rules of a type, as far as they belong to the phase that the pass is in.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no rules for a context of type `{C}`",
    label = "needs `#[derive(Plumb)]`, with `#[plumb(context = {C})]` or with no context"
)]
pub trait Walk<C: ?Sized>: Outlined + Sized {
    /// The first phase that has work to do on this type alone.
    const FIRST_PHASE: Phase;

    fn walk<'r>(this: Access<'_, Self>, context: &'r C, run: &mut Run<'r>);
}

/// The `nested` rule.
#[inline]
pub fn nested<'r, F: Plumb<C>, C: ?Sized>(
    run: &mut Run<'r>,
    label: &Label,
    field: Access<'_, F>,
    context: &'r C,
) {
    if F::FIRST_PHASE != Phase::Judge || run.phase == Phase::Judge {
        run.descend(label, |run| F::walk(field, context, run));
    }
}

impl<K: Container<Item: Outlined>> Outlined for K {
    const SENSITIVE_FIELDS: &[&str] = K::Item::SENSITIVE_FIELDS;

    fn describe(outline: &mut Outline) {
        outline.at(K::HOPS, Outline::enter::<K::Item>);
    }
}

#[diagnostic::do_not_recommend]
impl<C: ?Sized, K: Container<Item: Walk<C>>> Walk<C> for K {
    const FIRST_PHASE: Phase = <K::Item as Walk<C>>::FIRST_PHASE;

    #[inline]
    fn walk<'r>(this: Access<'_, K>, context: &'r C, run: &mut Run<'r>) {
        run.list(this.len(), |run| K::each(this, run, |run, item| Walk::walk(item, context, run)));
    }
}

/// Implements the traits for a type whose parts are walked like the fields of a struct.
macro_rules! parts {
    ($whole:ty, $site:ident: $($part:ident, $step:ident($at:expr), $get:expr, $get_mut:expr;)*) => {
        impl<$($part: Outlined),*> Outlined for $whole {
            fn describe(outline: &mut Outline) {
                $(outline.at(&[Hop::$step($at)], Outline::enter::<$part>);)*
            }
        }

        #[diagnostic::do_not_recommend]
        impl<Context: ?Sized, $($part: Walk<Context>),*> Plumb<Context> for $whole {}

        #[diagnostic::do_not_recommend]
        impl<Context: ?Sized, $($part: Walk<Context>),*> Walk<Context> for $whole {
            // Two parts may share an extractor, which only a survey finds out.
            const FIRST_PHASE: Phase = match ($($part::FIRST_PHASE,)*) {
                ($(parts!(@judges $part),)*) => Phase::Judge,
                _ => Phase::Survey,
            };

            fn walk<'r>(mut this: Access<'_, Self>, context: &'r Context, run: &mut Run<'r>) {$(
                if let Some(part) = this.reborrow().part($get, $get_mut) {
                    let site = const { &Site { steps: &[Step::$step($at)], ..Site::$site } };
                    run.identified_field(site, |run| $part::walk(part, context, run));
                }
            )*}
        }
    };
    (@judges $part:ident) => { Phase::Judge };
}

macro_rules! walk_tuple {
    ($($position:tt $element:ident $depth:ident),*) => {
        parts!(($($element,)*), WHOLE: $(
            $element, Index($position), |all| Some(&all.$position), |all| Some(&mut all.$position);
        )*);
    };
}

for_each_tuple!(walk_tuple);

parts! {
    Result<T, E>, VARIANT:
    T, Name("Ok"), |result| result.as_ref().ok(), |result| result.as_mut().ok();
    E, Name("Err"), |result| result.as_ref().err(), |result| result.as_mut().err();
}
