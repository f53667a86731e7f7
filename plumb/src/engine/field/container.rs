//! The types that rules reach through, and the path of each item in them.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, LinkedList, VecDeque};
use std::fmt::Debug;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;
use std::sync::Arc;

use smallvec::SmallVec;

use super::Access;
use crate::engine::limit::Hop;
use crate::engine::plumb::Plumb;
use crate::engine::run::Run;
use crate::report::Segment;

/// A type that holds any number of items of one type.
pub trait Container: Sized {
    type Item;

    /// The way from the container to its items in JSON.
    const HOPS: &[Hop] = &[];

    fn len(&self) -> usize;

    /// Visits the items in a fixed order, and gives their findings their paths.
    fn each<'r>(
        this: Access<'_, Self>,
        run: &mut Run<'r>,
        visit: impl FnMut(&mut Run<'r>, Access<'_, Self::Item>),
    );

    /// The container of just `item`, where that has the item's own path.
    fn of(_item: Self::Item) -> Option<Self> {
        None
    }
}

/// An `Option` or a pointer, which JSON does not show.
pub trait Wrapper: Container {
    fn item(&self) -> Option<&Self::Item>;
}

/// A list, a set or a map.
pub trait Collection: Container {}

/// A shared pointer is read-only even where it has one owner, or a clone of the output (which a
/// dry run makes) would be treated differently from the output itself.
macro_rules! wrappers {
    ($($wrapper:ty, $new:expr, |$this:ident| $get:expr, $item:expr;)*) => {$(
        impl<T: Plumb<C>, C: ?Sized> Plumb<C> for $wrapper {}

        impl<T> Wrapper for $wrapper {
            #[inline]
            fn item(&self) -> Option<&T> {
                let $this = self;
                $get
            }
        }

        impl<T> Container for $wrapper {
            type Item = T;

            #[inline]
            fn len(&self) -> usize {
                usize::from(self.item().is_some())
            }

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn each<'r>(
                $this: Access<'_, Self>,
                run: &mut Run<'r>,
                mut visit: impl FnMut(&mut Run<'r>, Access<'_, T>),
            ) {
                if let Some(item) = $item {
                    visit(run, item);
                }
            }

            fn of(item: T) -> Option<Self> {
                Some($new(item))
            }
        }
    )*};
}

wrappers! {
    Option<T>, Some, |this| this.as_ref(), this.part(Option::as_ref, Option::as_mut);
    Box<T>, Box::new, |this| Some(this),
        this.part(|item| Some(&**item), |item| Some(&mut **item));
    Arc<T>, Arc::new, |this| Some(this), Some(Access::ReadOnly(&**this));
    Rc<T>, Rc::new, |this| Some(this), Some(Access::ReadOnly(&**this));
}

macro_rules! collections {
    ($([$($generics:tt)*] $collection:ty, |$this:ident, $run:ident, $visit:ident| $each:expr;)*) => {$(
        // With one impl for all containers, the compiler would not say why a type lacks `Plumb`.
        impl<C: ?Sized, $($generics)*> Plumb<C> for $collection where T: Plumb<C> {}

        impl<$($generics)*> Collection for $collection {}

        impl<$($generics)*> Container for $collection {
            type Item = T;

            const HOPS: &[Hop] = &[Hop::Each];

            #[inline]
            fn len(&self) -> usize {
                self.iter().len()
            }

            #[inline]
            fn each<'r>(
                $this: Access<'_, Self>,
                $run: &mut Run<'r>,
                $visit: impl FnMut(&mut Run<'r>, Access<'_, T>),
            ) {
                $each;
            }
        }
    )*};
}

/// The items of a list, as writable as the list is.
macro_rules! items {
    ($list:ident) => {
        match $list {
            Access::Writable(list) => Items::Writable(list.iter_mut().map(Access::Writable)),
            Access::ReadOnly(list) => Items::ReadOnly(list.iter().map(Access::ReadOnly)),
        }
    };
}

/// The entries of a map, as writable as the map is.
macro_rules! entries {
    ($map:ident) => {
        match $map {
            Access::Writable(map) => {
                Items::Writable(map.iter_mut().map(|(key, item)| (key, Access::Writable(item))))
            }
            Access::ReadOnly(map) => {
                Items::ReadOnly(map.iter().map(|(key, item)| (key, Access::ReadOnly(item))))
            }
        }
    };
}

collections! {
    [T] Vec<T>, |this, run, visit| each_item(items!(this), run, visit);
    [T] VecDeque<T>, |this, run, visit| each_item(items!(this), run, visit);
    [T] LinkedList<T>, |this, run, visit| each_item(items!(this), run, visit);
    [T] Box<[T]>, |this, run, visit| each_item(items!(this), run, visit);
    [T, const N: usize] [T; N], |this, run, visit| each_item(items!(this), run, visit);
    [T] Arc<[T]>, |this, run, visit| each_item(this.iter().map(Access::ReadOnly), run, visit);
    [T] Rc<[T]>, |this, run, visit| each_item(this.iter().map(Access::ReadOnly), run, visit);
    [T] BTreeSet<T>, |this, run, visit| each_member(this.iter(), run, visit);
    [T: Hash, S] HashSet<T, S>, |this, run, visit| each_member(by_hash(this.iter()), run, visit);
    [K: Debug, T] BTreeMap<K, T>, |this, run, visit| each_entry(entries!(this), run, visit);
    [K: Debug + Ord, T, S] HashMap<K, T, S>,
        |this, run, visit| each_entry(by_key(entries!(this)), run, visit);
}

#[cfg(feature = "indexmap")]
collections! {
    [T, S] indexmap::IndexSet<T, S>,
        |this, run, visit| each_item(this.iter().map(Access::ReadOnly), run, visit);
    [K: Debug, T, S] indexmap::IndexMap<K, T, S>,
        |this, run, visit| each_entry(entries!(this), run, visit);
}

/// One iterator type for both kinds of access, so that the rules are compiled once.
enum Items<W, R> {
    Writable(W),
    ReadOnly(R),
}

impl<W: Iterator, R: Iterator<Item = W::Item>> Iterator for Items<W, R> {
    type Item = W::Item;

    #[inline]
    fn next(&mut self) -> Option<W::Item> {
        match self {
            Self::Writable(items) => items.next(),
            Self::ReadOnly(items) => items.next(),
        }
    }
}

#[inline]
fn each_item<'a, 'r, T: 'a>(
    items: impl Iterator<Item = Access<'a, T>>,
    run: &mut Run<'r>,
    mut visit: impl FnMut(&mut Run<'r>, Access<'_, T>),
) {
    for (index, item) in items.enumerate() {
        run.item(move || Segment::Index(index), |run| visit(run, item));
    }
}

/// A set has forgotten where the JSON had each member, so its path says `[*]`.
fn each_member<'a, 'r, T: 'a>(
    members: impl Iterator<Item = &'a T>,
    run: &mut Run<'r>,
    mut visit: impl FnMut(&mut Run<'r>, Access<'_, T>),
) {
    for member in members {
        run.item(|| Segment::Hidden, |run| visit(run, Access::ReadOnly(member)));
    }
}

fn each_entry<'a, 'r, K: Debug + 'a, T: 'a>(
    entries: impl Iterator<Item = (&'a K, Access<'a, T>)>,
    run: &mut Run<'r>,
    mut visit: impl FnMut(&mut Run<'r>, Access<'_, T>),
) {
    for (key, item) in entries {
        run.item(|| Segment::key(key), |run| visit(run, item));
    }
}

/// A hash table of up to this many items is put in order without allocating.
const SORTED_INLINE: usize = 32;

fn by_key<'a, K: Ord + 'a, T>(
    entries: impl Iterator<Item = (&'a K, T)>,
) -> impl Iterator<Item = (&'a K, T)> {
    let mut entries: SmallVec<[_; SORTED_INLINE]> = entries.collect();
    entries.sort_unstable_by_key(|&(key, _)| key);
    entries.into_iter()
}

/// The set's own order changes from run to run, and its members need not be `Ord`.
fn by_hash<'a, T: Hash + 'a>(members: impl Iterator<Item = &'a T>) -> impl Iterator<Item = &'a T> {
    let hasher = BuildHasherDefault::<DefaultHasher>::default();
    let mut members: SmallVec<[_; SORTED_INLINE]> =
        members.map(|member| (hasher.hash_one(member), member)).collect();
    members.sort_unstable_by_key(|&(hash, _)| hash);
    members.into_iter().map(|(_, member)| member)
}

/// Calls the macro `$each` for each size of tuple, with a position and two names for each element.
macro_rules! for_each_tuple {
    ($each:ident) => {
        $each!(0 A DA);
        $each!(0 A DA, 1 B DB);
        $each!(0 A DA, 1 B DB, 2 C DC);
        $each!(0 A DA, 1 B DB, 2 C DC, 3 D DD);
        $each!(0 A DA, 1 B DB, 2 C DC, 3 D DD, 4 E DE);
        $each!(0 A DA, 1 B DB, 2 C DC, 3 D DD, 4 E DE, 5 F DF);
        $each!(0 A DA, 1 B DB, 2 C DC, 3 D DD, 4 E DE, 5 F DF, 6 G DG);
        $each!(0 A DA, 1 B DB, 2 C DC, 3 D DD, 4 E DE, 5 F DF, 6 G DG, 7 H DH);
    };
}

pub(crate) use for_each_tuple;
