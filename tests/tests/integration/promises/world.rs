//! An output with every kind of rule, and generators for all that it is checked against.

use std::collections::{BTreeMap, HashMap};

use plumb::{Editor, Fault, Gazetteer, Plumb, Quantity, Report, Request};
use proptest::collection::{btree_map, hash_map, vec};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde::Serialize;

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
    );
    fields.prop_map(|(region, tier, storage_gb, ratio, note, replicas, quotas, vault)| {
        let tier = tier.map(String::from);
        Order { region, tier, storage_gb, ratio, note, replicas, quotas, vault }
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
