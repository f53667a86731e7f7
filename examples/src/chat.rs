//! The call to an OpenAI-compatible endpoint, which Plumb leaves to its caller.

use std::env::{self, VarError};
use std::fmt;
use std::time::Duration;

use plumb::{CallbackError, Finish};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const PATIENCE: Duration = Duration::from_secs(120);

/// A chat model at an endpoint that the caller names.
pub struct Model {
    client: reqwest::Client,
    url: String,
    name: String,
    api_key: String,
}

/// The little that is needed of a response. Compatible servers differ in all the rest.
#[derive(Deserialize)]
struct Completion<M> {
    choices: Vec<Choice<M>>,
}

#[derive(Deserialize)]
struct Choice<M> {
    message: M,
    finish_reason: Option<String>,
}

impl Model {
    /// `endpoint` is a base URL, such as `http://127.0.0.1:8080/v1`. An empty key is not sent.
    pub fn new(endpoint: &str, name: &str, api_key: &str) -> Result<Self, CallbackError> {
        if !["http://", "https://"].iter().any(|scheme| endpoint.starts_with(scheme)) {
            return Err("the endpoint must be a URL that starts with http:// or https://".into());
        }
        Ok(Self {
            client: reqwest::Client::builder().timeout(PATIENCE).build()?,
            url: format!("{}/chat/completions", endpoint.trim_end_matches('/')),
            name: name.into(),
            api_key: api_key.into(),
        })
    }

    /// Sends a chat completion request in this model's name. Gives the message that comes back,
    /// and how it ended.
    pub async fn complete<M: DeserializeOwned>(
        &self,
        request: impl Serialize,
    ) -> Result<(M, Finish), CallbackError> {
        let mut body: serde_json::Map<_, _> =
            serde_json::from_value(serde_json::to_value(request)?)?;
        body.insert("model".into(), self.name.clone().into());
        let mut request = self.client.post(&self.url).json(&body);
        if !self.api_key.is_empty() {
            request = request.bearer_auth(&self.api_key);
        }
        let response = request.send().await?;
        let (status, body) = (response.status(), response.text().await?);
        if !status.is_success() {
            return Err(format!("the endpoint answered {status}: {body:?}").into());
        }
        let completion: Completion<M> = serde_json::from_str(&body)
            .map_err(|error| format!("the response is not a chat completion: {error}"))?;
        let choice = completion.choices.into_iter().next().ok_or("the response holds no choice")?;
        Ok((choice.message, finish(choice.finish_reason.as_deref())))
    }
}

/// Leaves out the key.
impl fmt::Debug for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Model")
            .field("url", &self.url)
            .field("name", &self.name)
            .finish_non_exhaustive()
    }
}

/// The key in an environment variable, or an empty one if it is not set.
pub fn api_key(variable: &str) -> Result<String, CallbackError> {
    match env::var(variable) {
        Err(VarError::NotPresent) => Ok(String::new()),
        key => key.map_err(|_| format!("{variable} is not UTF-8").into()),
    }
}

/// Compatible servers add reasons of their own, such as `abort`. Only one that is known to mean a
/// whole answer counts as complete.
pub fn finish(finish_reason: Option<&str>) -> Finish {
    match finish_reason {
        None | Some("stop" | "eos" | "end_turn" | "tool_calls") => Finish::Complete,
        Some("content_filter" | "refusal") => Finish::Refused,
        Some(_) => Finish::CutOff,
    }
}
