use std::num::NonZeroU8;

use plumb::{Decimal, Plumb};

use crate::outcome::{CLEAN, lines};

/// Asserts which values of the type pass `bounded` with the given options.
macro_rules! assert_band {
    ($ty:ty, ($($band:tt)*), pass [$($pass:expr),*], fail [$($fail:expr),*]) => {{
        #[derive(Plumb, Debug)]
        struct Value(#[plumb(bounded($($band)*))] $ty);

        $(assert!(Value($pass).plumb("", &()).is_clean(), "{:?}", Value($pass));)*
        $(assert!(Value($fail).plumb("", &()).is_blocked(), "{:?}", Value($fail));)*
    }};
}

#[test]
fn bounds_are_inclusive_and_exact_across_types() {
    assert_band!(i8, (min = -2, max = 1000), pass [-2, 127], fail [-3]);
    assert_band!(u32, (min = 0.5, max = 2.5), pass [1, 2], fail [0, 3]);
    assert_band!(u64, (max = 9_007_199_254_740_992.0), pass[1 << 53], fail[(1 << 53) + 1]);
    assert_band!(u128, (min = 1, max = u128::MAX - 1), pass [u128::MAX - 1], fail [0, u128::MAX]);
    assert_band!(f32, (min = 0, max = 0.1), pass [0.1, -0.0], fail [0.100_000_01, -1e-40]);
    assert_band!(f64, (max = 0.3), pass[0.3], fail[0.1 + 0.2]);
    assert_band!(f64, (min = 0.10000000000000000001), pass[0.2], fail[0.1]);
    assert_band!(NonZeroU8, (min = 2), pass[NonZeroU8::MAX], fail[NonZeroU8::MIN]);
    assert_band!(Decimal, (max = 1e30), pass [Decimal::MAX], fail []);
}

#[test]
fn numeric_strings_compare_as_decimals() {
    assert_band!(
        &'static str,
        (min = -10, max = 90.10),
        pass ["90.10", "90.1000", " 9e1\n", "+.5", "-1E1", "000", "1e-999999"],
        fail ["90.1000000000000000000000000000000001", "1e30", "-10.01", "100"]
    );
}

#[test]
fn what_is_no_number_fails() {
    assert_band!(f64, (min = 0), pass [1e300], fail [f64::NAN, f64::INFINITY]);
    assert_band!(&'static str, (min = 0), pass ["1"], fail ["", ".", "NaN", "inf", "1,000", "1e", "0x1", "--1"]);
}

struct Limits {
    min: f64,
    max: f64,
}

#[derive(Plumb)]
#[plumb(context = Limits)]
struct Clamped {
    #[plumb(clamp(min = "min", max = "max"))]
    ratio: f64,
    #[plumb(clamp(min = "min", max = "max"))]
    count: u8,
}

fn clamp(ratio: f64, count: u8, (min, max): (f64, f64)) -> Vec<String> {
    lines(&Clamped { ratio, count }.plumb("", &Limits { min, max }))
}

#[test]
fn clamp_moves_a_number_to_the_nearer_bound() {
    assert_eq!(clamp(2.0, 3, (2.0, 3.0)), CLEAN);
    assert_eq!(
        clamp(f64::INFINITY, 0, (2.0, 3.0)),
        ["correct clamp.ratio ratio inf->3", "correct clamp.count count 0->2"]
    );
}

#[test]
fn clamp_blocks_nan() {
    assert_eq!(clamp(f64::NAN, 1, (0.0, 1.0)), ["block clamp.ratio ratio"]);
}

#[test]
fn a_bound_that_the_field_cannot_hold_blocks() {
    assert_eq!(clamp(2.0, 9, (0.0, 2.5)), ["block clamp.count count"]);
    assert_eq!(clamp(400.0, 9, (300.0, 500.0)), ["block clamp.count count"]);
}

#[test]
fn bounds_that_cross_block_and_write_nothing() {
    for bounds in [(5.0, 1.0), (f64::NAN, 1.0)] {
        assert_eq!(clamp(9.0, 9, bounds), ["block clamp.ratio ratio", "block clamp.count count"]);
    }
}
