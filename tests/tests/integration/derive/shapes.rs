use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap, VecDeque};

use plumb::{Fault, Plumb, Request, Rules};

use crate::outcome::{CLEAN, lines};

#[derive(Plumb, Clone)]
struct Replica {
    #[plumb(one_of = ["standard", "premium"])]
    tier: String,
}

fn replica(tier: &str) -> Replica {
    Replica { tier: tier.into() }
}

#[test]
fn stacked_containers_are_reached() {
    #[derive(Plumb)]
    struct Cluster {
        #[plumb(nested)]
        replicas: Option<Vec<Replica>>,
    }

    let run = |replicas| lines(&Cluster { replicas }.plumb("", &()));
    assert_eq!(
        run(Some(vec![replica("standard"), replica("gold")])),
        ["block one_of.tier replicas[1].tier"]
    );
    assert_eq!(run(Some(vec![replica("standard"), replica("premium")])), CLEAN);
    assert_eq!(run(Some(Vec::new())), CLEAN);
    assert_eq!(run(None), CLEAN);
}

#[test]
fn containers_are_known_by_trait_and_not_by_spelling() {
    type Maybe<T> = Option<T>;
    type Stack = Box<[VecDeque<Option<Box<[u8; 2]>>>]>;

    #[derive(Plumb)]
    struct Spec {
        #[plumb(required, bounded(max = 1))]
        alias: Maybe<u32>,
        #[plumb(clamp(max = 1))]
        stack: Stack,
    }

    let stack = Box::new([VecDeque::from([None, Some(Box::new([1, 7]))])]);
    assert_eq!(
        lines(&Spec { alias: Some(2), stack }.plumb("", &())),
        ["correct clamp.stack stack[0][1][1] 7->1", "block bounded.alias alias"]
    );
    assert_eq!(
        lines(&Spec { alias: None, stack: Box::new([]) }.plumb("", &())),
        ["block required.alias alias"]
    );
}

#[test]
fn findings_from_a_map_come_in_key_order() {
    #[derive(Plumb)]
    struct Quotas {
        #[plumb(bounded(max = 1))]
        by_id: HashMap<u32, u32>,
        #[plumb(nested)]
        by_name: BTreeMap<String, Replica>,
    }

    let by_id = [30, 4, 100, 2].map(|id| (id, 9)).into();
    let by_name = [("b\n".to_owned(), replica("x")), ("a".to_owned(), replica("x"))].into();
    let report = Quotas { by_id, by_name }.plumb("", &());
    let paths: Vec<_> = report.findings().map(|finding| finding.path().to_string()).collect();
    assert_eq!(
        paths,
        [
            "by_id[2]",
            "by_id[4]",
            "by_id[30]",
            "by_id[100]",
            "by_name[a].tier",
            r"by_name[b\n].tier"
        ]
    );
}

#[test]
fn a_list_and_its_item_can_both_fail() {
    #[derive(Plumb)]
    struct Cluster {
        #[plumb(check = is_a_pair, nested)]
        replicas: Vec<Replica>,
    }

    fn is_a_pair(replicas: &[Replica], _: &Request, _: &()) -> Option<Fault> {
        (replicas.len() != 2).then(|| Fault::block("must be a pair"))
    }

    assert_eq!(
        lines(&Cluster { replicas: vec![replica("gold")] }.plumb("", &())),
        ["block check.replicas replicas", "block one_of.tier replicas[0].tier"]
    );
}

#[test]
fn a_list_of_outputs_is_an_output() {
    let report = vec![replica("premium"), replica("gold")].plumb("", &());
    assert_eq!(lines(&report), ["block one_of.tier [1].tier"]);
}

#[test]
fn generics_and_lifetimes_derive() {
    #[derive(Plumb)]
    struct Page<'a, Item, Count, Extra = (), const N: usize = 1>
    where
        Extra: Copy,
    {
        #[plumb(nested)]
        items: [Item; N],
        #[plumb(bounded(max = 1))]
        total: Option<Count>,
        #[plumb(one_of = ["asc"], verbatim)]
        order: &'a str,
        #[plumb(one_of = ["id"])]
        key: Cow<'a, str>,
        extra: Extra,
    }

    let order = String::from("desc");
    let mut page = Page {
        items: [replica("x")],
        total: Some(1.5),
        order: &order,
        key: "id".into(),
        extra: (),
    };
    assert_eq!(
        lines(&page.plumb("sort desc", &())),
        [
            "block one_of.tier items[0].tier",
            "block bounded.total total",
            "block one_of.order order"
        ]
    );
}

#[derive(Plumb)]
struct Tree<T> {
    label: T,
    #[plumb(bounded(max = 1))]
    weight: u32,
    #[plumb(nested)]
    children: Vec<Tree<T>>,
    #[plumb(nested)]
    next: Option<Box<Self>>,
}

fn leaf(weight: u32) -> Tree<()> {
    Tree { label: (), weight, children: Vec::new(), next: None }
}

#[test]
fn recursive_types_derive() {
    let mut tree =
        Tree { children: vec![Tree { next: Some(Box::new(leaf(9))), ..leaf(0) }], ..leaf(0) };
    assert_eq!(lines(&tree.plumb("", &())), ["block bounded.weight children[0].next.weight"]);
    assert_eq!(Rules::<Tree<()>>::derived().names(), ["bounded.weight"]);
}

#[test]
fn a_value_too_deep_for_the_stack_is_blocked() {
    let chain =
        |depth| (0..depth).fold(leaf(0), |next, _| Tree { next: Some(Box::new(next)), ..leaf(0) });
    assert!(chain(255).plumb("", &()).is_clean());
    assert!(chain(256).plumb("", &()).is_blocked());
    let mut wide = Tree { children: (0..1000).map(|_| chain(1)).collect(), ..leaf(0) };
    assert!(wide.plumb("", &()).is_clean(), "siblings add no depth");

    let mut deep = chain(100_000);
    let report = deep.plumb("", &());
    // The type's own drop would recurse.
    while let Some(next) = deep.next.take() {
        deep = *next;
    }
    assert_eq!(report.blocks().count(), 2, "one for each nested field of the last level");
    assert!(report.findings().all(|finding| finding.message().contains("too deeply")));
}

#[test]
fn nested_hands_on_a_part_of_the_context_and_skip_runs_nothing() {
    struct Limits {
        max_gb: u32,
    }

    struct Platform<'a> {
        limits: &'a Limits,
    }

    #[derive(Plumb)]
    #[plumb(context = Limits)]
    struct Disk {
        #[plumb(bounded(max = "max_gb"))]
        gb: u32,
    }

    #[derive(Plumb)]
    #[plumb(context = Platform<'_>)]
    struct Server {
        #[plumb(nested = "limits")]
        disk: Disk,
        #[plumb(skip)]
        old_disk: Disk,
        #[plumb(nested)]
        replica: Replica,
        #[plumb(bounded(max = "limits.max_gb"))]
        swap_gb: u8,
    }

    let (disk, old_disk) = (Disk { gb: 9 }, Disk { gb: 9 });
    let mut server = Server { disk, old_disk, replica: replica("x"), swap_gb: 9 };
    assert_eq!(
        lines(&server.plumb("", &Platform { limits: &Limits { max_gb: 8 } })),
        [
            "block bounded.gb disk.gb",
            "block one_of.tier replica.tier",
            "block bounded.swap_gb swap_gb"
        ]
    );
}

#[test]
fn types_without_fields_derive() {
    #[derive(Plumb)]
    struct Ping;

    #[derive(Plumb)]
    enum Never {}

    assert!(Ping.plumb("", "any context").is_clean());
    assert!(None::<Never>.plumb("", &7).is_clean());
}

#[test]
fn failures_past_counting_end_in_one_block() {
    #[derive(Plumb)]
    struct Deep {
        #[plumb(bounded(max = 1), severity = "flag")]
        values: Vec<u8>,
        #[plumb(nested)]
        inner: Option<Box<Deep>>,
    }

    let bottom = Deep { values: vec![9; 100_000], inner: None };
    let mut deep =
        (0..127).fold(bottom, |inner, _| Deep { values: Vec::new(), inner: Some(Box::new(inner)) });
    let report = deep.plumb("", &());
    assert_eq!((report.flags().count(), report.blocks().count()), (512, 1));
}

#[test]
fn a_type_that_only_names_one_with_rules_needs_no_marker() {
    const SIZE: usize = 2;

    struct Buffer<const N: usize>;

    #[derive(Plumb)]
    struct Odd<'a, T> {
        marker: std::marker::PhantomData<(Replica, T)>,
        buffer: Buffer<SIZE>,
        callback: Option<&'a (dyn Fn(Replica) + Send)>,
        #[plumb(skip)]
        anything: T,
    }

    let (marker, anything) = (std::marker::PhantomData, replica("gold"));
    let mut odd = Odd { marker, buffer: Buffer, callback: None, anything };
    assert_eq!(lines(&odd.plumb("", &())), CLEAN);
}
