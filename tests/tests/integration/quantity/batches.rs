//! The model-written, model-labelled requests under `tests/data/amounts` must not get worse.

use plumb::{Quantity, QuantityBuilder, Resolution};

use super::{dollars, minutes, storage};

fn quantity(domain: &str) -> QuantityBuilder {
    match domain {
        "storage" => storage(),
        "minutes" => minutes(),
        "weight" => Quantity::builder().unit(1, ["kg", "kilo"]).unit(0.001, ["g", "gram"]),
        "seats" => Quantity::builder().unit(1, ["seat", "license"]),
        "budget" => dollars().introduced_by(["budget"]),
        _ => panic!("no domain {domain}"),
    }
}

/// Each line of a batch is `kind|domain|right value|request`.
#[track_caller]
fn assert_batch(batch: &str, most_wrong: usize, most_plain_missed: usize) {
    let (mut wrong, mut missed) = (Vec::new(), Vec::new());
    for line in batch.lines() {
        let [kind, domain, right, request] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("not a case: {line}");
        };
        match quantity(domain).build().unwrap().resolve(&request.replace("\\n", "\n")) {
            Resolution::Resolved(amount) if amount.value().to_string() == right => {}
            Resolution::Resolved(_) => wrong.push(request),
            _ if kind == "plain" => missed.push(request),
            _ => {}
        }
    }
    assert!(
        wrong.len() <= most_wrong && missed.len() <= most_plain_missed,
        "wrong repairs: {wrong:#?}\nplain and not resolved: {missed:#?}"
    );
}

#[test]
fn the_first_batch_gets_no_worse() {
    assert_batch(include_str!("../../../data/amounts/batch-1.txt"), 5, 2);
}

#[test]
fn the_second_batch_gets_no_worse() {
    assert_batch(include_str!("../../../data/amounts/batch-2.txt"), 3, 0);
}

#[test]
fn the_third_batch_gets_no_worse() {
    assert_batch(include_str!("../../../data/amounts/batch-3.txt"), 11, 0);
}
