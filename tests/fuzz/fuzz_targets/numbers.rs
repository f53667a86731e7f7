//! The number reader and the search behind `verbatim`. The input is a value, `|`, and a request.

#![no_main]

use std::sync::LazyLock;

use plumb::{Notation, Plumb, Quantity, Resolution};

struct Host {
    amounts: Quantity,
}

static HOSTS: LazyLock<[Host; 2]> = LazyLock::new(|| {
    let builder = Quantity::builder()
        .unit(1, ["GB", "$", "m", "US dollar", "円"])
        .unit_either([1000, 1024], ["TB"])
        .unit(60, ["h", "hour"])
        .unit("1/60", ["s"])
        .leading_unit(0.01, ["Rs."])
        .introduced_by(["top", "limit to"])
        .accepting(["at most"])
        .blocking(["RAM"]);
    [builder.clone(), builder.notation(Notation::DecimalComma)]
        .map(|builder| Host { amounts: builder.build().unwrap() })
});

#[derive(Plumb)]
#[plumb(context = Host)]
struct Sized {
    #[plumb(fidelity = "amounts")]
    size: i64,
}

#[derive(Plumb)]
struct Ids {
    #[plumb(verbatim)]
    ids: Vec<String>,
}

/// Enough look-ups that the later ones go through the index.
const MANY: usize = 34;

fn blocks(value: &str, request: &str, copies: usize) -> usize {
    let report = Ids { ids: vec![value.to_owned(); copies] }.plumb(request, &());
    report.findings().len()
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (value, request) = input.split_once('|').unwrap_or(("7", input));

    let host = &HOSTS[input.len() % 2];
    let mut end = 0;
    for number in host.amounts.numbers(request) {
        let span = number.span();
        assert!(span.start >= end && !request[span.clone()].is_empty(), "spans overlap");
        end = span.end;
    }
    if let Resolution::Resolved(amount) = host.amounts.resolve(request) {
        assert!(host.amounts.numbers(request).any(|number| number.amount() == Some(amount)));
    }
    let mut sized = Sized { size: 7 };
    assert!(!sized.plumb(request, host).is_blocked());
    assert_eq!(sized.plumb(request, host).corrections().count(), 0, "a second run repairs");

    assert!([0, MANY].contains(&blocks(value, request, MANY)), "the index disagrees with the scan");
    // A value with padding is blocked, even where it is a copy.
    if value.trim_matches(|c: char| !c.is_ascii_graphic()) == value && !value.is_empty() {
        assert_eq!(
            blocks(value, &format!("{request}\n\n( {value} )"), 1),
            0,
            "a copy is not found"
        );
    }
});
