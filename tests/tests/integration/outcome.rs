//! What the tests of rules share.

use plumb::{Gazetteer, Report};

/// One line for each finding: `severity check path`, and `was->now` after a repair.
pub fn lines(report: &Report) -> Vec<String> {
    let line = |finding: &plumb::Finding| {
        let change = finding.was().zip(finding.now()).map(|(was, now)| format!("{was}->{now}"));
        let (severity, check, path) = (finding.severity(), finding.check(), finding.path());
        let line = format!("{severity} {check} {path}");
        format!("{} {}", line.trim_end(), change.unwrap_or_default()).trim_end().to_owned()
    };
    report.findings().map(line).collect()
}

pub const CLEAN: [&str; 0] = [];

pub fn regions() -> Gazetteer<&'static str> {
    let terms = [
        ("mumbai", "ap-south-1"),
        ("ap-south-1", "ap-south-1"),
        ("virginia", "us-east-1"),
        ("frankfurt", "eu-central-1"),
        ("tokyo", "ap-northeast-1"),
    ];
    Gazetteer::builder().terms(terms).blocking(["west virginia"]).build().unwrap()
}

pub struct Cloud {
    pub regions: Gazetteer<&'static str>,
}

pub fn cloud() -> Cloud {
    Cloud { regions: regions() }
}
