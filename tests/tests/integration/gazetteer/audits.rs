use plumb::{Gazetteer, audit};

fn regions() -> Gazetteer<&'static str> {
    Gazetteer::builder()
        .terms([("Mumbai", "ap-south-1"), ("Bombay", "ap-sotuh-1"), ("Reading", "eu-west-9")])
        .terms([("York", "eu-west-2"), ("New York", "us-east-1"), ("New York City", "us-east-1")])
        .build()
        .unwrap()
}

fn lines(gaps: &[audit::Gap<&str>]) -> Vec<String> {
    gaps.iter().map(ToString::to_string).collect()
}

#[test]
fn finds_a_code_with_no_term() {
    let gaps = audit::codes_without_terms(&regions(), ["ap-south-1", "sa-east-1"]);
    assert_eq!(lines(&gaps), [r#"no term has the code "sa-east-1""#]);
}

#[test]
fn finds_an_alias_whose_code_is_not_published() {
    let published = ["ap-south-1", "eu-west-2", "eu-west-9", "us-east-1"];
    let gaps = audit::unpublished_codes(&regions(), published);
    assert_eq!(lines(&gaps), [r#""Bombay" has the code "ap-sotuh-1", which is not published"#]);
}

#[test]
fn finds_a_term_that_does_not_resolve_to_its_own_code() {
    let words =
        Gazetteer::builder().terms([("Oslo", "oslo"), ("Berlin", "berlin")]).build().unwrap();
    assert_eq!(audit::unresolved_terms(&words, "deploy to {}"), []);
    let gaps = audit::unresolved_terms(&words, "deploy to {}, not Berlin");
    assert_eq!(lines(&gaps), [r#""Berlin" does not resolve to its code "berlin""#]);
}

#[test]
fn finds_a_term_inside_another_with_a_different_code() {
    assert_eq!(
        lines(&audit::nested_terms(&regions())),
        [
            r#""York" lies inside "New York", which has a different code"#,
            r#""York" lies inside "New York City", which has a different code"#,
        ]
    );
}

#[test]
fn finds_a_term_that_fires_on_ordinary_text() {
    let samples = ["make it bigger", "put the logs in Reading order"];
    assert_eq!(
        lines(&audit::false_hits(&regions(), samples)),
        [r#""Reading" fires on "put the logs in Reading order""#]
    );
}
