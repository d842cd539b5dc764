//! Going on from the middle of an earlier run.
//!
//! Up to its first deviation, every run is the default run. So a copy of that run's timeline serves any strategy that
//! answers as usual whatever was asked before the copy was made.

use super::Timeline;
use crate::{Log, Millis, Race, Slot, Strategy};

enum Answer {
    Winner(usize),
    Time(Millis),
}

/// A strategy that has been asked ahead of the run.
struct Briefed {
    /// How many more questions it has answered as usual.
    usual: usize,
    /// What it said to the one after those.
    then: Option<Answer>,
    strategy: Box<dyn Strategy>,
}

impl Timeline {
    /// Whether other runs could go on from here.
    pub fn can_be_forked(&self) -> bool {
        let is_logged = self.chooser.log.as_ref().is_some_and(|log| !log.truncated);
        is_logged && self.chooser.taken.is_empty() && self.agents.len() == 1 && self.can_join_a_fork()
    }

    /// Of a run that has not begun.
    pub fn can_join_a_fork(&self) -> bool {
        self.is_steered() && self.order.is_none() && self.trace.is_none()
    }

    pub fn fork(&self) -> Timeline {
        self.copy(true)
    }

    /// Makes this run, which has not begun, go on from the last of `forks` that lies on its way. Gives that one's index.
    /// They must be of one default run, in its order.
    pub fn join_fork<'a>(
        &mut self,
        forks: impl DoubleEndedIterator<Item = &'a Timeline> + ExactSizeIterator + Clone,
    ) -> Option<usize> {
        let log = forks.clone().next_back().filter(|last| last.bounds == self.bounds)?.chooser.log.as_ref()?;
        let mut briefed = self.chooser.strategy.take().map(|strategy| Briefed::ask(strategy, log));
        let usual = briefed.as_ref().map_or(usize::MAX, |briefed| briefed.usual);
        let found = forks.enumerate().rfind(|(_, fork)| fork.questions() <= usual);
        if let Some((_, fork)) = found {
            *self = fork.copy(self.chooser.log.is_some());
            briefed.iter_mut().for_each(|briefed| briefed.usual -= fork.questions());
        }
        self.chooser.strategy = briefed.map(|briefed| Box::new(briefed) as _);
        found.map(|(index, _)| index)
    }

    fn questions(&self) -> usize {
        self.chooser.log.as_ref().map_or(0, |log| log.decisions.len() + log.usual_slots.len())
    }

    fn copy(&self, with_log: bool) -> Timeline {
        Timeline {
            chooser: self.chooser.copy(with_log),
            agents: self.agents.clone(),
            living: self.living.clone(),
            arrivals: self.arrivals.clone(),
            field: Default::default(),
            order: None,
            trace: None,
            pace: None,
            ..*self
        }
    }
}

impl Briefed {
    /// Puts the questions of `log` to `strategy`, until it gives an unusual answer.
    fn ask(mut strategy: Box<dyn Strategy>, log: &Log) -> Briefed {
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
        Briefed { usual, then, strategy }
    }

    fn has_said_usual(&mut self) -> bool {
        self.usual.checked_sub(1).map(|left| self.usual = left).is_some()
    }
}

impl Strategy for Briefed {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        match self.has_said_usual() {
            true => race.usual,
            false if let Some(Answer::Winner(winner)) = self.then.take() => winner,
            false => self.strategy.pick(race),
        }
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        match self.has_said_usual() {
            true => slot.usual,
            false if let Some(Answer::Time(time)) = self.then.take() => time,
            false => self.strategy.place(slot),
        }
    }

    fn departed(&self) -> bool {
        self.strategy.departed()
    }
}
