//! Decides which work comes next, and takes from the cache what need not be done again.

use std::collections::VecDeque;

use crate::cache::Cache;
use crate::changes::Concern;
use crate::collector::Collector;
use crate::inputs::Source;
use crate::judge::Judged;
use crate::listing::Listing;
use crate::pool::{Answer, NoAnswer, Pool, Queue, Tasks};
use crate::report::TestResult;
use crate::worker::{Done, Task, Work};
use crate::{Job, Progress, Suite};

pub(crate) struct Scheduler<'a> {
    pub job: &'a Job,
    pub suite: &'a Suite,
    pub cache: Cache,
    pub collector: Collector<'a>,
    /// None while groups are listed that are searched only once all are.
    round: Option<usize>,
}

impl<'a> Scheduler<'a> {
    pub fn new(job: &'a Job, suite: &'a Suite, on_progress: &'a mut dyn FnMut(Progress<'_>)) -> Scheduler<'a> {
        on_progress(Progress::Working("checking the cache"));
        let cache = Cache::open(suite.cache.as_deref(), job, &suite.found);
        // Otherwise a worker searches a group while it has that loaded.
        let lists_first = suite.time.is_some() || job.options.shard.is_some();
        Scheduler {
            job,
            suite,
            cache,
            collector: Collector::new(job, suite, on_progress),
            round: (!lists_first).then_some(0),
        }
    }

    /// It stops early if the pool does.
    pub fn run(&mut self, pool: &mut Pool<'_>) -> Result<(), String> {
        let groups = 0..self.suite.found.groups.len();
        let queues = groups.clone().map(|group| self.queue(group, vec![self.first_work(group)])).collect();
        pool.run(queues, self)?;
        if self.round.is_some() || pool.is_stopped() {
            return Ok(());
        }
        self.job.options.shard.into_iter().for_each(|shard| self.collector.keep_share(shard));
        for round in 0.. {
            self.round = Some(round);
            let work = Vec::from_iter(groups.clone().map(|group| self.collector.work(group, round)));
            if work.iter().all(Vec::is_empty) || pool.is_stopped() {
                break;
            }
            let queues = work.into_iter().enumerate().map(|(group, work)| self.queue(group, work)).collect();
            pool.run(queues, self)?;
        }
        Ok(())
    }

    /// If only some test files of a group have changed, the tests of its other files need not run at all.
    fn first_work(&self, group: usize) -> Work {
        let files = &self.suite.found.groups[group].files;
        let is_known = self.cache.answer(group, &Work::List).is_some();
        let is_changed_test = |source: &Source| match (source, &self.suite.changes) {
            (Source::File(path, _), Some(changes)) => changes.paths.contains(path),
            _ => false,
        };
        let mut inputs = self.cache.inputs(group).peekable();
        let has_inputs = inputs.peek().is_some() && inputs.all(|((source, _), holds)| holds || is_changed_test(source));
        match self.concern(group, has_inputs) {
            Concern::Files(_) if files.len() > 1 && !is_known => Work::Load,
            _ => Work::List,
        }
    }

    fn concern(&self, number: usize, has_inputs: bool) -> Concern {
        let (found, inputs) =
            (&self.suite.found, has_inputs.then(|| self.cache.inputs(number).map(|(input, _)| input)));
        let (group, cwd) = (&found.groups[number], &self.job.request.config.cwd);
        self.suite
            .changes
            .as_ref()
            .map_or(Concern::All, |changes| changes.concern(group, cwd, &found.sides[group.side], inputs))
    }

    /// What is left of `work`, and of all that follows from it, once the cache has answered.
    fn queue(&mut self, group: usize, work: Vec<Work>) -> Queue {
        let (mut open, mut queue) = (VecDeque::from(work), Queue::new());
        while let Some(work) = open.pop_front() {
            match self.cache.answer(group, &work) {
                Some(done) => open.extend(self.follow(group, work, Ok(done))),
                None => queue.push_back(Task { group: self.suite.found.groups[group].clone(), work }),
            }
        }
        queue
    }

    /// Gives the work that follows.
    fn follow(&mut self, group: usize, work: Work, done: Result<Done, NoAnswer>) -> Vec<Work> {
        let next = match (work, done) {
            // A test that has ended its worker must not take the other tests of its file along.
            (Work::List, Err(NoAnswer(reason))) => vec![Work::Declare(reason)],
            (Work::Load, Err(_)) => vec![Work::List],
            (Work::Declare(reason), Ok(Done::Listed(listing))) => {
                self.take_listing(group, listing.with_no_answer(reason), Concern::All)
            }
            (Work::Declare(reason), _) => {
                self.take_listing(group, Listing::default().with_no_answer(reason), Concern::All)
            }
            (work, Ok(Done::Listed(listing))) => match (self.concern(group, true), work) {
                (Concern::Files(files), Work::Load) if listing.keeps_to_itself(&files) => {
                    self.take_listing(group, listing.untried(), Concern::Files(files))
                }
                (_, Work::Load) => vec![Work::List],
                (Concern::Files(files), _) if listing.keeps_to_itself(&files) => {
                    self.take_listing(group, listing, Concern::Files(files))
                }
                _ => self.take_listing(group, listing, Concern::All),
            },
            (Work::Judge(test), done) => {
                let judged = match done {
                    Ok(Done::Judged(judged)) => judged,
                    Err(NoAnswer(message)) => Box::new(Judged::new(TestResult { message, ..test.blank })),
                    Ok(Done::Listed(_)) => unreachable!("that has been matched above"),
                };
                self.collector.take_judged(group, test.index, self.round.unwrap_or(0), judged);
                Vec::new()
            }
            (_, Ok(Done::Judged(_))) => unreachable!("a worker does the work that it is given"),
        };
        if self.round.is_some() {
            self.collector.give_out();
        }
        next
    }

    fn take_listing(&mut self, group: usize, listing: Listing, concern: Concern) -> Vec<Work> {
        self.collector.take_listing(group, listing, &concern);
        self.round.map_or(Vec::new(), |round| self.collector.work(group, round))
    }
}

impl Tasks for Scheduler<'_> {
    fn begin(&mut self, Task { group, work }: &Task) {
        let words = match work {
            Work::Judge(test) => format!("searching {}: {}", test.blank.file, test.blank.name),
            _ if group.files.len() > 1 => format!("running {} files once", group.files.len()),
            _ => format!("running {} once", group.files[0].display()),
        };
        (self.collector.on_progress)(Progress::Working(&words));
    }

    fn end(&mut self, group: usize, Task { work, .. }: Task, answer: Answer) -> Queue {
        let done = answer.map(|(done, inputs)| {
            self.cache.add(group, &work, &done, inputs);
            done
        });
        let next = self.follow(group, work, done);
        self.queue(group, next)
    }
}
