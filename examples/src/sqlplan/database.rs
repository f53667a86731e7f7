use std::collections::BTreeSet;
use std::sync::{Mutex, PoisonError};

use plumb::Verified;
use rusqlite::config::DbConfig;
use rusqlite::types::Value;
use rusqlite::{Connection, Result};

use super::Plan;
use crate::row_limit::RowLimit;

const SHOP: &str = "
    CREATE TABLE customers (id INTEGER PRIMARY KEY, name TEXT, spent INTEGER);
    CREATE TABLE orders (id INTEGER PRIMARY KEY, customer INTEGER, status TEXT);
    INSERT INTO customers VALUES
        (1, 'Acme', 900), (2, 'Bolt', 400), (3, 'Crate', 700), (4, 'Dune', 100), (5, 'Echo', 250);
    INSERT INTO orders VALUES (1, 1, 'paid'), (2, 1, 'void'), (3, 3, 'paid'), (4, 5, 'open');
";

/// What plans are judged against.
#[derive(Debug)]
pub struct Catalog {
    tables: BTreeSet<String>,
    /// The same tables with no rows, to compile queries against.
    empty_copy: Mutex<Connection>,
    pub(super) row_limit: RowLimit,
}

impl Catalog {
    pub(super) fn has(&self, table: &str) -> bool {
        self.tables.contains(table)
    }

    pub(super) fn compile(&self, sql: &str) -> Result<()> {
        self.empty_copy.lock().unwrap_or_else(PoisonError::into_inner).prepare(sql).map(drop)
    }
}

/// A database that runs verified plans, and nothing else.
#[derive(Debug)]
pub struct Database(Connection);

/// What a plan did.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    /// The rows that it returned.
    pub rows: Vec<Vec<Value>>,
    /// How many rows it inserted, updated or deleted.
    pub changed: u64,
}

impl Database {
    /// A small shop, in memory.
    pub fn shop() -> Result<Self> {
        let connection = open()?;
        connection.execute_batch(SHOP)?;
        Ok(Self(connection))
    }

    /// Reads the tables and views, without SQLite's own.
    pub fn catalog(&self) -> Result<Catalog> {
        let mut schema = self.0.prepare(
            "SELECT lower(name), sql FROM sqlite_schema
             WHERE type IN ('table', 'view') AND name NOT GLOB 'sqlite_*'",
        )?;
        let (mut tables, empty_copy) = (BTreeSet::new(), open()?);
        for table in schema.query_map([], |row| <(String, String)>::try_from(row))? {
            let (name, definition) = table?;
            empty_copy.execute_batch(&definition)?;
            tables.insert(name);
        }
        Ok(Catalog { tables, empty_copy: empty_copy.into(), row_limit: RowLimit::default() })
    }

    /// Runs the plan as it was repaired.
    pub fn execute(&self, plan: &Verified<Plan>) -> Result<Outcome> {
        let before = self.0.total_changes();
        let mut statement = self.0.prepare(&plan.sql())?;
        let columns = statement.column_count();
        let rows = statement.query_map([], |row| (0..columns).map(|at| row.get(at)).collect())?;
        Ok(Outcome { rows: rows.collect::<Result<_>>()?, changed: self.0.total_changes() - before })
    }
}

fn open() -> Result<Connection> {
    let connection = Connection::open_in_memory()?;
    // Otherwise SQLite reads an unknown "column" as text, and `"x" = 'x'` matches every row.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_DQS_DML, false)?;
    Ok(connection)
}
