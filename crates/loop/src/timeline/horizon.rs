//! A time that the clock may not pass by waiting, for an embedder that moves it on bit by bit.

use super::turns::State;
use super::{AgentId, Timeline};
use crate::{Contender, Millis};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Horizon {
    Unlimited,
    /// The main agent is woken at this time, once nothing is left that comes by then.
    At(Millis),
    /// The main agent has been woken at the horizon. `next` is the time of the next event, if there is one.
    Reached {
        next: Option<Millis>,
    },
}

impl Timeline {
    /// Gives the previous horizon.
    pub fn set_horizon(&mut self, horizon: Horizon) -> Horizon {
        std::mem::replace(&mut self.horizon, horizon)
    }

    /// Wakes the main agent if all of `contenders` lie beyond the horizon.
    pub(super) fn stops_at_horizon(&mut self, contenders: &[Contender]) -> bool {
        let (Horizon::At(horizon), main) = (self.horizon, &self.agents[0]) else { return false };
        let (end, next) = (horizon.max(main.now.ms), contenders.iter().map(|each| each.usual).min());
        let stops = matches!(main.state, State::Asleep(_)) && next.is_none_or(|next| next > end);
        if stops {
            self.horizon = Horizon::Reached { next };
            self.wake(AgentId::MAIN, self.floor + (end - self.floor.ms).max(0), true);
        }
        stops
    }
}
