//! What the derive asks about a type that may implement nothing: has it rules, and has it secrets?
//!
//! Each question is a method that is called on `&&&TypeProbe`. The compiler takes the impl with the
//! most references that applies, so the impl for the bare probe is the answer for unknown types.

use std::borrow::Cow;
use std::marker::PhantomData;

use super::container::for_each_tuple;
use super::reach::{Here, Inside};
use super::{Container, Length, Reach, TextField, Textual, is_blank_text, kind};
use crate::engine::outline::{Outline, Outlined};
use crate::engine::run::Run;

/// A type whose rules would be lost if the field that holds it said nothing. The compiler infers
/// `Where`, without which the impls for the elements of a tuple would overlap.
pub trait HasRules<Where = Here> {}

/// The rules are in the type's parameter or element of this number.
#[derive(Debug)]
pub struct InPart<const N: usize, Where>(PhantomData<Where>);

impl<C: Container<Item: HasRules<W>>, W> HasRules<Inside<W>> for C {}
impl<T: HasRules<W>, W> HasRules<InPart<0, W>> for [T] {}
impl<T: HasRules<W> + ?Sized, W> HasRules<InPart<0, W>> for &T {}
impl<T: HasRules<W> + ToOwned + ?Sized, W> HasRules<InPart<0, W>> for Cow<'_, T> {}
impl<T: HasRules<W>, E, W> HasRules<InPart<0, W>> for Result<T, E> {}
impl<T, E: HasRules<W>, W> HasRules<InPart<1, W>> for Result<T, E> {}

/// A tuple has rules if its first element has, or the tuple of the others has.
macro_rules! tuple_has_rules {
    (0 A DA $(, $position:tt $element:ident $depth:ident)*) => {
        impl<A: HasRules<W>, $($element,)* W> HasRules<InPart<0, W>> for (A, $($element,)*) {}
        impl<A, $($element,)* W> HasRules<InPart<1, W>> for (A, $($element,)*)
        where
            ($($element,)*): HasRules<W>,
        {
        }
    };
}

for_each_tuple!(tuple_has_rules);

#[derive(Debug)]
pub struct TypeProbe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> TypeProbe<T> {
    pub const NEW: Self = Self(PhantomData);

    /// For a type that has no name at hand.
    pub fn of<Whole>(_get: fn(&Whole) -> &T) -> Self {
        Self::NEW
    }

    /// Likewise.
    pub fn of_value(_value: &T) -> Self {
        Self::NEW
    }
}

/// The compiler prefers this constant to the one of [`ProbeFields`], wherever it applies.
impl<T: Outlined> TypeProbe<T> {
    pub const PLUMB_SENSITIVE: &[&str] = T::SENSITIVE_FIELDS;
}

pub trait ProbeFields {
    const PLUMB_SENSITIVE: &[&str] = &[];
}

impl<T: ?Sized> ProbeFields for TypeProbe<T> {}

pub trait ProbeOutlined {
    fn plumb_describe(&self, outline: &mut Outline);
}

impl<T: Outlined> ProbeOutlined for &&TypeProbe<T> {
    fn plumb_describe(&self, outline: &mut Outline) {
        outline.enter::<T>();
    }
}

/// A caller's type that rules read as text or as a number has no fields to be sensitive.
pub trait ProbeValues<Depth> {
    fn plumb_describe(&self, _outline: &mut Outline) {}
}

impl<T: Reach<kind::Token, D>, D> ProbeValues<D> for &TypeProbe<T> {}

pub trait ProbeRules<T: ?Sized, Where> {
    fn plumb_rules(&self) -> WithRules {
        WithRules
    }
}

impl<T: HasRules<W> + ?Sized, W> ProbeRules<T, W> for &&TypeProbe<T> {}

/// Whether the value of a `required` field is blank text. Asking for `Length` at the same `Depth`
/// leaves out a list of text, which is never blank.
pub trait ProbeText<T, Depth> {
    fn plumb_is_blank(&self, value: &T, run: &mut Run<'_>) -> bool;
}

impl<T: TextField<D> + Length<D>, D> ProbeText<T, D> for &&TypeProbe<T> {
    #[inline]
    fn plumb_is_blank(&self, value: &T, run: &mut Run<'_>) -> bool {
        let mut is_blank = true;
        value.values(run, |_, leaf| is_blank = leaf.with_text(is_blank_text));
        is_blank
    }
}

pub trait ProbeUnknown<T: ?Sized> {
    fn plumb_describe(&self, outline: &mut Outline) {
        outline.unknown();
    }

    fn plumb_rules(&self) {}

    #[inline]
    fn plumb_is_blank(&self, _value: &T, _run: &mut Run<'_>) -> bool {
        false
    }
}

impl<T: ?Sized> ProbeUnknown<T> for TypeProbe<T> {}

#[derive(Debug)]
pub struct WithRules;

#[diagnostic::on_unimplemented(
    message = "this field's type has rules of its own, which would never run",
    label = "add `#[plumb(nested)]` to run them, or `#[plumb(skip)]` to leave them out"
)]
pub trait NestedOrSkipped {}

#[diagnostic::do_not_recommend]
impl NestedOrSkipped for () {}

/// The answers for a type and for each type that is named in it make one error together.
#[diagnostic::do_not_recommend]
impl<A: NestedOrSkipped, B: NestedOrSkipped> NestedOrSkipped for (A, B) {}

pub fn nested_or_skipped(_: impl NestedOrSkipped) {}
