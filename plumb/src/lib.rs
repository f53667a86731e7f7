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
//! # Where to start
//!
//! | To | Use |
//! |---|---|
//! | Put rules on a type | [`Plumb`](trait@Plumb), whose page lists every rule |
//! | Tell the rules which words stand for which values | [`Gazetteer`] |
//! | Say what the user asked for | A `&str`, a [`Request`], or a `Conversation` (feature `json`) |
//! | Act on the result | [`Report`], or [`Verdict`] |
//! | Check a model's raw reply or tool call | [`Guard`] and its [`Outcome`], or `parse` alone (feature `json`) |
//! | Check tools that have no Rust type | `Toolbox` (feature `toolbox`) |
//!
//! The other names are in the modules below, by job. Each can also be imported from the root, as
//! `plumb::Message` is. The manual is in the repository's `docs` folder, and opens with three guides.
//!
//! # Features
//!
//! | Feature | Adds |
//! |---|---|
//! | `derive` (default) | `#[derive(Plumb)]` |
//! | `json` | `parse`, `Conversation`, the guard for raw text and tool calls, and `replay` |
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

#![cfg_attr(docsrs, feature(doc_cfg))]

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

#[cfg(feature = "derive")]
pub use plumb_derive::Plumb;

#[cfg(feature = "json")]
#[doc(no_inline)]
pub use self::parsing::*;
#[cfg(feature = "toolbox")]
pub use self::toolbox::Toolbox;
#[cfg(feature = "json")]
pub use self::{conversation::Conversation, json::parse};
#[doc(no_inline)]
pub use self::{custom::*, extractors::*, findings::*, guarding::*, messages::*};
pub use self::{
    engine::plumb::Plumb,
    extract::terms::Gazetteer,
    guard::{Guard, Outcome},
    report::{Report, Verdict, otel},
    request::Request,
};

/// Rules and field types of your own, and rules that are listed at run time.
pub mod custom {
    #[cfg(feature = "dates")]
    pub use crate::engine::field::dates::Today;
    pub use crate::engine::field::{Field, Newtype, Text};
    pub use crate::rules::list::{Alarm, Rule, Rules};
    pub use crate::rules::{CorrectWhen, Editor, Fault};
}

/// What finds terms, amounts, dates and times in a request.
pub mod extractors {
    pub use rust_decimal::Decimal;

    #[cfg(feature = "dates")]
    pub use crate::extract::dates::{Dates, Times};
    pub use crate::extract::numbers::Notation;
    pub use crate::extract::quantity::{Amount, Number, Quantity, QuantityBuilder, QuantityError};
    pub use crate::extract::terms::{BadEntry, BuildError, GazetteerBuilder, Mention, audit};
    pub use crate::request::{Extractor, Found, Lexicon, Resolution, WordKind};
}

/// The parts of a [`Report`], and the outputs that a [`Verdict`] holds.
pub mod findings {
    pub use crate::report::{
        Abstention, Blocked, Finding, Path, Review, Severity, Verified, Violation,
    };
}

/// What a [`Guard`] takes, and the errors and corrections that it gives.
pub mod guarding {
    pub use crate::guard::{
        Answer, CallbackError, Correction, Failure, GuardError, SharedGuard, Stop, Typed,
    };
    #[cfg(feature = "json")]
    pub use crate::guard::{Finish, Reply, Stream, ToolArguments, ToolCall};
    #[cfg(feature = "toolbox")]
    pub use crate::toolbox::ToolboxError;
}

/// The messages and calls that a [`Request`] is made of.
pub mod messages {
    pub use crate::request::{Message, Origin, Role, Turn};
    #[cfg(feature = "json")]
    pub use crate::{conversation::ConversationError, request::Call};
}

/// Reading a model's JSON, and the schemas that tell the model what to write.
#[cfg(feature = "json")]
pub mod parsing {
    #[cfg(any(feature = "schemars", feature = "toolbox"))]
    pub use crate::json::ToolSpec;
    pub use crate::json::{Expected, ParseError, ParseErrorKind, Parsed, Parser, parse_value};
    #[cfg(feature = "schemars")]
    pub use crate::json::{SchemaError, schema, schema_or_abstention};
}

#[doc(hidden)]
#[path = "private.rs"]
pub mod __private;
