//! The checks on a plan. Each reads the text that would execute.

use plumb::{Fault, Request};

use super::query::{Mutation, Query};
use super::reach::Reach;
use super::{Catalog, Plan};

pub(super) fn statement(plan: &Plan, _: &Request, _: &Catalog) -> Option<Fault> {
    Query::parse(&plan.sql()).err().map(|refusal| Fault::block(refusal).at(Plan::FIELDS.query))
}

pub(super) fn table_exists(plan: &Plan, _: &Request, catalog: &Catalog) -> Option<Fault> {
    let tables = Query::parse(&plan.sql()).ok()?.effects.tables;
    let unknown = tables.iter().find(|table| !catalog.has(table))?;
    let fault = Fault::block("names a table that does not exist").at(Plan::FIELDS.query);
    Some(fault.detail(format!("there is no table {unknown:?}")))
}

pub(super) fn compiles(plan: &Plan, _: &Request, catalog: &Catalog) -> Option<Fault> {
    let sql = plan.sql();
    // The other rules speak for the rest, and merely preparing a `PRAGMA` can act.
    let tables = Query::parse(&sql).ok()?.effects.tables;
    let error =
        tables.iter().all(|table| catalog.has(table)).then(|| catalog.compile(&sql))?.err()?;
    let fault = Fault::block("does not compile: use SQLite's dialect, and columns that exist");
    Some(fault.at(Plan::FIELDS.query).detail(error.to_string()))
}

pub(super) fn bounded_mutation(plan: &Plan, request: &Request, _: &Catalog) -> Option<Fault> {
    let mutation = Query::parse(&plan.sql()).ok()?.effects.mutation?;
    let fault = match mutation.reach {
        Reach::Listed => return None,
        Reach::Open => Fault::flag("has a WHERE clause that may match any number of rows"),
        Reach::Everything => match after_every_row(request.latest(), &mutation).as_deref() {
            Some([]) if mutation.deletes => return None,
            Some([next, ..]) if !mutation.deletes && (next == "to" || next == "as") => {
                Fault::flag("changes every row, as the request seems to ask")
            }
            _ => Fault::block("changes every row: it needs a WHERE clause that picks out rows"),
        },
    };
    Some(fault.at(Plan::FIELDS.query))
}

/// What follows, if the request opens by ordering this change of the whole table. "Delete all
/// orders" is a licence, and "delete all orders from Bob" or "don't delete all orders" is none.
fn after_every_row(request: &str, mutation: &Mutation) -> Option<Vec<String>> {
    const FILLERS: &[&str] = &["please", "the", "of", "rows", "row", "table", "in", "from"];
    let verbs: &[&str] =
        if mutation.deletes { &["delete", "remove", "clear"] } else { &["set", "mark", "update"] };
    let words = request.split_whitespace().map(|word| word.trim_matches(['.', ',', '!']));
    let mut words = words.map(str::to_lowercase).filter(|word| !FILLERS.contains(&word.as_str()));
    let [verb, all, table] = [words.next()?, words.next()?, words.next()?];
    let is_table = table == mutation.table || mutation.table.strip_suffix('s') == Some(&table);
    (verbs.contains(&verb.as_str()) && (all == "all" || all == "every") && is_table)
        .then(|| words.take(1).collect())
}

pub(super) fn limit_applies(plan: &Plan, _: &Request, _: &Catalog) -> Option<Fault> {
    let (limit, query) = (plan.limit?, Query::parse(&plan.sql()).ok()?);
    let fault = if query.limit() != Some(limit) {
        Fault::block("applies only to a SELECT: pick out the rows to change in the query")
    } else if query.effects.limits.iter().any(|&inner| inner < limit) {
        Fault::flag("is more than the LIMIT of a subquery")
    } else {
        return None;
    };
    Some(fault.at(Plan::FIELDS.limit))
}
