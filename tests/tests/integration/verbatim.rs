//! What `verbatim` counts as written in the request.

use plumb::{Decimal, Plumb, Request, Severity};

#[derive(Plumb)]
struct Ids {
    #[plumb(verbatim)]
    ids: Vec<String>,
}

/// Enough look-ups that later ones go through the index.
const MANY: usize = 400;

/// The severity of the finding on `value`, which is the same for the first look-up and the last.
fn severity(value: &str, request: &Request<'_>) -> Option<Severity> {
    let report = Ids { ids: vec![value.to_owned(); MANY] }.plumb(request, &());
    let mut severities = report.findings().map(|finding| finding.severity());
    let first = severities.next()?;
    assert_eq!(severities.filter(|&other| other == first).count(), MANY - 1, "{value} {request:?}");
    Some(first)
}

#[track_caller]
fn assert_written(expected: bool, cases: &[(&str, &str)]) {
    let is_wrong =
        |(value, text): &&(&str, &str)| severity(value, &Request::new(text)).is_none() != expected;
    let wrong: Vec<_> = cases.iter().filter(is_wrong).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn punctuation_around_a_token_does_not_hide_it() {
    assert_written(
        true,
        &[
            ("ORD-123", "refund ORD-123."),
            ("ORD-123", "(“ORD-123”), please"),
            ("ORD-123", "ORD-123's total"),
            ("ORD-123", "ORD-123—it broke"),
            ("ORD-123", "ORD-123.Thanks"),
            ("ORD-123", "_ORD-123_"),
            ("ORD-123", "ORD-122/ORD-123"),
            ("ORD-123", "注文ORD-123を返金"),
            ("東京", "東京都で"),
            ("123", "order #123"),
            ("123", "order No.123"),
            ("3", "id:3"),
            ("3", "id=3"),
            ("2", "ids 1,2,3"),
            ("12345", "https://shop.example/orders/12345"),
            ("10.0.0.1", "10.0.0.1:22"),
            ("bob@example.com", "<bob@example.com>"),
            ("bob@example.com", "mailto:bob@example.com."),
            ("alice", "ping @alice"),
            ("/Foo/Bar", "in /Foo/Bar?"),
            ("+14155550123", "call +14155550123"),
        ],
    );
}

#[test]
fn part_of_a_token_is_not_written() {
    assert_written(
        false,
        &[
            ("ORD-123", "ORD-1234"),
            ("ORD-123", "ORD-123-B"),
            ("ORD-123", "XORD-123"),
            ("123", "ORD-123"),
            ("bob@example.com", "jim.bob@example.com"),
            ("bob@example.com", "bob@example.com.au"),
            ("tag@example.com", "bob+tag@example.com"),
            ("example.com", "bob@example.com"),
            ("admin", "admin_user"),
            ("10.0.0.1", "10.0.0.12"),
            ("1.2", "1.2.3"),
            ("C", "C++"),
            ("/Foo", "/Foo/Bar"),
            ("/Bar", "/Foo/Bar"),
            ("/data", "./data"),
            ("aa:bb", "aa:bb:cc"),
            ("https://a.example/x", "https://a.example/x?id=1"),
            ("123", "123-resource"),
            ("200", "1,200"),
            ("12", "12.50"),
            ("50", "12.50"),
            ("12", "12,50 €"),
            ("5", "-5"),
            ("5", "-$5"),
            ("-5", "5"),
            ("30", "10:30"),
            ("12", "12/05/2024"),
            ("2024", "2024-05-01"),
            ("200 GB", "1,200 GB"),
            ("5 GB", "-5 GB"),
            ("cafe", "cafe\u{301}"),
            ("하", "한"),
        ],
    );
}

#[test]
fn part_of_a_path_or_an_address_is_not_written() {
    assert_written(
        false,
        &[
            ("/var", "clear /var/*.log"),
            ("/var", "clear /var/.tmp"),
            ("/var", "clear /var/../etc"),
            ("/var", "clear /var/$USER"),
            ("/var", "clear /var*"),
            ("/var/log", "clear /var/log{1,2}"),
            ("/var/log", "clear /var/log[0-9]"),
            ("/var/log", "clear /var/log${N}"),
            ("/var/my", r"clear /var/my\ files"),
            ("d@example.com", "mail r&d@example.com"),
            ("/var/", "clear /var/*"),
            ("/", "clear /.trash"),
            ("/", "clear /*"),
            ("~", "clear ~/Downloads"),
            ("~", "clear ~anna"),
            (".", "clear ./build"),
            ("..", "clear ../build"),
            ("*", "clear *.log"),
            ("*.log", "clear /var/*.log"),
            ("build", "clear build/debug"),
            ("debug", "clear build/debug"),
            ("build", r"clear build\debug"),
            ("C:", r"clear C:\Temp"),
            ("env", "clear .env"),
            ("v1", "clear v1/v2"),
            ("/VAR/LOG", "clear /var/log"),
            ("Build/Debug", "clear build/debug"),
            ("angelo@example.com", "mail d’angelo@example.com"),
            ("Neill", "ask O'Neill"),
        ],
    );
    assert_written(
        true,
        &[
            ("/var", "clear /var/, please"),
            ("/var", "clear /var/."),
            ("/var", "clear **/var** now"),
            ("/var/", r#"{"path":"/var/","force":true}"#),
            ("/var/*.log", "clear `/var/*.log`."),
            ("~/Downloads", "clear ~/Downloads!"),
            (".env", "clear .env"),
            ("~", "go to ~."),
            ("ORD-7", "https://shop.example/orders/ORD-7/items"),
            ("shop.example/cart", "https://shop.example/cart"),
            ("d'angelo@example.com", "mail d’angelo@example.com"),
            ("anna@example.com", "mail 'anna@example.com'"),
        ],
    );
}

#[test]
fn a_value_may_tidy_what_was_typed_but_adds_nothing_of_its_own() {
    let untidy =
        ["ORD-\u{200b}7", "\u{feff}ORD-7", "ORD-7 ", "ORD\u{2011}7", "ＯＲＤ-7", "ORD\u{ad}-7"];
    for value in untidy {
        assert_written(false, &[(value, "refund ORD-7 today")]);
        assert_written(true, &[("ORD-7", &format!("refund {value} today"))]);
    }
    assert_written(true, &[("ＯＲＤ-7", "refund ＯＲＤ-7"), ("it’s late", "say it’s late")]);
}

#[test]
fn a_large_request_gives_the_same_answers() {
    let prose = "Some words,  and a line.\r\nÉtat du café. ".repeat(200);
    let text = format!("{prose}Ship ord-7 to 12\u{a0}Main\n St in ZÜRICH for $1,200. {prose}");
    let cases =
        |values: &[&'static str]| values.iter().map(|&value| (value, &*text)).collect::<Vec<_>>();
    assert_written(true, &cases(&["ORD-7", "12 Main St", "Zürich", "1200", "12"]));
    assert_written(false, &cases(&["ORD-8", "2 Main St", "Zurich", "200"]));
}

#[test]
fn an_amount_is_written_in_any_notation() {
    assert_written(
        true,
        &[
            ("1200.5", "$1,200.50"),
            ("1200.50", "1.200,5 €"),
            ("12.5", "12,50 €"),
            ("3000", "3k"),
            ("5", "five"),
            ("20.00", "USD20"),
            ("500", "Rs500"),
            ("500", "Rs.500"),
            ("250", "250GB"),
            ("-5", "-$5"),
            ("2500000", "$2.5 million"),
            ("3", "a 3-night stay"),
            ("0.5", "half an hour"),
            ("2.5", "2.50 kg"),
            ("3.10", "Python 3.10"),
            ("15", "15%"),
            ("-122.3", "37.5 -122.3"),
            ("2500", "2.500"),
            ("500", "2 500 GB disks"),
            ("2500", "2 500 €"),
            ("007", "agent 007"),
            ("30000", "3万円"),
        ],
    );
    assert_written(
        false,
        &[
            ("007", "7"),
            ("7", "007"),
            ("3", "3k"),
            ("3.1", "Python 3.10"),
            ("3.1", "use 3.10 in the image"),
            ("3.10", "version 3.1"),
            ("12345.0", "order 12345"),
            ("2.5", "2.5 million"),
            ("20", "twenty-five"),
            ("1", "the one I sent"),
            ("1", "a refund"),
            ("1.2", "1,200"),
            ("12345678901234567890123456789012", "12345678901234567890123456789013"),
        ],
    );
}

#[test]
fn numeric_fields_are_looked_for_as_amounts() {
    #[derive(Plumb)]
    struct Refund {
        #[plumb(verbatim)]
        float: f64,
        #[plumb(verbatim)]
        exact: Decimal,
        #[plumb(verbatim)]
        items: u32,
    }

    let mut refund = Refund { float: 1200.1, exact: Decimal::new(120_010, 2), items: 5 };
    assert!(refund.plumb("$1,200.10 for five items", &()).findings().next().is_none());
    assert_eq!(refund.plumb("$1,200.11 for fifty items", &()).blocks().count(), 3);
}

#[test]
fn typing_does_not_matter_but_spelling_does() {
    assert_written(
        true,
        &[
            ("ORD-123", "ＯＲＤ－１２３"),
            ("ORD-123", "ORD\u{2011}1\u{200b}23"),
            ("ORD-123", "ORD—123"),
            ("Zürich", "Zu\u{308}rich"),
            ("Việt", "Viê\u{323}t"),
            ("한", "\u{1112}\u{1161}\u{11ab}"),
            ("12 Main St", "12\u{a0}Main\r\n  St"),
            ("O'Brien", "O’Brien"),
            ("ガス", "ｶﾞｽ"),
        ],
    );
    assert_written(
        false,
        &[
            ("Zurich", "Zürich"),
            ("ORD123", "ORD-123"),
            ("ORD-123", "ORD_123"),
            ("ORD-123", "ORD 123"),
            ("", "anything"),
            (" \u{200b}", "a b"),
        ],
    );
}

#[test]
fn case_matters_only_in_a_mixed_spelling() {
    assert_written(
        true,
        &[
            ("ORD-123", "ord-123"),
            ("new york", "New York"),
            ("ΟΔΟΣ", "οδος"),
            ("aB3xZ", "ab3xz, aB3xZ"),
        ],
    );
    assert_written(false, &[("ab3xz", "aB3xZ"), ("aB3xZ", "AB3XZ"), ("Ab3xZ", "aB3xZ")]);
    assert_written(false, &[("TOK_SECRET1", "tok_SECRET1"), ("tok-ab1", "tok-AB1")]);
}

#[test]
fn any_one_turn_may_hold_the_value() {
    let request = Request::new("St, please").earlier(["ORD-123", "12 Main"]);
    assert_eq!(severity("ORD-123", &request), None);
    assert_eq!(severity("12", &request), None);
    assert_eq!(severity("Main St", &request), Some(Severity::Block));
}

#[test]
fn long_values_are_found_whole() {
    let (long, text) = ("la ".repeat(200), format!("{}fin", "La  ".repeat(900)));
    assert_written(true, &[(long.trim(), &text), (&format!("{long}fin"), &text)]);
    assert_written(false, &[(&format!("{long}fi"), &text), ("la ".repeat(901).trim(), &text)]);
}

#[test]
fn many_values_are_checked_against_a_large_request() {
    let id = |n| format!("https://shop.example/a/long/path/that/every/order/shares/{n}");
    let request: String = (0..5_000).map(|n| id(n) + "\n").collect();
    let report = Ids { ids: (1..=5_000).map(id).collect() }.plumb(&request, &());
    let paths: Vec<_> = report.blocks().map(|block| block.path().to_string()).collect();
    assert_eq!(paths, ["ids[4999]"]);
}
