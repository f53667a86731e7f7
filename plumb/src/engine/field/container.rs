use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt::Debug;

use crate::engine::limit::Hop;
use crate::engine::run::Run;
use crate::report::{Segment, Value};

/// A type that rules reach through.
pub trait Container: Sized {
    type Item;

    /// The way from the container to its items in JSON.
    const HOPS: &[Hop] = &[];

    fn len(&self) -> usize;

    /// Visits the items in a fixed order, and gives their findings their paths.
    fn each<'r>(&mut self, run: &mut Run<'r>, visit: impl FnMut(&mut Run<'r>, &mut Self::Item));

    /// The container of just `item`, where that has the item's own path.
    fn of(_item: Self::Item) -> Option<Self> {
        None
    }
}

impl<T> Container for Option<T> {
    type Item = T;

    #[inline]
    fn len(&self) -> usize {
        usize::from(self.is_some())
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each<'r>(&mut self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &mut T)) {
        if let Some(item) = self {
            visit(run, item);
        }
    }

    fn of(item: T) -> Option<Self> {
        Some(Some(item))
    }
}

impl<T> Container for Box<T> {
    type Item = T;

    #[inline]
    fn len(&self) -> usize {
        1
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn each<'r>(&mut self, run: &mut Run<'r>, mut visit: impl FnMut(&mut Run<'r>, &mut T)) {
        visit(run, self);
    }

    fn of(item: T) -> Option<Self> {
        Some(Box::new(item))
    }
}

macro_rules! collections {
    ($([$($generics:tt)*] $collection:ty => $each:ident;)*) => {$(
        impl<T, $($generics)*> Container for $collection {
            type Item = T;

            const HOPS: &[Hop] = &[Hop::Each];

            #[inline]
            fn len(&self) -> usize {
                self.iter().len()
            }

            #[inline]
            fn each<'r>(&mut self, run: &mut Run<'r>, visit: impl FnMut(&mut Run<'r>, &mut T)) {
                $each(self.iter_mut(), run, visit);
            }
        }

        #[diagnostic::do_not_recommend]
        impl<T: Required, $($generics)*> Required for $collection {
            fn each_none(&mut self, run: &mut Run<'_>, report: &impl Fn(&mut Run<'_>)) {
                self.each(run, |run, item| item.each_none(run, report));
            }
        }
    )*};
}

collections! {
    [] Vec<T> => each_item;
    [] VecDeque<T> => each_item;
    [] Box<[T]> => each_item;
    [const N: usize] [T; N] => each_item;
    [K: Debug] BTreeMap<K, T> => each_entry;
    [K: Debug + Ord, S] HashMap<K, T, S> => each_entry_sorted;
}

#[inline]
fn each_item<'a, 'r, T: 'a>(
    items: impl Iterator<Item = &'a mut T>,
    run: &mut Run<'r>,
    mut visit: impl FnMut(&mut Run<'r>, &mut T),
) {
    for (index, item) in items.enumerate() {
        run.item(move || Segment::Index(index), |run| visit(run, item));
    }
}

fn each_entry<'a, 'r, K: Debug + 'a, T: 'a>(
    entries: impl Iterator<Item = (&'a K, &'a mut T)>,
    run: &mut Run<'r>,
    mut visit: impl FnMut(&mut Run<'r>, &mut T),
) {
    for (key, item) in entries {
        run.item(|| key_segment(key), |run| visit(run, item));
    }
}

fn each_entry_sorted<'a, 'r, K: Debug + Ord + 'a, T: 'a>(
    entries: impl Iterator<Item = (&'a K, &'a mut T)>,
    run: &mut Run<'r>,
    visit: impl FnMut(&mut Run<'r>, &mut T),
) {
    let mut entries: Vec<_> = entries.collect();
    entries.sort_unstable_by_key(|&(key, _)| key);
    each_entry(entries.into_iter(), run, visit);
}

pub(super) fn key_segment(key: &(impl Debug + ?Sized)) -> Segment {
    Segment::Key(Value::debug(key).as_str().into())
}

/// An `Option`, or a container of them.
#[diagnostic::on_unimplemented(
    message = "`required` needs an `Option`, and `{Self}` is always present",
    label = "remove this rule, or make the field an `Option`"
)]
pub trait Required {
    fn each_none(&mut self, run: &mut Run<'_>, report: &impl Fn(&mut Run<'_>));
}

#[diagnostic::do_not_recommend]
impl<T> Required for Option<T> {
    #[inline]
    fn each_none(&mut self, run: &mut Run<'_>, report: &impl Fn(&mut Run<'_>)) {
        if self.is_none() {
            report(run);
        }
    }
}

#[diagnostic::do_not_recommend]
impl<T: Required> Required for Box<T> {
    fn each_none(&mut self, run: &mut Run<'_>, report: &impl Fn(&mut Run<'_>)) {
        T::each_none(self, run, report);
    }
}
