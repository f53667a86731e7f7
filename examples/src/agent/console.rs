//! Stands in for the customer's chat window.

use std::fmt::Display;
use std::io::{self, BufRead, Write};

/// Where the customer types and reads.
#[derive(Debug)]
pub struct Console<R, W> {
    /// The customer's turns, one to a line.
    pub input: R,
    /// Gets the transcript.
    pub output: W,
    /// Whether to print each line of input, as a terminal does by itself.
    pub echo: bool,
}

impl<R: BufRead, W: Write> Console<R, W> {
    pub(super) fn show(&mut self, label: &str, text: impl Display) -> io::Result<()> {
        let text = text.to_string().replace('\n', "\n          ");
        writeln!(self.output, "{label:>8}: {text}")
    }

    /// Waits for a line, and gives `None` when the input ends.
    pub(super) fn ask(&mut self, label: &str) -> io::Result<Option<String>> {
        write!(self.output, "{label:>8}: ")?;
        self.output.flush()?;
        let line = self.input.by_ref().lines().next().transpose()?;
        if self.echo || line.is_none() {
            writeln!(self.output, "{}", line.as_deref().unwrap_or_default())?;
        }
        Ok(line)
    }
}
