//! Shows a JSON value to a rule as the text, number or boolean that the rule takes.

use std::fmt;

use serde_json::Value;

use crate::engine::field::Access;
use crate::engine::run::{Label, Phase, Run};

/// A Rust type that some JSON values can be seen as.
pub(super) trait Projection: Sized {
    fn of(value: &Value) -> Option<Self>;
    fn into_value(self) -> Value;
}

/// Runs `rule` on `value` as an `Option<P>`, and writes any repair back. A value of another type
/// cannot be checked, and so is blocked.
pub(super) fn project<'r, P: Projection>(
    run: &mut Run<'r>,
    label: &Label,
    value: &mut Value,
    rule: impl FnOnce(&mut Run<'r>, Access<'_, Option<P>>),
) {
    let (mut projected, first) = (P::of(value).filter(|_| !value.is_null()), run.findings.len());
    if projected.is_some() || value.is_null() {
        rule(run, Access::Writable(&mut projected));
    } else if run.phase == Phase::Judge {
        run.fault(label, "has a type that this rule cannot check");
    }
    if let Some(repaired) = projected.filter(|_| run.has_repaired_since(first)) {
        *value = repaired.into_value();
    }
}

macro_rules! projections {
    ($($type:ty, $of:expr, $into:expr;)*) => {$(
        impl Projection for $type {
            fn of(value: &Value) -> Option<Self> {
                $of(value)
            }

            fn into_value(self) -> Value {
                $into(self)
            }
        }
    )*};
}

projections! {
    String, |value: &Value| value.as_str().map(str::to_owned), Value::from;
    bool, Value::as_bool, Value::from;
    i128, whole, |whole| serde_json::Number::from_i128(whole).map_or(Value::from(whole as f64), Value::from);
    f64, Value::as_f64, |float| whole(&Value::from(float)).map_or(Value::from(float), i128::into_value);
    Code, |value: &Value| Some(Code(value.clone())), |code: Code| code.0;
}

/// JSON Schema counts 3.0 as an integer.
fn whole(value: &Value) -> Option<i128> {
    let float = || value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 2_f64.powi(53));
    value.as_number()?.as_i128().or_else(|| Some(float()? as i128))
}

/// A vocabulary's code or a member of `one_of`, which may be any JSON value.
#[derive(Clone)]
pub(super) struct Code(pub(super) Value);

/// 3 equals 3.0.
impl PartialEq for Code {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0 || whole(&self.0).is_some_and(|own| whole(&other.0) == Some(own))
    }
}

/// A report takes a code's value from its `Debug`.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Value::String(text) => write!(f, "{text:?}"),
            other => write!(f, "{other}"),
        }
    }
}
