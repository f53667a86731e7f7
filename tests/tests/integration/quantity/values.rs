//! What is read as one value, and what is no mention.

use plumb::{Notation, Quantity};

use super::{AMBIGUOUS, NOTHING, assert_all, assert_reads, dollars, minutes, rows, storage};

#[test]
fn a_unit_scales_its_number() {
    assert_reads(
        storage(),
        &[
            ("4 TB", "4000"),
            ("250GB", "250"),
            ("a 250-GB disk", "250"),
            ("1.5tb please", "1500"),
            (".5 TB", "500"),
            ("512 MB", "0.512"),
            ("500 gigs.", "500"),
            ("1e3 GB", "1000"),
        ],
    );
}

#[test]
fn words_and_fractions_are_numbers() {
    assert_reads(
        storage(),
        &[
            ("two terabytes", "2000"),
            ("half a terabyte", "500"),
            ("I need a terabyte of disk", "1000"),
            ("a quarter of a TB", "250"),
            ("three quarters of a terabyte", "750"),
            ("one and a half TB", "1500"),
            ("a terabyte and a half", "1500"),
            ("two hundred and fifty-six GB", "256"),
            ("a hundred GB", "100"),
            ("twelve hundred GB", "1200"),
            ("two point five TB", "2500"),
            ("1/2 TB", "500"),
            ("1 1/2 TB", "1500"),
            ("1½ TB", "1500"),
            ("half a dozen GB", "6"),
            ("two thousand, five hundred GB", "2500"),
            ("2 TB and a third replica", "2000"),
        ],
    );
}

#[test]
fn currencies_lead_or_follow() {
    assert_reads(
        dollars(),
        &[
            ("$1,200.50", "1200.5"),
            ("USD115", "115"),
            ("USD $5", "5"),
            ("80,00 $", "80"),
            ("115.5USD", "115.5"),
            ("10 $", "10"),
            ("20 US dollars", "20"),
            ("$20 USD", "20"),
            ("$.99", "0.99"),
            ("$3k", "3000"),
            ("$5m", "5000000"),
            ("1.8M dollars", "1800000"),
            ("$2bn", "2000000000"),
            ("$1,00,000", "100000"),
            ("35 lakh dollars", "3500000"),
            ("1.234,56 USD", "1234.56"),
            ("a million and a half dollars", "1500000"),
            ("$5 million and 3 offices", "5000000"),
        ],
    );
}

#[test]
fn a_sign_stays_with_its_currency_and_scale() {
    assert_reads(
        dollars(),
        &[
            ("set it to -$2.5 million", "-2500000"),
            ("$-5", "-5"),
            ("−5 USD", "-5"),
            ("negative five dollars", "-5"),
            ("- $5", "5"),
            ("adjust by -$2.5 million", AMBIGUOUS),
        ],
    );
}

#[test]
fn descending_parts_add_up() {
    assert_reads(
        minutes(),
        &[
            ("1h30m", "90"),
            ("1h 30m 30s", "90.5"),
            ("2 hours and 15 minutes", "135"),
            ("an hour and a half", "90"),
            ("half an hour", "30"),
            ("a third of an hour", "20"),
            ("90 seconds", "1.5"),
            ("a thirty second timeout", "0.5"),
            ("-1h30m", "-90"),
            ("5m", "5"),
        ],
    );
    assert_reads(dollars(), &[("thirteen dollars and forty-five cents", "13.45")]);
}

#[test]
fn an_introducing_word_stands_in_for_a_unit() {
    assert_reads(
        rows(),
        &[
            ("top five", "5"),
            ("the top-10 products", "10"),
            ("LIMIT 20", "20"),
            ("limit=20", "20"),
            ("with a limit of 20.", "20"),
            ("limit:\n20", "20"),
            ("top 3k", "3000"),
            ("3k rows", "3000"),
            ("2M rows", "2000000"),
            ("first dozen", "12"),
        ],
    );
}

#[test]
fn grouping_marks_do_not_split_a_number() {
    assert_all(
        rows(),
        "12500",
        &["limit 12’500 rows", "12,500 rows", "12_500 rows", "12\u{202f}500 rows"],
    );
    assert_reads(rows(), &[("40 000 rows", "40000"), ("1.000.000 rows", "1000000")]);
}

#[test]
fn a_declared_notation_settles_separators() {
    let texts = ["limit 2.500 rows", "limit 2,500 rows", "limit 1,5 rows"];
    let reads = |builder, expected: [&str; 3]| {
        assert_reads(builder, &texts.into_iter().zip(expected).collect::<Vec<_>>());
    };
    reads(rows(), [AMBIGUOUS, "2500", AMBIGUOUS]);
    reads(rows().notation(Notation::DecimalComma), ["2500", "2.5", "1.5"]);
    reads(rows().notation(Notation::DecimalPoint), ["2.5", "2500", AMBIGUOUS]);
}

#[test]
fn typing_does_not_matter() {
    assert_all(
        storage(),
        "500",
        &[
            "\u{feff}500 GB",
            "５００ＧＢ",
            "5\u{200b}00 G\u{ad}B",
            "500\u{a0}gb",
            "500\r\n  GB",
            "٥٠٠ GB",
            "FIVE HUNDRED GIGABYTES",
            "容量は500GBです",
            "**500 GB**",
            "disk—500 GB",
        ],
    );
}

#[test]
fn other_numbers_nearby_do_not_get_in_the_way() {
    assert_all(
        storage(),
        "500",
        &[
            "Postgres 16, 500 GB",
            "one 500 GB disk",
            "add a disk of 500 GB",
            "500 GB, backed up every day",
            "500 GB, and make it 3 replicas",
            "port 5432 and 500 GB",
            "us-east-1 500 GB",
            "500 GB, 3 replicas",
            "500 GB for 30 days",
            "- Postgres 16\n- 500 GB\n- 3 replicas",
            "add a 500 GB disk",
            "increase the disk to 500 GB",
            "500 GB, max connections 20",
            "v2.1 with 500 GB",
        ],
    );
}

#[test]
fn a_number_needs_its_unit_or_its_word() {
    assert_all(
        rows(),
        NOTHING,
        &[
            "3 nights",
            "first 3 nights",
            "limit 16 GB",
            "top 10%",
            "top 10 per cent",
            "limit $500",
            "row 5",
            "the first one",
            "first 5 business days",
            "in a row",
            "laptop 5",
            "the top 3rd",
            "the first twenty-first",
            "how many rows",
        ],
    );
    assert_all(
        minutes(),
        NOTHING,
        &["twice a second", "wait a second", "add a second replica", "$5m"],
    );
    assert_all(storage(), NOTHING, &["a GB address", "Go to GB", "size: 3\nGB: no"]);
}

#[test]
fn digits_of_identifiers_dates_and_addresses_are_no_numbers() {
    assert_all(
        rows(),
        NOTHING,
        &[
            "list the orders in eu-west-2",
            "eu-west-2 rows",
            "v2 rows",
            "limit 2024-05-01",
            "first 12/05/2024",
            "first 10:30",
            "limit 1.2.3",
            "limit 10.0.0.1",
            "top 5a7f",
            "https://example.com/list?limit=10",
            "limit 10@example.com",
            "rate_limit 10",
        ],
    );
    assert_all(storage(), NOTHING, &["db-500gb", "500gb.example.com", "disk_500GB"]);
}

#[test]
fn a_blocking_word_takes_its_number() {
    assert_reads(
        storage(),
        &[
            ("16 GB of RAM", NOTHING),
            ("16GB RAM", NOTHING),
            ("RAM (16 GB)", NOTHING),
            ("RAM: 16 GB", NOTHING),
            ("set the memory limit to 16 GB", NOTHING),
            ("at least 16 GB of memory", NOTHING),
            ("16 GB of RAM and 500 GB of disk", "500"),
            ("disk: 500 GB\nRAM: 16 GB", "500"),
            ("disk 500 GB RAM 16 GB", AMBIGUOUS),
        ],
    );
}

#[test]
fn an_accepted_hedge_names_the_value() {
    let rows = rows().accepting(["at most", "no more than", "max"]);
    assert_reads(
        rows,
        &[
            ("at most 10 rows", "10"),
            ("no more than 10 rows", "10"),
            ("10 rows max", "10"),
            ("limit at most 10", "10"),
            ("at most two orders", NOTHING),
            ("at least 10 rows", AMBIGUOUS),
        ],
    );
    assert_reads(dollars().accepting(["per night"]), &[("$90 per night", "90")]);
}

#[test]
fn a_mention_is_found_in_any_sentence() {
    let prose = "One of them wants a third opinion on the plan. ".repeat(5);
    let text = |sentence| format!("{prose}{sentence} {prose}");
    assert_reads(
        storage(),
        &[
            (&text("Make it two hundred and twelve gigabytes."), "212"),
            (&text("Make it 2 TB. Then make it five gigs."), AMBIGUOUS),
            (&text("Take forty or fifty GB."), AMBIGUOUS),
        ],
    );
}

#[test]
fn exact_case_picks_between_units() {
    let bits = Quantity::builder().unit(1, ["Mb"]).unit(8, ["MB"]);
    assert_reads(bits, &[("2 Mb", "2"), ("2 MB", "16"), ("2 mb", AMBIGUOUS)]);
}
