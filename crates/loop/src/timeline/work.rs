//! What work costs in virtual time.
//!
//! These costs depend only on what the program did, never on when it did it. So a run that repeats another's
//! decisions at other times does the same work, which the solver relies on.

use crate::{Micros, Millis, Site};

/// Repeated reads of the clock at one site cost one microsecond more after each this many.
const READS_PER_STEP: Micros = 64;
/// No read skips a millisecond, so a busy-wait overshoots by less than one.
const MOST_PER_READ: Micros = 1000;
/// This many turns in a row without waiting cost nothing.
const FREE_TURNS: Micros = 100;
const TURNS_PER_STEP: Micros = 4096;
/// Keeps a million immediates under a virtual minute.
const MOST_PER_TURN: Micros = 50;

#[derive(Clone, Default)]
pub(super) struct WorkCost {
    /// Work that does not yet add up to a millisecond. Waiting does not reset it.
    pub fraction: Micros,
    reads: Micros,
    last_read: Option<Option<Site>>,
    turns: Micros,
}

impl WorkCost {
    /// Returns the whole milliseconds that have passed.
    pub fn add(&mut self, micros: Micros) -> Millis {
        let total = self.fraction + micros;
        self.fraction = total % 1000;
        total / 1000
    }

    /// Reads that keep coming from one place look like a busy-wait, after the first `plain_reads`. A read from elsewhere starts afresh.
    pub fn cost_of_read(&mut self, site: Option<Site>, plain_reads: Micros) -> Micros {
        let repeats = self.last_read.replace(site) == Some(site);
        self.reads = if repeats { self.reads + 1 } else { 0 };
        (1 + (self.reads - plain_reads).max(0) / READS_PER_STEP).min(MOST_PER_READ)
    }

    pub fn cost_of_turn(&mut self) -> Micros {
        self.turns += 1;
        if self.turns <= FREE_TURNS { 0 } else { (1 + self.turns / TURNS_PER_STEP).min(MOST_PER_TURN) }
    }

    pub fn waited(&mut self) {
        self.turns = 0;
        self.last_read = None;
    }
}
