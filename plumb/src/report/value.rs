use std::fmt::{Debug, Display};

/// A field's value as a report keeps it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// `None`.
    Null,
    /// Text, a number or a bare name.
    Scalar(String),
    /// A list or a struct, which may have a sensitive field inside.
    Composite(String),
}

impl Value {
    pub(crate) fn display(value: &(impl Display + ?Sized)) -> Self {
        Self::Scalar(value.to_string())
    }

    /// `Debug` is the one trait that every code and field can be expected to have. This takes
    /// off the `Some(…)` and the quotes that it adds.
    pub(crate) fn debug<T: Debug + ?Sized>(value: &T) -> Self {
        let rendered = format!("{value:?}");
        let mut inner = rendered.as_str();
        while let Some(some) = inner.strip_prefix("Some(").and_then(|s| s.strip_suffix(')')) {
            inner = some;
        }
        if inner == "None" {
            Self::Null
        } else if let Some(text) = unquote(inner) {
            Self::Scalar(text)
        } else if let Some(float) = inner.parse::<f64>().ok().filter(|_| is_float::<T>()) {
            // A clamp records 1.0 as `1`. Writes must be spelt alike to be seen to cancel out.
            Self::display(&float)
        } else if inner.contains(['(', '[', '{']) {
            Self::Composite(inner.to_owned())
        } else {
            Self::Scalar(inner.to_owned())
        }
    }

    pub(crate) fn as_str(&self) -> &str {
        match self {
            Self::Null => "null",
            Self::Scalar(text) | Self::Composite(text) => text,
        }
    }
}

fn is_float<T: ?Sized>() -> bool {
    use typeid::of;
    [of::<f32>(), of::<f64>(), of::<Option<f32>>(), of::<Option<f64>>()].contains(&of::<T>())
}

fn unquote(literal: &str) -> Option<String> {
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?;
    let mut text = String::with_capacity(rest.len());
    while let Some((plain, escape)) = rest.split_once('\\') {
        text.push_str(plain);
        let mut chars = escape.chars();
        text.push(match chars.next()? {
            'n' => '\n',
            'r' => '\r',
            't' => '\t',
            '0' => '\0',
            'u' => {
                let (hex, after) = chars.as_str().strip_prefix('{')?.split_once('}')?;
                chars = after.chars();
                char::from_u32(u32::from_str_radix(hex, 16).ok()?)?
            }
            other => other,
        });
        rest = chars.as_str();
    }
    Some(text + rest)
}
