use std::collections::HashMap;

use plumb::{Expected, ParseErrorKind as Kind, Parser};
use serde::{Deserialize, Deserializer};
use serde_json::{Value, json};

use super::{Disk, assert_errors, error, kind, read};

#[derive(Debug, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(dead_code, reason = "it only ever fails to parse")]
enum Tier {
    Basic,
    Custom { cores: u8 },
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Spec {
    data_disks: Vec<Disk>,
    by_name: HashMap<String, Disk>,
    tier: Option<Tier>,
    span: (u8, u8),
    extra: Value,
}

#[test]
fn errors_give_the_path_and_the_expected_type() {
    assert_errors::<Spec>(&[
        (
            r#"{"dataDisks":[{"gb":1},{"gb":"plenty"}]}"#,
            "`dataDisks[1].gb` has the wrong type: expected an integer",
        ),
        (r#"{"dataDisks":[{}]}"#, "`dataDisks[0].gb` is missing"),
        (r#"{"dataDisks":[[20]]}"#, "`dataDisks[0]` has the wrong type: expected an object"),
        (r#"{"dataDisks":7}"#, "`dataDisks` has the wrong type: expected an array"),
        ("[]", "the answer has the wrong type: expected an object"),
        (
            r#"{"byName":{"a":{"gb":-1}}}"#,
            "`byName[*].gb` has a value that its type does not allow: expected an integer in range",
        ),
        (
            r#"{"span":[1,99999999999999999999]}"#,
            "`span[1]` has a value that its type does not allow: expected an integer in range",
        ),
        (r#"{"span":[1]}"#, "`span` has the wrong number of items"),
        (r#"{"span":[1,2,3]}"#, "`span` has the wrong number of items"),
        (
            r#"{"tier":"gold"}"#,
            "`tier` has a value that its type does not allow: expected one of the declared variants",
        ),
        (
            r#"{"tier":{"gold":{}}}"#,
            "`tier` has a value that its type does not allow: expected one of the declared variants",
        ),
        (
            r#"{"tier":{"custom":{"cores":[]}}}"#,
            "`tier.custom.cores` has the wrong type: expected an integer",
        ),
        (
            r#"{"tier":{"basic":null,"custom":{"cores":1}}}"#,
            "`tier` has the wrong type: expected one of the declared variants",
        ),
    ]);
    let error = error::<Disk>(r#"{"gb":"plenty"}"#);
    assert_eq!((error.kind(), error.expected()), (Kind::WrongType, Some(Expected::Integer)));
    assert_eq!(error.path(), "gb");
}

#[test]
fn malformed_json_is_told_by_its_position() {
    assert_errors::<Disk>(&[
        ("\u{feff}{\"é\":1,,}", "the answer is not valid JSON at line 1, column 8"),
        ("\n```json\r\n{\"gb\": NaN}\r\n```\n", "the answer is not valid JSON at line 3, column 8"),
    ]);
}

#[test]
fn a_duplicate_key_is_an_error_at_any_depth() {
    assert_errors::<Disk>(&[
        (r#"{"gb":10,"gb":900}"#, "`gb` is given more than once"),
        (r#"{"gb":10,"\u0067b":10}"#, "`gb` is given more than once"),
        (r#"{"gb":10,"x":1,"x":1}"#, "`[*]` is given more than once"),
        (r#"{"gb":10,"x":[{"y":1,"y":2}]}"#, "`[*][0][*]` is given more than once"),
        (r#""{\"gb\":10,\"gb\":900}""#, "`gb` is given more than once"),
    ]);
    assert_errors::<Spec>(&[
        (r#"{"byName":{"a":{"gb":1},"a":{"gb":2}}}"#, "`byName[*]` is given more than once"),
        (r#"{"extra":{"a":1,"a":2}}"#, "`extra[*]` is given more than once"),
    ]);
    let many: String = (0..100).map(|key| format!(r#""{key}":1,"#)).collect();
    assert_eq!(kind::<HashMap<u8, u8>>(&format!(r#"{{{many}"50":2}}"#)), Kind::DuplicateKey);
}

#[test]
fn limits_are_exact_and_adjustable() {
    let nested = |depth| "[".repeat(depth) + &"]".repeat(depth);
    assert!(plumb::parse::<Value>(&nested(128)).is_ok());
    assert_eq!(kind::<Value>(&nested(129)), Kind::TooDeep);
    assert!(Parser::new().max_depth(200).parse::<Value>(&nested(200)).is_ok());

    let shallow = Parser::new().max_depth(2);
    assert!(shallow.parse_value::<Value>(&json!([[1]])).is_ok());
    assert_eq!(shallow.parse_value::<Value>(&json!([[[]]])).unwrap_err().kind(), Kind::TooDeep);
    assert!(shallow.parse::<Vec<Vec<Vec<u8>>>>(r#"["[[1]]"]"#).is_err());

    let small = Parser::new().max_bytes(8);
    assert!(small.parse::<Disk>(r#"{"gb":8}"#).is_ok());
    assert_eq!(small.parse::<Disk>(r#"{"gb":88}"#).unwrap_err().kind(), Kind::TooLarge);
    assert_eq!(small.parse_value::<Value>(&json!("123456789")).unwrap_err().kind(), Kind::TooLarge);
    let too_large = error::<Disk>(&" ".repeat((16 << 20) + 1));
    assert_eq!((too_large.kind(), too_large.payload()), (Kind::TooLarge, None));
}

#[test]
fn a_panic_in_deserialize_is_an_error() {
    #[derive(Debug)]
    struct Bomb;
    impl<'de> Deserialize<'de> for Bomb {
        fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            panic!("on purpose")
        }
    }
    assert_eq!(kind::<Bomb>("{}"), Kind::Panicked);
    assert_eq!(plumb::parse_value::<Bomb>(&json!({})).unwrap_err().kind(), Kind::Panicked);
}

#[test]
fn a_type_that_swallows_errors_cannot_hide_what_is_wrong() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Lenient(#[serde(deserialize_with = "or_none")] Option<Disk>);
    fn or_none<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Disk>, D::Error> {
        Ok(Disk::deserialize(from).ok())
    }
    assert_eq!(
        read(r#"[{"gb":"3"}]"#),
        (vec![Lenient(Some(Disk { gb: 3 }))], vec!["slip [0].gb".into()])
    );
    assert_eq!(kind::<Lenient>(r#"{"gb":1,"gb":2}"#), Kind::DuplicateKey);
    assert_eq!(kind::<Lenient>(r#"{"gb":"#), Kind::Truncated);
    assert_eq!(kind::<Lenient>(""), Kind::Empty);
    assert_eq!(kind::<Vec<Lenient>>("[,]"), Kind::NoJson);
}

#[test]
fn a_date_in_another_form_is_told_the_form_that_is_expected() {
    #[track_caller]
    fn assert_form<T: serde::de::DeserializeOwned + std::fmt::Debug>(form: &str) {
        #[derive(Debug, Deserialize)]
        #[serde(tag = "tool")]
        #[expect(dead_code, reason = "it only ever fails to parse")]
        enum Tool<T> {
            Book { at: Option<T> },
        }
        for at in [r#""March 5th, 7pm""#, r#"{"day":5}"#] {
            let tagged = error::<Tool<T>>(&format!(r#"{{"at":{at},"tool":"Book"}}"#));
            for error in [tagged, error::<Vec<T>>(&format!("[{at}]"))] {
                assert!(error.to_string().ends_with(form), "{error}");
            }
        }
    }
    assert_form::<jiff::civil::Date>("expected a date, as YYYY-MM-DD");
    assert_form::<jiff02::civil::Date>("expected a date, as YYYY-MM-DD");
    assert_form::<chrono::NaiveDate>("expected a date, as YYYY-MM-DD");
    assert_form::<jiff::civil::Time>("as HH:MM:SS");
    assert_form::<chrono::NaiveTime>("as HH:MM:SS");
    assert_form::<jiff::civil::DateTime>("as YYYY-MM-DDTHH:MM:SS");
    assert_form::<chrono::NaiveDateTime>("as YYYY-MM-DDTHH:MM:SS");
    assert_form::<jiff::Timestamp>("SS+HH:MM");
    assert_form::<chrono::DateTime<chrono::Utc>>("SS+HH:MM");
    assert_form::<jiff02::Zoned>("[Area/City]");
}
