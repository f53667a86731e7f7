use std::fmt::{self, Debug};

use super::difference::{differ, difference};
use super::{Coverage, Expected, expected};
use crate::request::Request;
use crate::rules::list::Rules;

/// A request, what the model wrote, and all that should come of them.
///
/// As made by [`new`](Self::new), a case declares no finding and no change. Every case is also run
/// again on its input, which must give the same report, and on its output, which must need no
/// repair.
#[must_use = "a case does nothing until it is run"]
pub struct Case<'a, T, C: ?Sized = ()> {
    pub(super) name: String,
    request: Request<'a>,
    input: T,
    output: Option<T>,
    findings: Vec<Expected>,
    context: Option<&'a C>,
    rules: Option<Rules<T, C>>,
}

impl<'a, T, C: ?Sized> Case<'a, T, C> {
    /// A case in which `input` passes as it is.
    pub fn new(name: impl Into<String>, request: impl Into<Request<'a>>, input: T) -> Self {
        let (name, request) = (name.into(), request.into());
        Self {
            name,
            request,
            input,
            output: None,
            findings: Vec::new(),
            context: None,
            rules: None,
        }
    }

    /// Declares the whole output after the repairs.
    pub fn output(self, output: T) -> Self {
        Self { output: Some(output), ..self }
    }

    /// Declares one finding. Their order does not matter.
    pub fn finding(mut self, finding: Expected) -> Self {
        self.findings.push(finding);
        self
    }

    /// Runs this case with a context of its own.
    pub fn context(self, context: &'a C) -> Self {
        Self { context: Some(context), ..self }
    }

    /// Runs this case with a rule set of its own, which coverage then includes.
    pub fn rules(self, rules: Rules<T, C>) -> Self {
        Self { rules: Some(rules), ..self }
    }
}

impl<T: Clone + Debug + PartialEq, C: ?Sized> Case<'_, T, C> {
    /// Returns what is wrong.
    pub(super) fn run(
        &self,
        rules: &Rules<T, C>,
        context: &C,
        coverage: &mut Coverage,
    ) -> Vec<String> {
        if let Some(own) = &self.rules {
            coverage.add_rules(own.names());
        }
        let (rules, context) =
            (self.rules.as_ref().unwrap_or(rules), self.context.unwrap_or(context));
        let run_on = |input: &T| {
            let mut output = input.clone();
            let report = rules.evaluate(&mut output, &self.request, context);
            (output, report)
        };

        let difference = |expected: &T, actual: &T| match rules.has_sensitive() {
            true => "(not shown, since the output has a sensitive field)".to_owned(),
            false => difference(expected, actual),
        };

        let (output, report) = run_on(&self.input);
        coverage.add_fired(&report);
        let mut problems = expected::compare(&self.findings, &report);
        let declared = self.output.as_ref().unwrap_or(&self.input);
        if differ(declared, &output) {
            problems.push(format!("the output differs:\n{}", difference(declared, &output)));
        }

        let (repeated_output, repeated) = run_on(&self.input);
        if repeated != report || differ(&output, &repeated_output) {
            problems.push(format!("not deterministic; the same input then gave:\n{repeated}"));
        }

        let (second_output, second) = run_on(&output);
        for repair in second.corrections() {
            problems.push(format!("not idempotent; a second run repaired again: {repair}"));
        }
        if differ(&output, &second_output) {
            let change = difference(&output, &second_output);
            problems.push(format!("not idempotent; a second run changed the output:\n{change}"));
        }
        problems
    }
}

impl<T, C: ?Sized> Debug for Case<'_, T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Case").field("name", &self.name).finish_non_exhaustive()
    }
}
