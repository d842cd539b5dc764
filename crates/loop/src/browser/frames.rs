//! When frames come: on the display's grid, and only if something asked for one.

use crate::{ArrivalId, Expected, Job, Micros, Millis, Moment, SlotKind, Timeline};

const FRAME: Micros = 16_667;
const SHORTEST_GAP: Millis = FRAME / 1000;

#[derive(Clone, Copy)]
enum Stage<T> {
    Unwanted,
    Expected { arrival: ArrivalId, task: T },
    Queued,
}

pub(super) struct Frames<T> {
    stage: Stage<T>,
    /// When the last frame came.
    last: Option<Moment>,
    /// The same to the microsecond. The grid runs on from here.
    pub timestamp: Micros,
}

impl<T: Copy> Frames<T> {
    pub fn new() -> Frames<T> {
        Frames { stage: Stage::Unwanted, last: None, timestamp: 0 }
    }

    pub fn is_wanted(&self) -> bool {
        !matches!(self.stage, Stage::Unwanted)
    }

    /// The first tick of the grid after `now`.
    pub fn next_tick(&self, now: Millis) -> Micros {
        self.timestamp + ((now * 1000 - self.timestamp).max(0) / FRAME + 1) * FRAME
    }

    /// If `promptly`, as after input, the frame does not wait for the grid.
    pub fn request(&mut self, time: &mut Timeline, job: Job, task: T, promptly: bool) {
        let now = time.mark(job.site);
        let from = self.last.map_or(now, |last| time.later_of(now, last + SHORTEST_GAP));
        let usual = if promptly { 0 } else { (whole_ms(self.next_tick(now.ms)) - from.ms).max(0) };
        let longest = whole_ms(FRAME) + time.bounds().lag;
        let expected = Expected { to: time.current(), job, kind: SlotKind::Delivery, lane: None, from, usual, longest };
        self.stage = Stage::Expected { arrival: time.expect(expected), task };
    }

    /// Gives the task of the frame, if `id` is its arrival.
    pub fn arrive(&mut self, id: ArrivalId, at: Moment) -> Option<T> {
        let Stage::Expected { arrival, task } = self.stage else { return None };
        if arrival != id {
            return None;
        }
        let tick = self.next_tick(at.ms - 1);
        self.timestamp = if whole_ms(tick) == at.ms { tick } else { at.ms * 1000 };
        (self.last, self.stage) = (Some(at), Stage::Queued);
        Some(task)
    }

    /// From here on a request is for the next frame.
    pub fn begin(&mut self) {
        self.stage = Stage::Unwanted;
    }
}

fn whole_ms(time: Micros) -> Millis {
    (time + 999) / 1000
}
