//! Where one written value ends: in JSON, in a grouped number and in a path.

use plumb::Plumb;

use super::conversation;

#[derive(Plumb)]
struct Text(#[plumb(verbatim, from = ["user", "tool"])] &'static str);

#[derive(Plumb)]
struct Number(#[plumb(verbatim, from = ["user", "tool"])] f64);

#[track_caller]
fn assert_written(messages: &[&str], written: &[&'static str], absent: &[&'static str]) {
    for (values, expected) in [(written, true), (absent, false)] {
        for value in values {
            let is_written = Text(value).plumb(conversation(messages), &()).is_clean();
            assert_eq!(is_written, expected, "{value} in {messages:?}");
        }
    }
}

#[test]
fn the_syntax_of_json_is_not_text() {
    for (result, written, absent) in [
        ("tool: [100,250]", 250.0, 100_250.0),
        ("tool: Totals: [100,250] in all", 100.0, 100_250.0),
        ("tool: [7,100,250", 100.0, 100_250.0),
        (r#"tool: {"price": 1.250}"#, 1.25, 1250.0),
        ("tool: {'price': 1.234, 'paid': True}", 1.234, 1234.0),
        (r#"tool: {"body": "{\"sums\":[100,250]}"}"#, 250.0, 100_250.0),
        (r#"tool: {"n": 2.5e3}"#, 2500.0, 2.5),
        ("tool: the total [$1,250] is due", 1250.0, 250.0),
    ] {
        let is_written = |number| Number(number).plumb(conversation(&[result]), &()).is_clean();
        assert!(is_written(written) && !is_written(absent), "{result}");
    }
}

#[test]
fn each_value_of_json_stands_by_itself() {
    assert_written(
        &[r#"tool: {"u":"https://x.example/","p":"prod/db"}"#],
        &["prod/db", "u"],
        &["prod"],
    );
    assert_written(&[r#"tool: {"user": "CORP\\tjones"}"#], &[r"CORP\tjones"], &["jones", "tjones"]);
    assert_written(&[r#"tool: ["Ann", "Lee", 59.913]"#], &["Lee", "59.913"], &["Ann Lee", "59913"]);
    assert_written(&["tool: auth0|12345"], &["auth0|12345"], &["12345", "auth0"]);
}

#[test]
fn groups_may_be_joined_and_a_part_is_not_written() {
    assert_written(
        &["user: call 07700 900461, please"],
        &["07700 900461", "07700900461"],
        &["900461", "07700", "0770090046"],
    );
    assert_written(
        &["user: Pay IBAN GB29 NWBK 6016 1331 9268 19 50 euros"],
        &["GB29NWBK60161331926819", "GB29 NWBK 6016 1331 9268 19", "50"],
        &["GB29 NWBK 6016 1331", "GB29NWBK60161331", "6016", "NWBK 6016 1331 9268 19"],
    );
    assert_written(&["user: it's flat 12 sw1a 1aa"], &["SW1A1AA", "SW1A 1AA", "12"], &["12SW1A"]);
    assert_written(&["user: +44 20 7946 0958"], &["+442079460958"], &["7946 0958", "+4420"]);
    assert_written(&["user: (415) 555-0132"], &["4155550132"], &["5550132"]);
}

#[test]
fn values_in_a_row_are_each_written() {
    assert_written(&["user: orders 101 102 103"], &["101", "102", "103"], &["101102"]);
    assert_written(&["user: ABC123 XYZ789 on May 20 2024"], &["ABC123", "XYZ789", "2024"], &[]);
}

#[test]
fn a_directory_and_a_relative_path_may_be_joined() {
    let messages =
        [r#"tool: {"cwd": "/home/me/shop"}"#, "user: fix src/cart.rs, and read the logs"];
    let absent = ["/home/me/src/cart.rs", "/home/me/shop/cart.rs", "/home/me/shop/logs"];
    assert_written(&messages, &["/home/me/shop/src/cart.rs"], &absent);
}
