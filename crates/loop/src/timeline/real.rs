//! Following a real clock. The timeline never waits: it says how long its caller must.

use super::turns::State;
use super::{Horizon, Timeline};
use crate::{Micros, Millis};

/// Gives the time since the run began.
pub type Clock = Box<dyn Fn() -> Micros>;

pub(super) struct Pace {
    clock: Clock,
    /// Where a model needs something to take longer than it does here, the clock is set ahead instead.
    lead: Micros,
}

impl Pace {
    pub fn new(clock: Clock) -> Pace {
        Pace { clock, lead: 0 }
    }

    pub fn read(&self) -> Micros {
        (self.clock)() + self.lead
    }
}

impl Timeline {
    pub fn is_real(&self) -> bool {
        self.pace.is_some()
    }

    /// Whether the parked agent only looks at what has arrived, and does not sleep.
    pub fn is_runnable(&self) -> bool {
        matches!(self.agent().state, State::Ready { .. })
    }

    /// How long the parked agent must wait before [`Timeline::advance`]. None if only the outside can wake it.
    pub fn time_to_wait(&mut self) -> Option<Micros> {
        self.catch_up(0);
        let State::Asleep(timers) = &self.agent().state else { return Some(0) };
        let arrival = self.arrivals.soonest().map(|id| self.arrivals.foremost[&id].usual_time());
        let horizon = if let Horizon::At(horizon) = self.horizon { Some(horizon) } else { None };
        let due = timers.iter().map(|timer| timer.earliest.ms).chain(arrival).chain(horizon).min()?;
        Some((due * 1000 - self.peek_clock()).max(0))
    }

    /// Brings the agent to the present, having set the clock ahead by `skipped`.
    pub(super) fn catch_up(&mut self, skipped: Millis) {
        let Some(pace) = &mut self.pace else { return };
        pace.lead += skipped * 1000;
        let (present, lag) = (pace.read() / 1000, self.bounds.lag);
        let agent = self.agent_mut();
        agent.now = agent.now + (present - agent.now.ms).max(0);
        agent.limit = agent.now + lag;
    }
}
