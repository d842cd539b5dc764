//! The kinds of variation beside timing, as a user turns them on and off.

use everytick_loop::Variation;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    Clock,
    Files,
    Cuts,
    Seeds,
    Gc,
    /// Other tests: a port that two files share, and a shuffled order.
    Tests,
}

impl Kind {
    pub const ALL: [Kind; 6] = [Kind::Clock, Kind::Files, Kind::Cuts, Kind::Seeds, Kind::Gc, Kind::Tests];

    pub fn name(self) -> &'static str {
        ["clock", "files", "cuts", "seeds", "gc", "tests"][self as usize]
    }

    pub(crate) fn of(variation: Variation) -> Kind {
        match variation {
            Variation::Phase | Variation::LatePhase | Variation::Tick | Variation::EarlyTimer => Kind::Clock,
            Variation::FileTimes | Variation::FolderOrder => Kind::Files,
            Variation::Cut => Kind::Cuts,
            Variation::Seed => Kind::Seeds,
            Variation::Collection => Kind::Gc,
            Variation::PortInUse => Kind::Tests,
        }
    }
}
