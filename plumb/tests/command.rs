//! The command `plumb`, run as a user runs it. Cargo builds it only for tests of its own package.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};

fn example(name: &str) -> String {
    format!("{}/../examples/audit/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn log() -> String {
    fs::read_to_string(example("log.jsonl")).unwrap()
}

/// Each test uses names of its own.
fn file(name: &str, content: impl AsRef<[u8]>) -> String {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(format!("command-{name}"));
    fs::write(&path, content).unwrap();
    path.to_str().unwrap().to_owned()
}

fn spawn(arguments: &[&str]) -> Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_plumb"));
    command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

/// The exit code, the output and the errors.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let output = spawn(arguments).wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn audit(log: &str, more: &[&str]) -> (i32, String, String) {
    let (tools, rules) = (example("tools.json"), example("rules.toml"));
    run(&[&["audit", log, "--tools", &tools, "--rules", &rules], more].concat())
}

fn lines(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn one_call(text: &str, name: &str, arguments: Value) -> String {
    let call = json!({"type": "tool_use", "id": "c\u{1b}[2J", "name": name, "input": arguments});
    json!([{"role": "user", "content": text}, {"role": "assistant", "content": [call]}]).to_string()
}

#[test]
fn the_example_prints_what_the_guide_shows() {
    let (code, output, errors) = audit(&example("log.jsonl"), &[]);
    let guide = fs::read_to_string(example("../../docs/audit.md")).unwrap();
    assert!(guide.replace("\r\n", "\n").contains(&output), "{output}");
    assert_eq!((code, errors.as_str()), (1, ""));
}

#[test]
fn json_has_a_line_for_every_call() {
    let calls = lines(&audit(&example("log.jsonl"), &["--json"]).1);
    let first = json!({"line": 1, "call": "call_1", "tool": "get_order", "verdict": "proceed", "findings": []});
    assert_eq!((calls.len(), &calls[0]), (11, &first));
    let stored = json!({"version": 2, "findings": calls[3]["findings"]});
    let report: plumb::Report = serde_json::from_value(stored).unwrap();
    assert_eq!(report.flags().next().unwrap().check(), "consent.refund");
    assert_eq!(audit(&file("clean", log().lines().next().unwrap()), &[]).0, 0);
}

#[test]
fn a_log_as_people_save_it_gives_the_same_result() {
    let want = audit(&example("log.jsonl"), &["--json"]);
    let conversations = lines(&log());
    let pretty = |value: &Value| format!("{value:#}\n");
    let utf_16 = format!("\u{feff}{}", log()).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 6] = [
        format!("\u{feff}{}\r\n\r\n", log().replace('\n', "\r\n")).into(),
        utf_16,
        json!(conversations).to_string().into(),
        pretty(&json!(conversations)).into(),
        format!("[\n{}\n]", log().trim_end().replace('\n', ",\n")).into(),
        conversations.iter().map(pretty).collect::<String>().into(),
    ];
    for (index, form) in forms.iter().enumerate() {
        assert_eq!(audit(&file("saved", form), &["--json"]), want, "form {index}");
    }
    let messages = audit(&file("saved", pretty(&conversations[0]["messages"])), &["--json"]);
    assert_eq!(lines(&messages.1), lines(&want.1)[..2]);
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_still_checked() {
    let bad = [
        r#"{"today": "2027-01-04", "messages": ["#,
        "",
        r#"{"messages": [{"role": "user", "content": [{"type": "hologram"}]}]}"#,
        r#"{"today": "Monday", "messages": []}"#,
    ];
    let broken = format!("{}\n{}{}\n", bad[0], log(), bad[1..].join("\n"));
    let (code, output, errors) = audit(&file("broken", broken), &["--json"]);
    assert_eq!((code, lines(&output).len(), errors.lines().count()), (2, 11, 3), "{errors}");
    for want in
        ["line 1: it is not valid JSON", "line 8: messages[0].content[0]", "line 9: `today`"]
    {
        assert!(errors.contains(want), "{errors}");
    }
}

#[test]
fn a_missing_file_and_a_mistake_are_named_with_their_place() {
    let (log, tools) = (example("log.jsonl"), example("tools.json"));
    let remote =
        file("remote", r#"[{"name": "t", "inputSchema": {"$ref": "https://schemas.invalid/a"}}]"#);
    for (arguments, want) in [
        (["no-log", &tools, &example("rules.toml")], "no-log: "),
        ([&log, "no-tools", ""], "no-tools: "),
        ([&log, &file("cut", "[\n{"), ""], "cut: EOF while parsing an object at line 2"),
        ([&log, &remote, ""], "nothing is fetched"),
        ([&log, &tools, &file("syntax", "format = 1\n[tools")], "syntax: line 2: "),
        ([&log, &tools, &file("typo", "format = 1\n[tools.refnud]")], "typo: tools.refnud: "),
        (
            [&log, &tools, &file("twice", r#"{"format": 1, "tools": {}, "tools": {}}"#)],
            "more than once",
        ),
    ] {
        let [log, tools, rules] = arguments;
        let rules = if rules.is_empty() { "unread" } else { rules };
        let (code, output, errors) = run(&["audit", log, "--tools", tools, "--rules", rules]);
        assert!(code == 2 && output.is_empty() && errors.contains(want), "{errors}");
    }
}

#[test]
fn text_from_a_log_cannot_steer_the_terminal() {
    let steering = "\u{1b}[31m\u{9b}\u{202e}\u{7f}\r";
    let arguments = json!({"order": "1", "item": "2", "amount": 3, steering: 1});
    let calls = [one_call(steering, "refund", arguments), one_call("", steering, json!({}))];
    let log = file("steering", calls.join("\n"));
    for more in [&[][..], &["--json"]] {
        let (code, output, _) = audit(&log, more);
        assert!(
            code == 1 && output.contains("unknown_tool") && output.contains("202e"),
            "{output}"
        );
        assert!(!output.contains(['\u{1b}', '\u{9b}', '\u{202e}', '\u{7f}', '\r']), "{output}");
    }
}

#[test]
fn a_sensitive_argument_is_never_printed() {
    let rules = "format = 1\n[tools.refund]\nconsent = true\n\
        arguments.amount = { sensitive = true, clamp = { max = 5 } }";
    let call =
        one_call("refund 7391", "refund", json!({"order": "1", "item": "2", "amount": 7391}));
    let (log, rules, tools) =
        (file("secret", call), file("secret-rules", rules), example("tools.json"));
    for more in [&[][..], &["--json"]] {
        let (_, output, _) =
            run(&[&["audit", &log, "--tools", &tools, "--rules", &rules], more].concat());
        assert!(output.contains("clamp.amount") && !output.contains("7391"), "{output}");
    }
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let log = file("long", log().repeat(500));
    let mut child = spawn(&["audit", &log, "--tools", &example("tools.json"), "--json"]);
    BufReader::new(child.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_log() {
    let line = json!({"messages": [{"role": "user", "content": "a".repeat(10_000)}]});
    for (opening, separator) in [("", "\n"), ("[", ",")] {
        let mut child = spawn(&["audit", "-", "--tools", &example("tools.json")]);
        let mut input = child.stdin.take().unwrap();
        write!(input, "{opening}").unwrap();
        let mut peak_after = |lines: usize| {
            input.write_all(format!("{line}{separator}").repeat(lines).as_bytes()).unwrap();
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap();
            peak.trim_end_matches("kB").trim().parse::<u64>().unwrap()
        };
        let (after_one_megabyte, after_eleven) = (peak_after(100), peak_after(1000));
        assert!(after_eleven < after_one_megabyte + 2000, "{after_one_megabyte} {after_eleven}");
        drop(input);
        child.wait().unwrap();
    }
}

#[test]
fn init_writes_rules_that_load() {
    let odd = json!([{"name": "a.b \"\u{1b}é", "inputSchema": {"properties": {"x.y": {"type": "string"}}}}]);
    for tools in [example("tools.json"), file("odd", odd.to_string())] {
        let (code, rules, _) = run(&["init", "--tools", &tools]);
        assert!(code == 0 && !rules.contains('\u{1b}'));
        let rules = file("init", rules.replace("# arguments", "arguments"));
        let (code, _, errors) = run(&["audit", "-", "--tools", &tools, "--rules", &rules]);
        assert_eq!((code, errors.as_str()), (0, "plumb: -: the log holds no conversation\n"));
    }
    let (_, rules, _) = run(&["init", "--tools", &example("tools.json")]);
    assert!(rules.contains("[tools.refund]\nconsent = true\nonce = true\n"));
    assert!(rules.contains("[tools.get_order]\n# This tool is marked as read-only.\n"));
}
