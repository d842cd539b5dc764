//! The virtual time of one run, shared by all its agents.
//!
//! An agent is a thread: the main one or a worker. Each has its own clock, and may run ahead of the others until it
//! reads or changes something that they share. Then it parks, and [`Timeline::advance`] lets everything happen that
//! comes first.

mod arrivals;
mod chooser;
mod delay;
mod history;
mod horizon;
mod jobs;
mod leftovers;
mod real;
mod settings;
mod snapshots;
mod steps;
mod turns;
mod work;

use rustc_hash::FxHashMap;

use crate::trace::Event;
use crate::{
    Aspect, Bounds, Contender, Deviation, Id, Job, Log, Micros, Millis, Moment, RaceKind, Schedule, Site, SlotKind,
    Strategy,
};
use arrivals::Arrivals;
pub use arrivals::{Arrival, ArrivalId, Expected, Lane};
use chooser::{Chooser, Placement};
use history::History;
pub use horizon::Horizon;
pub use leftovers::Positions;
pub use real::Clock;
use real::RealClock;
pub use steps::{Act, Reading, Response, Step};
pub use turns::Turn;
use turns::{NextEvent, State};
use work::WorkCost;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct AgentId(pub u32);

impl AgentId {
    pub const MAIN: AgentId = AgentId(0);
}

/// Who makes the choices of a run, and what is recorded. The default is a plain run on an ideal machine.
#[derive(Default)]
pub struct Setup {
    pub bounds: Bounds,
    pub strategy: Option<Box<dyn Strategy>>,
    /// Keep the log of decisions and constraints.
    pub log: bool,
    /// Keep the tasks in the order in which they started.
    pub order: bool,
    /// Keep trace events.
    pub trace: bool,
    /// In a trace: how many statements of each job to keep, with their stacks.
    pub statements: u32,
    /// Follow this clock, and not the virtual one. Such a run has one agent, and no strategy.
    pub clock: Option<Clock>,
}

/// What the timeline knows about a finished run.
#[derive(Debug, Default)]
pub struct Record {
    /// The schedule that replays it.
    pub schedule: Schedule,
    pub deviations: Vec<Deviation>,
    /// How far its times can be from the usual ones with no load, as by the network or by the phase of frames.
    pub leeway: Millis,
    pub departed: bool,
    pub read_clock: bool,
    pub log: Option<Log>,
    pub order: Vec<Job>,
    /// With `order`: by serial, the user's frames as each job was asked for, innermost first.
    pub stacks: FxHashMap<u64, Vec<Site>>,
    /// With `order`.
    pub steps: Vec<Step>,
    pub trace: Vec<Event>,
    /// Where the jobs were asked for that [a stretch](Timeline::begin_stretch) has left over.
    pub leftovers: Positions,
}

#[derive(Clone, Default)]
struct Agent {
    state: State,
    now: Moment,
    /// How late `now` may become before the running callback has used up its lag.
    limit: Moment,
    /// When a timer last ended its sleep.
    last_timer_wakeup: Millis,
    work: WorkCost,
    /// The program's clock never shows less than this.
    shown: Micros,
    /// The task that is running, or that ran last.
    task: Job,
    /// Choices made since that task began, which tells their identities apart.
    choices: u64,
    /// The numbers of the settings that it has asked for.
    settings: std::ops::Range<u64>,
    /// How often the agent has parked and gone on since then.
    resumptions: u64,
    /// How many jobs that task has asked for, from each site.
    occurrences: FxHashMap<Id, u64>,
    /// The jobs that have started and not ended, when tracing.
    running: Vec<Job>,
}

impl Agent {
    fn new(state: State, now: Moment, lag: Millis, task: Job) -> Agent {
        Agent { state, now, limit: now + lag, task, ..Agent::default() }
    }

    fn next_choice(&mut self) -> Id {
        self.choices += 1;
        self.task.id.with(!self.choices)
    }
}

pub struct Timeline {
    bounds: Bounds,
    chooser: Chooser,
    agents: Vec<Agent>,
    /// The agents that have not ended.
    alive: Vec<AgentId>,
    current: AgentId,
    arrivals: Arrivals,
    /// The time of the last event that all agents share.
    floor: Moment,
    /// Buffers that each race reuses.
    scratch: (Vec<Contender>, Vec<NextEvent>),
    /// None until it has mattered.
    pub(crate) browser_profile: Option<crate::browser::BrowserProfile>,
    order: Option<Vec<Job>>,
    stacks: FxHashMap<u64, Vec<Site>>,
    steps: Vec<Step>,
    /// For the next job.
    stack: Vec<Site>,
    trace: Option<Vec<Event>>,
    /// How many events have been taken out of the trace.
    events_taken: usize,
    horizon: Horizon,
    history: History,
    leeway: Millis,
    serials: u64,
    tasks: u64,
    read_clock: bool,
    /// How often one place may read the clock before that counts as a busy-wait.
    pub plain_reads: Micros,
    real_clock: Option<RealClock>,
}

impl Timeline {
    pub fn new(setup: Setup) -> Timeline {
        Timeline {
            bounds: setup.bounds,
            chooser: Chooser::new(setup.strategy, setup.log),
            agents: vec![Agent::new(State::Running, Moment::ORIGIN, setup.bounds.lag, Job::LOOP)],
            alive: vec![AgentId::MAIN],
            current: AgentId::MAIN,
            arrivals: Arrivals::default(),
            floor: Moment::ORIGIN,
            scratch: Default::default(),
            browser_profile: None,
            order: setup.order.then(Vec::new),
            stacks: FxHashMap::default(),
            steps: Vec::new(),
            stack: Vec::new(),
            trace: setup.trace.then(Vec::new),
            events_taken: 0,
            horizon: Horizon::Unlimited,
            history: History::default(),
            leeway: 0,
            serials: 0,
            tasks: 0,
            read_clock: false,
            plain_reads: 0,
            real_clock: setup.clock.map(RealClock::new),
        }
    }

    /// Hands over what was recorded, which ends the recording.
    pub fn take_record(&mut self) -> Record {
        self.note_overdue_arrivals();
        let Chooser { strategy, log, taken, deviations, mut leftovers, .. } = std::mem::take(&mut self.chooser);
        let departed = strategy.is_some_and(|strategy| strategy.departed());
        let (order, trace) = (self.order.take().unwrap_or_default(), self.trace.take().unwrap_or_default());
        let (leftovers, leeway, read_clock) = (leftovers.take_found(), self.leeway, self.read_clock);
        let (stacks, steps) = (std::mem::take(&mut self.stacks), std::mem::take(&mut self.steps));
        Record {
            schedule: taken,
            stacks,
            steps,
            deviations,
            leeway,
            departed,
            read_clock,
            log,
            order,
            trace,
            leftovers,
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The agent whose turn it is.
    pub fn current(&self) -> AgentId {
        self.current
    }

    /// Whether the run has a strategy or a log. If not, a race needs only its soonest contender.
    pub fn is_steered(&self) -> bool {
        self.chooser.is_steered()
    }

    /// Turns choices off for the start of a run, or on again. Once they have been made, they must stay on.
    pub fn vary(&mut self, varies: bool) {
        self.chooser.is_frozen = !varies;
    }

    /// Whether two callbacks could have swapped while choices were off.
    pub fn has_frozen_race(&self) -> bool {
        self.chooser.has_frozen_race
    }

    pub fn arrivals_so_far(&self) -> u64 {
        self.arrivals.count
    }

    pub fn expects_arrivals(&self) -> bool {
        !self.arrivals.heads.is_empty()
    }

    /// All the pauses and latencies that this run has had beyond the usual, added up even where they overlap.
    pub fn added_delay(&self) -> Millis {
        let past = self.chooser.deviations.iter().map(|deviation| match *deviation {
            Deviation::Pause { ms, .. } | Deviation::Late { ms, .. } => ms,
            Deviation::Overtake { .. } | Deviation::Setting { .. } => 0,
        });
        let overdue = self.arrivals.heads.values().map(|each| self.floor.ms - each.usual_time());
        past.chain(overdue).map(|ms| ms.max(0)).sum()
    }

    pub fn now(&self) -> Moment {
        self.agent().now
    }

    /// As `uv_update_time`: reads the clock for the loop, on behalf of the code at `site`. A pause may come first.
    pub fn update_time(&mut self, site: Option<Site>) -> Moment {
        self.pause(site, 0)
    }

    /// The clock as a program sees it, at no cost.
    pub fn peek_clock(&self) -> Micros {
        let agent = self.agent();
        agent.shown.max(self.real_clock.as_ref().map_or(agent.now.ms * 1000 + agent.work.fraction, RealClock::read))
    }

    /// The program reads the clock at `site`.
    pub fn read_clock(&mut self, site: Option<Site>) -> Micros {
        self.read_clock = true;
        let plain_reads = self.plain_reads;
        let cost = self.agent_mut().work.cost_of_read(site, plain_reads);
        self.work(cost);
        self.peek_clock()
    }

    /// Keeps the program's clock from showing less than `time`, which lies within the present millisecond or before.
    pub fn show_at_least(&mut self, time: Micros) {
        self.agent_mut().shown = self.peek_clock().max(time);
    }

    /// Advances the virtual clock for work that was done. A real clock has advanced by itself.
    pub fn work(&mut self, micros: Micros) {
        if self.is_real() {
            return self.catch_up(0);
        }
        let agent = self.agent_mut();
        let elapsed = agent.work.add(micros);
        (agent.now, agent.limit) = (agent.now + elapsed, agent.limit + elapsed);
    }

    /// Charges for one turn of a loop, so that timers fall due even if the loop never waits.
    pub fn count_turn(&mut self) {
        let cost = self.agent_mut().work.cost_of_turn();
        self.work(cost);
    }

    /// Ends a callback with a pause, of `usual` in the default run. The next callback has the whole lag again.
    pub fn renew_lag(&mut self, usual: Millis) {
        self.leeway += usual;
        self.agent_mut().limit = self.agent().limit + usual;
        let end = self.pause(None, usual);
        self.agent_mut().limit = end + self.bounds.lag;
    }

    pub fn later_of(&mut self, first: Moment, second: Moment) -> Moment {
        self.chooser.later_of(first, second)
    }

    /// Gives the index of the winner. There must be at least one contender.
    pub fn race(&mut self, kind: RaceKind, contenders: &mut [Contender]) -> usize {
        let id = self.agent_mut().next_choice();
        self.chooser.race(id, kind, contenders, Moment::ORIGIN, false)
    }

    /// Whether `job`, which falls due at `due`, is due by `now`.
    pub fn is_due(&mut self, job: Job, due: Moment, now: Moment) -> bool {
        self.first_due([Contender::exactly(job, due, 0)], now).is_some()
    }

    /// The first of `timers` to fall due, if that is by `now`. They come soonest first.
    pub fn first_due(&mut self, timers: impl IntoIterator<Item = Contender>, now: Moment) -> Option<Contender> {
        if !self.is_steered() {
            return timers.into_iter().next().filter(|first| first.earliest.ms <= now.ms);
        }
        let mut contenders = std::mem::take(&mut self.scratch.0);
        contenders.clear();
        contenders.extend(timers);
        contenders.push(Contender::exactly(
            self.agent().task.aspect(Aspect::ClockReading),
            now,
            Contender::RANK_OF_NOW,
        ));
        let winner = self.race(RaceKind::Timer, &mut contenders);
        let due = (winner + 1 < contenders.len()).then(|| contenders[winner]);
        self.scratch.0 = contenders;
        due
    }

    /// Whether the data that `job` sends arrives in two parts.
    pub fn is_segmented(&mut self, job: Job) -> bool {
        self.deviates(RaceKind::Segmentation, job)
    }

    /// A choice between two ways, which time does not affect. False for the usual way.
    pub(crate) fn deviates(&mut self, kind: RaceKind, job: Job) -> bool {
        let way = self.race(kind, &mut [1, 2].map(|way| Contender::untimed(job.aspect(Aspect::Nth(way)))));
        self.observe(way);
        way == 1
    }

    fn pause(&mut self, site: Option<Site>, usual: Millis) -> Moment {
        if self.is_real() {
            self.catch_up(usual);
            return self.now();
        }
        if !self.is_steered() {
            self.agent_mut().now = self.now() + usual;
            return self.now();
        }
        let id = self.agent_mut().next_choice();
        let Agent { now, limit, task, .. } = *self.agent();
        let (kind, usual) = (SlotKind::Pause, now.ms + usual);
        let placed = self.chooser.place(Placement { id, kind, after: &[now], before: [limit].into_iter(), usual });
        if placed.ms != usual {
            self.chooser.deviations.push(Deviation::Pause { job: task, site, ms: placed.ms - usual, at: placed.ms });
        }
        self.agent_mut().now = placed;
        placed
    }

    fn agent(&self) -> &Agent {
        &self.agents[self.current.0 as usize]
    }

    fn agent_mut(&mut self) -> &mut Agent {
        &mut self.agents[self.current.0 as usize]
    }
}
