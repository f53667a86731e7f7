//! The plain shapes that ask for a value, and what spoils them.

use super::Stance::{Asked, Named};
use super::{assert_oslo, assert_stance, known};

#[test]
fn the_value_alone() {
    assert_oslo(
        Asked,
        &[
            "Oslo",
            "Oslo, please!",
            "Yes, Oslo. Thanks",
            "the Oslo region",
            "\"Oslo\"",
            "Oslo bitte",
            "Oslo, not Madrid",
        ],
    );
}

#[test]
fn a_label() {
    assert_oslo(Asked, &["region: Oslo", "--region=oslo", "Name: blog\nRegion: Oslo\nPublic: no"]);
}

#[test]
fn a_label_that_is_not_the_only_one_or_not_the_fields() {
    assert_oslo(
        Named,
        &[
            "Office: Oslo",
            "Old region: Oslo",
            "Region: Oslo\nNew region: Bergen",
            "Region: Oslo\nPlease move it to Sweden",
        ],
    );
}

#[test]
fn only_in_to_a_cue_or_a_verb_of_choosing_leads() {
    assert_oslo(
        Named,
        &[
            "Oslo, 3 nodes, 16 GB",
            "a ticket for Oslo",
            "pick me up at Oslo",
            "sync it with Oslo",
            "Oslo is fine",
            "book the Oslo class",
        ],
    );
}

#[test]
fn a_command_a_wish_a_question_or_a_fragment() {
    assert_oslo(
        Asked,
        &[
            "deploy it to Oslo",
            "Could you please use Oslo for staging?",
            "I'd like a Postgres DB in Oslo with 4 TB",
            "no backups needed, put it in Oslo",
            "make it Oslo",
            "set the region to Oslo on Friday",
            "switch from Madrid to Oslo",
            "what is the weather in Oslo?",
            "Put it in Oslo and mail me the address",
            "Hi,\n\nplease host it in Oslo.\n\nThanks,\nPlatform Team",
        ],
    );
}

#[test]
fn another_phrase_that_could_hold_the_value() {
    assert_oslo(
        Named,
        &[
            "Replicate the Oslo database to Sweden",
            "Deploy to Spain, with failover in Oslo",
            "deploy to spain, with failover in the oslo region",
            "Deploy to Bergen and send the invoice to Oslo",
            "Deploy the Swedish one and send the invoice to Oslo",
            "Ship 40 cartons to Oslo from the Dutch warehouse",
            "put it on the west coast for the launch in Oslo",
            "Pick the nearest region and bill it to Oslo",
            "Send the invoice to Oslo. Hosting must be Swedish.",
            "Set it up in Spain.\n\nBest regards,\nFinance\nOslo",
            "use Oslo and Bergen",
        ],
    );
}

#[test]
fn contrast_doubt_and_other_peoples_words() {
    assert_oslo(
        Named,
        &[
            "use Oslo if it has GPUs",
            "use Oslo or Bergen",
            "if Bergen fills up, use Oslo",
            "why did you pick Oslo?",
            "we were in Oslo",
            "they said \"put it in Oslo\"",
            "Use Oslo. They don't deliver there.",
            "I'd love Oslo, but legal disagrees",
            "Put it anywhere more than 500 km from Oslo",
        ],
    );
}

#[test]
fn a_mention_that_is_not_a_whole_phrase_or_is_not_led() {
    assert_oslo(
        Named,
        &[
            "book the Oslo Grand Hotel",
            "an Oslo-based host",
            "a database for the Oslo team",
            "Oslo gives me hives",
            "let's shelve Oslo",
            "cc Oslo on the ticket",
            "order a second screen for our Oslo",
            "Brisket with the Oslo side.",
            "It crashed in Oslo",
            "move the server in Oslo",
            "Stockholm to Oslo",
            "Saw your advert in Oslo",
            "My server got moved to Oslo",
            "Oslo is fine. It's the other one.",
            "a quote for our office in Oslo",
            "cake for the Oslo morning",
            "I need a van to fix in Oslo",
            "I'm in Oslo",
        ],
    );
}

#[test]
fn another_language_only_names() {
    assert_oslo(
        Named,
        &[
            "Bitte alles in Oslo anlegen",
            "Luo uusi palvelin kaupunkiin Oslo",
            "Tôi cần một chuyến xe đến Oslo",
        ],
    );
}

#[test]
fn a_word_before_a_noun_is_only_named() {
    let terms = known(&["ground", "business", "gold"]);
    assert_stance(
        &terms,
        "ground",
        Named,
        &["order two bags of ground coffee", "get ground coffee"],
    );
    assert_stance(&terms, "business", Named, &["Yes, charge my business card."]);
    assert_stance(&terms, "gold", Asked, &["the gold region, please", "put us on the gold region"]);
    assert_stance(&terms, "gold", Named, &["the gold plan, please"]);
}

#[test]
fn a_long_message_has_no_plain_shape() {
    assert_oslo(Named, &[&format!("{}Put it in Oslo", "Hello. ".repeat(150))]);
}

#[test]
fn one_term_never_changes_how_another_is_read() {
    let (few, more) =
        (["refund", "voucher", "coupon"], ["refund", "voucher", "coupon", "gift card"]);
    for terms in [&few[..], &more] {
        assert_stance(&known(terms), "refund", Named, &["where is my refund?", "refund my order"]);
        assert_stance(&known(terms), "refund", Asked, &["I want a refund"]);
    }
}
