//! Folding, building and matching. The input is terms, one to a line, then `|` and a request. A
//! term that starts with `!` blocks.

#![no_main]

use plumb::{Gazetteer, Plumb};

struct Host {
    codes: Gazetteer<usize>,
}

#[derive(Plumb)]
#[plumb(context = Host)]
struct Choice {
    #[plumb(fidelity = "codes")]
    code: usize,
}

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (terms, request) = input.split_once('|').unwrap_or(("oslo\nnew york\n東京\nc++", input));
    let (blocking, terms): (Vec<_>, Vec<_>) = terms.lines().partition(|term| term.starts_with('!'));
    let built = Gazetteer::builder()
        .terms(terms.into_iter().zip(1..))
        .blocking(blocking.into_iter().map(|term| &term[1..]))
        .build();
    let Ok(codes) = built else { return };

    for mention in codes.mentions(request) {
        assert!(!request[mention.span()].is_empty());
    }
    assert_eq!(codes.resolve(request), codes.resolve(request));

    let (host, mut choice) = (Host { codes }, Choice { code: 0 });
    let report = choice.plumb(request, &host);
    assert!(!report.is_blocked());
    for evidence in report.findings().filter_map(|finding| finding.evidence()) {
        assert!(request.get(evidence).is_some());
    }
    assert_eq!(choice.plumb(request, &host).corrections().count(), 0, "a second run repairs");
});
