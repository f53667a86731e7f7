//! The sets that `one_of` and `sources` take.

use std::borrow::Borrow;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::hash::{BuildHasher, Hash};
use std::ptr;
use std::rc::Rc;
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;
use unicode_normalization::{UnicodeNormalization, is_nfc};

use super::Textual;
use crate::engine::run::{Label, Run};
use crate::extract::verbatim::Canonical;

pub trait Set {
    type Member;

    fn members(&self) -> impl Iterator<Item = &Self::Member>;
}

pub trait Lookup<Q: ?Sized>: Set {
    fn has(&self, value: &Q) -> bool;
}

macro_rules! sets {
    ($([$($generics:tt)*] $set:ty, $members:ident, [$($bounds:tt)*], $has:expr;)*) => {$(
        impl<T, $($generics)*> Set for $set {
            type Member = T;

            fn members(&self) -> impl Iterator<Item = &T> {
                self.$members()
            }
        }

        impl<Q: ?Sized, T: Borrow<Q>, $($generics)*> Lookup<Q> for $set where $($bounds)* {
            #[inline]
            fn has(&self, value: &Q) -> bool {
                $has(self, value)
            }
        }
    )*};
}

sets! {
    [] [T], iter, [Q: PartialEq], search;
    [] &[T], iter, [Q: PartialEq], search;
    [] Box<[T]>, iter, [Q: PartialEq], search;
    [] Arc<[T]>, iter, [Q: PartialEq], search;
    [] Vec<T>, iter, [Q: PartialEq], search;
    [const N: usize] [T; N], iter, [Q: PartialEq], search;
    [] BTreeSet<T>, iter, [T: Ord, Q: Ord], Self::contains;
    [V] BTreeMap<T, V>, keys, [T: Ord, Q: Ord], Self::contains_key;
    [S] HashSet<T, S>, iter, [T: Eq + Hash, Q: Eq + Hash, S: BuildHasher], Self::contains;
    [V, S] HashMap<T, V, S>, keys, [T: Eq + Hash, Q: Eq + Hash, S: BuildHasher], Self::contains_key;
}

#[cfg(feature = "indexmap")]
sets! {
    [S] indexmap::IndexSet<T, S>, iter,
        [T: Eq + Hash, Q: Eq + Hash, S: BuildHasher], Self::contains;
    [V, S] indexmap::IndexMap<T, V, S>, keys,
        [T: Eq + Hash, Q: Eq + Hash, S: BuildHasher], Self::contains_key;
}

macro_rules! pointers {
    ($($pointer:ty),*) => {$(
        impl<S: Set> Set for $pointer {
            type Member = S::Member;

            fn members(&self) -> impl Iterator<Item = &S::Member> {
                S::members(self)
            }
        }

        impl<Q: ?Sized, S: Lookup<Q>> Lookup<Q> for $pointer {
            #[inline]
            fn has(&self, value: &Q) -> bool {
                S::has(self, value)
            }
        }
    )*};
}

pointers!(&S, Box<S>, Arc<S>, Rc<S>, LazyLock<S>);

#[inline]
fn search<Q: PartialEq + ?Sized, T: Borrow<Q>>(members: &[T], value: &Q) -> bool {
    members.iter().any(|member| member.borrow() == value)
}

/// A set that knows how it compares values of type `L`.
#[diagnostic::on_unimplemented(
    message = "this is not a set of text",
    label = "expected an array, a `Vec`, a set or a map's keys, of strings"
)]
pub trait Allows<L> {
    fn allows(&self, value: &L, run: &mut Run<'_>, rule: &Label) -> bool;
}

/// Compares with `==`.
#[derive(Debug)]
pub struct ByValue<'a, S: ?Sized>(pub(crate) &'a S);

#[diagnostic::do_not_recommend]
impl<L, S: Set<Member = L> + Lookup<L> + ?Sized> Allows<L> for ByValue<'_, S> {
    #[inline]
    fn allows(&self, value: &L, _: &mut Run<'_>, _: &Label) -> bool {
        self.0.has(value)
    }
}

/// Compares text in NFC, and a parsed type with what each member parses to.
#[derive(Debug)]
pub struct ByText<'a, S: ?Sized>(pub(crate) &'a S);

#[diagnostic::do_not_recommend]
impl<L: Textual, S: Lookup<str, Member: Borrow<str>> + ?Sized> Allows<L> for ByText<'_, S> {
    #[inline]
    fn allows(&self, value: &L, run: &mut Run<'_>, rule: &Label) -> bool {
        value.with_text(|text| {
            self.0.has(text)
                || value.other_names().iter().any(|name| self.0.has(name))
                || has_other_form(self.0, text, L::CANONICAL, run, rule)
        })
    }
}

/// For each rule and set, the usual forms of the members that are written in another. With these,
/// a value that is not in a large set does not cost a search through all of it.
#[derive(Default)]
struct RespeltMembers(HashMap<(*const Label, *const ()), HashSet<String>>);

#[cold]
fn has_other_form<S: Lookup<str, Member: Borrow<str>> + ?Sized>(
    set: &S,
    text: &str,
    canonical: Option<Canonical>,
    run: &mut Run<'_>,
    rule: &Label,
) -> bool {
    if canonical.is_none() && text.is_ascii() {
        return false;
    }
    let mut composed = SmallVec::<[u8; 256]>::new();
    text.nfc().for_each(|c| composed.extend_from_slice(c.encode_utf8(&mut [0; 4]).as_bytes()));
    let composed = str::from_utf8(&composed).unwrap_or(text);
    if set.has(composed) {
        return true;
    }
    let respell = canonical.unwrap_or(|member| (!is_nfc(member)).then(|| member.nfc().collect()));
    let known = &mut run.memory().state::<RespeltMembers>().0;
    let members = known.entry((ptr::from_ref(rule), ptr::from_ref(set).cast()));
    members
        .or_insert_with(|| set.members().map(Borrow::borrow).filter_map(respell).collect())
        .contains(composed)
}

/// Chooses between `ByText` and `ByValue`: called on a reference, the method of
/// [`TextMembers`] is found first wherever it applies.
#[derive(Debug)]
pub struct Members<'a, S: ?Sized>(pub &'a S);

pub trait TextMembers<'a, S: ?Sized> {
    fn plumb_set(&self) -> ByText<'a, S>;
}

impl<'a, S: Set<Member: Borrow<str>> + ?Sized> TextMembers<'a, S> for Members<'a, S> {
    #[inline]
    fn plumb_set(&self) -> ByText<'a, S> {
        ByText(self.0)
    }
}

pub trait ValueMembers<'a, S: ?Sized> {
    fn plumb_set(&self) -> ByValue<'a, S>;
}

impl<'a, S: ?Sized> ValueMembers<'a, S> for &Members<'a, S> {
    #[inline]
    fn plumb_set(&self) -> ByValue<'a, S> {
        ByValue(self.0)
    }
}
