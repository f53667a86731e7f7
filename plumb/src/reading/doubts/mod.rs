//! One piece for each kind of doubt that the words around a mention can cast.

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
use super::shape::shape;
use super::window::Window;

/// The first doubt that the window casts on its mention.
pub(super) fn doubt(window: &Window<'_>) -> Option<Doubt> {
    if negation::is_negated(window) {
        return Some(Doubt::Negated);
    }
    let shape = shape(window);
    let doubt = if let Some(inherited) = list::inherited(window) {
        inherited
    } else if retraction::is_retracted(window) {
        Doubt::Retracted
    } else if let Some(leaving) = leaving::doubt(window) {
        leaving
    } else if comparison::is_compared(window) {
        Doubt::Compared
    } else if alternative::is_one_of_several(window) {
        Doubt::Alternative
    } else if condition::is_conditional(window) {
        Doubt::Conditional
    } else if rejection::is_rejected(window, shape) {
        Doubt::Rejected
    } else if inquiry::is_asked_about(window) {
        Doubt::Questioned
    } else if background::is_background(window, shape) {
        Doubt::Background
    } else {
        return None;
    };
    Some(doubt)
}
