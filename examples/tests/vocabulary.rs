//! The audits of the example vocabularies, as a host would run them.

use plumb::Resolution::{Ambiguous, Resolved, Unresolved};
use plumb::audit::Gap;
use plumb_examples::vocabulary::{ALL, CURRENCIES, REGIONS, TIME_ZONES, Vocabulary};

#[test]
fn every_vocabulary_passes_its_audits() {
    for vocabulary in ALL {
        assert_eq!(vocabulary.audit().unwrap(), [], "{}", vocabulary.name);
    }
}

#[test]
fn a_misspelt_code_fails_the_audit() {
    let careless = Vocabulary { aliases: &[("Bombay", "ap-sotuh-1")], blocking: &[], ..REGIONS };
    let gap = Gap::Unpublished { term: "Bombay".into(), code: "ap-sotuh-1" };
    assert_eq!(careless.audit().unwrap(), [gap]);
}

#[test]
fn a_lost_blocking_term_fails_the_audit() {
    let gaps = Vocabulary { blocking: &[], ..REGIONS }.audit().unwrap();
    assert!(matches!(&gaps[..], [Gap::FalseHit { term, .. }] if term == "Dublin"), "{gaps:?}");
}

#[test]
fn requests_resolve_as_their_writers_mean() {
    for (vocabulary, request, expected) in [
        (REGIONS, "deploy to sao paulo", Resolved("sa-east-1")),
        (REGIONS, "deploy to US_EAST_2", Resolved("us-east-2")),
        (REGIONS, "deploy to Dublin, Ohio", Resolved("us-east-2")),
        (REGIONS, "deploy to Northern Ireland", Unresolved),
        (CURRENCIES, "refund it in €", Resolved("EUR")),
        (CURRENCIES, "refund 1500USD", Ambiguous),
        (CURRENCIES, "refund it in TRY", Resolved("TRY")),
        (CURRENCIES, "try to refund it all", Unresolved),
        (TIME_ZONES, "set it to america/new york", Resolved("America/New_York")),
        (TIME_ZONES, "set it to UTC+2", Ambiguous),
    ] {
        assert_eq!(vocabulary.build().unwrap().resolve(request), expected, "{request}");
    }
}
