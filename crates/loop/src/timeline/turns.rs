//! What happens next: something arrives, a sleeper wakes, or an agent goes on.
//!
//! The time of an arrival is fixed only when its agent parks. It may then lie in that agent's past, as for a
//! read that finished during a long callback.

use super::chooser::Placement;
use super::{Act, Agent, AgentId, Arrival, ArrivalId, Expected, Lane, Timeline};
use crate::trace::What;
use crate::{Aspect, Contender, Deviation, Job, Moment, RaceKind, SlotKind, noun};

#[derive(Clone, Copy, Debug)]
pub enum Turn {
    /// The agent must handle the arrival, and is still parked afterwards.
    Arrival(AgentId, Arrival),
    /// The agent goes on.
    Resume(AgentId),
    /// Every agent sleeps, and nothing will ever wake one.
    Stalled,
}

#[derive(Clone, Default)]
pub(super) enum State {
    #[default]
    Running,
    /// Parked, and would go on at once. If it has yielded, it usually goes ahead of arrivals in the same millisecond.
    Runnable { has_yielded: bool },
    /// Waits for an arrival, or for the first of these timers.
    Asleep(Vec<Contender>),
}

#[derive(Clone, Copy)]
pub(super) enum NextEvent {
    Arrival(ArrivalId),
    Agent(AgentId),
    TimerOf(AgentId),
}

impl Timeline {
    pub fn expect(&mut self, expected: Expected) -> ArrivalId {
        self.trace(|| What::Wait { job: expected.job.serial, agent: expected.to, until: None, duration: None });
        self.note_step(|| Act::Expect { job: expected.job, kind: expected.kind, lane: expected.lane });
        self.observe((expected.job.noun, expected.lane));
        self.leeway = self.leeway.saturating_add(expected.leeway());
        self.arrivals.add(expected)
    }

    /// For an arrival that takes no time, and heads its lane: it has come before the current agent next looks.
    pub fn make_instant(&mut self, id: ArrivalId) {
        self.arrivals.instant.push((id, self.current));
    }

    /// For what is sent at `from`, which may be in the past: it cannot be due before those ahead of it in its lane.
    pub fn start_in_lane(&mut self, lane: Lane, from: Moment) -> Moment {
        let ahead = self.arrivals.last_in_lane(lane).map(|last| last.from);
        ahead.map_or(from, |ahead| self.later_of(ahead, from))
    }

    pub fn cancel_arrival(&mut self, id: ArrivalId) {
        if let Some(expected) = self.arrivals.cancel(id) {
            self.cancel_job(expected.job);
        }
    }

    /// Adds an agent, asleep until something arrives for it. Its identity follows from `start`.
    pub fn spawn(&mut self, start: Job) -> AgentId {
        let id = AgentId(self.agents.len() as u32);
        let task = Job { serial: 0, ..start.aspect(Aspect::NewAgent) };
        self.agents.push(Agent::new(State::Asleep(Vec::new()), self.now(), self.bounds.lag, task));
        self.alive.push(id);
        id
    }

    pub fn end_agent(&mut self, agent: AgentId) {
        self.alive.retain(|&each| each != agent);
        self.arrivals.abandon(agent);
    }

    /// Ends an agent's sleep, because of what has just happened.
    pub fn unpark(&mut self, agent: AgentId) {
        self.wake(agent, self.floor, false);
    }

    /// The time of what has happened last.
    pub fn floor(&self) -> Moment {
        self.floor
    }

    pub fn is_alive(&self, agent: AgentId) -> bool {
        self.alive.contains(&agent)
    }

    /// If so, an agent must yield before it does what another can see.
    pub fn has_several_agents(&self) -> bool {
        self.alive.len() > 1
    }

    /// Parks the current agent without sleeping, to take in what has arrived.
    pub fn park_now(&mut self) {
        self.agent_mut().state = State::Runnable { has_yielded: false };
    }

    /// Parks the current agent in the middle of a callback, before it does something that others can see.
    pub fn yield_now(&mut self) {
        self.agent_mut().state = State::Runnable { has_yielded: true };
    }

    /// Parks the current agent until something arrives or one of `timers`, which come soonest first, falls due.
    pub fn sleep(&mut self, timers: impl IntoIterator<Item = Contender>) {
        let wanted = if self.is_steered() { usize::MAX } else { 1 };
        self.agent_mut().state = State::Asleep(timers.into_iter().take(wanted).collect());
    }

    /// With every agent parked, lets the next thing happen. The agent that it concerns becomes the current one.
    pub fn advance(&mut self) -> Turn {
        let (mut contenders, mut events) = std::mem::take(&mut self.scratch);
        let turn = loop {
            self.gather(&mut contenders, &mut events);
            if self.stops_at_horizon(&contenders) {
                continue;
            }
            if contenders.is_empty() {
                break Turn::Stalled;
            }
            let id = self.arrivals.release_race.take().unwrap_or_else(|| self.agent_mut().next_choice());
            let winner = self.chooser.race(id, RaceKind::Arrival, &mut contenders, self.floor, true);
            let first = contenders[winner];
            match events[winner] {
                NextEvent::TimerOf(agent) => {
                    self.agents[agent.0 as usize].last_timer_wakeup = first.earliest.ms;
                    self.wake(agent, first.earliest, true);
                }
                NextEvent::Agent(agent) => {
                    self.raise_floor(first, SlotKind::Pause, &contenders);
                    break self.resume(agent);
                }
                NextEvent::Arrival(id) => {
                    self.raise_floor(first, self.arrivals.heads[&id].kind, &contenders);
                    if let Some(turn) = self.deliver(id) {
                        break turn;
                    }
                }
            }
        };
        self.scratch = (contenders, events);
        turn
    }

    /// Fixes the time at which `first` happens.
    fn raise_floor(&mut self, first: Contender, kind: SlotKind, contenders: &[Contender]) {
        let (after, before) = ([first.earliest, self.floor], contenders.iter().filter_map(|each| each.latest));
        // If another contender must come before the usual time of `first`, then `first` comes early too.
        let can_wait = before.clone().all(|latest| first.usual <= latest.ms);
        let usual = if can_wait { first.usual } else { contenders.iter().map(|each| each.usual).min().unwrap_or(0) };
        self.floor = self.chooser.place(Placement {
            id: first.job.aspect(Aspect::ArrivalTime).id,
            kind,
            after: &after,
            before,
            usual,
        });
    }

    /// Lists everything that could be next, in the order that breaks ties.
    fn gather(&self, contenders: &mut Vec<Contender>, events: &mut Vec<NextEvent>) {
        contenders.clear();
        events.clear();
        let mut enter = |event, contender| {
            events.push(event);
            contenders.push(contender);
        };
        let agents = || self.alive.iter().map(|&id| (id, &self.agents[id.0 as usize]));
        let runnable = |wanted: bool| {
            agents().filter(
                move |(_, agent)| matches!(agent.state, State::Runnable { has_yielded } if has_yielded == wanted),
            )
        };
        runnable(true).for_each(|(id, agent)| enter(NextEvent::Agent(id), agent.contender()));
        if self.is_steered() {
            let heads = self.arrivals.heads.iter().filter(|(id, _)| !self.arrivals.waits_for_earlier_instant(**id));
            heads.for_each(|(&id, each)| enter(NextEvent::Arrival(id), each.contender()));
        } else if let Some(id) = self.arrivals.soonest() {
            enter(NextEvent::Arrival(id), self.arrivals.heads[&id].contender());
        }
        let can_go_on = runnable(false).filter(|(id, _)| self.arrivals.next_instant(*id).is_none());
        can_go_on.for_each(|(id, agent)| enter(NextEvent::Agent(id), agent.contender()));
        for (id, agent) in agents() {
            let State::Asleep(timers) = &agent.state else { continue };
            for timer in timers {
                // Ranks of different agents must not tie.
                let rank = timer.rank.map(|rank| u64::from(id.0) << 48 | rank);
                enter(NextEvent::TimerOf(id), Contender { rank, ..*timer });
            }
        }
    }

    /// Gives nothing if the agent that it was bound for has ended.
    fn deliver(&mut self, id: ArrivalId) -> Option<Turn> {
        let expected = self.arrivals.remove(id).filter(|expected| self.is_alive(expected.to))?;
        let (Expected { to, job, .. }, at) = (expected, self.floor);
        // Had it come before the timer that woke the agent, it would have woken the agent itself.
        let noticed = at.ms.max(self.agents[to.0 as usize].last_timer_wakeup);
        if noticed != expected.usual_time() && self.is_steered() {
            self.chooser.deviations.push(expected.arriving_at(noticed));
        }
        // The pool and the sockets observe what the program gets to see of theirs.
        if !matches!(expected.kind, SlotKind::Disk | SlotKind::Loopback) {
            self.observe(id);
        }
        self.wake(to, at, expected.usual > 0);
        self.current = to;
        self.chooser.leftovers.on_arrival(job);
        self.trace_ready(job, at);
        Some(Turn::Arrival(to, Arrival { id, job, at }))
    }

    /// A run may end before an arrival that was held back has come. The report gives its delay so far.
    pub(super) fn note_overdue_arrivals(&mut self) {
        let overdue = self.arrivals.heads.values().filter(|each| each.usual_time() < self.floor.ms);
        self.chooser.deviations.extend(overdue.map(|each| each.arriving_at(self.floor.ms)));
    }

    /// Lag counts from the later of `at` and the moment that the agent became free.
    pub(super) fn wake(&mut self, agent: AgentId, at: Moment, waited: bool) {
        let agent = &mut self.agents[agent.0 as usize];
        if matches!(agent.state, State::Asleep(_)) {
            agent.state = State::Runnable { has_yielded: false };
            let has_all_its_lag = agent.limit == agent.now + self.bounds.lag;
            agent.now = self.chooser.later_of(agent.now, at);
            agent.limit = match has_all_its_lag {
                true => agent.now + self.bounds.lag,
                false => self.chooser.later_of(agent.limit, at + self.bounds.lag),
            };
            if waited {
                agent.work.waited();
            }
        }
    }

    fn resume(&mut self, id: AgentId) -> Turn {
        self.current = id;
        let Agent { now, task, .. } = *self.agent();
        if self.floor.ms != now.ms && self.is_steered() {
            let at = self.floor.ms;
            self.chooser.deviations.push(Deviation::Pause { job: task, site: None, ms: at - now.ms, at });
        }
        let floor = self.floor;
        let agent = self.agent_mut();
        (agent.state, agent.now) = (State::Running, floor);
        agent.resumptions += 1;
        Turn::Resume(id)
    }
}

impl Agent {
    fn contender(&self) -> Contender {
        let job =
            Job { noun: noun::LOOP, ..self.task.aspect(Aspect::Resumption).aspect(Aspect::Nth(self.resumptions)) };
        Contender::between(job, self.now, self.limit, self.now.ms)
    }
}
