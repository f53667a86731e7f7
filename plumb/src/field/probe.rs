//! What the derive asks about a field's type: has it rules, and has it secrets?

use std::collections::{BTreeSet, HashSet};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use super::Container;
use crate::outline::{Outline, Outlined};

impl<C: Container<Item: Outlined>> Outlined for C {
    fn describe(outline: &mut Outline) {
        outline.enter::<C::Item>();
    }
}

/// A type whose rules would be lost if the field that holds it said nothing.
pub trait HasRules {}

impl<C: Container<Item: HasRules>> HasRules for C {}

/// Holders that `nested` cannot write through, and that must not hide rules or secrets either.
macro_rules! read_only_holders {
    ($($holder:ty),*) => {$(
        impl<T: HasRules> HasRules for $holder {}

        impl<T: Outlined> Outlined for $holder {
            fn describe(outline: &mut Outline) {
                outline.enter::<T>();
            }
        }
    )*};
}

read_only_holders!(Arc<T>, Rc<T>, HashSet<T>, BTreeSet<T>);

/// Asks about a field's type, which may implement nothing. Called on a reference, the methods of
/// the impls for `Probe` itself are found first wherever they apply.
#[derive(Debug)]
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Probe<T> {
    pub const NEW: Self = Self(PhantomData);
}

pub trait ProbeOutlined {
    fn plumb_describe(&self, outline: &mut Outline);
}

impl<T: Outlined> ProbeOutlined for Probe<T> {
    fn plumb_describe(&self, outline: &mut Outline) {
        outline.enter::<T>();
    }
}

pub trait ProbeRules<T> {
    fn plumb_rules(&self) -> WithRules<T> {
        WithRules(PhantomData)
    }
}

impl<T: HasRules> ProbeRules<T> for Probe<T> {}

pub trait ProbeOther {
    fn plumb_describe(&self, _outline: &mut Outline) {}

    fn plumb_rules(&self) {}
}

impl<T: ?Sized> ProbeOther for &Probe<T> {}

#[derive(Debug)]
pub struct WithRules<T>(PhantomData<T>);

#[diagnostic::on_unimplemented(
    message = "this field's type has rules of its own, which would never run",
    label = "add `#[plumb(nested)]` to run them, or `#[plumb(skip)]` to leave them out"
)]
pub trait NestedOrSkipped {}

#[diagnostic::do_not_recommend]
impl NestedOrSkipped for () {}

pub fn nested_or_skipped(_: impl NestedOrSkipped) {}
