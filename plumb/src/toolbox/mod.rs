//! Tools that are known only at run time, each as a name and a JSON Schema.
//!
//! This is a second front end to the rules. `load` reads a rule file where the derive reads
//! attributes, and `rules` calls the same functions as derived code does.

mod argument;
mod error;
mod extractors;
mod list;
mod load;
mod project;
mod rules;
mod schema;

use std::fmt;

use serde_json::Value;

pub use self::error::ToolboxError;
use self::rules::ToolRules;
use crate::guard::answer::{Content, Settings};
use crate::guard::{Answer, Failure, Guard, GuardError, Outcome, Stop, ToolCall};
use crate::json::{Parsed, Shaped, ToolSpec, ask_for_quotes, misnamed_tool, tool_named};
use crate::report::Blocked;
use crate::request::{QUOTES_KEY, Request};
use crate::rules::list::Rules;

/// Checks calls of tools that have no Rust type, such as those of an MCP server.
///
/// Each call must fit its tool's JSON Schema, and pass the rules that a rule file gives the tool.
/// Build it once and share it. The manual's `toolbox.md` describes the rule file.
///
/// ```
/// use plumb::{Outcome, ToolCall, Toolbox};
/// use serde_json::json;
///
/// let tools = json!([{
///     "name": "refund",
///     "inputSchema": {"type": "object", "properties": {"order": {"type": "string"}}},
/// }]);
/// let rules = json!({"format": 1, "tools": {"refund": {"arguments": {"order": {"verbatim": {}}}}}});
/// let toolbox = Toolbox::new(&tools)?.with_rules(&rules)?;
///
/// let call = ToolCall::new("refund", r#"{"order": "ORD-7"}"#);
/// let outcome = toolbox.check(&call, "Please refund ORD-7")?;
/// assert!(matches!(outcome, Outcome::Proceed(arguments) if arguments["order"] == "ORD-7"));
/// assert!(toolbox.check(&call, "Please refund ORD-8").is_err());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use]
pub struct Toolbox {
    tools: Vec<Tool>,
    allows_repairs: bool,
    takes_quotes: bool,
}

struct Tool {
    spec: ToolSpec,
    validator: jsonschema::Validator,
    rules: ToolRules,
}

impl Toolbox {
    /// A toolbox with no rules. `tools` is a list in OpenAI's, Anthropic's or MCP's form, or an
    /// object that has such a list under `tools`.
    ///
    /// # Errors
    ///
    /// A tool has no name or is listed twice, or its schema is not valid or refers to a URL or a
    /// file. Nothing is ever fetched.
    pub fn new(tools: &Value) -> Result<Self, ToolboxError> {
        let tools = error::read_file(tools, list::read)?;
        Ok(Self { tools, allows_repairs: true, takes_quotes: false })
    }

    /// Sets the rules, in place of any earlier ones. `rules` is a rule file, read from TOML or any
    /// other serde format into a `serde_json::Value`.
    ///
    /// # Errors
    ///
    /// The file has an unknown tool, argument, key or extractor, or a rule on the wrong type. The
    /// error lists every mistake.
    pub fn with_rules(mut self, rules: &Value) -> Result<Self, ToolboxError> {
        error::read_file(rules, |file| load::read(&file, &mut self.tools))?;
        Ok(self)
    }

    /// As [`Guard::without_repairs`].
    pub fn without_repairs(self) -> Self {
        Self { allows_repairs: false, ..self }
    }

    /// As [`Guard::with_quotes`]. Give the model [`tools`](Self::tools), which asks for the quotes.
    /// The checked arguments never have them.
    pub fn with_quotes(self) -> Self {
        Self { takes_quotes: true, ..self }
    }

    /// The tools, in the order in which they were listed.
    pub fn tools(&self) -> Vec<ToolSpec> {
        let offer = |tool: &Tool| {
            let mut spec = tool.spec.clone();
            if self.quotes(tool) {
                let paths = tool.rules.quoted_paths();
                ask_for_quotes(&mut spec.schema, &Vec::from_iter(paths.iter().map(Vec::as_slice)));
            }
            spec
        };
        self.tools.iter().map(offer).collect()
    }

    /// The listed name of the tool that a call of `name` is checked as. A model may write a name in
    /// another case, or after a prefix such as `functions.`, so run the tool under this one.
    pub fn tool_name(&self, name: &str) -> Option<&str> {
        self.tool(name).map(|tool| tool.spec.name.as_str())
    }

    /// Whether the rules mark any argument of this tool as `sensitive`.
    pub fn has_sensitive(&self, name: &str) -> bool {
        self.tool(name).is_some_and(|tool| tool.rules.has_sensitive)
    }

    /// Checks one call as [`Guard::check`] does. The outcome holds the arguments to run the tool
    /// with, after any repair.
    ///
    /// # Errors
    ///
    /// The call names no listed tool, is not JSON, breaks its schema or a rule, or was cut off.
    pub fn check<'a>(
        &self,
        call: &ToolCall,
        request: impl Into<Request<'a>>,
    ) -> Result<Outcome<Value>, GuardError> {
        let Some(tool) = self.tool(call.name()) else {
            let listed = self.tools.iter().map(|tool| tool.spec.name.clone()).collect();
            let failure = Failure::UnknownTool { tools: Vec::new(), listed };
            return Err(GuardError::new::<Value, _>(call, failure, Stop::NotAskedAgain, 1));
        };
        let guard = Guard::with_rules(Rules::walking(tool.rules.first_phase(), rules::walk));
        let guard = if self.allows_repairs { guard } else { guard.without_repairs() };
        let guard = if self.quotes(tool) { guard.with_quotes() } else { guard };
        guard.check(CallOf { tool, call }, request, tool)
    }

    /// Checks the calls that a conversation ends in, as [`Guard::check_calls`] does.
    pub fn check_calls<'a>(
        &self,
        conversation: impl Into<Request<'a>>,
    ) -> Vec<(String, Result<Outcome<Value>, GuardError>)> {
        conversation.into().check_pending(|call, before| self.check(&call.into(), before))
    }

    /// A tool that declares the quotes' key itself keeps that argument.
    fn quotes(&self, tool: &Tool) -> bool {
        self.takes_quotes && tool.spec.schema["properties"].get(QUOTES_KEY).is_none()
    }

    fn tool(&self, name: &str) -> Option<&Tool> {
        let named = |name: &str| self.tools.iter().find(|tool| tool.spec.name == name);
        named(name).or_else(|| named(tool_named(name, &names(&self.tools))?))
    }
}

fn names(tools: &[Tool]) -> Vec<&str> {
    tools.iter().map(|tool| tool.spec.name.as_str()).collect()
}

impl fmt::Debug for Toolbox {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Toolbox").field("tools", &names(&self.tools)).finish_non_exhaustive()
    }
}

/// A call with its tool, which a guard reads by that tool's schema.
struct CallOf<'a> {
    tool: &'a Tool,
    call: &'a ToolCall,
}

impl Answer<Value> for CallOf<'_> {
    const IS_CALL: bool = true;

    fn read(&self, settings: &Settings) -> Result<Content<Value>, Failure> {
        let (Self { tool, call }, arguments) = (self, self.call.complete_arguments()?);
        let parsed =
            settings.parser.parse_shaped(arguments, &tool.spec.schema, |it| tool.is_valid(it));
        let Shaped { parsed: Parsed { value, mut report }, quotes, was_valid } =
            parsed.map_err(Failure::Parse)?;
        if call.name() != tool.spec.name {
            report.findings.insert(0, misnamed_tool());
        }
        if !was_valid {
            report.findings.extend(tool.violations(&value));
        }
        match report.is_blocked() {
            true => Err(Failure::Blocked(Blocked::new(report.announced()))),
            false => Ok(Content::Value(value, report, quotes)),
        }
    }

    fn call(&self) -> Option<(&str, &Value)> {
        Answer::<Value>::call(self.call)
    }

    fn payload(&self) -> Option<String> {
        Answer::<Value>::payload(self.call)
    }
}
