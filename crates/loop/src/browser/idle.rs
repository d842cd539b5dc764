//! Idle periods.
//!
//! <https://w3c.github.io/requestidlecallback/#start-an-idle-period-algorithm>

use derive_where::derive_where;

use crate::{ArrivalId, Aspect, Expected, Job, Micros, Millis, SlotKind, Timeline};

pub(super) const LONGEST_PERIOD: Millis = 50;

#[derive(Clone)]
#[derive_where(Default)]
pub(super) struct Idle<T> {
    /// The callbacks that wait for the next period.
    pub callbacks: Vec<(Job, T)>,
    start: Option<ArrivalId>,
    /// The end of the current period. Zero until one of its callbacks asks for it.
    pub deadline: Micros,
    /// The end of the last period, if one of its callbacks asked for another. The next usually does not start sooner.
    pub next_period_from: Millis,
    /// No period has begun since the last frame.
    pub follows_frame: bool,
}

impl<T> Idle<T> {
    /// Called when no task is ready. While a frame is wanted, at most one period begins after each frame.
    pub fn expect_period(&mut self, time: &mut Timeline, is_frame_wanted: bool) {
        let Some(&(job, _)) = self.callbacks.first() else { return };
        if self.start.is_some() || is_frame_wanted && !self.follows_frame {
            return;
        }
        let from = time.now();
        let usual = (self.next_period_from - from.ms).clamp(0, LONGEST_PERIOD);
        let (to, job, longest) = (time.current(), job.aspect(Aspect::IdlePeriod), LONGEST_PERIOD + time.bounds().lag);
        self.start =
            Some(time.expect(Expected { to, job, kind: SlotKind::Delivery, lane: None, from, usual, longest }));
    }

    /// Gives the callbacks of the period, if `id` is its start.
    pub fn arrive(&mut self, id: ArrivalId) -> Option<Vec<(Job, T)>> {
        self.start.take_if(|start| *start == id)?;
        (self.deadline, self.follows_frame) = (0, false);
        Some(std::mem::take(&mut self.callbacks))
    }
}
