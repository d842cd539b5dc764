//! What will arrive at an agent from outside: finished work requests, packets, frames, input.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;

use crate::{AgentId, Aspect, Contender, Deviation, Id, Job, Millis, Moment, SlotKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ArrivalId(u64);

/// A first-in first-out channel, such as one direction of a socket. All its arrivals must have the same `longest`, but
/// for an instant one at its start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Lane(pub u64);

/// Something that will arrive between `from` and `longest` after it.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub to: AgentId,
    pub job: Job,
    pub kind: SlotKind,
    pub lane: Option<Lane>,
    pub from: Moment,
    /// How long it takes on an ideal machine.
    pub usual: Millis,
    pub longest: Millis,
}

impl Expected {
    pub(super) fn contender(&self) -> Contender {
        let latest = self.from + self.longest.max(self.usual);
        Contender {
            is_request: self.kind == SlotKind::Disk,
            ..Contender::between(self.job, self.from, latest, self.usual_order())
        }
    }

    fn usual_order(&self) -> Millis {
        if self.kind == SlotKind::Release { 0 } else { self.usual_time() }
    }

    pub(super) fn arriving_at(&self, at: Millis) -> Deviation {
        Deviation::Late { job: self.job, kind: self.kind, ms: at - self.usual_time(), latency: at - self.from.ms, at }
    }

    /// How far its time can be from the usual one with no load on the machine.
    pub(super) fn leeway(&self) -> Millis {
        match self.kind {
            SlotKind::Disk | SlotKind::Loopback => 2 * self.usual,
            _ => self.longest.max(self.usual),
        }
    }

    pub(super) fn usual_time(&self) -> Millis {
        self.from.ms + self.usual
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Arrival {
    pub id: ArrivalId,
    pub job: Job,
    pub at: Moment,
}

#[derive(Clone, Default)]
pub(super) struct Arrivals {
    /// The arrivals with nothing ahead of them in their lane, oldest first.
    pub heads: BTreeMap<ArrivalId, Expected>,
    /// The same by usual time, so that a plain run needs only the first.
    by_usual_time: BTreeSet<(Millis, ArrivalId)>,
    behind: FxHashMap<Lane, VecDeque<(ArrivalId, Expected)>>,
    /// The heads that are part of a system call, oldest first, each with the agent that has made it.
    pub instant: Vec<(ArrivalId, AgentId)>,
    pub count: u64,
    /// The identity of the next race, if a mouse release has just been added. Other races are identified by counting.
    /// This one must not be counted, or schedules stored before releases were raced would change their meaning.
    pub release_race: Option<Id>,
}

impl Arrivals {
    pub fn add(&mut self, expected: Expected) -> ArrivalId {
        if expected.kind == SlotKind::Release {
            self.release_race = Some(expected.job.aspect(Aspect::MouseRelease).id);
        }
        self.count += 1;
        let id = ArrivalId(self.count);
        match expected.lane.and_then(|lane| self.behind.get_mut(&lane)) {
            Some(waiting) => waiting.push_back((id, expected)),
            None => {
                self.behind.extend(expected.lane.map(|lane| (lane, VecDeque::new())));
                self.make_head(id, expected);
            }
        }
        id
    }

    /// Takes out the head of a lane, and lets the next in its lane follow.
    pub fn remove(&mut self, id: ArrivalId) -> Option<Expected> {
        let expected = self.heads.remove(&id)?;
        self.instant.retain(|(each, _)| *each != id);
        self.by_usual_time.remove(&(expected.usual_order(), id));
        if let Some(lane) = expected.lane {
            match self.behind.get_mut(&lane).and_then(VecDeque::pop_front) {
                Some((id, next)) => self.make_head(id, next),
                None => drop(self.behind.remove(&lane)),
            }
        }
        Some(expected)
    }

    /// Takes out an arrival from anywhere in its lane.
    pub fn cancel(&mut self, id: ArrivalId) -> Option<Expected> {
        self.remove(id).or_else(|| {
            let take = |waiting: &mut VecDeque<(ArrivalId, Expected)>| {
                waiting.remove(waiting.binary_search_by_key(&id, |(id, _)| *id).ok()?)
            };
            Some(self.behind.values_mut().find_map(take)?.1)
        })
    }

    pub fn last_in_lane(&self, lane: Lane) -> Option<&Expected> {
        let last = self.behind.get(&lane)?.back().map(|(_, last)| last);
        last.or_else(|| self.heads.values().find(|head| head.lane == Some(lane)))
    }

    /// The instant arrival that comes next among those of `agent`'s system calls.
    pub fn next_instant(&self, agent: AgentId) -> Option<ArrivalId> {
        self.instant.iter().find(|(_, caller)| *caller == agent).map(|(id, _)| *id)
    }

    pub fn waits_for_earlier_instant(&self, id: ArrivalId) -> bool {
        self.instant.iter().any(|&(each, caller)| each == id && self.next_instant(caller) != Some(id))
    }

    pub fn soonest(&self) -> Option<ArrivalId> {
        self.by_usual_time.first().map(|(_, id)| *id)
    }

    /// Forgets everything that is bound for `agent`.
    pub fn abandon(&mut self, agent: AgentId) {
        self.behind.values_mut().for_each(|waiting| waiting.retain(|(_, each)| each.to != agent));
        let lost: Vec<_> = self.heads.iter().filter(|(_, each)| each.to == agent).map(|(id, _)| *id).collect();
        for id in lost {
            self.remove(id);
        }
    }

    fn make_head(&mut self, id: ArrivalId, expected: Expected) {
        self.by_usual_time.insert((expected.usual_order(), id));
        self.heads.insert(id, expected);
    }
}
