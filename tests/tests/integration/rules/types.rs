//! The rules on the types that real structs have.

use std::borrow::Cow;
use std::net::{IpAddr, Ipv4Addr};
use std::num::{NonZeroU8, NonZeroU16};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use plumb::{Gazetteer, Newtype, Plumb, Quantity, Rule, Rules, field};
use serde::Deserialize;
use url::Url;
use uuid::Uuid;

use crate::outcome::{CLEAN, lines};

const ID: &str = "6f9619ff-8b86-4d01-b42d-00cf4fc964ff";

/// Asserts in which requests a value of the type is written.
macro_rules! assert_verbatim {
    ($ty:ty, $value:expr, pass [$($pass:expr),*], fail [$($fail:expr),*]) => {{
        #[derive(Plumb)]
        struct Value(#[plumb(verbatim)] $ty);

        let mut value = Value($value.parse().unwrap());
        $(assert!(value.plumb(&$pass, &()).is_clean(), "{}", $pass);)*
        $(assert!(value.plumb(&$fail, &()).is_blocked(), "{}", $fail);)*
    }};
}

#[test]
fn a_parsed_value_is_written_in_any_spelling_that_parses_to_it() {
    assert_verbatim!(
        Uuid,
        ID,
        pass [format!("cancel {ID}."), ID.to_uppercase(), format!("({})", ID.replace('-', ""))],
        fail [format!("{ID}0"), ID.replace("6f", "7f")]
    );
    assert_verbatim!(
        Url,
        "https://shop.example",
        pass ["open https://shop.example, please", "see <HTTPS://Shop.Example:443/>"],
        fail ["https://shop.example/cart", "https://shop.example.net", "http://shop.example"]
    );
    assert_verbatim!(
        IpAddr,
        "2001:db8::1",
        pass ["ban 2001:0DB8:0:0:0:0:0:1 now", "[2001:db8::1]:22"],
        fail ["2001:db8::1:5", "2001:db8::12", "2001:db8::1/64"]
    );
    assert_verbatim!(IpAddr, "::1", pass["only ::1."], fail["fe80::1"]);
    assert_verbatim!(IpAddr, "10.0.0.1", pass["ssh 10.0.0.1:22"], fail["10.0.0.12"]);
    assert_verbatim!(PathBuf, "/srv/a", pass ["wipe /srv/a."], fail ["/srv/a/b", "/SRV/A"]);
    assert_verbatim!(PathBuf, "LOGS", pass["wipe LOGS"], fail["wipe logs"]);
    assert_verbatim!(PathBuf, "2024", pass ["wipe 2024"], fail ["wipe 2024/old", "wipe 2,024"]);
    assert_verbatim!(NonZeroU8, "12", pass["twelve seats"], fail["120 seats"]);
}

#[test]
fn one_of_takes_a_parsed_value_as_text_or_as_itself() {
    #[derive(Plumb)]
    struct Call {
        #[plumb(one_of = ["6F9619FF8B864D01B42D00CF4FC964FF"])]
        tenant: Uuid,
        #[plumb(one_of = ["https://shop.example"])]
        origin: Url,
        #[plumb(one_of = [IpAddr::V4(Ipv4Addr::LOCALHOST)], one_of = ["127.0.0.1"], name = "text")]
        host: IpAddr,
        #[plumb(one_of = ["/srv"])]
        root: PathBuf,
        #[plumb(one_of = [80, 443])]
        port: NonZeroU16,
        #[plumb(one_of = ["get"])]
        verb: Arc<str>,
    }

    let call = |[tenant, origin, host, root, port, verb]: [&str; 6]| Call {
        tenant: tenant.parse().unwrap(),
        origin: origin.parse().unwrap(),
        host: host.parse().unwrap(),
        root: root.into(),
        port: port.parse().unwrap(),
        verb: verb.into(),
    };
    let mut right = call([ID, "https://shop.example/", "127.0.0.1", "/srv", "443", "get"]);
    assert_eq!(lines(&right.plumb("", &())), CLEAN);
    let nil = Uuid::nil().to_string();
    let mut wrong = call([&nil, "https://shop.example/a", "::1", "/srv/a", "22", "put"]);
    assert_eq!(wrong.plumb("", &()).blocks().count(), 7);
}

#[derive(Clone, Debug, PartialEq)]
struct Sku(String);

impl Newtype for Sku {
    type Inner = String;

    fn inner(&self) -> Cow<'_, String> {
        Cow::Borrowed(&self.0)
    }

    fn from_inner(sku: String) -> Option<Self> {
        sku.starts_with("SKU-").then_some(Self(sku))
    }
}

#[derive(Clone, Copy)]
struct Seats(u32);

impl Newtype for Seats {
    type Inner = u32;

    fn inner(&self) -> Cow<'_, u32> {
        Cow::Owned(self.0)
    }

    fn from_inner(seats: u32) -> Option<Self> {
        Some(Self(seats))
    }
}

/// What `fidelity` makes of a field of the type, where the request is the one term of `code`.
macro_rules! repaired {
    ($ty:ty, $was:expr, $code:expr => $code_ty:ty) => {{
        struct Terms {
            terms: Gazetteer<$code_ty>,
        }

        #[derive(Plumb)]
        #[plumb(context = Terms)]
        struct Value(#[plumb(fidelity = "terms")] $ty);

        let terms = Gazetteer::builder().terms([("falcon", $code)]).build().unwrap();
        let terms = Terms { terms };
        let mut value = Value($was);
        let found = lines(&value.plumb("Falcon", &terms)).join("; ");
        assert_eq!(value.plumb("Falcon", &terms).corrections().count(), 0);
        found
    }};
}

#[test]
fn fidelity_writes_codes_into_parsed_types_and_newtypes() {
    let repair = |was: &str, now: &str| format!("correct fidelity.0 {was}->{now}");
    assert_eq!(
        repaired!(Uuid, Uuid::nil(), ID => &'static str),
        repair(&Uuid::nil().to_string(), ID)
    );
    assert_eq!(repaired!(IpAddr, "::1".parse().unwrap(), "0::0:1" => &'static str), "");
    assert_eq!(
        repaired!(IpAddr, "::1".parse().unwrap(), "nine" => &'static str),
        "block fidelity.0"
    );
    assert_eq!(
        repaired!(Url, "a:b".parse().unwrap(), "https://x.example".to_owned() => String),
        repair("a:b", "https://x.example/")
    );
    assert_eq!(repaired!(PathBuf, "/a".into(), "/b" => &'static str), repair("/a", "/b"));
    assert_eq!(repaired!(Arc<str>, "x".into(), "y" => &'static str), repair("x", "y"));
    assert_eq!(repaired!(NonZeroU8, NonZeroU8::MIN, 7 => u32), repair("1", "7"));
    assert_eq!(
        repaired!(Sku, Sku("SKU-1".into()), "SKU-2" => &'static str),
        repair("SKU-1", "SKU-2")
    );
    let refused = repaired!(Sku, Sku("SKU-1".into()), "other" => &'static str);
    assert!(refused.starts_with("block fidelity.0") && !refused.contains("correct"), "{refused}");
}

#[test]
fn a_newtype_takes_the_rules_of_its_inner_value() {
    struct Plan {
        most: Seats,
        seats: Quantity,
    }

    #[derive(Plumb)]
    #[plumb(context = Plan)]
    struct Order {
        #[plumb(verbatim, one_of = ["SKU-1"], pattern = "^SKU", length(max = 5), required)]
        sku: Option<Sku>,
        #[plumb(fidelity = "seats", clamp(max = "most"))]
        seats: Seats,
        #[plumb(bounded(min = 2), verbatim)]
        rooms: Vec<Seats>,
    }

    let seats = Quantity::builder().unit(1, ["seat"]).build().unwrap();
    let plan = Plan { most: Seats(8), seats };
    let mut order =
        Order { sku: Some(Sku("SKU-1".into())), seats: Seats(8), rooms: vec![Seats(2)] };
    assert_eq!(lines(&order.plumb("SKU-1, room 2", &plan)), CLEAN);

    let mut order = Order { sku: Some(Sku(" ".repeat(6))), seats: Seats(9), rooms: vec![Seats(1)] };
    let report = order.plumb("SKU-1, room 2", &plan);
    assert_eq!((report.corrections().count(), report.blocks().count(), order.seats.0), (1, 7, 8));
}

#[test]
fn a_duration_is_bounded_in_seconds_or_by_durations() {
    #[derive(Plumb)]
    struct Job {
        #[plumb(bounded(min = 0.5, max = Duration::from_secs(60)))]
        timeout: Duration,
        #[plumb(clamp(max = 1.5))]
        delay: Option<Duration>,
    }

    let run = |timeout, delay| lines(&Job { timeout, delay }.plumb("", &()));
    assert_eq!(run(Duration::from_millis(500), None), CLEAN);
    assert_eq!(run(Duration::new(60, 1), None), ["block bounded.timeout timeout"]);
    assert_eq!(
        run(Duration::MAX, Some(Duration::from_secs(2))),
        ["correct clamp.delay delay 2->1.5", "block bounded.timeout timeout"]
    );

    let rule = Rule::bounded(field!(Job, timeout), |_: &()| ..=Duration::from_secs(1));
    let mut job = Job { timeout: Duration::from_secs(2), delay: None };
    assert!(Rules::new().with(rule).plumb(&mut job, "", &()).is_blocked());
}

#[test]
fn an_enum_is_read_as_serde_reads_it() {
    #[derive(Plumb, Deserialize, Debug, PartialEq)]
    #[serde(rename_all = "lowercase")]
    enum Tier {
        Basic,
        #[serde(alias = "gold")]
        Premium,
        #[serde(skip)]
        Staff,
    }

    #[derive(Plumb)]
    struct Order(#[plumb(one_of = ["gold"], verbatim)] Tier);

    assert_eq!(repaired!(Tier, Tier::Premium, "gold" => &'static str), "");
    assert_eq!(
        repaired!(Tier, Tier::Basic, "gold" => &'static str),
        "correct fidelity.0 basic->premium"
    );
    assert_eq!(repaired!(Tier, Tier::Basic, "staff" => &'static str), "block fidelity.0");
    assert_eq!(lines(&Order(Tier::Premium).plumb("the gold plan", &())), CLEAN);
    assert_eq!(Order(Tier::Staff).plumb("the gold plan", &()).blocks().count(), 2);
}

#[test]
fn a_value_that_the_user_wrote_is_not_overwritten_whatever_its_type() {
    struct Sites {
        sites: Gazetteer<&'static str>,
    }

    #[derive(Plumb)]
    #[plumb(context = Sites)]
    struct Visit(#[plumb(fidelity = "sites", correct_when = "named")] Url);

    #[derive(Plumb)]
    #[plumb(context = Sites)]
    struct Name(#[plumb(fidelity = "sites", correct_when = "named")] String);

    let sites = Gazetteer::builder().terms([("shop", "https://a.example")]).build().unwrap();
    let sites = Sites { sites };
    let mut visit = Visit("https://b.example".parse().unwrap());
    assert_eq!(
        lines(&visit.plumb("the shop is at https://b.example", &sites)),
        ["flag fidelity.0"]
    );
    let report = Name("outlet".into()).plumb("open the shop for the market/outlet team", &sites);
    assert_eq!(lines(&report), ["flag fidelity.0"]);
}
