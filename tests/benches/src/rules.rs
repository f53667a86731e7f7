//! What users call that has no peer.

use std::collections::{BTreeSet, HashSet};

use plumb::{Plumb, Quantity, Request, Rule, Rules, field};
use uuid::Uuid;

use crate::judging::{self, Server};
use crate::matching::{Places, Spec, gazetteer};
use crate::prose::{Language, Random};
use crate::timing::{Contender, Sheet, size};

const SIZES: [usize; 2] = [64, 1 << 10];

pub fn time(sheet: &mut Sheet, english: &Language) {
    let names = english.names(1_000, &mut Random(7));
    let places = &Places { names: gazetteer(&names) };
    repairs(sheet, english, &names, places);
    fidelity(sheet, english, &names, places);
    awkward_searches(sheet, english, places);
    quantities(sheet, english);
    verbatim(sheet, english);
    large_set(sheet, english);
    listed(sheet);
}

#[derive(Plumb)]
#[plumb(context = Places)]
struct Quoted<'a> {
    quote: &'a str,
    #[plumb(fidelity = "names", confirmed_by = quote)]
    place: usize,
}

fn repairs(sheet: &mut Sheet, english: &Language, names: &[String], places: &Places) {
    let random = &mut Random(7);
    let short: Vec<String> = names.iter().map(|name| english.request(name, random)).collect();
    sheet.time(Contender::new("A repair, one sentence", &short, |text| {
        assert_eq!(Spec { place: usize::MAX }.plumb(text, places).corrections().count(), 1);
    }));
    for bytes in SIZES {
        let prompts = english.prompts(names, bytes, random);
        let row = format!("A wrong value, repaired or flagged, {}", size(bytes));
        sheet.time(Contender::new(&row, &prompts, |prompt| {
            assert_eq!(Spec { place: usize::MAX }.plumb(&prompt.text, places).findings().len(), 1);
        }));
        let row = format!("A repair by quote, {}", size(bytes));
        sheet.time(Contender::new(&row, &prompts, |prompt| {
            let mut out = Quoted { quote: &names[prompt.name], place: usize::MAX };
            assert_eq!(out.plumb(&prompt.text, places).findings().len(), 1);
        }));
    }
}

fn fidelity(sheet: &mut Sheet, english: &Language, names: &[String], places: &Places) {
    let (write, random) = (english.writer(), &mut Random(7));
    let dense: Vec<String> =
        (0..64).map(|name| vec![english.request(&names[name], random); 32].join(" ")).collect();
    sheet.time(Contender::on_mut("`fidelity` with 32 mentions", (0..64).collect(), |place| {
        Spec { place: *place }.plumb(&dense[*place], places)
    }));

    let prompts = english.prompts(names, 1 << 10, random);
    let conversations: Vec<(usize, Request<'_>)> = (prompts.iter().take(64))
        .map(|first| {
            let later = (0..9).map(|_| write("", 1 << 10, random));
            let turns = [first.text.clone()].into_iter().chain(later);
            (first.name, Request::conversation(turns.map(plumb::Message::user)))
        })
        .collect();
    let row = "`fidelity` on 10 turns of 1 KB, named in the first";
    sheet.time(Contender::new(row, &conversations, |(place, request)| {
        Spec { place: *place }.plumb(request, places)
    }));

    let lists =
        prompts.iter().take(16).map(|prompt| (vec![Spec { place: prompt.name }; 1_000], prompt));
    let row = "`fidelity` on 1000 list items, 1 KB";
    sheet.time(Contender::on_mut(row, lists.collect(), |(list, prompt)| {
        list.plumb(&prompt.text, places)
    }));
}

/// Prose that names nothing, as it is and in the forms that the search likes least.
fn awkward_searches(sheet: &mut Sheet, english: &Language, places: &Places) {
    let (write, random) = (english.writer(), &mut Random(9));
    let plain: Vec<String> = (0..512).map(|_| write("", 1 << 10, random)).collect();
    let marked: Vec<String> =
        plain.iter().map(|text| text.replace("er", "e\u{301}r").replace(". ", "😀 ")).collect();

    let words = plain.iter().flat_map(|text| text.split(' '));
    let words: Vec<&str> =
        words.filter(|it| it.len() > 1 && it.bytes().all(|c| c.is_ascii_lowercase())).collect();
    let mut word = || words[random.below(words.len())];
    let titles: BTreeSet<String> = (0..1_000).map(|_| [word(), word(), "qz"].join(" ")).collect();
    let titles = &Places { names: gazetteer(&Vec::from_iter(titles)) };
    for (row, texts, places) in [
        ("`fidelity` with no mention, 1 KB", &plain, places),
        ("The same with emoji and combining accents", &marked, places),
        ("The same, with terms made of everyday words", &plain, titles),
    ] {
        sheet.time(Contender::new(row, texts, |text| Spec { place: 0 }.plumb(text, places)));
    }
}

/// Prompts of `bytes` that open with the request that `ask` writes for each value.
pub fn prompts<V: Clone>(
    english: &Language,
    values: &[V],
    bytes: usize,
    ask: impl Fn(&V) -> String,
) -> Vec<(V, String)> {
    let (write, random) = (english.writer(), &mut Random(8));
    values.iter().map(|value| (value.clone(), write(&ask(value), bytes, random))).collect()
}

struct Units {
    speed: Quantity,
}

#[derive(Plumb)]
#[plumb(context = Units)]
struct Link {
    #[plumb(fidelity = "speed")]
    mbps: u32,
}

fn quantities(sheet: &mut Sheet, english: &Language) {
    let speed = Quantity::builder().unit(1, ["Mbps"]).unit(1000, ["Gbps"]).build().unwrap();
    let units = Units { speed };
    let speeds: Vec<u32> = (1..=512).map(|gbps| gbps * 1000).collect();
    for bytes in SIZES {
        let prompts =
            prompts(english, &speeds, bytes, |mbps| format!("Give it {} Gbps.", mbps / 1000));
        let row = format!("`fidelity` on a quantity, {}", size(bytes));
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

#[derive(Plumb)]
struct Cancel {
    #[plumb(verbatim)]
    job: Uuid,
}

fn verbatim(sheet: &mut Sheet, english: &Language) {
    let orders: Vec<String> = (0..64).map(|order| format!("ORD-{}", 40_000 + order * 37)).collect();
    let jobs: Vec<Uuid> = (1..=64).map(|job| Uuid::from_u128(u128::MAX / 523 * job)).collect();
    // The value comes last, so that the whole text is searched.
    let (write, random) = (english.writer(), &mut Random(8));
    for bytes in [64, 64 << 10] {
        let mut prompt = |request: String| write("", bytes - request.len(), random) + &request;
        let prompts: Vec<_> =
            orders.iter().map(|it| (it, prompt(format!(" Refund {it}.")))).collect();
        let row = format!("`verbatim` on text, {}", size(bytes));
        sheet.time(Contender::new(&row, &prompts, |(order, text)| {
            assert!(!Refund { order }.plumb(text, &()).is_blocked());
        }));
        let prompts: Vec<_> =
            jobs.iter().map(|it| (*it, prompt(format!(" Cancel {it}.")))).collect();
        let row = format!("`verbatim` on a `Uuid`, {}", size(bytes));
        sheet.time(Contender::new(&row, &prompts, |(job, text)| {
            assert!(!Cancel { job: *job }.plumb(text, &()).is_blocked());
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

fn large_set(sheet: &mut Sheet, english: &Language) {
    let row = "`one_of` over 100k members";
    if sheet.wants(row) {
        let names = english.names(100_000, &mut Random(9));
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
