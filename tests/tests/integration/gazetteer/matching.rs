use plumb::{Gazetteer, Resolution};

use super::named;

/// Each row is a text and the terms that it mentions. `?` marks an unclear mention.
#[track_caller]
fn assert_mentions(gazetteer: &Gazetteer<&str>, rows: &[(&str, &[&str])]) {
    for (text, expected) in rows {
        let found: Vec<String> = gazetteer
            .mentions(text)
            .map(|found| format!("{}{}", found.code(), if found.is_clear() { "" } else { "?" }))
            .collect();
        assert_eq!(found, *expected, "in {text:?}");
    }
}

/// Each row is a term and a text that is the same term.
#[track_caller]
fn assert_same(rows: &[(&'static str, &str)]) {
    for (term, written) in rows {
        let (gazetteer, text) = (named(&[term], &[]), format!("to {written} now"));
        let found: Vec<&str> = gazetteer.mentions(&text).map(|found| &text[found.span()]).collect();
        assert_eq!(found, [*written], "for the term {term:?}");
    }
}

#[track_caller]
fn assert_absent(rows: &[(&'static str, &str)]) {
    for (term, text) in rows {
        assert_eq!(named(&[term], &[]).mentions(text).count(), 0, "{term:?} in {text:?}");
    }
}

#[test]
fn case_folds_in_every_script() {
    assert_same(&[
        ("oslo", "oslO"),
        ("izmir", "İZMİR"),
        ("Diyarbakır", "DIYARBAKIR"),
        ("Gießen", "GIESSEN"),
        ("giessen", "GIEẞEN"),
        ("Βόλος", "ΒΟΛΟΣ"),
        ("Москва", "МОСКВА"),
        ("Երևան", "ԵՐԵՒԱՆ"),
    ]);
}

#[test]
fn optional_accents_fold() {
    assert_same(&[
        ("Bogotá", "Bogota"),
        ("bogota", "Bogota\u{301}"),
        ("Łódź", "Lodz"),
        ("Tromsø", "TROMSO"),
        ("Da Nang", "Đà Nẵng"),
        ("Орёл", "Орел"),
        ("орел", "Оре\u{308}л"),
        ("Москва", "Москва\u{301}"),
        ("مصر", "مِصْر"),
    ]);
}

#[test]
fn marks_that_carry_meaning_stay() {
    assert_absent(&[
        ("мой", "мои"),
        ("мои", "мои\u{306}"),
        ("कल", "काल"),
        ("कल", "कला"),
        ("ปา", "ป่า"),
        ("ไม", "ไม้"),
        ("かき", "かぎ"),
        ("かき", "かき\u{3099}"),
        ("서우", "서\u{110b}\u{116e}\u{11af}"),
    ]);
}

#[test]
fn composed_and_decomposed_forms_are_the_same() {
    assert_same(&[
        ("мой", "мои\u{306}"),
        ("かぎ", "かき\u{3099}"),
        ("서울", "\u{1109}\u{1165}\u{110b}\u{116e}\u{11af}"),
    ]);
}

#[test]
fn width_and_invisible_characters_fold() {
    assert_same(&[
        ("us-east-1", "ＵＳ－ＥＡＳＴ－１"),
        ("c++", "Ｃ＋＋"),
        ("パリ", "ﾊﾟﾘ"),
        ("Sheffield", "Sheﬃeld"),
        ("Frankfurt", "Frank\u{ad}furt"),
        ("Frankfurt", "F\u{200b}rank\u{200d}furt"),
        ("New York", "New\u{a0}York"),
        ("Côte d'Ivoire", "Cote d’Ivoire"),
    ]);
}

#[test]
fn separators_are_all_alike() {
    assert_same(&[
        ("us-east-1", "US_EAST_1"),
        ("us-east-1", "US East 1"),
        ("us-east-1", "us–east–1"),
        ("America/New_York", "america new york"),
        ("new york", "New\r\n  York"),
        ("new york", "New** **York"),
        ("new york", "New\n> York"),
        ("R&B", "r & b"),
    ]);
}

#[test]
fn a_phrase_crosses_only_the_punctuation_that_its_term_has() {
    assert_same(&[
        ("N. Virginia", "N. Virginia"),
        ("N. Virginia", "N Virginia"),
        ("Washington, D.C.", "Washington D.C"),
        ("Washington, D.C.", "washington, d.c"),
    ]);
    assert_absent(&[
        ("new york", "something new. York is next"),
        ("new york", "new, York"),
        ("new york", "new; York"),
        ("new york", "new\n\nYork"),
        ("new york", "new\r\n \r\nYork"),
        ("new york", "- new\n- York"),
        ("N. Virginia", "N, Virginia"),
        ("上海", "楼上。海边"),
    ]);
}

#[test]
fn only_whole_words_match() {
    assert_absent(&[
        ("rich", "host it in Zürich"),
        ("rich", "host it in Zu\u{308}rich"),
        ("furt", "Frank\u{ad}furt"),
        ("oslo", "Oslofjord"),
        ("a", "a100"),
        ("x", "a100x"),
        ("100", "a100"),
        ("3", "the 3rd"),
        ("3", "3.5 or 1,3"),
        ("gpt-4", "gpt-4.1"),
        ("v1", "v1.2"),
        ("us-east-1", "us-east-1a"),
        ("us-east-1", "us-east-12"),
        ("s", "it's"),
        ("won", "it won’t"),
        ("c", "c'est bon"),
    ]);
}

#[test]
fn a_word_ends_at_a_symbol_a_number_or_another_script() {
    assert_mentions(
        &named(&["USD", "€", "上海", "서울", "กรุงเทพ", "Oslo", "Irlande"], &[]),
        &[
            ("1500USD", &["USD"]),
            ("€250 or 250€", &["€", "€"]),
            ("在上海2台", &["上海"]),
            ("部署到Oslo吧", &["Oslo"]),
            ("서울에", &["서울"]),
            ("ไปกรุงเทพวันนี้", &["กรุงเทพ"]),
            ("«Oslo», 3×Oslo, Oslo's, Oslo™", &["Oslo"; 4]),
            ("l’Irlande", &["Irlande"]),
            ("Oslo+Irlande", &["Oslo", "Irlande"]),
        ],
    );
}

#[test]
fn symbols_tell_terms_apart() {
    assert_mentions(
        &named(&["c", "c++", "c#", ".net", "net", "2", "2%", "A", "A+", "A-", "-5", "5"], &[]),
        &[
            ("C, C++ and C#.", &["c", "c++", "c#"]),
            ("C/C++17", &["c", "c++"]),
            ("用C#写", &["c#"]),
            ("C #1", &["c"]),
            ("on .NET", &[".net"]),
            ("Gross. Net", &["net"]),
            ("2% or 2 % or 2", &["2%", "2%", "2"]),
            ("A+, A- or A", &["A+", "A-", "A"]),
            ("A + B, A+B, A-list", &["A"; 3]),
            ("-5 or 4-5", &["-5", "5"]),
        ],
    );
}

#[test]
fn a_term_never_matches_inside_a_signed_name() {
    assert_absent(&[("c", "C++"), ("c", "C#"), ("c", "用C#写"), ("c+", "C++"), ("2", "2%")]);
    assert_mentions(&named(&["UTC", "Pro"], &[]), &[("UTC+2", &["UTC?"]), ("Pro+", &["Pro?"])]);
}

#[test]
fn a_number_after_a_comma_hides_no_name() {
    assert_mentions(
        &named(&["us-east-1"], &[]),
        &[("部署到us-east-1，500GB", &["us-east-1"]), ("us-east-1,500 GB", &["us-east-1?"])],
    );
}

#[test]
fn a_few_katakana_among_more_are_unclear() {
    assert_mentions(
        &named(&["インド", "シンガポール"], &[]),
        &[
            ("インドに", &["インド"]),
            ("インドネシアに", &["インド?"]),
            ("シンガポールリージョン", &["シンガポール"]),
        ],
    );
}

#[test]
fn the_longest_match_wins_and_crossing_matches_both_stand() {
    assert_mentions(
        &named(&["york", "new york", "york harbour", "new york city hall"], &["york minster"]),
        &[
            ("new york", &["new york"]),
            ("new york city", &["new york"]),
            ("new york city hall", &["new york city hall"]),
            ("new york harbour", &["new york", "york harbour"]),
            ("york minster, york", &["york"]),
            ("new york minster", &["new york?"]),
        ],
    );
    let crossed_from_the_left = named(&["york harbour"], &["old york"]);
    assert_mentions(&crossed_from_the_left, &[("old york harbour", &["york harbour?"])]);
}

#[test]
fn spans_slice_the_text_as_it_was_written() {
    let (cities, text) = (named(&["oslo"], &[]), "\u{feff}İİ then Oslo\u{200b}");
    let spans: Vec<&str> = cities.mentions(text).map(|found| &text[found.span()]).collect();
    assert_eq!(spans, ["Oslo"]);
}

#[test]
fn reported_faults_resolve_rightly() {
    use Resolution::{Ambiguous, Resolved, Unresolved};
    let places = named(
        &[
            "rich",
            "izmir",
            "東京",
            "大阪",
            "c",
            "c++",
            "c#",
            "new york",
            "york harbour",
            "oslo",
            "madrid",
            "virginia",
            "Bogotá",
            "mexico",
        ],
        &["west virginia", "new mexico"],
    );
    for (text, expected) in [
        ("host it in Zürich", Unresolved),
        ("host it in Zu\u{308}rich", Unresolved),
        ("İZMİR please", Resolved("izmir")),
        ("東京大阪間で複製", Ambiguous),
        ("rewrite it in C#.", Resolved("c#")),
        ("new york harbour", Ambiguous),
        ("Oslo/Madrid", Ambiguous),
        ("West\n  Virginia", Unresolved),
        ("deploy to oslO. Thanks", Resolved("oslo")),
        ("in Bogota", Resolved("Bogotá")),
        ("store it in New Mexico", Unresolved),
    ] {
        assert_eq!(places.resolve(text), expected, "{text:?}");
    }
}
