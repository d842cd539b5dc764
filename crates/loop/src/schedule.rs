//! How far timing may differ from the default run, and how it did in one run.

use std::collections::BTreeMap;

use crate::{Id, Millis, Race, Slot, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// What one callback may lose, by starting late and by pausing, beyond its own work.
    pub lag: Millis,
    /// How long one work request in the thread pool may take.
    pub disk: Millis,
    /// How long anything may be under way on the network.
    pub network: Millis,
}

impl Default for Bounds {
    fn default() -> Bounds {
        Bounds { lag: 25, disk: 25, network: 1000 }
    }
}

/// Everything in which a run differs from the default run. The empty schedule is the default run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Schedule {
    /// For a race, the [tag](crate::Contender::tag) of its winner. Those that it overtakes are held back from then on.
    pub picks: BTreeMap<Id, u32>,
    /// For a point, how long after its earliest time it comes.
    pub delays: BTreeMap<Id, Millis>,
}

impl Schedule {
    pub fn len(&self) -> usize {
        self.picks.len() + self.delays.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

/// Follows a schedule. The run was faithful if the schedule that it records equals this one.
pub struct Replay(pub Schedule);

impl Strategy for Replay {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        self.0.picks.get(&race.id).and_then(|&tag| race.find(tag)).unwrap_or(race.usual)
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        self.0.delays.get(&slot.id).map_or(slot.usual, |delay| slot.earliest.saturating_add(*delay))
    }
}
