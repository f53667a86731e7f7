use std::ops::Range;

use crate::numeral::{Filter, Starts};

/// A full stop this near to one of the host's words may end an abbreviation, as in "Rs. five".
const ABBREVIATION: usize = 16;

/// The sentences that hold a digit or perhaps one of the host's words. No other holds a mention.
#[derive(Debug)]
pub(super) struct Passages<'a> {
    bytes: &'a [u8],
    anchors: Starts<'a>,
    end: usize,
}

impl<'a> Passages<'a> {
    pub(super) fn new(text: &'a str, words: &'a Filter) -> Self {
        Self { bytes: text.as_bytes(), anchors: Starts::new(text, words), end: 0 }
    }
}

impl Iterator for Passages<'_> {
    type Item = Range<usize>;

    fn next(&mut self) -> Option<Range<usize>> {
        let (bytes, floor) = (self.bytes, self.end);
        let anchor = self.anchors.find(|&at| at + ABBREVIATION > floor)?;
        let follows_stop = |&at: &usize| at > 0 && bytes[at - 1] == b'.' && bytes[at] == b' ';
        let start = (floor..anchor).rfind(follows_stop).unwrap_or(floor);
        self.end = (anchor + ABBREVIATION..bytes.len()).find(follows_stop).unwrap_or(bytes.len());
        Some(start..self.end)
    }
}
