//! Finds the values that a rule is about, through any stack of containers.

use std::marker::PhantomData;

use super::{Allows, Container, Holds, Numeric, OwnTerms, Text, Token};
use crate::engine::run::{Label, Run};

/// What a rule asks of a value.
pub mod kind {
    use super::PhantomData;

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

impl<V, L: Holds<V>> Leaf<kind::Code<V>> for L {}
impl<L> Leaf<kind::Exactly<L>> for L {}
impl<A: Allows<L>, L> Leaf<kind::Member<A>> for L {}
impl<L: Numeric> Leaf<kind::Number> for L {}
impl<L: Text> Leaf<kind::Text> for L {}
impl<L: Token> Leaf<kind::Token> for L {}

/// A place where a rule finds a value, or the lack of one.
pub enum Slot<'a, L> {
    Value(&'a mut L),
    /// `None` or an empty list, with a way to put a value there that says whether it could.
    Missing(&'a mut dyn FnMut(L) -> bool),
}

impl<L> std::fmt::Debug for Slot<'_, L> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Slot")
    }
}

/// A value of kind `K`, or containers of them. The compiler infers `Depth`, without which the two
/// impls would overlap.
pub trait Reach<K, Depth>: Sized {
    type Leaf;

    fn slots<'r>(
        &mut self,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
    );

    fn around(leaf: Self::Leaf) -> Option<Self>;

    /// Like `slots`, without those that have no value.
    fn values<'r>(&mut self, run: &mut Run<'r>, visit: impl FnMut(&mut Run<'r>, &mut Self::Leaf));
}

#[derive(Debug)]
pub struct Here;
#[derive(Debug)]
pub struct Inside<Depth>(PhantomData<Depth>);

impl<K, L: Leaf<K>> Reach<K, Here> for L {
    type Leaf = L;

    #[inline]
    fn slots<'r>(&mut self, run: &mut Run<'r>, visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, L>)) {
        visit(run, Slot::Value(self));
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<'r>(&mut self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &mut L)) {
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
        &mut self,
        run: &mut Run<'r>,
        visit: &mut impl FnMut(&mut Run<'r>, Slot<'_, Self::Leaf>),
    ) {
        let len = self.len();
        if len == 0 {
            let mut fill = |leaf| {
                <Self as Reach<K, Inside<Depth>>>::around(leaf)
                    .map(|filled| *self = filled)
                    .is_some()
            };
            visit(run, Slot::Missing(&mut fill));
        } else {
            run.list(len, |run| self.each(run, |run, item| item.slots(run, visit)));
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn values<'r>(
        &mut self,
        run: &mut Run<'r>,
        mut visit: impl FnMut(&mut Run<'r>, &mut Self::Leaf),
    ) {
        self.each(
            run,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |run, item| {
                item.values(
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
        label = "needs a number or a numeric string"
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
    TextField<>: kind::Text => Text;

    #[diagnostic::on_unimplemented(
        message = "`verbatim` looks for text or a number, and a field of type `{Self}` holds neither",
        label = "needs text or a number",
        note = "for a newtype of text, implement `plumb::Text`"
    )]
    TokenField<>: kind::Token => Token;
}
