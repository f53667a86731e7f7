//! The call to the model, which is all of the flow that Plumb leaves to its host.

use std::fmt;
use std::time::Duration;

use plumb::{CallbackError, Correction, Finish, Reply};
use serde::Deserialize;
use serde_json::{Value, json};

const INSTRUCTIONS: &str = "Turn the user's request into JSON with the keys name, region (an AWS \
                            region code, such as us-east-1) and storage_gb (in gigabytes).";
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
struct Completion {
    choices: Vec<Choice>,
}

#[derive(Deserialize)]
struct Choice {
    message: Message,
    finish_reason: Option<String>,
}

#[derive(Deserialize)]
struct Message {
    content: Option<String>,
    refusal: Option<String>,
}

impl Model {
    /// `endpoint` is a base URL, such as `http://127.0.0.1:8080/v1`.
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

    pub(super) async fn ask(
        &self,
        schema: &Value,
        request: &str,
        correction: Option<Correction<Reply>>,
    ) -> Result<Reply, CallbackError> {
        let message = |role, content: &str| json!({"role": role, "content": content});
        let mut messages = vec![message("system", INSTRUCTIONS), message("user", request)];
        if let Some(correction) = correction {
            messages.push(message("assistant", correction.answer().text()));
            messages.push(message("user", correction.text()));
        }
        let call = json!({
            "model": self.name,
            "messages": messages,
            "max_completion_tokens": 1024,
            "response_format": {
                "type": "json_schema",
                "json_schema": {"name": "database", "strict": true, "schema": schema},
            },
        });
        let choice = self.post(&call).await?.choices.into_iter().next();
        let Choice { message, finish_reason } = choice.ok_or("the response holds no choice")?;
        Ok(match message.refusal.filter(|refusal| !refusal.is_empty()) {
            Some(refusal) => Reply::new(refusal, Finish::Refused),
            None => super::reply(message.content.unwrap_or_default(), finish_reason.as_deref()),
        })
    }

    async fn post(&self, call: &Value) -> Result<Completion, CallbackError> {
        let mut request = self.client.post(&self.url).json(call);
        if !self.api_key.is_empty() {
            request = request.bearer_auth(&self.api_key);
        }
        let response = request.send().await?;
        let (status, body) = (response.status(), response.text().await?);
        if !status.is_success() {
            return Err(format!("the endpoint answered {status}: {body:?}").into());
        }
        serde_json::from_str(&body)
            .map_err(|error| format!("the response is not a chat completion: {error}").into())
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
