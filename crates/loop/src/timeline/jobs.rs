//! Creating jobs, and recording their events in the trace.

use super::{Act, Timeline};
use crate::trace::{Event, MOST_EVENTS, What};
use crate::{Aspect, Id, Job, Micros, Moment, Queue, Reason, Site};

impl Timeline {
    /// Creates a job that the running task asks for. With no `site`, it inherits that task's.
    pub fn new_job(&mut self, queue: impl Into<Queue>, noun: &'static str, site: Option<Site>) -> Job {
        let (queue, parent) = (queue.into(), self.agent().task);
        // The events of the exit follow the last task, which has not asked for them.
        if queue != Queue::Process {
            self.note_effect();
        }
        let (mut id, mut chain) = Default::default();
        if self.is_steered() {
            // The file is left out, so that a schedule survives a move to another folder.
            // So is the site of a running microtask, which only a traced run knows.
            let place = site.or(parent.site).map_or(0, |site| u64::from(site.line) << 32 | u64::from(site.column));
            let occurrences = &mut self.agent_mut().occurrences;
            let continues_chain = occurrences.is_empty();
            let occurrence = occurrences.entry(Id(place)).or_default();
            *occurrence += 1;
            id = parent.id.with(place).with(*occurrence);
            chain = if continues_chain { parent.chain } else { id };
        }
        let has_site = site.is_some();
        let site = site.or_else(|| self.agent().running.last().and_then(|job| job.site)).or(parent.site);
        let job = self.enqueue(queue, Job { serial: 0, id, chain, noun, site }, parent, false);
        self.note_step(|| Act::Ask { job, has_site });
        if !self.stack.is_empty() {
            self.stacks.insert(job.serial, std::mem::take(&mut self.stack));
        }
        job
    }

    /// Whether the run is one that a report explains.
    pub fn keeps_order(&self) -> bool {
        self.order.is_some()
    }

    /// For the next job that is created.
    pub fn note_stack(&mut self, stack: Vec<Site>) {
        self.stack = stack;
    }

    /// Creates a job that follows from `earlier` with no code in between, such as the next run of an interval.
    pub fn next_job(&mut self, queue: impl Into<Queue>, noun: &'static str, earlier: Job) -> Job {
        let job = self.enqueue(queue.into(), Job { noun, ..earlier.aspect(Aspect::Successor) }, earlier, false);
        self.note_step(|| Act::Follow { job, earlier: earlier.serial });
        job
    }

    /// Timing never moves a tick or a microtask, so its job has no identity and serves only the trace.
    pub fn new_tick_or_microtask(&mut self, queue: Queue, noun: &'static str, site: Option<Site>) -> Job {
        let inherited = self.agent().running.last().and_then(|job| job.site);
        self.enqueue(queue, Job { noun, site: site.or(inherited), ..Job::LOOP }, self.task(), site.is_none())
    }

    /// A task begins: from here on it is the causal parent of whatever is asked for.
    pub fn start_task(&mut self, job: Job, why: Reason) {
        self.tasks += 1;
        self.stack.clear();
        self.chooser.leftovers.on_start(job);
        if let Some(order) = &mut self.order {
            order.push(job);
            self.note_step(|| Act::Start(job));
        }
        let agent = self.agent_mut();
        (agent.task, agent.choices, agent.settings, agent.resumptions) = (job, 0, 0..0, 0);
        if !agent.occurrences.is_empty() {
            agent.occurrences.clear();
        }
        self.start_job(job, why);
    }

    pub fn start_job(&mut self, job: Job, why: Reason) {
        if self.is_tracing() {
            self.agent_mut().running.push(job);
            self.trace(|| What::Start { job: job.serial, why });
        }
    }

    /// Ends the job or task that started last.
    pub fn end_job(&mut self) {
        if let Some(job) = self.agent_mut().running.pop() {
            self.trace(|| What::End { job: job.serial });
        }
    }

    /// Ends whatever the current agent was in the middle of.
    pub fn end_all_jobs(&mut self) {
        while !self.agent().running.is_empty() {
            self.end_job();
        }
    }

    pub fn cancel_job(&mut self, job: Job) {
        self.chooser.leftovers.forget(job);
        self.trace(|| What::Cancel { job: job.serial });
    }

    /// The task that is running, or that ran last.
    pub fn task(&self) -> Job {
        self.agent().task
    }

    /// How many tasks all agents have started.
    pub fn tasks(&self) -> u64 {
        self.tasks
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    pub fn trace(&mut self, what: impl FnOnce() -> What) {
        if self.is_tracing() {
            self.record(what());
        }
    }

    pub fn trace_length(&self) -> usize {
        self.events_taken + self.trace.as_ref().map_or(0, Vec::len)
    }

    /// The events since the last call.
    pub fn take_events(&mut self) -> Vec<Event> {
        self.events_taken = self.trace_length();
        self.trace.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Moves the events from index `first` on back to `time`, but not ahead of index `earliest`.
    pub fn redate_trace(&mut self, earliest: usize, first: usize, time: Micros) {
        let Some(events) = self.trace.as_mut().filter(|events| events.len() < MOST_EVENTS) else { return };
        let [earliest, first] = [earliest, first].map(|index| index.saturating_sub(self.events_taken));
        events[first..].iter_mut().for_each(|event| event.time = time);
        let (count, later) = (events.len() - first, events[earliest..first].iter().position(|event| event.time > time));
        events[later.map_or(first, |later| earliest + later)..].rotate_right(count);
    }

    pub fn is_trace_full(&self) -> bool {
        self.trace.as_ref().is_some_and(|events| events.len() > MOST_EVENTS)
    }

    /// Tells the trace that `job` is in no queue yet.
    pub fn trace_wait(&mut self, job: Job, until: Option<Moment>) {
        let agent = self.current;
        self.trace(|| What::Wait { job: job.serial, agent, until: until.map(|until| until.ms * 1000), duration: None });
    }

    /// Tells the trace that `job` has joined Node's list of the timers with this duration.
    pub fn trace_listed(&mut self, job: Job, due: Moment, duration: u32) {
        let agent = self.current;
        self.trace(|| What::Wait { job: job.serial, agent, until: Some(due.ms * 1000), duration: Some(duration) });
    }

    pub fn trace_ready(&mut self, job: Job, at: Moment) {
        self.trace(|| What::Ready { job: job.serial, at: at.ms * 1000 });
    }

    #[inline(never)]
    fn record(&mut self, what: What) {
        let (agent, time) = (self.current, self.peek_clock());
        let events = self.trace.get_or_insert_default();
        if events.len() == MOST_EVENTS {
            events.push(Event { agent, time, what: What::Full });
        }
        if events.len() < MOST_EVENTS || matches!(what, What::Stdout(_) | What::Stderr(_) | What::Note(..)) {
            events.push(Event { agent, time, what });
        }
    }

    /// `idle_cause` is the job's cause if no job is running.
    fn enqueue(&mut self, queue: Queue, job: Job, idle_cause: Job, inherits_site: bool) -> Job {
        self.serials += 1;
        let job = Job { serial: self.serials, ..job };
        self.chooser.leftovers.on_new_job(job);
        let cause = self.agent().running.last().unwrap_or(&idle_cause).serial;
        self.trace(|| What::Enqueue { job, queue, cause: (cause != 0).then_some(cause), inherits_site });
        job
    }
}
