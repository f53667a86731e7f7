//! The row limits that questions ask for.

use plumb::{Extractor, Resolution};
use plumb_examples::row_limit::RowLimit;

#[test]
fn a_marked_or_ranked_count_is_the_limit() {
    let extractor = RowLimit::default();
    let misread: Vec<_> = [
        "Who are the top seven donors?",
        "Orders from 2021, at most 7 rows",
        "Limit the results to 7.",
        "Show the 7 tallest towers.",
        "Which seven ports shipped the most cargo in the last 30 days?",
        "What are the titles of the 7 films with the longest running time?",
        "List the 7 most recently opened shops with more than 20 staff.",
        "Give me the cheapest 7 flights",
        "What are the brands with the 7 lowest prices?",
        "What were the top 7 days by rainfall?",
        "Find the 7 years with the most storms.",
        "Show me 7 customers",
        "Top 7 products that were never returned, excluding samples",
        "List the 7 teams ordered by wins.",
    ]
    .into_iter()
    .filter(
        |text| !matches!(extractor.resolve(text), Resolution::Resolved(n) if n.value() == 7.into()),
    )
    .collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn other_numbers_are_no_limit() {
    let extractor = RowLimit::default();
    let misread: Vec<_> = [
        "Which shop sold the most in the last 7 days?",
        "Which of the 2019 models is the fastest?",
        "Who is the oldest of those with at least 7 wins?",
        "Which owners have 7 pets?",
        "Who is the youngest teacher in room 7?",
        "Show the last 4 digits of each card.",
        "Customers with a credit limit of 700",
        "Which flat with 7 rooms has the lowest rent?",
        "What is the highest 100 meter score?",
        "What is the cheapest 5 star hotel?",
    ]
    .into_iter()
    .filter(|text| extractor.resolve(text) != Resolution::Unresolved)
    .collect();
    assert!(misread.is_empty(), "{misread:#?}");
}

#[test]
fn a_limit_that_is_not_plainly_asked_for_is_ambiguous() {
    for text in [
        "top 3 products in each category",
        "the 3 or 4 largest cities",
        "top 10-20",
        "not the top 5 products",
        "top 5 products, no wait, all of them",
        "the top 5 is too few",
    ] {
        assert_eq!(RowLimit::default().resolve(text), Resolution::Ambiguous, "{text}");
    }
}
