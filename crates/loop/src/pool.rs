//! libuv's thread pool: four threads by default, which take work requests in the order of submission.
//!
//! A request is a list of system calls. They take effect lazily, when the request finishes or when a conflicting call
//! needs to know whether they came first. So a run branches only where two requests conflict.

use std::collections::VecDeque;

use derive_where::derive_where;

use crate::node::Phase;
use crate::{
    AgentId, Arrival, ArrivalId, Aspect, Contender, Expected, Job, Millis, Moment, RaceKind, SlotKind, Timeline,
};

const USUAL_THREADS: usize = 4;
/// libuv allows 1,024. A larger pool differs only once more requests than this are under way.
const MOST_THREADS: usize = u128::BITS as usize;

/// The system calls of one request.
pub trait Work {
    type World;

    /// Whether the order between the calls of the two could matter.
    fn conflicts(&self, other: &Self) -> bool;

    /// Makes one call. True if it was the last.
    fn step(&mut self, world: &mut Self::World) -> bool;

    /// Only for a single call that changes nothing: a hash of its result, which is all that shows of when it was made.
    fn hash_of_query(&self) -> Option<u64> {
        None
    }

    /// How long the work computes on an ideal machine. A busy machine may take twice that.
    fn takes(&self) -> Millis {
        0
    }

    /// How many of its first calls something besides the pool could see. Each is then made at a time of its own.
    fn visible_calls(&self) -> u8 {
        0
    }
}

#[derive(Clone)]
pub struct WorkRequest<W, T> {
    /// The agent that asked for it. The threads of a process share one pool.
    pub owner: AgentId,
    pub job: Job,
    pub work: W,
    /// What the host does with the result.
    pub task: T,
}

#[derive(Clone)]
struct Started<W, T> {
    request: WorkRequest<W, T>,
    start: Moment,
    finish: ArrivalId,
    calls_made: u64,
    has_calls_left: bool,
    /// While this is above 0, `finish` stands for the next call.
    visible_calls: u8,
}

#[derive(Clone)]
#[derive_where(Default)]
pub struct Pool<W, T> {
    /// Fixed by the first request.
    threads: Option<usize>,
    /// Oldest first.
    running: Vec<Started<W, T>>,
    waiting: VecDeque<(WorkRequest<W, T>, Moment)>,
}

impl<W: Work, T> Pool<W, T> {
    /// As `UV_THREADPOOL_SIZE`, which libuv reads with `atoi` as it starts its threads.
    pub fn start_threads(&mut self, size: impl FnOnce() -> Option<String>) {
        let parse = |text: String| {
            let digits = text.trim_start().split(|each: char| !each.is_ascii_digit()).next().unwrap_or_default();
            digits.parse().unwrap_or(1).clamp(1, MOST_THREADS)
        };
        self.threads.get_or_insert_with(|| size().map_or(USUAL_THREADS, parse));
    }

    fn has_free_thread(&self) -> bool {
        self.running.len() < self.threads.unwrap_or(USUAL_THREADS)
    }

    pub fn submit(&mut self, time: &mut Timeline, request: WorkRequest<W, T>) {
        let now = time.update_time(request.job.site);
        if self.has_free_thread() { self.start(time, request, now) } else { self.waiting.push_back((request, now)) }
    }

    /// If `arrival` is the end of a request, makes that request's remaining calls and gives it back.
    pub fn finish(
        &mut self,
        time: &mut Timeline,
        arrival: &Arrival,
        world: &mut W::World,
    ) -> Option<WorkRequest<W, T>> {
        let index = self.running.iter().position(|each| each.finish == arrival.id)?;
        if self.running[index].visible_calls > 0 {
            time.cancel_job(arrival.job);
            if self.running[index].has_calls_left {
                self.call(time, index, 0, arrival.at, world);
            }
            let running = &mut self.running[index];
            running.visible_calls -= 1;
            running.finish = Self::expect(time, &running.request, running.visible_calls, arrival.at);
            return None;
        }
        while self.running[index].has_calls_left {
            self.call(time, index, 0, arrival.at, world);
        }
        let finished = self.running.remove(index);
        self.fill_threads(time, arrival.at);
        Some(finished.request)
    }

    /// Drops the requests of an agent that has ended.
    pub fn abandon(&mut self, time: &mut Timeline, owner: AgentId) {
        self.running.retain(|each| each.request.owner != owner);
        self.waiting.retain(|(request, _)| request.owner != owner);
        self.fill_threads(time, time.now());
    }

    fn fill_threads(&mut self, time: &mut Timeline, free_from: Moment) {
        while self.has_free_thread()
            && let Some((request, submitted)) = self.waiting.pop_front()
        {
            let start = time.later_of(submitted, free_from);
            self.start(time, request, start);
        }
    }

    /// Whether a blocking call on the loop's thread could meet a request. If so, the agent must yield first.
    pub fn conflicts_with(&self, work: &W) -> bool {
        let running = self.running.iter().map(|each| &each.request);
        running.chain(self.waiting.iter().map(|(request, _)| request)).any(|request| request.work.conflicts(work))
    }

    /// Makes the calls of `work` on the loop's own thread. They usually beat those of unfinished requests.
    pub fn perform_blocking(&mut self, time: &mut Timeline, job: Job, work: &mut W, world: &mut W::World) {
        for call in 0.. {
            loop {
                let rivals = self.rivals(work, 0);
                let mut contenders = vec![Contender::untimed(job.aspect(Aspect::Nth(call)))];
                contenders.extend(rivals.iter().map(|&rival| Contender::untimed(self.running[rival].next_call())));
                match time.race(RaceKind::SystemCall, &mut contenders) {
                    0 => break,
                    winner => {
                        time.observe(self.running[rivals[winner - 1]].finish);
                        self.call(time, rivals[winner - 1], 0, time.now(), world);
                    }
                }
            }
            let waiting = self.waiting.iter().filter(|(request, _)| request.work.conflicts(work)).count();
            time.observe((self.rivals(work, 0).len(), waiting));
            if work.step(world) {
                break;
            }
        }
    }

    fn start(&mut self, time: &mut Timeline, request: WorkRequest<W, T>, from: Moment) {
        let visible_calls = request.work.visible_calls();
        let finish = Self::expect(time, &request, visible_calls, from);
        self.running.push(Started { request, start: from, finish, calls_made: 0, has_calls_left: true, visible_calls });
    }

    fn expect(time: &mut Timeline, request: &WorkRequest<W, T>, visible_calls: u8, from: Moment) -> ArrivalId {
        let (to, usual) = (request.owner, request.work.takes());
        let job = match visible_calls {
            0 => request.job,
            left => time.next_job(Phase::Poll, "open", request.job.aspect(Aspect::Reply(left.into()))),
        };
        let longest = time.bounds().disk + 2 * usual;
        time.expect(Expected { to, job, kind: SlotKind::Disk, lane: None, from, usual, longest })
    }

    /// Makes the next call of the request at `index`, no later than `by`, after any rivals' calls that beat it.
    /// `behind` has a bit for each request that is already known to come after it.
    fn call(&mut self, time: &mut Timeline, index: usize, behind: u128, by: Moment, world: &mut W::World) {
        let behind = behind | 1 << index;
        loop {
            let mut racing = self.rivals(&self.running[index].request.work, behind);
            if racing.is_empty() {
                break;
            }
            // Usually the older request is ahead.
            racing.insert(racing.partition_point(|&rival| rival < index), index);
            let contender = |&each: &usize| {
                let running = &self.running[each];
                let latest = (each == index).then_some(by);
                let earliest = if each == index { Moment::ORIGIN } else { running.start };
                Contender { earliest, latest, ..Contender::untimed(running.next_call()) }
            };
            let winner = racing[time.race(RaceKind::SystemCall, &mut racing.iter().map(contender).collect::<Vec<_>>())];
            let is_query = |&each: &usize| self.running[each].request.work.hash_of_query().is_some();
            if racing.iter().any(|each| *each != index && !is_query(each)) {
                time.observe(self.running[winner].finish);
            }
            if winner == index {
                break;
            }
            self.call(time, winner, behind, by, world);
            if let Some(result) = self.running[winner].request.work.hash_of_query() {
                time.observe_queued((self.running[winner].finish, result));
            }
        }
        let running = &mut self.running[index];
        running.calls_made += 1;
        running.has_calls_left = !running.request.work.step(world);
    }

    fn rivals(&self, work: &W, excluded: u128) -> Vec<usize> {
        let is_rival = |&index: &usize| {
            let other = &self.running[index];
            excluded & 1 << index == 0 && other.has_calls_left && other.request.work.conflicts(work)
        };
        (0..self.running.len()).filter(is_rival).collect()
    }
}

impl<W, T> Started<W, T> {
    fn next_call(&self) -> Job {
        self.request.job.aspect(Aspect::SystemCall).aspect(Aspect::Nth(self.calls_made))
    }
}
