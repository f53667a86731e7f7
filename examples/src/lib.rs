//! What the examples share with each other and with the accuracy scorer.

#[cfg(feature = "agent")]
pub mod agent;
#[cfg(feature = "live")]
pub mod chat;
pub mod deploy;
#[cfg(feature = "live")]
pub mod live;
#[cfg(feature = "mcp")]
pub mod mcp;
pub mod row_limit;
#[cfg(feature = "sqlplan")]
pub mod sqlplan;
pub mod vocabulary;
