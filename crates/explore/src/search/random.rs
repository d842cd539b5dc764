//! Seeded random runs, which reach orders that need more deviations than the search has time for.
//!
//! Half of them draw a latency for each arrival, log-uniformly. The other half give each causal chain a priority, and
//! change the priorities at a few random races, as in PCT (Burckhardt and others, ASPLOS 2010).

use everytick_loop::{Contender, Id, Millis, Race, RaceKind, Slot, SlotKind, Strategy};

const MOST_CHANGES: u64 = 3;

pub(super) struct Random {
    seed: Id,
    by_priority: bool,
    /// One in this many choices of a queue or of segmentation is random. Pauses are four times rarer.
    rarity: u64,
    /// Rarely true, since such a run cannot start from a snapshot, and the search has tried those pauses one by one.
    pauses_at_start: bool,
    races: u64,
    /// The races at which priorities change.
    changes: Vec<u64>,
    /// When the winner of the last race is to come.
    planned: Option<Millis>,
}

impl Random {
    /// `length` is about how many races a run has.
    pub fn new(seed: Id, length: usize) -> Random {
        let changes =
            (0..seed.with(1).0 % (MOST_CHANGES + 1)).map(|change| seed.with(2).with(change).0 % (length as u64 + 1));
        let (by_priority, rarity) = (seed.with(3).0.is_multiple_of(2), 4 << (seed.with(4).0 % 5));
        let pauses_at_start = seed.with(5).0.is_multiple_of(8);
        Random { seed, by_priority, rarity, pauses_at_start, races: 0, changes: changes.collect(), planned: None }
    }

    fn draw(&self, id: Id, purpose: u64) -> u64 {
        self.seed.with(id.0).with(purpose).0
    }

    /// Each of 0, 1, 2 to 3, 4 to 7 and so on is equally likely.
    fn log_uniform(&self, id: Id, most: Millis) -> Millis {
        let bits = self.draw(id, 1) % u64::from(most.max(0).unsigned_abs().checked_ilog2().map_or(1, |log| log + 2));
        let Some(low) = bits.checked_sub(1).map(|bits| 1_u64 << bits) else { return 0 };
        ((low + self.draw(id, 2) % low) as Millis).min(most)
    }

    fn time_of(&self, contender: &Contender) -> Millis {
        match contender.latest {
            Some(latest) if !contender.job.is_loop() => {
                contender.earliest.ms + self.log_uniform(contender.job.id, latest.ms - contender.earliest.ms)
            }
            _ => contender.usual,
        }
    }
}

impl Strategy for Random {
    fn pick(&mut self, race: &Race<'_>) -> usize {
        self.races += 1;
        let possible = (0..race.contenders.len()).filter(|&each| race.can_win(each));
        let era = self.changes.iter().filter(|&&change| change < self.races).count() as u64;
        let winner = match race.kind {
            RaceKind::Timer => None,
            RaceKind::Arrival if self.by_priority => {
                possible.max_by_key(|&each| self.draw(race.contenders[each].job.chain, era))
            }
            RaceKind::Arrival => {
                let time =
                    |&each: &usize| (self.time_of(&race.contenders[each]), self.draw(race.contenders[each].job.id, 3));
                let winner = possible.min_by_key(time);
                self.planned = winner.map(|winner| self.time_of(&race.contenders[winner]));
                winner
            }
            RaceKind::Queue | RaceKind::Segmentation if !self.draw(race.id, 4).is_multiple_of(self.rarity) => None,
            _ => possible.max_by_key(|&each| self.draw(race.id, each as u64)),
        };
        winner.unwrap_or(race.usual)
    }

    fn place(&mut self, slot: &Slot) -> Millis {
        if slot.kind == SlotKind::Setting {
            return slot.usual;
        }
        let planned = self.planned.take();
        let drawn = || slot.earliest + self.log_uniform(slot.id, slot.latest - slot.earliest);
        match slot.kind {
            SlotKind::Pause if self.races == 0 && !self.pauses_at_start => slot.usual,
            SlotKind::Pause if self.draw(slot.id, 5).is_multiple_of(self.rarity * 4) => drawn(),
            SlotKind::Pause => slot.usual,
            _ if self.by_priority => slot.usual,
            _ => planned.unwrap_or_else(drawn),
        }
    }
}
