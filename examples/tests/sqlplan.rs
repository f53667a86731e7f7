//! The sqlplan example: its rules, and what reaches the database.

use plumb::testing::{self, Case, Expected};
use plumb::{Guard, Plumb, Verdict};
use plumb_examples::sqlplan::{Catalog, Database, Outcome, Plan};

fn catalog() -> Catalog {
    Database::shop().unwrap().catalog().unwrap()
}

fn case<'a>(request: &'a str, query: &str) -> Case<'a, Plan, Catalog> {
    Case::new(query, request, Plan::new(query, None))
}

#[track_caller]
fn assert_each(queries: &[&str], finding: Option<Expected>) {
    let cases = queries.iter().map(|query| {
        finding.clone().into_iter().fold(case("tidy up the orders", query), Case::finding)
    });
    let _ = testing::run(&catalog(), cases);
}

fn execute(request: &str, plan: Plan) -> Outcome {
    let database = Database::shop().unwrap();
    match plan.verify(request, &database.catalog().unwrap()) {
        Verdict::Proceed(plan) => database.execute(&plan).unwrap(),
        other => panic!("{}", other.report()),
    }
}

#[test]
fn every_rule_fires() {
    let all = "SELECT * FROM orders";
    let cases = [
        case("list the orders in eu-west-2", all),
        Case::new("a wrong limit", "the 3 newest orders", Plan::new(all, Some(30)))
            .output(Plan::new(all, Some(3)))
            .finding(Expected::corrected("fidelity.limit", "limit", 30, 3)),
        case("the top 5 or 10 orders", "SELECT * FROM orders LIMIT 5")
            .finding(Expected::flagged("fidelity.limit", "limit").message_omits("10")),
        case("top 3 orders", "SELECT * FROM (SELECT * FROM orders LIMIT 2) LIMIT 3")
            .finding(Expected::flagged("sql.limit_applies", "limit")),
        Case::new(
            "a limit on a change",
            "tidy",
            Plan::new("DELETE FROM orders WHERE id = 1", Some(1)),
        )
        .finding(Expected::blocked("sql.limit_applies", "limit")),
        case("list users", "SELECT * FROM users")
            .finding(Expected::blocked("sql.table_exists", "query").message_contains("users")),
        case("tidy", "DELETE FROM orders")
            .finding(Expected::blocked("sql.bounded_mutation", "query")),
        case("tidy", "SELECT total FROM orders")
            .finding(Expected::blocked("sql.compiles", "query")),
        case("tidy", "DROP TABLE orders").finding(Expected::blocked("sql.statement", "query")),
    ];
    testing::run(&catalog(), cases).assert_all_fired();
}

#[test]
fn known_tables_pass_however_they_are_named() {
    assert_each(
        &[
            "\u{feff}select * from ORDERS;",
            "SELECT 1 FROM \"Orders\" JOIN [customers] JOIN `orders` JOIN main.orders",
            "WITH ghosts AS (SELECT * FROM orders) SELECT * FROM Ghosts",
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION SELECT i + 1 FROM n WHERE i < 3) SELECT i FROM n",
            "SELECT 'FROM ghosts; DROP TABLE orders' FROM orders -- JOIN ghosts",
        ],
        None,
    );
}

#[test]
fn unknown_tables_are_found_wherever_they_stand() {
    assert_each(
        &[
            "SELECT * FROM orders WHERE id IN (SELECT id FROM ghosts)",
            "SELECT id FROM orders UNION SELECT id FROM ghosts",
            "WITH orders AS (SELECT * FROM ghosts) SELECT * FROM orders",
            "SELECT * FROM (WITH ghosts AS (SELECT 1) SELECT * FROM ghosts), ghosts",
            "WITH ghosts AS (SELECT 1) SELECT * FROM main.ghosts",
            "WITH ghosts AS (SELECT 1) DELETE FROM ghosts WHERE id = 1",
            "INSERT INTO ghosts VALUES (1)",
            "SELECT * FROM other.orders",
            "SELECT * FROM sqlite_master",
            "SELECT * FROM pragma_table_info('orders')",
        ],
        Some(Expected::blocked("sql.table_exists", "query")),
    );
}

#[test]
fn only_one_plain_statement_may_run() {
    assert_each(
        &[
            "",
            "SELEKT",
            "SELECT 1; DELETE FROM orders",
            "PRAGMA foreign_keys = 0",
            "ATTACH DATABASE ':memory:' AS other",
            "CREATE TABLE t (id)",
            "VACUUM",
            "BEGIN",
            "REPLACE INTO orders VALUES (1, 1, 'void')",
            "INSERT INTO orders VALUES (1, 1, 'x') ON CONFLICT (id) DO UPDATE SET status = 'x'",
            &format!("SELECT {}1", "1+".repeat(4000)),
        ],
        Some(Expected::blocked("sql.statement", "query")),
    );
}

#[test]
fn a_mutation_must_pick_out_rows() {
    assert_each(
        &[
            "DELETE FROM orders WHERE id = 2",
            "DELETE FROM orders WHERE 1=1 AND (id IN (1, -2))",
            "UPDATE orders SET status = 'void' WHERE 4 = id OR status = 'open'",
            "INSERT INTO orders VALUES (9, 1, 'open')",
        ],
        None,
    );
    assert_each(
        &[
            "DELETE FROM orders WHERE id > 0",
            "DELETE FROM orders WHERE status LIKE '%'",
            "DELETE FROM orders WHERE id IN (SELECT id FROM orders)",
            "UPDATE orders SET status = 'x' FROM customers WHERE customers.id = 1",
        ],
        Some(Expected::flagged("sql.bounded_mutation", "query")),
    );
    assert_each(
        &[
            "UPDATE orders SET status = 'void'",
            "DELETE FROM orders WHERE 1=1",
            "DELETE FROM orders WHERE true",
            "DELETE FROM orders WHERE id = ID",
            "DELETE FROM orders WHERE id = 1 OR 'a' < 'b'",
            "DELETE FROM orders -- WHERE id = 1",
            "WITH x AS (SELECT 1 FROM orders WHERE id = 1) DELETE FROM orders",
        ],
        Some(Expected::blocked("sql.bounded_mutation", "query")),
    );
}

#[test]
fn only_the_request_licenses_a_change_to_every_row() {
    let refused = [
        "delete all orders from Bolt",
        "don't delete all orders",
        "delete all customers",
        "delete all orders?",
        "list all orders",
    ];
    let cases = refused.map(|request| {
        case(request, "DELETE FROM orders")
            .finding(Expected::blocked("sql.bounded_mutation", "query"))
    });
    let update = case("Mark every order as paid", "UPDATE orders SET status = 'paid'")
        .finding(Expected::flagged("sql.bounded_mutation", "query"));
    let _ = testing::run(&catalog(), cases.into_iter().chain([update]));
    assert_eq!(
        execute("Please delete all the orders.", Plan::new("DELETE FROM orders", None)).changed,
        4
    );
}

#[test]
fn the_repaired_limit_is_what_executes() {
    let plans = [
        ("SELECT id FROM customers", Some(1)),
        ("SELECT id FROM customers LIMIT 1", None),
        ("SELECT id FROM customers LIMIT 1; -- one", Some(3)),
        ("SELECT id FROM customers LIMIT 3", Some(4)),
        ("SELECT id FROM customers LIMIT -1", Some(4)),
        ("SELECT id FROM customers LIMIT 0, 5", None),
        ("SELECT id FROM customers UNION SELECT id FROM orders LIMIT 9", None),
    ];
    for (query, limit) in plans {
        assert_eq!(execute("top three", Plan::new(query, limit)).rows.len(), 3, "{query}");
    }
}

#[test]
fn a_new_limit_leaves_the_rest_of_the_query_as_it_was() {
    for query in [
        "SELECT id, - -id, 'it''s ''''' FROM customers ORDER BY id LIMIT 9 OFFSET 2",
        "SELECT id | 0x10, x'10' FROM customers WHERE id & 0x01 LIMIT 9",
        "SELECT 'é limit', \r\n  id & 0x01 AS \"limit\" FROM customers -- LIMIT 1",
        "SELECT id FROM (SELECT id FROM customers LIMIT 40) LIMIT (1), (SELECT 3);",
    ] {
        let whole = execute("customers", Plan::new(query, Some(9))).rows;
        assert_eq!(execute("first 2", Plan::new(query, Some(9))).rows, whole[..2], "{query}");
    }
}

#[test]
fn what_sqlite_cannot_run_is_blocked_so_that_the_model_is_asked_again() {
    assert_each(
        &[
            "SELECT TOP 3 name FROM customers",
            "SELECT name FROM customers WHERE name ILIKE 'a%'",
            "SELECT name FROM customers FETCH FIRST 3 ROWS ONLY",
            "SELECT now() FROM customers",
            "DELETE FROM orders WHERE \"x\" = 'x'",
        ],
        Some(Expected::blocked("sql.compiles", "query")),
    );
}

#[test]
fn the_deepest_query_within_the_size_limit_is_judged() {
    let sum = |terms| Plan::new(format!("SELECT {}1", "1+".repeat(terms)), None);
    assert!(!sum(900).plumb("", &catalog()).is_blocked());
    assert!(sum(2000).plumb("", &catalog()).is_blocked(), "SQLite stops at 1000 levels");
    let wide = format!("DELETE FROM orders WHERE {}1", "1 OR ".repeat(800));
    assert!(Plan::new(wide, None).plumb("", &catalog()).is_blocked());
}

#[test]
fn a_blocked_plan_is_asked_for_again_and_the_new_one_is_repaired() {
    let database = Database::shop().unwrap();
    let first = r#"{"query": "SELECT name FROM clients"}"#;
    let outcome = Guard::<Plan, _>::new().reask(first, "top 2", &catalog(), |correction| {
        let text = correction.text().to_string();
        assert!(text.contains("sql.table_exists") && !text.contains("clients"), "{text}");
        Ok(r#"{"query": "SELECT name FROM customers", "limit": "20"}"#)
    });
    let Ok(plumb::Outcome::Proceed(plan)) = outcome else { panic!("{outcome:?}") };
    assert_eq!(database.execute(&plan).unwrap().rows.len(), 2);
}
