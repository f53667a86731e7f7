//! A reference into the output that says whether a repair can be written through it.

use std::ops::Deref;

/// One walk serves both kinds of place, so rules still judge what they cannot repair.
#[derive(Debug)]
pub enum Access<'a, T: ?Sized> {
    Writable(&'a mut T),
    /// In a set, or behind an `Arc` or an `Rc`.
    ReadOnly(&'a T),
}

impl<'a, T: ?Sized> Access<'a, T> {
    #[inline]
    pub fn reborrow(&mut self) -> Access<'_, T> {
        match self {
            Self::Writable(value) => Access::Writable(value),
            Self::ReadOnly(value) => Access::ReadOnly(value),
        }
    }

    /// Goes on to a part of the value, if that part is there.
    #[inline]
    pub(crate) fn part<U: ?Sized>(
        self,
        get: impl FnOnce(&'a T) -> Option<&'a U>,
        get_mut: impl FnOnce(&'a mut T) -> Option<&'a mut U>,
    ) -> Option<Access<'a, U>> {
        match self {
            Self::Writable(value) => get_mut(value).map(Access::Writable),
            Self::ReadOnly(value) => get(value).map(Access::ReadOnly),
        }
    }
}

impl<T: ?Sized> Deref for Access<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        match self {
            Self::Writable(value) => value,
            Self::ReadOnly(value) => value,
        }
    }
}
