//! Amounts that a request names without asking for them.

use plumb::Quantity;

use super::{AMBIGUOUS, NOTHING, assert_all, assert_reads, dollars, storage};

#[test]
fn an_amount_that_describes_what_exists() {
    assert_all(
        dollars(),
        AMBIGUOUS,
        &[
            "I'd like a partial refund on my $300 order",
            "Refund it and waive the $15 restocking fee",
            "Refund both $15 mugs",
            "Refund the broken $15 mug",
            "Refund the shipping on Ann's $200 order",
            "Refund the shipping on a $200 order",
            "Remboursez le port de ma commande de 120 $",
        ],
    );
    assert_all(
        storage(),
        AMBIGUOUS,
        &["clone our 500 GB volume", "import a 40 GB dump", "a database for the 40 GB of logs"],
    );
}

#[test]
fn an_amount_that_is_reported() {
    assert_all(
        dollars(),
        AMBIGUOUS,
        &[
            "Order A-1, total $200. Refund the shipping.",
            "Order: A-1\nTotal: $120\nRefund the shipping.",
            "Order A-1 was $90. One plate was broken, please refund that one.",
            "Ich habe 80 $ für A-1001 bezahlt und möchte den Versand zurück.",
            "J'ai payé 120 $ pour A-1. Remboursez les frais de port.",
            "$50払いました。送料を返金してください。",
        ],
    );
}

#[test]
fn a_share_a_whole_or_a_bare_number_competes() {
    assert_all(
        dollars(),
        AMBIGUOUS,
        &[
            "$120. Please refund half.",
            "Refund A-1 in full and put $10 on B-2.",
            "Put $10 on the card and send the rest by cheque.",
            "80 $, bitte die Hälfte",
            "$50、半額を返金してください",
            "$100, please refund 30.",
            "$60. Please refund 50%.",
            "Actually make it 25.",
        ],
    );
    assert_all(
        dollars().introduced_by(["refund"]),
        AMBIGUOUS,
        &["refund half", "refund a quarter"],
    );
}

#[test]
fn an_addition_is_a_change() {
    assert_all(
        dollars(),
        AMBIGUOUS,
        &[
            "And $5 for shipping.",
            "Also refund $5.",
            "Also, refund $5.",
            "Send $5 for postage too.",
        ],
    );
}

#[test]
fn a_field_in_cents_takes_no_number_without_a_unit() {
    let cents = Quantity::builder().unit(100, ["$"]).introduced_by(["refund"]);
    assert_reads(
        cents,
        &[
            ("refund 40", AMBIGUOUS),
            ("Please refund 30 on my $100 order", AMBIGUOUS),
            ("refund $40", "4000"),
            ("40", NOTHING),
        ],
    );
}

#[test]
fn an_amount_that_is_asked_for_resolves() {
    assert_reads(
        storage(),
        &[
            ("a 4 TB database in Mumbai", "4000"),
            ("spin up a 250GB Postgres instance", "250"),
            ("500 GB disk", "500"),
            ("with half a terabyte of storage", "500"),
            ("I need 64 GB for a MySQL database", "64"),
            ("restore the dump into a 500 GB disk", "500"),
            ("can we have a 500 GB disk", "500"),
            ("also set the disk to 500 GB", "500"),
            ("500 GB, ready in half an hour", "500"),
        ],
    );
    assert_reads(
        dollars(),
        &[
            ("refund $30 on order A-1001", "30"),
            ("refund $30 on order 1001", "30"),
            ("send the $45 back", "45"),
            ("I want my $12.50 back", "12.5"),
            ("a $30 refund", "30"),
        ],
    );
    assert_reads(dollars().introduced_by(["refund"]), &[("send my $59 refund", "59")]);
}
