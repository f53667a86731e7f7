use plumb::Quantity;

use super::storage;

fn listed(text: &str) -> Vec<String> {
    let quantity = Quantity::builder().build().unwrap();
    let numbers = quantity.numbers(text);
    numbers.filter_map(|number| Some(number.amount()?.value().to_string())).collect()
}

#[test]
fn english_numbers_are_grouped_as_people_mean_them() {
    let cases: &[(&str, &[&str])] = &[
        ("two hundred and two thousand", &["202000"]),
        ("nine million one thousand and six", &["9001006"]),
        ("4 thousand 3 hundred and 21", &["4321"]),
        ("5 hundred and 7 hundred", &["500", "700"]),
        ("5 hundred and 0", &["500", "0"]),
        ("5 hundred and 2.12", &["500", "2.12"]),
        ("six hundred and three quarters", &["600.75"]),
        ("two and a quarter million", &["2250000"]),
        ("three hundred point zero seven", &["300.07"]),
        ("minus nine and a half", &["-9.5"]),
        ("five-eighths", &["0.625"]),
        ("sixty - two", &["62"]),
        ("four dozen", &["48"]),
        ("7M and 1.2b", &["7000000", "1200000000"]),
        ("3万", &["30000"]),
        ("1,2,3", &["1", "2", "3"]),
        ("812 0000", &["812", "0"]),
        ("that one, the 4th, a 180ml glass", &[]),
    ];
    for (text, expected) in cases {
        assert_eq!(listed(text), *expected, "{text}");
    }
}

#[test]
fn a_listed_number_says_how_it_stands() {
    let text = "İ: not 2 TB, about 7, 30 days";
    let quantity = storage().build().unwrap();
    let numbers = quantity.numbers(text);
    let facts: Vec<_> = numbers
        .map(|n| (&text[n.span()], n.mention().is_some(), n.is_hedged(), n.has_other_unit()))
        .collect();
    assert_eq!(facts[0], ("2 TB", true, false, false));
    assert_eq!(facts[1], ("7", false, true, false));
    assert_eq!((facts[2].0, facts[2].3, facts.len()), ("30 days", true, 3));
}

#[test]
fn no_sign_or_letter_belongs_to_two_numbers() {
    let quantity = super::dollars().build().unwrap();
    for text in ["$40-6$0", "$9 K$0"] {
        let spans: Vec<_> = quantity.numbers(text).map(|number| number.span()).collect();
        assert!(spans.len() > 1 && spans.is_sorted_by(|a, b| a.end <= b.start), "{spans:?}");
    }
}
