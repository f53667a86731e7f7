//! Findings as telemetry attributes, for any SDK.

use super::{Escaped, Finding};

/// The attributes of a finding: `plumb.finding.check`, `.severity` and `.path`, and `.was` and
/// `.now` for a repair of a field that is not `sensitive`.
///
/// Line breaks and other control characters in the values are escaped.
///
/// ```
/// use plumb::Plumb;
///
/// #[derive(Plumb)]
/// struct Disk {
///     #[plumb(clamp(max = 1024))]
///     gb: u32,
/// }
///
/// let report = Disk { gb: 4096 }.plumb("a big disk", &());
/// let finding = report.findings().next().unwrap();
/// let (key, value) = plumb::otel::attributes(finding).last().unwrap();
/// assert_eq!(format!("{key}={value}"), "plumb.finding.now=1024");
/// ```
pub fn attributes(finding: &Finding) -> impl Iterator<Item = (&'static str, String)> + use<> {
    let escape = |text| Escaped(text).to_string();
    let attributes = [
        ("plumb.finding.check", Some(escape(finding.check()))),
        ("plumb.finding.severity", Some(finding.severity().to_string())),
        ("plumb.finding.path", Some(finding.path().to_string())),
        ("plumb.finding.was", finding.was().map(escape)),
        ("plumb.finding.now", finding.now().map(escape)),
    ];
    attributes.into_iter().filter_map(|(key, value)| Some((key, value?)))
}
