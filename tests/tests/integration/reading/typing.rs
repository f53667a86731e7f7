//! Dots, capitals, widths and signs, as people type them.

use super::{NOTHING, answer, cities};

type Retype = fn(&str) -> String;

pub(super) const RETYPINGS: [(&str, Retype); 4] = [
    ("capitals", str::to_uppercase),
    ("title case", title_case),
    ("lower case", str::to_lowercase),
    ("full width", full_width),
];

fn title_case(text: &str) -> String {
    let capitalise = |word: &str| {
        let (first, rest) = word.split_at(word.ceil_char_boundary(1));
        first.to_uppercase() + rest
    };
    text.split_inclusive(char::is_whitespace).map(capitalise).collect()
}

fn full_width(text: &str) -> String {
    let widen = |c: char| char::from_u32(c as u32 + 0xfee0).filter(|_| c.is_ascii_graphic());
    text.chars().map(|c| widen(c).unwrap_or(c)).collect()
}

/// Checks the answer to each request as it is written, and in each retyping.
#[track_caller]
fn assert_however_typed(is_right: fn(&str) -> bool, requests: &[&str]) {
    let cities = cities();
    let misses: Vec<_> = requests
        .iter()
        .flat_map(|text| RETYPINGS.iter().map(|(_, retype)| retype(text)).chain([text.to_string()]))
        .map(|request| (answer(&cities, &request), request))
        .filter(|(answer, _)| !is_right(answer))
        .map(|(answer, request)| format!("{request:?}: {answer}"))
        .collect();
    assert!(misses.is_empty(), "{}", misses.join("\n"));
}

fn is_flag(answer: &str) -> bool {
    answer.starts_with("the request")
}

#[test]
fn a_dot_that_ends_no_sentence_cuts_off_no_doubt() {
    assert_however_typed(
        is_flag,
        &[
            "Don't put approx. 5 TB in Oslo",
            "Do not put 1.5 TB in Oslo",
            "Don't run ASP.NET in Oslo",
            "Don't run .NET in Oslo",
            "Don't run Node.js in Oslo",
            "Don't run Microsoft.Extensions in Oslo",
            "Don't put example.com in Oslo",
            "Don't put the db, cache etc. in Oslo",
            "Don't put the mktg. files in Oslo",
            "Don't let Ms. Lee use Oslo",
            "Don't let Dr. Lee deploy to Oslo",
            "Don't let Prof. Lee use Oslo",
            "Don't put Acme Inc. in Oslo",
            "Don't let Acme Inc. use Oslo",
            "Don't put order no. 5 in Oslo",
            "Don't put John F. Kennedy in Oslo",
            "Don't put É. Zola in Oslo",
            "Don't put Ms. Book in Oslo",
            "Don't put logs, caches, etc., in Oslo",
            "Don't put the files (logs etc.) in Oslo",
            "Use any region exc. Oslo",
            "Don't use e.g. Oslo",
            "Stop hosting Acme Ltd. in Oslo",
            "Avoid the north, incl. Oslo",
            "Compare Bergen vs. Oslo",
            "Use any region excl. Oslo",
        ],
    );
}

#[test]
fn a_small_letter_after_a_dot_keeps_a_capitalised_sentence_open() {
    assert!(is_flag(&answer(&cities(), "Don't put the experim. cluster in Oslo")));
    assert!(is_flag(&answer(&cities(), "Don't put the misc. log in Oslo")));
}

#[test]
fn no_long_word_passes_for_an_abbreviation() {
    for word in [
        "documentation",
        "environment",
        "organisation",
        "infrastructure",
        "monitoring",
        "dashboard",
        "application",
        "credentials",
        "warehouse",
        "contractor",
        "evaluator",
    ] {
        assert_eq!(
            answer(&cities(), &format!("Don't change the {word}. put it in Oslo")),
            "Oslo",
            "{word}"
        );
    }
}

#[test]
fn a_dot_that_ends_a_sentence_ends_its_negation() {
    assert_however_typed(
        |answer| answer == "Oslo",
        &[
            "Don't add backups. Use Oslo",
            "I don't need a db. Put it in Oslo",
            "No backups, logs etc. Please use Oslo",
            "I don't like plan B. I want Oslo",
            "Not Madrid. Oslo.",
            "No. Use Oslo.",
            "Put approx. 5 TB in Oslo",
            "It can't take 200 ms. Use Oslo",
            "Create a VM (don't add backups) in Oslo",
            "Run ASP.NET in Oslo",
        ],
    );
}

#[test]
fn an_identifier_is_no_mention_however_it_is_typed() {
    assert_however_typed(
        |answer| answer == NOTHING,
        &[
            "Open oslo.txt",
            "Ping db.oslo",
            "Write to oslo@example.com",
            "Post in #oslo",
            "请用#東京",
        ],
    );
}

#[test]
fn every_spelling_of_not_casts_doubt() {
    assert_however_typed(
        is_flag,
        &[
            "region!=Oslo",
            "region !== Oslo",
            "region <> Oslo",
            "region =/= Oslo",
            "region =\u{338} Oslo",
            "region: !Oslo",
            "don;t use Oslo",
            "don,t use Oslo",
            "do n't use Oslo",
            "Do not. Use. Oslo.",
            "Never. Ever. Use. Oslo.",
            "Deploy to ~~Oslo~~",
            "Use O\u{336}s\u{336}l\u{336}o\u{336}",
        ],
    );
}

#[test]
fn a_chat_command_is_no_negation() {
    assert_however_typed(|answer| answer == "Oslo", &["!deploy to Oslo"]);
}

#[test]
fn any_line_end_keeps_a_list_under_its_heading() {
    for end in ["\r", "\r\n", "\u{b}", "\u{85}", "\u{2028}"] {
        let lists = ["Do not use:\n- Oslo", "Do not use:\n1. Bergen\n2. Oslo"];
        assert_however_typed(
            is_flag,
            &[&lists[0].replace('\n', end), &lists[1].replace('\n', end)],
        );
    }
}
