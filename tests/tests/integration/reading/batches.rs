//! The model-written, model-labelled cases under `tests/data` must not get worse.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use plumb_tests::accuracy;

use super::typing::RETYPINGS;

/// The requests that are wrongly repaired, as they are written or in some retyping.
const KNOWN_WRONG_REPAIRS: &[&str] = &["i need to study, put some quiet music on"];

/// The right values that are overwritten or flagged, and the wrong ones that pass.
const KNOWN_MISSES: &[&str] = &[
    "Could I have half a terabyte, counting a thousand gigs to the TB?",
    "Could you reserve a pair of seats for Saturday's show?",
    "Download the budget as budget_2025.xlsx",
    "Event was cancelled so I'd like the US$210 I paid returned to my card.",
    "Fridge isn't cooling",
    "Hi, it's only me for now, so a single seat will do.",
    "I don't speak a word of German and the supplier speaks nothing else",
    "I'd like the court for an hour and a half.",
    "I've never driven electric and would like to try it on this trip. Friday to Sunday please.",
    "Il roaming non funziona in Svizzera, mi aiutate?",
    "Merci de me rembourser 18,50 €.",
    "My oven won't get above 100 degrees.",
    "Reserva la sala durante media hora.",
    "Schedule the skip collection for the twentieth.",
    "Set the timer for 300 seconds.",
    "The microwave won't turn on.",
    "Un disque de 120 Go, s'il vous plaît.",
    "We moved in last week and found that the stove doesn't work at all.",
    "Wir brauchen acht Plätze.",
];

fn data() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data")
}

#[test]
fn only_the_known_requests_are_wrongly_repaired_however_they_are_typed() {
    let folders = (1..=10).map(|batch| format!("batch-{batch}")).chain(["hard".to_owned()]);
    let mut wrong = BTreeSet::new();
    for folder in folders {
        let cases = data().join(folder).join("cases.jsonl");
        for retype in RETYPINGS {
            wrong.extend(accuracy::wrong_repairs(&cases, retype).unwrap());
        }
    }
    assert_eq!(Vec::from_iter(wrong), KNOWN_WRONG_REPAIRS);
}

#[test]
fn only_the_known_misleading_requests_are_missed() {
    let mut missed = BTreeSet::new();
    for folder in ["", "traps-1", "traps-2", "traps-3", "traps-4", "unseen"] {
        let sheet = accuracy::score(&data().join(folder)).unwrap();
        let misses = sheet.misses().iter().filter(|miss| !miss.contains("only flagged\t"));
        // Whole forms and calls have a test of their own.
        let is_whole =
            |miss: &str| ["hotel", "bookings", "calls"].iter().any(|it| miss.starts_with(it));
        let misses = misses.filter(|miss| !is_whole(miss));
        missed.extend(misses.filter_map(|miss| Some(miss.rsplit_once('\t')?.1.to_owned())));
    }
    assert_eq!(Vec::from_iter(missed), KNOWN_MISSES);
}

fn figures(folder: &str) -> impl Fn(&str) -> f64 + use<> {
    let sheet = accuracy::score(&data().join(folder)).unwrap();
    move |name| sheet.figure(name).unwrap()
}

#[test]
fn whole_answers_and_calls_fare_no_worse() {
    // Each row has the most right ones that may be stopped, and the fewest wrong ones to be caught.
    let (developed, unseen) = (figures(""), figures("unseen"));
    for (figure, name, most, fewest) in [
        (&developed, "hotel", 6.0, 77.0),
        (&developed, "bookings", 16.0, 92.0),
        (&developed, "bookings_quoted", 5.0, 92.0),
        (&unseen, "bookings", 17.0, 92.0),
        (&unseen, "bookings_quoted", 7.0, 92.0),
    ] {
        assert!(figure(&format!("{name}_stopped")) <= most, "{name}");
        assert!(figure(&format!("{name}_caught_percent")) >= fewest, "{name}");
        assert!(figure(&format!("{name}_overwritten")) < 1.0, "{name}");
    }
    for (folder, most, fewest) in
        [("agents", 8.0, 53.0), ("agents-2", 5.0, 43.0), ("unseen", 8.0, 37.0)]
    {
        let figure = figures(folder);
        assert!(figure("calls_right_stopped") <= most, "{folder}");
        assert!(figure("calls_wrong_stopped") >= fewest, "{folder}");
        assert!(figure("calls_right_changed") < 1.0, "{folder}");
    }
}
