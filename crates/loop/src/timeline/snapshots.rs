//! Starting a run from a snapshot: a copy of the timeline from the middle of the default run.
//!
//! Up to its first deviation, every run is the default run. So a copy of that run's timeline serves any strategy that
//! answers as usual whatever was asked before the copy was made.

use super::Timeline;
use crate::{Log, Millis, Race, Slot, Strategy};

enum Answer {
    Winner(usize),
    Time(Millis),
}

/// A strategy whose first answers were taken before the run began, to find the snapshot that it can start from.
struct Prefetched {
    /// How many more questions it has answered as usual.
    usual: usize,
    /// Its first unusual answer.
    then: Option<Answer>,
    strategy: Box<dyn Strategy>,
}

impl Timeline {
    /// Whether other runs could go on from here.
    pub fn can_take_snapshot(&self) -> bool {
        let is_logged = self.chooser.log.as_ref().is_some_and(|log| !log.truncated);
        is_logged && self.chooser.taken.is_empty() && self.can_start_from_snapshot()
    }

    /// Whether this run, which has not begun, could start from a snapshot.
    pub fn can_start_from_snapshot(&self) -> bool {
        self.is_steered() && self.order.is_none() && self.trace.is_none()
    }

    /// Whether an arrival could have come at another time since an earlier snapshot. Runs in which it does need that one.
    pub fn has_arrival_race_since(&self, snapshot: &Timeline) -> bool {
        let has_race = |(log, earlier): (&Log, &Log)| {
            let decisions = log.decisions.iter().skip(earlier.decisions.len());
            let mut races = decisions.filter(|each| each.alternatives().next().is_some()).map(|each| log.race(each));
            races.any(|race| race.contenders.iter().any(|each| each.rank.is_none() && !each.job.is_loop()))
        };
        snapshot.arrivals.heads.keys().any(|id| self.arrivals.heads.contains_key(id))
            || self.chooser.log.as_ref().zip(snapshot.chooser.log.as_ref()).is_some_and(has_race)
    }

    /// Whether arrivals are about to race, so that runs are likely to part from here.
    pub fn has_racing_arrivals(&self) -> bool {
        self.arrivals.heads.len() > 1
    }

    pub fn snapshot(&self) -> Timeline {
        self.copy(true)
    }

    /// Starts this run from the last of `snapshots` before its first deviation, and gives its index. They must all
    /// come from one default run, in order.
    pub fn start_from_snapshot<'a>(
        &mut self,
        snapshots: impl DoubleEndedIterator<Item = &'a Timeline> + ExactSizeIterator + Clone,
    ) -> Option<usize> {
        let log = snapshots.clone().next_back().filter(|last| last.bounds == self.bounds)?.chooser.log.as_ref()?;
        let mut prefetched = self.chooser.strategy.take().map(|strategy| Prefetched::ask(strategy, log));
        let usual = prefetched.as_ref().map_or(usize::MAX, |prefetched| prefetched.usual);
        let found = snapshots.enumerate().rfind(|(_, snapshot)| snapshot.questions() <= usual);
        if let Some((_, snapshot)) = found {
            *self = snapshot.copy(self.chooser.log.is_some());
            if let Some(prefetched) = &mut prefetched {
                prefetched.usual -= snapshot.questions();
            }
        }
        self.chooser.strategy = prefetched.map(|prefetched| Box::new(prefetched) as _);
        found.map(|(index, _)| index)
    }

    fn questions(&self) -> usize {
        self.chooser.log.as_ref().map_or(0, |log| log.decisions.len() + log.usual_slots.len())
    }

    fn copy(&self, with_log: bool) -> Timeline {
        Timeline {
            chooser: self.chooser.copy(with_log),
            agents: self.agents.clone(),
            alive: self.alive.clone(),
            arrivals: self.arrivals.clone(),
            scratch: Default::default(),
            order: None,
            stacks: Default::default(),
            steps: Vec::new(),
            stack: Vec::new(),
            trace: None,
            real_clock: None,
            ..*self
        }
    }
}

impl Prefetched {
    /// Puts the questions of `log` to `strategy`, until it gives an unusual answer.
    fn ask(mut strategy: Box<dyn Strategy>, log: &Log) -> Prefetched {
        let (mut slots, mut decided, mut usual) = (log.usual_slots.iter().peekable(), 0, 0);
        let then = loop {
            if let Some((_, slot)) = slots.next_if(|(after, _)| *after == decided) {
                let time = strategy.place(slot);
                if time.clamp(slot.earliest, slot.latest) != slot.usual {
                    break Some(Answer::Time(time));
                }
            } else {
                let Some(race) = log.decisions.get(decided).map(|decision| log.race(decision)) else { break None };
                let winner = strategy.pick(&race);
                if winner != race.usual && race.can_win(winner) {
                    break Some(Answer::Winner(winner));
                }
                decided += 1;
            }
            usual += 1;
        };
        Prefetched { usual, then, strategy }
    }

    fn take_usual_answer(&mut self) -> bool {
        self.usual.checked_sub(1).map(|left| self.usual = left).is_some()
    }
}

impl Strategy for Prefetched {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        match self.take_usual_answer() {
            true => race.usual,
            false if let Some(Answer::Winner(winner)) = self.then.take() => winner,
            false => self.strategy.pick(race),
        }
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        match self.take_usual_answer() {
            true => slot.usual,
            false if let Some(Answer::Time(time)) = self.then.take() => time,
            false => self.strategy.place(slot),
        }
    }

    fn departed(&self) -> bool {
        self.strategy.departed()
    }
}
