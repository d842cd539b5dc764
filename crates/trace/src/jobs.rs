//! When each job was queued, started and ended, and whose code it ran.

use everytick_loop::browser::Source;
use everytick_loop::trace::{Code, Note, What};
use everytick_loop::{Id, Micros, Queue, Reason, Site, noun};

use crate::Trace;
use crate::reasons::Why;

/// Two of the engine's names for microtasks.
const THENABLE: &str = "thenable";
const ADOPT: &str = "adopt";
const PAGE_LOAD: &str = "page load";

/// A tick or microtask is the program's own if its site is at one of these words. If not, built-in code queued it.
const PROMISE_WORDS: [&str; 12] = [
    "then",
    "catch",
    "finally",
    "all",
    "allSettled",
    "race",
    "any",
    "await",
    "for",
    "yield",
    "queueMicrotask",
    "nextTick",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Owner {
    Builtin,
    Package,
    Program,
}

/// An event's index and its time.
#[derive(Clone, Copy, Debug)]
pub(crate) struct When {
    pub event: usize,
    pub time: Micros,
}

pub(crate) struct TracedJob {
    pub serial: u64,
    pub id: Id,
    /// The job's noun, as the JSON Lines have it.
    pub kind: &'static str,
    pub queue: Queue,
    pub site: Option<Site>,
    /// A tick or microtask that built-in code has queued, though it may call the program's code.
    is_queued_by_builtin: bool,
    /// The agent that runs it, which for a message is not the one that queued it.
    pub agent: u32,
    pub cause: Option<u64>,
    pub queued: When,
    /// Some if the job waited before it was queued. Inside is the time that it waited for, if that was known.
    pub wait: Option<Option<Micros>>,
    /// Of a timer in Node, in milliseconds.
    pub duration: Option<u32>,
    pub ready: Option<When>,
    pub start: Option<When>,
    pub why: Why,
    /// When it ended, or was cancelled.
    pub end: Option<When>,
    pub first_statement: Option<Site>,
    /// What the outermost call of that statement runs.
    code: Code,
    pub has_printed: bool,
    /// A part of a click, such as its press, that another part follows.
    is_early_part: bool,
    pub owner: Owner,
}

impl TracedJob {
    pub fn is_tick_or_microtask(&self) -> bool {
        matches!(self.queue, Queue::Microtask | Queue::NextTick | Queue::Rejections)
    }

    /// The main script, or the first task of a page.
    pub fn is_first(&self) -> bool {
        self.serial == 1
    }

    pub fn is_frame(&self) -> bool {
        self.queue == Source::Rendering.into()
    }

    pub fn is_page_load(&self) -> bool {
        self.queue == Source::Parser.into()
    }

    /// The press of a click, in which none of the program ran. The release stands for the whole click.
    pub fn is_silent_press(&self) -> bool {
        self.is_early_part && self.first_statement.is_none() && !self.has_printed
    }

    /// Whether a loader's microtask has begun to run an ES module.
    pub fn starts_module(&self) -> bool {
        // An `await` that goes on in the top level of a module has its site in that module.
        let file = |site: Option<Site>| site.map(|site| site.file);
        self.is_queued_by_builtin && self.code == Code::Module && file(self.site) != file(self.first_statement)
    }

    /// The line that stands for it: where the program asked for it, or else what it ran.
    pub fn shown_site(&self) -> Option<Site> {
        match self.queue {
            Queue::Process => self.first_statement,
            Queue::Source(Source::Parser) => self.first_statement.or(self.site),
            _ if self.is_queued_by_builtin && self.queue == Queue::Microtask => self.first_statement.or(self.site),
            _ => self.site.or(self.first_statement),
        }
    }

    /// Its queue, in words for a person.
    pub fn queue_name(&self) -> &'static str {
        if self.is_page_load() { PAGE_LOAD } else { self.queue.name() }
    }

    /// Its kind, in words for a person.
    pub fn noun(&self) -> &'static str {
        match (self.queue, self.kind) {
            (Queue::Source(Source::Parser), _) => match self.code {
                Code::Function => PAGE_LOAD,
                Code::Script => "script",
                Code::Module => "module",
            },
            _ if self.starts_module() => "module",
            (Queue::Microtask, _) if self.is_queued_by_builtin && self.owner == Owner::Program => "microtask",
            (Queue::Microtask, "then") => "promise callback",
            (Queue::Microtask, "await") => "await",
            (Queue::Microtask, THENABLE) => "call of a promise's then",
            (Queue::Microtask, ADOPT) => "adoption of a promise's result",
            (Queue::Microtask, "pass-on") => "result passed down a chain",
            (Queue::Microtask, _) => "microtask",
            (_, noun) => noun,
        }
    }

    /// When the loop could first have run it, had it been free.
    pub fn ready_at(&self) -> Option<Micros> {
        self.wait.map_or(Some(self.queued.time), |until| self.ready.map(|ready| ready.time).or(until))
    }
}

#[derive(Default)]
pub(crate) struct Jobs {
    /// By serial number, which counts from 1.
    pub all: Vec<TracedJob>,
    /// For each event, the innermost job that is running on its agent. An end belongs to the job that ends.
    running: Vec<u32>,
    pub stacks: Vec<Site>,
    /// For each stack, what its outermost call runs.
    codes: Vec<Code>,
    /// The ends of jobs after which the loop had nothing to run, and slept.
    pub waits_after: Vec<usize>,
    /// Which events are notes. They are few, and each pass over all events is costly.
    pub notes: Vec<usize>,
    pub latest_time: Micros,
    /// The latest job of a scenario's input, and its step.
    last_input: Option<(u64, usize)>,
}

impl Jobs {
    pub fn of(trace: &Trace) -> Jobs {
        let (mut jobs, mut running) = (Jobs::default(), Vec::<Vec<u64>>::new());
        for (index, event) in trace.events().iter().enumerate() {
            let (agent, when) = (event.agent.0, When { event: index, time: event.time });
            running.resize_with(running.len().max(agent as usize + 1), Vec::new);
            let open = &mut running[agent as usize];
            match event.what {
                What::Start { job, .. } => open.push(job),
                What::Full => open.clear(),
                _ => {}
            }
            let innermost = open.last().copied();
            jobs.running.push(innermost.unwrap_or(0) as u32);
            jobs.latest_time = jobs.latest_time.max(event.time);
            jobs.apply(&event.what, agent, when, innermost);
            match event.what {
                What::End { .. } => drop(open.pop()),
                What::Full => running.clear(),
                _ => {}
            }
        }
        for index in 0..jobs.all.len() {
            jobs.all[index].is_queued_by_builtin = jobs.is_queued_by_builtin(&jobs.all[index], trace);
            jobs.all[index].owner = jobs.owner_of(&jobs.all[index], trace);
        }
        jobs
    }

    pub fn get(&self, serial: u64) -> Option<&TracedJob> {
        self.all.get((serial as usize).checked_sub(1)?)
    }

    pub fn running_at(&self, event: usize) -> Option<&TracedJob> {
        self.get(self.running[event].into())
    }

    /// The nearest of the jobs that led to this one which is not built in.
    pub fn shown_cause(&self, job: &TracedJob) -> Option<&TracedJob> {
        let cause_of = |job: &TracedJob| self.get(job.cause?);
        std::iter::successors(cause_of(job), |job| cause_of(job)).find(|job| job.owner != Owner::Builtin)
    }

    fn change(&mut self, serial: u64, change: impl FnOnce(&mut TracedJob)) {
        if let Some(job) = (serial as usize).checked_sub(1).and_then(|index| self.all.get_mut(index)) {
            change(job);
        }
    }

    fn apply(&mut self, what: &What, agent: u32, when: When, innermost: Option<u64>) {
        match *what {
            What::Enqueue { job, queue, cause, inherits_site } => self.all.push(TracedJob {
                serial: job.serial,
                id: job.id,
                kind: job.noun,
                queue,
                site: job.site,
                is_queued_by_builtin: inherits_site,
                agent,
                // A person's input follows from no job.
                cause: cause.filter(|_| queue != Source::UserInteraction.into()),
                queued: when,
                wait: None,
                duration: None,
                ready: None,
                start: None,
                why: Why::of(Reason::NextTask),
                end: None,
                first_statement: None,
                code: Code::Function,
                has_printed: false,
                is_early_part: false,
                owner: Owner::Builtin,
            }),
            What::Wait { job, agent, until, duration } => {
                self.change(job, |job| (job.wait, job.duration, job.agent) = (Some(until), duration, agent.0))
            }
            What::Ready { job, at } => self.change(job, |job| job.ready = Some(When { time: at, ..when })),
            What::Start { job, why } => {
                self.change(job, |job| (job.start, job.why, job.agent) = (Some(when), Why::of(why), agent))
            }
            What::End { job } => self.change(job, |job| job.end = Some(when)),
            What::Cancel { job } => self.change(job, |job| job.end = job.end.or(job.start.is_none().then_some(when))),
            What::Note(Note::Input { job, step }, _) => {
                if let Some((earlier, _)) = self.last_input.replace((job, step)).filter(|last| last.1 == step) {
                    self.change(earlier, |earlier| earlier.is_early_part = earlier.kind == noun::CLICK);
                }
            }
            What::Note(..) => self.notes.push(when.event),
            What::Stack { caller, site, code, .. } => {
                self.stacks.push(site);
                self.codes.push(caller.map_or(code, |caller| self.codes[caller as usize]));
            }
            What::Statement(stack) => {
                let (site, code) = (self.stacks[stack as usize], self.codes[stack as usize]);
                self.change(innermost.unwrap_or(0), |job| {
                    if job.first_statement.is_none() {
                        (job.first_statement, job.code) = (Some(site), code);
                    }
                });
            }
            What::Stdout(_) | What::Stderr(_) => self.change(innermost.unwrap_or(0), |job| job.has_printed = true),
            _ => {}
        }
    }

    /// The owners of earlier jobs must be known.
    fn is_queued_by_builtin(&self, job: &TracedJob, trace: &Trace) -> bool {
        let Some(site) = job.site.filter(|_| job.is_tick_or_microtask()) else { return job.is_tick_or_microtask() };
        let word = trace.text_from(site).split(|each: char| !each.is_ascii_alphabetic()).next().unwrap_or_default();
        // These two follow when a callback of the program returns a promise, and so have no site of their own.
        let follows_promise = |cause: &TracedJob| match job.kind {
            THENABLE => cause.first_statement.is_some() && !cause.is_queued_by_builtin,
            _ => job.kind == ADOPT && cause.kind == THENABLE && cause.owner != Owner::Builtin,
        };
        let is_at_word = !job.is_queued_by_builtin && PROMISE_WORDS.contains(&word);
        !is_at_word && !job.cause.and_then(|cause| self.get(cause)).is_some_and(follows_promise)
    }

    fn owner_of(&self, job: &TracedJob, trace: &Trace) -> Owner {
        let is_seen_to_act = job.first_statement.is_some() || job.has_printed;
        // Where another job runs the first statement, as in an ES module, the first job only loads the program.
        let is_all_there_is = job.is_first() && self.stacks.is_empty();
        if is_seen_to_act || is_all_there_is || job.is_frame() || job.queue == Source::UserInteraction.into() {
            return Owner::Program;
        }
        let Some(site) = job.site else { return Owner::Builtin };
        match job.queue {
            Queue::Process | Queue::Source(Source::Parser) | Queue::Rejections => Owner::Builtin,
            _ if job.is_queued_by_builtin => Owner::Builtin,
            _ if trace.file(site).is_package => Owner::Package,
            _ => Owner::Program,
        }
    }
}
