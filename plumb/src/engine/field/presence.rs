//! What `required` and `length` need of a field.

use super::reach::{Here, Inside, Unwrapped};
use super::{Access, Collection, Container, Newtype, Textual, Wrapper};
use crate::engine::run::Run;

/// An `Option`, or a container of them.
#[diagnostic::on_unimplemented(
    message = "`required` needs an `Option`, and `{Self}` is always present",
    label = "remove this rule, or make the field an `Option`",
    note = "to refuse empty text or an empty list, write `length(min = 1)`"
)]
pub trait Optional<Depth> {
    type Value;

    fn options(&self, run: &mut Run<'_>, visit: &impl Fn(&mut Run<'_>, Option<&Self::Value>));
}

#[diagnostic::do_not_recommend]
impl<T> Optional<Here> for Option<T> {
    type Value = T;

    #[inline]
    fn options(&self, run: &mut Run<'_>, visit: &impl Fn(&mut Run<'_>, Option<&T>)) {
        visit(run, self.as_ref());
    }
}

#[diagnostic::do_not_recommend]
impl<T: Optional<D>, D> Optional<Unwrapped<D>> for Box<T> {
    type Value = T::Value;

    fn options(&self, run: &mut Run<'_>, visit: &impl Fn(&mut Run<'_>, Option<&T::Value>)) {
        T::options(self, run, visit);
    }
}

#[diagnostic::do_not_recommend]
impl<C: Collection<Item: Optional<D>>, D> Optional<Inside<D>> for C {
    type Value = <C::Item as Optional<D>>::Value;

    fn options(&self, run: &mut Run<'_>, visit: &impl Fn(&mut Run<'_>, Option<&Self::Value>)) {
        C::each(Access::ReadOnly(self), run, |run, item| item.options(run, visit));
    }
}

/// Text or a collection, perhaps inside an `Option`, a pointer or a newtype.
#[diagnostic::on_unimplemented(
    message = "`length` counts characters or items, and a field of type `{Self}` has neither",
    label = "needs text, a list, a set or a map",
    note = "to limit a number, write `bounded(min = …, max = …)`"
)]
pub trait Length<Depth> {
    /// `None` if there is no value to measure.
    fn length(&self) -> Option<usize>;
}

#[derive(Debug)]
pub struct Counted;

#[diagnostic::do_not_recommend]
impl<T: Textual> Length<Here> for T {
    #[inline]
    fn length(&self) -> Option<usize> {
        Some(self.with_text(|text| text.chars().count()))
    }
}

#[diagnostic::do_not_recommend]
impl<C: Collection> Length<Counted> for C {
    #[inline]
    fn length(&self) -> Option<usize> {
        Some(Container::len(self))
    }
}

#[diagnostic::do_not_recommend]
impl<W: Wrapper<Item: Length<D>>, D> Length<Inside<D>> for W {
    #[inline]
    fn length(&self) -> Option<usize> {
        self.item()?.length()
    }
}

#[diagnostic::do_not_recommend]
impl<N: Newtype<Inner: Length<D>>, D> Length<Unwrapped<D>> for N {
    fn length(&self) -> Option<usize> {
        N::Inner::length(&self.inner())
    }
}
