//! Bounds the time and memory that one answer takes.

use std::cell::Cell;

use super::{DEFAULT_MAX_BYTES, ParseErrorKind as Kind, Parser};

/// An array or an object counts twice. The longest list of numbers within the size limit fits.
const MAX_VALUES: usize = 8 << 20;
/// serde may copy a buffered value once for each level above it.
const MAX_COPIES: usize = 20_000_000;
const MAX_FINDINGS: usize = 250_000;
/// In the paths of all findings together.
const MAX_SEGMENTS: usize = 4_000_000;

/// Mending and probing deserialize a value again and again. A step is one value handed to the type.
/// Every answer may take this many steps, and more by its size.
const BASE_STEPS: usize = 8 << 20;
const STEPS_PER_BYTE: usize = 32;
const MAX_STEPS: usize = 64_000_000;

/// What is left for the reading of one answer.
pub(super) struct Budget {
    max_depth: usize,
    max_bytes: usize,
    /// The size of the answer, as far as it is known.
    bytes: Cell<usize>,
    values: Cell<usize>,
    copies: Cell<usize>,
    findings: Cell<usize>,
    segments: Cell<usize>,
    steps_taken: Cell<usize>,
    max_steps: usize,
    /// The limit that was passed. It is kept here because a type may swallow the error.
    overrun: Cell<Option<Kind>>,
}

/// The answer has been read again as often as its size allows.
pub(super) struct Spent;

impl Budget {
    pub(super) fn new(parser: &Parser) -> Self {
        let scale = parser.max_bytes.div_ceil(DEFAULT_MAX_BYTES).max(1);
        let scaled = |limit: usize| limit.saturating_mul(scale);
        Self {
            max_depth: parser.max_depth,
            max_bytes: parser.max_bytes,
            bytes: Cell::new(0),
            values: scaled(MAX_VALUES).into(),
            copies: scaled(MAX_COPIES).into(),
            findings: scaled(MAX_FINDINGS).into(),
            segments: scaled(MAX_SEGMENTS).into(),
            steps_taken: Cell::new(0),
            max_steps: scaled(MAX_STEPS),
            overrun: Cell::new(None),
        }
    }

    /// Whether the answer is still within the limits past which it is refused.
    #[inline]
    pub(super) fn holds(&self) -> Result<(), Kind> {
        self.overrun.get().map_or(Ok(()), Err)
    }

    #[inline]
    fn spend(&self, left: &Cell<usize>, amount: usize, limit: Kind) -> Result<(), Kind> {
        let Some(rest) = left.get().checked_sub(amount) else {
            self.overrun.set(Some(limit));
            return Err(limit);
        };
        left.set(rest);
        Ok(())
    }

    pub(super) fn count_bytes(&self, bytes: usize) -> Result<(), Kind> {
        self.bytes.set(self.bytes.get().saturating_add(bytes));
        if self.bytes.get() > self.max_bytes { Err(Kind::TooLarge) } else { Ok(()) }
    }

    #[inline]
    pub(super) fn count_value(&self) -> Result<(), Kind> {
        self.spend(&self.values, 1, Kind::TooManyValues)
    }

    /// Admits an array or an object that has `depth` others around it.
    pub(super) fn enter_container(&self, depth: usize) -> Result<(), Kind> {
        if depth < self.max_depth { self.count_value() } else { Err(Kind::TooDeep) }
    }

    #[inline]
    pub(super) fn count_copies(&self, copies: usize) -> Result<(), Kind> {
        self.spend(&self.copies, copies, Kind::TooManyValues)
    }

    pub(super) fn count_finding(&self, path_length: usize) -> Result<(), Kind> {
        self.spend(&self.findings, 1, Kind::TooManyFindings)?;
        self.spend(&self.segments, path_length, Kind::TooManyFindings)
    }

    #[inline]
    pub(super) fn count_steps(&self, steps: usize) {
        self.steps_taken.set(self.steps_taken.get().saturating_add(steps));
    }

    /// Whether a value may be read once more.
    pub(super) fn allows_rereading(&self) -> Result<(), Spent> {
        let by_size = self.bytes.get().saturating_mul(STEPS_PER_BYTE).saturating_add(BASE_STEPS);
        let is_left = self.steps_taken.get() < by_size.min(self.max_steps);
        if is_left && self.holds().is_ok() { Ok(()) } else { Err(Spent) }
    }
}
