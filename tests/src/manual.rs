//! Every Rust block of the manual is compiled and run as a doctest.

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $file))]
        mod $module {}
    )*};
}

pages! {
    guard: "docs/guard.md",
    readme: "README.md",
    attributes: "docs/attributes.md",
    quantities: "docs/quantities.md",
    reading: "docs/reading.md",
    speed: "docs/speed.md",
    telemetry: "docs/telemetry.md",
    testing: "docs/testing.md",
    vocabularies: "docs/vocabularies.md",
}
