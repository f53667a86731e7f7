//! The steps that an accessor is made of.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;

use crate::engine::outline::Describe;
use crate::engine::run::Site;
use crate::report::{Path, Segment};

/// How a [`Field`](super::Field) gets from a `T` to a `V`.
pub trait Route<T, V> {
    fn get<'a>(&self, root: &'a T) -> Option<&'a V>
    where
        Self: 'a;

    fn get_mut<'a>(&self, root: &'a mut T) -> Option<&'a mut V>
    where
        Self: 'a;

    fn enclose(&self, _inner: &mut Path) {}

    /// Describes the type at the end of the route, or else a type that encloses it.
    fn describe(&self) -> Option<Describe> {
        None
    }
}

#[derive(Debug)]
pub struct Direct<T, V> {
    pub(super) site: &'static Site,
    pub(super) get: fn(&T) -> Option<&V>,
    pub(super) get_mut: fn(&mut T) -> Option<&mut V>,
    pub(super) describe: Option<Describe>,
}

impl<T, V> Clone for Direct<T, V> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T, V> Copy for Direct<T, V> {}

impl<T, V> Route<T, V> for Direct<T, V> {
    fn get<'a>(&self, root: &'a T) -> Option<&'a V>
    where
        Self: 'a,
    {
        (self.get)(root)
    }

    fn get_mut<'a>(&self, root: &'a mut T) -> Option<&'a mut V>
    where
        Self: 'a,
    {
        (self.get_mut)(root)
    }

    fn enclose(&self, inner: &mut Path) {
        self.site.enclose(inner);
    }

    fn describe(&self) -> Option<Describe> {
        self.describe
    }
}

#[derive(Debug)]
pub struct Then<R, V, S>(pub(super) R, pub(super) PhantomData<fn() -> V>, pub(super) S);

impl<R: Clone, V, S: Clone> Clone for Then<R, V, S> {
    fn clone(&self) -> Self {
        Self(self.0.clone(), PhantomData, self.2.clone())
    }
}

impl<R: Copy, V, S: Copy> Copy for Then<R, V, S> {}

impl<T, V, W, R: Route<T, V>, S: Route<V, W>> Route<T, W> for Then<R, V, S> {
    fn get<'a>(&self, root: &'a T) -> Option<&'a W>
    where
        Self: 'a,
    {
        self.2.get(self.0.get(root)?)
    }

    fn get_mut<'a>(&self, root: &'a mut T) -> Option<&'a mut W>
    where
        Self: 'a,
    {
        self.2.get_mut(self.0.get_mut(root)?)
    }

    fn enclose(&self, inner: &mut Path) {
        self.2.enclose(inner);
        self.0.enclose(inner);
    }

    fn describe(&self) -> Option<Describe> {
        self.2.describe().or(self.0.describe())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Inner;
#[derive(Clone, Copy, Debug)]
pub struct Index(pub(super) usize);
#[derive(Clone, Copy, Debug)]
pub struct Key<K>(pub(super) K);

pub trait Map {
    type Key;
    type Value;
}

impl<K, V> Map for BTreeMap<K, V> {
    type Key = K;
    type Value = V;
}

impl<K, V, S> Map for HashMap<K, V, S> {
    type Key = K;
    type Value = V;
}

macro_rules! routes {
    ($([$($generics:tt)*] $route:ty: $container:ty, |$step:pat_param, $root:ident| $get:expr, $get_mut:expr
        $(, $segment:expr)?;)*) => {$(
        impl<V, $($generics)*> Route<$container, V> for $route {
            fn get<'a>(&self, $root: &'a $container) -> Option<&'a V> where Self: 'a {
                let $step = self;
                $get
            }

            fn get_mut<'a>(&self, $root: &'a mut $container) -> Option<&'a mut V> where Self: 'a {
                let $step = self;
                $get_mut
            }

            $(fn enclose(&self, inner: &mut Path) {
                inner.enclose($segment(&self.0));
            })?
        }
    )*};
}

routes! {
    [] Inner: Option<V>, |_, option| option.as_ref(), option.as_mut();
    [] Inner: Box<V>, |_, boxed| Some(boxed), Some(boxed);
    [] Index: Vec<V>, |at, list| list.get(at.0), list.get_mut(at.0), index_segment;
    [] Index: VecDeque<V>, |at, list| list.get(at.0), list.get_mut(at.0), index_segment;
    [] Index: Box<[V]>, |at, list| list.get(at.0), list.get_mut(at.0), index_segment;
    [const N: usize] Index: [V; N], |at, list| list.get(at.0), list.get_mut(at.0), index_segment;
    [K: Debug + Ord] Key<K>: BTreeMap<K, V>,
        |at, map| map.get(&at.0), map.get_mut(&at.0), Segment::key;
    [K: Debug + Eq + Hash, S: BuildHasher] Key<K>: HashMap<K, V, S>,
        |at, map| map.get(&at.0), map.get_mut(&at.0), Segment::key;
}

#[cfg(feature = "indexmap")]
impl<K, V, S> Map for indexmap::IndexMap<K, V, S> {
    type Key = K;
    type Value = V;
}

#[cfg(feature = "indexmap")]
routes! {
    [K: Debug + Eq + Hash, S: BuildHasher] Key<K>: indexmap::IndexMap<K, V, S>,
        |at, map| map.get(&at.0), map.get_mut(&at.0), Segment::key;
}

fn index_segment(index: &usize) -> Segment {
    Segment::Index(*index)
}
