//! Splits a log into lines, whether they end in LF, CRLF or CR alone.

use std::io::{self, BufRead, ErrorKind};

use super::record::Problem;

pub(super) struct Lines<R> {
    log: R,
    max_bytes: usize,
    line: Vec<u8>,
    /// Whether the last line ended in a CR, so that an LF here belongs to it.
    is_after_cr: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(log: R, max_bytes: usize) -> Self {
        Self { log, max_bytes, line: Vec::new(), is_after_cr: false }
    }

    /// The next line without its end, or `None` after the last. One that is too long is not kept.
    pub(super) fn next(&mut self) -> io::Result<Option<Result<&[u8], Problem>>> {
        self.line.clear();
        let mut length = 0_usize;
        loop {
            let chunk = match self.log.fill_buf() {
                Ok([]) if length == 0 => return Ok(None),
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                chunk => chunk?,
            };
            if std::mem::take(&mut self.is_after_cr) && chunk[0] == b'\n' {
                self.log.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', chunk);
            let piece = &chunk[..end.unwrap_or(chunk.len())];
            length = length.saturating_add(piece.len());
            if length <= self.max_bytes {
                self.line.extend_from_slice(piece);
            }
            self.is_after_cr = end.is_some_and(|end| chunk[end] == b'\r');
            let used = piece.len() + usize::from(end.is_some());
            self.log.consume(used);
            if end.is_some() {
                break;
            }
        }
        Ok(Some(if length <= self.max_bytes { Ok(&self.line) } else { Err(Problem::TooLong) }))
    }
}
