use plumb::{Alarm, Editor, Fault, Gazetteer, Plumb, Request, Rule, Rules, Severity, field};

use crate::outcome::{Cloud, cloud, lines, regions};

struct Host {
    regions: Gazetteer<&'static str>,
    tiers: Vec<String>,
    ports: [u16; 1],
    max_gb: u32,
}

#[derive(Plumb, Clone, Debug, PartialEq)]
struct Disk {
    #[plumb(bounded(min = 1))]
    iops: u32,
}

#[derive(Plumb, Clone, Debug, PartialEq)]
#[plumb(context = Host, invariant(name = "named", holds = is_named))]
struct Spec {
    #[plumb(fidelity = "regions", introduced_by = ["to"], confirmed_by = place, on_ambiguous = "block", on_missing = "correct")]
    #[plumb(drift = "regions")]
    region: Option<String>,
    #[plumb(verbatim, severity = "flag", requires_citation(field = tier, sources = "tiers"))]
    place: String,
    #[plumb(one_of = "tiers", message = "is not sold", check = is_short)]
    tier: String,
    #[plumb(required, one_of = "ports")]
    port: Option<u16>,
    #[plumb(clamp(max = "max_gb"), repair = round_up, sensitive)]
    gb: u32,
    #[plumb(nested)]
    disks: Vec<Disk>,
}

fn is_named(spec: &Spec) -> bool {
    !spec.place.is_empty()
}

fn is_short(tier: &impl AsRef<str>, _: &Request, _: &Host) -> Option<Fault> {
    (tier.as_ref().len() > 3).then(|| Fault::flag("is long"))
}

fn round_up(gb: &mut Editor<u32>, _: &Request, _: &Host) {
    gb.set(gb.next_multiple_of(8));
}

fn listed() -> Rules<Spec, Host> {
    let (place, tier, port) = (field!(Spec, place), field!(Spec, tier), field!(Spec, port));
    let disk = Rules::new().with(Rule::bounded(field!(Disk, iops), |_: &()| 1..));
    Rules::new()
        .with(
            Rule::fidelity(field!(Spec, region), |host: &Host| &host.regions)
                .introduced_by(["to"])
                .confirmed_by(place)
                .on_ambiguous(Alarm::Block)
                .on_missing(Severity::Correct),
        )
        .with(Rule::drift(field!(Spec, region), |host: &Host| &host.regions).introduced_by(["to"]))
        .with(Rule::verbatim(place).severity(Alarm::Flag))
        .with(Rule::requires_citation_from(place, tier, |host: &Host| &host.tiers))
        .with(Rule::one_of(tier, |host: &Host| &host.tiers).message("is not sold"))
        .with(Rule::check(tier, is_short))
        .with(Rule::required(port))
        .with(Rule::one_of_values(port, |host: &Host| &host.ports))
        .with(Rule::clamp(field!(Spec, gb), |host: &Host| ..=host.max_gb))
        .with(Rule::repair(field!(Spec, gb), round_up))
        .sensitive(field!(Spec, gb))
        .with(Rule::nested(field!(Spec, disks), disk, |_| &()))
        .with(Rule::invariant("named", is_named))
}

#[test]
fn a_listed_rule_set_does_what_the_derived_one_does() {
    let host = Host { regions: regions(), tiers: vec!["std".into()], ports: [443], max_gb: 20 };
    let spec = |region: Option<&str>, place: &str, tier: &str, port, gb| Spec {
        region: region.map(String::from),
        place: place.into(),
        tier: tier.into(),
        port,
        gb,
        disks: vec![Disk { iops: gb % 2 }],
    };
    let outputs = [
        spec(Some("x"), "Mumbai", "std", Some(443), 9),
        spec(None, "Mumbai", "gold", Some(22), 19),
        spec(Some("x"), "", "std", None, 20),
    ];
    let (listed, mut fired) = (listed(), Vec::new());
    for request in ["move it to Mumbai", "to Mumbai or to Tokyo", "hello"] {
        for output in &outputs {
            let (mut by_derive, mut by_list) = (output.clone(), output.clone());
            let report = by_derive.plumb(request, &host);
            assert_eq!(listed.plumb(&mut by_list, request, &host), report);
            assert_eq!(by_list, by_derive);
            fired.extend(report.findings().map(|finding| finding.check().to_owned()));
        }
    }
    assert_eq!(listed.names(), Rules::<Spec, Host>::derived().names());
    assert!(listed.names().iter().all(|name| fired.contains(name)), "{fired:?}");
}

#[test]
fn a_tenants_rules_add_to_the_derived_ones() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Site {
        #[plumb(fidelity = "regions")]
        region: String,
    }

    let strict = Rule::fidelity(Site::FIELDS.region, |cloud: &Cloud| &cloud.regions);
    let rules = Rules::derived()
        .with(Rule::one_of(Site::FIELDS.region, |_| &["us-east-1"]).name("tenant.regions"))
        .with(strict.on_unresolved(Alarm::Block).name("tenant.strict"));
    let run =
        |request| lines(&rules.plumb(&mut Site { region: "us-east-1".into() }, request, &cloud()));
    assert_eq!(
        run("in Mumbai"),
        ["correct tenant.strict region us-east-1->ap-south-1", "block tenant.regions region"]
    );
    assert_eq!(run("anywhere"), ["block tenant.strict region"]);
}

#[test]
fn a_derived_clamp_follows_a_listed_repair_and_a_derived_secret_holds() {
    #[derive(Plumb)]
    struct Vault {
        #[plumb(clamp(max = 20), sensitive)]
        gb: u32,
    }

    let rules = Rules::derived().with(Rule::repair(field!(Vault, gb), |gb, _, _: &()| gb.set(24)));
    let mut vault = Vault { gb: 19 };
    assert_eq!(
        lines(&rules.plumb(&mut vault, "", &())),
        ["correct repair.gb gb", "correct clamp.gb gb"]
    );
    assert_eq!(vault.gb, 20);
}

#[test]
fn a_list_reads_by_an_enums_own_terms() {
    #[derive(Plumb, Clone, Copy)]
    enum Tier {
        #[plumb(terms = ["basic"])]
        Basic,
        #[plumb(terms = ["gold"])]
        Gold,
    }

    #[derive(Plumb)]
    struct Order {
        #[plumb(fidelity, drift)]
        tier: Tier,
    }

    let tier = Order::FIELDS.tier;
    let rules = Rules::new().with(Rule::fidelity_by_terms(tier)).with(Rule::drift_by_terms(tier));
    for (request, expected) in
        [("Gold", "correct fidelity.tier tier Basic->Gold"), ("any", "flag drift.tier tier")]
    {
        let report = rules.plumb(&mut Order { tier: Tier::Basic }, request, &());
        assert_eq!(lines(&report), [expected]);
        assert_eq!(report, Order { tier: Tier::Basic }.plumb(request, &()));
    }
}
