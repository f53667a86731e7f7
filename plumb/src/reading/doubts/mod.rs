//! One piece for each kind of doubt that the words around a mention can cast.

mod afterthought;
mod alternative;
mod background;
mod comparison;
mod condition;
mod inquiry;
mod leaving;
mod list;
mod name;
mod negation;
mod rejection;
mod retraction;

pub(super) use name::is_name_part;

use super::Doubt;
use super::shape::Shape;
use super::window::Window;

/// The first doubt that the window casts on its mention, whose clause has this shape.
pub(super) fn doubt(window: &Window<'_>, shape: Shape) -> Option<Doubt> {
    let when = |holds: bool, doubt| holds.then_some(doubt);
    if background::is_new_and_wanted(window) {
        return when(retraction::is_retracted(window), Doubt::Retracted);
    }
    negation::doubt(window)
        .or_else(|| list::inherited(window))
        .or_else(|| when(retraction::is_retracted(window), Doubt::Retracted))
        .or_else(|| leaving::doubt(window))
        .or_else(|| when(comparison::is_compared(window), Doubt::Compared))
        .or_else(|| when(alternative::is_one_of_several(window), Doubt::Alternative))
        .or_else(|| when(condition::is_conditional(window), Doubt::Conditional))
        .or_else(|| when(rejection::is_rejected(window, shape), Doubt::Rejected))
        .or_else(|| when(inquiry::is_asked_about(window), Doubt::Questioned))
        .or_else(|| when(background::is_background(window, shape), Doubt::Background))
}
