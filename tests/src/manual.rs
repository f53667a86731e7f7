//! Every Rust block of the manual is compiled and run as a doctest.

macro_rules! pages {
    ($($module:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../../", $file))]
        mod $module {}
    )*};
}

pages! {
    readme: "README.md",
    agents: "docs/agents.md",
    attributes: "docs/attributes.md",
    conversations: "docs/conversations.md",
    dates: "docs/dates.md",
    forms: "docs/forms.md",
    guard: "docs/guard.md",
    parsing: "docs/parsing.md",
    quantities: "docs/quantities.md",
    reading: "docs/reading.md",
    schemas: "docs/schemas.md",
    speed: "docs/speed.md",
    telemetry: "docs/telemetry.md",
    testing: "docs/testing.md",
    toolbox: "docs/toolbox.md",
    verbatim: "docs/verbatim.md",
    vocabularies: "docs/vocabularies.md",
}
