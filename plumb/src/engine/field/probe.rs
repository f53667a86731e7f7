//! What the derive asks about a field's type: has it rules, and has it secrets?

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::Arc;

use super::Container;
use crate::engine::outline::{Outline, Outlined};

impl<C: Container<Item: Outlined>> Outlined for C {
    fn describe(outline: &mut Outline) {
        outline.at(C::HOPS, Outline::enter::<C::Item>);
    }
}

/// A type whose rules would be lost if the field that holds it said nothing.
pub trait HasRules {}

/// Wider than `Container`: what `nested` cannot reach through must say `skip`.
macro_rules! holders {
    ($([$($generics:tt)*] $holder:ty;)*) => {$(
        impl<$($generics)*> HasRules for $holder where T: HasRules {}
    )*};
}

holders! {
    [T] Option<T>; [T: ?Sized] Box<T>; [T] Vec<T>; [T] VecDeque<T>; [T, const N: usize] [T; N];
    [K, T] BTreeMap<K, T>; [K, T, S] HashMap<K, T, S>;
}

macro_rules! read_only_holders {
    ($([$($generics:tt)*] $holder:ty;)*) => {$(
        holders!([$($generics)*] $holder;);

        impl<$($generics)*> Outlined for $holder where T: Outlined {
            fn describe(outline: &mut Outline) {
                outline.enter::<T>();
            }
        }
    )*};
}

read_only_holders! {
    [T: ?Sized] Arc<T>; [T: ?Sized] Rc<T>; [T: ToOwned + ?Sized] Cow<'_, T>; [T] [T];
    [T, S] HashSet<T, S>; [T] BTreeSet<T>; [T] LinkedList<T>; [K, T] (K, T);
}

holders!([T: ?Sized] &T;);

/// Asks about a field's type, which may implement nothing. Called on a reference, the methods of
/// the impls for `Probe` itself are found first wherever they apply.
#[derive(Debug)]
pub struct Probe<T: ?Sized>(PhantomData<T>);

impl<T: ?Sized> Probe<T> {
    pub const NEW: Self = Self(PhantomData);

    /// For a type that has no name at hand.
    pub fn of<Whole>(_get: fn(&Whole) -> &T) -> Self {
        Self::NEW
    }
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
