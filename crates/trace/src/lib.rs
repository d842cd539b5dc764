//! Turns the events of a run into something to read: a terminal account, a viewer, and exports. No engine.

mod account;
mod divergence;
mod findings;
mod jobs;
mod jsonl;
mod perfetto;
mod reasons;
pub mod viewer;
mod words;

pub use account::{Folding, Palette};
use everytick_loop::Site;
use everytick_loop::trace::{Event, Note, What};
pub use findings::Finding;
use jobs::Jobs;
pub use words::printable;

/// All that is known of a traced run.
pub struct Recording {
    /// The program's name, as the user typed it.
    pub title: String,
    pub is_page: bool,
    pub events: Vec<Event>,
    /// [`Site::file`] indexes these.
    pub files: Vec<File>,
    pub ending: Ending,
    pub problems: Vec<Problem>,
}

/// What a run has to say for itself, beside its uncaught errors: a limit that it reached, or an API that it lacked.
pub struct Problem {
    pub text: String,
    /// False if the program may be sound.
    pub is_error: bool,
    pub site: Option<Site>,
}

pub struct File {
    pub name: String,
    pub text: String,
    pub is_package: bool,
}

pub struct Ending {
    pub kind: EndKind,
    /// If the run was cut off, what limit it reached, as the middle of a sentence.
    pub limit: Option<String>,
    pub exit: u8,
    pub in_words: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EndKind {
    /// The program ended by itself, or was ended by an error or by a limit on its work.
    Over,
    /// It would have gone on, or waited, for longer.
    StillAlive,
    /// Ticks or microtasks from this place never let the loop go on.
    Starved { site: Option<Site>, by: &'static str },
}

pub struct Trace {
    recording: Recording,
    lines: words::Lines,
    jobs: Jobs,
    findings: Vec<Finding>,
    /// The agents that are child processes.
    children: Vec<u32>,
}

impl Trace {
    /// Of any agent but the first.
    fn agent_name(&self, agent: u32) -> String {
        format!("{} {agent}", if self.children.contains(&agent) { "child" } else { "worker" })
    }

    pub fn new(recording: Recording) -> Trace {
        let lines = words::Lines::of(&recording.files);
        let starts = recording.events.iter().filter(|event| matches!(event.what, What::Note(Note::ChildStarts, _)));
        let children = starts.map(|event| event.agent.0).collect();
        let mut trace = Trace { recording, lines, jobs: Jobs::default(), findings: Vec::new(), children };
        trace.jobs = Jobs::of(&trace);
        reasons::derive(&trace.recording.events, &mut trace.jobs);
        trace.findings = findings::find(&trace);
        trace
    }

    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    pub fn events(&self) -> &[Event] {
        &self.recording.events
    }
}
