//! Times Plumb and its peers in one run, and prints the tables of docs/speed.md.
//!
//! `cargo bench -p plumb-tests -- FILTER` runs only the rows whose names hold `FILTER`.

mod answers;
mod judging;
mod matching;
mod peers;
mod prose;
mod rules;
mod timing;

fn main() {
    // Cargo adds `--bench` to the arguments.
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let mut sheet = timing::Sheet::new(&filter.unwrap_or_default());
    matching::compare(&mut sheet);
    judging::compare(&mut sheet);
    answers::compare(&mut sheet);
    sheet.timings("Work with no peer");
    rules::time(&mut sheet);
    answers::time(&mut sheet);
}
