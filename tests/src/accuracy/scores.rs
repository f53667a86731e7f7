//! The four figures that come of running each case from a right value and from a wrong one.

use std::fmt::Display;

use super::Sheet;
use super::field::Outcome;

pub struct Scores {
    name: &'static str,
    cases: usize,
    overwritten: usize,
    plain: usize,
    alarms: usize,
    repaired: usize,
    caught: usize,
}

impl Scores {
    /// The figures' names start with `name`.
    pub fn new(name: &'static str) -> Self {
        Self { name, cases: 0, overwritten: 0, plain: 0, alarms: 0, repaired: 0, caught: 0 }
    }

    /// Counts a case that is written to mislead, by what happens to its right value.
    pub fn misleading<V: Display>(
        &mut self,
        sheet: &mut Sheet,
        request: &str,
        from_right: &Outcome<V>,
    ) {
        self.cases += 1;
        if let Outcome::Repaired(_) = from_right {
            self.overwritten += 1;
            sheet.miss(
                &format!("{} overwritten", self.name),
                format_args!("{from_right}\t{request}"),
            );
        }
    }

    /// Counts a case that states its `right` value.
    pub fn plain<V: Display + PartialEq>(
        &mut self,
        sheet: &mut Sheet,
        (request, right): (&str, &V),
        from_right: &Outcome<V>,
        from_wrong: &Outcome<V>,
    ) {
        self.misleading(sheet, request, from_right);
        self.plain += 1;
        let mut miss = |kind: &str, outcome: &Outcome<V>| {
            sheet.miss(&format!("{} {kind}", self.name), format_args!("{outcome}\t{request}"));
        };
        if let Outcome::Flagged(_) = from_right {
            self.alarms += 1;
            miss("alarm", from_right);
        }
        match from_wrong {
            Outcome::Repaired(value) if value == right => {
                self.repaired += 1;
                self.caught += 1;
            }
            Outcome::Flagged(_) => {
                self.caught += 1;
                miss("only flagged", from_wrong);
            }
            _ => miss("not caught", from_wrong),
        }
    }

    pub fn record(self, sheet: &mut Sheet) {
        let name = self.name;
        sheet.count(&format!("{name}_cases"), self.cases);
        sheet.count(&format!("{name}_overwritten"), self.overwritten);
        sheet.count(&format!("{name}_plain"), self.plain);
        sheet.percent(&format!("{name}_alarms_percent"), self.alarms, self.plain);
        sheet.percent(&format!("{name}_repaired_percent"), self.repaired, self.plain);
        sheet.percent(&format!("{name}_caught_percent"), self.caught, self.plain);
    }
}
