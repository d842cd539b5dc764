//! How much time a run has lost, against the same order on an ideal machine.

use super::Record;
use crate::{Deviation, Millis, SlotKind};

impl Record {
    /// The time for which lag, the disk or loopback held something up. This is what [`crate::Bounds::total`] bounds.
    pub fn total_delay(&self) -> Millis {
        time_covered(self.deviations.iter().filter_map(|deviation| match *deviation {
            Deviation::Pause { ms, at, .. } => Some((at - ms, at)),
            // A computation may take three times as long as usual on a slower machine that has no load.
            Deviation::Late { kind: SlotKind::Disk | SlotKind::Loopback, ms, latency, at, .. } => {
                Some((at - ms + 2 * (latency - ms), at))
            }
            _ => None,
        }))
    }

    /// The time for which anything at all was late.
    pub fn lateness(&self) -> Millis {
        time_covered(self.deviations.iter().filter_map(|deviation| match *deviation {
            Deviation::Pause { ms, at, .. } | Deviation::Late { ms, at, .. } => Some((at - ms, at)),
            Deviation::Overtake { .. } | Deviation::Setting { .. } => None,
        }))
    }
}

/// Delays that overlap count once, since one stall of the machine brings them all about.
fn time_covered(spans: impl Iterator<Item = (Millis, Millis)>) -> Millis {
    let mut spans: Vec<_> = spans.filter(|(start, end)| start < end).collect();
    spans.sort_unstable();
    let add = |(covered, reached): (Millis, Millis), (start, end): (Millis, Millis)| {
        (covered + (end - start.max(reached)).max(0), end.max(reached))
    };
    spans.into_iter().fold((0, Millis::MIN), add).0
}

#[cfg(test)]
mod tests {
    #[test]
    fn spans_that_overlap_count_once() {
        assert_eq!(super::time_covered([(20, 25), (0, 10), (5, 12), (6, 8), (40, 30)].into_iter()), 17);
    }
}
