//! The `accuracy` program, on folders whose figures are known.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

fn run(name: &str, files: &[(&str, String)]) -> Output {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(folder.join("requests")).unwrap();
    for (file, text) in files {
        fs::write(folder.join(file), text).unwrap();
    }
    Command::new(env!("CARGO_BIN_EXE_accuracy"))
        .args(["--json", "--misses"])
        .arg(folder)
        .output()
        .unwrap()
}

/// As Windows saves it.
fn jsonl(lines: &[Value]) -> String {
    lines.iter().fold("\u{feff}".to_owned(), |text, line| format!("{text}{line}\r\n\r\n"))
}

#[test]
fn requests_are_scored_by_their_definitions() {
    let case = |request, gold: Option<&str>| json!({"vocabulary": "city", "request": request, "gold": gold, "stated": gold.is_some()});
    let cases = [
        case("use Oslo", Some("osl")),
        case("put it in Oslo", Some("osl")),
        case("use Oslo", Some("bgo")),
        case("use Oslo", None),
        case("not Oslo", Some("osl")),
        case("hello", Some("osl")),
    ];
    let vocabularies = json!({"city": {"terms": {"Oslo": "osl"}}});
    let files = [
        ("requests/requests.jsonl", jsonl(&cases)),
        ("requests/vocabularies.json", jsonl(&[vocabularies])),
    ];
    let output = run("requests", &files);
    let expected = json!({
        "requests_cases": 5,
        "requests_overwritten": 1,
        "requests_plain": 5,
        "requests_alarms_percent": 20.0,
        "requests_repaired_percent": 40.0,
        "requests_caught_percent": 60.0,
        "requests_repairs": 4,
        "requests_false_repairs_percent": 50.0,
    });
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), expected);
    assert_eq!(String::from_utf8_lossy(&output.stderr).lines().count(), 7);
}

#[test]
fn tool_calls_are_weighed_by_their_runs() {
    let call = |request, value: Option<&str>, gold: &str, models: usize| {
        json!({"request": request, "kind": "enum", "choices": ["tea", "cocoa", "milk"], "default": "milk",
            "model_value": value, "gold": [gold], "models": models})
    };
    let calls = [
        call("get cocoa", Some("tea"), "tea", 1),
        call("tea or cocoa", Some("tea"), "tea", 2),
        call("get milk", None, "milk", 5),
        call("get cocoa", Some("tea"), "cocoa", 3),
        call("surprise me", Some("tea"), "cocoa", 1),
    ];
    let output = run("calls", &[("tool_calls.jsonl", jsonl(&calls))]);
    let figures: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(figures["tool_calls_broken"], 1);
    assert_eq!(figures["tool_calls_alarms_percent"], 25.0);
    assert_eq!(figures["tool_calls_fixed_or_raised_percent"], 75.0);
}

#[test]
fn a_bad_folder_gets_an_error_that_names_the_cause() {
    let rows = [
        (run("empty", &[]), "expected a folder with any of"),
        (
            run("broken", &[("tool_calls.jsonl", "\n{}".into())]),
            "tool_calls.jsonl: missing field `request` at line 2",
        ),
    ];
    for (output, cause) in rows {
        let error = String::from_utf8_lossy(&output.stderr);
        assert!(!output.status.success() && error.contains(cause), "{error}");
    }
}
