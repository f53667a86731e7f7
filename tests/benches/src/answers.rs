//! Parsing an answer against `serde_json`, and what is built on parsing.

use plumb::replay::Replay;
use plumb::{Guard, Outcome, Plumb};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::judging::{self, Order, Server};
use crate::matching::{Places, gazetteer};
use crate::prose::{Language, Random};
use crate::timing::{Contender, Sheet};

pub fn compare(sheet: &mut Sheet) {
    sheet.comparisons("Parsing");
    parsing::<Server>(sheet, "`parse` of a clean answer of 10 fields", &judging::servers());
    parsing::<Order>(sheet, "`parse` of a clean answer of 1000 items", &[judging::order()]);
    let resize = |gb| Call::Resize { name: format!("db-{gb}"), gb, online: gb % 2 == 0 };
    let calls: Vec<_> = (0..64).map(resize).collect();
    parsing::<Call>(sheet, "`parse` of a clean tagged enum of 3 fields", &calls);
    loose_syntax(sheet, "Loose `parse` of 10 fields", &judging::servers());
    loose_syntax(sheet, "Loose `parse` of 1000 items", &[judging::order()]);
}

/// Each answer has a comment, single quotes and a trailing comma.
fn loose_syntax<T: Serialize + DeserializeOwned + PartialEq>(
    sheet: &mut Sheet,
    row: &str,
    values: &[T],
) {
    let loosen = |value: &T| {
        let strict = serde_json::to_string_pretty(value).unwrap();
        strict.replace('"', "'").replacen("{\n", "{ // as asked\n", 1).replace("\n}", ",\n}")
    };
    let answers: Vec<String> = values.iter().map(loosen).collect();
    let options = llm_json::RepairOptions::default();
    let repair_and_read = |answer: &String| {
        serde_json::from_str::<T>(&llm_json::repair_json(answer, &options).unwrap()).unwrap()
    };
    for (answer, value) in answers.iter().zip(values) {
        assert!(plumb::parse::<T>(answer).unwrap().value == *value);
        assert!(repair_and_read(answer) == *value);
    }
    let all = vec![
        Contender::new("Plumb", &answers, |answer| plumb::parse::<T>(answer)),
        Contender::new("llm_json", &answers, repair_and_read),
    ];
    sheet.compare(row, all);
}

/// serde buffers it, so each key needs a probe of its own.
#[derive(Deserialize, PartialEq, Serialize)]
#[serde(tag = "tool")]
enum Call {
    Resize { name: String, gb: u32, online: bool },
    Stop,
}

fn parsing<T>(sheet: &mut Sheet, row: &str, values: &[T])
where
    T: Serialize + DeserializeOwned + PartialEq,
{
    let answers: Vec<String> = values.iter().map(|it| serde_json::to_string(it).unwrap()).collect();
    for answer in &answers {
        assert!(plumb::parse::<T>(answer).unwrap().value == serde_json::from_str(answer).unwrap());
    }
    let all = vec![
        Contender::new("Plumb", &answers, |answer| plumb::parse::<T>(answer)),
        Contender::new("serde_json", &answers, |answer| serde_json::from_str::<T>(answer)),
    ];
    sheet.compare(row, all);
}

#[derive(Plumb, Deserialize, Serialize)]
#[plumb(context = Places)]
struct Deployment {
    #[plumb(fidelity = "names")]
    place: usize,
    #[plumb(clamp(max = 1024))]
    storage_gb: u32,
}

pub fn time(sheet: &mut Sheet, english: &Language) {
    let slipped: Vec<String> = judging::servers()
        .iter()
        .map(|server| {
            let mut answer = json!(server);
            answer["cpus"] = server.cpus.to_string().into();
            format!("Here is the plan:\n```json\n{answer:#}\n```")
        })
        .collect();
    sheet.time(Contender::new("`parse` of a fenced answer with a slip", &slipped, |answer| {
        assert_eq!(plumb::parse::<Server>(answer).unwrap().report.corrections().count(), 1);
    }));

    let random = &mut Random(6);
    let names = english.names(1_000, random);
    let places = Places { names: gazetteer(&names) };
    let exchanges: Vec<_> = (0..1_000)
        .map(|place| {
            let answer = json!({"place": place, "storage_gb": place});
            (english.request(&names[place], random), answer.to_string(), answer)
        })
        .collect();
    let guard = Guard::<Deployment, _>::new();
    sheet.time(Contender::new(
        "The guard on a clean answer",
        &exchanges,
        |(request, answer, _)| {
            assert!(matches!(
                guard.check(answer.as_str(), request, &places),
                Ok(Outcome::Proceed(_))
            ));
        },
    ));

    let line = |(request, _, answer): &(_, _, _)| {
        json!({"request": request, "output": answer, "expected": answer}).to_string() + "\n"
    };
    let (logs, replay) =
        ([exchanges.iter().map(line).collect::<String>()], Replay::<Deployment, _>::new());
    sheet.time(Contender::new("Replay of 1000 labelled lines", &logs, |log| {
        let summary = replay.run(log.as_bytes(), &places, |bad| panic!("{bad}")).unwrap();
        assert_eq!(summary.right_after, 1_000);
    }));
}
