//! The deploy flow against a real model: `cargo run --features live --example live` says how.

use std::env;
use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use plumb::{CallbackError, GuardError, Outcome};
use plumb_examples::chat::{Model, api_key};
use plumb_examples::live::{Platform, plan, tally};

const USAGE: &str = "\
usage: live ENDPOINT MODEL REQUEST   ask a model, with the key in LIVE_API_KEY if it needs one
       live --recorded FILE          tally recorded answers, without a network

ENDPOINT is an OpenAI-compatible base URL, such as http://127.0.0.1:8080/v1. There is no default.";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run().await else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    if let Some(cause) = error.downcast_ref().and_then(GuardError::callback_error) {
        eprintln!("{cause}");
    }
    ExitCode::FAILURE
}

async fn run() -> Result<(), CallbackError> {
    let words: Result<Vec<_>, _> = env::args_os().skip(1).map(OsString::into_string).collect();
    let (platform, mut out) = (Platform::new()?, io::stdout());
    match words.map_err(|_| "an argument is not UTF-8")?.as_slice() {
        [flag, path] if flag == "--recorded" => {
            let text = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
            writeln!(out, "with a schema:    {}", tally(&text, true, &platform)?)?;
            writeln!(out, "without a schema: {}", tally(&text, false, &platform)?)?;
        }
        [endpoint, name, request @ ..] if !request.is_empty() => {
            let model = Model::new(endpoint, name, &api_key("LIVE_API_KEY")?)?;
            match plan(&model, &platform, &request.join(" ")).await? {
                Outcome::Proceed(it) => {
                    writeln!(out, "{}\n\n-> provisioning {:?}", it.report(), *it)?;
                }
                Outcome::Review(it) => {
                    writeln!(out, "{}\n\n-> waits for approval: {:?}", it.report(), it.value())?;
                }
                Outcome::Abstained(_) => writeln!(out, "-> the model does not know")?,
            }
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
