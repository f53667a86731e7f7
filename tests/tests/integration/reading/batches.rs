//! The model-written, model-labelled cases under `tests/data` must not get worse.

use std::path::{Path, PathBuf};

use plumb_tests::accuracy;

use super::typing::RETYPINGS;

/// Each folder, with its most wrong repairs and the least percent of plain cases resolved.
const BATCHES: [(&str, f64, f64); 11] = [
    ("hard", 0.0, 100.0),
    ("batch-1", 1.0, 98.0),
    ("batch-2", 2.0, 100.0),
    ("batch-3", 0.0, 98.0),
    ("batch-4", 2.0, 100.0),
    ("batch-5", 1.0, 96.0),
    ("batch-6", 0.0, 92.0),
    ("batch-7", 0.0, 98.0),
    ("batch-8", 2.0, 92.0),
    ("batch-9", 0.0, 94.0),
    ("batch-10", 6.0, 84.0),
];

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(name)
}

#[test]
fn no_batch_gets_worse() {
    for (name, wrong, resolved) in BATCHES {
        let sheet = accuracy::score(&folder(name)).unwrap();
        let misses = sheet.misses().join("\n");
        assert!(sheet.figure("hard_wrong_repairs").unwrap() <= wrong, "{name}\n{misses}");
        assert!(
            sheet.figure("hard_plain_resolved_percent").unwrap() >= resolved,
            "{name}\n{misses}"
        );
    }
}

#[test]
fn retyping_the_batches_adds_few_wrong_repairs() {
    const MOST_ADDED: [usize; RETYPINGS.len()] = [0, 1, 0, 0];
    let mut excess = String::new();
    for ((typing, retype), most) in RETYPINGS.into_iter().zip(MOST_ADDED) {
        let added = BATCHES.map(|(name, ..)| {
            accuracy::added_wrong_repairs(&folder(name).join("cases.jsonl"), retype).unwrap()
        });
        let added = added.concat();
        if added.len() > most {
            excess += &format!("{typing} adds {}: {added:#?}\n", added.len());
        }
    }
    assert!(excess.is_empty(), "{excess}");
}
