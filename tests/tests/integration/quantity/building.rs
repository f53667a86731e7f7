use plumb::{Decimal, Quantity, QuantityError};

use super::assert_reads;

#[test]
fn factors_are_integers_decimals_or_fractions() {
    let builder = Quantity::builder()
        .unit(1_u64 << 60, ["huge"])
        .unit(Decimal::new(254, 2), ["inch"])
        .unit("1 / 3", ["foot"])
        .leading_unit(1, ["Rs."]);
    assert_reads(
        builder,
        &[
            ("1 huge", "1152921504606846976"),
            ("2 inches", "5.08"),
            ("6 foot", "2"),
            ("Rs.500", "500"),
        ],
    );
}

#[test]
fn a_factor_must_be_exact_and_positive() {
    for factor in ["0", "-1", "NaN", "1/0", "", "ten", &(1.0_f64 / 60.0).to_string()] {
        let built = Quantity::builder().unit(factor, ["x"]).build();
        assert_eq!(built.unwrap_err(), QuantityError::Factor(factor.to_owned()));
    }
}

#[test]
fn a_word_must_be_able_to_match() {
    for word in ["", "\u{200b}", "3d", &"x".repeat(41)] {
        let error = QuantityError::Unmatchable(word.to_owned());
        assert_eq!(Quantity::builder().unit(1, [word]).build().unwrap_err(), error);
        assert_eq!(Quantity::builder().introduced_by([word]).build().unwrap_err(), error);
    }
}

#[test]
fn a_unit_has_one_factor() {
    let twice = |factor| Quantity::builder().unit(1, ["GB"]).unit(factor, ["GB"]).build();
    assert!(twice(1).is_ok());
    assert_eq!(twice(2).unwrap_err(), QuantityError::Conflict("GB".to_owned()));
}
