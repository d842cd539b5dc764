//! The threads of a search. Each keeps its own runner, and takes the next item of a batch when it is free.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread::Scope;

use crate::Runner;

struct Batch<Item> {
    items: Vec<Item>,
    next: AtomicUsize,
}

type Work<'scope, Item, Output> = &'scope (dyn Fn(&mut Runner<'_>, &Item) -> Output + Sync);
type Results<Output> = Vec<(usize, Output)>;
type Channels<Item, Output> = (Sender<Arc<Batch<Item>>>, Receiver<Results<Output>>);

pub(crate) struct SearchThreads<'scope, Item, Output> {
    work: Work<'scope, Item, Output>,
    others: Vec<Channels<Item, Output>>,
}

impl<'scope, Item: Send + Sync + 'scope, Output: Send + 'scope> SearchThreads<'scope, Item, Output> {
    /// The calling thread is one of the `size`.
    pub fn new<'a>(
        scope: &'scope Scope<'scope, '_>,
        size: usize,
        new_runner: &'scope (dyn Fn() -> Runner<'a> + Sync),
        work: Work<'scope, Item, Output>,
    ) -> Self {
        let spawn = |_| {
            let ((batches, inbox), (outbox, results)) = (channel::<Arc<Batch<Item>>>(), channel());
            let body = move || {
                let mut runner = new_runner();
                inbox.iter().try_for_each(|batch| outbox.send(batch.run_items(&mut runner, work)).ok());
            };
            // With fewer threads than were asked for, the search is only slower.
            std::thread::Builder::new().spawn_scoped(scope, body).ok().map(|_| (batches, results))
        };
        SearchThreads { work, others: (1..size).map_while(spawn).collect() }
    }

    /// The results are in the order of `items`, whichever thread ran them.
    pub fn run(&self, runner: &mut Runner<'_>, items: Vec<Item>) -> Vec<Output> {
        let others = &self.others[..self.others.len().min(items.len().saturating_sub(1))];
        let batch = Arc::new(Batch { items, next: AtomicUsize::new(0) });
        let busy: Vec<_> = others.iter().filter(|(batches, _)| batches.send(batch.clone()).is_ok()).collect();
        let mut done = batch.run_items(runner, self.work);
        // A thread that does not answer has panicked, which the scope passes on.
        done.extend(busy.iter().flat_map(|(_, results)| results.recv().unwrap_or_default()));
        done.sort_unstable_by_key(|(index, _)| *index);
        done.into_iter().map(|(_, result)| result).collect()
    }
}

impl<Item> Batch<Item> {
    fn run_items<Output>(&self, runner: &mut Runner<'_>, work: Work<'_, Item, Output>) -> Results<Output> {
        let claim = || Some(self.next.fetch_add(1, Ordering::Relaxed)).filter(|&index| index < self.items.len());
        std::iter::from_fn(claim).map(|index| (index, work(runner, &self.items[index]))).collect()
    }
}
