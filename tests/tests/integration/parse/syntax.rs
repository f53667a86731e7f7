//! Text that is not quite JSON.

use plumb::ParseErrorKind as Kind;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Disk, kind, read};

/// The value, and the form that each slip names.
#[track_caller]
fn loosely(text: &str) -> (Value, Vec<String>) {
    let parsed = plumb::parse::<Value>(text).unwrap_or_else(|error| panic!("{text}: {error}"));
    assert_eq!(parsed.report.flags().count(), 0, "{text}");
    let forms = parsed.report.corrections().map(|slip| slip.was().unwrap().to_owned());
    (parsed.value.clone(), forms.collect())
}

#[test]
fn each_departure_with_one_reading_is_read_and_recorded() {
    for (text, want, form) in [
        (r#"{"a":[1,2,],}"#, json!({"a": [1, 2]}), "trailing comma"),
        ("{\"a\":1 // or {\"a\":2}\r\n}", json!({"a": 1}), "comment"),
        (r#"{/* ``` */"a":"//b"}"#, json!({"a": "//b"}), "comment"),
        (r#"{'a':'it\'s "b"'}"#, json!({"a": "it's \"b\""}), "single quotes"),
        (r#"{größe_1: "a"}"#, json!({"größe_1": "a"}), "bare key"),
        ("{\"a\":\"b\n\tc\\\\\n\",\"d\":1}", json!({"a": "b\n\tc\\\n", "d": 1}), "raw line break"),
        ("{\"a\":\"\\\"b\r\nc\"}", json!({"a": "\"b\nc"}), "raw line break"),
        (r#"[True,False,None,"None"]"#, json!([true, false, null, "None"]), "Python literal"),
    ] {
        for (before, after) in [("", ""), ("Done:\n```json\n", "\n```\nAnything else?")] {
            let found = loosely(&format!("{before}{text}{after}"));
            assert_eq!(found, (want.clone(), vec![form.to_owned()]), "{text}");
        }
    }
}

#[test]
fn what_would_take_a_guess_is_malformed() {
    for text in [
        r#"{"a":1 "b":2}"#,
        r#"{"a":[1 2]}"#,
        r#"{"a":[1,000]}"#,
        r#"{"a":1,5}"#,
        r#"{"a":.5}"#,
        r#"{"a":+5}"#,
        r#"{"a":0x10}"#,
        r#"{"a":Infinity}"#,
        r#"{"a":oslo}"#,
        r#"{"a":"C:\xab"}"#,
        "{\"a\":\"b\\\nc\"}",
        "{\"a\":\"b,\n\"c\":\"d\"}",
        r#"{'a':'it's'}"#,
        r#"{"a":[1,,2]}"#,
    ] {
        assert_eq!(kind::<Value>(text), Kind::Malformed, "{text}");
    }
}

#[test]
fn no_cut_of_a_loose_answer_is_ever_completed() {
    let whole = "{a: 'b\\'c', /* d */ \"e\": \"f\ng\", // h\n i: [True, None,],}";
    assert_eq!(loosely(whole).1.len(), 6);
    for (end, _) in whole.char_indices().skip(1) {
        let cut = kind::<Value>(&whole[..end]);
        assert!(matches!(cut, Kind::Truncated | Kind::Malformed), "{}", &whole[..end]);
    }
}

#[test]
fn a_form_before_a_fenced_answer_is_passed_over() {
    for form in ["{gb: number}", r#"{"gb": <size>}"#, "{gb: u32, tags: string[]}", "{gb: Int}"] {
        let reply = format!("I was asked for {form}.\n```json\n{{\"gb\": 8}}\n```");
        assert_eq!(read(&reply), (Disk { gb: 8 }, vec!["slip ".into()]), "{form}");
    }
}

#[test]
fn an_empty_reply_is_a_type_with_no_fields_and_no_other() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Ping {}
    #[derive(Debug, Deserialize, PartialEq)]
    struct Pong;
    #[derive(Debug, Deserialize)]
    struct Filter {
        #[serde(rename = "zone")]
        _zone: Option<String>,
    }
    assert_eq!(read(" \n"), (Ping {}, vec!["slip ".into()]));
    assert_eq!(read(""), (Pong, vec!["slip ".into()]));
    assert_eq!(kind::<Filter>(""), Kind::Empty);
    assert_eq!(kind::<Ping>("No."), Kind::NoJson);
}

#[test]
fn raw_json_keeps_its_digits_and_its_order() {
    #[derive(Deserialize)]
    struct Forwarded {
        body: Box<serde_json::value::RawValue>,
    }
    let parsed = plumb::parse::<Forwarded>(r#"{"body": {"z": 1.50, "a": ["\n"]}}"#).unwrap();
    assert_eq!(parsed.value.body.get(), r#"{"z":1.50,"a":["\n"]}"#);
}
