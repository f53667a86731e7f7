//! A long request is read as a short one is, or else it is flagged.

use plumb::{Message, Plumb, Quantity, Request};

use crate::outcome::{CLEAN, Cloud, cloud, lines};

#[derive(Plumb)]
struct Written<T> {
    #[plumb(verbatim)]
    values: Vec<T>,
}

#[derive(Plumb)]
#[plumb(context = Cloud)]
struct Deploy {
    #[plumb(fidelity = "regions")]
    regions: Vec<String>,
}

fn deploy(regions: &[&str], talk: &[Message<'_>]) -> Vec<String> {
    let regions = regions.iter().map(|region| region.to_string()).collect();
    lines(&Deploy { regions }.plumb(Request::conversation(talk), &cloud()))
}

fn prose(sentences: usize) -> String {
    "The parcel arrived on time. ".repeat(sentences)
}

#[test]
fn a_value_is_refused_in_a_turn_of_any_length() {
    for sentences in [0, 200, 5000] {
        let turn = format!("{}Refund ORD-2, not ORD-1. Pay $20, not $1,200.", prose(sentences));
        let ids = Written { values: vec!["ORD-2", "ord-1"] }.plumb(&turn, &());
        let sums = Written { values: vec![20, 1200] }.plumb(&turn, &());
        for report in [ids, sums] {
            assert_eq!(lines(&report), ["flag verbatim.values values[1]"], "{sentences}");
        }
    }
}

#[test]
fn one_refused_value_is_found_among_thousands() {
    let ids: Vec<_> = (0..3000).map(|id| format!("ORD-{id}")).collect();
    let turn = format!("Refund {}. But not ORD-2999.", ids[..2999].join(", "));
    let report = Written { values: ids }.plumb(&turn, &());
    assert_eq!(lines(&report), ["flag verbatim.values values[2999]"]);
}

#[test]
fn a_proposal_is_not_accepted_by_a_reply_that_is_too_long_to_read() {
    for (sentences, is_clean) in [(2, true), (200, false)] {
        let reply = prose(sentences);
        let talk = [Message::assistant("Tokyo and Mumbai?"), Message::user(&reply)];
        assert_eq!(deploy(&["ap-northeast-1"], &talk).is_empty(), is_clean);
        assert_eq!(deploy(&["ap-northeast-1", "ap-south-1"], &talk).is_empty(), is_clean);
    }
}

#[test]
fn a_flood_that_the_user_declined_does_not_hide_what_they_asked_for() {
    let flood = "Tokyo? ".repeat(5000);
    let talk = [Message::user("Mumbai"), Message::assistant(&flood), Message::user("no")];
    assert_eq!(deploy(&["us-east-1"], &talk), ["flag fidelity.regions regions[0]"]);
    assert_eq!(deploy(&["us-east-1", "eu-central-1"], &talk), ["flag fidelity.regions regions"]);
}

#[test]
fn a_flood_of_numbers_is_flagged_even_if_none_is_an_amount() {
    struct Host {
        sizes: Quantity,
    }
    #[derive(Plumb)]
    #[plumb(context = Host)]
    struct Disk {
        #[plumb(fidelity = "sizes")]
        gb: u32,
    }

    let host = Host { sizes: Quantity::builder().unit(1, ["GB"]).build().unwrap() };
    let check = |request: Request<'_>| lines(&Disk { gb: 8 }.plumb(request, &host));
    let (few, many) = ("1/".repeat(1000), "1/".repeat(70_000));
    assert_eq!(check(Request::new(&format!("{few} and 8 GB"))), CLEAN);
    assert_eq!(check(Request::new(&format!("{many} and 9 GB"))), ["flag fidelity.gb gb"]);
    assert_eq!(check(Request::new("go").earlier(vec![few.as_str(); 70])), ["flag fidelity.gb gb"]);
}

#[test]
fn a_number_is_found_after_a_flood_of_near_matches() {
    let flood = "1/".repeat(20_000);
    let check = |turn: &str| lines(&Written { values: vec![1] }.plumb(turn, &()));
    assert_eq!(check(&format!("{flood}1, and 1 more")), CLEAN);
    assert_eq!(check(&format!("{flood}1, and 2 more")), ["block verbatim.values values[0]"]);
}
