//! Finds the values that a rule is about, through any stack of containers, tuples and newtypes.

use std::fmt;
use std::marker::PhantomData;

use super::container::for_each_tuple;
use super::{
    Access, Allows, Container, Holds, Newtype, Numeric, OwnTerms, Textual, Token, YesOrNo,
};
use crate::engine::run::{Label, Phase, Run};
use crate::report::{Path, Segment};

/// What a rule asks of a value.
pub mod kind {
    use super::PhantomData;

    #[derive(Debug)]
    pub struct Answer;
    #[derive(Debug)]
    pub struct Code<V>(PhantomData<V>);
    #[derive(Debug)]
    pub struct Exactly<T>(PhantomData<T>);
    #[derive(Debug)]
    pub struct Member<A>(PhantomData<A>);
    #[derive(Debug)]
    pub struct Number;
    #[derive(Debug)]
    pub struct Text;
    #[derive(Debug)]
    pub struct Token;
}

/// A value of kind `K`.
pub trait Leaf<K> {}

impl<L: YesOrNo> Leaf<kind::Answer> for L {}
impl<V, L: Holds<V>> Leaf<kind::Code<V>> for L {}
impl<L> Leaf<kind::Exactly<L>> for L {}
impl<A: Allows<L>, L> Leaf<kind::Member<A>> for L {}
impl<L: Numeric> Leaf<kind::Number> for L {}
impl<L: Textual> Leaf<kind::Text> for L {}
impl<L: Token> Leaf<kind::Token> for L {}

/// A place where a rule finds a value, or the lack of one.
pub enum Slot<'a, L> {
    Value(Access<'a, L>),
    /// `None` or an empty list, with a way to put a value there that says whether it could.
    Missing(&'a mut dyn FnMut(L) -> bool),
}

impl<L> Slot<'_, L> {
    #[inline]
    pub(crate) fn value(&self) -> Option<&L> {
        match self {
            Self::Value(value) => Some(value),
            Self::Missing(_) => None,
        }
    }

    /// Returns whether `new` was written, in which case the rule must record it next.
    pub(crate) fn write(self, run: &mut Run<'_>, label: &Label, new: L) -> bool {
        match self {
            _ if run.is_full() || run.withholds_repair(label, Path::default) => return false,
            Self::Missing(fill) => return fill(new),
            Self::Value(Access::Writable(value)) => *value = new,
            Self::Value(Access::ReadOnly(_)) => {
                run.fault(label, super::READ_ONLY);
                return false;
            }
        }
        true
    }
}

impl<L> fmt::Debug for Slot<'_, L> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Slot")
    }
}

/// A value of kind `K`, or something that holds such values. The compiler infers `Depth`, the way
/// down to them, without which the impls would overlap.
pub trait Reach<K, Depth>: Sized {
    type Leaf;

    /// Visits each place where a value is or could be.
    fn slots<'r>(
        this: Access<'_, Self>,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
    );

    /// Visits each value, to read it.
    fn values<'r>(&self, run: &mut Run<'r>, visit: impl FnMut(&mut Run<'r>, &Self::Leaf));

    /// The field that holds just `leaf`, where that has the leaf's own path.
    fn around(_leaf: Self::Leaf) -> Option<Self> {
        None
    }
}

impl<F> Access<'_, F> {
    #[inline]
    pub(crate) fn slots<'r, K, D>(
        self,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, F::Leaf>),
    ) where
        F: Reach<K, D>,
    {
        F::slots(self, run, visit);
    }
}

#[derive(Debug)]
pub struct Here;
#[derive(Debug)]
pub struct Inside<Depth>(PhantomData<Depth>);
#[derive(Debug)]
pub struct Unwrapped<Depth>(PhantomData<Depth>);

impl<K, L: Leaf<K>> Reach<K, Here> for L {
    type Leaf = L;

    #[inline]
    fn slots<'r>(
        this: Access<'_, L>,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, L>),
    ) {
        visit(run, Slot::Value(this));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<'r>(&self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &L)) {
        visit(run, self);
    }

    fn around(leaf: L) -> Option<L> {
        Some(leaf)
    }
}

impl<K, Depth, C: Container<Item: Reach<K, Depth>>> Reach<K, Inside<Depth>> for C {
    type Leaf = <C::Item as Reach<K, Depth>>::Leaf;

    #[inline]
    fn slots<'r>(
        mut this: Access<'_, C>,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
    ) {
        let len = this.len();
        if len > 0 {
            return run.list(len, |run| C::each(this, run, |run, item| item.slots(run, visit)));
        }
        let mut fill = |leaf| match (&mut this, <C as Reach<K, Inside<Depth>>>::around(leaf)) {
            (Access::Writable(empty), Some(filled)) => {
                **empty = filled;
                true
            }
            _ => false,
        };
        visit(run, Slot::Missing(&mut fill));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<'r>(&self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &Self::Leaf)) {
        C::each(
            Access::ReadOnly(self),
            run,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |run, item| {
                C::Item::values(
                    &item,
                    run,
                    #[cfg_attr(not(debug_assertions), inline(always))]
                    |run, leaf| visit(run, leaf),
                );
            },
        );
    }

    fn around(leaf: Self::Leaf) -> Option<C> {
        C::of(<C::Item as Reach<K, Depth>>::around(leaf)?)
    }
}

impl<K, Depth, N: Newtype<Inner: Reach<K, Depth>>> Reach<K, Unwrapped<Depth>> for N {
    type Leaf = <N::Inner as Reach<K, Depth>>::Leaf;

    /// Repairs go to a copy of the inner value, from which the type's constructor makes a new one.
    fn slots<'r>(
        this: Access<'_, N>,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
    ) {
        let newtype = match this {
            Access::Writable(newtype) if run.phase == Phase::Repair => newtype,
            _ => return Access::ReadOnly(&*this.inner()).slots(run, visit),
        };
        let (mut copy, first) = (newtype.inner().into_owned(), run.findings.len());
        Access::Writable(&mut copy).slots(run, visit);
        if run.has_repaired_since(first) {
            match N::from_inner(copy) {
                Some(repaired) => *newtype = repaired,
                None => run.withdraw_repairs(first, "needs a repair that its type refuses"),
            }
        }
    }

    #[inline]
    fn values<'r>(&self, run: &mut Run<'r>, visit: impl FnMut(&mut Run<'r>, &Self::Leaf)) {
        N::Inner::values(&self.inner(), run, visit);
    }

    fn around(leaf: Self::Leaf) -> Option<N> {
        N::from_inner(<N::Inner as Reach<K, Depth>>::around(leaf)?)
    }
}

/// A tuple whose elements all hold the same type of value is a list of them.
macro_rules! reach_tuple {
    (0 A DA $(, $position:tt $element:ident $depth:ident)*) => {
        impl<K, A: Reach<K, DA>, DA, $($element: Reach<K, $depth, Leaf = A::Leaf>, $depth),*>
            Reach<K, (DA, $($depth,)*)> for (A, $($element,)*)
        {
            type Leaf = A::Leaf;

            reach_tuple!(@methods 0 A $(, $position $element)*);
        }
    };
    (@methods $($position:tt $element:ident),*) => {
        fn slots<'r>(
            mut this: Access<'_, Self>,
            run: &mut Run<'r>,
            visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
        ) {
            run.list([$($position),*].len(), |run| {$(
                let element = this.reborrow().part(|all| Some(&all.$position), |all| Some(&mut all.$position));
                if let Some(element) = element {
                    run.item(|| Segment::Index($position), |run| $element::slots(element, run, visit));
                }
            )*});
        }

        fn values<'r>(&self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &Self::Leaf)) {
            $(run.item(|| Segment::Index($position), |run| $element::values(&self.$position, run, &mut visit));)*
        }
    };
}

for_each_tuple!(reach_tuple);

/// One trait for each rule's demand, so that each has an error message of its own.
macro_rules! demands {
    ($(#[$error:meta] $name:ident<$($param:ident)?>: $kind:ty => $leaf:path;)*) => {$(
        #[$error]
        pub trait $name<$($param,)? Depth>: Reach<$kind, Depth, Leaf: $leaf> {}

        #[diagnostic::do_not_recommend]
        impl<F, $($param,)? Depth> $name<$($param,)? Depth> for F
        where
            F: Reach<$kind, Depth, Leaf: $leaf>,
        {
        }
    )*};
}

/// [`Allows`], seen from the value.
pub trait AllowedBy<A> {
    fn is_allowed_by(&self, set: &A, run: &mut Run<'_>, rule: &Label) -> bool;
}

impl<A: Allows<L>, L> AllowedBy<A> for L {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn is_allowed_by(&self, set: &A, run: &mut Run<'_>, rule: &Label) -> bool {
        set.allows(self, run, rule)
    }
}

demands! {
    #[diagnostic::on_unimplemented(
        message = "`subject` checks a yes or a no, and a field of type `{Self}` holds neither",
        label = "needs a `bool`, or an enum with the variants `Yes` and `No` that derives `Plumb`"
    )]
    AnswerField<>: kind::Answer => YesOrNo;

    #[diagnostic::on_unimplemented(
        message = "a field of type `{Self}` cannot hold this extractor's codes, which are `{V}`",
        label = "this extractor yields `{V}`",
        note = "change the field's type, or name another extractor"
    )]
    CodeField<V>: kind::Code<V> => Holds<V>;

    #[diagnostic::on_unimplemented(
        message = "this is not a set in which a field of type `{Self}` can be looked up",
        label = "expected an array, a `Vec`, a set or a map's keys, of the field's type",
        note = "text is compared with text, and any other value with values of its own type"
    )]
    MemberField<A>: kind::Member<A> => AllowedBy<A>;

    #[diagnostic::on_unimplemented(
        message = "this rule compares numbers, and a field of type `{Self}` holds none",
        label = "needs a number, a numeric string or a `Duration`",
        note = "for a type of your own, implement `plumb::Newtype`"
    )]
    NumberField<>: kind::Number => Numeric;

    #[diagnostic::on_unimplemented(
        message = "`{Self}` has no terms of its own",
        label = "name an extractor here, with `= \"context_field\"`",
        note = "a unit enum can carry terms instead: `#[plumb(terms = [\"…\"])]` on its variants"
    )]
    TermsField<>: kind::Code<&'static str> => OwnTerms;

    #[diagnostic::on_unimplemented(
        message = "this rule reads text, and a field of type `{Self}` holds none",
        label = "needs text"
    )]
    TextField<>: kind::Text => Textual;

    #[diagnostic::on_unimplemented(
        message = "`verbatim` looks for text or a number, and a field of type `{Self}` holds neither",
        label = "needs text or a number",
        note = "for a type of your own, implement `plumb::Newtype`; `Uuid` and `Url` need Plumb's features `uuid` and `url`"
    )]
    TokenField<>: kind::Token => Token;
}
