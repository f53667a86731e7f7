//! Times contenders in turn, and prints Markdown tables.

use std::collections::HashSet;
use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 61;
const SAMPLE: Duration = Duration::from_micros(500);
/// Slow work gets fewer rounds, but at least five.
const ROW: Duration = Duration::from_secs(3);

/// One way to do the work of a row.
pub struct Contender<'a> {
    name: &'a str,
    /// Does the work on so many of the inputs, going on from where it last stopped.
    calls: Box<dyn FnMut(usize) + 'a>,
    inputs: usize,
}

impl<'a> Contender<'a> {
    /// Calls `work` on each of `inputs` in rotation.
    pub fn new<I, T>(
        name: &'a str,
        inputs: &'a [I],
        mut work: impl FnMut(&'a I) -> T + 'a,
    ) -> Self {
        Self::on_mut(name, inputs.iter().collect(), move |input| work(input))
    }

    /// Like `new`, for work that may change its input and leaves it as it was.
    pub fn on_mut<I: 'a, T>(
        name: &'a str,
        mut inputs: Vec<I>,
        mut work: impl FnMut(&mut I) -> T + 'a,
    ) -> Self {
        let (count, mut next) = (inputs.len(), 0);
        let calls = move |mut calls: usize| {
            while calls > 0 {
                let end = count.min(next + calls);
                for input in &mut inputs[next..end] {
                    black_box(&work(black_box(input)));
                }
                (calls, next) = (calls - (end - next), end % count);
            }
        };
        Self { name, calls: Box::new(calls), inputs: count }
    }

    /// Nanoseconds for each of so many calls.
    fn time(&mut self, calls: usize) -> f64 {
        let start = Instant::now();
        (self.calls)(calls);
        start.elapsed().as_nanos() as f64 / calls as f64
    }

    /// How many calls fill a sample.
    fn calls_per_sample(&mut self) -> usize {
        let call = self.time(self.inputs).min(self.time(self.inputs));
        (SAMPLE.as_nanos() as f64 / call.max(1.0)).ceil() as usize
    }
}

/// The median nanoseconds of one call of each contender, over interleaved rounds.
fn medians(contenders: &mut [Contender<'_>]) -> Vec<f64> {
    let calls: Vec<usize> = contenders.iter_mut().map(Contender::calls_per_sample).collect();
    let mut samples = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    for _ in (0..ROUNDS).take_while(|round| *round < 5 || start.elapsed() < ROW) {
        for ((contender, calls), samples) in contenders.iter_mut().zip(&calls).zip(&mut samples) {
            if *calls > 1 {
                // Each contender starts with its own tables in the cache.
                contender.time(contender.inputs);
            }
            samples.push(contender.time(*calls));
        }
    }
    samples.iter_mut().for_each(|samples| samples.sort_by(f64::total_cmp));
    samples.iter().map(|samples| samples[samples.len() / 2]).collect()
}

/// Prints the rows whose names hold the filter.
pub struct Sheet {
    filter: String,
    /// Printed before the first row of its table.
    heading: Option<String>,
}

impl Sheet {
    pub fn new(filter: &str) -> Self {
        Self { filter: filter.to_lowercase(), heading: None }
    }

    pub fn comparisons(&mut self, title: &str) {
        let columns = "| Work | Plumb | Best peer | Times faster | Others |";
        self.heading = Some(format!("\n### {title}\n\n{columns}\n|---|--:|---|--:|---|"));
    }

    pub fn timings(&mut self, title: &str) {
        self.heading = Some(format!("\n### {title}\n\n| Work | Time |\n|---|--:|"));
    }

    pub fn wants(&self, row: &str) -> bool {
        row.to_lowercase().contains(&self.filter)
    }

    /// The first contender is Plumb, and any other named so is no peer. Of peers with one name, the
    /// fastest stands for them all.
    pub fn compare(&mut self, row: &str, mut all: Vec<Contender<'_>>) {
        if !self.wants(row) {
            return;
        }
        let times = medians(&mut all);
        let mut peers: Vec<(f64, &str)> =
            times.iter().zip(&all).map(|(t, it)| (*t, it.name)).collect();
        let (plumb, _) = peers.remove(0);
        peers.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut seen = HashSet::new();
        peers.retain(|(_, name)| seen.insert(*name));

        let best = peers.iter().position(|(_, name)| !name.starts_with("Plumb")).unwrap();
        peers[..=best].rotate_right(1);
        let ratio = peers[0].0 / plumb;
        let peers: Vec<String> =
            peers.iter().map(|(t, name)| format!("{name} {}", show(*t))).collect();
        let (plumb, best, others) = (show(plumb), &peers[0], peers[1..].join(", "));
        self.print(&format!("| {row} | {plumb} | {best} | {ratio:.2} | {others} |"));
    }

    /// Times work that has no peer. The contender's name is the row's.
    pub fn time(&mut self, contender: Contender<'_>) {
        let row = contender.name;
        if self.wants(row) {
            self.print(&format!("| {row} | {} |", show(medians(&mut [contender])[0])));
        }
    }

    fn print(&mut self, row: &str) {
        if let Some(heading) = self.heading.take() {
            println!("{heading}");
        }
        println!("{row}");
    }
}

fn show(nanos: f64) -> String {
    match nanos {
        ..1e2 => format!("{nanos:.1} ns"),
        1e2..1e4 => format!("{nanos:.0} ns"),
        1e4..1e6 => format!("{:.1} µs", nanos / 1e3),
        _ => format!("{:.1} ms", nanos / 1e6),
    }
}

/// A number of bytes, as a row's name has it.
pub fn size(bytes: usize) -> String {
    if bytes < 1024 { format!("{bytes} B") } else { format!("{} KB", bytes >> 10) }
}
