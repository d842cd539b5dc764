//! The outcomes of a search, as the viewer shows them.

use std::rc::Rc;

use everytick_explore::report::{self, Setting};
use everytick_explore::{End, Exploration, Finding, Token};
use everytick_loop::{Bounds, Replay, Schedule, Setup};
use everytick_runtime::{Heaps, RunResult};
use everytick_trace::Trace;
use everytick_trace::viewer::{Outcome, Printed, Races, TraceData, Verdict};

use crate::Subject;
use crate::exploring::end_of;
use crate::tracing::{STATEMENTS_FOR_VIEWER, trace_of};

/// The viewer gets traces of the first outcomes, up to this many outcomes and this many events.
const MOST_TRACED_OUTCOMES: usize = 100;
pub const MOST_EVENTS_OF_OUTCOMES: usize = 1_000_000;

/// One run, traced for the viewer.
pub struct TracedRun {
    trace: Trace,
    stdout: String,
    end: End,
}

impl TracedRun {
    pub fn new(subject: &Subject, heaps: &Rc<Heaps>, bounds: Bounds, schedule: &Schedule) -> TracedRun {
        TracedRun::of(subject, &|setup| subject.run(heaps, setup, None), bounds, schedule)
    }

    pub fn of(subject: &Subject, run: &dyn Fn(Setup) -> RunResult, bounds: Bounds, schedule: &Schedule) -> TracedRun {
        let strategy = Some(Box::new(Replay(schedule.clone())) as _);
        let mut run =
            run(Setup { bounds, strategy, trace: true, statements: STATEMENTS_FOR_VIEWER, ..Setup::default() });
        let stdout = String::from_utf8_lossy(&run.stdout).into_owned();
        TracedRun { trace: trace_of(subject, &mut run), stdout, end: end_of(&run) }
    }

    pub fn for_viewer(&self) -> TraceData {
        self.trace.for_viewer()
    }

    pub fn events(&self) -> usize {
        self.trace.events().len()
    }

    /// A test's failure beside this default run, or this run alone if it is the one that fails.
    pub fn with_failure(&self, failing: Option<&TracedRun>, heading: String, command: String) -> Races {
        let outcome = Outcome {
            verdict: Verdict::Fails,
            is_default: failing.is_none(),
            heading,
            printed: Printed::against(&failing.unwrap_or(self).stdout, &self.stdout),
            details: Vec::new(),
            command,
            trace: failing.map(|own| (own.for_viewer(), self.trace.first_divergence(&own.trace))),
        };
        Races { verdict: String::new(), usual: self.for_viewer(), outcomes: vec![outcome] }
    }

    /// Stands in for a search, if this default run took seconds to reach a limit. Every other run would too.
    pub fn without_search(&self) -> Option<Races> {
        let End::CutOff { reason, costly: true } = &self.end else { return None };
        let outcome = Outcome {
            verdict: Verdict::None,
            is_default: true,
            heading: format!("No verdict: {reason}"),
            printed: Printed::against(&self.stdout, &self.stdout),
            details: Vec::new(),
            command: String::new(),
            trace: None,
        };
        let verdict = "The default run did not end, so no other order was tried.".to_owned();
        Some(Races { verdict, usual: self.for_viewer(), outcomes: vec![outcome] })
    }

    /// The outcomes of a search, each beside this default run. `trace` may decline to trace one.
    pub fn with_outcomes(
        &self,
        exploration: &Exploration,
        setting: &Setting<'_>,
        command: &dyn Fn(&Token) -> String,
        trace: &dyn Fn(&Schedule) -> Option<TracedRun>,
    ) -> Races {
        let findings = || exploration.outcomes.iter().chain(&exploration.cut_off);
        let is_default = |finding: &Finding| finding.token.schedule.is_empty();
        let rival = findings().find(|finding| !is_default(finding)).map_or(&self.stdout, |each| &each.outcome.stdout);
        let mut events = 0;
        let outcomes = findings().enumerate().map(|(index, finding)| {
            let has_room = index < MOST_TRACED_OUTCOMES && events < MOST_EVENTS_OF_OUTCOMES;
            let own = (has_room && !is_default(finding)).then(|| trace(&finding.token.schedule)).flatten();
            events += own.as_ref().map_or(0, TracedRun::events);
            let other = if is_default(finding) { rival } else { &self.stdout };
            Outcome {
                verdict: match finding.failure {
                    _ if !finding.outcome.is_verdict() => Verdict::None,
                    Some(_) => Verdict::Fails,
                    None => Verdict::Passes,
                },
                is_default: is_default(finding),
                heading: report::heading(finding, index + 1),
                printed: Printed::against(&finding.outcome.stdout, other),
                details: report::causes(&finding.explanation),
                command: command(&finding.token),
                trace: own.map(|own| (own.for_viewer(), self.trace.first_divergence(&own.trace))),
            }
        });
        Races { verdict: report::verdict(exploration, setting), outcomes: outcomes.collect(), usual: self.for_viewer() }
    }
}

/// Traces the outcomes of a search, each beside the default run.
pub fn races(
    subject: &Subject,
    exploration: &Exploration,
    setting: &Setting<'_>,
    command: &dyn Fn(&Token) -> String,
) -> Races {
    let heaps = Rc::new(Heaps::restored());
    let trace = |schedule: &Schedule| TracedRun::new(subject, &heaps, exploration.bounds, schedule);
    trace(&Schedule::default()).with_outcomes(exploration, setting, command, &|schedule| Some(trace(schedule)))
}
