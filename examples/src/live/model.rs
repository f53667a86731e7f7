//! The call to the model, which is all of the flow that Plumb leaves to its host.

use std::time::Duration;

use async_openai::Client;
use async_openai::config::OpenAIConfig;
use async_openai::types::chat::{
    ChatCompletionRequestAssistantMessage as Assistant,
    ChatCompletionRequestSystemMessage as System, ChatCompletionRequestUserMessage as User,
    CreateChatCompletionRequest, ResponseFormat, ResponseFormatJsonSchema,
};
use plumb::{CallbackError, Correction, Finish, Reply};
use serde_json::Value;

const INSTRUCTIONS: &str = "Turn the user's request into JSON with the keys name, region (an AWS \
                            region code, such as us-east-1) and storage_gb (in gigabytes).";
const PATIENCE: Duration = Duration::from_secs(120);

/// A chat model at an endpoint that the caller names.
#[derive(Debug)]
pub struct Model {
    client: Client<OpenAIConfig>,
    name: String,
}

impl Model {
    /// `endpoint` is a base URL, such as `http://127.0.0.1:8080/v1`.
    pub fn new(endpoint: &str, name: &str, api_key: &str) -> Result<Self, CallbackError> {
        if !["http://", "https://"].iter().any(|scheme| endpoint.starts_with(scheme)) {
            return Err("the endpoint must be a URL that starts with http:// or https://".into());
        }
        // The client would fill each of these from the environment, and send it to any endpoint.
        let config = OpenAIConfig::new()
            .with_api_base(endpoint.trim_end_matches('/'))
            .with_api_key(api_key)
            .with_org_id("")
            .with_project_id("");
        Ok(Self { client: Client::with_config(config), name: name.into() })
    }

    pub(super) async fn ask(
        &self,
        schema: &Value,
        request: &str,
        correction: Option<Correction<Reply>>,
    ) -> Result<Reply, CallbackError> {
        let mut messages = vec![System::from(INSTRUCTIONS).into(), User::from(request).into()];
        if let Some(correction) = correction {
            messages.push(Assistant::from(correction.answer().text()).into());
            messages.push(User::from(correction.text()).into());
        }
        let json_schema = ResponseFormatJsonSchema {
            name: "database".into(),
            description: None,
            schema: schema.clone(),
            strict: Some(true),
        };
        let call = CreateChatCompletionRequest {
            model: self.name.clone(),
            messages,
            response_format: Some(ResponseFormat::JsonSchema { json_schema }),
            max_completion_tokens: Some(1024),
            ..Default::default()
        };
        let response = tokio::time::timeout(PATIENCE, self.client.chat().create(call)).await??;
        let choice = response.choices.into_iter().next().ok_or("the response holds no choice")?;
        Ok(match choice.message.refusal.filter(|refusal| !refusal.is_empty()) {
            Some(refusal) => Reply::new(refusal, Finish::Refused),
            None => super::reply(choice.message.content.unwrap_or_default(), choice.finish_reason),
        })
    }
}
