//! What names an amount, and yet causes no repair, even with `correct_when = "named"`.

use plumb::Resolution;

use super::{AMBIGUOUS, assert_all, dollars, minutes, rows, storage};

#[test]
fn ranges_and_alternatives() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            "40 - 80 GB",
            "40-80GB",
            "40–80 GB",
            "40 -80 GB",
            "40 to 80 GB",
            "40~80 GB",
            "between 40 and 80 GB",
            "40GB-80GB",
            "4 or 5 TB",
            "4 TB or 5",
            "8/16 GB",
            "two to three TB",
            "1 TB and 500 GB",
            "512 MB to 1 GB",
        ],
    );
    assert_all(rows(), AMBIGUOUS, &["3k-9k rows", "top 5-10", "top 5 to 10 users", "top 5 or 10"]);
    assert_all(dollars(), AMBIGUOUS, &["$40-80", "$40-$80", "$2 to 3 million", "$2-3M"]);
}

#[test]
fn bounds_and_approximations() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            "at least 100 GB",
            "about 100 GB",
            "~100GB",
            "approx. 100 GB",
            "up to 100 GB",
            ">= 100 GB",
            "no more than 100 GB",
            "100 GB or more",
            "100GB+",
            "100+ GB",
            "100 GB max",
            "100ish GB",
            "storage of about 100",
            "a few GB",
            "a couple of TB",
            "hundreds of GB",
            "a few hundred GB",
            "mindestens 100 GB",
            "au moins 100 Go",
            "100GB以上",
        ],
    );
}

#[test]
fn changes() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            "grow it by 100 GB",
            "another 100 GB",
            "take 50 GB off",
            "100 GB more",
            "100 more GB",
            "an extra 100 GB",
            "add 100 GB",
            "+100 GB",
            "increase storage by 100",
            "make it 100 GB larger",
            "free up 100 GB",
            "100 GB minus 20 GB",
        ],
    );
}

#[test]
fn multiples_and_rates() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            "3 x 100 GB",
            "3x100GB",
            "3×100 GB",
            "100 GB x 3",
            "two 100 GB disks",
            "2 500 GB disks",
            "100 GB each",
            "100 GB per node",
            "100 GB/node",
            "100 GB a month",
            "half of 100 GB",
            "twice 100 GB",
        ],
    );
}

#[test]
fn parts_in_a_unit_that_the_host_lacks() {
    assert_all(
        minutes(),
        AMBIGUOUS,
        &[
            "1h30",
            "1 hour and 30",
            "1 hour 30",
            "2 days 3 hours",
            "2d3h",
            "2 days and 3 hours",
            "5 s 200 ms",
        ],
    );
    assert_all(dollars(), AMBIGUOUS, &["one dollar fifty", "5 dollars 50"]);
}

#[test]
fn unclear_case_suffixes_and_currencies() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &["4 Gb", "16 GB of system memory", "storage 500M", "storage 500G"],
    );
    assert_all(minutes(), AMBIGUOUS, &["5M"]);
    assert_all(rows(), AMBIGUOUS, &["limit 5m", "5m rows"]);
    assert_all(
        dollars(),
        AMBIGUOUS,
        &["HK$5", "CAD $5", "$5 Canadian", "the $20 B grade item", "$5 CAD", "$1.50 cents"],
    );
}

#[test]
fn unclear_separators_and_spoken_shorthand() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &["1,5 TB", "1.024 GB", "64 128 256 GB", "two fifty GB", "point five TB", "24/7 GB"],
    );
    assert_all(storage(), AMBIGUOUS, &["make it one fifty GB", "one twenty-eight gigabytes"]);
    assert_all(dollars(), AMBIGUOUS, &["refund one ninety-nine dollars"]);
}

#[test]
fn number_words_of_other_languages() {
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            "zwei TB",
            "fünfhundert GB",
            "vingt-six Go",
            "doscientos GB",
            "五百GB",
            "2 mil GB",
            "1 TB et demi",
        ],
    );
    assert_all(dollars(), AMBIGUOUS, &["2 Millionen USD", "$2 mil", "zwei Billion USD"]);
}

#[test]
fn numbers_that_cannot_be_held_exactly() {
    let (long, tiny) = (format!("{} GB", "9".repeat(60)), format!("0.{}1 GB", "0".repeat(30)));
    assert_all(
        storage(),
        AMBIGUOUS,
        &[
            &long,
            &tiny,
            "1e30 GB",
            "1e999999999 GB",
            "79228162514264337593543950335 TB",
            "1.00000000000000000000000000001 GB",
        ],
    );
    assert_all(minutes(), AMBIGUOUS, &["20 seconds"]);
}

#[test]
fn negated_amounts() {
    assert_all(storage(), AMBIGUOUS, &["not 500 GB", "anything but 500 GB"]);
}

#[test]
fn by_default_an_amount_is_asked_for_only_alone_labelled_or_set_outright() {
    let storage = storage().build().unwrap();
    for text in
        ["100 GB, please", "storage: 100", "make it 100 GB", "can you resize the disk to 100 GB?"]
    {
        assert!(
            matches!(storage.resolve(text), Resolution::Resolved(size) if size.value() == 100.into()),
            "{text}"
        );
    }
    for text in [
        "at least a 100 GB disk",
        "minimum disk size 100 GB",
        "in the region of 100 GB",
        "100 GB at the most",
        "100 GB of storage or more",
        "100 GB of storage minimum",
        "100 GB, give or take",
        "50 GB on top of that",
        "50 GB of storage more",
        "add storage of 50 GB",
        "top up with 50 GB",
        "the disk is 100 GB, make it 200",
        "100 GB of additional space",
        "additional storage of 100 GB",
        "increase the disk 100 GB",
        "100 GB on every node",
        "two disks at 100 GB",
        "a pair of 100 GB disks",
        "100 GB daily",
        "half of the 100 GB",
        "3 disks of 100 GB",
        "100 GB of disk on each node",
        "each node gets 100 GB",
        "10% of 100 GB",
        "40..80 GB",
        "disks of 100, 200 GB",
        "100 and 200 GB",
        "storage 2 replicas",
        "storage to 3 replicas",
        "1,2,3 GB",
        "a 100 GB disk",
        "make it 100 GB bigger",
    ] {
        assert_eq!(storage.resolve(text), Resolution::Ambiguous, "{text}");
    }
}
