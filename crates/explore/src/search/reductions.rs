//! Branches that are set aside, since they can only repeat an order of callbacks that another run has.
//!
//! Two runs with one [`Mark`] differ only in their times. So they have the same futures, unless the times rule out a
//! future of one of them. When that shows, the mark counts as timed, and what was set aside under it is run after all.

use everytick_loop::{Id, Log, Mark, MarkKind};
use rustc_hash::FxHashMap;

use super::expand::{Candidate, Expansion};

/// Beyond this many, no new state is remembered.
const MOST_STATES: usize = 1 << 20;
/// Beyond this, nothing more is set aside.
const MOST_BYTES: usize = 128 << 20;

/// None of these changes which outcomes a complete search has. The switches let tests show that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reductions {
    /// A timer that [is inert](everytick_loop::Contender::is_inert) is not brought ahead.
    pub inert_timers: bool,
    /// The races within a [confluence](MarkKind::Confluence) are not reversed.
    pub confluences: bool,
    /// A run that reaches a poll in the same state as an earlier one does not branch from there on.
    pub known_states: bool,
    /// A work request is not brought forward into a poll if that is the same as being first in the next one.
    pub quiet_turns: bool,
}

impl Reductions {
    pub const ALL: Reductions =
        Reductions { inert_timers: true, confluences: true, known_states: true, quiet_turns: true };
    pub const NONE: Reductions =
        Reductions { inert_timers: false, confluences: false, known_states: false, quiet_turns: false };
}

#[derive(Default)]
struct Entry {
    /// The deviations of the run that branches from this state.
    explored_at: Option<u32>,
    is_timed: bool,
    set_aside: Vec<Candidate>,
}

#[derive(Default)]
pub(super) struct SetAside {
    entries: FxHashMap<Id, Entry>,
    bytes: usize,
}

impl SetAside {
    /// Whether branches can wait under this key.
    pub fn takes(&self, key: Id) -> bool {
        self.bytes < MOST_BYTES && self.entries.get(&key).is_none_or(|entry| !entry.is_timed)
    }

    /// Whether another run, with no more deviations, branches from this state.
    pub fn knows(&self, key: Id, deviations: u32) -> bool {
        self.takes(key) && self.entries.get(&key).and_then(|entry| entry.explored_at).is_some_and(|at| at <= deviations)
    }

    /// Leaves in `expansion` the branches that are to be run, which may include some of earlier runs.
    pub fn sift(&mut self, expansion: &mut Expansion) {
        let Expansion { candidates, states, timed, deviations, .. } = expansion;
        let known = states.iter().position(|state| self.knows(state.key, *deviations));
        for state in &states[..known.unwrap_or(states.len())] {
            if self.entries.len() < MOST_STATES {
                self.entries.entry(state.key).or_default().explored_at.get_or_insert(*deviations);
            }
        }
        let known = known.map(|index| states[index]);
        for candidate in std::mem::take(candidates) {
            let repeated = known.filter(|state| state.decisions <= candidate.branch.race).map(|state| state.key);
            match candidate.waits_for.filter(|&key| self.takes(key)).or(repeated) {
                Some(key) => {
                    self.bytes += candidate.bytes;
                    self.entries.entry(key).or_default().set_aside.push(candidate);
                }
                None => candidates.push(candidate),
            }
        }
        for key in timed {
            if let Some(entry) = self.entries.get_mut(key) {
                entry.is_timed = true;
                self.bytes -= entry.set_aside.iter().map(|each| each.bytes).sum::<usize>();
                candidates.append(&mut entry.set_aside);
            }
        }
    }

    /// For when the futures of known states are divided among shards, and so this one may not see them prove timed.
    pub fn forget_states(&mut self) {
        self.entries.values_mut().for_each(|entry| entry.explored_at = None);
    }
}

/// The marks of one run after which its times have ruled something out.
pub(super) struct TimedMarks<'a> {
    marks: &'a [Mark],
    /// Ranges of indexes, in order and apart.
    ranges: Vec<(usize, usize)>,
}

impl<'a> TimedMarks<'a> {
    pub fn of(log: &'a Log) -> TimedMarks<'a> {
        TimedMarks { marks: &log.marks, ranges: Vec::new() }
    }

    /// A winner of this decision is impossible, by the times from the point that `from` gives. Decisions come in order.
    pub fn add(&mut self, decision: usize, from: impl FnOnce() -> usize) {
        let end = self.marks.partition_point(|mark| mark.decisions <= decision);
        let (mut start, is_open) =
            (0, self.ranges.first().is_none_or(|&(start, _)| start > 0) || self.ranges.len() > 1);
        if end > 0 && is_open {
            let point = from();
            start = self.marks.partition_point(|mark| mark.points <= point).min(end);
        }
        while let Some((earlier, _)) = self.ranges.pop_if(|(_, until)| *until >= start) {
            start = start.min(earlier);
        }
        self.ranges.push((start, end));
    }

    pub fn keys(self) -> Vec<Id> {
        self.ranges.iter().flat_map(|&(start, end)| &self.marks[start..end]).map(|mark| mark.key).collect()
    }
}

/// The decisions of each confluence that begins at `first` or later and that has held, with its key.
pub(super) fn confluences(log: &Log, first: usize) -> impl Iterator<Item = (std::ops::Range<usize>, Id)> {
    log.marks.iter().filter(move |mark| mark.decisions >= first).filter_map(|mark| match mark.kind {
        MarkKind::Confluence { end } => Some((mark.decisions..end?, mark.key)),
        MarkKind::Poll { .. } => None,
    })
}
