//! Compile errors, as users see them. Each file holds one kind of mistake.
//!
//! The compiler's wording drifts between releases. To see and accept what changed, run
//! `TRYBUILD=overwrite cargo test -p plumb-ui-tests`.

#[test]
fn mistakes_fail_the_build() {
    trybuild::TestCases::new().compile_fail("tests/ui/*/*.rs");
}
