//! Runs a rule set over logged traffic without acting, to learn its wrong-repair rate.
//!
//! The log is JSON Lines. Each line has the `request` and the model's `output`, and may have the
//! `earlier` turns and the `expected` output. An agent's log has `messages` in place of `request`,
//! and may have a tool's `name` and `arguments` in place of `output`. A line may also be a plain
//! [`Conversation`](crate::Conversation), and then every call in it is replayed.
//!
//! ```
//! use plumb::Plumb;
//! use plumb::replay::Replay;
//! use serde::{Deserialize, Serialize};
//!
//! #[derive(Plumb, Deserialize, Serialize)]
//! struct Disk {
//!     #[plumb(clamp(max = 1024))]
//!     gb: u32,
//! }
//!
//! let log = r#"
//! {"request": "the largest disk", "output": {"gb": 9000}, "expected": {"gb": 1024}}
//! {"request": "a 2000 GB disk", "output": {"gb": 2000}, "expected": {"gb": 2000}}
//! "#;
//! let summary = Replay::<Disk>::new().run(log.as_bytes(), &(), |bad| eprintln!("{bad}"))?;
//! let clamp = &summary.rules["clamp.gb"];
//! assert_eq!((clamp.repairs, clamp.fixed, clamp.broken), (2, 1, 1));
//! # Ok::<(), std::io::Error>(())
//! ```

mod label;
mod lines;
mod record;
mod summary;

use std::borrow::Borrow;
use std::fmt;
use std::io::{self, BufRead};

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use self::label::Labelled;
use self::lines::Lines;
pub use self::record::BadLine;
use self::record::{Line, Logged, Problem};
pub use self::summary::{RuleSummary, Summary};
use crate::engine::plumb::Plumb;
use crate::json::{CallError, Raw};
use crate::request::{Call, Request};
use crate::rules::list::Rules;

/// A rule set, ready to be run over logs.
#[must_use]
pub struct Replay<T, C: ?Sized = ()> {
    rules: Rules<T, C>,
    max_line_bytes: usize,
}

impl<T: DeserializeOwned + Serialize, C: ?Sized> Replay<T, C> {
    /// Replays the derived rules.
    pub fn new() -> Self
    where
        T: Plumb<C>,
    {
        Self::with_rules(Rules::derived())
    }

    /// Replays a rule set that was listed at run time.
    pub fn with_rules(rules: Rules<T, C>) -> Self {
        Self { rules, max_line_bytes: 64 << 20 }
    }

    /// Sets the length past which a line is bad, and is skipped unread: 64 MiB unless set.
    pub fn max_line_bytes(self, max_line_bytes: usize) -> Self {
        Self { max_line_bytes, ..self }
    }

    /// Reads the log one line at a time. A bad line goes to `on_bad_line`, and the replay goes on.
    ///
    /// # Errors
    ///
    /// Only those of the reader.
    pub fn run(
        &self,
        log: impl BufRead,
        context: &C,
        on_bad_line: impl FnMut(BadLine),
    ) -> io::Result<Summary> {
        self.each_line(log, on_bad_line, |text, number, summary| {
            self.replay(text, number, context, summary)
        })
    }

    /// As [`run`](Self::run), with a context that `context_of` makes from the JSON of each line.
    ///
    /// # Errors
    ///
    /// Only those of the reader.
    pub fn run_with<B: Borrow<C>>(
        &self,
        log: impl BufRead,
        mut context_of: impl FnMut(&Value) -> B,
        on_bad_line: impl FnMut(BadLine),
    ) -> io::Result<Summary> {
        self.each_line(log, on_bad_line, |text, number, summary| {
            self.replay(text, number, context_of(&record::json(text)?).borrow(), summary)
        })
    }

    fn each_line(
        &self,
        log: impl BufRead,
        mut on_bad_line: impl FnMut(BadLine),
        mut replay: impl FnMut(&str, u64, &mut Summary) -> Result<(), Problem>,
    ) -> io::Result<Summary> {
        let mut summary = Summary::new(self.rules.names());
        let mut lines = Lines::new(log, self.max_line_bytes);
        for number in 1.. {
            let Some(line) = lines.next()? else { break };
            let replayed = line.and_then(record::text).and_then(|text| match text {
                "" => Ok(()),
                text => replay(text, number, &mut summary),
            });
            if let Err(problem) = replayed {
                summary.bad_lines += 1;
                on_bad_line(BadLine { number, problem });
            }
        }
        Ok(summary)
    }

    fn replay(
        &self,
        text: &str,
        number: u64,
        context: &C,
        summary: &mut Summary,
    ) -> Result<(), Problem> {
        let line = Line::<T>::read(text)?;
        let request = Request::from(&line.conversation);
        #[cfg(feature = "dates")]
        let request = line.today.into_iter().fold(request, Request::today);
        summary.skipped_parts += line.skipped_parts;
        let Some(Logged { mut output, quotes, expected, call }) = line.logged else {
            request
                .calls()
                .iter()
                .for_each(|call| self.replay_call(call, &request, number, context, summary));
            return Ok(());
        };
        let mut request = Request::from(&request);
        request.quotes = &quotes;
        request.checked_call = call.as_ref().map(|(name, arguments)| (name.as_str(), arguments));
        let json = |value: &T| serde_json::to_value(value).map_err(|_| Problem::Unserialisable);
        let label = expected.map(|right| Ok::<_, Problem>((json(&output.value)?, json(&right)?)));
        let label = label.transpose()?;
        let report = self.rules.evaluate(&mut output.value, &request, context);
        let labelled = match label {
            Some((before, expected)) => {
                Some(Labelled { before, after: json(&output.value)?, expected })
            }
            None => None,
        };
        summary.add(number, &output.report, &report, labelled.as_ref());
        Ok(())
    }

    /// A call that a guard could not read is stopped too, so it counts as a Block of parsing.
    fn replay_call(
        &self,
        call: &Call,
        whole: &Request<'_>,
        number: u64,
        context: &C,
        summary: &mut Summary,
    ) {
        let arguments = call.written.as_str().map_or(Raw::Value(&call.written), Raw::Text);
        match record::parser().parse_call::<T>(call.name(), arguments) {
            Ok((mut output, quotes)) => {
                let mut request = whole.before(call);
                request.quotes = &quotes;
                request.checked_call = Some((call.name(), &call.written));
                let report = self.rules.evaluate(&mut output.value, &request, context);
                summary.add(number, &output.report, &report, None);
            }
            Err(CallError::UnknownTool(_)) => summary.add_unread(number, "parse.unknown_tool"),
            Err(CallError::Arguments(_)) => summary.add_unread(number, "parse.error"),
        }
    }
}

impl<T: Plumb<C> + DeserializeOwned + Serialize, C: ?Sized> Default for Replay<T, C> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T, C: ?Sized> fmt::Debug for Replay<T, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Replay").field("rules", &self.rules).finish_non_exhaustive()
    }
}
