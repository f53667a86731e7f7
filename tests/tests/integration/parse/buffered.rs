//! Under `flatten` and in tagged and untagged enums, where serde reads a copy of the answer.

use std::collections::BTreeMap;
use std::net::Ipv4Addr;

use plumb::ParseErrorKind as Kind;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Disk, assert_errors, findings, kind, read};

#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "action", rename_all = "snake_case")]
pub(super) enum Action {
    Resize { gb: u32, zone: Option<String> },
    Rename { gb: String },
    Attach { disk: Disk, spare: Option<Disk> },
    Label { labels: BTreeMap<String, Disk> },
    Note { body: Value },
    Route { to: Ipv4Addr, via: Ipv4Addr },
    Paint { rgba: [u8; 6] },
    Move { place: Place },
    Pick { first: Shape, second: Option<Shape> },
    Batch { steps: Vec<Action> },
    Stop,
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(rename_all = "snake_case")]
pub(super) enum Place {
    Home,
    Rack { row: u8 },
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "tool", content = "args", rename_all = "snake_case")]
enum Call {
    Grow(Disk),
    Find { id: String, limit: Option<u8> },
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(untagged)]
pub(super) enum Shape {
    Sized { name: String, gb: u32, fast: Option<bool> },
    Placed { name: String, zone: String },
    Numbered { id: u32 },
}

#[derive(Debug, Deserialize, PartialEq)]
struct Priced {
    price: f64,
    #[serde(default)]
    count: u32,
}

#[derive(Debug, Deserialize, PartialEq)]
struct Order {
    id: u32,
    #[serde(flatten)]
    priced: Priced,
    #[serde(flatten)]
    disk: Option<Disk>,
}

const NONE: [&str; 0] = [];

#[test]
fn clean_answers_have_no_findings() {
    for text in [
        r#"{"action":"resize","gb":3,"zone":null}"#,
        r#"{"gb":"3","action":"rename"}"#,
        r#"{"action":"stop"}"#,
        r#"{"action":"label","labels":{"a":{"gb":1}}}"#,
        r#"{"action":"note","body":{"a":[{"b":"3"}]}}"#,
        r#"{"action":"paint","rgba":[1,2,3,4,5,6]}"#,
        r#"{"action":"move","place":{"rack":{"row":1}}}"#,
        r#"{"action":"pick","first":{"id":1},"second":{"name":"a","zone":"b"}}"#,
    ] {
        assert_eq!(findings::<Action>(text), NONE, "{text}");
    }
    assert_eq!(findings::<Call>(r#"{"args":{"id":"7","limit":1},"tool":"find"}"#), NONE);
    assert_eq!(findings::<Order>(r#"{"id":1,"price":12.5,"count":2,"gb":3}"#), NONE);
}

#[test]
fn a_flattened_float_parses() {
    assert_eq!(read::<Order>(r#"{"id":1,"price":12.5}"#).0.priced.price, 12.5);
    // With `arbitrary_precision` on anywhere in the build, this fails.
    assert!(serde_json::from_str::<Order>(r#"{"id":1,"price":12.5}"#).is_ok());
}

#[test]
fn internally_tagged_slips_and_unknown_keys() {
    let resize = Action::Resize { gb: 3, zone: Some("3".into()) };
    assert_eq!(
        read(r#"{"action":"resize","zone":"3","gb":"3"}"#),
        (resize, vec!["slip gb".into()])
    );
    for (text, want) in [
        (r#"{"action":"resize","gb":3.0,"zoen":"b"}"#, &["slip gb", "unknown_key zoen"][..]),
        (r#"{"action":"stop","gb":3}"#, &["unknown_key gb"]),
        (
            r#"{"action":"attach","disk":"{\"gb\":\"2\",\"x\":1}"}"#,
            &["slip disk", "slip disk.gb", "unknown_key disk.x"],
        ),
        (
            r#"{"action":"attach","disk":{"gb":"1"},"spare":{"gb":"1"}}"#,
            &["slip disk.gb", "slip spare.gb"],
        ),
        (
            r#"{"action":"label","labels":{"a":{"gb":1},"b":{"gb":"1","x":1}}}"#,
            &["slip labels[*].gb", "unknown_key labels[*].x"],
        ),
        (r#"{"action":"paint","rgba":[1,2,3,4,"5",6]}"#, &["slip rgba[4]"]),
        (
            r#"{"action":"move","place":{"rack":{"row":"1","x":1}}}"#,
            &["slip place.rack.row", "unknown_key place.rack.x"],
        ),
        (r#""{\"action\":\"stop\"}""#, &["slip "]),
    ] {
        assert_eq!(findings::<Action>(text), want, "{text}");
    }
}

#[test]
fn internally_tagged_errors() {
    assert_errors::<Action>(&[
        (
            r#"{"action":"resize","zone":"x","gb":"x"}"#,
            "`gb` has the wrong type: expected an integer",
        ),
        (r#"{"action":"resize","gb":"3.5"}"#, "`gb` has the wrong type: expected an integer"),
        (r#"{"action":"resize","gb":1,"zone":[]}"#, "`zone` has the wrong type: expected a string"),
        (r#"{"action":"resize","zone":"b"}"#, "`gb` is missing"),
        (r#"{"gb":1}"#, "`action` is missing"),
        (
            r#"{"action":"explode"}"#,
            "`action` has a value that its type does not allow: expected one of the declared variants",
        ),
        (r#"{"action":"resize","gb":1,"gb":2}"#, "`gb` is given more than once"),
        (r#"{"action":"stop","action":"stop"}"#, "`action` is given more than once"),
        (r#"{"action":"attach","disk":{"gb":1},"spare":{}}"#, "`spare.gb` is missing"),
        (r#"{"action":"attach","disk":[20]}"#, "`disk` has the wrong type: expected an object"),
        (
            r#"{"action":"attach","disk":[{"gb":1}]}"#,
            "`disk` has the wrong type: expected an object",
        ),
        (r#"["resize",3,null]"#, "the answer has the wrong type: expected an object"),
        (r#"[{"action":"stop"}]"#, "the answer has the wrong type: expected an object"),
        (
            r#"{"action":"label","labels":{"a":{"gb":1},"b":{"gb":[]}}}"#,
            "`labels[*].gb` has the wrong type: expected an integer",
        ),
        (
            r#"{"action":"label","labels":{"a":{"gb":1},"a":{"gb":1}}}"#,
            "`labels[*]` is given more than once",
        ),
        (
            r#"{"action":"route","to":"x","via":"10.0.0.1"}"#,
            "`to` has a value that its type does not allow",
        ),
        (r#"{"action":"paint","rgba":[1,2,3,4,5]}"#, "`rgba` has the wrong number of items"),
        (
            r#"{"action":"move","place":"moon"}"#,
            "`place` has a value that its type does not allow: expected one of the declared variants",
        ),
        (
            r#"{"action":"move","place":{"moon":{}}}"#,
            "`place` has a value that its type does not allow: expected one of the declared variants",
        ),
        (
            r#"{"action":"move","place":{"rack":{"row":"x"}}}"#,
            "`place.rack.row` has the wrong type: expected an integer",
        ),
        (
            r#"{"action":"batch","steps":[{"action":"stop"},{"action":"resize"}]}"#,
            "`steps[1].gb` is missing",
        ),
    ]);
}

#[test]
fn one_key_may_be_a_slip_in_one_item_and_text_in_the_next() {
    let pair = [json!({"action":"resize","gb":"3"}), json!({"action":"rename","gb":"3","zone":1})];
    let steps: Vec<_> = pair.iter().cycle().take(40).collect();
    let (batch, found) = read(&json!({"action":"batch","steps":steps}).to_string());
    let Action::Batch { steps } = batch else { panic!("{batch:?}") };
    assert_eq!(
        steps[38..],
        [Action::Resize { gb: 3, zone: None }, Action::Rename { gb: "3".into() }]
    );
    assert_eq!(found.len(), 40);
    assert_eq!(found[38..], ["slip steps[38].gb", "unknown_key steps[39].zone"]);
}

#[test]
fn adjacently_tagged_in_either_order() {
    for (before, after) in
        [(r#"{"tool":"find","args":"#, "}"), (r#"{"args":"#, r#","tool":"find"}"#)]
    {
        let call = |args: &str| format!("{before}{args}{after}");
        let (value, found) = read::<Call>(&call(r#"{"id":"7","limit":"7","limt":1}"#));
        assert_eq!(value, Call::Find { id: "7".into(), limit: Some(7) });
        assert_eq!(found, ["slip args.limit", "unknown_key args.limt"]);
        assert_eq!(findings::<Call>(&call(r#""{\"id\":\"7\"}""#)), ["slip args"]);
        assert_errors::<Call>(&[
            (&call(r#"{"id":true}"#), "`args.id` has the wrong type: expected a string"),
            (&call("{}"), "`args.id` is missing"),
            (&call(r#"["a",1]"#), "`args` has the wrong type: expected an object"),
        ]);
    }
    assert_eq!(findings::<Call>(r#"{"tool":"grow","args":{"gb":1},"x":1}"#), ["unknown_key x"]);
}

#[test]
fn untagged_enums_mend_only_what_they_must() {
    let (shape, found) = read::<Shape>(r#"{"name":"1","gb":"2","fast":"true","fsat":1}"#);
    assert_eq!(shape, Shape::Sized { name: "1".into(), gb: 2, fast: Some(true) });
    assert_eq!(found, ["slip gb", "slip fast", "unknown_key fsat"]);
    assert_eq!(findings::<Shape>(r#"{"name":"a","zone":"b","fast":true}"#), ["unknown_key fast"]);

    let nested = r#"{"action":"pick","first":{"id":"1"},"second":{"name":"1","gb":"1"}}"#;
    assert_eq!(findings::<Action>(nested), ["slip first.id", "slip second.gb"]);
    assert_errors::<Vec<Shape>>(&[
        (
            r#"[{"id":1},{"name":"a"}]"#,
            "`[1]` has the wrong type: expected one of the declared variants",
        ),
        // Mending `gb` makes one variant, and mending `id` another.
        (
            r#"[{"name":"a","gb":"1","id":"1"}]"#,
            "`[0]` has the wrong type: expected one of the declared variants",
        ),
    ]);
}

#[test]
fn an_untagged_variant_that_takes_text_keeps_it() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Id {
        Number(u32),
        Name(String),
    }
    assert_eq!(read(r#"["3",3]"#), (vec![Id::Name("3".into()), Id::Number(3)], vec![]));
}

#[test]
fn a_key_that_only_picks_the_variant_is_known() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Target {
        Exact { name: String, version: u32 },
        Latest { name: String },
    }
    let text = r#"{"name":"a","version":2}"#;
    assert_eq!(findings::<Target>(text), NONE);
    assert_eq!(findings::<Option<Box<Target>>>(text), NONE);
    let exact = Target::Exact { name: "1".into(), version: 2 };
    assert_eq!(read(r#"{"name":"1","version":"2"}"#), (exact, vec!["slip version".into()]));
    assert_eq!(findings::<Target>(r#"{"name":"a","version":"two"}"#), ["unknown_key version"]);
}

#[test]
fn flattened_structs() {
    let (order, found) = read::<Order>(r#"{"count":"2","price":"1.5","id":"1","cuont":1}"#);
    assert_eq!(order, Order { id: 1, priced: Priced { price: 1.5, count: 2 }, disk: None });
    assert_eq!(found, ["slip count", "slip price", "slip id", "unknown_key cuont"]);
    let (order, found) = read::<Order>(r#"{"id":1,"price":1,"gb":"3","x":"3"}"#);
    assert_eq!(order.disk, Some(Disk { gb: 3 }));
    assert_eq!(found, ["slip gb", "unknown_key x"]);
    // serde makes a flattened `Option` `None` on any fault, which must not pass unseen.
    assert_eq!(findings::<Order>(r#"{"id":1,"price":1,"gb":"lots"}"#), ["unknown_key gb"]);
    assert_errors::<Order>(&[
        (r#"{"id":"x","price":1}"#, "`id` has the wrong type: expected an integer"),
        (r#"{"id":1,"price":1,"count":"x"}"#, "`count` has the wrong type: expected an integer"),
        (r#"{"id":1}"#, "`price` is missing"),
        (r#"{"id":1,"price":1,"price":2}"#, "`price` is given more than once"),
        (r#"{"id":1,"id":1,"price":1}"#, "`id` is given more than once"),
    ]);
}

#[test]
fn a_flattened_map_takes_every_key_and_shows_none() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Quota {
        total: u32,
        #[serde(flatten)]
        by_team: BTreeMap<String, u32>,
    }
    assert_eq!(
        findings::<Quota>(r#"{"total":"3","red":1,"blue":"2"}"#),
        ["slip total", "slip [*]"]
    );
    assert_errors::<Quota>(&[
        (r#"{"total":3,"red":"x"}"#, "`[*]` has the wrong type: expected an integer"),
        (r#"{"total":"x","red":1}"#, "`total` has the wrong type: expected an integer"),
    ]);
}

#[test]
fn a_type_that_denies_unknown_keys_has_its_way() {
    #[derive(Debug, Deserialize)]
    #[serde(tag = "kind", deny_unknown_fields)]
    enum Strict {
        Only {},
    }
    assert_eq!(kind::<Strict>(r#"{"kind":"Only","x":1}"#), Kind::UnknownKey);
}

#[derive(Debug, Deserialize, PartialEq)]
#[serde(tag = "t")]
enum Tagged<T> {
    A { v: T },
}

#[test]
fn a_float_past_its_range_is_not_infinity() {
    assert_eq!(kind::<f32>("1e39"), Kind::InvalidValue);
    assert_eq!(kind::<Vec<f32>>("[-1e39]"), Kind::InvalidValue);
    let vast = r#"{"t":"A","v":1e39}"#;
    assert_eq!(kind::<Tagged<f32>>(vast), Kind::InvalidValue);
    assert_eq!(read(vast), (Tagged::A { v: 1e39_f64 }, vec![]));
    assert_eq!(read("3.4028235e38"), (f32::MAX, vec![]));
}

#[test]
fn a_field_beside_its_alias_is_named_once() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Aliased {
        #[serde(alias = "size")]
        gb: u32,
    }
    assert_errors::<Tagged<Aliased>>(&[
        (r#"{"t":"A","v":{"gb":1,"size":2}}"#, "`v.gb` is given more than once"),
        (r#"{"t":"A","v":{"size":1,"gb":2}}"#, "`v.gb` is given more than once"),
    ]);
}

#[test]
fn a_second_variant_of_a_flattened_enum_is_flagged() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Step {
        Grow { gb: u32 },
        Stop,
        Wait(u32),
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Flat {
        #[serde(flatten)]
        step: Step,
    }
    assert_eq!(findings::<Flat>(r#"{"Grow":{"gb":1},"Stop":null}"#), ["unknown_key Stop"]);
    assert_eq!(findings::<Flat>(r#"{"Stop":null,"Wait":1}"#), ["unknown_key Wait"]);
    assert_eq!(findings::<Flat>(r#"{"Wait":1}"#), NONE);
}

#[test]
fn plain_tagged_calls_hide_no_key() {
    #[derive(Debug, Deserialize, PartialEq)]
    enum Step {
        Up(u8),
        Down(u8),
    }
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(tag = "tool")]
    enum Tool {
        Set {
            #[serde(alias = "size")]
            gb: u32,
            zone: Option<String>,
            #[serde(skip)]
            owner: u8,
        },
        Go {
            #[serde(flatten)]
            step: Step,
        },
        Maybe {
            #[serde(flatten)]
            disk: Option<Disk>,
        },
        Stop,
    }
    #[derive(Debug, Deserialize, PartialEq)]
    enum Wrapped {
        Call(Tool),
    }

    for (members, unknown) in [
        (r#""tool":"Set","gb":1,"zone":null"#, None),
        (r#""size":1,"zone":"b","tool":"Set""#, None),
        (r#""tool":"Set","gb":1,"zoen":"b""#, Some("zoen")),
        (r#""tool":"Set","gb":1,"owner":2"#, Some("owner")),
        (r#""tool":"Go","Down":1"#, None),
        (r#""tool":"Go","Down":1,"Up":1"#, Some("Up")),
        (r#""tool":"Maybe","gb":1"#, None),
        (r#""tool":"Maybe","gb":-1"#, Some("gb")),
        (r#""tool":"Stop""#, None),
        (r#""tool":"Stop","now":true"#, Some("now")),
    ] {
        let call = format!("{{{members}}}");
        let at = |prefix| Vec::from_iter(unknown.map(|key| format!("unknown_key {prefix}{key}")));
        assert_eq!(findings::<Tool>(&call), at(""));
        assert_eq!(findings::<Option<Box<Tool>>>(&call), at(""));
        assert_eq!(findings::<Vec<Tool>>(&format!(r#"[{call},{{"tool":"Stop"}}]"#)), at("[0]."));
        assert_eq!(
            findings::<(Wrapped, Value)>(&format!(r#"[{{"Call":{call}}},1]"#)),
            at("[0].Call.")
        );
    }
}

#[test]
fn a_field_that_swallows_its_errors_still_has_its_slip_mended() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Lenient {
        #[serde(deserialize_with = "or_default")]
        gb: u32,
    }
    fn or_default<'de, D: serde::Deserializer<'de>>(input: D) -> Result<u32, D::Error> {
        Ok(u32::deserialize(input).unwrap_or_default())
    }

    /// Asks for any value, as a type that takes a string or a struct does.
    #[derive(Debug, PartialEq)]
    struct Either<T>(T);
    impl<'de, T: Deserialize<'de>> Deserialize<'de> for Either<T> {
        fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
            input.deserialize_any(Fields(std::marker::PhantomData)).map(Self)
        }
    }
    struct Fields<T>(std::marker::PhantomData<T>);
    impl<'de, T: Deserialize<'de>> serde::de::Visitor<'de> for Fields<T> {
        type Value = T;
        fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            f.write_str("a map")
        }
        fn visit_map<A: serde::de::MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
            T::deserialize(serde::de::value::MapAccessDeserializer::new(map))
        }
    }
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(tag = "tool")]
    enum Tool {
        Grow(Lenient),
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Zoned {
        zone: Option<String>,
    }

    assert_eq!(read::<Tool>(r#"{"tool":"Grow","gb":"20"}"#).0, Tool::Grow(Lenient { gb: 20 }));
    assert_eq!(read::<Either<Lenient>>(r#"{"gb":"20"}"#).0, Either(Lenient { gb: 20 }));
    assert_eq!(findings::<Either<Zoned>>(r#"{"zoen":"b"}"#), ["unknown_key zoen"]);
}

#[test]
fn a_long_tuple_is_not_taken_for_a_list() {
    #[derive(Debug, Default, Deserialize, PartialEq)]
    #[serde(default)]
    struct Row(String, u8, u8, u8, u8);
    let row = Row("a".into(), 1, 2, 3, 4);
    assert_eq!(read(r#"{"t":"A","v":["a",1,2,3,4]}"#), (Tagged::A { v: row }, vec![]));

    #[derive(Debug, Deserialize, PartialEq)]
    struct Port {
        mac: [u8; 6],
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Host {
        #[serde(flatten)]
        port: Option<Port>,
    }
    assert_eq!(findings::<Host>(r#"{"mac":[1,2,3,4,5,6]}"#), NONE);
}

#[test]
fn types_that_parse_their_own_text_keep_their_paths_and_slips() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Owner(uuid::Uuid);
    #[derive(Debug, Deserialize, PartialEq)]
    struct Lease {
        owner: Option<Owner>,
        page: Option<url::Url>,
        #[serde(default)]
        hosts: Vec<Ipv4Addr>,
    }
    let tagged = |lease| format!(r#"{{"t":"A","v":{lease}}}"#);
    let clean = r#"{"owner":"67e55044-10b1-426f-9247-bb680e5fe0c8","page":"https://example.com"}"#;
    assert_eq!(findings::<Tagged<Lease>>(&tagged(clean)), NONE);
    assert_eq!(
        findings::<Tagged<Lease>>(&tagged(r#"{"hosts":"10.0.0.1","owner":"","page":"null"}"#)),
        ["slip v.hosts", "slip v.owner", "slip v.page"]
    );
    let message = "`v.owner` has a value that its type does not allow";
    assert_errors::<Tagged<Lease>>(&[(&tagged(r#"{"owner":"me","page":"here"}"#), message)]);
}

#[test]
fn a_parse_inside_a_deserialize_impl_leaves_the_outer_one_alone() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Encoded {
        #[serde(deserialize_with = "parsed")]
        call: Action,
    }
    fn parsed<'de, D: serde::Deserializer<'de>>(input: D) -> Result<Action, D::Error> {
        let parsed = plumb::parse(&String::deserialize(input)?);
        parsed.map(|parsed| parsed.value).map_err(serde::de::Error::custom)
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Outer {
        #[serde(flatten)]
        encoded: Option<Encoded>,
    }
    let text = json!({"call": r#"{"action":"resize","gb":"3"}"#}).to_string();
    let encoded = Some(Encoded { call: Action::Resize { gb: 3, zone: None } });
    assert_eq!(read(&text), (Outer { encoded }, vec![]));
}
