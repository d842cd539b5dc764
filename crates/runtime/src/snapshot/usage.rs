//! What snapshots have done for a program's runs, and the memory that they hold.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use everytick_world::lock;

use super::Uncopyable;
use crate::Limits;

/// Less time than this, lost in all runs together, is not worth a user's attention.
const NOTICEABLE: Duration = Duration::from_millis(250);
/// Enough for small heaps on many threads, however low the limit on one heap is.
const LEAST_BUDGET: usize = 512 << 20;

static RESERVED: AtomicUsize = AtomicUsize::new(0);

/// Counts over all threads. These depend on real time and on the number of threads, so no report holds them.
#[derive(Default)]
pub struct Statistics {
    pub(super) restores: AtomicU64,
    /// The real time that runs have spent on what a snapshot would have spared them, by the reason for its absence.
    lost: Mutex<Vec<(Uncopyable, Duration)>>,
}

impl Statistics {
    /// How many runs have gone on from a snapshot.
    pub fn restores(&self) -> u64 {
        self.restores.load(Ordering::Relaxed)
    }

    /// The reason that has cost the most time, and that time.
    pub fn worst_obstacle(&self) -> Option<(Uncopyable, Duration)> {
        lock(&self.lost).iter().copied().max_by_key(|&(_, time)| time)
    }

    /// A line for the user, if the lack of snapshots has made the runs noticeably slower.
    pub fn slowdown(&self) -> Option<String> {
        let (reason, _) = self.worst_obstacle().filter(|&(_, time)| time >= NOTICEABLE)?;
        Some(format!("runs were slower, because they cannot skip a common start while {reason}."))
    }

    pub(super) fn add_lost_time(&self, reason: Uncopyable, time: Duration) {
        let mut lost = lock(&self.lost);
        match lost.iter_mut().find(|(known, _)| *known == reason) {
            Some((_, sum)) => *sum += time,
            None => lost.push((reason, time)),
        }
    }
}

/// The bytes of heap in the snapshots of all threads.
pub fn reserved_bytes() -> usize {
    RESERVED.load(Ordering::Relaxed)
}

/// One snapshot's part of [`reserved_bytes`].
pub(super) struct Reservation(pub usize);

impl Reservation {
    /// All threads together get half as much as one heap may have.
    pub fn new(bytes: usize, limits: &Limits) -> Result<Reservation, Uncopyable> {
        let (before, reservation) = (RESERVED.fetch_add(bytes, Ordering::Relaxed), Reservation(bytes));
        if before + bytes <= LEAST_BUDGET.max(limits.memory / 2) {
            Ok(reservation)
        } else {
            Err(Uncopyable::OutOfMemory)
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        RESERVED.fetch_sub(self.0, Ordering::Relaxed);
    }
}
