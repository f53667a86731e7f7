//! What the model is told about a failed answer.

use std::collections::HashMap;
use std::fmt::{self, Write};

use super::{Answer, Failure};
use crate::report::{Escaped, Review, Segment, Violation};
use crate::request::NOT_RUN;

const MOST_LINES: usize = 20;
const MOST_PATHS_IN_A_LINE: usize = 3;
const MOST_CHOICES: usize = 100;

/// What a re-ask callback is given: the answer that failed, why, and words for the model.
///
/// `Debug` leaves the answer out.
pub struct Correction<A> {
    answer: A,
    failure: Failure,
    attempts: usize,
    text: String,
}

impl<A> Correction<A> {
    pub(super) fn new<T>(answer: A, failure: Failure, attempts: usize) -> Self
    where
        A: Answer<T>,
    {
        let text = text(&failure, A::IS_CALL);
        Self { answer, failure, attempts, text }
    }

    /// A short message for the model, with one line for each cause of the latest failure. It
    /// quotes no value. It supplies none either, but lists the declared variants or tools after an
    /// unknown one.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The answer that failed, before any repair, to put in the conversation.
    pub fn answer(&self) -> &A {
        &self.answer
    }

    /// Why it failed.
    pub fn failure(&self) -> &Failure {
        &self.failure
    }

    /// The rules that block it.
    pub fn violations(&self) -> &[Violation] {
        self.failure.violations()
    }

    /// How many answers have been judged so far.
    pub fn attempts(&self) -> usize {
        self.attempts
    }
}

impl<A> fmt::Debug for Correction<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Correction")
            .field("text", &self.text)
            .field("attempts", &self.attempts)
            .finish_non_exhaustive()
    }
}

impl<T> Review<T> {
    /// Words for the model on why its tool call was not run, and on what to do about it, such as to
    /// show the user an argument and ask for a yes. Send them back as the tool's result. They quote
    /// no value.
    pub fn correction(&self) -> String {
        let flags: Vec<_> = self.report().flags().map(Violation::new).collect();
        framed(fmt::from_fn(|f| write_causes(f, &flags, true)), true)
    }
}

pub(super) fn text(failure: &Failure, is_call: bool) -> String {
    let mut violations = failure.violations().to_vec();
    // A flag would stop the corrected call again, so the model is told of it now.
    if let (Failure::Blocked(blocked), true) = (failure, is_call) {
        violations.extend(blocked.report().flags().map(Violation::new));
    }
    let causes = fmt::from_fn(|f| match &violations[..] {
        [] => {
            write!(f, "- {failure}")?;
            write_choices(f, &failure.choices())?;
            f.write_char('\n')
        }
        violations => write_causes(f, violations, is_call),
    });
    framed(causes, is_call)
}

fn framed(causes: impl fmt::Display, is_call: bool) -> String {
    let (opening, closing) = match is_call {
        true => (NOT_RUN, "Correct it and call again, or ask the user."),
        false => (
            "Your last answer was not accepted:",
            "Send the whole answer again, corrected, as one JSON value.",
        ),
    };
    format!("{opening}\n{causes}{closing}")
}

fn write_causes(
    f: &mut fmt::Formatter<'_>,
    violations: &[Violation],
    is_call: bool,
) -> fmt::Result {
    let causes = by_cause(violations);
    for cause in causes.iter().take(MOST_LINES) {
        write_line(f, cause)?;
        match cause[0].advice {
            advice if is_call && !advice.is_empty() => writeln!(f, ". {advice}")?,
            _ => f.write_char('\n')?,
        }
    }
    if causes.len() > MOST_LINES {
        writeln!(f, "- and {} more", causes.len() - MOST_LINES)?;
    }
    Ok(())
}

fn write_choices(f: &mut fmt::Formatter<'_>, choices: &[&str]) -> fmt::Result {
    for (position, choice) in choices.iter().take(MOST_CHOICES).enumerate() {
        write!(f, "{} `{}`", if position == 0 { "; choose from" } else { "," }, Escaped(choice))?;
    }
    if choices.len() > MOST_CHOICES {
        write!(f, " and {} more", choices.len() - MOST_CHOICES)?;
    }
    Ok(())
}

fn write_line(f: &mut fmt::Formatter<'_>, cause: &[&Violation]) -> fmt::Result {
    let mut paths: Vec<_> = cause.iter().map(|violation| violation.path()).collect();
    // The entries of a map all read `[*]`.
    paths.dedup();
    f.write_char('-')?;
    if cause[0].path().depth() > 0 {
        for (position, path) in paths.iter().take(MOST_PATHS_IN_A_LINE).enumerate() {
            write!(f, "{} `{path}`", if position == 0 { "" } else { "," })?;
        }
        if paths.len() > MOST_PATHS_IN_A_LINE {
            write!(f, " and {} more", paths.len() - MOST_PATHS_IN_A_LINE)?;
        }
        f.write_char(':')?;
    }
    write!(f, " {} ({})", Escaped(cause[0].message()), Escaped(cause[0].check()))
}

/// Groups the violations that differ only in their indexes, in the order first met.
fn by_cause(violations: &[Violation]) -> Vec<Vec<&Violation>> {
    let mut causes = Vec::new();
    let mut places = HashMap::new();
    for violation in violations {
        let is_name = |segment: &&Segment| !matches!(segment, Segment::Index(_));
        let names: Vec<_> = violation.path().segments().filter(is_name).collect();
        let place =
            *places.entry((violation.check(), violation.message(), names)).or_insert_with(|| {
                causes.push(Vec::new());
                causes.len() - 1
            });
        causes[place].push(violation);
    }
    causes
}
