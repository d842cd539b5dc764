//! What a run has done so far, without its times. Two runs with one history have one heap.
//!
//! That rests on a rule: whatever timing can change, and the program can see, must be [observed](Timeline::observe).
//! Readings of the clock are the exception, as the search does not look for what depends on those alone.

use std::hash::{Hash, Hasher};

use super::Timeline;
use crate::{Id, Mark, MarkKind};

#[derive(Clone, Copy, Default)]
pub(super) struct History {
    seen: Id,
    unseen: Id,
    /// See [`MarkKind::Poll`].
    is_turn_quiet: bool,
    is_in_confluence: bool,
    /// The index of that confluence's mark.
    confluence: Option<usize>,
}

impl Hasher for Id {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        *self = self.with_bytes(bytes);
    }
}

impl Timeline {
    /// Adds to the history what the program gets to see now: which task is next, or the result of a system call.
    pub fn observe(&mut self, what: impl Hash) {
        if self.is_steered() {
            what.hash(&mut self.history.seen);
        }
    }

    /// Adds what waits for the program to see it. Its order among such things counts, but not that among tasks.
    pub fn observe_queued(&mut self, what: impl Hash) {
        what.hash(&mut self.history.unseen);
    }

    /// Marks the start of a poll. `of_loop` hashes what the loop holds that does not follow from the history.
    pub(crate) fn mark_poll(&mut self, of_loop: impl FnOnce() -> Option<Id>) {
        let was_quiet = std::mem::take(&mut self.history.is_turn_quiet);
        let Some(mut key) = self.can_mark().then(of_loop).flatten() else { return };
        for (id, expected) in &self.arrivals.heads {
            (id, self.chooser.is_held(expected.job)).hash(&mut key);
        }
        self.history.is_turn_quiet = self.mark(MarkKind::Poll { was_quiet }, key).is_some();
    }

    /// This turn runs something that could tell whether a work request has finished in time for its poll.
    pub fn disturb_turn(&mut self) {
        self.history.is_turn_quiet = false;
    }

    pub fn note_printing_request(&mut self) {
        if let Some(log) = &mut self.chooser.log {
            log.has_printing_request = true;
        }
    }

    /// Until [`Self::end_confluence`], the order of arrivals will make no difference, unless a timer gets in. The loop
    /// must have nothing else to run. False if something is on its way that could get in.
    pub fn begin_confluence(&mut self) -> bool {
        let begins = self.arrivals.heads.is_empty() && !self.history.is_in_confluence;
        self.history.is_in_confluence |= begins;
        if begins && self.can_mark() {
            self.history.confluence = self.mark(MarkKind::Confluence { end: None }, Id(0));
        }
        begins
    }

    pub fn end_confluence(&mut self, has_held: bool) {
        self.history.is_in_confluence = false;
        let index = self.history.confluence.take().filter(|_| has_held);
        if let Some((index, log)) = index.zip(self.chooser.log.as_mut()) {
            log.marks[index].kind = MarkKind::Confluence { end: Some(log.decisions.len()) };
        }
    }

    /// What workers share is in no history.
    fn can_mark(&self) -> bool {
        let chooser = &self.chooser;
        chooser.log.is_some() && !chooser.is_frozen && self.agents.len() == 1 && !chooser.leftovers.is_settled
    }

    fn mark(&mut self, kind: MarkKind, state: Id) -> Option<usize> {
        let log = self.chooser.log.as_mut()?.open()?;
        let key = self.history.seen.with(self.history.unseen.0).with(state.0);
        log.marks.push(Mark { kind, key, decisions: log.decisions.len(), points: log.times.len() });
        Some(log.marks.len() - 1)
    }
}
