//! Replies that hold valid JSON of the right type, and still must not proceed.

use std::collections::{BTreeMap, HashMap};

use plumb::{ParseErrorKind as Kind, Plumb, Verdict};
use serde::Deserialize;
use uuid::Uuid;

use super::{Disk, findings, kind};

#[test]
fn an_object_inside_unknown_markup_is_an_error() {
    for text in [
        r#"<tool_call><function=copy><parameter=to>{"gb":5}</parameter></function></tool_call>"#,
        "<invoke name=\"copy\">\n<parameter name=\"to\">\n{\"gb\":5}",
        r#"<tool_call><to>b</to><text>{"gb":5}</text></tool_call>"#,
        r#"<think:v2>Perhaps {"gb":5}</think:v2>That is not allowed here."#,
        r#"<|begin|>plan<|sep|>{"gb":5}<|close|>It would be too large."#,
        r#"Let me see. <draft>Maybe: {"gb":5}</draft>"#,
        r#"Let me see. <draft>{"gb":5}"#,
        r#"{"gb":5}</inner_voice>Nothing to do."#,
        "[PLAN]\n```json\n{\"gb\":5}\n```\n[/PLAN]",
        r#"<｜tool▁sep｜>{"gb":5}"#,
    ] {
        assert_eq!(kind::<Disk>(text), Kind::UnknownMarkup, "{text}");
    }
}

#[test]
fn markup_that_is_known_or_stands_apart_is_no_error() {
    for text in [
        r#"<answer>{"gb":5}</answer>"#,
        r#"{"gb":5}<|im_end|>"#,
        "<b>Sizes</b> are a Vec<u32>; replace <name> below.\n{\"gb\":5}",
        "{\"gb\":5}\nWrite to <help@example.com> or see <https://example.com>, <i>soon</i>.",
        "[NOTE] Sizes are in GB.\n{\"gb\":5}",
    ] {
        assert_eq!(findings::<Disk>(text), [""; 0], "{text}");
    }
}

#[test]
fn an_object_that_the_prose_disowns_is_flagged() {
    for text in [
        r#"Something like {"gb":5} would have worked."#,
        r#"Give me a size (e.g. {"gb":5})."#,
        r#"Un valor como {"gb":5}."#,
        r#"`{"gb":5}` is what you sent."#,
        "I can’t resize that disk. A valid call:\n```json\n{\"gb\":5}\n```",
        "For example:\n{\"gb\":5}",
        "{\"gb\":5}\n\nWait, the disk is already larger.",
        "```json\n{\"gb\":5}\n```\nThat size is INCORRECT.",
        "{\"gb\":5} Nein, das stimmt nicht.",
    ] {
        assert_eq!(findings::<Disk>(text), ["in_prose "], "{text}");
    }
}

#[test]
fn ordinary_prose_around_an_object_is_clean() {
    for text in [
        r#"Sure! {"gb":5}"#,
        r#"**Result:** {"gb":5}"#,
        "Sorry, my last answer was wrong. Here it is:\n{\"gb\":5}",
        "{\"gb\":5}\nWait a few minutes for it. Tell me if anything is wrong. No reboot is needed.",
    ] {
        assert_eq!(findings::<Disk>(text), [""; 0], "{text}");
    }
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "t")]
enum Tagged<T> {
    A { v: T },
}

#[test]
fn optional_text_that_spells_null_is_flagged() {
    for word in ["null", "None", "NULL"] {
        let list = format!(r#"["{word}"]"#);
        assert_eq!(findings::<Vec<Option<String>>>(&list), ["null_or_text [0]"]);
        assert_eq!(findings::<Vec<String>>(&list), [""; 0]);
        let tagged = format!(r#"{{"t":"A","v":"{word}"}}"#);
        assert_eq!(findings::<Tagged<Option<String>>>(&tagged), ["null_or_text v"]);
        assert_eq!(findings::<Tagged<String>>(&tagged), [""; 0]);
        assert_eq!(findings::<Tagged<serde_json::Value>>(&tagged), [""; 0]);
    }
}

#[test]
fn a_number_too_large_for_an_f32_is_refused_where_errors_are_swallowed() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Weight {
        Bare(f32),
        Named { kg: f32 },
        Exact { grams: f64 },
    }
    #[derive(Debug, Deserialize)]
    struct Parcel {
        #[serde(flatten)]
        _weight: Option<BTreeMap<String, f32>>,
    }
    assert_eq!(kind::<Weight>("4e38"), Kind::InvalidValue);
    assert_eq!(kind::<Weight>(r#"{"kg":-4e38}"#), Kind::InvalidValue);
    assert_eq!(kind::<Parcel>(r#"{"kg":4e38}"#), Kind::InvalidValue);
    assert_eq!(findings::<Weight>(r#"{"grams":4e38}"#), [""; 0]);
}

#[test]
fn map_keys_that_may_parse_as_one_are_flagged() {
    let id = "67e55044-10b1-426f-9247-bb680e5fe0c8";
    let ids = format!(r#"{{"{id}":1,"{}":2}}"#, id.to_uppercase());
    assert_eq!(findings::<HashMap<Uuid, u8>>(&ids), ["similar_keys "]);
    assert_eq!(findings::<HashMap<String, u8>>(&ids), [""; 0]);
    let tagged = format!(r#"{{"t":"A","v":{ids}}}"#);
    assert_eq!(findings::<Tagged<HashMap<Uuid, u8>>>(&tagged), ["similar_keys v"]);
    assert_eq!(findings::<Tagged<HashMap<String, u8>>>(&tagged), [""; 0]);

    #[derive(Debug, Deserialize, PartialEq, Eq, Hash)]
    #[serde(from = "f64")]
    struct Cents(i64);
    impl From<f64> for Cents {
        fn from(amount: f64) -> Self {
            Self((amount * 100.0) as i64)
        }
    }
    assert_eq!(findings::<HashMap<Cents, u8>>(r#"{"2":1,"2.00":2}"#), ["similar_keys "]);
    assert_eq!(findings::<HashMap<Cents, u8>>(r#"{"2":1,"2.50":2}"#), [""; 0]);

    #[derive(Debug, Deserialize, PartialEq, Eq, Hash)]
    enum Colour {
        #[serde(alias = "Gray")]
        Grey,
        Red,
    }
    assert_eq!(findings::<HashMap<Colour, u8>>(r#"{"Grey":1,"Gray":2}"#), ["similar_keys "]);
    assert_eq!(findings::<HashMap<Colour, u8>>(r#"{"Grey":1,"Red":2}"#), [""; 0]);
}

#[test]
fn a_parsed_answer_is_verified_with_its_flags() {
    #[derive(Debug, Deserialize, Plumb)]
    struct Resize {
        #[plumb(clamp(max = 10))]
        gb: u32,
        #[serde(rename = "zone")]
        _zone: Option<String>,
    }
    let verdict = |text| plumb::parse::<Resize>(text).unwrap().verify("", &());
    assert!(matches!(verdict(r#"{"gb":"50"}"#), Verdict::Proceed(it) if it.gb == 10));
    let Verdict::Review(review) = verdict(r#"{"gb":50,"zoen":"b"}"#) else { panic!() };
    let checks: Vec<_> = review.report().findings().map(|finding| finding.check()).collect();
    assert_eq!(checks, ["parse.unknown_key", "clamp.gb"]);
}

#[test]
fn a_member_after_an_early_brace_is_never_dropped() {
    for reply in ["{\"gb\": 1}, \"zone\": \"b\"", "{\"gb\": 1}\n\"zone\": \"b\""] {
        assert!(plumb::parse::<serde_json::Value>(reply).is_err(), "{reply}");
    }
}

#[test]
fn a_comment_that_may_stand_for_content_is_flagged() {
    let is_flagged = |text: &str| findings::<serde_json::Value>(text).contains(&"omission ".into());
    for text in [
        "{\"ids\": [1, 2, // ... 40 more\n]}",
        "{\"ids\": [1, 2 // und so weiter\r\n]}",
        "{\"ids\": [1, /* … */ 42]}",
        "{\"ids\": [ /* the ids */ ]}",
        "{\"a\": 1,\n // the other keys\n}",
        "{\"a\": 1 /* the rest is OMITTED */}",
        "{\"ids\": [1, 2]} // ... 40 more",
    ] {
        assert!(is_flagged(text), "{text}");
    }
    for text in ["{\"a\": 1, // in GB\n}", "{\"ids\": [1, // first\n 2]}", r#"{"a": ["// ..."]}"#] {
        assert!(!is_flagged(text), "{text}");
    }
    let encoded = r#"{"ids": "[1, /* ... */]"}"#;
    assert_eq!(kind::<BTreeMap<String, Vec<u8>>>(encoded), Kind::WrongType);
}

#[test]
fn an_answer_inside_a_comment_is_flagged() {
    for text in [
        r#"/* {"gb":5} */"#,
        "/*\n{\"gb\":5}\n*/",
        "```json\n// {\"gb\":5}\n```",
        "```json\n/**\n{\"gb\":5}\n*/\n```",
        "# {\"gb\":5}",
        "<!--\n{\"gb\":5}\n-->",
    ] {
        assert_eq!(findings::<Disk>(text), ["in_prose "], "{text}");
    }
    for text in ["/* size */ {\"gb\":5}", "// size\n{\"gb\":5}", "For src/*:\n{\"gb\":5}"] {
        assert_eq!(findings::<Disk>(text), [""; 0], "{text}");
    }
}

#[test]
fn a_closing_tag_inside_broken_json_ends_no_reasoning() {
    for text in [
        r#"{"gb":1,, "note": "</think>", "was": {"gb":5}"#,
        r#"{"note": "a "quoted" </think> {"gb":5}"#,
        r#"{"gb":1,, "note": "} </think> {"gb":5}"#,
        r#"[{"gb": oops </THINKING> {"gb":5}"#,
    ] {
        assert_eq!(kind::<Disk>(text), Kind::Malformed, "{text}");
    }
    assert_eq!(findings::<Disk>(r#"Say {"gb": lots}? No.</think>{"gb":5}"#), [""; 0]);
}

#[test]
fn two_spellings_of_an_address_are_similar_keys() {
    let hosts = r#"{"::1":1,"0:0:0:0:0:0:0:1":2}"#;
    assert_eq!(findings::<HashMap<std::net::IpAddr, u8>>(hosts), ["similar_keys "]);
    let id = "67e55044-10b1-426f-9247-bb680e5fe0c8";
    let ids = format!(r#"{{"{id}":1,"{}":2}}"#, id.replace('-', ""));
    assert_eq!(findings::<HashMap<Uuid, u8>>(&ids), ["similar_keys "]);
}
