//! The stored form of a report. Every later release must read what this one writes.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Change, Finding, Path, Report, Severity, Value};

const VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report")]
struct StoredReport<'a> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    findings: Vec<StoredFinding<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Finding")]
struct StoredFinding<'a> {
    check: Cow<'a, str>,
    severity: Severity,
    path: String,
    message: Cow<'a, str>,
    was: Option<Cow<'a, str>>,
    now: Option<Cow<'a, str>>,
    evidence: Option<Range<usize>>,
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    match u32::deserialize(deserializer)? {
        VERSION => Ok(VERSION),
        other => Err(D::Error::custom(format_args!(
            "the report has format version {other}, and this release of Plumb reads version {VERSION}"
        ))),
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings = self.findings().map(StoredFinding::new).collect();
        StoredReport { version: VERSION, findings }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredReport::deserialize(deserializer)?.findings.into_iter();
        let findings = stored.map(StoredFinding::restore).collect::<Result<_, _>>();
        Ok(Self { findings: findings.map_err(D::Error::custom)? })
    }
}

impl<'a> StoredFinding<'a> {
    fn new(finding: &'a Finding) -> Self {
        Self {
            check: finding.check().into(),
            severity: finding.severity(),
            path: finding.path().to_string(),
            message: finding.message().into(),
            was: finding.was().map(Cow::from),
            now: finding.now().map(Cow::from),
            evidence: finding.evidence(),
        }
    }

    fn restore(self) -> Result<Finding, &'static str> {
        let mut finding = match (self.was, self.now, self.severity) {
            (None, None, severity) => Finding::new(severity, ""),
            (Some(was), Some(now), Severity::Correct) => {
                let change = Change { was: Value::display(&was), now: Value::display(&now) };
                Finding { change: Some(Box::new(change)), ..Finding::new(Severity::Correct, "") }
            }
            _ => return Err("a finding has `was` and `now` together, and only if it is `correct`"),
        };
        if self.evidence.as_ref().is_some_and(|bytes| bytes.start > bytes.end) {
            return Err("a finding's `evidence` ends before it starts");
        }
        finding.check = self.check.into_owned().into();
        finding.path = Path::stored(self.path);
        // Nothing says any more whether the message quotes the output.
        finding.message.computed = Some(self.message.into());
        Ok(finding.with_evidence(self.evidence))
    }
}
