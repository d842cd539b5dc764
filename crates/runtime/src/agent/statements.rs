//! What a trace shows from within a job: statements with their stacks, and notes.

use everytick_engine::{Context, Result};
use everytick_loop::trace::{Code, Note, What};
use everytick_loop::{Site, Timeline};
use rustc_hash::FxHashMap;

use super::errors::Place;
use super::{Agent, innermost_site, site, site_of};
use crate::Run;

/// Of a deeper stack, only this many calls from the top are kept.
const DEEPEST_STACK: usize = 48;
/// Once a run has shown this many, each job shows only its first.
const MOST_STATEMENTS: u32 = 500_000;

/// What the agents of a traced run share.
#[derive(Default)]
pub(crate) struct StatementTrace {
    statements_per_job: u32,
    statements: u32,
    stacks: FxHashMap<(Option<u32>, Site), u32>,
}

impl StatementTrace {
    pub fn new(statements_per_job: u32) -> StatementTrace {
        StatementTrace { statements_per_job, ..StatementTrace::default() }
    }

    /// Whether the code of this file is followed. That of packages is not.
    pub fn follows(&self, name: &str) -> bool {
        self.statements_per_job > 0 && !crate::Sources::is_package(name)
    }
}

/// Whether the trace is to be stepped through, and so needs the state between statements.
pub fn is_detailed(cx: Context<'_>) -> bool {
    cx.state::<Agent>().run.statement_trace.borrow().statements_per_job > 1 && !cx.state::<Timeline>().is_trace_full()
}

/// Resets the count of statements, when a job begins or resumes after a nested one.
pub(super) fn follow_job(cx: Context<'_>) {
    let Agent { run, statements_left, .. } = &mut *cx.state::<Agent>();
    let statement_trace = run.statement_trace.borrow();
    *statements_left =
        if statement_trace.statements < MOST_STATEMENTS { statement_trace.statements_per_job } else { 1 };
    cx.want_statements(statement_trace.statements_per_job > 0 && !cx.state::<Timeline>().is_trace_full());
}

/// Runs `code` with no statements traced. The wrapper around a function's body is in the user's file, but is ours.
pub(crate) fn untraced<R>(cx: Context<'_>, code: impl FnOnce() -> R) -> R {
    cx.state::<Agent>().is_untraced = true;
    let result = code();
    cx.state::<Agent>().is_untraced = false;
    result
}

pub(super) fn note_statement(cx: Context<'_>) {
    let run = Run::of(cx);
    let is_followed = |site: Site| {
        let sources = run.sources.borrow();
        run.statement_trace.borrow().follows(sources.name(site))
            && !sources.is_in_package(site)
            && sources.is_written(site)
    };
    if cx.state::<Agent>().is_untraced || !innermost_site(cx).is_some_and(is_followed) {
        return;
    }
    let left = cx.state::<Agent>().statements_left;
    if left == 0 {
        cx.want_statements(false);
        return cx.state::<Timeline>().trace(|| What::MoreStatements);
    }
    cx.state::<Agent>().statements_left -= 1;
    crate::host(cx).trace_changes(cx);
    let mut statement_trace = run.statement_trace.borrow_mut();
    let mut stack = None;
    for frame in cx.user_frames(DEEPEST_STACK).into_iter().rev() {
        let (caller, site, next) = (stack, site_of(cx, frame.location), statement_trace.stacks.len() as u32);
        stack = Some(*statement_trace.stacks.entry((caller, site)).or_insert_with(|| {
            let name = if frame.name.is_string() { frame.name.to().unwrap_or_default() } else { String::new() };
            let code = match (frame.is_top_level, frame.is_in_module) {
                (false, _) => Code::Function,
                (true, false) => Code::Script,
                (true, true) => Code::Module,
            };
            cx.state::<Timeline>().trace(|| What::Stack { caller, name, code, site });
            next
        }));
    }
    statement_trace.statements += 1;
    if let Some(stack) = stack {
        cx.state::<Timeline>().trace(|| What::Statement(stack));
    }
    if statement_trace.statements_per_job == 1 {
        cx.want_statements(false);
    }
}

pub(crate) fn note_overflowed_timer(cx: Context<'_>, asked: String, given: u32) -> Result<()> {
    let site = site(cx);
    cx.state::<Timeline>().trace(|| What::Note(Note::OverflowedTimer { asked, given: given.into() }, site));
    Ok(())
}

pub(crate) fn note_unhandled_rejection(cx: Context<'_>, place: Option<Place>) -> Result<()> {
    note_at(cx, Note::UnhandledRejection, place);
    Ok(())
}

pub(super) fn note_at(cx: Context<'_>, note: Note, place: Option<Place>) {
    if cx.state::<Timeline>().is_tracing() {
        let index_of = |name| Run::of(cx).sources.borrow_mut().index_of(name);
        let site = place.map(|(name, line, column)| Site::new(index_of(name), line, column));
        cx.state::<Timeline>().trace(|| What::Note(note, site));
    }
}
