//! How far timing may differ from the default run, and how it did in one run.

use std::collections::BTreeMap;

use crate::{Id, Millis, Race, Slot, Strategy};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// What one callback may lose, by starting late and by pausing, beyond its own work.
    pub lag: Millis,
    /// How long one work request in the thread pool may take.
    pub disk: Millis,
    /// How long anything may be under way from another machine.
    pub network: Millis,
    /// How long a packet may be under way between two sockets of this machine.
    pub loopback: Millis,
    /// What a whole run may lose to lag, the disk and loopback together. Only a search looks at it.
    pub total: Millis,
    /// Whether a packet that can have no effect is dropped. Otherwise it races like any other.
    pub drops_futile_packets: bool,
    /// Whether a connection on loopback is made or refused within its system call, as on Linux.
    pub connects_at_once: bool,
}

impl Bounds {
    /// Unless the user sets [`Bounds::total`], it is this many times the longest of the delays that count towards it.
    pub const DELAYS_IN_TOTAL: Millis = 10;
    /// The longest duration that the command line takes.
    pub const LONGEST: Millis = 1 << 42;

    /// What the three bounds of the first formats of tokens and reports mean.
    pub fn of_first_formats(lag: Millis, disk: Millis, network: Millis) -> Bounds {
        let total = Bounds::LONGEST;
        Bounds { lag, disk, network, loopback: network, total, drops_futile_packets: false, connects_at_once: false }
    }
}

impl Default for Bounds {
    /// `docs/measurements.md` has the delays of a loaded machine, from which these come.
    fn default() -> Bounds {
        let (lag, disk, total) = (25, 25, 25 * Bounds::DELAYS_IN_TOTAL);
        Bounds { lag, disk, network: 1000, loopback: 5, total, drops_futile_packets: true, connects_at_once: false }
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
