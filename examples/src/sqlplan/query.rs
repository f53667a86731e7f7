//! What a statement does, read from its text and never from the model's account of it.

use std::ops::ControlFlow;

use sqlparser::ast::{
    self, Expr, FromTable, LimitClause, ObjectName, OnConflict, OnConflictAction, OnInsert,
    SetExpr, SqliteOnConflict, Statement, TableFactor, TableObject, Visit, Visitor,
};
use sqlparser::dialect::SQLiteDialect;
use sqlparser::parser::Parser;

use super::reach::Reach;

/// A syntax tree can be as deep as its text is long, and is walked by recursion.
const MAX_BYTES: usize = 4096;

/// One statement of a kind that may run.
pub(super) struct Query {
    statement: Statement,
    pub(super) effects: Effects,
}

#[derive(Default)]
pub(super) struct Effects {
    /// The tables that it reads or writes, in lower case, without the schema `main`.
    pub(super) tables: Vec<String>,
    pub(super) mutation: Option<Mutation>,
    /// Every literal `LIMIT`, those of subqueries included.
    pub(super) limits: Vec<u32>,
    /// The names that each enclosing `WITH` defines.
    scopes: Vec<Vec<String>>,
}

pub(super) struct Mutation {
    pub(super) table: String,
    pub(super) deletes: bool,
    pub(super) reach: Reach,
}

impl Query {
    /// The error is fixed wording, since the parser's own messages quote the query.
    pub(super) fn parse(sql: &str) -> Result<Self, &'static str> {
        if sql.len() > MAX_BYTES {
            return Err("is longer than 4096 bytes");
        }
        let statements = Parser::new(&SQLiteDialect {})
            .try_with_sql(sql)
            .and_then(|mut parser| parser.parse_statements());
        let [statement] = <[_; 1]>::try_from(statements.map_err(|_| "is not valid SQL")?)
            .map_err(|_| "must be exactly one statement")?;
        let mut effects = Effects::default();
        match statement.visit(&mut effects) {
            ControlFlow::Break(refusal) => Err(refusal),
            ControlFlow::Continue(()) => Ok(Self { statement, effects }),
        }
    }

    /// The limit on the rows that the statement returns, if it is a plain number.
    pub(super) fn limit(&self) -> Option<u32> {
        match &self.statement {
            Statement::Query(query) if self.effects.mutation.is_none() => literal_limit(query),
            _ => None,
        }
    }

    /// Whether this is a `SELECT` whose limit is other than `rows`.
    pub(super) fn needs_limit(&self, rows: u32) -> bool {
        self.effects.mutation.is_none() && self.limit() != Some(rows)
    }
}

impl Visitor for Effects {
    type Break = &'static str;

    fn pre_visit_statement(&mut self, statement: &Statement) -> ControlFlow<Self::Break> {
        if matches!(statement, Statement::Query(_)) {
            return ControlFlow::Continue(());
        }
        let Some(mutation) = mutation(statement).filter(|_| self.mutation.is_none()) else {
            return ControlFlow::Break(
                "must be a SELECT, or an INSERT, UPDATE or DELETE that replaces no row on conflict",
            );
        };
        // A CTE never shadows the table that is written to.
        self.tables.push(mutation.table.clone());
        self.mutation = Some(mutation);
        ControlFlow::Continue(())
    }

    fn pre_visit_query(&mut self, query: &ast::Query) -> ControlFlow<Self::Break> {
        let defined = query.with.iter().flat_map(|with| &with.cte_tables);
        self.scopes.push(defined.map(|cte| cte.alias.name.value.to_ascii_lowercase()).collect());
        self.limits.extend(literal_limit(query));
        match *query.body {
            SetExpr::Table(_) => ControlFlow::Break("is not valid SQL"),
            _ => ControlFlow::Continue(()),
        }
    }

    fn post_visit_query(&mut self, _: &ast::Query) -> ControlFlow<Self::Break> {
        self.scopes.pop();
        ControlFlow::Continue(())
    }

    fn pre_visit_relation(&mut self, relation: &ObjectName) -> ControlFlow<Self::Break> {
        let name = table_name(relation);
        if relation.0.len() > 1 || !self.scopes.iter().flatten().any(|cte| *cte == name) {
            self.tables.push(name);
        }
        ControlFlow::Continue(())
    }
}

fn mutation(statement: &Statement) -> Option<Mutation> {
    let (target, reach) = match statement {
        Statement::Insert(insert) => {
            let overwrites = insert.replace_into
                || insert.or == Some(SqliteOnConflict::Replace)
                || !matches!(
                    insert.on,
                    None | Some(OnInsert::OnConflict(OnConflict {
                        action: OnConflictAction::DoNothing,
                        ..
                    }))
                );
            let TableObject::TableName(name) = &insert.table else { return None };
            (Some(name).filter(|_| !overwrites)?, Reach::Listed)
        }
        Statement::Update(update) if update.or != Some(SqliteOnConflict::Replace) => {
            // With a FROM, the condition may narrow another table and leave this one whole.
            let floor = if update.from.is_some() { Reach::Open } else { Reach::Listed };
            (named(&update.table.relation)?, Reach::of(update.selection.as_ref()).max(floor))
        }
        Statement::Delete(delete) => {
            let (FromTable::WithFromKeyword(from) | FromTable::WithoutKeyword(from)) = &delete.from;
            (named(&from.first()?.relation)?, Reach::of(delete.selection.as_ref()))
        }
        _ => return None,
    };
    let deletes = matches!(statement, Statement::Delete(_));
    Some(Mutation { table: table_name(target), deletes, reach })
}

fn named(factor: &TableFactor) -> Option<&ObjectName> {
    match factor {
        TableFactor::Table { name, .. } => Some(name),
        _ => None,
    }
}

/// SQLite ignores the quoting and the ASCII case of a name.
fn table_name(name: &ObjectName) -> String {
    let parts = name.0.iter().filter_map(|part| part.as_ident());
    let parts: Vec<String> = parts.map(|part| part.value.to_ascii_lowercase()).collect();
    match &parts[..] {
        [schema, table] if schema == "main" => table.clone(),
        _ => parts.join("."),
    }
}

fn literal_limit(query: &ast::Query) -> Option<u32> {
    let limit = match query.limit_clause.as_ref()? {
        LimitClause::LimitOffset { limit, .. } => limit.as_ref()?,
        LimitClause::OffsetCommaLimit { limit, .. } => limit,
    };
    match limit {
        Expr::Value(value) => value.to_string().parse().ok(),
        _ => None,
    }
}
