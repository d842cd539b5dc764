//! The jobs that a stretch of a run, such as one test, asks for and does not wait for.

use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Timeline;
use crate::{Contender, Job, noun};

/// The line and column at which a job was asked for, and its noun. Unlike a [`Site`](crate::Site), it is the same in
/// every run.
type Position = (u32, u32, &'static str);
pub type Positions = BTreeSet<Position>;

#[derive(Clone, Default)]
pub(super) struct Leftovers {
    is_in_stretch: bool,
    /// By serial: the stretch's jobs that have not started, each with whether it has arrived.
    unstarted: FxHashMap<u64, (Job, bool)>,
    /// If set, only jobs from these positions count, and a search reverses only their races.
    only: Option<Arc<Positions>>,
    /// A search reverses no more races.
    pub is_settled: bool,
    found: Positions,
    /// The position of the running task, if it is left over and has had no effect so far.
    running: Option<Position>,
}

fn position(job: &Job) -> Option<Position> {
    job.site.map(|site| (site.line, site.column, job.noun))
}

fn is_timer(job: &Job) -> bool {
    matches!(job.noun, noun::TIMEOUT | noun::INTERVAL)
}

impl Leftovers {
    pub fn on_new_job(&mut self, job: Job) {
        let counts = |position| self.only.as_ref().is_none_or(|only| only.contains(&position));
        if self.is_in_stretch && job.id != Job::LOOP.id && position(&job).is_some_and(counts) {
            self.unstarted.insert(job.serial, (job, false));
        }
    }

    pub fn on_arrival(&mut self, job: Job) {
        if let Some((_, has_arrived)) = self.unstarted.get_mut(&job.serial) {
            *has_arrived = true;
        }
    }

    pub fn on_start(&mut self, job: Job) {
        self.running = (self.forget(job) && !self.is_in_stretch).then(|| position(&job)).flatten();
    }

    pub fn on_effect(&mut self) {
        self.found.extend(self.running.take());
    }

    pub fn forget(&mut self, job: Job) -> bool {
        !self.unstarted.is_empty() && self.unstarted.remove(&job.serial).is_some()
    }

    /// Whether a search may give the race that `winner` has won to `other`.
    pub fn allows_reversal(&self, winner: &Contender, other: &Contender) -> bool {
        let is_left_over = |each: &Contender| self.unstarted.contains_key(&each.job.serial);
        !self.is_settled && (self.only.is_none() || is_left_over(winner) || is_left_over(other))
    }

    pub fn take_found(&mut self) -> Positions {
        std::mem::take(&mut self.found)
    }
}

impl Timeline {
    /// With `only`, a search reverses from here on just the races of the stretch's jobs from those positions.
    pub fn begin_stretch(&mut self, only: Option<Arc<Positions>>) {
        if let Some(log) = &mut self.chooser.log {
            log.is_restricted |= only.is_some();
        }
        self.restart_variants();
        self.chooser.leftovers = Leftovers { is_in_stretch: true, only, ..Leftovers::default() };
    }

    /// A timer counts as left over at once. Another job counts if it runs and [has an effect](Self::note_effect).
    pub fn end_stretch(&mut self) {
        let Leftovers { is_in_stretch, unstarted, found, .. } = &mut self.chooser.leftovers;
        if std::mem::take(is_in_stretch) {
            found.extend(unstarted.values().filter(|(job, _)| is_timer(job)).filter_map(|(job, _)| position(job)));
        }
    }

    /// The running task has done what a later one could notice: it has run the program's code, changed a file, or
    /// asked for a job.
    pub fn note_effect(&mut self) {
        self.chooser.leftovers.on_effect();
    }

    /// Whether a timer of the stretch is still to come, or else any other job of it.
    pub fn expects_leftovers(&self, of_timers: bool) -> bool {
        let is_to_come = |(job, has_arrived): &(Job, bool)| !has_arrived && is_timer(job) == of_timers;
        self.chooser.leftovers.unstarted.values().any(is_to_come)
    }

    /// The rest of the run cannot change its outcome, so a search need not vary it.
    pub fn settle(&mut self) {
        self.chooser.leftovers.is_settled = true;
    }
}
