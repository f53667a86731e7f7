use std::borrow::Cow;

use super::{Message, Role};

/// Where a `verbatim` value may come from: any message of a [`Role`], or the results of one tool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    pub(crate) role: Role,
    pub(crate) tool: Option<Cow<'static, str>>,
}

impl Origin {
    /// The results of the tool of this name, which only a `Conversation` can tell from others.
    pub fn tool(name: impl Into<Cow<'static, str>>) -> Self {
        Self { role: Role::Tool, tool: Some(name.into()) }
    }

    #[doc(hidden)]
    pub const fn literal(role: Role, tool: Option<&'static str>) -> Self {
        match tool {
            Some(tool) => Self { role, tool: Some(Cow::Borrowed(tool)) },
            None => Self { role, tool: None },
        }
    }

    #[inline]
    pub(crate) fn includes(&self, message: &Message<'_>) -> bool {
        let is_from = |name| message.tool.as_ref().is_some_and(|tool| is_same_tool(tool, name));
        message.role() == self.role && self.tool.as_deref().is_none_or(is_from)
    }
}

impl From<Role> for Origin {
    fn from(role: Role) -> Self {
        Self { role, tool: None }
    }
}

impl From<&Role> for Origin {
    fn from(role: &Role) -> Self {
        Self::from(*role)
    }
}

/// Whether a guard would take the name that a model `called` for the tool that is `declared`. It
/// ignores case, separators and a prefix such as `functions.`.
pub(crate) fn is_same_tool(called: &str, declared: &str) -> bool {
    let is_same = |called: &str| letters(called).eq(letters(declared));
    called == declared || is_same(called) || without_namespace(called).is_some_and(is_same)
}

/// The name after a prefix under which models are shown their tools. Any other prefix may be the
/// name of another server, whose tool must not be taken for one of these.
pub(crate) fn without_namespace(name: &str) -> Option<&str> {
    const NAMESPACES: [&str; 6] = ["functions", "function", "tools", "tool", "default_api", "api"];
    let (namespace, name) = name.trim().split_once(['.', ':', '/'])?;
    let is_known = NAMESPACES.iter().any(|known| known.eq_ignore_ascii_case(namespace));
    is_known.then(|| name.trim_start_matches(':'))
}

/// A name without its case and its separators.
pub(crate) fn letters(name: &str) -> impl Iterator<Item = u8> {
    name.bytes().filter(|byte| !b"_- ".contains(byte)).map(|byte| byte.to_ascii_lowercase())
}
