//! Each kind of doubt, by the message of its flag.

use super::{assert_all, cities, known};

#[track_caller]
fn assert_doubt(message: &str, requests: &[&str]) {
    assert_all(&cities(), &format!("the request {message}"), requests);
}

#[test]
fn negation_and_exclusion() {
    assert_doubt(
        "negates or excludes a value",
        &[
            "anywhere but Oslo",
            "any region but Oslo",
            "I really don't think we should be putting more data in Oslo",
            "Do not, under any circumstances, use Oslo",
            "I'd rather we didn't add yet another server in Oslo",
            "we can't in good conscience put it in Oslo",
            "steer clear of Oslo",
            "policy keeps us from using Oslo",
            "a route without going through Oslo",
            "an Oslo-free route",
            "region != Oslo",
            "please do not deploy it in\nOslo",
            "- [ ] Oslo",
        ],
    );
    let tiers = known(&["premium"]);
    assert_all(&tiers, "the request negates or excludes a value", &["a non-premium plan"]);
}

#[test]
fn items_share_the_doubt_of_their_list() {
    assert_doubt(
        "negates or excludes a value",
        &[
            "not Madrid, Paris or Oslo",
            "Skip Bergen, Lund and Oslo",
            "to avoid: Oslo",
            "Do not use:\n- Bergen\n- Oslo",
            "Do not use:\r\n\r\n1. Bergen\r\n2. Oslo",
            "## Not allowed\n* Bergen\n* Oslo",
            "Excluded:\nBergen\nOslo",
        ],
    );
}

#[test]
fn rejection() {
    assert_doubt(
        "speaks against a value",
        &[
            "Oslo keeps letting us down",
            "Madrid, Paris and Oslo are all too far",
            "Oslo? No thanks",
            "it would be a mistake to use Oslo",
            "Oslo 👎",
            "Oslo: not for this team",
            "keep Oslo out of it",
            "I'd love Oslo, but legal disagrees",
            "Use Oslo. They don't deliver there.",
            "We're in Oslo. Host it in Bergen.",
        ],
    );
}

#[test]
fn retraction() {
    assert_doubt(
        "takes a value back",
        &[
            "put it in Oslo, no wait",
            "put it in Oslo... oops I meant Bergen",
            "Use Oslo. Or use Bergen instead.",
            "Use Oslo. Three nodes, nightly snapshots, hourly metrics. Scratch that.",
            "Use Oslo.\nThree nodes with nightly snapshots and hourly metrics\nActually, make it Bergen",
            "~~Oslo~~ Bergen",
            "put it in Oslo\n*Bergen",
        ],
    );
}

#[test]
fn leaving() {
    assert_doubt(
        "names a value that is being left",
        &[
            "we need to move off Oslo",
            "we're dropping Oslo",
            "stop hosting in Oslo",
            "a flight from Oslo to Bergen",
            "copy it from Oslo to Madrid",
            "Oslo -> Bergen",
        ],
    );
}

#[test]
fn comparison() {
    assert_doubt(
        "names a value in a comparison",
        &[
            "somewhere cheaper than Oslo",
            "a cluster like the Oslo one",
            "somewhere as quick as Oslo",
            "the same price as Oslo",
            "an Oslo-style setup",
        ],
    );
}

#[test]
fn alternatives() {
    assert_doubt(
        "names a value as one of several options",
        &[
            "Oslo or Madrid",
            "Oslo/Madrid",
            "use Bergen or Oslo",
            "use Oslo, or maybe Bergen",
            "we're considering Oslo",
        ],
    );
}

#[test]
fn conditions() {
    assert_doubt(
        "names a value under a condition",
        &[
            "use Oslo if it has GPUs",
            "if Bergen fills up, use Oslo",
            "use Oslo, unless Bergen opens",
        ],
    );
}

#[test]
fn questions_about_a_value() {
    assert_doubt(
        "asks about a value",
        &["why did you pick Oslo?", "does Oslo have GPUs?", "is that Oslo?"],
    );
}

#[test]
fn a_clause_that_is_no_choice_needs_no_listed_word() {
    assert_doubt(
        "mentions a value without asking for it",
        &[
            "Oslo gives me hives",
            "Oslo flopped",
            "legal torpedoed Oslo",
            "using Oslo would bankrupt us",
            "find a price that trounces Oslo",
            "let's shelve Oslo",
            "I'm leery of Oslo",
            "we ran it in Oslo last year",
            "Book a server. My brother works for Oslo.",
            "a database for the Oslo team",
        ],
    );
}

#[test]
fn names() {
    assert_doubt(
        "has a value that may be part of a name",
        &[
            "cc Sydney on the ticket",
            "email Paris Hilton",
            "book the Oslo Grand Hotel",
            "a bucket named Oslo",
        ],
    );
}

#[test]
fn several_values() {
    assert_doubt(
        "names more than one value",
        &["Oslo and Madrid", "replicate the Oslo database to Madrid", "東京大阪間で複製"],
    );
}

#[test]
fn doubt_about_a_rival_does_not_remove_it() {
    assert_doubt(
        "mentions a value without asking for it",
        &["We ran it in Oslo. Put it in Madrid."],
    );
}
