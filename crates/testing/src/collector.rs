//! Turns each listing into tasks, and gives out the results in the order of their tests.

use std::sync::Arc;

use everytick_explore::shard::Shard;
use everytick_loop::Id;
use rustc_hash::FxHashMap;

use crate::groups::FileGroup;
use crate::judge::{Judged, TestToJudge};
use crate::leftovers::Effects;
use crate::listing::{Listing, Test};
use crate::pool::NoAnswer;
use crate::records::TestStatus;
use crate::report::{TestResult, Verdict};
use crate::worker::{Done, Task, Work};
use crate::{Job, Progress, Suite};

enum Slot {
    /// It is another shard's, or `--name` leaves it out.
    Unwanted,
    Open,
    Judged(Box<Judged>),
}

pub(crate) struct Collector<'a> {
    job: &'a Job,
    suite: &'a Suite,
    on_progress: &'a mut dyn FnMut(Progress<'_>),
    /// For each group that has been listed, with a slot for each of its tests.
    listings: Vec<Option<(Listing, Vec<Slot>)>>,
    /// The group and the test whose result comes next.
    next: (usize, usize),
    /// Of the tests of that group so far.
    effects: Effects,
    /// For each command and port, the first group that listens on it.
    listeners: FxHashMap<(usize, u16), usize>,
    pub results: Vec<TestResult>,
    /// How many tests have been passed in their order, and how many of all match `--name`.
    pub count: usize,
    pub matching: usize,
    pub fingerprint: Id,
}

impl<'a> Collector<'a> {
    pub fn new(job: &'a Job, suite: &'a Suite, on_progress: &'a mut dyn FnMut(Progress<'_>)) -> Collector<'a> {
        let listings = suite.found.groups.iter().map(|_| None).collect();
        let (next, effects, listeners, results, count, matching, fingerprint) = Default::default();
        Collector { job, suite, on_progress, listings, next, effects, listeners, results, count, matching, fingerprint }
    }

    /// Gives the tasks that follow.
    pub fn take(&mut self, index: usize, Task { group, work }: Task, done: Result<Done, NoAnswer>) -> Vec<Task> {
        let listing = match (work, done) {
            // A test that has ended its worker must not take the other tests of its file along.
            (Work::List, Err(NoAnswer(reason))) => return vec![Task { group, work: Work::Declare(reason) }],
            (Work::Declare(reason), Ok(Done::Listed(listing))) => listing.with_no_answer(reason),
            (Work::Declare(reason), _) => Listing::default().with_no_answer(reason),
            (_, Ok(Done::Listed(listing))) => listing,
            (Work::Judge(test), Err(NoAnswer(message))) => {
                let result = TestResult { message, ..test.blank };
                return self.take_judged(index, test.index, Box::new(Judged::new(result)));
            }
            (Work::Judge(test), Ok(Done::Judged(judged))) => return self.take_judged(index, test.index, judged),
            (Work::List, Ok(Done::Judged(_))) => unreachable!("a worker does the work that it is given"),
        };
        let tasks = self.take_listing(index, &group, listing);
        self.give_out();
        tasks
    }

    fn take_judged(&mut self, group: usize, test: usize, judged: Box<Judged>) -> Vec<Task> {
        self.listings[group].as_mut().expect("its tests come from its listing").1[test] = Slot::Judged(judged);
        (self.on_progress)(Progress::Judged);
        self.give_out();
        Vec::new()
    }

    fn take_listing(&mut self, number: usize, group: &Arc<FileGroup>, listing: Listing) -> Vec<Task> {
        let (options, shard) = (&self.job.options, self.job.options.shard.unwrap_or(Shard::WHOLE));
        let is_failing = |test: &&Test| !matches!(test.in_place, TestStatus::Passed | TestStatus::Skipped(_));
        let failing_in_place: Arc<[_]> = listing.tests.iter().filter(is_failing).map(|test| test.id.clone()).collect();
        let (mut open, mut slots, mut matching) = (Vec::new(), Vec::new(), number..);
        for (index, test) in listing.tests.iter().enumerate() {
            if !(test.matches(&self.suite.names) && matching.next().is_some_and(|place| shard.has(place))) {
                slots.push(Slot::Unwanted);
                continue;
            }
            let blank = TestResult::blank(group, test);
            let saved_schedules = self.suite.saved.of_test(&blank.file, &blank.name);
            let judges_output = options.fail_on.is_some();
            let known =
                test.known_result(blank.clone(), options.runs == 1 && saved_schedules.is_empty() && !judges_output);
            let has_leader = test.is_concurrent && open.iter().any(|each: &TestToJudge| each.leads_concurrent);
            let by_leader = || test.known_result(blank.clone(), true).filter(|_| has_leader && !test.has_body);
            let known = known.or_else(|| by_leader().map(|result| TestResult { complete: true, ..result }));
            if known.is_none() {
                let (id, in_place, failing_in_place) =
                    (test.id.clone(), test.in_place.clone(), failing_in_place.clone());
                let leads_concurrent = test.is_concurrent && !has_leader;
                open.push(TestToJudge {
                    index,
                    id,
                    in_place,
                    leads_concurrent,
                    failing_in_place,
                    saved_schedules,
                    threads: 1,
                    blank,
                });
            }
            slots.push(known.map_or(Slot::Open, |result| Slot::Judged(Box::new(Judged::new(result)))));
        }
        self.matching += matching.start - number;
        (self.on_progress)(Progress::Listed(open.len()));
        self.listings[number] = Some((listing, slots));
        let threads = (options.jobs / open.len().max(self.listings.len())).max(1);
        let task = |test| Task { group: group.clone(), work: Work::Judge(Box::new(TestToJudge { threads, ..test })) };
        open.into_iter().map(task).collect()
    }

    fn give_out(&mut self) {
        while let Some(Some((listing, slots))) = self.listings.get_mut(self.next.0) {
            let (Some(test), Some(slot)) = (listing.tests.get(self.next.1), slots.get_mut(self.next.1)) else {
                self.fingerprint = self.fingerprint.with(listing.fingerprint.into());
                for &port in &listing.ports {
                    self.listeners.entry((self.suite.found.groups[self.next.0].side, port)).or_insert(self.next.0);
                }
                (self.next, self.effects) = ((self.next.0 + 1, 0), Effects::default());
                continue;
            };
            if matches!(slot, Slot::Open) {
                return;
            }
            let mut result = None;
            if let Slot::Judged(judged) = std::mem::replace(slot, Slot::Unwanted) {
                self.effects.extend(judged.on_later_tests);
                let groups = &self.suite.found.groups;
                let rival =
                    |port| self.listeners.get(&(groups[self.next.0].side, port)).map(|&other| &groups[other].files[0]);
                let shared = judged.without_ports.into_iter().find_map(|failure| Some((rival(failure.port)?, failure)));
                result = Some(match shared.filter(|_| judged.result.verdict == Verdict::Passed) {
                    Some((file, failure)) => failure.apply(&file.display().to_string(), judged.result),
                    None => judged.result,
                });
            }
            let blank = || TestResult::blank(&self.suite.found.groups[self.next.0], test);
            // That a whole file got no answer says nothing new, once one of its tests got none for the same reason.
            let is_repeat = |result: &TestResult| {
                let mut of_group = self.results.iter().rev().take(self.next.1);
                test.why_unanswered.is_some()
                    && of_group
                        .any(|earlier| earlier.verdict == Verdict::CannotRun && earlier.message == result.message)
            };
            if let Some(result) = self.effects.apply(&test.id, result, blank).filter(|result| !is_repeat(result)) {
                let result = TestResult { number: self.count, ..result };
                (self.on_progress)(Progress::Result(&result));
                self.results.push(result);
            }
            self.fingerprint = self.fingerprint.with_bytes(test.id.name.as_bytes());
            (self.next.1, self.count) = (self.next.1 + 1, self.count + 1);
        }
    }
}
