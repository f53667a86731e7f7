//! Unwrapping and parsing a model's answer, into types of several shapes.

#![no_main]

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Disk {
    gb: u32,
    #[serde(default)]
    tags: Vec<String>,
    backup: Option<Box<Disk>>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "op")]
enum Action {
    Stop { force: bool },
    Add { disk: Disk },
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Labelled {
    id: i64,
    #[serde(flatten)]
    labels: BTreeMap<String, u8>,
}

/// What parses must parse to the same value, with nothing to repair, once it is written cleanly.
fn check<T: Debug + PartialEq + Serialize + DeserializeOwned>(text: &str) {
    match plumb::parse::<T>(text) {
        Ok(parsed) => {
            let clean = plumb::parse::<T>(&serde_json::to_string(&parsed.value).unwrap()).unwrap();
            assert_eq!(clean.value, parsed.value);
            assert_eq!(clean.report.corrections().count(), 0);
        }
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Disk>(text);
    check::<Action>(text);
    check::<Labelled>(text);
    check::<Vec<i32>>(text);
    let _ = plumb::parse::<serde_json::Value>(text);
});
