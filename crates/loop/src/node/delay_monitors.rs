//! The samples of `monitorEventLoopDelay`.
//!
//! Each monitor is a timer of libuv's own. It runs no JavaScript and is in none of Node's lists, so it moves no callback.

use std::collections::BTreeMap;

use crate::{Micros, Millis, Timeline};

/// A real wait ends about this much too late. So a real loop's delay is above the resolution even while it is idle.
const OVERSHOOT: Micros = 100;

#[derive(Clone)]
struct Monitor {
    resolution: Micros,
    due: Micros,
    last: Option<Micros>,
    /// How often each delay was seen.
    delays: BTreeMap<Micros, u64>,
}

#[derive(Clone, Default)]
pub struct DelayMonitors {
    all: BTreeMap<u32, Monitor>,
    started: u32,
    asleep_since: Option<Micros>,
}

impl Monitor {
    /// The timer fires at `first`, and then on time for `repeats` more.
    fn sample(&mut self, first: Micros, repeats: Micros) {
        let delays = self.last.map(|last| (first - last, 1)).into_iter().chain([(self.resolution, repeats)]);
        for (delay, times) in delays.filter(|&(_, times)| times > 0) {
            *self.delays.entry(delay + OVERSHOOT).or_default() += times.unsigned_abs();
        }
        let last = first + repeats * self.resolution;
        (self.last, self.due) = (Some(last), last + self.resolution);
    }
}

impl DelayMonitors {
    pub fn start(&mut self, time: &Timeline, resolution: Millis) -> u32 {
        let resolution = resolution * 1000;
        let monitor = Monitor { resolution, due: time.peek_clock() + resolution, last: None, delays: BTreeMap::new() };
        self.started += 1;
        self.all.insert(self.started, monitor);
        self.started
    }

    pub fn stop(&mut self, id: u32) {
        self.all.remove(&id);
    }

    /// Each delay since the last call, with how often it was seen. After a `reset`, the next sample gives none.
    pub fn take(&mut self, id: u32, resets: bool) -> BTreeMap<Micros, u64> {
        let Some(monitor) = self.all.get_mut(&id) else { return BTreeMap::new() };
        monitor.last.take_if(|_| resets);
        std::mem::take(&mut monitor.delays)
    }

    pub(super) fn sleep(&mut self, time: &Timeline) {
        self.asleep_since = (!self.all.is_empty()).then(|| time.peek_clock());
    }

    /// Takes the samples for which a real loop would have woken.
    pub(super) fn wake(&mut self, time: &Timeline) {
        let Some(since) = self.asleep_since.take() else { return };
        let now = time.peek_clock();
        for monitor in self.all.values_mut().filter(|monitor| monitor.due.max(since) < now) {
            let first = monitor.due.max(since);
            monitor.sample(first, (now - 1 - first) / monitor.resolution);
        }
    }

    pub(super) fn run_due(&mut self, time: &Timeline) {
        for monitor in self.all.values_mut().filter(|monitor| monitor.due <= time.peek_clock()) {
            monitor.sample(time.peek_clock(), 0);
        }
    }
}
