//! A subject as the search sees it.

use std::rc::Rc;

use everytick_explore::{End, Inspect, Outcome, Runner};
use everytick_loop::{Id, Site};
use everytick_runtime::{Ending, Heaps, Limit, RunResult, Sources};
use everytick_world::Files;

use crate::Subject;

/// The exit code of a run that is cut off, which is the one that `timeout` uses.
pub const CUT_OFF: u8 = 124;
/// What a shell reports for a command that Ctrl-C has ended.
pub const INTERRUPTED: u8 = 130;
/// The exit code when everytick itself could not do the job.
pub const COULD_NOT_RUN: u8 = 2;

pub fn runner(subject: &Subject, heaps: Heaps) -> Runner<'_> {
    let heaps = Rc::new(heaps);
    Box::new(move |setup| for_search(subject, subject.run(&heaps, setup, None)))
}

pub fn for_search(subject: &Subject, run: RunResult) -> everytick_explore::Run {
    let (end, exit) = (end_of(&run), exit_code(&run.ending).into());
    let RunResult { stdout, stderr, diagnostics, record, sources, files, .. } = run;
    let text = |bytes: Vec<u8>| String::from_utf8_lossy(&bytes).into_owned();
    let outcome = Outcome { stdout: text(stdout), stderr: text(stderr), exit, errors: diagnostics.errors, end };
    let program = Box::new(Inspected { sources, files, input_hash: subject.input_hash() });
    everytick_explore::Run { outcome, record, program }
}

pub fn exit_code(ending: &Ending) -> u8 {
    match ending {
        Ending::Exited(code) => *code as u8,
        Ending::CutOff(Limit::Interrupted, _) => INTERRUPTED,
        Ending::CutOff(..) | Ending::Starved(_) | Ending::Deadlocked(_) => CUT_OFF,
        Ending::Failed(_) => COULD_NOT_RUN,
    }
}

/// A hash of all that a run was given: `input_hash`, and the contents of the files that it read, wherever they lie.
pub fn fingerprint(input_hash: Id, files: &Files) -> u32 {
    files.inputs().iter().fold(input_hash.0, |sum, (_, contents)| sum.wrapping_add(Id(0).with(*contents).0)) as u32
}

pub(crate) fn end_of(run: &RunResult) -> End {
    match (&run.ending, run.diagnostics.unsupported.first()) {
        // A run that lacked an API says nothing about the program.
        (_, Some(missing)) => End::Unable(missing.clone()),
        (Ending::Exited(_), _) => End::Exited,
        (Ending::Failed(_), _) if run.diagnostics.has_failed_step => End::Exited,
        (Ending::Starved(_) | Ending::Deadlocked(_), _) => End::Starved(run.describe_ending()),
        (Ending::Failed(problem), _) => End::Unable(problem.clone()),
        (Ending::CutOff(limit, _), _) => {
            End::CutOff { reason: run.describe_ending(), costly: !matches!(limit, Limit::Endless | Limit::Until(_)) }
        }
    }
}

struct Inspected {
    sources: Sources,
    files: Files,
    input_hash: Id,
}

impl Inspect for Inspected {
    fn place(&self, site: Site) -> String {
        self.sources.describe(site)
    }

    fn source_line(&self, site: Site) -> Option<String> {
        self.sources.source_line(site).map(str::to_owned)
    }

    fn fingerprint(&self) -> u32 {
        fingerprint(self.input_hash, &self.files)
    }
}
