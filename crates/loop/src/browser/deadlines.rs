//! The timers that wait, and the order in which they fall due.
//!
//! To save power, Chromium gives most delays a leeway, and keeps only short timeouts precise. It sorts them all by the
//! latest time that each may run. So a precise timer goes first if it is due within the leeway of another.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::{BrowserProfile, TimerId};
use crate::{Contender, Millis, RaceKind, Timeline};

const LEEWAY: Millis = 8;
/// A timeout or an interval of this delay or more has the leeway.
pub(super) const SHORTEST_FLEXIBLE: Millis = 32;

/// A deadline, and a serial number that breaks ties.
pub(super) type Key = (Millis, u64);

#[derive(Clone, Copy)]
pub(super) struct Deadline {
    pub timer: TimerId,
    pub due: Contender,
    /// Timers of one delay fall due in the order in which they were set. None for later runs of a Chromium interval.
    pub delay: Option<Millis>,
}

#[derive(Clone, Default)]
pub(super) struct Deadlines {
    precise: BTreeMap<Key, Box<Deadline>>,
    flexible: BTreeMap<Key, Box<Deadline>>,
    /// The precise timer that all flexible timers wait behind.
    blocker: Option<Key>,
}

fn key_of(due: Contender) -> Key {
    (due.earliest.ms, due.rank.unwrap_or_default())
}

fn first_of_each_delay(deadlines: &BTreeMap<Key, Box<Deadline>>) -> impl Iterator<Item = Contender> {
    let mut delays = FxHashSet::default();
    deadlines.values().filter(move |each| each.delay.is_none_or(|own| delays.insert(own))).map(|each| each.due)
}

impl Deadlines {
    pub fn is_empty(&self) -> bool {
        self.precise.is_empty() && self.flexible.is_empty()
    }

    pub fn insert(&mut self, deadline: Deadline, is_flexible: bool) -> Key {
        let key = key_of(deadline.due);
        if is_flexible { &mut self.flexible } else { &mut self.precise }.insert(key, Box::new(deadline));
        key
    }

    pub fn remove(&mut self, key: Key) -> Option<Deadline> {
        self.blocker.take_if(|blocker| *blocker == key);
        self.precise.remove(&key).or_else(|| self.flexible.remove(&key)).map(|deadline| *deadline)
    }

    /// The timers that could be the next to fall due, soonest first.
    pub fn contenders(&self) -> impl Iterator<Item = Contender> {
        let mut precise = first_of_each_delay(&self.precise).peekable();
        let mut flexible = first_of_each_delay(&self.flexible).take_while(|_| self.blocker.is_none()).peekable();
        std::iter::from_fn(move || {
            let rival = precise.peek().copied().map(key_of);
            flexible.next_if(|&own| rival.is_none_or(|rival| key_of(own) < rival)).or_else(|| precise.next())
        })
    }

    pub fn take_due(&mut self, time: &mut Timeline) -> Option<Deadline> {
        while !self.is_empty() {
            let due = time.first_due(self.contenders(), time.now())?;
            if self.flexible.contains_key(&key_of(due)) {
                self.blocker = self.precise_within_leeway(time, due);
                if self.blocker.is_some() {
                    continue;
                }
            }
            return self.remove(key_of(due));
        }
        None
    }

    fn precise_within_leeway(&self, time: &mut Timeline, flexible: Contender) -> Option<Key> {
        let mut contenders: Vec<Contender> =
            first_of_each_delay(&self.precise).take(if time.is_steered() { usize::MAX } else { 1 }).collect();
        if contenders.is_empty() {
            return None;
        }
        contenders.push(Contender::exactly(flexible.job, flexible.earliest + LEEWAY, key_of(flexible).1));
        let winner = time.race(RaceKind::Timer, &mut contenders);
        (winner + 1 < contenders.len() && time.browser_profile() == BrowserProfile::Chromium)
            .then(|| key_of(contenders[winner]))
    }
}
