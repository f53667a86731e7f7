//! The memory that 100k terms take. It runs apart because counting allocations slows them down.

#[allow(dead_code, reason = "only the names are needed here")]
#[path = "../prose/mod.rs"]
mod prose;

use aho_corasick::AhoCorasick;
use daachorse::DoubleArrayAhoCorasickBuilder;
use plumb::Gazetteer;

fn main() {
    let names = prose::ENGLISH.names(100_000, &mut prose::Random(1));
    let lowered: Vec<String> = names.iter().map(|name| name.to_ascii_lowercase()).collect();
    // The word tables that all gazetteers share are built once.
    Gazetteer::<u32>::builder().build().unwrap();

    println!(
        "\n### Memory for 100k terms\n\n| Library | Kept | Peak while building |\n|---|--:|--:|"
    );
    measure("Plumb", || Gazetteer::builder().terms(names.iter().zip(0u32..)).build().unwrap());
    measure("aho-corasick", || {
        let kind = aho_corasick::MatchKind::LeftmostLongest;
        AhoCorasick::builder().match_kind(kind).build(&lowered).unwrap()
    });
    measure("daachorse", || {
        let kind = daachorse::MatchKind::LeftmostLongest;
        DoubleArrayAhoCorasickBuilder::new().match_kind(kind).build::<_, _, u32>(&lowered).unwrap()
    });
}

fn measure<T>(name: &str, build: impl FnOnce() -> T) {
    let mut kept = None;
    let used = allocation_counter::measure(|| kept = Some(build()));
    let (kept, peak) = (used.bytes_current as f64 / 1e6, used.bytes_max as f64 / 1e6);
    println!("| {name} | {kept:.1} MB | {peak:.1} MB |");
}
