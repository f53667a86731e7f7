use std::iter::successors;
use std::ops::Range;

use crate::extract::numbers::{Filter, Starts};
use crate::text::{find, rfind};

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
        let is_stop = |byte| byte == b'.';
        let is_spaced = |stop: &usize| bytes.get(stop + 1) == Some(&b' ');
        let earlier = |end: usize| rfind(bytes, floor.saturating_sub(1)..end, is_stop);
        let later = |start: usize| find(bytes, start..bytes.len(), is_stop);
        let start =
            successors(earlier(anchor.saturating_sub(1)), |stop| earlier(*stop)).find(is_spaced);
        let end =
            successors(later(anchor + ABBREVIATION - 1), |stop| later(stop + 1)).find(is_spaced);
        let start = start.map_or(floor, |stop| stop + 1);
        self.end = end.map_or(bytes.len(), |stop| stop + 1);
        Some(start..self.end)
    }
}
