//! `plumb audit`: checks every call of a log against what came before it.

use std::io::{self, BufReader, ErrorKind, Write};
use std::path::Path;

use jiff::civil::Date;
use plumb::{Conversation, Failure, Outcome, Report, Request, Toolbox};
use serde_json::Value;

use crate::output::{self, Checked, Progress, Summary, Verdict};
use crate::{Status, files, log};

pub fn run(
    toolbox: &Toolbox,
    path: &Path,
    is_json: bool,
    out: &mut impl Write,
    status: &mut Status,
) -> io::Result<()> {
    let (mut summary, mut progress, mut is_empty) = (Summary::default(), Progress::new(), true);
    let log = BufReader::with_capacity(1 << 16, files::open(path)?);
    let read = log::read(log, &mut |line, json| {
        is_empty = false;
        progress.clear();
        match json.and_then(|json| conversation(&json)) {
            Ok((conversation, today)) => check(toolbox, line, &conversation, today, |call| {
                if call.verdict != Verdict::Proceed {
                    *status = Status::Stopped.max(*status);
                }
                summary.count(call);
                if is_json { call.write_json(out) } else { call.write_text(out) }
            })?,
            Err(why) => {
                *status = Status::BadInput;
                output::complain(&format!("{}: line {line}: {why}", path.display()));
            }
        }
        progress.show(line, out)
    });
    progress.clear();
    if is_empty && read.is_ok() {
        output::complain(&format!("{}: the log holds no conversation", path.display()));
    }
    match read {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(files::in_file(path, error)),
        Ok(()) if !is_json => summary.write(out),
        read => read,
    }
}

fn conversation(json: &Value) -> Result<(Conversation, Option<Date>), String> {
    let today = json.get("today").filter(|today| !today.is_null()).map(|today| {
        today.as_str().and_then(|it| it.parse().ok()).ok_or("`today` is not a date as YYYY-MM-DD")
    });
    Ok((Conversation::from_json(json).map_err(|error| error.to_string())?, today.transpose()?))
}

fn check(
    toolbox: &Toolbox,
    line: u64,
    conversation: &Conversation,
    today: Option<Date>,
    mut show: impl FnMut(&Checked<'_>) -> io::Result<()>,
) -> io::Result<()> {
    let whole = today.into_iter().fold(Request::from(conversation), Request::today);
    // Any words of this conversation may hold the sensitive value, so none are quoted.
    let has_secret = conversation.calls().iter().any(|call| toolbox.has_sensitive(call.name()));
    let no_findings = Report::default();
    for call in conversation.calls() {
        let request = whole.before(call);
        let result = toolbox.check(&call.into(), &request);
        let (verdict, report, failure) = match result.as_ref().map_err(|error| error.failure()) {
            Ok(Outcome::Proceed(arguments)) => (Verdict::Proceed, arguments.report(), None),
            Ok(Outcome::Review(review)) => (Verdict::Review, review.report(), None),
            Ok(Outcome::Abstained(_)) => unreachable!("a toolbox allows no abstention"),
            Err(Failure::Blocked(blocked)) => (Verdict::Blocked, blocked.report(), None),
            Err(failure) => (Verdict::Blocked, &no_findings, Some(failure)),
        };
        let request = (!has_secret).then_some(&request);
        show(&Checked { line, call, verdict, report, failure, request })?;
    }
    Ok(())
}
