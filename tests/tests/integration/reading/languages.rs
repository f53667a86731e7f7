use super::{answer, assert_all, cities};

#[test]
fn negation_and_exclusion_are_read_in_each_language() {
    assert_all(
        &cities(),
        "the request negates or excludes a value",
        &[
            "Oslo kommt für uns nicht in Frage",
            "en cualquier sitio menos Madrid",
            "surtout pas à Paris",
            "não quero o servidor em Oslo",
            "ovunque tranne Oslo",
            "除了北京都可以",
            "東京は使わないでください",
            "서울 말고 다른 곳",
            "только не Казань",
            "liever niet in Oslo",
            "ikke i Oslo",
            "Oslo hariç",
            "nie chcę Oslo",
            "jangan di Oslo",
            "لا أريد Oslo",
            "Oslo नहीं चाहिए",
        ],
    );
}

#[test]
fn plain_requests_resolve_in_any_language() {
    let rows = [
        ("Bitte in Oslo anlegen, Backups brauchen wir nicht", "Oslo"),
        ("Crée une base à Paris sans sauvegarde", "Paris"),
        ("すみません、東京でお願いできませんか", "東京"),
        ("北京不错，就用它吧", "北京"),
        ("서울에 서버 하나 만들어 주세요", "서울"),
        ("Tôi cần một chuyến xe đến Oslo", "Oslo"),
        ("Luo uusi palvelin kaupunkiin Oslo", "Oslo"),
    ];
    for (request, city) in rows {
        assert_eq!(answer(&cities(), request), city, "{request}");
    }
}

#[test]
fn a_word_of_one_language_does_not_misfire_in_another() {
    assert_all(
        &cities(),
        "Oslo",
        &[
            "cria um servidor no datacenter de Oslo",
            "print it with the sans font in Oslo",
            "find a hotel by the falls in Oslo",
        ],
    );
}
