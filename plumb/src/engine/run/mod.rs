//! One pass of a rule set over one output.
//!
//! A rule reports with an empty path. Each enclosing field, item and key adds itself to the new
//! findings on the way out, so a clean pass builds no path at all.

mod label;
mod memory;
mod readers;
mod settle;
mod tally;

use std::panic::{self, AssertUnwindSafe};

pub use label::{Label, Location, Spot, Step};
use memory::Memory;
pub use readers::{AsSource, Source};
pub(crate) use readers::{Readers, RoleId, Said};
pub(crate) use tally::Tally;

use crate::report::Segment;
use crate::{Finding, Report, Request};

/// How many `nested` rules may enclose each other. JSON parsers stop at half of this.
const MAX_DEPTH: u16 = 256;
/// Each finding owns its path, so this bounds their number times their depth.
const MAX_VIOLATIONS: usize = 1 << 20;
const PANICKED: &str = "the rule panicked, so it cannot vouch for the output";

/// The rules are walked once for each phase, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// Learns which fields share an extractor, before any of them is written.
    Survey,
    Repair,
    Judge,
}

/// The state of a pass.
#[derive(Debug)]
pub struct Run<'r> {
    pub(crate) request: &'r Request<'r>,
    pub(crate) phase: Phase,
    pub(crate) findings: Vec<Finding>,
    memory: Option<Memory<'r>>,
    /// A run-time list has marked a field as sensitive, which derived types cannot know.
    pub(crate) has_listed_secret: bool,
    /// How many of the enclosing lists and maps have several items.
    lists: u32,
    depth: u16,
}

/// Walks the rules once for each phase from `first` on. A report with findings goes through `emit`.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn evaluate<'r>(
    request: &'r Request<'r>,
    first: Phase,
    emit: fn(Report) -> Report,
    mut walk: impl FnMut(&mut Run<'r>),
) -> Report {
    if request.is_too_large() {
        return emit(too_large());
    }
    let mut run = Run {
        request,
        phase: first,
        findings: Vec::new(),
        memory: None,
        has_listed_secret: false,
        lists: 0,
        depth: 0,
    };
    if first == Phase::Survey {
        walk(&mut run);
        run.phase = Phase::Repair;
    }
    if first != Phase::Judge {
        walk(&mut run);
        run.phase = Phase::Judge;
    }
    walk(&mut run);
    if run.findings.capacity() == 0 && run.memory.is_none() {
        // Dropping it would take as long as judging a small struct does.
        std::mem::forget(run);
        return Report::default();
    }
    run.report(emit)
}

/// What tells a field, a set or an extractor from the others of a pass.
#[inline]
pub fn address<T: ?Sized>(value: &T) -> usize {
    std::ptr::from_ref(value).addr()
}

#[cold]
fn too_large() -> Report {
    const LABEL: &Label = &Label::new("request.size", None, None);
    Report { findings: vec![LABEL.fault("the request is over the size limit, and was not read")] }
}

impl<'r> Run<'r> {
    #[inline(never)]
    fn report(&mut self, emit: fn(Report) -> Report) -> Report {
        if self.findings.is_empty() {
            return Report::default();
        }
        let concealed = self.memory.as_ref().map_or(&[][..], |memory| &memory.concealed);
        settle::settle(&mut self.findings, concealed);
        emit(Report { findings: std::mem::take(&mut self.findings) })
    }

    #[inline]
    pub(crate) fn memory(&mut self) -> &mut Memory<'r> {
        self.memory.get_or_insert_with(Memory::new)
    }

    /// Runs one rule in every phase.
    #[inline]
    pub fn rule(&mut self, label: &'r Label, rule: impl FnMut(&mut Self, &'r Label)) {
        let outside = (self.lists, self.depth);
        self.contained(label, rule);
        // A panic leaves them as they were inside.
        (self.lists, self.depth) = outside;
    }

    /// Whether the rules that only judge are due. Derived code asks once for all of them.
    #[inline]
    pub fn is_judging(&self) -> bool {
        self.phase == Phase::Judge
    }

    /// Runs one rule that enters no nested type and tallies no list, and turns a panic into a Block.
    #[inline]
    pub fn contained(&mut self, label: &'r Label, mut rule: impl FnMut(&mut Self, &'r Label)) {
        self.call_contained(label, &mut rule);
    }

    /// Not generic, so that a debug build compiles it once and not for each rule.
    #[inline]
    fn call_contained(&mut self, label: &'r Label, rule: &mut dyn FnMut(&mut Self, &'r Label)) {
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| rule(self, label))) {
            self.findings.push(panicked(label, payload));
        }
    }

    /// Runs the rules of the field at `spot`.
    #[inline]
    pub fn field(&mut self, spot: &Spot, rules: impl FnOnce(&mut Self)) {
        let first = self.findings.len();
        rules(self);
        if self.findings.len() != first {
            self.place(first, spot);
        }
    }

    /// Runs the rules of a list item or a map entry.
    #[inline]
    pub(crate) fn item(
        &mut self,
        segment: impl FnOnce() -> Segment,
        rules: impl FnOnce(&mut Self),
    ) {
        let first = self.findings.len();
        rules(self);
        if self.findings.len() != first {
            self.enclose(first, segment());
        }
    }

    /// Runs the rules of all `len` items of a container, among which fidelity compares sets.
    #[inline]
    pub(crate) fn list(&mut self, len: usize, items: impl FnOnce(&mut Self)) {
        let several = u32::from(len > 1);
        self.lists += several;
        items(self);
        self.lists -= several;
        if self.lists == 0
            && self.memory.as_ref().is_some_and(|memory| !memory.readers.tallies.is_empty())
        {
            self.close_tallies();
        }
    }

    #[inline]
    pub(crate) fn is_in_list(&self) -> bool {
        self.lists > 0
    }

    /// Runs the rules of an inner type, unless the stack is at risk.
    #[inline]
    pub(crate) fn descend(&mut self, label: &Label, rules: impl FnOnce(&mut Self)) {
        if self.depth < MAX_DEPTH {
            self.depth += 1;
            rules(self);
            self.depth -= 1;
        } else if self.phase == Phase::Judge {
            self.fault(label, "is nested too deeply to be checked");
        }
    }

    /// The output breaks the rule.
    #[inline]
    pub(crate) fn violation(&mut self, label: &Label, wording: &'static str) {
        self.list_violation(label, wording);
        // With the count read here, the compiler need not read it again after a rule that passed.
        assert!(!self.findings.is_empty());
    }

    #[cold]
    fn list_violation(&mut self, label: &Label, wording: &'static str) {
        if self.findings.len() * (usize::from(self.depth) + 1) < MAX_VIOLATIONS {
            self.record(label, Finding::new(label.severity.unwrap_or_default(), wording));
        } else if !std::mem::replace(&mut self.memory().is_overfull, true) {
            self.fault(label, "fails too, and so many values do that the rest are not listed");
        }
    }

    /// The rule cannot do its job, which blocks whatever its options say.
    #[cold]
    pub(crate) fn fault(&mut self, label: &Label, wording: &'static str) {
        self.findings.push(label.fault(wording));
    }

    #[inline]
    pub(crate) fn record(&mut self, label: &Label, finding: Finding) {
        self.findings.push(label.stamp(finding));
    }

    #[cold]
    fn enclose(&mut self, first: usize, segment: Segment) {
        for finding in &mut self.findings[first..] {
            finding.path.enclose(segment.clone());
        }
    }

    #[cold]
    fn place(&mut self, first: usize, spot: &Spot) {
        for index in first..self.findings.len() {
            if spot.sensitive {
                self.conceal(index, self.findings[index].path.depth());
            }
            spot.enclose(&mut self.findings[index].path);
        }
    }

    /// Like `place`, for a field at the end of an accessor.
    #[cold]
    pub(crate) fn place_at(&mut self, first: usize, location: &Location) {
        if let Some(beneath) = location.beneath_sensitive {
            for index in first..self.findings.len() {
                self.conceal(index, self.findings[index].path.depth() + beneath);
            }
        }
        location.path.segments().rev().for_each(|segment| self.enclose(first, segment.clone()));
    }

    /// Values stay in the finding until the pass ends, since they tell which writes cancel out.
    pub(crate) fn conceal(&mut self, finding: usize, beneath: usize) {
        self.memory().concealed.push((finding, beneath));
    }

    #[cold]
    fn close_tallies(&mut self) {
        let tallies = self.memory.iter_mut().flat_map(|memory| memory.readers.tallies.drain(..));
        self.findings.extend(tallies.filter_map(Tally::close));
    }
}

#[cold]
fn panicked(label: &Label, payload: Box<dyn std::any::Any + Send>) -> Finding {
    // A payload may panic in turn as it is dropped.
    if let Err(second) = panic::catch_unwind(AssertUnwindSafe(|| drop(payload))) {
        std::mem::forget(second);
    }
    label.fault(PANICKED)
}
