//! Idle periods.
//!
//! <https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm>

use crate::{ArrivalId, Aspect, Expected, Job, Micros, Millis, SlotKind, Timeline};

pub(super) const LONGEST_PERIOD: Millis = 50;

#[derive(Clone)]
pub(super) struct Idle<T> {
    /// The callbacks that wait for the next period.
    pub waiting: Vec<(Job, T)>,
    start: Option<ArrivalId>,
    /// Of the period that is under way, once a callback has begun it.
    pub deadline: Micros,
    /// When the last period ends, if one of its callbacks asked for another. The next usually waits for that.
    pub resumes: Millis,
    /// No period has begun since the last frame.
    pub follows_frame: bool,
}

impl<T> Idle<T> {
    pub fn new() -> Idle<T> {
        Idle { waiting: Vec::new(), start: None, deadline: 0, resumes: 0, follows_frame: false }
    }

    /// The loop has nothing to do. While a frame is wanted, a period begins only after one.
    pub fn expect_period(&mut self, time: &mut Timeline, is_frame_wanted: bool) {
        let Some(&(job, _)) = self.waiting.first() else { return };
        if self.start.is_some() || is_frame_wanted && !self.follows_frame {
            return;
        }
        let from = time.now();
        let usual = (self.resumes - from.ms).clamp(0, LONGEST_PERIOD);
        let (to, job, longest) = (time.current(), job.aspect(Aspect::IdlePeriod), LONGEST_PERIOD + time.bounds().lag);
        self.start =
            Some(time.expect(Expected { to, job, kind: SlotKind::Delivery, lane: None, from, usual, longest }));
    }

    /// Gives the callbacks of the period, if `id` is its start.
    pub fn arrive(&mut self, id: ArrivalId) -> Option<Vec<(Job, T)>> {
        self.start.take_if(|start| *start == id)?;
        (self.deadline, self.follows_frame) = (0, false);
        Some(std::mem::take(&mut self.waiting))
    }
}
