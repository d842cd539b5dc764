//! Makes a schedule as small as it can be while it still gives its outcome.

use everytick_loop::{Id, Schedule};

use crate::outcome::Witness;
use crate::threads::SearchThreads;
use crate::{Difficulty, Options, Outcome, Replayer, Runner};

/// Shrinking takes many runs, so only this many outcomes are shrunk.
const MOST_SHRUNK: usize = 24;
/// Shrinking one schedule stops after this many runs.
const MOST_RUNS: u32 = 300;

struct Shrinker<'s, 'r, 'a> {
    replayer: &'s mut Replayer<'r, 'a>,
    outcome: &'s Outcome,
    best: Schedule,
    runs: u32,
}

/// Shrinks the schedules of the outcomes that rank first, except those whose runs take seconds.
pub(crate) fn shrink_first<'a>(
    ranked: &mut [Witness],
    options: &Options,
    runner: &mut Runner<'a>,
    new_runner: &(dyn Fn() -> Runner<'a> + Sync),
) {
    let chosen: Vec<_> = ranked.iter_mut().take(MOST_SHRUNK).filter(|each| !each.outcome.is_costly()).collect();
    let work = |runner: &mut Runner<'_>, witness: &&Witness| {
        shrink(&mut Replayer { runner, bounds: witness.bounds }, witness.schedule.clone(), &witness.outcome)
    };
    let threads = options.jobs.min(chosen.iter().filter(|each| !each.schedule.is_empty()).count());
    let schedules = std::thread::scope(|scope| {
        SearchThreads::new(scope, threads, new_runner, &work).run(runner, chosen.iter().map(|each| &**each).collect())
    });
    for (witness, schedule) in chosen.into_iter().zip(schedules) {
        witness.schedule = schedule;
    }
}

pub(crate) fn shrink(replayer: &mut Replayer<'_, '_>, schedule: Schedule, outcome: &Outcome) -> Schedule {
    let mut shrinker = Shrinker { replayer, outcome, best: schedule, runs: 0 };
    shrinker.drop_entries();
    shrinker.shorten_delays();
    shrinker.shorten_holds();
    shrinker.best
}

impl Shrinker<'_, '_, '_> {
    /// Keeps `candidate`, less whatever in it had no effect, if it gives the outcome.
    fn attempt(&mut self, candidate: &Schedule) -> bool {
        self.runs += 1;
        if self.runs > MOST_RUNS {
            return false;
        }
        let run = self.replayer.run(candidate);
        let is_same = run.outcome == *self.outcome;
        if is_same {
            self.best = run.record.schedule;
        }
        is_same
    }

    /// Drops entries in ever smaller groups. Delays go first, since an order that needs none is the likelier one.
    fn drop_entries(&mut self) {
        if !self.best.delays.is_empty() && !self.best.picks.is_empty() {
            self.attempt(&Schedule { delays: Default::default(), ..self.best.clone() });
        }
        let mut group = self.best.len().div_ceil(2);
        while group > 0 && self.runs < MOST_RUNS {
            let before = self.best.len();
            let ids: Vec<Id> = self.best.delays.keys().chain(self.best.picks.keys()).copied().collect();
            for dropped in ids.chunks(group) {
                let mut candidate = self.best.clone();
                candidate.delays.retain(|id, _| !dropped.contains(id));
                candidate.picks.retain(|id, _| !dropped.contains(id));
                if candidate.len() < self.best.len() {
                    self.attempt(&candidate);
                }
            }
            group = if self.best.len() < before { group.min(self.best.len().div_ceil(2)) } else { group / 2 };
        }
    }

    fn shorten_delays(&mut self) {
        for (id, delay) in self.best.delays.clone() {
            self.bisect(delay as usize, |best, shorter| {
                best.delays.insert(id, shorter as i64);
            });
        }
    }

    /// Releases a held contender as early as possible, so that the last job to overtake it is the one that matters.
    fn shorten_holds(&mut self) {
        if self.best.picks.is_empty() || self.runs >= MOST_RUNS {
            return;
        }
        let held_run = self.replayer.log(&self.best);
        let Some(log) = &held_run.record.log else { return };
        let releases = log.decisions.iter().filter_map(|decision| {
            let race = log.race(decision);
            let waits = |&each: &usize| race.contenders[each].held && each != decision.winner && race.can_win(each);
            Some((race.id, race.contenders[(0..race.contenders.len()).find(waits)?].tag()))
        });
        let (releases, held) = (releases.collect::<Vec<_>>(), self.best.clone());
        self.bisect(releases.len(), |best, release| {
            *best = held.clone();
            best.picks.extend([releases[release]]);
        });
        if Difficulty::of(&self.replayer.run(&self.best).record) > Difficulty::of(&held_run.record) {
            self.best = held;
        }
    }

    /// Looks for the least number under `works` with which `change` still gives the outcome.
    fn bisect(&mut self, mut works: usize, change: impl Fn(&mut Schedule, usize)) {
        let mut least = 0;
        while least < works {
            let (middle, mut candidate) = (least + (works - least) / 2, self.best.clone());
            change(&mut candidate, middle);
            if self.attempt(&candidate) { works = middle } else { least = middle + 1 }
        }
    }
}
