use plumb::Plumb;
use plumb::replay::{Replay, Summary};
use serde::{Deserialize, Serialize};

use crate::outcome::{Cloud, cloud};

#[derive(Plumb, Deserialize, Serialize)]
#[plumb(context = Cloud)]
#[serde(rename_all = "camelCase")]
struct Spec {
    #[plumb(fidelity = "regions", sensitive)]
    region: String,
    #[serde(default)]
    #[plumb(clamp(max = 8))]
    disks_gb: Vec<u32>,
    #[plumb(one_of = ["café"])]
    tier: Option<String>,
}

const LOG: &str = r#"{"request":"in Mumbai","output":{"region":"x"},"expected":{"region":"ap-south-1"},"at":1}
{"request":"in Tokyo","output":{"region":"x","disksGb":[9,9]},"expected":{"region":"x","disksGb":[8,7]}}
{"request":"Mumbai or Tokyo","output":{"region":"x","tier":"café"},"expected":{"region":"x","tier":"café"}}
{"request":"anywhere","output":{"region":"x"},"expected":{"region":"y"}}
{"request":"go on","earlier":["in Tokyo"],"output":"```json\n{\"region\":\"x\",\"tier\":\"gold\"}\n```"}
"#;

fn replay(log: impl AsRef<[u8]>) -> (Summary, Vec<String>) {
    let mut bad_lines = Vec::new();
    let replay = Replay::<Spec, _>::new().max_line_bytes(200);
    let summary =
        replay.run(log.as_ref(), &cloud(), |bad| bad_lines.push(format!("{bad}|{bad:?}")));
    (summary.unwrap(), bad_lines)
}

#[test]
fn it_sums_up_what_each_rule_would_have_done() {
    let expected = "\
outputs: 5, labelled: 4, bad lines: 0
right as written: 1, right after repairs: 2, wrong with no flag or block: 2
rule             repairs    flags   blocks    fixed   broken  still wrong  false alarms
clamp.disks_gb         2        0        0        1        0            1             0
fidelity.region        2        2        0        1        1            0             1  broke lines [2]  stopped lines [3, 5]
one_of.tier            0        0        1        0        0            0             0  stopped lines [5]";
    assert_eq!(replay(LOG).0.to_string(), expected);
}

#[test]
fn a_log_as_people_save_it_gives_the_same_summary() {
    for saved in [
        format!("\u{feff}{LOG}"),
        LOG.replace('\n', "\r\n"),
        LOG.replace('\n', "\r"),
        format!("{LOG}\n \r\n\n"),
        LOG.trim_end().to_owned(),
        LOG.replace(r#""output":{"region":"x"}"#, r#""output":"{\"region\":\"x\"}""#),
        LOG.replacen("café", "cafe\u{301}", 1),
    ] {
        assert_eq!(replay(&saved), replay(LOG), "{saved:?}");
    }
}

#[test]
fn a_log_that_is_one_array_is_told_how_to_become_lines() {
    let record = r#"{"request":"in Tokyo","output":{"region":"x"}}"#;
    for log in [format!("[{record},{record}]"), format!("[\n{record},\n{record}\n]\n")] {
        assert!(replay(&log).1[0].contains("an array: write one record a line"), "{log}");
    }
}

#[test]
fn a_bad_line_is_reported_by_number_without_its_content_and_the_rest_go_on() {
    let too_long = format!(r#"{{"request":"{}"}}"#, "canary".repeat(99));
    let bad: [(&[u8], _); 11] = [
        (b"canary", "not one JSON object"),
        (br#"["canary",null,{"region":"x"},null]"#, "not one JSON object"),
        (br#"{"request":"canary","#, "on one line"),
        (b"{\"request\":\"canary\xff\"}", "not UTF-8"),
        (b"{\0}\0", "not UTF-8"),
        (br#"{"request":"canary"}"#, "no `output`"),
        (br#"{"request":["canary"],"output":{}}"#, "`request` is not a string"),
        (br#"{"request":"a","request":"canary"}"#, "given twice"),
        (br#"{"request":"","output":{"region":"x","disksGb":["canary"]}}"#, "disksGb[0]"),
        (
            br#"{"request":"","output":{"region":"x"},"expected":{"region":"x","canary":1}}"#,
            "does not declare",
        ),
        (too_long.as_bytes(), "longer than the limit"),
    ];
    let mut log = b"\n".to_vec();
    bad.iter().for_each(|(line, _)| log.extend([line, &b"\n"[..]].concat()));
    log.extend(LOG.bytes());

    let (summary, reported) = replay(log);
    assert_eq!((summary.outputs, summary.bad_lines, reported.len()), (5, 11, 11));
    for (index, (reported, (_, cause))) in reported.iter().zip(bad).enumerate() {
        assert!(reported.starts_with(&format!("line {}: ", index + 2)), "{reported}");
        assert!(reported.contains(cause) && !reported.contains("canary"), "{reported}");
    }
}

#[test]
fn it_reads_an_agents_conversations_and_calls() {
    #[derive(Plumb, Deserialize, Serialize)]
    #[serde(rename_all = "snake_case")]
    enum Tool {
        Refund {
            #[plumb(verbatim)]
            order: String,
        },
    }

    let log = r#"
{"messages":[{"role":"user","content":"refund A-1"},{"role":"assistant","content":null}],"name":"refund","arguments":"{\"order\":\"A-1\"}","expected":{"order":"A-1"}}
{"messages":[{"role":"user","content":[{"type":"text","text":"A-2"},{"type":"image"}]}],"output":{"refund":{"order":"A-2"}}}
{"messages":[{"role":"user","content":[{"type":"tool_result","content":"A-3"}]}],"name":"refund","arguments":{"order":"A-3"}}
{"messages":[],"name":"delete","arguments":{}}
{"messages":[{"role":"bot","content":"hi"}],"name":"refund"}
"#;
    let mut bad = Vec::new();
    let summary = Replay::<Tool>::new().run(log.as_bytes(), &(), |line| bad.push(line.to_string()));
    assert_eq!(summary.unwrap().rules["verbatim.order"].blocks, 1);
    assert_eq!(bad.len(), 2, "{bad:?}");
    assert_eq!(bad[0], "line 5: `name` is none of the tools");
    assert_eq!(bad[1], "line 6: messages[0]: the role `bot` is not one that Plumb knows");
}

#[test]
fn it_replays_each_call_of_a_plain_chat_log_with_the_lines_own_context() {
    struct Account {
        orders: Vec<String>,
    }

    #[derive(Plumb, Deserialize, Serialize)]
    #[plumb(context = Account, once)]
    struct Refund {
        #[plumb(one_of = "orders")]
        order: String,
    }

    let call = |id, name| {
        format!(
            r#"{{"role":"assistant","tool_calls":[{{"id":"{id}","function":{{"name":"{name}","arguments":"{{\"order\":\"A-1\"}}"}}}}]}}"#
        )
    };
    let [first, second, other] = [call("a", "Refund"), call("b", "Refund"), call("c", "Delete")];
    let log = format!(
        "{{\"owns\":\"A-1\",\"messages\":[{first},{second}]}}\n[{first},{other}]\n[{first},{first}]"
    );
    let account = |line: &serde_json::Value| Account {
        orders: line["owns"].as_str().map(str::to_owned).into_iter().collect(),
    };
    let mut bad = Vec::new();
    let replay = Replay::<Refund, Account>::new();
    let summary = replay.run_with(log.as_bytes(), account, |it| bad.push(it.to_string())).unwrap();
    let stopped =
        ["once", "one_of.order", "parse.unknown_tool"].map(|it| &summary.rules[it].stopped_lines);
    assert_eq!((summary.outputs, stopped), (4, [&vec![1], &vec![2], &vec![2]]));
    assert_eq!(bad, ["line 3: [1].tool_calls[0]: an earlier call has the same id"]);
}

#[test]
fn a_part_in_no_known_form_is_counted() {
    #[derive(Plumb, Deserialize, Serialize)]
    struct Empty {}

    let log = r#"{"messages":[{"role":"user","content":[{"type":"hologram"}]}],"output":{}}"#;
    let summary = Replay::<Empty>::new().run(log.as_bytes(), &(), |bad| panic!("{bad}")).unwrap();
    assert_eq!((summary.outputs, summary.skipped_parts), (1, 1));
}

#[test]
fn a_line_may_say_what_day_it_was() {
    #[derive(Plumb, Deserialize, Serialize)]
    struct Visit {
        #[plumb(verbatim)]
        date: jiff::civil::Date,
    }

    let blocks = |today: &str| {
        let log =
            format!(r#"{{"request":"tomorrow","output":{{"date":"2027-01-05"}},"today":{today}}}"#);
        let summary = Replay::<Visit>::new().run(log.as_bytes(), &(), |bad| panic!("{bad}"));
        summary.unwrap().rules["verbatim.date"].blocks
    };
    assert_eq!([r#""2027-01-04""#, r#""2027-01-05""#, "true"].map(blocks), [0, 1, 1]);
}
