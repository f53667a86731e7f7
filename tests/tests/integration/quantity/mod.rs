mod batches;
mod building;
mod doubts;
mod fields;
mod listing;
mod values;

use plumb::{CorrectWhen, Decimal, Field, Quantity, QuantityBuilder, Rule, Rules, Severity};

const AMBIGUOUS: &str = "ambiguous";
const NOTHING: &str = "nothing";

fn storage() -> QuantityBuilder {
    Quantity::builder()
        .unit(1, ["GB", "gigabyte", "gig", "Go"])
        .unit_either([1000, 1024], ["TB", "terabyte"])
        .unit(0.001, ["MB"])
        .introduced_by(["storage"])
        .blocking(["RAM", "memory"])
}

fn dollars() -> QuantityBuilder {
    Quantity::builder().unit(1, ["$", "USD", "dollar", "US dollar"]).unit(0.01, ["cent"])
}

fn minutes() -> QuantityBuilder {
    Quantity::builder()
        .unit(1, ["m", "min", "minute"])
        .unit(60, ["h", "hr", "hour"])
        .unit("1/60", ["s", "second"])
}

fn rows() -> QuantityBuilder {
    Quantity::builder().unit(1, ["row"]).introduced_by(["top", "first", "limit"])
}

/// Each text, with the one amount that it names outright, `AMBIGUOUS` or `NOTHING`.
#[track_caller]
fn assert_reads(builder: QuantityBuilder, cases: &[(&str, &str)]) {
    let quantity = builder.build().unwrap();
    let rule =
        Rule::fidelity(Field::<Option<Decimal>, _, _>::WHOLE, |quantity: &Quantity| quantity);
    let rules =
        Rules::new().with(rule.on_missing(Severity::Correct).correct_when(CorrectWhen::Named));
    let misread = cases.iter().filter_map(|&(text, expected)| {
        let mut field = None;
        let is_clean = rules.plumb(&mut field, text, &quantity).is_clean();
        let read = field
            .map_or(if is_clean { NOTHING } else { AMBIGUOUS }.to_owned(), |it| it.to_string());
        (read != expected).then(|| format!("{text:?}: {read}, not {expected}\n"))
    });
    let misread: String = misread.collect();
    assert!(misread.is_empty(), "{misread}");
}

#[track_caller]
fn assert_all(builder: QuantityBuilder, expected: &str, texts: &[&str]) {
    assert_reads(builder, &texts.iter().map(|&text| (text, expected)).collect::<Vec<_>>());
}
