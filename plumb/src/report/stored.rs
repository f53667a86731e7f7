//! The stored form of a report. Every later release must read what this one writes.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Change, Evidence, Finding, Path, Report, Severity, Value};

/// Version 1 differs only in its evidence, which has no `message`.
const VERSION: u32 = 2;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Report")]
struct StoredReport<'a> {
    #[serde(deserialize_with = "known_version")]
    version: u32,
    findings: Vec<StoredFinding<'a>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Finding")]
struct StoredFinding<'a, E = StoredEvidence> {
    check: Cow<'a, str>,
    severity: Severity,
    path: String,
    message: Cow<'a, str>,
    was: Option<Cow<'a, str>>,
    now: Option<Cow<'a, str>>,
    evidence: Option<E>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Range")]
struct StoredEvidence {
    start: usize,
    end: usize,
    message: Option<usize>,
}

fn check_version<E: Error>(version: u32) -> Result<u32, E> {
    match version {
        1..=VERSION => Ok(version),
        _ => Err(E::custom(format_args!(
            "the report has format version {version}, and this release of Plumb reads up to version {VERSION}"
        ))),
    }
}

fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
    check_version(u32::deserialize(deserializer)?)
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings = self.findings().map(StoredFinding::new).collect();
        StoredReport { version: VERSION, findings }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Report {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("Report", &["version", "findings"], ReportVisitor)
    }
}

struct ReportVisitor;

impl<'de> Visitor<'de> for ReportVisitor {
    type Value = Report;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a report")
    }

    fn visit_map<M: MapAccess<'de>>(self, map: M) -> Result<Report, M::Error> {
        restore(StoredReport::deserialize(MapAccessDeserializer::new(map))?.findings)
    }

    /// A format without keys, such as postcard, cannot tell that a field is missing.
    fn visit_seq<S: SeqAccess<'de>>(self, mut fields: S) -> Result<Report, S::Error> {
        let missing = S::Error::missing_field;
        match check_version(fields.next_element()?.ok_or_else(|| missing("version"))?)? {
            1 => restore::<Range<usize>, _>(
                fields.next_element()?.ok_or_else(|| missing("findings"))?,
            ),
            _ => restore::<StoredEvidence, _>(
                fields.next_element()?.ok_or_else(|| missing("findings"))?,
            ),
        }
    }
}

fn restore<V: Into<StoredEvidence>, E: Error>(
    stored: Vec<StoredFinding<'_, V>>,
) -> Result<Report, E> {
    let findings = stored.into_iter().map(StoredFinding::restore).collect::<Result<_, _>>();
    Ok(Report { findings: findings.map_err(E::custom)? })
}

impl From<Range<usize>> for StoredEvidence {
    fn from(Range { start, end }: Range<usize>) -> Self {
        Self { start, end, message: None }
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
            evidence: finding.evidence.as_deref().map(|evidence| StoredEvidence {
                message: evidence.message,
                ..evidence.bytes.clone().into()
            }),
        }
    }
}

impl<E: Into<StoredEvidence>> StoredFinding<'_, E> {
    fn restore(self) -> Result<Finding, &'static str> {
        let mut finding = match (self.was, self.now, self.severity) {
            (None, None, severity) => Finding::new(severity, ""),
            (Some(was), Some(now), Severity::Correct) => {
                let change = Change { was: Value::display(&was), now: Value::display(&now) };
                Finding { change: Some(Box::new(change)), ..Finding::new(Severity::Correct, "") }
            }
            _ => return Err("a finding has `was` and `now` together, and only if it is `correct`"),
        };
        let evidence = self.evidence.map(Into::into);
        if evidence.as_ref().is_some_and(|it| it.start > it.end) {
            return Err("a finding's `evidence` ends before it starts");
        }
        finding.check = self.check.into_owned().into();
        finding.path = Path::stored(self.path);
        // Nothing says any more whether the message quotes the output.
        finding.message.computed = Some(self.message.into());
        let evidence = evidence.map(|it| Evidence { message: it.message, bytes: it.start..it.end });
        Ok(finding.with_evidence(evidence))
    }
}
