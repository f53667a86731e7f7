//! Stands in for the module `dates` where that feature is off, so that no rule needs to ask.

use std::cmp::Ordering;
use std::fmt;

use super::Number;
use super::text::Needle;
use crate::engine::run::Run;
use crate::extract::verbatim::{Presence, Scope};
use crate::request::Request;

/// No value is a date or a time.
#[derive(Clone, Copy, Debug)]
pub enum Moment {}

impl fmt::Display for Moment {
    fn fmt(&self, _: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {}
    }
}

impl Number<'_> {
    pub(super) fn compare_in_time(self, _: Self) -> Option<Ordering> {
        None
    }

    #[inline]
    pub(crate) fn for_user(self, _: &Request<'_>) -> Self {
        self
    }
}

impl Needle<'_> {
    #[inline]
    pub(crate) fn find_as_moment(&self, _: &mut Run<'_>, _: &Scope<'_>) -> Presence {
        Presence::Absent
    }

    pub(crate) fn is_moment_in(&self, _: &Request<'_>) -> bool {
        false
    }
}
