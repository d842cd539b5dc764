//! Turns the deviations of a failing run into the rules of a preload. `preload/types.d.ts` describes those.

use everytick_loop::{Act, Deviation, Job, Millis, RaceKind, Reading, Record, Site, Step, Variation, noun};
use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::calls::{Call, Calls, Family};

/// A longer list is no longer something to read.
const MOST_IN_TURN: usize = 60;
const MOST_VALUES: usize = 2000;
/// Real timeouts can swap if they are due within this many milliseconds.
const CLOSE: Millis = 3;

#[derive(Clone, Serialize)]
pub(crate) struct Rule {
    #[serde(flatten)]
    pub call: Call,
    #[serde(flatten)]
    effect: Effect,
    #[serde(rename = "keepsPhase", skip_serializing_if = "std::ops::Not::not")]
    keeps_phase: bool,
}

#[derive(Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Effect {
    PauseBefore(Millis),
    PauseAfter(Millis),
    PauseAfterCallback(Millis),
    StartLate(Millis),
    #[serde(rename_all = "camelCase")]
    DueAfter {
        at: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        nth: Option<usize>,
        longest_pause: Millis,
    },
    WriteLate(Millis),
    FinishLate(Millis),
    InTurn(bool),
    Cut(Millis),
    Values(Vec<f64>),
}

/// Which part of a file operation is slow. A schedule says only when it ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Slow {
    Start,
    Write,
    Finish,
    /// They all run one at a time, in the order of the failing run.
    Turn,
    /// They all finish late, which widens the gap that something else has to hit.
    All,
}

/// One way to force a schedule.
#[derive(Clone, Copy)]
pub(crate) struct Way {
    /// Added to each delay, for the time that real calls take.
    pub margin: Millis,
    pub slow: Slow,
    /// The rules apply to every call from their line, in case a real run counts otherwise.
    pub is_for_all: bool,
    /// A pause follows a call of the project's own. What a package began as it loaded is over sooner in a real run.
    pub skips_packages: bool,
    pub has_random_numbers: bool,
    /// Of the dates, only one is forced, and with it the moment at which a second ends.
    pub has_first_date_only: bool,
    /// In place of the schedule's delays, timeouts that ran close together are kept in their order.
    pub orders_timers: bool,
}

pub(crate) struct Rules<'a> {
    pub calls: &'a Calls,
    pub record: &'a Record,
    pub way: Way,
}

impl Rules<'_> {
    pub fn all(&self) -> Vec<Rule> {
        let rules = if self.way.orders_timers { self.of_close_timeouts() } else { self.of_deviations() };
        let rules = rules.into_iter().map(|(call, effect)| Rule { call, effect, keeps_phase: false });
        rules
            .chain([Reading::Date, Reading::Monotonic, Reading::Random].into_iter().flat_map(|each| self.values(each)))
            .collect()
    }

    /// A pause can put a timeout behind one that was set earlier.
    pub fn of_close_timeouts(&self) -> Vec<(Call, Effect)> {
        let timeout = |job: Job| self.calls.of_job(job).filter(|call| call.name == noun::TIMEOUT);
        let (mut started, mut rules) = (Vec::<(Millis, Job, &Call)>::new(), Vec::new());
        let (mut pending, mut set_at) = (Vec::<(Job, &Call)>::new(), FxHashMap::default());
        let own = |call: &Call| Call { nth: call.nth.filter(|_| !self.way.is_for_all), ..call.clone() };
        let rule = |later: &Call, earlier: &Call| {
            let Call { at, nth, .. } = own(earlier);
            (own(later), Effect::DueAfter { at, nth, longest_pause: self.way.margin })
        };
        for step in &self.record.steps {
            match step.act {
                Act::Ask { job, .. } if let Some(call) = timeout(job) => {
                    pending.push((job, call));
                    set_at.insert(job.serial, started.len());
                }
                Act::Start(job) if let Some(call) = timeout(job) => {
                    let since = &started[set_at.get(&job.serial).copied().unwrap_or(started.len())..];
                    let close = since.iter().rev().take_while(|(at, ..)| step.at - at <= CLOSE);
                    let mut ahead = close.filter(|(_, other, _)| other.serial < job.serial);
                    rules.extend(ahead.next().map(|(.., other)| rule(call, other)));
                    pending.retain(|(other, _)| other.serial != job.serial);
                    started.push((step.at, job, call));
                }
                _ => {}
            }
        }
        // The run may have ended with the callback that has overtaken these.
        if let Some(&(_, last, earlier)) = started.last() {
            let overtaken = |(job, _): &&(Job, &Call)| job.serial > last.serial && set_at[&job.serial] < started.len();
            rules.extend(pending.iter().rev().filter(overtaken).take(1).map(|(_, call)| rule(call, earlier)));
        }
        rules.split_off(rules.len().saturating_sub(MOST_IN_TURN))
    }

    fn of_deviations(&self) -> Vec<(Call, Effect)> {
        let deviations = self.record.deviations.iter().enumerate();
        let mut rules = Vec::from_iter(deviations.filter_map(|(index, deviation)| self.of_deviation(index, deviation)));
        if self.way.is_for_all {
            rules.extend(
                self.calls.outputs_of_children().map(|call| (call.clone(), Effect::FinishLate(self.way.margin))),
            );
            for Call { nth, part, .. } in rules.iter_mut().map(|(call, _)| call) {
                *nth = None;
                *part = part
                    .take()
                    .map(|part| Vec::from_iter(part.split(' ').filter(|word| word.parse::<u32>().is_err())).join(" "));
            }
        }
        if matches!(self.way.slow, Slow::Turn | Slow::All) {
            let calls = self.record.order.iter().filter_map(|&job| self.calls.of_job(job));
            let files = Vec::from_iter(calls.filter(|call| call.family == Family::File));
            let last = &files[files.len().saturating_sub(MOST_IN_TURN)..];
            let effect = if self.way.slow == Slow::Turn {
                Effect::InTurn(true)
            } else {
                Effect::FinishLate(3 * self.way.margin)
            };
            rules.extend(last.iter().map(|&call| (call.clone(), effect.clone())));
        }
        rules
    }

    pub fn setting(&self, wanted: Variation) -> Option<Millis> {
        self.record.deviations.iter().find_map(|deviation| match *deviation {
            Deviation::Setting { variation, value, .. } if variation == wanted => Some(value),
            _ => None,
        })
    }

    fn of_deviation(&self, index: usize, deviation: &Deviation) -> Option<(Call, Effect)> {
        let (before, after) =
            self.record.steps.split_at(self.record.steps.partition_point(|step| step.deviations <= index));
        let last_asked = || before.iter().rev().find_map(|step| self.asked(step));
        let is_timed = |own: Job| {
            self.record
                .deviations
                .iter()
                .any(|each| matches!(each, Deviation::Late { job, .. } if job.serial == own.serial))
        };
        match *deviation {
            // The loop came to its timers sooner, which is as if the latest had been set later.
            Deviation::Pause { ms: ..0, .. } => {
                let (_, call) = before
                    .iter()
                    .rev()
                    .filter_map(|step| self.asked(step))
                    .find(|(job, _)| job.noun == noun::TIMEOUT)?;
                Some((call.clone(), Effect::StartLate(self.way.margin)))
            }
            Deviation::Pause { site: Some(site), ms, .. } if let Some(call) = self.paused_call(before, after, site) => {
                Some((call.clone(), Effect::PauseBefore(ms + self.way.margin)))
            }
            Deviation::Pause { at, .. } => self.pause_until(before, Some(at)),
            Deviation::Late { ms: ..=0, .. } => None,
            Deviation::Late { job, latency, .. } => self.hold(job, latency),
            Deviation::Overtake { kind: RaceKind::Segmentation, .. } => Some((last_asked()?.1.clone(), Effect::Cut(0))),
            Deviation::Setting { variation: Variation::Cut, value, .. } => {
                Some((last_asked()?.1.clone(), Effect::Cut(value)))
            }
            Deviation::Overtake { kind: RaceKind::Arrival, loser, .. } if loser.is_loop() => {
                self.pause_until(before, None)
            }
            Deviation::Overtake { loser, .. } if !is_timed(loser) => self.hold(loser, 0),
            Deviation::Overtake { .. } | Deviation::Setting { .. } => None,
        }
    }

    fn asked(&self, step: &Step) -> Option<(Job, &Call)> {
        match step.act {
            Act::Ask { job, .. } => Some((job, self.calls.of_job(job).filter(|call| call.name != "child")?)),
            _ => None,
        }
    }

    /// A socket reads the clock before it names its job, and all others after.
    fn paused_call(&self, before: &[Step], after: &[Step], site: Site) -> Option<&Call> {
        let is_at_site = |(job, _): &(Job, &Call)| job.site == Some(site);
        let earlier = before.last().and_then(|step| self.asked(step)).filter(|(_, call)| call.family != Family::Socket);
        let later = || after.first().and_then(|step| self.asked(step)).filter(is_at_site);
        earlier.filter(is_at_site).or_else(later).map(|(_, call)| call)
    }

    /// The pause begins after the last task that a preload can recognise, since it sees nothing that follows.
    fn pause_until(&self, before: &[Step], end: Option<Millis>) -> Option<(Call, Effect)> {
        let length = |step: &Step| end.map_or(0, |end| end - step.at) + self.way.margin;
        let steps = before.iter().rev().filter(|step| step.agent == before[before.len() - 1].agent);
        let mut pauses = steps.filter_map(|step| match step.act {
            Act::Start(job) => {
                let call = self.calls.of_job(job).filter(|call| matches!(call.family, Family::Timer | Family::File))?;
                Some((call.clone(), Effect::PauseAfterCallback(length(step))))
            }
            _ => Some((self.asked(step)?.1.clone(), Effect::PauseAfter(length(step)))),
        });
        pauses.find(|(call, _)| !(self.way.skips_packages && call.at.contains("node_modules/")))
    }

    fn hold(&self, job: Job, latency: Millis) -> Option<(Call, Effect)> {
        let (call, ms) = (self.calls.of_job(job)?, latency + self.way.margin);
        let effect = match (call.family, self.way.slow) {
            (Family::Timer, _) | (Family::File, Slow::Turn) => return None,
            (Family::File, Slow::Write) if call.name == "write" => Effect::WriteLate(ms),
            (Family::File, Slow::Start | Slow::Write | Slow::All) => Effect::StartLate(ms),
            _ => Effect::FinishLate(ms),
        };
        Some((call.clone(), effect))
    }

    /// A clock is forced only if the failure is about its readings. A delay must show on the real one.
    fn values(&self, reading: Reading) -> Vec<Rule> {
        let has = |variation| self.setting(variation).is_some();
        let keeps_phase =
            reading == Reading::Date && (has(Variation::Phase) || has(Variation::Tick) || self.way.has_first_date_only);
        let is_default = self.record.schedule.is_empty();
        let is_needed = match reading {
            Reading::Date if self.way.has_first_date_only => is_default || has(Variation::Phase),
            Reading::Date => keeps_phase || has(Variation::EarlyTimer) || is_default && !self.way.orders_timers,
            Reading::Monotonic => has(Variation::EarlyTimer),
            Reading::Random => has(Variation::Seed) || self.way.has_random_numbers,
        };
        let lists =
            || self.calls.values.iter().filter(|((kind, _), _)| *kind == reading && is_needed).map(|(_, list)| list);
        let first = lists().map(|(_, values)| values[0]).fold(f64::INFINITY, f64::min);
        let start = match reading {
            Reading::Random => 0.0,
            _ if keeps_phase => first - first.rem_euclid(1000.0),
            _ => first,
        };
        let is_first_only = keeps_phase && self.way.has_first_date_only;
        let rule = |(call, values): &(Call, Vec<f64>)| {
            let values =
                values.iter().take(if is_first_only { 1 } else { MOST_VALUES }).map(|value| value - start).collect();
            Rule { call: call.clone(), effect: Effect::Values(values), keeps_phase }
        };
        // Packages may read the date as they load, long before the test does.
        let last_begun = lists().max_by(|one, other| one.1[0].total_cmp(&other.1[0])).filter(|_| is_first_only);
        last_begun.map_or_else(|| lists().map(rule).collect(), |list| vec![rule(list)])
    }
}
