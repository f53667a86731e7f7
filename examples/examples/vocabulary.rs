//! Audits three vocabularies: `cargo run --example vocabulary`.
//!
//! To see what they read in a request: `cargo run --example vocabulary -- "bill it in euros"`.

use std::error::Error;
use std::ffi::OsString;

use plumb_examples::vocabulary::{ALL, REGIONS, Vocabulary};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Result<Vec<_>, _> = std::env::args_os().skip(1).map(OsString::into_string).collect();
    let request = words.map_err(|_| "the request is not UTF-8")?.join(" ");
    if !request.is_empty() {
        for vocabulary in ALL {
            println!("{:10}  {:?}", vocabulary.name, vocabulary.build()?.resolve(&request));
        }
        return Ok(());
    }

    let careless = Vocabulary {
        name: "regions with careless aliases",
        aliases: &[("Bombay", "ap-sotuh-1"), ("Dublin", "eu-west-1"), ("Central", "us-east-2")],
        blocking: &[],
        ..REGIONS
    };
    for vocabulary in ALL.into_iter().chain([careless]) {
        let (terms, gaps) = (vocabulary.build()?.terms().len(), vocabulary.audit()?);
        println!("{}: {terms} terms, {} gaps", vocabulary.name, gaps.len());
        gaps.iter().for_each(|gap| println!("  {gap}"));
    }
    Ok(())
}
