//! What differs between real runs apart from timing. Each is a setting, which is 0 in the default run.

use crate::{Id, Millis};

/// Stored tokens depend on the order of these, so a new one goes last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Variation {
    /// The date is this many milliseconds later from the start, so that a second ends at another moment.
    Phase,
    /// The same from the first reading of the date on, which no real clock does. It is a cheap trial of a `Phase`.
    LatePhase,
    /// A millisecond of the date ends just before a reading.
    Tick,
    /// A timer that has just fired was early by the program's clocks, since the loop counts whole milliseconds.
    EarlyTimer,
    /// Files are stamped by a coarse clock, which ticked this many milliseconds ago.
    FileTimes,
    /// A folder's entries come in reverse.
    FolderOrder,
    /// A write to a socket is cut after this many bytes.
    Cut,
    /// Random numbers come from another seed.
    Seed,
    /// Garbage is collected during the next tasks.
    Collection,
    /// Another process listens on this port.
    PortInUse,
}

impl Variation {
    /// The identity of a setting that holds for a whole run.
    pub fn of_run(self, subject: u64) -> Id {
        Id(u64::MAX).with(self as u64).with(subject)
    }
}

/// Settings with which a run could go another way than the default run.
#[derive(Clone, Debug)]
pub struct Variant {
    pub variation: Variation,
    pub settings: Vec<(Id, Millis)>,
    /// If not empty, `settings` are only a trial, and an outcome counts if these give it.
    pub proof: Vec<(Id, Millis)>,
}
