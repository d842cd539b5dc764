//! Threads that each keep a runner, and share out batches of work.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

use crate::Runner;

struct Batch<Job> {
    jobs: Vec<Job>,
    next: AtomicUsize,
}

type Work<'scope, Job, Done> = &'scope (dyn Fn(&mut Runner<'_>, &Job) -> Done + Sync);
type Share<Done> = Vec<(usize, Done)>;
type Helper<Job, Done> = (Sender<Arc<Batch<Job>>>, Receiver<Share<Done>>);

pub(crate) struct Crew<'scope, Job, Done> {
    work: Work<'scope, Job, Done>,
    helpers: Vec<Helper<Job, Done>>,
}

impl<'scope, Job: Send + Sync + 'scope, Done: Send + 'scope> Crew<'scope, Job, Done> {
    /// The calling thread is one of the `size`.
    pub fn new<'a>(
        scope: &'scope Scope<'scope, '_>,
        size: usize,
        new_runner: &'scope (dyn Fn() -> Runner<'a> + Sync),
        work: Work<'scope, Job, Done>,
    ) -> Self {
        let hire = |_| {
            let ((batches, inbox), (outbox, shares)) = (channel::<Arc<Batch<Job>>>(), channel());
            let helper = move || {
                let mut runner = new_runner();
                inbox.iter().try_for_each(|batch| outbox.send(batch.work_off(&mut runner, work)).ok());
            };
            // With fewer threads than were asked for, the search is only slower.
            std::thread::Builder::new().spawn_scoped(scope, helper).ok().map(|_| (batches, shares))
        };
        Crew { work, helpers: (1..size).map_while(hire).collect() }
    }

    /// The results are in the order of `jobs`, whoever did them.
    pub fn run(&self, runner: &mut Runner<'_>, jobs: Vec<Job>) -> Vec<Done> {
        let helpers = &self.helpers[..self.helpers.len().min(jobs.len().saturating_sub(1))];
        let batch = Arc::new(Batch { jobs, next: AtomicUsize::new(0) });
        let busy: Vec<_> = helpers.iter().filter(|(batches, _)| batches.send(batch.clone()).is_ok()).collect();
        let mut done = batch.work_off(runner, self.work);
        // A helper that does not answer has panicked, which the scope passes on.
        done.extend(busy.iter().flat_map(|(_, shares)| shares.recv().unwrap_or_default()));
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

impl<Job> Batch<Job> {
    fn work_off<Done>(&self, runner: &mut Runner<'_>, work: Work<'_, Job, Done>) -> Share<Done> {
        let claim = || Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.jobs.len());
        std::iter::from_fn(claim).map(|index| (index, work(runner, &self.jobs[index]))).collect()
    }
}
