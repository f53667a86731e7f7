//! Prints how well Plumb reads a folder of labelled requests.

use std::error::Error;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use plumb_tests::accuracy;

const USAGE: &str = "usage: accuracy [--json] [--misses] DIR

  --json    print the figures as one flat object
  --misses  list the missed cases too (on standard error with --json)";

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let (mut json, mut misses, mut folder) = (false, false, None);
    let mut out = io::stdout().lock();
    for argument in std::env::args_os().skip(1) {
        match argument.to_str() {
            Some("--json") => json = true,
            Some("--misses") => misses = true,
            Some("--help" | "-h") => return Ok(writeln!(out, "{USAGE}")?),
            Some(option) if option.starts_with('-') => {
                return Err(format!("unknown option {option}\n{USAGE}").into());
            }
            _ if folder.is_some() => return Err(USAGE.into()),
            _ => folder = Some(PathBuf::from(argument)),
        }
    }

    let sheet = accuracy::score(&folder.ok_or(USAGE)?)?;
    if misses {
        let list: &mut dyn Write = if json { &mut io::stderr() } else { &mut out };
        sheet.misses().iter().try_for_each(|miss| writeln!(list, "{miss}"))?;
    }
    if json {
        writeln!(out, "{}", serde_json::to_string(&sheet)?)?;
    } else {
        write!(out, "{sheet}")?;
    }
    Ok(())
}
