//! An output with every kind of rule, and generators for all that it is checked against.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::net::IpAddr;
use std::num::NonZeroU8;
use std::path::PathBuf;
use std::time::Duration;

use indexmap::IndexMap;
use plumb::{Editor, Fault, Gazetteer, Newtype, Plumb, Quantity, Report, Request};
use proptest::collection::{btree_map, hash_map, hash_set, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde::Serialize;
use url::Url;
use uuid::Uuid;

/// In the output's free text and keys.
pub const MARKER: &str = "marker";
/// In all that is sensitive.
pub const SECRET: &str = "marker-secret";

#[derive(Debug)]
pub struct Shop {
    pub places: Gazetteer<String>,
    pub zones: Gazetteer<String>,
    pub sizes: Quantity,
    pub tiers: Vec<String>,
    pub max_gb: u32,
}

#[derive(Plumb, Serialize, Clone, Debug)]
#[plumb(context = Shop, check = quotes_everything)]
#[serde(rename_all = "camelCase")]
pub struct Order {
    #[plumb(fidelity = "places", on_missing = "correct", drift = "places")]
    pub region: Option<String>,
    #[plumb(one_of = "tiers")]
    pub tier: Option<String>,
    #[plumb(clamp(min = 1, max = "max_gb"), fidelity = "sizes")]
    pub storage_gb: u32,
    #[plumb(bounded(min = 0, max = 1))]
    pub ratio: f64,
    #[plumb(repair = trim, check = panics_when_shouted_at, verbatim, severity = "flag")]
    pub note: String,
    #[plumb(nested)]
    pub replicas: Vec<Replica>,
    #[plumb(clamp(max = 5))]
    pub quotas: HashMap<String, u8>,
    #[plumb(sensitive, nested)]
    pub vault: BTreeMap<String, Token>,
    #[plumb(nested)]
    pub call: Call,
}

/// The types that a tool's arguments have.
#[derive(Plumb, Serialize, Clone, Debug)]
pub struct Call {
    #[plumb(length(min = 7, max = 8), pattern = "^[a-z]+$", required)]
    pub voucher: Option<String>,
    #[plumb(one_of = ["10.0.0.1", "0::1"])]
    pub host: IpAddr,
    #[plumb(verbatim, severity = "flag")]
    pub id: Uuid,
    #[plumb(verbatim, severity = "flag", pattern = "^https:")]
    pub site: Url,
    #[plumb(verbatim, severity = "flag", sensitive)]
    pub key_file: PathBuf,
    #[plumb(bounded(max = 60))]
    pub timeout: Duration,
    #[plumb(clamp(min = 2, max = 6))]
    pub seats: (Even, NonZeroU8),
    #[plumb(clamp(max = 8), length(max = 2))]
    pub ports: HashSet<u8>,
    #[plumb(clamp(max = 5))]
    pub weights: IndexMap<String, u8>,
}

#[derive(Serialize, Clone, Debug)]
pub struct Even(u8);

impl Newtype for Even {
    type Inner = u8;

    fn inner(&self) -> Cow<'_, u8> {
        Cow::Borrowed(&self.0)
    }

    fn from_inner(number: u8) -> Option<Self> {
        number.is_multiple_of(2).then_some(Self(number))
    }
}

impl Call {
    /// Whether it passes its blocking rules, worked out without Plumb.
    pub fn is_allowed(&self) -> bool {
        let is_voucher = |text: &String| {
            (7..=8).contains(&text.len()) && text.bytes().all(|byte| byte.is_ascii_lowercase())
        };
        self.voucher.as_ref().is_some_and(is_voucher)
            && (self.host.is_loopback() || self.host == IpAddr::from([10, 0, 0, 1]))
            && self.site.scheme() == "https"
            && self.timeout <= Duration::from_secs(60)
            && [self.seats.0.0, self.seats.1.get()].iter().all(|seats| (2..=6).contains(seats))
            && self.ports.len() <= 2
            && self.ports.iter().all(|&port| port <= 8)
            && self.weights.values().all(|&weight| weight <= 5)
    }
}

#[derive(Plumb, Serialize, Clone, Debug)]
#[plumb(context = Shop)]
pub struct Replica {
    #[plumb(fidelity = "zones", introduced_by = ["from"])]
    pub source: String,
    #[plumb(fidelity = "zones", introduced_by = ["to"])]
    pub target: String,
    #[plumb(bounded(max = 9))]
    pub nodes: u8,
}

#[derive(Plumb, Serialize, Clone, Debug)]
pub struct Token(#[plumb(repair = trim, verbatim, severity = "flag")] String);

fn trim<C>(text: &mut Editor<String>, _: &Request, _: &C) {
    text.set(text.trim().to_owned());
}

fn panics_when_shouted_at(note: &str, _: &Request, _: &Shop) -> Option<Fault> {
    if note.contains('!') {
        // This unwinds without the panic hook's noise.
        std::panic::resume_unwind(Box::new(note.to_owned()));
    }
    note.contains('?').then(|| Fault::flag(format!("asks\n{note}")))
}

fn quotes_everything(order: &Order, _: &Request, _: &Shop) -> Option<Fault> {
    (order.ratio == 0.5).then(|| Fault::flag(format!("{order:?}")))
}

#[derive(Debug)]
pub struct World {
    pub shop: Shop,
    pub latest: String,
    pub earlier: Vec<String>,
    pub order: Order,
}

impl World {
    pub fn request(&self) -> Request<'_> {
        Request::new(&self.latest).earlier(&self.earlier)
    }

    pub fn run(&self) -> (Order, Report) {
        let mut order = self.order.clone();
        let report = order.plumb(self.request(), &self.shop);
        (order, report)
    }
}

const TERMS: [&str; 9] =
    ["Oslo", "São Paulo", "İzmir", "東京", "Омск", "new york", "york", "c++", "us-east-1"];

fn vocabulary() -> impl Strategy<Value = Gazetteer<String>> {
    (subsequence(&TERMS[..], 1..=TERMS.len()), 2..9_usize).prop_map(|(terms, codes)| {
        let terms = terms.into_iter().enumerate();
        let terms = terms.map(|(index, term)| (term, format!("code-{}", index % codes)));
        Gazetteer::builder().terms(terms).build().unwrap()
    })
}

fn turn() -> impl Strategy<Value = String> {
    let glue =
        ["in", "from", "to", "not", "or", "and", "a database", ",", ".", "\r\n", "\u{feff}", "İ"];
    let piece = prop_oneof![
        3 => select(&TERMS[..]).prop_map(|term| term.to_uppercase()),
        2 => select(&TERMS[..]).prop_map(|term| format!("in {term}")),
        4 => select(glue.to_vec()).prop_map(String::from),
        2 => (0..40_u32, select(&["GB", " GB", " TB", ".5 TB", ""][..])).prop_map(|(n, unit)| format!("{n}{unit}")),
        1 => ".{0,4}",
    ];
    vec(piece, 0..7).prop_map(|pieces| pieces.join(" "))
}

fn code() -> impl Strategy<Value = String> {
    prop_oneof!["code-[0-3]", "marker.{0,2}"]
}

/// Mostly the first of the values, so that some outputs have no Block at all.
fn mostly<T: Clone + std::fmt::Debug + 'static>(values: &[T]) -> impl Strategy<Value = T> + use<T> {
    prop_oneof![8 => Just(values[0].clone()), 1 => select(values.to_vec())]
}

fn call() -> impl Strategy<Value = Call> {
    let fields = (
        mostly(&[Some("markers"), Some("marker"), Some("marker-x"), Some(" "), None]),
        mostly(&["::1", "10.0.0.1", "10.0.0.2"]),
        mostly(&["https://marker.example", "ftp://marker.example"]),
        mostly(&[60_000, 60_001]),
        (any::<u128>(), 0..5_u8, any::<NonZeroU8>()),
        prop_oneof![4 => hash_set(0..9_u8, 0..3), 1 => hash_set(0..12_u8, 0..4)],
        vec(("marker[a-c]", 0..9_u8), 0..3),
    );
    fields.prop_map(|(voucher, host, site, millis, (id, pairs, seats), ports, weights)| Call {
        voucher: voucher.map(String::from),
        host: host.parse().unwrap(),
        id: Uuid::from_u128(id),
        site: site.parse().unwrap(),
        key_file: format!("/{SECRET}").into(),
        timeout: Duration::from_millis(millis),
        seats: (Even(2 * pairs), seats),
        ports,
        weights: weights.into_iter().collect(),
    })
}

fn order() -> impl Strategy<Value = Order> {
    let replica = (code(), code(), 0..11_u8);
    let replica = replica.prop_map(|(source, target, nodes)| Replica { source, target, nodes });
    let fields = (
        proptest::option::of(code()),
        proptest::option::weighted(0.5, select(&["caf\u{e9}", "cafe\u{301}", MARKER][..])),
        prop_oneof![0..40_u32, any::<u32>()],
        prop_oneof![6 => select(&[0.0, 0.5, 1.0][..]), 1 => any::<f64>(), 1 => Just(f64::NAN)],
        " ?marker[a-c?!\n]{0,2}",
        vec(replica, 0..3),
        hash_map("marker[a-c]", 0..9_u8, 0..3),
        btree_map("marker-secret[a-c]", " ?marker-secret".prop_map(Token), 0..3),
        call(),
    );
    fields.prop_map(|(region, tier, storage_gb, ratio, note, replicas, quotas, vault, call)| {
        let tier = tier.map(String::from);
        Order { region, tier, storage_gb, ratio, note, replicas, quotas, vault, call }
    })
}

pub fn world() -> impl Strategy<Value = World> {
    let shop = (vocabulary(), vocabulary(), prop_oneof![0..30_u32, Just(1024), Just(u32::MAX)]);
    let shop = shop.prop_map(|(places, zones, max_gb)| {
        let sizes = Quantity::builder().unit(1, ["GB"]).unit_either([1000, 1024], ["TB"]);
        Shop {
            places,
            zones,
            sizes: sizes.build().unwrap(),
            tiers: vec!["caf\u{e9}".into()],
            max_gb,
        }
    });
    (shop, turn(), vec(turn(), 0..3), order()).prop_map(|(shop, latest, earlier, order)| World {
        shop,
        latest,
        earlier,
        order,
    })
}
