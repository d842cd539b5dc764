//! Turns each listing into tasks, and gives out the results in the order of their tests.

use std::cmp::Reverse;
use std::sync::Arc;

use everytick_loop::Id;
use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::changes::Concern;
use crate::groups::absolute;
use crate::judge::{Judged, TestToJudge};
use crate::leftovers::Effects;
use crate::listing::{Listing, Test};
use crate::plan::TestId;
use crate::records::TestStatus;
use crate::report::{TestResult, Verdict};
use crate::worker::Work;
use crate::{Job, Progress, Suite};

enum Slot {
    /// It is another shard's, or a flag leaves it out.
    Unwanted,
    /// With the result of the last round, under `--time`.
    Open(Box<TestToJudge>, Option<Box<Judged>>),
    Judged(Box<Judged>),
}

struct Listed {
    listing: Listing,
    /// One for each of its tests.
    slots: Vec<Slot>,
}

pub(crate) struct Collector<'a> {
    job: &'a Job,
    suite: &'a Suite,
    pub on_progress: &'a mut dyn FnMut(Progress<'_>),
    groups: Vec<Option<Listed>>,
    /// The group and the test whose result comes next.
    next: (usize, usize),
    /// Of the tests of that group so far.
    effects: Effects,
    /// For each command and port, the first group that listens on it.
    listeners: FxHashMap<(usize, u16), usize>,
    /// Each with its group and its test.
    pub results: Vec<(TestResult, usize, TestId)>,
    /// How many tests have been passed in their order, and how many of all match `--name`.
    pub count: usize,
    pub matching: usize,
    pub fingerprint: Id,
}

impl<'a> Collector<'a> {
    pub fn new(job: &'a Job, suite: &'a Suite, on_progress: &'a mut dyn FnMut(Progress<'_>)) -> Collector<'a> {
        let groups = suite.found.groups.iter().map(|_| None).collect();
        let (next, effects, listeners, results, count, matching, fingerprint) = Default::default();
        Collector { job, suite, on_progress, groups, next, effects, listeners, results, count, matching, fingerprint }
    }

    pub fn take_listing(&mut self, number: usize, listing: Listing, concern: &Concern) {
        let (options, group) = (&self.job.options, &self.suite.found.groups[number]);
        let is_failing =
            |test: &Test| !matches!(test.in_place, TestStatus::Passed | TestStatus::Skipped(_) | TestStatus::Untried);
        let failing_in_place: Arc<[_]> =
            listing.tests.iter().filter(|test| is_failing(test)).map(|test| test.id.clone()).collect();
        let (mut slots, mut has_leader) = (Vec::new(), false);
        for (index, test) in listing.tests.iter().enumerate() {
            let is_named = test.matches(&self.suite.names) && !test.is_excluded(&self.suite.found.excluded_names);
            self.matching += usize::from(is_named);
            // A changed file can break the tests that share its process.
            let is_concerned = match concern {
                Concern::All => true,
                Concern::Files(files) => files.contains(&test.id.file) || !files.is_empty() && is_failing(test),
            };
            if !is_named || !is_concerned {
                slots.push(Slot::Unwanted);
                continue;
            }
            let budget = self.budget_of(number, test);
            let has_own_bounds = budget.bounds != options.bounds;
            let blank =
                TestResult { bounds: has_own_bounds.then(|| budget.bounds.into()), ..TestResult::blank(group, test) };
            let saved_schedules = self.suite.saved.of_test(&blank.file, &blank.name);
            let is_one_run_enough = budget.runs == 1 && saved_schedules.is_empty() && options.fail_on.is_none();
            let known =
                test.known_result(blank.clone(), is_one_run_enough).filter(|_| !has_own_bounds || !test.has_body);
            let by_leader = || {
                test.known_result(blank.clone(), true).filter(|_| has_leader && test.is_concurrent && !test.has_body)
            };
            slots.push(match known.or_else(|| by_leader().map(|result| TestResult { complete: true, ..result })) {
                Some(result) => Slot::Judged(Box::new(Judged::new(result))),
                None => {
                    let (id, in_place, failing_in_place) =
                        (test.id.clone(), test.in_place.clone(), failing_in_place.clone());
                    let leads_concurrent = test.is_concurrent && !std::mem::replace(&mut has_leader, true);
                    let task = TestToJudge {
                        index,
                        id,
                        in_place,
                        leads_concurrent,
                        failing_in_place,
                        saved_schedules,
                        budget,
                        threads: 1,
                        blank,
                    };
                    Slot::Open(Box::new(task), None)
                }
            });
        }
        self.groups[number] = Some(Listed { listing, slots });
    }

    fn budget_of(&self, group: usize, test: &Test) -> Budget {
        let file = absolute(&self.job.request.config.cwd, &self.suite.found.groups[group].files[test.id.file]);
        let own = self.suite.overrides.iter().rfind(|each| {
            each.files.as_ref().is_none_or(|paths| paths.iter().any(|path| file.starts_with(path)))
                && each.name.as_ref().is_none_or(|name| test.is_named(name))
        });
        own.map_or(Budget::of(&self.job.options), |own| own.budget)
    }

    /// Every shard has the same listings, and so deals out the tests alike: the costliest first, to whoever has least.
    pub fn keep_share(&mut self, shard: everytick_explore::shard::Shard) {
        let mut tests = Vec::new();
        for Listed { listing, slots } in self.groups.iter_mut().flatten() {
            let wanted = listing.tests.iter().zip(slots).filter(|(_, slot)| !matches!(slot, Slot::Unwanted));
            tests.extend(
                wanted.map(|(test, slot)| (if matches!(slot, Slot::Open(..)) { test.cost() } else { 1 }, slot)),
            );
        }
        tests.sort_by_key(|(cost, _)| Reverse(*cost));
        let mut loads = std::collections::BinaryHeap::from_iter((0..shard.count).map(|index| Reverse((0, index))));
        for (cost, slot) in tests {
            let Reverse((load, index)) = &mut *loads.peek_mut().expect("there is a shard");
            *load += cost;
            if *index != shard.index {
                *slot = Slot::Unwanted;
            }
        }
    }

    /// The searches of a group. `round` counts only under `--time`.
    pub fn work(&mut self, group: usize, round: usize) -> Vec<Work> {
        let slots = self.groups[group].iter().flat_map(|listed| &listed.slots);
        let open = slots.filter_map(|slot| if let Slot::Open(test, _) = slot { Some(test) } else { None });
        let in_round = |budget: Budget| if self.suite.time.is_some() { budget.in_round(round) } else { Some(budget) };
        let mut open = Vec::from_iter(
            open.filter_map(|test| Some(TestToJudge { budget: in_round(test.budget)?, ..TestToJudge::clone(test) })),
        );
        // If the time runs out, one that has passed in its place at least has a verdict.
        open.sort_by_key(|test| self.suite.time.is_some() && test.in_place == TestStatus::Passed);
        (self.on_progress)(Progress::Listed(open.len()));
        let threads = (self.job.options.jobs / open.len().max(self.groups.len())).max(1);
        open.into_iter().map(|test| Work::Judge(Box::new(TestToJudge { threads, ..test }))).collect()
    }

    pub fn take_judged(&mut self, group: usize, test: usize, round: usize, judged: Box<Judged>) {
        let slot = &mut self.groups[group].as_mut().expect("its tests come from its listing").slots[test];
        let TestResult { verdict, complete, runs, .. } = judged.result;
        let is_undecided =
            matches!(verdict, Verdict::Passed | Verdict::Failed) && !complete && !judged.on_later_tests.has_flake();
        match slot {
            Slot::Open(test, last)
                if self.suite.time.is_some()
                    && is_undecided
                    && test.budget.in_round(round + 1).is_some()
                    && last.as_ref().is_none_or(|last| last.result.runs < runs) =>
            {
                *last = Some(judged);
            }
            _ => *slot = Slot::Judged(judged),
        }
        (self.on_progress)(Progress::Judged);
    }

    /// Ends the job early. A test with no search yet gets `verdict` and `message`, unless `is_one_run_enough`.
    pub fn settle(&mut self, verdict: Verdict, message: &str, is_one_run_enough: bool) {
        for number in 0..self.groups.len() {
            if self.groups[number].is_none() {
                let listing = Listing::default().with_no_answer(message.to_owned());
                let blank = TestResult::blank(&self.suite.found.groups[number], &listing.tests[0]);
                let result = TestResult { verdict, message: message.to_owned(), ..blank };
                self.groups[number] =
                    Some(Listed { listing, slots: vec![Slot::Judged(Box::new(Judged::new(result)))] });
                self.matching += 1;
            }
        }
        for Listed { listing, slots } in self.groups.iter_mut().flatten() {
            for (test, slot) in listing.tests.iter().zip(slots) {
                let Slot::Open(task, last) = slot else { continue };
                let known = test.known_result(task.blank.clone(), true).filter(|_| is_one_run_enough);
                let unknown = || TestResult { verdict, message: message.to_owned(), ..task.blank.clone() };
                let result = known.map_or_else(unknown, |result| TestResult { complete: false, ..result });
                *slot = Slot::Judged(last.take().unwrap_or_else(|| Box::new(Judged::new(result))));
            }
        }
    }

    pub fn give_out(&mut self) {
        while let Some(Some(Listed { listing, slots })) = self.groups.get_mut(self.next.0) {
            let (Some(test), Some(slot)) = (listing.tests.get(self.next.1), slots.get_mut(self.next.1)) else {
                self.fingerprint = self.fingerprint.with(listing.fingerprint.into());
                for &port in &listing.ports {
                    self.listeners.entry((self.suite.found.groups[self.next.0].side, port)).or_insert(self.next.0);
                }
                (self.next, self.effects) = ((self.next.0 + 1, 0), Effects::default());
                continue;
            };
            if matches!(slot, Slot::Open(..)) {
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
                        .any(|(earlier, ..)| earlier.verdict == Verdict::CannotRun && earlier.message == result.message)
            };
            if let Some(result) = self.effects.apply(&test.id, result, blank).filter(|result| !is_repeat(result)) {
                let result = TestResult { number: self.count, ..result };
                (self.on_progress)(Progress::Result(&result));
                self.results.push((result, self.next.0, test.id.clone()));
            }
            self.fingerprint = self.fingerprint.with_bytes(test.id.name.as_bytes());
            (self.next.1, self.count) = (self.next.1 + 1, self.count + 1);
        }
    }
}
