//! What users call that has no peer.

use std::collections::{BTreeSet, HashSet};

use plumb::{Plumb, Quantity, Report, Request, Rule, Rules, field};

use crate::judging::{self, Server};
use crate::matching::{Places, Spec, gazetteer};
use crate::prose::{ENGLISH, Prompt, Random};
use crate::timing::{Contender, Sheet};

pub fn time(sheet: &mut Sheet) {
    fidelity(sheet);
    quantities(sheet);
    verbatim(sheet);
    large_set(sheet);
    listed(sheet);
}

fn fidelity(sheet: &mut Sheet) {
    let random = &mut Random(7);
    let names = ENGLISH.names(1_000, random);
    let places = &Places { names: gazetteer(&names) };
    let short = ENGLISH.prompts(&names, 64, random);
    let long = ENGLISH.prompts(&names, 1 << 10, random);

    sheet.time(Contender::new("`fidelity` that repairs, 64 B", &short, |prompt| {
        Spec { place: usize::MAX }.plumb(&prompt.text, places)
    }));
    let silent: Vec<String> =
        (0..512).map(|_| ENGLISH.prose_around(&[], 1 << 10, random)).collect();
    sheet.time(Contender::new("`fidelity` with no mention, 1 KB", &silent, |text| {
        Spec { place: 0 }.plumb(text, places)
    }));
    awkward_searches(sheet, places, &silent);
    let mut dense = || {
        let requests: Vec<String> = (0..32).map(|_| ENGLISH.request(&names[0], random)).collect();
        requests.join(" ")
    };
    let dense: Vec<String> = (0..64).map(|_| dense()).collect();
    sheet.time(Contender::new("`fidelity` with 32 mentions, 1 KB", &dense, |text| {
        Spec { place: 0 }.plumb(text, places)
    }));

    let conversations: Vec<(usize, Request<'_>)> = long
        .iter()
        .zip(silent.chunks(9))
        .map(|(first, later)| {
            let earlier = [&first.text].into_iter().chain(&later[1..]);
            (first.name, Request::new(&later[0]).earlier(earlier))
        })
        .collect();
    let row = "`fidelity` on 10 turns of 1 KB, named in the first";
    sheet.time(Contender::new(row, &conversations, |(place, request)| {
        Spec { place: *place }.plumb(request, places)
    }));

    let lists =
        long.iter().take(16).map(|prompt| (vec![Spec { place: prompt.name }; 1_000], prompt));
    let row = "`fidelity` on 1000 list items, 1 KB";
    sheet.time(Contender::on_mut(row, lists.collect(), |(list, prompt)| {
        list.plumb(&prompt.text, places)
    }));

    // Contexts of their own are the control: they show what the machine does to a second thread.
    let own = &Places { names: gazetteer(&names) };
    for (row, contexts) in [
        ("20k passes of 1 KB, one thread", &[places][..]),
        ("The same on each of two threads, with one context", &[places, places]),
        ("The same on each of two threads, with a context each", &[places, own]),
    ] {
        sheet.time(Contender::new(row, &[&long], |prompts| {
            let work = |context| {
                let pass =
                    |prompt: &Prompt| Spec { place: prompt.name }.plumb(&prompt.text, context);
                prompts.iter().cycle().take(20_000).map(pass).filter(Report::is_blocked).count()
            };
            std::thread::scope(|scope| {
                for &context in contexts {
                    scope.spawn(move || std::hint::black_box(work(context)));
                }
            });
        }));
    }
}

/// The same prose as `plain` holds, in the forms that the search likes least.
fn awkward_searches(sheet: &mut Sheet, places: &Places, plain: &[String]) {
    let marked: Vec<String> =
        plain.iter().map(|text| text.replace("er", "e\u{301}r").replace(". ", "😀 ")).collect();
    sheet.time(Contender::new("The same with emoji and combining accents", &marked, |text| {
        Spec { place: 0 }.plumb(text, places)
    }));

    let random = &mut Random(9);
    let words = plain.iter().flat_map(|text| text.split(' '));
    let words: Vec<&str> =
        words.filter(|it| it.len() > 1 && it.bytes().all(|c| c.is_ascii_lowercase())).collect();
    let mut word = || words[random.below(words.len())];
    let titles: BTreeSet<String> = (0..1_000).map(|_| [word(), word(), "qz"].join(" ")).collect();
    let titles = &Places { names: gazetteer(&Vec::from_iter(titles)) };
    sheet.time(Contender::new("The same, with terms made of everyday words", plain, |text| {
        Spec { place: 0 }.plumb(text, titles)
    }));
}

/// Prompts of `bytes` around the request that `ask` writes for each value.
fn prompts<V: Clone>(values: &[V], bytes: usize, ask: impl Fn(&V) -> String) -> Vec<(V, String)> {
    let random = &mut Random(8);
    values.iter().map(|it| (it.clone(), ENGLISH.prose_around(&[ask(it)], bytes, random))).collect()
}

const SIZES: [(usize, &str); 2] = [(64, "64 B"), (1 << 10, "1 KB")];

struct Units {
    speed: Quantity,
}

#[derive(Plumb)]
#[plumb(context = Units)]
struct Link {
    #[plumb(fidelity = "speed")]
    mbps: u32,
}

fn quantities(sheet: &mut Sheet) {
    let speed = Quantity::builder().unit(1, ["Mbps"]).unit(1000, ["Gbps"]).build().unwrap();
    let units = Units { speed };
    let speeds: Vec<u32> = (1..=512).map(|gbps| gbps * 1000).collect();
    for (bytes, size) in SIZES {
        let prompts = prompts(&speeds, bytes, |mbps| format!("Give it {} Gbps.", mbps / 1000));
        let row = format!("`fidelity` on a quantity, {size}");
        sheet.time(Contender::new(&row, &prompts, |(mbps, text)| {
            Link { mbps: *mbps }.plumb(text, &units)
        }));
    }
}

#[derive(Plumb)]
struct Refund<'a> {
    #[plumb(verbatim)]
    order: &'a str,
}

fn verbatim(sheet: &mut Sheet) {
    let orders: Vec<String> =
        (0..512).map(|order| format!("ORD-{}", 40_000 + order * 37)).collect();
    for (bytes, size) in SIZES {
        let prompts = prompts(&orders, bytes, |order| format!("Please refund {order}."));
        sheet.time(Contender::new(&format!("`verbatim`, {size}"), &prompts, |(order, text)| {
            assert!(!Refund { order }.plumb(text, &()).is_blocked());
        }));
    }
}

struct Catalogue {
    names: HashSet<String>,
}

#[derive(Plumb)]
#[plumb(context = Catalogue)]
struct Pick<'a> {
    #[plumb(one_of = "names")]
    name: &'a str,
}

fn large_set(sheet: &mut Sheet) {
    let row = "`one_of` over 100k members";
    if sheet.wants(row) {
        let names = ENGLISH.names(100_000, &mut Random(9));
        let catalogue = Catalogue { names: names.iter().cloned().collect() };
        sheet.time(Contender::new(row, &names[..2048], |name| {
            assert!(!Pick { name }.plumb("", &catalogue).is_blocked());
        }));
    }
}

fn listed(sheet: &mut Sheet) {
    let rules = Rules::new()
        .with(Rule::bounded(field!(Server, cpus), |(): &()| 1..=64))
        .with(Rule::bounded(field!(Server, memory_gb), |(): &()| 1..=512))
        .with(Rule::bounded(field!(Server, storage_gb), |(): &()| 10..=4096))
        .with(Rule::bounded(field!(Server, replicas), |(): &()| 1..=9))
        .with(Rule::bounded(field!(Server, port), |(): &()| 1024..))
        .with(Rule::bounded(field!(Server, priority), |(): &()| -20..=19))
        .with(Rule::bounded(field!(Server, sampling), |(): &()| 0.0..=1.0))
        .with(Rule::bounded(field!(Server, backup_days), |(): &()| ..=365))
        .with(Rule::required(field!(Server, owner)))
        .with(Rule::one_of(field!(Server, tier), |(): &()| &judging::TIERS));
    let row = "The clean struct of 10 fields, with rules listed at run time";
    sheet.time(Contender::on_mut(row, judging::servers(), |server| {
        assert!(!rules.plumb(server, "", &()).is_blocked());
    }));
}
