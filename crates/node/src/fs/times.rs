//! The time with which changes to files are stamped.

use everytick_engine::Context;
use everytick_loop::{Id, Millis, Timeline, Variant, Variation};
use everytick_runtime::Run;
use everytick_runtime::agent::{self, variations};
use everytick_world::Files;

/// Linux stamps files with the time of its last tick. This is the usual length of one.
const TICK: Millis = 4;
/// With two, any moment is at least a millisecond behind in one of them.
const LAGS: [Millis; 2] = [1, 3];

#[derive(Clone, Default)]
pub(crate) struct FileClock {
    /// The moment of some tick, if the clock is coarse in this run.
    tick: Option<Millis>,
    last_change: Option<Millis>,
    /// The setting from the first change since the program last looked at a time.
    unsuggested: Option<Id>,
}

/// `now` counts from the start of the run.
pub(crate) fn set(cx: Context<'_>, now: Millis) {
    let stamp = cx.state::<FileClock>().tick.map_or(now, |tick| now - (now - tick).rem_euclid(TICK));
    let date = Run::of(cx).config.epoch + variations::date_offset(cx) + stamp;
    if let Some(overlay) = cx.state::<Files>().overlay() {
        overlay.set_time(date as f64);
    }
}

/// The program is about to change a file.
pub(super) fn note_change(cx: Context<'_>) {
    let now = cx.state::<Timeline>().peek_clock() / 1000;
    let last_change = cx.state::<FileClock>().last_change.replace(now);
    let Some(id) = cx.state::<Timeline>().next_setting(Variation::FileTimes) else { return };
    // Finding the site is slow, and only a report shows it.
    let keeps_order = cx.state::<Timeline>().keeps_order();
    let site = keeps_order.then(|| agent::site(cx)).flatten();
    let lag = cx.state::<Timeline>().setting(Variation::FileTimes, id, site).min(TICK);
    cx.state::<FileClock>().unsuggested = Some(id);
    if lag != 0 {
        // No file may seem older than one that was changed before it.
        let tick = last_change.map_or(now - lag, |last| last.max(now - lag));
        cx.state::<FileClock>().tick = Some(tick);
        let date = Run::of(cx).config.epoch + variations::date_offset(cx) + tick;
        if let Some(overlay) = cx.state::<Files>().overlay() {
            overlay.turn_back_time(date as f64);
        }
    }
}

/// The program has read the time of a change to a file.
pub(super) fn note_reading(cx: Context<'_>) {
    let Some(id) = cx.state::<FileClock>().unsuggested.take() else { return };
    for lag in LAGS {
        let variant = Variant { variation: Variation::FileTimes, settings: vec![(id, lag)], proof: Vec::new() };
        cx.state::<Timeline>().suggest(variant);
    }
}
