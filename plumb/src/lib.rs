//! Checks a model's structured output against the request that produced it, repairs in code what
//! is certain, and flags or blocks the rest.
//!
//! ```
//! use plumb::{Gazetteer, Plumb};
//!
//! struct Platform {
//!     regions: Gazetteer<&'static str>,
//! }
//!
//! #[derive(Plumb)]
//! #[plumb(context = Platform)]
//! struct DeploySpec {
//!     #[plumb(fidelity = "regions")]
//!     region: String,
//! }
//!
//! let regions = Gazetteer::builder().terms([("mumbai", "ap-south-1")]).build()?;
//! let platform = Platform { regions };
//! let written = || DeploySpec { region: "us-east-1".into() };
//!
//! let mut spec = written();
//! let report = DeploySpec::plumb(&mut spec, "a database in Mumbai", &platform);
//! assert_eq!((spec.region.as_str(), report.corrections().count()), ("ap-south-1", 1));
//!
//! let mut spec = written();
//! let report = DeploySpec::plumb(&mut spec, "anywhere but Mumbai", &platform);
//! assert_eq!((spec.region.as_str(), report.flags().count()), ("us-east-1", 1));
//! # Ok::<(), plumb::BuildError>(())
//! ```
//!
//! | To | Start at |
//! |---|---|
//! | Declare rules | [`Plumb`](trait@Plumb), or [`Rules`] at run time |
//! | Read terms and numbers in a request | [`Gazetteer`], [`Quantity`], [`Extractor`] |
//! | Read dates and times | `Dates` and `Times` (feature `dates`) |
//! | Check an agent's tool calls | [`Request::conversation`], [`Guard`], `ToolCall` (feature `json`) |
//! | Write a rule of your own | [`Fault`], [`Editor`], [`Field`] |
//! | Use rules on a type of your own | [`Newtype`], [`Text`] |
//! | Act on the result | [`Verdict`], [`Report`] |
//! | Parse a model's reply, and ask again | `parse` (feature `json`), [`Guard`] |
//! | Prove your rules | `testing` (feature `testing`), `replay` (feature `json`), [`audit`] |
//! | Watch them work | [`otel`], and the features `tracing` and `serde` |
//!
//! | Feature | Adds |
//! |---|---|
//! | `derive` (default) | `#[derive(Plumb)]` |
//! | `json` | `parse`, the guard for raw text and tool calls, and `replay` |
//! | `schemars` | JSON Schemas and tool lists for strict structured-output modes |
//! | `dates` | The extractors `Dates` and `Times`, and rules on the types of jiff 1 |
//! | `chrono`, `jiff02` | `dates`, and rules on the types of chrono or of jiff 0.2 |
//! | `toolbox` | `Toolbox`, for tools that are known only at run time, with rules from a file |
//! | `cli` | The command `plumb`, which audits logged conversations |
//! | `regex` | The rule `pattern` |
//! | `uuid`, `url`, `indexmap` | Rules on those crates' types |
//! | `serde` | Stored reports, and vocabularies from files |
//! | `testing` | Table tests for your rules |
//! | `tracing` | An event for each finding |
//!
//! The manual is in the repository's `docs` folder; `attributes.md` lists every rule and option.

#[cfg(feature = "json")]
mod conversation;
mod engine;
mod extract;
mod guard;
#[cfg(feature = "json")]
mod json;
mod report;
mod request;
mod rules;
mod text;
#[cfg(feature = "toolbox")]
mod toolbox;

// Replay needs only `json`, so it cannot be a child of the module that needs `testing`.
#[cfg(feature = "json")]
#[path = "testing/replay/mod.rs"]
pub mod replay;
#[cfg(feature = "testing")]
pub mod testing;

#[cfg(feature = "json")]
pub use conversation::{Conversation, ConversationError};
pub use engine::field::{Field, Newtype, Text};
pub use engine::plumb::Plumb;
pub use extract::numbers::Notation;
pub use extract::quantity::{Amount, Number, Quantity, QuantityBuilder, QuantityError};
pub use extract::terms::{BadEntry, BuildError, Gazetteer, GazetteerBuilder, Mention, audit};
pub use guard::*;
#[cfg(feature = "json")]
pub use json::*;
#[cfg(feature = "derive")]
pub use plumb_derive::Plumb;
pub use report::{
    Abstention, Blocked, Finding, Path, Report, Review, Severity, Verdict, Verified, Violation,
    otel,
};
#[cfg(feature = "json")]
pub use request::Call;
pub use request::{
    Extractor, Found, Lexicon, Message, Origin, Request, Resolution, Role, Turn, WordKind,
};
pub use rules::list::{Alarm, Rule, Rules};
pub use rules::{CorrectWhen, Editor, Fault};
pub use rust_decimal::Decimal;
#[cfg(feature = "toolbox")]
pub use toolbox::{Toolbox, ToolboxError};
#[cfg(feature = "dates")]
pub use {
    engine::field::dates::Today,
    extract::dates::{Dates, Times},
};

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
