use super::Stance::{Asked, Named, Refused};
use super::{assert_oslo, assert_stance, cities};

#[test]
fn refusal_is_read_in_each_language() {
    assert_oslo(
        Refused,
        &[
            "Oslo kommt für uns nicht in Frage",
            "en cualquier sitio menos Oslo",
            "surtout pas à Oslo",
            "não quero o servidor em Oslo",
            "ovunque tranne Oslo",
            "liever niet in Oslo",
            "ikke i Oslo",
            "Oslo hariç",
            "nie chcę Oslo",
            "jangan di Oslo",
            "لا أريد Oslo",
            "Oslo नहीं चाहिए",
            "không dùng Oslo",
            "nechci Oslo",
            "όχι στο Oslo",
            "älä käytä Oslo",
            "בלי Oslo",
            "nem kell Oslo",
            "nu vreau Oslo",
            "nemoj Oslo",
            "ไม่เอา Oslo",
        ],
    );
}

#[test]
fn refusal_is_read_in_other_scripts() {
    for (term, request) in [
        ("北京", "除了北京都可以"),
        ("東京", "東京は使わないでください"),
        ("서울", "서울 말고 다른 곳"),
        ("Казань", "только не Казань"),
    ] {
        assert_stance(&cities(), term, Refused, &[request]);
    }
}

#[test]
fn the_value_alone_is_asked_for_in_any_script() {
    assert_stance(&cities(), "東京", Asked, &["東京", "東京でお願いします"]);
    assert_stance(&cities(), "Казань", Asked, &["Казань, пожалуйста"]);
}

#[test]
fn a_word_of_one_language_does_not_refuse_in_another() {
    assert_oslo(
        Named,
        &[
            "cria um servidor no datacenter de Oslo",
            "we print it with the sans font in Oslo",
            "Bitte in Oslo anlegen, Backups brauchen wir nicht",
            "Crée une base à Oslo sans sauvegarde",
        ],
    );
}
