use plumb::ParseErrorKind as Kind;
use serde::Deserialize;

use super::{Disk, error, kind, read};

#[test]
fn wrapped_answers_read_as_the_clean_one() {
    for text in [
        r#"{"gb":8}"#,
        "\u{feff}{\r\n  \"gb\": 8\r\n}\r\n",
        "\u{a0}{\"gb\":8}\u{3000}",
        "```json\n{\"gb\":8}\n```",
        "```JSON\r\n{\"gb\":8}\r\n```\r\n",
        "```\n{\"gb\":8}\n```",
        "````json\n{\"gb\":8}\n````",
        "```json{\"gb\":8}```",
        "~~~json\n{\"gb\":8}\n~~~",
        "```json\n{\"gb\":8}",
        "`{\"gb\":8}`",
        "Here you go:\n```json\n{\"gb\":8}\n```\nAnything else?",
        "As [1] says, use {braces} or {}; see [the docs](x), 3 < 4.\n```json\n{\"gb\":8}\n```",
        "Run\n```sh\nls\n```\nthen\n```json\n{\"gb\":8}\n```",
        "Voilà : {\"gb\":8}. 完了",
        "\"Eight\" it is: {\"gb\":8}",
        r#"<think>or {"gb":1}?</think>{"gb":8}"#,
        "<THINKING>\n{\"gb\": ``` \"\n</THINKING>\n\n```json\n{\"gb\":8}\n```",
        r#"or {"gb":1}, or {"gb"?</think>{"gb":8}"#,
        "<tool_call>\n{\"gb\":8}\n</tool_call>",
        r#"<think>hm</think><tool_call>{"gb":8}</tool_call>"#,
        r#"{"plumb_answer": {"gb":8}}"#,
        r#"{"\u0067b":8}"#,
    ] {
        assert_eq!(read(text), (Disk { gb: 8 }, vec![]), "{text}");
    }
}

#[test]
fn fences_and_tags_inside_a_string_are_text() {
    #[derive(Debug, Deserialize, PartialEq)]
    struct Note {
        body: String,
    }
    let body = "```json {} ``` <think> </think> }";
    for (before, after) in [("", ""), ("```json\n", "\n```"), ("So:\n```json\n", "\n```\nOK")] {
        assert_eq!(read::<Note>(&format!(r#"{before}{{"body":"{body}"}}{after}"#)).0.body, body);
    }
}

#[test]
fn lists_and_scalars_are_answers_too() {
    assert_eq!(read::<Vec<u8>>("As in [3]:\n```json\n[1, 2]\n```").0, [1, 2]);
    assert_eq!(read::<Vec<u8>>("The ids:\n[1, 2]\nDone.").0, [1, 2]);
    assert_eq!(read::<u8>("It is\n```json\n42\n```").0, 42);
    assert!(read::<bool>("<think>false</think> true").0);
    assert_eq!(read::<String>(r#""a {\"b\":1} c""#).0, r#"a {"b":1} c"#);
}

#[test]
fn a_citation_is_not_an_answer() {
    assert_eq!(kind::<Vec<u8>>("I cannot say, see [1]."), Kind::NoJson);
    assert_eq!(kind::<Vec<u8>>("[1] says nothing"), Kind::NoJson);
    assert_eq!(kind::<Vec<u8>>("Mine is [2]\n[1]"), Kind::SeveralCandidates);
}

#[test]
fn each_way_of_holding_no_answer_has_its_own_error() {
    for (text, want) in [
        ("", Kind::Empty),
        ("\u{feff} \r\n", Kind::Empty),
        ("<think>hm</think>\n", Kind::Empty),
        ("```json\n```", Kind::Empty),
        ("I would rather not.", Kind::NoJson),
        ("Use {placeholders} like [this].", Kind::NoJson),
        (r#"<think>or {"gb":1}"#, Kind::Truncated),
        (r#"{"gb":8} <think>or"#, Kind::Truncated),
        (r#"{"gb":8"#, Kind::Truncated),
        ("```json", Kind::Truncated),
        ("Sure:\n```json\n{\"disk\":{\"gb\":8},", Kind::Truncated),
        (r#"{"gb":8} or rather {"gb":"#, Kind::Truncated),
        (r#"You sent {"gb":1}. Mine: {"gb":8}"#, Kind::SeveralCandidates),
        (r#"{"gb":8}{"gb":8}"#, Kind::SeveralCandidates),
        ("```\n{\"gb\":1}\n```\n```\n{\"gb\":8}\n```", Kind::SeveralCandidates),
        ("```\n{\"gb\":1}\n```\nNo, {\"gb\":8}", Kind::SeveralCandidates),
        (
            r#"<tool_call>{"gb":1}</tool_call><tool_call>{"gb":8}</tool_call>"#,
            Kind::SeveralCandidates,
        ),
        (r#"{"gb":08}"#, Kind::Malformed),
        (r#"{"gb":NaN}"#, Kind::Malformed),
        (r#"{"gb":8,"a":"\ud800x"}"#, Kind::Malformed),
        ("```\n{\"gb\":1,,}\n```\n```\n{\"gb\":8}\n```", Kind::Malformed),
    ] {
        assert_eq!(kind::<Disk>(text), want, "{text}");
        assert_eq!(error::<Disk>(text).payload(), Some(text));
    }
}

#[test]
fn a_valid_piece_of_broken_json_is_never_the_answer() {
    for text in [
        r#"{"a":1,, "disk":{"gb":8}}"#,
        r#"{my disk: {"gb":8}}"#,
        "{ # mine\n\"disk\": {\"gb\":8}}",
        r#"{"gb":8}, "zone":"b"}"#,
        r#"{"gb":8}, "zone":"b""#,
        r#""disk":{"gb":8}}"#,
        r#"[..., {"gb":8}]"#,
        "```json\n{\"a\":1 \"disk\":\n{\"gb\":8}\n}\n```",
    ] {
        assert_eq!(kind::<Disk>(text), Kind::Malformed, "{text}");
    }
}

#[test]
fn no_cut_of_an_answer_is_ever_completed() {
    #[derive(Debug, Default, Deserialize)]
    #[serde(default)]
    struct Query {
        #[serde(rename = "limit")]
        _limit: u32,
    }
    let whole = r#"{"query":"DELETE FROM logs \u00e9 é \ud83d\ude00","a":[true,null,{"b":-1.5e+3}],"limit":10}"#;
    for (end, _) in whole.char_indices().skip(1) {
        for before in ["", "```json\n", "Sure: "] {
            let text = format!("{before}{}", &whole[..end]);
            assert_eq!(kind::<Query>(&text), Kind::Truncated, "{text}");
        }
    }
}

#[test]
fn a_retracted_or_echoed_answer_never_wins() {
    let fenced = "```json\n{\"gb\":1}\n```\n";
    let echo = r#"You sent {"gb":1}. "#;
    for (first, second, want) in [
        (fenced, r#"Wait, wrong. Corrected: {"gb":8,,}"#, Kind::Malformed),
        (fenced, "Corrected:\n{gb: 8}", Kind::SeveralCandidates),
        (fenced, r#"Corrected: {"gb": 8, ...}"#, Kind::Malformed),
        ("Mine is {\"gb\":8,,}, and you sent\n", fenced, Kind::Malformed),
        (fenced, "Corrected:\n```json\n", Kind::Truncated),
        (echo, "Corrected:\n```json\n", Kind::Truncated),
        (echo, "Corrected:\n```\n", Kind::Truncated),
        (echo, "Corrected:\n```json\n// the size", Kind::Truncated),
        (echo, "<tool_call>", Kind::Truncated),
        (echo, "Corrected:", Kind::Truncated),
    ] {
        assert_eq!(kind::<Disk>(&format!("{first}{second}")), want, "{first}{second}");
    }
    assert_eq!(kind::<Vec<u8>>("```\n[1]\n```\nNo, it is [8]."), Kind::SeveralCandidates);
}

#[test]
fn a_fence_that_the_prompt_opened_may_close() {
    for text in ["{\"gb\":8}\n```", "{\"gb\":8}\n```\nAnything else?"] {
        assert_eq!(read(text), (Disk { gb: 8 }, vec![]), "{text}");
    }
}

#[test]
fn a_draft_in_reasoning_is_never_the_answer() {
    for (open, close) in [
        ("[THINK]", "[/THINK]"),
        ("<seed:think>", "</seed:think>"),
        ("◁think▷", "◁/think▷"),
        ("<|channel|>analysis<|message|>", "<|end|><|start|>assistant<|channel|>final<|message|>"),
        ("<|channel|>analysis<|message|>", "<|channel|>final<|message|>"),
        ("<|channel>thought\n", "<channel|>"),
        ("<|begin_of_thought|>", "<|end_of_thought|><|begin_of_solution|>"),
        ("<|START_THINKING|>", "<|END_THINKING|>"),
        (r#"<thinking type="x">"#, "</thinking>"),
        ("<think >", "</think >"),
        ("<think><analysis>a</analysis>", "</think>"),
        ("```thinking\n", "\n```\n"),
    ] {
        let draft = format!(r#"{open}maybe {{"gb":1}}"#);
        assert_eq!(kind::<Disk>(&draft), Kind::Truncated, "{draft}");
        let whole = format!(r#"{draft}{close}{{"gb":8}}"#);
        assert_eq!(read(&whole), (Disk { gb: 8 }, vec![]), "{whole}");
    }
    for before in ["<think/>", "<think />", "See the [analysis](x) ◁ ", "[think twice] "] {
        assert_eq!(read(&format!(r#"{before}{{"gb":8}}"#)), (Disk { gb: 8 }, vec![]), "{before}");
    }
}
