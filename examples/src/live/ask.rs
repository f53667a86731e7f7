//! What the model is asked, at first and after a correction.

use plumb::{CallbackError, Correction, Finish, Reply};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::chat::Model;

const INSTRUCTIONS: &str = "Turn the user's request into JSON with the keys name, region (an AWS \
                            region code, such as us-east-1) and storage_gb (in gigabytes).";

#[derive(Deserialize)]
struct Answer {
    content: Option<String>,
    refusal: Option<String>,
}

pub(super) async fn ask(
    model: &Model,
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
        "messages": messages,
        "max_completion_tokens": 1024,
        "response_format": {
            "type": "json_schema",
            "json_schema": {"name": "database", "strict": true, "schema": schema},
        },
    });
    let (Answer { content, refusal }, finish) = model.complete(call).await?;
    Ok(match refusal.filter(|refusal| !refusal.is_empty()) {
        Some(refusal) => Reply::new(refusal, Finish::Refused),
        None => Reply::new(content.unwrap_or_default(), finish),
    })
}
