use plumb::Plumb;

use crate::outcome::lines;

mod sdk {
    pub use ::plumb;
}

/// Nothing here may be taken for what it usually is.
#[no_implicit_prelude]
#[allow(dead_code, non_camel_case_types)]
#[deny(warnings, missing_docs, unused_results, unreachable_pub, trivial_casts, unused_lifetimes)]
#[deny(clippy::pedantic, clippy::nursery)]
mod shadowed {
    use super::sdk;

    struct Option;
    struct Some;
    struct None;
    struct Ok;
    struct Err;
    struct Result;
    struct Vec;
    struct Box;
    struct Sized;
    struct Field;
    mod plumb {}
    mod core {}
    mod std {}

    #[derive(sdk::plumb::Plumb)]
    #[plumb(crate = sdk::plumb)]
    enum Tier {
        #[plumb(terms = ["basic"])]
        Basic,
        #[plumb(terms = ["premium"])]
        Premium,
    }

    #[derive(sdk::plumb::Plumb)]
    #[plumb(crate = "sdk::plumb", invariant(name = "any", holds = |_| true))]
    enum Call {
        Order {
            #[plumb(fidelity, on_unresolved = "flag", introduced_by = ["to"], confirmed_by = quote)]
            #[plumb(drift)]
            tier: Tier,
            #[plumb(one_of = ["premium"], verbatim, sensitive)]
            quote: &'static str,
            #[plumb(clamp(min = 0.5, max = 1))]
            share: f64,
        },
        Stop,
    }

    pub(super) fn repairs() -> usize {
        let mut call = Call::Order { tier: Tier::Basic, quote: "premium", share: 2.0 };
        let report = sdk::plumb::Plumb::plumb(&mut call, "switch to premium", &());
        ::core::iter::Iterator::count(report.corrections())
    }
}

#[test]
fn it_derives_through_a_re_export_under_shadowed_names_and_denied_lints() {
    assert_eq!(shadowed::repairs(), 2);
}

#[test]
fn fields_may_have_the_names_of_generated_locals() {
    #[derive(Plumb, Default)]
    struct Spec {
        prompt: u8,
        report: u8,
        path: u8,
        context: u8,
        __run: u8,
        #[plumb(bounded(min = 1))]
        r#type: u8,
    }

    assert_eq!(lines(&Spec::default().plumb("", &())), ["block bounded.type type"]);
    assert_eq!(plumb::field!(Spec, r#type).path().to_string(), "type");
}

#[test]
fn it_derives_inside_a_macro() {
    macro_rules! limited {
        ($name:ident, $field:ident: $ty:ty, $max:expr, $context:ty, $min:literal) => {
            #[derive(Plumb)]
            #[plumb(context = $context)]
            struct $name {
                #[plumb(bounded(min = $min, max = $max))]
                $field: $ty,
            }
        };
    }

    struct Limits {
        min: u64,
    }

    limited!(Size, bytes: u64, 5_000_000_000, Limits, "min");
    assert!(Size { bytes: 5_000_000_000 }.plumb("", &Limits { min: 1 }).is_clean());
    assert!(Size { bytes: 0 }.plumb("", &Limits { min: 1 }).is_blocked());
}
