use std::fmt;

use super::{Escaped, Finding, Report};

/// One long map key must not pad every other row.
const WIDEST_COLUMN: usize = 48;

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_clean() {
            return f.write_str("no findings");
        }
        let check = |finding: &Finding| Escaped(finding.check()).to_string();
        let path = |finding: &Finding| finding.path().to_string();
        let (check_width, path_width) = (self.width("check", check), self.width("path", path));
        write!(f, "severity  {:check_width$}  {:path_width$}  detail", "check", "path")?;
        self.findings().try_for_each(|finding| {
            let (severity, check, path) = (finding.severity(), check(finding), path(finding));
            let detail = finding.detail();
            write!(f, "\n{severity:8}  {check:check_width$}  {path:path_width$}  {detail}")
        })
    }
}

impl Report {
    fn width(&self, heading: &str, cell: impl Fn(&Finding) -> String) -> usize {
        let widths = self.findings().map(|finding| cell(finding).chars().count());
        widths.fold(heading.len(), usize::max).min(WIDEST_COLUMN)
    }
}
