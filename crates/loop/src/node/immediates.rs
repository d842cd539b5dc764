//! The queue of `setImmediate`.

use std::collections::VecDeque;

use derive_where::derive_where;

use crate::Job;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ImmediateId(pub u64);

#[derive(Clone)]
struct Immediate<T> {
    job: Job,
    task: T,
    referenced: bool,
}

#[derive(Clone)]
#[derive_where(Default)]
pub(super) struct Immediates<T> {
    /// A cleared immediate leaves a gap, so that ids stay positions.
    queue: VecDeque<Option<Immediate<T>>>,
    first_id: u64,
    /// How many at the front belong to the check phase that is running.
    in_this_phase: usize,
    /// What Node itself has put off, such as the end of a TLS write. It runs first in the check phase.
    own: Option<(Job, T)>,
    /// The check phase has run `own`, and has yet to look at the queue.
    is_after_own: bool,
    pub referenced: usize,
}

impl<T> Immediates<T> {
    pub fn keep_loop_alive(&self) -> bool {
        self.referenced > 0
    }

    pub fn first_job(&self) -> Option<Job> {
        let own = self.own.as_ref().map(|(job, _)| *job);
        own.or_else(|| self.queue.iter().flatten().next().map(|immediate| immediate.job))
    }

    /// There must be none waiting.
    pub fn set_own(&mut self, job: Job, task: T) {
        self.referenced += 1;
        self.own = Some((job, task));
    }

    /// Gives it at most once in a check phase.
    pub fn take_own(&mut self) -> Option<(Job, T)> {
        let own = self.own.take_if(|_| !self.is_after_own)?;
        (self.referenced, self.is_after_own) = (self.referenced - 1, true);
        Some(own)
    }

    pub fn push(&mut self, job: Job, task: T) -> ImmediateId {
        self.referenced += 1;
        self.queue.push_back(Some(Immediate { job, task, referenced: true }));
        ImmediateId(self.first_id + self.queue.len() as u64 - 1)
    }

    pub fn set_referenced(&mut self, id: ImmediateId, referenced: bool) {
        if let Some(Some(immediate)) = self.slot(id) {
            let was = std::mem::replace(&mut immediate.referenced, referenced);
            self.referenced = self.referenced + usize::from(referenced) - usize::from(was);
        }
    }

    pub fn take(&mut self, id: ImmediateId) -> Option<(Job, T)> {
        let Immediate { job, task, referenced } = self.slot(id)?.take()?;
        self.referenced -= usize::from(referenced);
        Some((job, task))
    }

    /// Immediates that are set from here on wait for the next turn.
    pub fn begin_phase(&mut self) {
        (self.in_this_phase, self.is_after_own) = (self.queue.len(), false);
    }

    pub fn has_more_in_phase(&self) -> bool {
        self.queue.iter().take(if self.is_after_own { usize::MAX } else { self.in_this_phase }).any(Option::is_some)
    }

    pub fn next_in_phase(&mut self) -> Option<(Job, T)> {
        while self.in_this_phase > 0 {
            let next = self.take(ImmediateId(self.first_id));
            self.queue.pop_front();
            self.first_id += 1;
            self.in_this_phase -= 1;
            if next.is_some() {
                return next;
            }
        }
        None
    }

    fn slot(&mut self, id: ImmediateId) -> Option<&mut Option<Immediate<T>>> {
        self.queue.get_mut(id.0.checked_sub(self.first_id)? as usize)
    }
}
