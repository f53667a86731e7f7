//! The command `plumb`, which checks logged conversations. It uses only the library's public names.

mod audit;
mod files;
mod init;
mod log;
mod output;

use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Checks an agent's tool calls against the conversations that they were made in.
#[derive(Parser)]
#[command(name = "plumb", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Shows what the rules would have done to logged conversations.
    #[command(after_help = "Exits 0 if no call was stopped, 1 if one was, and 2 for bad input.")]
    Audit {
        /// JSON Lines or one JSON file of conversations, or `-` for standard input.
        log: PathBuf,
        /// The list of tools, in OpenAI's, Anthropic's or MCP's form.
        #[arg(long, value_name = "FILE")]
        tools: PathBuf,
        /// The rule file, in TOML or JSON. Without it, calls are checked against their schemas.
        #[arg(long, value_name = "FILE")]
        rules: Option<PathBuf>,
        /// Prints one line of JSON for every call.
        #[arg(long)]
        json: bool,
    },
    /// Prints a rule file to start from.
    Init {
        /// The list of tools, in OpenAI's, Anthropic's or MCP's form.
        #[arg(long, value_name = "FILE")]
        tools: PathBuf,
    },
}

/// The exit code, which only ever gets worse during a run.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Stopped = 1,
    BadInput = 2,
}

fn main() -> ExitCode {
    let mut status = Status::Clean;
    match run(Arguments::parse().command, &mut status) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            error.to_string().lines().for_each(output::complain);
            status = Status::BadInput;
        }
        // A closed pipe means that the reader has seen enough.
        _ => {}
    }
    ExitCode::from(status as u8)
}

fn run(command: Command, status: &mut Status) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    match command {
        Command::Audit { log, tools, rules, json } => {
            // The log may be of an agent that asked for quotes.
            let toolbox = files::toolbox(&tools, rules.as_deref())?.with_quotes();
            audit::run(&toolbox, &log, json, &mut out, status)?;
        }
        Command::Init { tools } => init::write(&files::toolbox(&tools, None)?, &mut out)?,
    }
    out.flush()
}
