//! Whether ticks and microtasks are waiting to run. Running both queues until they are empty is a drain.

use super::Phase;
use crate::Timeline;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum Progress {
    #[default]
    Done,
    Due,
    Postponed,
    Running,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Drain {
    progress: Progress,
    pub abandoned_in: Option<Phase>,
    pub is_due_at_check: bool,
}

impl Drain {
    /// A callback has returned.
    pub const DUE: Drain = Drain { progress: Progress::Due, abandoned_in: None, is_due_at_check: false };
    /// A timer or an immediate threw, so the next one of its phase runs ahead of the ticks.
    pub const POSTPONED: Drain = Drain { progress: Progress::Postponed, abandoned_in: None, is_due_at_check: false };

    /// A throw has left ticks in the queue, and `phase` will not drain again.
    pub fn abandoned(phase: Phase) -> Drain {
        Drain { progress: Progress::Running, abandoned_in: Some(phase), is_due_at_check: false }
    }

    pub fn begin(&mut self) {
        self.progress = Progress::Running;
    }

    pub fn begin_if_due(&mut self) -> bool {
        (self.progress == Progress::Due).then(|| self.begin()).is_some()
    }

    pub fn begin_at_end_of_phase(&mut self) -> bool {
        (self.progress != Progress::Done).then(|| self.begin()).is_some()
    }

    /// A callback shares its lag with its ticks and microtasks, so the lag is renewed only once they have run.
    pub fn end(&mut self, time: &mut Timeline) {
        if self.progress == Progress::Running {
            self.progress = Progress::Done;
            time.renew_lag(0);
        }
    }
}
