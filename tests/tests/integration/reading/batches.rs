//! The model-written, model-labelled cases under `tests/data` must not get worse.

use std::path::Path;

use plumb_tests::accuracy;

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

#[test]
fn no_batch_gets_worse() {
    for (name, wrong, resolved) in BATCHES {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(name);
        let sheet = accuracy::score(&folder).unwrap();
        let misses = sheet.misses().join("\n");
        assert!(sheet.figure("hard_wrong_repairs").unwrap() <= wrong, "{name}\n{misses}");
        assert!(
            sheet.figure("hard_plain_resolved_percent").unwrap() >= resolved,
            "{name}\n{misses}"
        );
    }
}
