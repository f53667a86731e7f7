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
const BATCHES: [&str; 3] = [
    include_str!("../../../data/amounts/batch-1.txt"),
    include_str!("../../../data/amounts/batch-2.txt"),
    include_str!("../../../data/amounts/batch-3.txt"),
];

const KNOWN_WRONG_REPAIRS: &[&str] = &[];

#[test]
fn only_the_known_requests_resolve_to_a_wrong_amount() {
    let mut wrong = Vec::new();
    for line in BATCHES.iter().flat_map(|batch| batch.lines()) {
        let [_, domain, right, request] = line.split('|').collect::<Vec<_>>()[..] else {
            panic!("not a case: {line}");
        };
        let resolution = quantity(domain).build().unwrap().resolve(&request.replace("\\n", "\n"));
        if matches!(resolution, Resolution::Resolved(amount) if amount.value().to_string() != right)
        {
            wrong.push(request);
        }
    }
    assert_eq!(wrong, KNOWN_WRONG_REPAIRS);
}
