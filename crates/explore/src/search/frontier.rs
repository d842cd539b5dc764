//! The branches that wait to be run, best first. It keeps no more than the budget can run.

use std::collections::BTreeMap;

use everytick_loop::{Id, Millis};
use rustc_hash::FxHashMap;

use super::branch::Branch;
use super::expand::{Candidate, Expansion};
use crate::shard::Shard;

const MOST_BYTES: usize = 256 << 20;

/// Fewest deviations first; then pairs of places that have been swapped least; then small pauses.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    deviations: u32,
    earlier_swaps: u32,
    pause: Millis,
    number: u64,
}

#[derive(Default)]
pub(super) struct Frontier {
    /// Each with its share of memory.
    branches: BTreeMap<Rank, (Branch, usize)>,
    swaps: FxHashMap<(u32, Id), u32>,
    added: u64,
    bytes: usize,
    is_full: bool,
    /// Branches with up to this many deviations get in even when it is full.
    pub assured: Option<u32>,
    /// The fewest deviations of any branch that was given up.
    pub dropped: Option<u32>,
}

impl Frontier {
    pub fn len(&self) -> usize {
        self.branches.len()
    }

    /// The fewest deviations of any branch that has not been run.
    pub fn depth(&self) -> Option<u32> {
        self.branches.first_key_value().map(|(rank, _)| rank.deviations).into_iter().chain(self.dropped).min()
    }

    /// How many branches have up to this many deviations.
    pub fn count_up_to(&self, deviations: u32) -> u64 {
        self.branches.keys().take_while(|rank| rank.deviations <= deviations).count() as u64
    }

    /// Gives up the branches that need a pause of `limit` or more.
    pub fn keep_below(&mut self, limit: Millis) {
        for (rank, (_, bytes)) in self.branches.extract_if(.., |rank, _| rank.pause >= limit) {
            self.bytes -= bytes;
            self.dropped = self.dropped.into_iter().chain([rank.deviations]).min();
        }
    }

    /// Whether a branch could get in, after `repeats` more with the same pair.
    pub fn has_room_for(&self, deviations: u32, pair: Id, repeats: u32) -> bool {
        self.worst().filter(|_| self.assured.is_none_or(|assured| deviations > assured)).is_none_or(|worst| {
            let swaps = || self.swaps.get(&(deviations, pair)).copied().unwrap_or(0) + repeats;
            deviations < worst.deviations || deviations == worst.deviations && swaps() < worst.earlier_swaps
        })
    }

    pub fn add(&mut self, expansion: Expansion) {
        self.dropped = self.dropped.into_iter().chain(expansion.dropped).min();
        for Candidate { deviations, pair, branch, bytes, .. } in expansion.candidates {
            let swaps = self.swaps.entry((deviations, pair)).or_default();
            let rank = Rank { deviations, earlier_swaps: *swaps, pause: branch.largest_shift(), number: self.added };
            (*swaps, self.added, self.bytes) = (*swaps + 1, self.added + 1, self.bytes + bytes);
            self.branches.insert(rank, (branch, bytes));
        }
    }

    /// Gives up the worst branches, until no more than `capacity` are left.
    pub fn trim(&mut self, capacity: u64) {
        self.is_full = self.len() as u64 >= capacity || self.bytes >= MOST_BYTES;
        while (self.len() as u64 > capacity || self.bytes > MOST_BYTES)
            && let Some((rank, (_, bytes))) = self.branches.pop_last()
        {
            self.bytes -= bytes;
            self.dropped = self.dropped.into_iter().chain([rank.deviations]).min();
        }
    }

    /// Takes up to `count` of the best, all with the same number of deviations.
    pub fn take(&mut self, count: usize) -> Vec<(u32, Branch)> {
        let mut taken: Vec<(u32, Branch)> = Vec::new();
        while taken.len() < count
            && let Some(best) = self.branches.first_entry()
            && taken.first().is_none_or(|first| first.0 == best.key().deviations)
        {
            let (rank, (branch, bytes)) = best.remove_entry();
            self.bytes -= bytes;
            taken.push((rank.deviations, branch));
        }
        taken
    }

    /// Drops the branches of the other shards. Gives a hash of all branches, which every shard must agree on.
    pub fn keep_share(&mut self, shard: Shard) -> u32 {
        let hash = self.branches.values().fold(Id(0), |hash, (branch, _)| hash.with(branch.identity().0));
        let mut numbers = 0..;
        self.branches.retain(|_, _| numbers.next().is_some_and(|number| shard.has(number)));
        self.bytes = self.branches.values().map(|(_, bytes)| bytes).sum();
        hash.0 as u32
    }

    fn worst(&self) -> Option<&Rank> {
        self.branches.last_key_value().filter(|_| self.is_full).map(|(rank, _)| rank)
    }
}
