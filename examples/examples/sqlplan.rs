//! Watch each SQL rule fire: `cargo run --all-features --example sqlplan`.
//!
//! The model is a script of answers. The database is real.

use std::error::Error;

use plumb::{Guard, Outcome};
use plumb_examples::sqlplan::{Database, Plan};

/// A title, a request, and what the model answers each time that it is asked.
const SCENES: &[(&str, &str, &[&str])] = &[
    (
        "A wrong limit is repaired, even inside the query",
        "Who are the three customers that spent the most?",
        &[r#"{"query": "SELECT name FROM customers ORDER BY spent DESC LIMIT 30"}"#],
    ),
    (
        "An invented table is blocked, and the model is asked again",
        "Which customers have an open order?",
        &[
            r#"{"query": "SELECT name FROM customers WHERE id IN (SELECT customer FROM open_orders)"}"#,
            r#"{"query": "SELECT name FROM customers JOIN orders ON customer = customers.id WHERE status = 'open'"}"#,
        ],
    ),
    (
        "A change to every row is blocked until it picks out rows",
        "Delete the void orders",
        &[
            r#"{"query": "DELETE FROM orders WHERE 1=1"}"#,
            r#"{"query": "DELETE FROM orders WHERE status = 'void'"}"#,
        ],
    ),
    (
        "An open-ended change waits for a person",
        "Delete the customers who spent little",
        &[r#"{"query": "DELETE FROM customers WHERE spent < 1000"}"#],
    ),
    (
        "A model that never gets it right runs nothing",
        "Cancel one order",
        &[
            r#"{"query": "SELECT 1; DROP TABLE orders"}"#,
            r#"{"query": "DELETE FROM orders WHERE status = 'paid'", "limit": 1}"#,
        ],
    ),
];

fn main() -> Result<(), Box<dyn Error>> {
    let database = Database::shop()?;
    let (catalog, guard) = (database.catalog()?, Guard::<Plan, _>::new().attempts(2));
    for &(title, request, answers) in SCENES {
        println!("== {title}\nrequest  {request:?}\nanswer   {}", answers[0]);
        let outcome = guard.reask(answers[0], request, &catalog, |correction| {
            let answer = *answers.get(1).ok_or("the script has no second answer")?;
            println!("\n{}\n\nanswer   {answer}", correction.text());
            Ok(answer)
        });
        match outcome {
            Ok(Outcome::Proceed(plan)) => {
                let done = database.execute(&plan)?;
                println!("\n{}\n\n-> ran {:?}", plan.report(), plan.sql());
                println!("   returned {:?}, changed {}\n", done.rows, done.changed);
            }
            Ok(Outcome::Review(review)) => {
                println!("\n{}\n\n-> waits for approval\n", review.report());
            }
            Ok(Outcome::Abstained(_)) => println!("\n-> the model abstained\n"),
            Err(error) => println!("\n-> nothing runs; {error}\n"),
        }
    }
    Ok(())
}
