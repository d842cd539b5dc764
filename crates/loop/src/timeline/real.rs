//! Following a real clock. The timeline never waits: it says how long its caller must.

use super::turns::State;
use super::{Horizon, Timeline};
use crate::{Micros, Millis};

/// Gives the time since the run began.
pub type Clock = Box<dyn Fn() -> Micros>;

pub(super) struct RealClock {
    clock: Clock,
    /// How far the clock has been set ahead, in place of pauses that a loop asked for.
    lead: Micros,
}

impl RealClock {
    pub fn new(clock: Clock) -> RealClock {
        RealClock { clock, lead: 0 }
    }

    pub fn read(&self) -> Micros {
        (self.clock)() + self.lead
    }
}

impl Timeline {
    pub fn is_real(&self) -> bool {
        self.real_clock.is_some()
    }

    /// Whether the parked agent would go on at once.
    pub fn is_runnable(&self) -> bool {
        matches!(self.agent().state, State::Runnable { .. })
    }

    /// How long the parked agent must wait before [`Timeline::advance`]. None if only the outside can wake it.
    pub fn time_to_wait(&mut self) -> Option<Micros> {
        self.catch_up(0);
        let State::Asleep(timers) = &self.agent().state else { return Some(0) };
        let arrival = self.arrivals.soonest().map(|id| self.arrivals.heads[&id].usual_time());
        let horizon = if let Horizon::At(horizon) = self.horizon { Some(horizon) } else { None };
        let due = timers.iter().map(|timer| timer.earliest.ms).chain(arrival).chain(horizon).min()?;
        Some((due * 1000 - self.peek_clock()).max(0))
    }

    /// Brings the agent to the present, having set the clock ahead by `skipped`.
    pub(super) fn catch_up(&mut self, skipped: Millis) {
        let Some(real_clock) = &mut self.real_clock else { return };
        real_clock.lead += skipped * 1000;
        let (present, lag) = (real_clock.read() / 1000, self.bounds.lag);
        let agent = self.agent_mut();
        agent.now = agent.now + (present - agent.now.ms).max(0);
        agent.limit = agent.now + lag;
    }
}
