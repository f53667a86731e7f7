//! Judging rules against garde and validator, on types that derive all three.

use std::sync::LazyLock;

use plumb::Plumb;
use regex::Regex;
use serde::{Deserialize, Serialize};
use validator::Validate as _;

use crate::prose::Random;
use crate::timing::{Contender, Sheet};

#[derive(Clone, PartialEq, Deserialize, Serialize, Plumb, garde::Validate, validator::Validate)]
pub struct Server {
    #[plumb(bounded(min = 1, max = 64))]
    #[garde(range(min = 1, max = 64))]
    #[validate(range(min = 1, max = 64))]
    pub cpus: u32,
    #[plumb(bounded(min = 1, max = 512))]
    #[garde(range(min = 1, max = 512))]
    #[validate(range(min = 1, max = 512))]
    pub memory_gb: u32,
    #[plumb(bounded(min = 10, max = 4096))]
    #[garde(range(min = 10, max = 4096))]
    #[validate(range(min = 10, max = 4096))]
    pub storage_gb: u64,
    #[plumb(bounded(min = 1, max = 9))]
    #[garde(range(min = 1, max = 9))]
    #[validate(range(min = 1, max = 9))]
    pub replicas: u8,
    #[plumb(bounded(min = 1024))]
    #[garde(range(min = 1024))]
    #[validate(range(min = 1024))]
    pub port: u16,
    #[plumb(bounded(min = -20, max = 19))]
    #[garde(range(min = -20, max = 19))]
    #[validate(range(min = -20, max = 19))]
    pub priority: i32,
    #[plumb(bounded(min = 0.0, max = 1.0))]
    #[garde(range(min = 0.0, max = 1.0))]
    #[validate(range(min = 0.0, max = 1.0))]
    pub sampling: f64,
    #[plumb(bounded(max = 365))]
    #[garde(range(max = 365))]
    #[validate(range(max = 365))]
    pub backup_days: Option<u32>,
    #[plumb(required)]
    #[garde(required)]
    #[validate(required)]
    pub owner: Option<String>,
    #[plumb(one_of = TIERS)]
    #[garde(custom(garde_tier))]
    #[validate(custom(function = validator_tier))]
    pub tier: String,
}

pub const TIERS: [&str; 3] = ["basic", "standard", "premium"];

fn garde_tier(tier: &str, (): &()) -> garde::Result {
    if TIERS.contains(&tier) { Ok(()) } else { Err(garde::Error::new("is not allowed")) }
}

fn validator_tier(tier: &str) -> Result<(), validator::ValidationError> {
    if TIERS.contains(&tier) { Ok(()) } else { Err(validator::ValidationError::new("tier")) }
}

#[derive(Clone, PartialEq, Deserialize, Serialize, Plumb, garde::Validate, validator::Validate)]
pub struct Order {
    #[plumb(nested)]
    #[garde(dive)]
    #[validate(nested)]
    lines: Vec<Line>,
}

#[derive(Clone, PartialEq, Deserialize, Serialize, Plumb, garde::Validate, validator::Validate)]
struct Line {
    #[plumb(bounded(min = 1, max = 100))]
    #[garde(range(min = 1, max = 100))]
    #[validate(range(min = 1, max = 100))]
    quantity: u32,
    #[plumb(bounded(min = 1, max = 1_000_000))]
    #[garde(range(min = 1, max = 1_000_000))]
    #[validate(range(min = 1, max = 1_000_000))]
    cents: u64,
}

#[derive(Clone, Plumb, garde::Validate, validator::Validate)]
struct Note {
    #[plumb(length(min = 1, max = 100_000))]
    #[garde(length(chars, min = 1, max = 100_000))]
    #[validate(length(min = 1, max = 100_000))]
    text: String,
}

static CODES: LazyLock<Regex> = LazyLock::new(|| Regex::new("^([A-Z]{6},?)+$").unwrap());

#[derive(Clone, Plumb, garde::Validate, validator::Validate)]
struct Vouchers {
    #[plumb(pattern = "^([A-Z]{6},?)+$")]
    #[garde(pattern(CODES))]
    #[validate(regex(path = *CODES))]
    codes: String,
}

pub fn servers() -> Vec<Server> {
    let mut random = Random(5);
    let server = |_| Server {
        cpus: 1 + random.below(64) as u32,
        memory_gb: 1 + random.below(512) as u32,
        storage_gb: 10 + random.below(4000) as u64,
        replicas: 1 + random.below(9) as u8,
        port: 1024 + random.below(9000) as u16,
        priority: random.below(40) as i32 - 20,
        sampling: random.below(101) as f64 / 100.0,
        backup_days: Some(random.below(366) as u32),
        owner: Some("payments".into()),
        tier: TIERS[random.below(3)].into(),
    };
    (0..64).map(server).collect()
}

pub fn order() -> Order {
    let lines = (0..1000).map(|at| Line { quantity: 1 + at % 100, cents: 1 + u64::from(at) * 7 });
    Order { lines: lines.collect() }
}

pub fn compare(sheet: &mut Sheet) {
    sheet.comparisons("Judging");
    validators(sheet, "A clean struct of 10 fields", servers(), 0);
    let broken = |server| Server { cpus: 0, storage_gb: 9000, owner: None, ..server };
    let broken = servers().into_iter().map(broken).collect();
    validators(sheet, "A struct of 10 fields with 3 failures", broken, 3);
    validators(sheet, "1000 nested items with two bounds each", vec![order()], 0);
    for (count, size) in [(1, "6 B"), (9_362, "64 KB")] {
        let text = vec!["QWERTY"; count].join(",");
        let (notes, vouchers) = (Note { text: text.clone() }, Vouchers { codes: text });
        validators(sheet, &format!("`length` of a text, {size}"), vec![notes; 16], 0);
        validators(sheet, &format!("`pattern`, {size}"), vec![vouchers; 16], 0);
    }
}

fn validators<T>(sheet: &mut Sheet, row: &str, values: Vec<T>, failures: usize)
where
    T: Clone + Plumb + garde::Validate<Context = ()> + validator::Validate,
{
    let garde = <T as garde::Validate>::validate;
    let validator = <T as validator::Validate>::validate;
    for value in &values {
        assert_eq!(value.dry_run("", &()).blocks().count(), failures);
        assert_eq!(garde(value).map_or_else(|report| report.iter().count(), |()| 0), failures);
        assert_eq!(validator(value).map_or_else(|all| all.errors().len(), |()| 0), failures);
    }
    let all = vec![
        Contender::on_mut("Plumb", values.clone(), |value| value.plumb("", &())),
        Contender::on_mut("garde", values.clone(), |value| garde(value)),
        Contender::on_mut("validator", values, |value| validator(value)),
    ];
    sheet.compare(row, all);
}
