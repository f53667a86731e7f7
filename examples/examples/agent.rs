//! A support agent whose tool calls are checked: `cargo run --features agent --example agent`.
//! The loop is in `src/agent/mod.rs`, and the tools and their rules are in `src/agent/tools.rs`.

use std::env;
use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

use plumb::{CallbackError, Finish};
use plumb_examples::agent::{Console, Desk, script, serve};
use plumb_examples::chat::{Model, api_key};

const USAGE: &str = "\
usage: agent                  play a built-in conversation, without a network
       agent ENDPOINT MODEL   talk to a model, with the key in AGENT_API_KEY if it needs one

ENDPOINT is an OpenAI-compatible base URL, such as http://127.0.0.1:8080/v1. There is no default.";

#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Err(error) = run().await else { return ExitCode::SUCCESS };
    eprintln!("{error}");
    ExitCode::FAILURE
}

async fn run() -> Result<(), CallbackError> {
    let words: Result<Vec<_>, _> = env::args_os().skip(1).map(OsString::into_string).collect();
    let output = io::stdout();
    match words.map_err(|_| "an argument is not UTF-8")?.as_slice() {
        [] => {
            let mut console = Console { input: script::INPUT.as_bytes(), output, echo: true };
            let mut replies = script::replies().into_iter();
            let play =
                async |_| Ok((replies.next().ok_or("the script is over")?, Finish::Complete));
            serve(&mut Desk::new(script::TODAY), &mut console, play).await
        }
        [endpoint, name] => {
            let model = Model::new(endpoint, name, &api_key("AGENT_API_KEY")?)?;
            let input = io::stdin().lock();
            let mut console = Console { echo: !input.is_terminal(), input, output };
            let mut desk = Desk::new(jiff::ZonedDateTime::now().date());
            serve(&mut desk, &mut console, async |request| model.complete(request).await).await
        }
        _ => Err(USAGE.into()),
    }
}
