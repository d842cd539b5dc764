//! When frames come: at the ticks of the display, and only if something asked for one.
//!
//! An animation does not need every frame, only the first after it starts, repeats or ends. Such a time is an alarm.

use std::collections::BTreeMap;

use super::Source;
use crate::{ArrivalId, Aspect, Expected, Job, Micros, Millis, Moment, SlotKind, Timeline, noun};

const USUAL_PERIOD: Micros = 16_667;

#[derive(Clone)]
enum FrameState<T> {
    Unwanted,
    Expected {
        arrival: ArrivalId,
        task: T,
    },
    Queued,
    Running,
    /// The running frame has asked for the one at `tick`, which cannot come until this one is over.
    WantedAgain {
        job: Job,
        task: T,
        tick: Micros,
    },
}

#[derive(Clone)]
pub(super) struct Frames<T> {
    pub period: Micros,
    state: FrameState<T>,
    /// The frame for the first alarm. It is cancelled if another frame comes sooner.
    alarm_frame: Option<(ArrivalId, T)>,
    /// Each alarm counts from the frame that first set it, so that a search delays the two together.
    alarms: BTreeMap<Micros, Moment>,
    /// When the last frame came.
    last: Option<Moment>,
    /// The same to the microsecond. The display's later ticks count from here.
    pub timestamp: Micros,
}

impl<T> Default for Frames<T> {
    fn default() -> Frames<T> {
        let (alarm_frame, alarms, last) = Default::default();
        Frames { period: USUAL_PERIOD, state: FrameState::Unwanted, alarm_frame, alarms, last, timestamp: 0 }
    }
}

impl<T: Copy> Frames<T> {
    pub fn is_wanted(&self) -> bool {
        !matches!(self.state, FrameState::Unwanted | FrameState::Running)
    }

    /// The display's last tick up to `now`.
    pub fn last_tick(&self, now: Micros) -> Micros {
        self.timestamp + (now - self.timestamp).max(0) / self.period * self.period
    }

    /// The display's first tick after `now`.
    pub fn next_tick(&self, now: Millis) -> Micros {
        self.last_tick(now * 1000) + self.period
    }

    /// If `promptly`, as after input, the frame does not wait for a tick.
    pub fn request(&mut self, time: &mut Timeline, job: Job, task: T, promptly: bool) {
        if matches!(self.state, FrameState::Running) {
            self.state = FrameState::WantedAgain { job, task, tick: self.timestamp + self.period };
            return;
        }
        let now = time.update_time(job.site);
        let tick = if promptly { 0 } else { self.next_tick(now.ms) };
        self.state = FrameState::Expected { arrival: self.expect(time, job, now, tick), task };
    }

    /// Replaces the alarms. Only a frame may call this, at its end.
    pub fn set_alarms(&mut self, time: &mut Timeline, times: &[Micros], task: T) {
        let Some(last) = self.last else { return };
        let moment = |at: Micros| self.alarms.get(&at).copied().unwrap_or(last + whole_ms(at - self.timestamp));
        self.alarms = times.iter().map(|&at| (at, moment(at))).collect();
        if let Some((former, _)) = self.alarm_frame.take() {
            time.cancel_arrival(former);
        }
        if let Some((&at, &due)) = self.alarms.first_key_value().filter(|_| !self.is_wanted()) {
            let job = time.new_job(Source::Rendering, noun::FRAME, None);
            let earliest = time.later_of(due, time.now());
            self.alarm_frame = Some((self.expect(time, job, earliest, self.last_tick(at - 1) + self.period), task));
        }
    }

    /// Gives the task of the frame, if `id` is its arrival.
    pub fn arrive(&mut self, time: &mut Timeline, id: ArrivalId, at: Moment) -> Option<T> {
        let next = if let FrameState::Expected { arrival, task } = self.state { Some((arrival, task)) } else { None };
        let mut expected = [next, self.alarm_frame].into_iter().flatten();
        let (_, task) = expected.clone().find(|(arrival, _)| *arrival == id)?;
        if let Some((other, _)) = expected.find(|(arrival, _)| *arrival != id) {
            time.cancel_arrival(other);
        }
        let tick = self.next_tick(at.ms - 1);
        self.timestamp = if whole_ms(tick) == at.ms { tick } else { at.ms * 1000 };
        (self.last, self.alarm_frame, self.state) = (Some(at), None, FrameState::Queued);
        Some(task)
    }

    /// From here on a request is for the next frame.
    pub fn begin(&mut self, time: &mut Timeline, frame: Job) {
        self.state = FrameState::Running;
        // Animations compare their times with the frame's. The timeline decides that, so that a search can reverse it.
        for (index, (&at, &due)) in (0..).zip(&self.alarms) {
            if !self.last.is_some_and(|last| time.is_due(frame.aspect(Aspect::FrameAlarm(index)), due, last)) {
                break;
            }
            self.timestamp = self.timestamp.max(at.min(due.ms * 1000));
        }
    }

    /// Called after each task. If that was a frame which asked for another, the other is now on its way.
    pub fn expect_next_opportunity(&mut self, time: &mut Timeline) {
        match self.state {
            FrameState::Running => self.state = FrameState::Unwanted,
            FrameState::WantedAgain { job, task, tick } => {
                self.state = FrameState::Expected { arrival: self.expect(time, job, time.now(), tick), task };
            }
            _ => {}
        }
    }

    /// The display's phase is unknown, and it may skip frames for as long as the lag.
    fn expect(&self, time: &mut Timeline, job: Job, earliest: Moment, tick: Micros) -> ArrivalId {
        let from = self.last.map_or(earliest, |last| time.later_of(earliest, last + self.period / 1000));
        let (usual, longest) = ((whole_ms(tick) - from.ms).max(0), whole_ms(self.period) + time.bounds().lag);
        time.expect(Expected { to: time.current(), job, kind: SlotKind::Delivery, lane: None, from, usual, longest })
    }
}

fn whole_ms(time: Micros) -> Millis {
    (time + 999) / 1000
}
