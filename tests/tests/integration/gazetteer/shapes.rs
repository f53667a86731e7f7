//! Awkward texts, long enough that a search that was not linear would never end.

use super::named;

const REPEATS: usize = 200_000;

#[test]
fn awkward_texts_give_the_right_count() {
    let gazetteer = named(&["a", "α", "c++", ".net", "1", "b b b b c", "d eeeeeeee", "上海"], &[]);
    for (before, repeated, after, mentions) in [
        ("", "a ", "", REPEATS),
        ("", "上海", "", REPEATS),
        ("", "a", "", 0),
        ("", "α", "", 0),
        ("", "1", "", 0),
        ("", "a1", "", 0),
        ("", "α1", "", 0),
        ("", "a\u{200b}", "", 0),
        ("a", "\u{301}", "", 1),
        ("上", "\u{301}", "海", 1),
        ("", "b ", "c", 1),
        ("b", "-", "b b b c", 1),
        ("b", "\t", "b b b c", 1),
        ("d", " ", "eeeeeeee", 1),
        ("d ", "e", "", 0),
        ("d ", "e\u{301}", "", 0),
        ("d ", "é", "", 0),
        ("", "eeeeeeee ", "", 0),
        ("", "1eeeeeeee", "", 0),
        ("", ".", " .net", 1),
        ("c", "+", "", 0),
    ] {
        let text = format!("{before}{}{after}", repeated.repeat(REPEATS));
        assert_eq!(gazetteer.mentions(&text).count(), mentions, "{repeated:?}");
    }
}
