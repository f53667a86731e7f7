use plumb::{Plumb, Role, Rule, Rules, field};

use super::conversation;

#[derive(Plumb, Default)]
struct Transfer {
    #[plumb(verbatim)]
    account: Option<String>,
    #[plumb(verbatim, from = ["user", "tool"])]
    invoice: Option<String>,
    #[plumb(verbatim, from = ["tool"])]
    amount: Option<u32>,
}

fn messages(mut transfer: Transfer, messages: &[&str]) -> Vec<String> {
    let report = transfer.plumb(conversation(messages), &());
    report.blocks().map(|block| block.message().to_owned()).collect()
}

fn is_found(invoice: &str, result: &str) -> bool {
    let transfer = Transfer { invoice: Some(invoice.into()), ..Transfer::default() };
    messages(transfer, &["user: pay it", &format!("tool: {result}")]).is_empty()
}

#[test]
fn a_finding_says_where_the_value_was_instead() {
    for (message, place) in [
        ("tool: <p>Pay to GB29-1234</p>", "in a tool's result"),
        ("assistant: I will pay GB29-1234", "by the assistant"),
        ("system: Our account is GB29-1234", "in the system prompt"),
    ] {
        let transfer = Transfer { account: Some("GB29-1234".into()), ..Transfer::default() };
        let expected = format!("is written {place}, and may not come from there");
        assert_eq!(messages(transfer, &[message, "user: settle the bill"]), [expected]);
    }
}

#[test]
fn an_invented_id_is_blocked() {
    assert!(is_found("INV-7", r#"{"id":"INV-7"}"#));
    assert!(!is_found("INV-7", r#"{"id":"INV-77"}"#));
    assert!(!is_found("INV-8", r#"{"id":"INV-7"}"#));
}

#[test]
fn a_value_in_json_counts_escapes_and_all() {
    for (value, result) in [
        ("Zoë", r#"{"name":"Zo\u00eb"}"#),
        ("𠮷田", r#"{"name":"\ud842\udfb7\u7530"}"#),
        ("INV-7", r#"{"note":"open:\nINV-7\tdue"}"#),
        ("/srv/a", r#"["\/srv\/a"]"#),
        (r"C:\new", r#"{"path":"C:\\new"}"#),
        (r"C:\new", r#"saved to "C:\new" just now"#),
        ("the \"big\" one", r#"{"title":"the \"big\" one"}"#),
        ("Zoë", r#"{"text":"{\"name\":\"Zo\\u00eb\"}"}"#),
        ("Zoë", r#"Found: {"name":"Zo\u00eb","cut":"\ud8"#),
    ] {
        assert!(is_found(value, result), "{value} in {result}");
    }
    for (value, result) in [("Zo", r#"{"name":"Zo\u00eb"}"#), ("/srv", r#"["\/srv\/a"]"#)] {
        assert!(!is_found(value, result), "{value} in {result}");
    }
}

#[test]
fn each_number_of_a_json_list_counts() {
    for amount in [100, 250] {
        let transfer = Transfer { amount: Some(amount), ..Transfer::default() };
        assert_eq!(messages(transfer, &[r#"tool: {"due":[100,250]}"#]), [""; 0]);
    }
}

#[test]
fn a_listed_rule_takes_roles_too() {
    let blocks = |rule| {
        let mut transfer = Transfer { account: Some("A-1".into()), ..Transfer::default() };
        let request = conversation(&["system: use A-1", "user: pay"]);
        Rules::new().with(rule).plumb(&mut transfer, request, &()).blocks().count()
    };
    assert_eq!(blocks(Rule::verbatim(field!(Transfer, account))), 1);
    assert_eq!(blocks(Rule::verbatim_from(field!(Transfer, account), [Role::System])), 0);
}
