use std::collections::BTreeMap;
use std::error::Error;

use plumb::{Editor, Fault, Plumb, Report, Request, Verdict};

use crate::outcome::{Cloud, cloud, lines};

const CANARY: &str = "zebra-canary";

fn assert_no_canary(report: &Report) {
    let shown = format!("{report} {report:?}");
    assert!(!shown.contains(CANARY), "{shown}");
}

fn quoting(value: &impl std::fmt::Debug, _: &Request, _: &impl Sized) -> Option<Fault> {
    Some(Fault::block(format!("{value:?} is wrong")).evidence(0..1))
}

#[test]
fn an_error_holds_names_and_paths_and_nothing_of_the_output() {
    #[derive(Plumb, Debug)]
    #[plumb(invariant(name = "end_after_start", holds = |_| false))]
    struct Quote {
        #[plumb(bounded(max = 100), clamp(max = 7390))]
        total: u32,
        #[plumb(one_of = ["a"], check = quoting)]
        tokens: BTreeMap<String, String>,
    }

    let quote = Quote { total: 7391, tokens: [(CANARY.into(), CANARY.into())].into() };
    let Verdict::Blocked(error) = quote.verify("?", &()) else { panic!() };
    let shown = format!("{error} {error:?} {:?}", error.source());
    assert!(!shown.contains(CANARY) && !shown.contains("739"), "{shown}");

    let named: Vec<_> =
        error.violations().iter().map(|v| format!("{} {}", v.check(), v.path())).collect();
    assert_eq!(
        named,
        [
            "bounded.total total",
            "one_of.tokens tokens[*]",
            "check.tokens tokens",
            "end_after_start "
        ]
    );
    assert!(error.report().to_string().contains(CANARY), "operators see the values");
}

#[derive(Plumb, Debug, PartialEq)]
#[plumb(context = Cloud)]
struct Site {
    #[plumb(fidelity = "regions", check = quoting)]
    region: String,
}

#[test]
fn sensitive_covers_all_that_lies_beneath_and_nothing_above() {
    #[derive(Plumb)]
    #[plumb(context = Cloud)]
    struct Account {
        #[plumb(sensitive, nested)]
        sites: BTreeMap<String, Site>,
    }

    let sites = [(CANARY.to_owned(), Site { region: CANARY.into() })].into();
    let report = BTreeMap::from([("acme", Account { sites })]).plumb("in Mumbai", &cloud());
    assert_eq!(
        lines(&report),
        [
            "correct fidelity.region [acme].sites[*].region",
            "block check.region [acme].sites[*].region"
        ]
    );
    assert!(report.findings().all(|finding| finding.evidence().is_none()));
    assert_no_canary(&report);
}

#[derive(Plumb, Debug, PartialEq)]
struct Login {
    user: String,
    #[plumb(sensitive)]
    password: String,
}

fn login(password: &str) -> Login {
    Login { user: "root".into(), password: password.into() }
}

#[test]
fn a_function_above_a_secret_cannot_publish_it() {
    #[derive(Plumb, Debug)]
    #[plumb(check = quoting, repair = rewrite)]
    struct Config {
        #[plumb(nested, check = quoting)]
        current: Login,
        #[plumb(skip, check = quoting, repair = |old, _, _| old.set(login("")))]
        old: Login,
    }

    fn rewrite(config: &mut Editor<Config>, _: &Request, _: &()) {
        let current = Config::FIELDS.current;
        config.set_at(current, login(&CANARY.repeat(2)));
        config.set_at(current.then(Login::FIELDS.password), CANARY.repeat(3));
        config.set_at(current.then(Login::FIELDS.user), "app".into());
    }

    let report = Config { current: login(CANARY), old: login(CANARY) }.plumb("?", &());
    assert_no_canary(&report);
    assert_eq!(
        lines(&report)[..4],
        [
            "correct repair.old old",
            "correct repair.rewrite current",
            "correct repair.rewrite current.password",
            "correct repair.rewrite current.user root->app"
        ]
    );
}

#[test]
fn a_listed_secret_covers_the_derived_rules_too() {
    let rules = plumb::Rules::derived().sensitive(Site::FIELDS.region);
    let report = rules.plumb(&mut Site { region: CANARY.into() }, "in Mumbai", &cloud());
    assert_eq!(lines(&report), ["correct fidelity.region region", "block check.region region"]);
    assert_no_canary(&report);
}

#[test]
fn a_secret_holds_behind_a_plain_debug_a_parameter_and_a_foreign_accessor() {
    #[derive(Plumb, PartialEq)]
    #[plumb(repair = |token, _, _| token.set(Token(CANARY)))]
    struct Token(#[plumb(sensitive)] &'static str);

    impl std::fmt::Debug for Token {
        fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            self.0.fmt(f)
        }
    }

    #[derive(Plumb)]
    struct Batch<T: std::fmt::Debug + PartialEq> {
        #[plumb(skip, repair = |items, _, _| items.set(Vec::new()))]
        items: Vec<T>,
    }

    struct Foreign {
        token: Token,
    }

    let token = plumb::field!(Foreign, token);
    let rule = plumb::Rule::repair(plumb::Field::WHOLE, move |all: &mut Editor<Foreign>, _, _| {
        all.set_at(token, Token(""));
    });
    for report in [
        Token("").plumb("", &()),
        Batch { items: vec![login(CANARY)] }.plumb("", &()),
        plumb::Rules::new().with(rule).plumb(&mut Foreign { token: Token(CANARY) }, "", &()),
    ] {
        assert_eq!(report.corrections().count(), 1);
        assert_no_canary(&report);
    }
}

#[test]
fn a_listed_rule_beneath_a_secret_shows_no_key() {
    #[derive(Plumb)]
    struct Vault {
        #[plumb(sensitive)]
        limits: BTreeMap<String, BTreeMap<String, u8>>,
    }

    let limits = [(CANARY.to_owned(), [(CANARY.to_owned(), 9)].into())].into();
    let rule = plumb::Rule::clamp(Vault::FIELDS.limits.key(CANARY), |_: &()| ..=1);
    let report = plumb::Rules::new().with(rule).plumb(&mut Vault { limits }, "", &());
    assert_eq!(lines(&report), ["correct clamp.limits limits[*][*]"]);
}

#[test]
fn a_secret_is_not_shown_when_its_holder_is_emptied() {
    #[derive(Plumb)]
    #[plumb(repair = |all, _, _| all.set_at(Self::FIELDS.note, None))]
    struct Session {
        #[plumb(sensitive)]
        token: &'static str,
        note: Option<(&'static str,)>,
    }

    assert_no_canary(&Session { token: CANARY, note: Some((CANARY,)) }.plumb("", &()));
}

#[test]
fn computed_text_is_kept_only_where_the_type_is_known_to_hold_no_secret() {
    #[derive(Debug, PartialEq)]
    struct Undeclared(Login);

    #[derive(Plumb)]
    struct Generic<T: std::fmt::Debug>(#[plumb(skip, check = quoting)] T);

    #[derive(Plumb, Debug)]
    #[plumb(check = quoting)]
    struct Holders {
        #[plumb(skip, check = quoting)]
        tuple: (Login, u32),
        #[plumb(check = quoting, repair = |all, _, _| all.set(Undeclared(login(""))))]
        undeclared: Undeclared,
        #[plumb(skip, check = quoting)]
        locked: std::sync::Mutex<Login>,
        #[plumb(check = quoting)]
        known: Vec<(String, Option<u8>)>,
    }

    let mut holders = Holders {
        tuple: (login(CANARY), 1),
        undeclared: Undeclared(login(CANARY)),
        locked: login(CANARY).into(),
        known: vec![("shown".into(), None)],
    };
    let report = holders.plumb("?", &());
    assert_no_canary(&report);
    assert_eq!(report.findings().filter(|finding| finding.message().contains("shown")).count(), 1);
    assert_no_canary(&Generic(login(CANARY)).plumb("?", &()));

    let whole = plumb::Rule::check(plumb::Field::WHOLE, quoting);
    assert_no_canary(&plumb::Rules::new().with(whole).plumb(&mut login(CANARY), "?", &()));
}

#[test]
fn a_foreign_accessor_knows_what_the_derive_marked() {
    #[derive(Plumb, serde::Deserialize)]
    struct Card {
        #[plumb(sensitive)]
        #[serde(rename = "code")]
        pin: u32,
        limit: u32,
    }

    for rules in [plumb::Rules::new(), plumb::Rules::derived()] {
        let rules = rules
            .with(plumb::Rule::clamp(plumb::field!(Card, pin), |_: &()| ..=1))
            .with(plumb::Rule::clamp(plumb::field!(Card, limit), |_| ..=1));
        assert_eq!(
            lines(&rules.plumb(&mut Card { pin: 7391, limit: 2 }, "", &())),
            ["correct clamp.pin pin", "correct clamp.limit limit 2->1"]
        );
    }
}
