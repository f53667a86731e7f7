//! The literal limits of a type, which a schema can tell the model in advance.

/// A literal `one_of`, `bounded`, `length` or `pattern` that blocks, and where it applies.
#[derive(Clone, Debug, PartialEq)]
#[allow(dead_code, reason = "only schemas read it")]
pub(crate) struct Limit {
    /// The way from the root of the JSON to the field that has the rule.
    pub(crate) route: Vec<Hop>,
    pub(crate) constraint: Constraint,
}

/// One step into a JSON value. `Option`, `Box`, newtypes and flattened fields add none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hop {
    /// The property of this name.
    Name(&'static str),
    /// The item at this position of a tuple.
    Index(usize),
    /// Every item of a list or a set, or every value of a map.
    Each,
    /// Stays at the same value, and goes on only if that is this variant of an enum. The key that
    /// holds the variant's fields (its name, or serde's `content`) follows as a `Name`.
    Variant {
        /// As serde reads it.
        name: &'static str,
        /// The property that holds `name`, if the variant is tagged internally or adjacently.
        tag: Option<&'static str>,
        /// Its place among the variants that serde reads, which identifies an untagged one.
        position: usize,
    },
}

/// What a field must satisfy. Numbers are decimal text, as they were written in the attribute.
///
/// `Length` is about the field itself, be it text, a list or a map. The others are about each
/// value that the field holds, through any lists, tuples and maps. `null` satisfies them all.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Constraint {
    OneOfTexts(&'static [&'static str]),
    OneOfNumbers(&'static [&'static str]),
    /// Inclusive. The field may also be a numeric string, or a `Duration` in seconds.
    Bounded {
        min: Option<&'static str>,
        max: Option<&'static str>,
    },
    /// Inclusive, in characters or in items.
    Length {
        min: Option<&'static str>,
        max: Option<&'static str>,
    },
    /// In the syntax of the regex crate, and not anchored.
    Pattern(&'static str),
}
