//! One pass of a rule set over one output.
//!
//! A rule reports with an empty path. Each enclosing field, item and key adds itself to the new
//! findings on the way out, so a clean pass builds no path at all.

mod label;
mod memory;
mod phase;
mod readers;
mod settle;
mod site;

use std::panic::{self, AssertUnwindSafe};

pub use label::Label;
use memory::Memory;
pub use phase::{Phase, Round, Timing};
pub use readers::{AsSource, Source, address};
pub(crate) use readers::{OpenList, Readers, RoleId};
pub(crate) use site::FieldId;
pub use site::{Site, Step};

use crate::report::{Finding, Path, Report, Segment, Severity};
use crate::request::Request;

/// How many `nested` rules may enclose each other. JSON parsers stop at half of this.
const MAX_DEPTH: u16 = 256;
/// How many findings a pass may have. Each owns its path, so each counts once more for every
/// `nested` that encloses it.
const MAX_FINDINGS: u32 = 1 << 16;
const PANICKED: &str = "the rule panicked, so it cannot vouch for the output";

/// The wording of the Flag that stands in for a repair, where the guard allows none.
const WITHHELD: &str = "needs a repair, and repairs are switched off";

const RETRACTED: &str = "was retracted by its rule";

/// The state of a pass.
#[derive(Debug)]
pub struct Run<'r> {
    pub(crate) request: &'r Request<'r>,
    pub(crate) phase: Phase,
    pub(crate) findings: Vec<Finding>,
    memory: Option<Memory<'r>>,
    /// A run-time list has marked a field as sensitive, which derived types cannot know.
    pub(crate) has_listed_secret: bool,
    /// The field whose rules are running. While judging, it is kept up only for quotes.
    field: FieldId,
    /// The findings so far, counted as for `MAX_FINDINGS`.
    weight: u32,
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
        field: FieldId::default(),
        weight: 0,
        lists: 0,
        depth: 0,
    };
    if first == Phase::Survey {
        walk(&mut run);
        if run.memory.as_ref().is_some_and(|memory| memory.readers.has_several_roles()) {
            run.phase = Phase::Read;
            walk(&mut run);
        }
        run.phase = Phase::Repair;
    }
    if first != Phase::Judge {
        walk(&mut run);
        run.phase = Phase::Judge;
    }
    let judged_from = run.findings.len();
    walk(&mut run);
    if run.findings.capacity() == 0 && run.memory.is_none() {
        // The pass owns no memory here, and running its destructor would take as long as judging a
        // small struct does.
        std::mem::forget(run);
        return Report::default();
    }
    run.report(judged_from, emit)
}

#[cold]
fn too_large() -> Report {
    const LABEL: &Label = &Label::new("request.size", None, None);
    Report { findings: vec![LABEL.fault("the request is over the size limit, and was not read")] }
}

impl<'r> Run<'r> {
    #[inline(never)]
    fn report(&mut self, judged_from: usize, emit: fn(Report) -> Report) -> Report {
        if self.findings.is_empty() {
            return Report::default();
        }
        settle::settle(&mut self.findings, judged_from);
        emit(Report { findings: std::mem::take(&mut self.findings) })
    }

    #[inline]
    pub(crate) fn memory(&mut self) -> &mut Memory<'r> {
        self.memory.get_or_insert_with(Memory::new)
    }

    #[inline]
    pub fn phase(&self) -> Phase {
        self.phase
    }

    /// Runs one rule, and turns a panic into a Block.
    #[inline]
    pub fn rule(&mut self, label: &'r Label, rule: impl FnMut(&mut Self, &'r Label)) {
        let outside = (self.lists, self.depth);
        self.judging_rule(label, rule);
        // A rule that panics has not left the lists and the nested values that it entered.
        (self.lists, self.depth) = outside;
    }

    /// Like `rule`, for one that only judges and so counts no lists and no depth.
    #[inline]
    pub fn judging_rule(&mut self, label: &'r Label, mut rule: impl FnMut(&mut Self, &'r Label)) {
        self.call_contained(label, &mut rule);
    }

    /// Not generic, so that a debug build compiles it once and not for each rule.
    #[inline]
    fn call_contained(&mut self, label: &'r Label, rule: &mut dyn FnMut(&mut Self, &'r Label)) {
        if let Err(payload) = panic::catch_unwind(AssertUnwindSafe(|| rule(self, label))) {
            self.panicked(label, payload);
        }
    }

    /// Runs the rules of the field at `site`.
    #[inline]
    pub fn field(&mut self, site: &Site, rules: impl FnOnce(&mut Self)) {
        let first = self.findings.len();
        rules(self);
        if self.findings.len() != first {
            self.place(first, site);
        }
    }

    /// Like `field`, where a rule may ask which field it is on.
    #[inline]
    pub fn identified_field(&mut self, site: &Site, rules: impl FnOnce(&mut Self)) {
        let outer = self.field;
        if self.tracks_fields() {
            self.field = site.steps.iter().fold(outer, |id, step| id.inside(&step.segment()));
        }
        self.field(site, rules);
        self.field = outer;
    }

    /// Like `identified_field`, for a field at the end of an accessor.
    #[inline]
    pub(crate) fn field_at(&mut self, path: &Path, rules: impl FnOnce(&mut Self)) {
        let (outer, first) = (self.field, self.findings.len());
        if self.tracks_fields() {
            self.field = path.segments().fold(outer, FieldId::inside);
        }
        rules(self);
        self.findings[first..].iter_mut().for_each(|finding| finding.path.enclose_in(path));
        self.field = outer;
    }

    /// The field whose rules are running, in the phases before judging.
    #[inline]
    pub(crate) fn field_id(&self) -> FieldId {
        self.field
    }

    #[inline]
    fn tracks_fields(&self) -> bool {
        self.phase != Phase::Judge || !self.request.quotes.is_empty()
    }

    /// What the model quoted for the field whose rules are running, if a guard asked it to.
    #[inline]
    pub(crate) fn quote(&self) -> Option<&'r str> {
        let mut quotes = self.request.quotes.iter();
        quotes.find(|(path, _)| FieldId::of_path(path) == self.field).map(|(_, quote)| &**quote)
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

    /// Runs the rules of all `len` items of a container.
    #[inline]
    pub(crate) fn list(&mut self, len: usize, items: impl FnOnce(&mut Self)) {
        let several = u32::from(len > 1);
        self.lists += several;
        items(self);
        self.lists -= several;
        if self.lists == 0
            && let Some(close) = self.memory.as_mut().and_then(|memory| memory.after_list.take())
        {
            close(self);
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
        // Reading the number of findings here lets the compiler keep it in a register for the rules
        // that pass.
        assert!(!self.findings.is_empty());
    }

    #[cold]
    fn list_violation(&mut self, label: &Label, wording: &'static str) {
        self.record(label, Finding::new(label.severity.unwrap_or_default(), wording));
    }

    /// The rule cannot do its job, which blocks whatever its options say.
    #[cold]
    pub(crate) fn fault(&mut self, label: &Label, wording: &'static str) {
        self.push(label, label.fault(wording));
    }

    #[inline]
    pub(crate) fn record(&mut self, label: &Label, finding: Finding) {
        self.push(label, label.stamp(finding));
    }

    /// Flags the field at `path` in place of a repair, and returns true, if repairs are off.
    pub(crate) fn withholds_repair(&mut self, label: &Label, path: impl FnOnce() -> Path) -> bool {
        if !self.request.allows_repairs {
            let flag = Finding { severity: Severity::Flag, path: path(), ..label.fault(WITHHELD) };
            self.push(label, flag);
        }
        !self.request.allows_repairs
    }

    /// Whether the output is blocked for its number of findings. No more are recorded, so nothing
    /// more may be written.
    #[inline]
    pub(crate) fn is_full(&self) -> bool {
        self.weight >= MAX_FINDINGS
    }

    #[inline]
    fn push(&mut self, label: &Label, finding: Finding) {
        if self.is_full() {
            return;
        }
        self.findings.push(finding);
        self.weight += u32::from(self.depth) + 1;
        if self.is_full() {
            self.findings.push(label.fault("is where checking stopped, at too many findings"));
        }
    }

    /// Leaves the finding at `index` out of the report, unless checking stopped short.
    pub(crate) fn retract(&mut self, index: usize) {
        if !self.is_full() {
            self.findings[index].message.wording = RETRACTED.into();
        }
    }

    pub(crate) fn has_repaired_since(&self, first: usize) -> bool {
        self.findings[first..].iter().any(|finding| finding.change.is_some())
    }

    /// Turns the repairs from finding `first` on, which were not written after all, into Blocks.
    #[cold]
    pub(crate) fn withdraw_repairs(&mut self, first: usize, wording: &'static str) {
        for finding in &mut self.findings[first..] {
            if finding.change.take().is_some() {
                (finding.severity, finding.message.wording) = (Severity::Block, wording.into());
            }
        }
    }

    #[cold]
    fn enclose(&mut self, first: usize, segment: Segment) {
        for finding in &mut self.findings[first..] {
            finding.path.enclose(segment.clone());
        }
    }

    #[cold]
    fn place(&mut self, first: usize, site: &Site) {
        self.findings[first..].iter_mut().for_each(|finding| site.enclose(&mut finding.path));
    }

    #[cold]
    fn panicked(&mut self, label: &Label, payload: Box<dyn std::any::Any + Send>) {
        // A payload may panic in turn as it is dropped.
        if let Err(second) = panic::catch_unwind(AssertUnwindSafe(|| drop(payload))) {
            std::mem::forget(second);
        }
        self.fault(label, PANICKED);
    }
}
