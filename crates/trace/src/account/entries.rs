//! Which events an account shows, and in what groups.

use everytick_loop::node::Phase;
use everytick_loop::trace::What;
use everytick_loop::{Micros, Site};
use rustc_hash::FxHashMap;

use super::Folding;
use crate::Trace;
use crate::jobs::{Owner, TracedJob};

pub(super) struct AccountEntry<'a> {
    pub agent: u32,
    pub time: Micros,
    pub kind: EntryKind<'a>,
    /// Each with whether it went to standard error.
    pub output: Vec<(bool, String)>,
}

pub(super) enum EntryKind<'a> {
    Phase {
        turn: u64,
        name: &'static str,
    },
    Job(&'a TracedJob),
    /// A job prints after something else has been shown.
    Resumed(&'a TracedJob),
    Packages {
        names: Vec<&'a str>,
        jobs: usize,
    },
    Render(Vec<&'static str>),
    Forced {
        site: Option<Site>,
        steps: Vec<&'static str>,
    },
    /// Output that belongs to no job, once the trace is full.
    Output,
}

/// Where an agent's loop is. A phase is shown only when one of its jobs is.
#[derive(Default)]
struct Position {
    turn: u64,
    phase: Phase,
    is_unshown: bool,
}

struct Builder<'a> {
    trace: &'a Trace,
    entries: Vec<AccountEntry<'a>>,
    positions: FxHashMap<u32, Position>,
    agent: u32,
    time: Micros,
}

pub(super) fn of(trace: &Trace, folding: Folding) -> Vec<AccountEntry<'_>> {
    let mut builder = Builder { trace, entries: Vec::new(), positions: FxHashMap::default(), agent: 0, time: 0 };
    for (index, event) in trace.events().iter().enumerate() {
        (builder.agent, builder.time) = (event.agent.0, event.time);
        match (&event.what, trace.jobs.running_at(index)) {
            (What::Phase(phase), _) => builder.enter_phase(*phase),
            (What::Start { .. }, Some(job)) => match job.owner {
                Owner::Builtin => {}
                Owner::Package if folding == Folding::PackagesAndRepeats => builder.fold_into_packages(job),
                _ if folding == Folding::PackagesAndRepeats && job.is_silent_press() => {}
                _ => builder.add_job(job),
            },
            // The browser lays the page out to find the target of a click. The program did not cause that.
            (What::Render { site: None, .. }, Some(job)) if !job.is_frame() => {}
            (What::Render { step, forced, site }, _) => builder.add_step(step.name(), *forced, *site),
            (What::Stdout(text), job) => builder.add_output(job, false, text),
            (What::Stderr(text), job) => builder.add_output(job, true, text),
            _ => {}
        }
    }
    builder.entries
}

impl<'a> Builder<'a> {
    fn add(&mut self, kind: EntryKind<'a>) {
        self.entries.push(AccountEntry { agent: self.agent, time: self.time, kind, output: Vec::new() });
    }

    fn last(&mut self) -> Option<&mut EntryKind<'a>> {
        self.entries.last_mut().filter(|last| last.agent == self.agent).map(|last| &mut last.kind)
    }

    fn enter_phase(&mut self, phase: Phase) {
        let position = self.positions.entry(self.agent).or_default();
        position.turn += u64::from(phase == Phase::Pending && position.phase.is_timers());
        (position.phase, position.is_unshown) = (phase, phase != Phase::Outside);
    }

    fn add_job(&mut self, job: &'a TracedJob) {
        let position = self.positions.entry(self.agent).or_default();
        if std::mem::take(&mut position.is_unshown) {
            let phase = EntryKind::Phase { turn: position.turn, name: position.phase.name() };
            self.add(phase);
        }
        self.add(EntryKind::Job(job));
    }

    fn fold_into_packages(&mut self, job: &TracedJob) {
        let name = job.site.map_or("", |site| package_of(&self.trace.file(site).name));
        let Some(EntryKind::Packages { names, jobs }) = self.last() else {
            return self.add(EntryKind::Packages { names: vec![name], jobs: 1 });
        };
        *jobs += 1;
        names.extend((!names.contains(&name)).then_some(name));
    }

    fn add_step(&mut self, step: &'static str, forced: bool, at: Option<Site>) {
        match self.last() {
            Some(EntryKind::Render(steps)) if !forced && !steps.contains(&step) => steps.push(step),
            Some(EntryKind::Forced { site, steps }) if forced && *site == at && !steps.contains(&step) => {
                steps.push(step)
            }
            _ if forced => self.add(EntryKind::Forced { site: at, steps: vec![step] }),
            _ => self.add(EntryKind::Render(vec![step])),
        }
    }

    fn add_output(&mut self, job: Option<&'a TracedJob>, is_error: bool, text: &str) {
        match (self.last(), job) {
            (Some(EntryKind::Job(shown) | EntryKind::Resumed(shown)), Some(job)) if shown.serial == job.serial => {}
            (Some(EntryKind::Forced { .. }), _) | (Some(EntryKind::Output), None) => {}
            (_, job) => self.add(job.map_or(EntryKind::Output, EntryKind::Resumed)),
        }
        let Some(AccountEntry { output, .. }) = self.entries.last_mut() else { return };
        match output.last_mut() {
            Some((was_error, earlier)) if *was_error == is_error => earlier.push_str(text),
            _ => output.push((is_error, text.to_owned())),
        }
    }
}

fn package_of(path: &str) -> &str {
    let inside = path.rsplit("node_modules/").next().unwrap_or(path);
    let end = inside.match_indices('/').nth(usize::from(inside.starts_with('@')));
    end.map_or(inside, |(end, _)| &inside[..end])
}
