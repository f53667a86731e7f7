//! Unwrapping and parsing a model's answer, into types of several shapes.

#![no_main]

use std::collections::BTreeMap;
use std::fmt::Debug;

use plumb::ParseErrorKind;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Disk {
    gb: u32,
    #[serde(default)]
    tags: Vec<String>,
    backup: Option<Box<Disk>>,
    tier: Option<Tier>,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
enum Tier {
    Low,
    Iops(u16),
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

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "name", content = "arguments")]
enum Call {
    Run(Vec<Target>),
    Wait,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Target {
    Pair((u8, bool)),
    Action(Action),
    Sized {
        id: u8,
        #[serde(flatten)]
        disk: Option<Disk>,
    },
}

/// What parses must parse to the same value, with nothing to repair, once it is written cleanly.
fn check<T: Debug + PartialEq + Serialize + DeserializeOwned>(text: &str) {
    match plumb::parse::<T>(text) {
        Ok(parsed) => {
            let clean = plumb::parse::<T>(&serde_json::to_string(&parsed.value).unwrap()).unwrap();
            assert_eq!(clean.value, parsed.value);
            assert_eq!(clean.report.corrections().count(), 0);
        }
        // `parse` contains a panic, so the fuzzer has to be told of one.
        Err(error) => assert_ne!(error.kind(), ParseErrorKind::Panicked),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    check::<Disk>(text);
    check::<Action>(text);
    check::<Labelled>(text);
    check::<Vec<i32>>(text);
    check::<Call>(text);
    check::<Target>(text);
    // Strict JSON is read with no slip, unless it repeats a key.
    let parsed = plumb::parse::<serde_json::Value>(text);
    if serde_json::from_str::<serde_json::Value>(text).is_ok() {
        match parsed {
            Ok(parsed) => assert!(parsed.report.is_clean()),
            Err(error) => assert_eq!(error.kind(), ParseErrorKind::DuplicateKey),
        }
    }
});
