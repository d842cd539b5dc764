//! The times of the disk's files, on a clock that starts at the epoch.
//!
//! A file must be older than the run, and the real clock must not matter. So the times from shortly before the epoch on
//! are squeezed, in their order, into the days before it.

use crate::Stat;

/// 2050-01-01. Up to then, a second of the disk's time is a millisecond, so even a `Date` tells two files apart.
const HORIZON: f64 = 2_524_608_000_000.0;
const SLOPE: f64 = 1e-3;
/// All later times share this much, of which the first century takes half.
const LAST_STRETCH: f64 = 3_600_000.0;
const CENTURY: f64 = 3_155_760_000_000.0;
/// No rounding to seconds may reach the epoch.
const MARGIN: f64 = 2000.0;

pub(super) fn before_epoch(stat: Stat, epoch: f64) -> Stat {
    let [accessed, modified, changed, born] =
        [stat.accessed, stat.modified, stat.changed, stat.born].map(|time| squeeze(time, epoch));
    Stat { accessed, modified, changed, born, ..stat }
}

fn squeeze(time: f64, epoch: f64) -> f64 {
    let bend = epoch - MARGIN - LAST_STRETCH;
    let horizon = HORIZON.max(bend);
    let beyond = (time - horizon).max(0.0);
    time.min(bend - (horizon - time).max(0.0) * SLOPE + LAST_STRETCH * beyond / (beyond + CENTURY))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn keeps_the_order_and_stays_before_the_epoch(epoch in 0..4_000_000_000_000i64, time in 0..5_000_000_000_000i64) {
            let (epoch, time) = (epoch as f64, time as f64);
            let (earlier, later) = (squeeze(time, epoch), squeeze(time + 2000.0, epoch));
            prop_assert!(earlier < later && later < epoch - 1000.0);
            prop_assert!(time > HORIZON - 2000.0 || earlier.round() < later.round());
            prop_assert!(time > epoch - 30.0 * 86_400_000.0 || earlier == time);
        }
    }
}
