//! Times Plumb and its peers in one run, and prints the tables of docs/speed.md.
//!
//! An argument runs only the rows whose names hold it. `PROSE` names a file of English text, one
//! sentence or request a line, to use in place of the prose that is built in. `LOG` names a log of
//! chat completions, one conversation a line, to use in place of generated conversations.

mod answers;
mod calls;
mod conversations;
mod dates;
mod judging;
mod matching;
mod peers;
mod prose;
mod rules;
mod timing;

use prose::{ENGLISH, Language};

fn main() -> Result<(), String> {
    let prose = std::env::var("PROSE").ok().map(read).transpose()?;
    let log = std::env::var("LOG").ok().map(read).transpose()?;
    let english =
        &Language { sentences: prose.map_or(ENGLISH.sentences, |it| it.leak()), ..ENGLISH };
    let sheet = &mut timing::Sheet::new(&std::env::args().nth(1).unwrap_or_default());
    matching::compare(sheet, english);
    conversations::compare(sheet, english, log.as_deref())?;
    dates::compare(sheet, english);
    judging::compare(sheet);
    answers::compare(sheet);
    sheet.timings("Work with no peer");
    rules::time(sheet, english);
    answers::time(sheet, english);
    calls::time(sheet, english);
    Ok(())
}

fn read(path: String) -> Result<String, String> {
    match std::fs::read_to_string(&path) {
        Ok(text) if text.trim().is_empty() => Err(format!("{path} holds no text")),
        Ok(text) => Ok(text),
        Err(error) => Err(format!("cannot read {path}: {error}")),
    }
}
