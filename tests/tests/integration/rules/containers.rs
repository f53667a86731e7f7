//! Sets, tuples, shared pointers and `IndexMap`.

use std::collections::{BTreeSet, HashSet};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use plumb::{Plumb, Rule, Rules};

use crate::outcome::{CLEAN, Cloud, cloud, lines};

#[derive(Plumb, Clone, Debug, PartialEq, Eq, Hash)]
struct Disk {
    #[plumb(bounded(min = 1), clamp(max = 8))]
    gb: u32,
}

#[test]
fn rules_on_values_reach_into_each() {
    #[derive(Plumb)]
    struct Spec {
        #[plumb(one_of = ["a"])]
        tags: HashSet<&'static str>,
        #[plumb(verbatim)]
        ids: BTreeSet<u32>,
        #[plumb(bounded(max = 1))]
        ordered: IndexSet<u8>,
        #[plumb(clamp(max = 1))]
        quotas: IndexMap<&'static str, (u8, Option<u8>)>,
        #[plumb(pattern = "^a")]
        shared: Arc<[String]>,
    }

    let mut spec = Spec {
        tags: ["a", "b"].into(),
        ids: [4, 5].into(),
        ordered: [9, 1].into(),
        quotas: [("z", (2, None)), ("a", (1, Some(3)))].into(),
        shared: ["a".into(), "b".into()].into(),
    };
    assert_eq!(
        lines(&spec.plumb("order 4", &())),
        [
            "correct clamp.quotas quotas[z][0] 2->1",
            "correct clamp.quotas quotas[a][1] 3->1",
            "block one_of.tags tags[*]",
            "block verbatim.ids ids[*]",
            "block bounded.ordered ordered[0]",
            "block pattern.shared shared[1]"
        ]
    );
    assert_eq!(Spec::FIELDS.quotas.key("a").get(&spec), Some(&(1, Some(1))));
}

#[test]
fn nested_rules_run_and_repair_in_a_tuple_a_result_and_an_index_map() {
    #[derive(Plumb)]
    struct Server {
        #[plumb(nested)]
        mounts: Vec<(String, Disk)>,
        #[plumb(nested)]
        made: Result<Disk, String>,
        #[plumb(nested)]
        named: IndexMap<String, Disk>,
    }

    let mut server = Server {
        mounts: vec![("/".into(), Disk { gb: 9 })],
        made: Ok(Disk { gb: 0 }),
        named: [("a".into(), Disk { gb: 9 })].into(),
    };
    assert_eq!(
        lines(&server.plumb("", &())),
        [
            "correct clamp.gb mounts[0][1].gb 9->8",
            "correct clamp.gb named[a].gb 9->8",
            "block bounded.gb made.Ok.gb"
        ]
    );
}

#[test]
fn what_is_shared_or_in_a_set_is_judged_and_a_repair_there_says_why_it_blocks() {
    #[derive(Plumb, Clone)]
    struct Server {
        #[plumb(nested)]
        shared: Arc<Disk>,
        #[plumb(nested)]
        local: Rc<Disk>,
        #[plumb(nested)]
        spares: HashSet<Disk>,
    }

    let server = |gb| {
        let disk = || Disk { gb };
        Server { shared: disk().into(), local: disk().into(), spares: [disk()].into() }
    };
    assert_eq!(lines(&server(8).plumb("", &())), CLEAN);
    assert_eq!(
        lines(&server(0).plumb("", &())),
        [
            "block bounded.gb shared.gb",
            "block bounded.gb local.gb",
            "block bounded.gb spares[*].gb"
        ]
    );

    let mut too_large = server(9);
    let report = too_large.plumb("", &());
    let explained = report.blocks().filter(|block| block.message().contains("cannot be written"));
    assert_eq!((explained.count(), report.corrections().count(), too_large.shared.gb), (3, 0, 9));
    assert_eq!(too_large.dry_run("", &()), report);
}

#[test]
fn a_repair_function_behind_a_shared_pointer_blocks_only_if_it_writes() {
    #[derive(Plumb)]
    struct Name(#[plumb(repair = |name, _, _| name.set(name.to_lowercase()))] String);

    let run = |name: &str| lines(&Arc::new(Name(name.into())).plumb("", &()));
    assert_eq!(run("logs"), CLEAN);
    assert_eq!(run("Logs"), ["block repair.0"]);
}

#[test]
fn findings_from_a_hash_set_come_in_one_order() {
    let report = || (0..40).map(|n| Disk { gb: n % 2 * n }).collect::<HashSet<_>>().plumb("", &());
    assert!((0..8).all(|_| report() == report()));
}

#[test]
fn two_elements_of_a_tuple_are_two_fields() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Site {
        #[plumb(fidelity = "regions")]
        region: String,
    }

    let site = |region: &str| Site { region: region.into() };
    let report = (site("ap-south-1"), site("us-east-1")).plumb("Mumbai", &cloud());
    assert_eq!(lines(&report), ["flag fidelity.region [1].region"]);
}

#[test]
fn a_listed_clamp_follows_the_repairs_of_its_field_whenever_they_were_added() {
    #[derive(Plumb)]
    struct Pair {
        a: u8,
        b: u8,
    }

    let rules = Rules::new()
        .with(Rule::clamp(Pair::FIELDS.a, |_: &()| ..=5))
        .with(Rule::clamp(Pair::FIELDS.b, |_| ..=5))
        .with(Rule::repair(Pair::FIELDS.a, |a, _, _| a.set(7)));
    assert_eq!(
        lines(&rules.plumb(&mut Pair { a: 1, b: 9 }, "", &())),
        ["correct repair.a a 1->7", "correct clamp.a a 7->5", "correct clamp.b b 9->5"]
    );
}
