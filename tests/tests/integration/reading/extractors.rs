//! A host's own extractors and words.

use std::ops::Range;

use plumb::Resolution::{Ambiguous, Resolved, Unresolved};
use plumb::{Extractor, Found, Gazetteer, Lexicon, Plumb, Resolution, WordKind};

/// Reports these spans, whatever the text.
struct Spans(Vec<Range<usize>>);

impl Extractor for Spans {
    type Code = u8;

    fn extract(&self, _: &str, found: &mut Found<'_, u8>) {
        self.0.iter().for_each(|span| found.mention(span.clone(), 7));
    }
}

fn resolve(text: &str, spans: &[(usize, usize)]) -> Resolution<u8> {
    Spans(spans.iter().map(|&(start, end)| start..end).collect()).resolve(text)
}

#[test]
fn the_words_around_any_extractors_mention_are_read() {
    assert_eq!(resolve("use a@b.no", &[(4, 10)]), Resolved(7));
    assert_eq!(resolve("not a@b.no", &[(4, 10)]), Ambiguous);
}

#[test]
fn a_span_that_is_no_part_of_the_text_is_ambiguous() {
    for span in [(4, 99), (99, 100), (6, 5), (4, 5), (0, usize::MAX)] {
        assert_eq!(resolve("use æøå", &[span]), Ambiguous, "{span:?}");
    }
}

#[test]
fn spans_may_be_empty_overlap_or_come_out_of_order() {
    assert_eq!(resolve("use xx, then yy", &[(13, 15), (4, 6), (4, 5), (15, 15)]), Ambiguous);
    assert_eq!(resolve("use xx", &[(4, 6), (4, 5), (6, 6)]), Resolved(7));
    assert_eq!(resolve("", &[(0, 0)]), Resolved(7));
}

#[test]
fn an_extractor_can_vouch_for_a_mention_that_is_not_refused() {
    struct LastWord;

    impl Extractor for LastWord {
        type Code = u8;

        fn extract(&self, text: &str, found: &mut Found<'_, u8>) {
            found.asked(text.rfind(' ').map_or(0, |space| space + 1)..text.len(), 7);
        }
    }

    assert_eq!(LastWord.resolve("we were thinking of seven"), Resolved(7));
    assert_eq!(LastWord.resolve("anything but seven"), Ambiguous);
}

#[test]
fn a_closure_cannot_say_which_field_it_means() {
    fn seven(_: &str) -> Resolution<u8> {
        Resolved(7)
    }
    struct Context {
        seven: fn(&str) -> Resolution<u8>,
    }
    #[derive(Plumb)]
    #[plumb(context = Context)]
    struct Out {
        #[plumb(fidelity = "seven", introduced_by = ["from"])]
        low: u8,
        #[plumb(fidelity = "seven", introduced_by = ["to"])]
        high: u8,
    }

    let mut out = Out { low: 1, high: 2 };
    assert_eq!(out.plumb("from seven", &Context { seven }).flags().count(), 2);
    assert_eq!((out.low, out.high), (1, 2));
}

#[test]
fn each_kind_of_host_word_changes_the_reading() {
    let rows = [
        (WordKind::Negation, "embargo", "please embargo it in Oslo", Ambiguous),
        (WordKind::Complaint, "janky", "the janky hosting in Oslo", Ambiguous),
        (WordKind::Leaving, "wean", "wean us in Oslo", Ambiguous),
        (WordKind::Comparison, "akin", "something akin to Oslo", Ambiguous),
        (WordKind::Alternative, "alt", "use Oslo, alt bergen", Ambiguous),
        (WordKind::Condition, "assuming", "use Oslo, assuming capacity", Ambiguous),
        (WordKind::Retraction, "ctrl z", "use Oslo. ctrl-z", Ambiguous),
        (WordKind::Choice, "greenlight", "let's greenlight Oslo", Resolved(1)),
        (WordKind::Harmless, "no sweat", "no sweat use Oslo", Resolved(1)),
        (WordKind::Idiom, "oslo accords", "find the oslo accords", Unresolved),
        (WordKind::Ordinary, "bgo", "use bgo", Unresolved),
    ];
    let terms = || Gazetteer::builder().terms([("Oslo", 1), ("BGO", 2)]);
    for (kind, phrase, request, expected) in rows {
        let lexicon = Lexicon::default().with(kind, [phrase]).with(WordKind::Harmless, ["", "?"]);
        assert_ne!(terms().build().unwrap().resolve(request), expected, "{request}");
        assert_eq!(
            terms().lexicon(lexicon).build().unwrap().resolve(request),
            expected,
            "{request}"
        );
    }
}

#[test]
fn an_extractor_of_your_own_may_list_its_codes_and_its_slips() {
    struct Floors;

    impl Extractor for Floors {
        type Code = u8;

        fn extract(&self, text: &str, found: &mut Found<'_, u8>) {
            for (index, name) in ["lobby", "mezzanine", "roof"].into_iter().enumerate() {
                text.find(name).inspect(|start| found.listed(*start..start + name.len(), index));
            }
        }

        fn codes(&self) -> &[u8] {
            &[0, 1]
        }

        fn slips(&self, written: &str, _: &plumb::Request<'_>) -> Vec<(u8, &'static str)> {
            Vec::from_iter((written == "mezzanine").then_some((2, "counted the floors from one")))
        }
    }

    struct House {
        floors: Floors,
    }

    #[derive(Plumb)]
    #[plumb(context = House)]
    struct Visit {
        #[plumb(fidelity = "floors")]
        floor: u8,
    }

    let outcome = |floor, request| {
        crate::outcome::lines(&Visit { floor }.plumb(request, &House { floors: Floors }))
    };
    let named = "the mezzanine was lovely last year";
    assert!(outcome(1, named).is_empty());
    assert_eq!(outcome(2, named), ["correct fidelity.floor floor 2->1"]);
    assert_eq!(outcome(3, named), ["flag fidelity.floor floor"]);
    assert_eq!(outcome(3, "roof"), ["flag fidelity.floor floor"]);
}
