//! Whole forms. A caller feels the share of right answers that any one field stops.

use std::path::Path;

use jiff::ToSpan;
use jiff::civil::{Date, Time};
use plumb::{Guard, GuardError, Outcome, Report, Request};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

use super::form_rules::{BookingDesk, Car, Hotel, HotelDesk, Meeting};
use super::vocabulary::WRONG;
use super::{Error, Sheet, document, lines};

type Answer = Map<String, Value>;
type Checked = Result<Report, GuardError>;

#[derive(Deserialize)]
struct Case {
    /// "car" or "meeting". A hotel search has none.
    #[serde(default)]
    form: String,
    today: Date,
    request: String,
    expected: Answer,
    /// What a model wrote. Without it, the right answer stands in.
    output: Option<Answer>,
    /// The fields that the request gives, each of which is made wrong in turn.
    #[serde(default)]
    given: Vec<String>,
    /// A model's quote of the user for each field.
    #[serde(default)]
    quotes: Answer,
}

pub fn score_hotels(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let desk = HotelDesk::new().map_err(|cause| Error::new(path, cause))?;
    score(path, "hotel", sheet, |case, answer| check::<Hotel, _>(case, answer, &desk, Guard::new()))
}

pub fn score_bookings(path: &Path, sheet: &mut Sheet) -> Result<(), Error> {
    let listings = document(&path.with_file_name("vocabularies.json"))?;
    let desk = BookingDesk::new(listings).map_err(|cause| Error::new(path, cause))?;
    score(path, "bookings", sheet, |case, answer| match case.form.as_str() {
        "car" => check::<Car, _>(case, answer, &desk, Guard::new()),
        _ => check::<Meeting, _>(case, answer, &desk, Guard::new()),
    })?;
    score(path, "bookings_quoted", sheet, |case, answer| {
        let mut answer = answer.clone();
        answer.insert("plumb_quotes".into(), case.quotes.clone().into());
        match case.form.as_str() {
            "car" => check::<Car, _>(case, &answer, &desk, Guard::new().with_quotes()),
            _ => check::<Meeting, _>(case, &answer, &desk, Guard::new().with_quotes()),
        }
    })
}

fn check<F: DeserializeOwned, C>(
    case: &Case,
    answer: &Answer,
    desk: &C,
    guard: Guard<F, C>,
) -> Checked {
    Ok(match guard.check(json!(answer), Request::new(&case.request).today(case.today), desk)? {
        Outcome::Proceed(form) => form.report().clone(),
        Outcome::Review(review) => review.report().clone(),
        Outcome::Abstained(_) => unreachable!("the guard allows no abstention"),
    })
}

fn score(
    path: &Path,
    name: &str,
    sheet: &mut Sheet,
    check: impl Fn(&Case, &Answer) -> Checked,
) -> Result<(), Error> {
    let (mut right, mut stopped, mut overwritten, mut wrong, mut caught) = (0, 0, 0, 0, 0);
    for case in &lines::<Case>(path)? {
        let Case { request, expected, .. } = case;
        let spoilt = case.given.iter().filter_map(|field| {
            let mut answer = expected.clone();
            answer.insert(field.clone(), spoil(expected.get(field)?));
            Some(answer)
        });
        for answer in [case.output.clone().unwrap_or(expected.clone())].into_iter().chain(spoilt) {
            let report = check(case, &answer).map_err(|cause| Error::new(path, cause))?;
            for (field, value) in &answer {
                let is_own = |finding: &plumb::Finding| finding.path() == field.as_str();
                if expected.get(field) != Some(value) {
                    wrong += 1;
                    match report.findings().any(is_own) {
                        true => caught += 1,
                        false => {
                            sheet.miss(&format!("{name} silent"), format!("{field}\t{request}"));
                        }
                    }
                } else if report.corrections().any(is_own) {
                    overwritten += 1;
                    sheet.miss(&format!("{name} overwritten"), format!("{field}\t{request}"));
                }
            }
            if answer == *expected {
                right += 1;
                stopped += usize::from(!report.is_clean());
                for finding in report.findings() {
                    let cause = format!("{}: {}\t{request}", finding.path(), finding.message());
                    sheet.miss(&format!("{name} stopped"), cause);
                }
            }
        }
    }
    sheet.count(&format!("{name}_right_answers"), right);
    sheet.count(&format!("{name}_stopped"), stopped);
    sheet.percent(&format!("{name}_stopped_percent"), stopped, right);
    sheet.count(&format!("{name}_overwritten"), overwritten);
    sheet.count(&format!("{name}_wrong_fields"), wrong);
    sheet.percent(&format!("{name}_caught_percent"), caught, wrong);
    Ok(())
}

/// A wrong date is three days late, a wrong time 90 minutes, and a wrong number one too high.
fn spoil(right: &Value) -> Value {
    match right {
        Value::Bool(yes) => json!(!yes),
        Value::Number(number) => json!(number.as_u64().unwrap_or_default() + 1),
        Value::String(text) if let Ok(date) = text.parse::<Date>() => json!(date + 3.days()),
        Value::String(text) if let Ok(time) = text.parse::<Time>() => json!(time + 90.minutes()),
        _ => json!(WRONG),
    }
}
