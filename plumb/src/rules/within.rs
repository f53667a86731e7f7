//! `within`: the value lies inside a tool's record of a sibling's value.

use super::verbatim::{self, LOOK_UP, UNSEARCHED};
use crate::engine::field::{Token, TokenField};
use crate::engine::run::{Label, Run};
use crate::extract::verbatim::{Presence, Scope, Search, Sought};
use crate::report::Finding;
use crate::request::{Message, Origin, Request, Role};

/// The ids that a sibling holds, for [`verbatim_within`].
pub fn ids<F: TokenField<D>, D>(run: &mut Run<'_>, sibling: &F) -> Vec<String> {
    let mut ids = Vec::new();
    sibling.values(run, |_, id| id.spellings(&mut |it| ids.push(it.0.text().into_owned())));
    ids
}

/// `verbatim`, for a value that must also be in a record of one of `ids`.
pub fn verbatim_within<F: TokenField<D>, D>(
    run: &mut Run<'_>,
    label: &Label,
    field: &F,
    from: &[Origin],
    ids: &[String],
) {
    let mut records = Records::new(run.request, from, ids);
    field.values(run, |run, value| {
        if !verbatim::judge(run, label, value, from) {
            return;
        }
        let wording = match records.find(run, value) {
            Presence::Written => return,
            Presence::Unsearched => return run.fault(label, UNSEARCHED),
            _ if records.found.messages().is_empty() => "needs a record that no tool has returned",
            _ => "is not in the record that this call is about",
        };
        run.record(
            label,
            Finding::new(label.severity.unwrap_or_default(), wording).advising(LOOK_UP),
        );
    });
}

/// The records of some ids. Those of the newest result are mostly enough, so the rest are found
/// only for a value that is not in them.
struct Records<'a> {
    request: &'a Request<'a>,
    from: &'a [Origin],
    ids: &'a [String],
    /// Each record as a turn of a request, which can then be searched.
    found: Request<'a>,
    search: Search,
    depth: Depth,
}

#[derive(Clone, Copy, PartialEq)]
enum Depth {
    None,
    Newest,
    All,
}

impl<'a> Records<'a> {
    fn new(request: &'a Request<'a>, from: &'a [Origin], ids: &'a [String]) -> Self {
        Self {
            request,
            from,
            ids,
            found: Request::new(""),
            search: Search::default(),
            depth: Depth::None,
        }
    }

    fn find(&mut self, run: &mut Run<'_>, value: &dyn Token) -> Presence {
        loop {
            let mut presence = Presence::Absent;
            let scope = Scope::all_of(&self.found, &[Role::User]);
            value.spellings(&mut |it| {
                presence = presence.max(self.search.find(&self.found, &scope, it.0).0);
            });
            self.depth = match self.depth {
                _ if presence == Presence::Written => return presence,
                Depth::None => Depth::Newest,
                Depth::Newest => Depth::All,
                Depth::All => return presence,
            };
            let Some(records) = self.gather(&mut run.memory().search) else {
                self.depth = Depth::None;
                return Presence::Unsearched;
            };
            self.found = Request::conversation(records.into_iter().map(Message::user));
            self.search = Search::default();
        }
    }

    /// `None` if the limit on work was reached.
    fn gather(&self, search: &mut Search) -> Option<Vec<&'a str>> {
        let messages = self.request.messages();
        let names_tools = self.from.iter().any(|origin| origin.role == Role::Tool);
        let counts =
            |index: usize| !names_tools || self.from.iter().any(|it| it.includes(&messages[index]));
        let mut records = Vec::new();
        for id in self.ids {
            let mut scope = Scope { counts: &counts, ..Scope::all_of(self.request, &[Role::Tool]) };
            let before = records.len();
            while self.depth == Depth::All || records.len() == before {
                let document = match search.find(self.request, &scope, Sought::Text(id)) {
                    (Presence::Written, index) => {
                        scope.messages.end = index;
                        messages[index].document()?
                    }
                    (Presence::Unsearched, _) => return None,
                    _ => break,
                };
                let first = records.len();
                records.extend(document.records(id).map(|record| record.text()));
                let bytes: usize = records[first..].iter().map(|record| record.len()).sum();
                search.charge(document.text().len() + bytes).then_some(())?;
            }
        }
        Some(records)
    }
}
