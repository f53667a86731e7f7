use std::fmt::{self, Debug};
use std::ops::Deref;

use super::Fault;
use crate::engine::field::{Access, Field, READ_ONLY, Route};
use crate::engine::outline::Describe;
use crate::report::{Path, Value};

/// What a `repair` function writes through, so that no write goes unrecorded.
///
/// It derefs to the value, for reading.
///
/// ```
/// use plumb::{Editor, Plumb, Request};
///
/// #[derive(Plumb)]
/// struct Bucket {
///     #[plumb(repair = lowercase)]
///     name: String,
/// }
///
/// fn lowercase(name: &mut Editor<String>, _: &Request, _: &()) {
///     name.set(name.to_lowercase());
/// }
///
/// let report = Bucket::plumb(&mut Bucket { name: "Logs".into() }, "", &());
/// let repair = report.corrections().next().unwrap();
/// assert_eq!((repair.was(), repair.now()), (Some("Logs"), Some("logs")));
/// ```
pub struct Editor<'a, T> {
    value: Access<'a, T>,
    recorder: &'a mut dyn Record,
}

/// Keeps the lifetime of the pass out of the editor's type.
pub(super) trait Record {
    fn fault(&mut self, fault: Fault);
    /// Whether there is no room to record a write, so that none may be made.
    fn is_full(&self) -> bool;
    /// Whether repairs are switched off, in which case it flags the field at `path`.
    fn withholds(&mut self, path: &dyn Fn() -> Path) -> bool;
    /// Blocks the output, whatever the rule's options say.
    fn refuse(&mut self, path: Path, wording: &'static str);
    fn write(&mut self, path: Path, target: Option<Describe>, was: Value, now: Value);
}

impl<'a, T> Editor<'a, T> {
    pub(super) fn new(value: Access<'a, T>, recorder: &'a mut dyn Record) -> Self {
        Self { value, recorder }
    }

    /// Replaces the whole value. Writing what is already there is no repair.
    pub fn set(&mut self, value: T)
    where
        T: Debug + PartialEq,
    {
        self.set_at(Field::WHOLE, value);
    }

    /// Replaces a field inside the value. If there is no such place, the output is blocked.
    pub fn set_at<V, R>(&mut self, field: Field<T, V, R>, value: V)
    where
        V: Debug + PartialEq,
        R: Route<T, V>,
    {
        let Some(current) = field.access(self.value.reborrow()) else {
            return self.recorder.refuse(field.locate(), "is not there to be repaired");
        };
        if *current == value || self.recorder.is_full() {
            return;
        }
        let (was, now) = (Value::debug(&*current), Value::debug(&value));
        // NaN equals nothing, and writing it over itself changes nothing.
        if was == now && is_unequal_to_itself(&value) {
            return;
        }
        if self.recorder.withholds(&|| field.locate()) {
            return;
        }
        match current {
            Access::Writable(current) => {
                self.recorder.write(field.locate(), field.route.describe(), was, now);
                *current = value;
            }
            Access::ReadOnly(_) => self.recorder.refuse(field.locate(), READ_ONLY),
        }
    }

    /// Reports what the function cannot repair for certain.
    pub fn report(&mut self, fault: Fault) {
        self.recorder.fault(fault);
    }
}

fn is_unequal_to_itself<V: PartialEq>(value: &V) -> bool {
    PartialEq::ne(value, value)
}

impl<T> Deref for Editor<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> Debug for Editor<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Editor").finish_non_exhaustive()
    }
}
