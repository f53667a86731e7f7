//! A `fidelity` rule, with its reading of context, against a bare search by each peer.

use plumb::{Gazetteer, Plumb, Report, Resolution};

use crate::peers::{self, Peer, Preparation};
use crate::prose::{CHINESE, ENGLISH, FRENCH, Language, RUSSIAN, Random};
use crate::timing::{Contender, Sheet, Target};

pub struct Places {
    pub names: Gazetteer<usize>,
}

#[derive(Plumb, Clone, Copy)]
#[plumb(context = Places)]
pub struct Spec {
    #[plumb(fidelity = "names")]
    pub place: usize,
}

/// The code of each name is its index.
pub fn gazetteer(names: &[String]) -> Gazetteer<usize> {
    Gazetteer::builder().terms(names.iter().zip(0..)).build().unwrap()
}

pub fn compare(sheet: &mut Sheet) {
    sheet.comparisons("Matching");
    let (long, short) = (Some(Target(2.0, 3.0)), Some(Target(1.2, 2.0)));
    let (accented, few) = (Some(Target(1.3, 2.0)), Some(Target(1.5, 2.0)));
    for terms in [100, 1_000, 10_000, 100_000] {
        let sizes = [(64, short), (1 << 10, long), (64 << 10, long)];
        one_vocabulary(sheet, &ENGLISH, terms, Preparation::AsciiCase, &sizes);
    }
    one_vocabulary(sheet, &ENGLISH, 10, Preparation::CaseAndSeparators, &[(1 << 10, few)]);
    for language in [&FRENCH, &RUSSIAN] {
        for terms in [100, 10_000] {
            one_vocabulary(
                sheet,
                language,
                terms,
                Preparation::EuropeanCase,
                &[(1 << 10, accented)],
            );
        }
    }
    one_vocabulary(sheet, &CHINESE, 1_000, Preparation::Nothing, &[(1 << 10, None)]);
    four_vocabularies(sheet);
    building(sheet);
}

fn one_vocabulary(
    sheet: &mut Sheet,
    language: &Language,
    terms: usize,
    preparation: Preparation,
    sizes: &[(usize, Option<Target>)],
) {
    let row = |bytes: usize| {
        let size = if bytes < 1024 { format!("{bytes} B") } else { format!("{} KB", bytes >> 10) };
        let count = if terms < 1000 { terms.to_string() } else { format!("{}k", terms / 1000) };
        format!("{}, {count} terms, {size}", language.name)
    };
    let sizes: Vec<_> = sizes.iter().filter(|(bytes, _)| sheet.wants(&row(*bytes))).collect();
    if sizes.is_empty() {
        return;
    }
    let names = language.names(terms, &mut Random(1));
    let places = Places { names: gazetteer(&names) };
    let peers =
        peers::all(&names, preparation, &language.prose_around(&[], 1 << 16, &mut Random(2)));

    for (bytes, target) in sizes {
        let prompts = without_flags(language.prompts(&names, *bytes, &mut Random(3)), |prompt| {
            Spec { place: prompt.name }.plumb(&prompt.text, &places)
        });
        for prompt in &prompts {
            let mut wrong = Spec { place: usize::MAX };
            let report = wrong.plumb(&prompt.text, &places);
            assert_eq!(wrong.place, prompt.name, "{report}\n{}", prompt.text);
            for peer in &peers {
                let answer =
                    peer.resolve(&prompt.text, peer.prepare(&prompt.text, &mut Vec::new()));
                assert_eq!(answer, Resolution::Resolved(prompt.name), "{}", peer.name);
            }
        }

        let mut all = vec![Contender::new("Plumb", &prompts, |prompt| {
            Spec { place: prompt.name }.plumb(&prompt.text, &places)
        })];
        all.push(Contender::new("Plumb's search alone", &prompts, |prompt| {
            places.names.mentions(&prompt.text).count()
        }));
        for peer in &peers {
            let mut buffer = Vec::new();
            all.push(Contender::new(peer.name, &prompts, move |prompt| {
                peer.resolve(&prompt.text, peer.prepare(&prompt.text, &mut buffer))
            }));
        }
        sheet.compare(&row(*bytes), *target, all);
    }
}

/// Shuffled sentences now and then read as a doubt, which no peer can see. Few may be dropped.
fn without_flags<P>(mut prompts: Vec<P>, pass: impl Fn(&P) -> Report) -> Vec<P> {
    let count = prompts.len();
    prompts.retain(|prompt| pass(prompt).findings().next().is_none());
    assert!(prompts.len() * 4 >= count * 3, "only {} of {count} prompts are clean", prompts.len());
    prompts
}

struct FourLists {
    a: Gazetteer<usize>,
    b: Gazetteer<usize>,
    c: Gazetteer<usize>,
    d: Gazetteer<usize>,
}

#[derive(Plumb, Debug, PartialEq)]
#[plumb(context = FourLists)]
struct FourFields(
    #[plumb(fidelity = "a")] usize,
    #[plumb(fidelity = "b")] usize,
    #[plumb(fidelity = "c")] usize,
    #[plumb(fidelity = "d")] usize,
);

fn four_vocabularies(sheet: &mut Sheet) {
    let row = "English, four vocabularies of 1k terms, 1 KB";
    if !sheet.wants(row) {
        return;
    }
    let random = &mut Random(4);
    let names = ENGLISH.names(4_000, random);
    let lists: [&[String]; 4] = std::array::from_fn(|list| &names[list * 1_000..][..1_000]);
    let [a, b, c, d] = lists.map(gazetteer);
    let context = FourLists { a, b, c, d };
    let sample = ENGLISH.prose_around(&[], 1 << 16, random);
    let peers = lists.map(|list| peers::all(list, Preparation::AsciiCase, &sample));

    let prompts: Vec<(String, [usize; 4])> = (0..512)
        .map(|_| {
            let codes = lists.map(|list| random.below(list.len()));
            let requests: Vec<String> = lists
                .iter()
                .zip(codes)
                .map(|(list, code)| ENGLISH.request(&list[code], random))
                .collect();
            (ENGLISH.prose_around(&requests, 1 << 10, random), codes)
        })
        .collect();
    let pass = |(text, [a, b, c, d]): &(String, [usize; 4])| {
        FourFields(*a, *b, *c, *d).plumb(text, &context)
    };
    let prompts = without_flags(prompts, pass);
    for (text, [a, b, c, d]) in &prompts {
        let mut wrong = FourFields(usize::MAX, usize::MAX, usize::MAX, usize::MAX);
        let report = wrong.plumb(text, &context);
        assert_eq!(wrong, FourFields(*a, *b, *c, *d), "{report}\n{text}");
    }

    let mut all = vec![Contender::new("Plumb", &prompts, pass)];
    for set_up in 0..peers[0].len() {
        let four: [&Peer; 4] = peers.each_ref().map(|peers| &peers[set_up]);
        let mut buffer = Vec::new();
        let mut resolve = move |text: &str| {
            let prepared = four[0].prepare(text, &mut buffer);
            four.map(|peer| peer.resolve(text, prepared))
        };
        for (text, codes) in &prompts {
            assert_eq!(resolve(text), codes.map(Resolution::Resolved), "{}", four[0].name);
        }
        all.push(Contender::new(four[0].name, &prompts, move |(text, _)| resolve(text)));
    }
    sheet.compare(row, Some(Target(2.0, 3.0)), all);
}

fn building(sheet: &mut Sheet) {
    let row = "Building 100k terms";
    if !sheet.wants(row) {
        return;
    }
    let names = [ENGLISH.names(100_000, &mut Random(1))];
    let lowered = |names: &[String]| -> Vec<String> {
        names.iter().map(|name| name.to_ascii_lowercase()).collect()
    };
    let all = vec![
        Contender::new("Plumb", &names, |names| gazetteer(names)),
        Contender::new("aho-corasick", &names, |names| {
            peers::aho_corasick().build(lowered(names)).unwrap()
        }),
        Contender::new("daachorse", &names, |names| {
            peers::daachorse().build::<_, _, u32>(lowered(names)).unwrap()
        }),
    ];
    sheet.compare(row, Some(Target(2.0, 10.0)), all);
}
