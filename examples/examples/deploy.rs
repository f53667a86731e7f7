//! Watch a wrong region get repaired: `cargo run --example deploy`.
//!
//! To try a request of your own: `cargo run --example deploy -- "anywhere but Mumbai"`.

use std::error::Error;
use std::ffi::OsString;

use plumb::{Rules, Verdict, Verified};
use plumb_examples::deploy::{DeploySpec, Platform, strict_region};

fn main() -> Result<(), Box<dyn Error>> {
    let platform = Platform::new()?;
    let answer = DeploySpec::as_the_model_wrote_it();
    let check = |title: &str, rules: &Rules<_, _>, request: &str, answer: &DeploySpec| {
        println!("== {title}\nrequest  {request:?}\nanswer   {answer:?}\n");
        act_on(rules.verify(answer.clone(), request, &platform));
    };

    let words: Result<Vec<_>, _> = std::env::args_os().skip(1).map(OsString::into_string).collect();
    let request = words.map_err(|_| "the request is not UTF-8")?.join(" ");
    let (usual, strict) = (Rules::derived(), strict_region());
    if !request.is_empty() {
        check("Your request", &usual, &request, &answer);
        return Ok(());
    }

    let request = "a Postgres staging DB in Mumbai with 4 TB of storage";
    check("Two repairs and a flag", &usual, request, &answer);

    let answer = DeploySpec { storage_gb: 100, ..answer };
    let gold = DeploySpec { tier: "gold".into(), ..answer.clone() };
    check("A tier that is not sold", &usual, "a gold-tier Postgres DB in Mumbai", &gold);

    let (unknown, two) = ("a standard DB in Reykjavik", "copy the standard Mumbai DB to Frankfurt");
    check("No known region: drift flags, fidelity is silent", &usual, unknown, &answer);
    check("Two regions: fidelity flags, drift is silent", &usual, two, &answer);
    check("No known region, under the strict policy", &strict, unknown, &answer);
    check("Two regions, under the strict policy", &strict, two, &answer);
    Ok(())
}

fn act_on(verdict: Verdict<DeploySpec>) {
    println!("{}\n", verdict.report());
    match verdict {
        Verdict::Proceed(spec) => provision(&spec),
        Verdict::Review(review) => println!("-> waits for approval: {:?}\n", review.value()),
        Verdict::Blocked(error) => println!("-> nothing is provisioned; {error}\n"),
    }
}

/// No unchecked spec can get here.
fn provision(spec: &Verified<DeploySpec>) {
    println!("-> provisioning {:?}\n", **spec);
}
